"""A command gives way to the pages of a server that runs beside it."""

import os

import pytest

from common.commands import NICENESS, OfficeCommand
from operations.management.commands import serve


@pytest.mark.parametrize(("kind", "steps"), [(OfficeCommand, [NICENESS]), (serve.Command, [])])
def test_a_command_lowers_its_priority_and_the_server_does_not(monkeypatch, kind, steps):
    taken = []
    monkeypatch.setattr(os, "nice", taken.append)
    monkeypatch.setattr(kind, "execute", lambda *arguments, **options: None)
    monkeypatch.setattr("django.core.management.base.connections.close_all", lambda: None)
    kind().run_from_argv(["ratings-office", "command"])
    assert taken == steps
