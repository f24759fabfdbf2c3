"""A released migration is never edited, so no later edit to our code may change what it does."""

import ast
import re
from hashlib import sha256
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.db.migrations.loader import MigrationLoader

from ratings_office.schema import AppendOnly

ROOT = Path(__file__).parents[2]
OUR_PACKAGES = {path.parent.name for path in ROOT.glob("*/__init__.py")}
MIGRATIONS = sorted(ROOT.glob("*/migrations/0*.py"))
FROZEN = re.compile(r"ratings_office\.schema(\.\w+)?|\w+\.migrations\.\d\w+")
# The first release named a field's class, which must therefore stay where it is.
RELEASED_IMPORTS = {"players/migrations/0001_initial.py": {"players.models"}}
# Of each migration's trigger statements, on both databases. Add to these, and change none.
TRIGGER_DIGESTS = {
    "accounts.0003_append_only_audit_log": "b2d59b5efe26237b",
    "accounts.0009_erasure": "94606a3911349050",
    "publication.0002_errata_never_change": "8418fd903a27e457",
    "publication.0004_level_of_a_sign_off": "94346f9caa6a3898",
    "publication.0005_discard_opening_list": "544e0422e31ebc7b",
    "publication.0010_erasure": "2f6d39867e103fd2",
    "ratings.0002_issued_lists_never_change": "5f41e2e97714d70f",
    "ratings.0005_discard_opening_list": "19dfa8b60803b387",
    "tournaments.0002_fee_payments": "7c8787fc7d85cdc1",
    "tournaments.0007_amendments": "1d1d608643895f0b",
    "tournaments.0008_erasure": "c1c125eafc01e235",
    "tournaments.0009_fee_ledger": "104451fb797652a6",
}


def live_code_in(source):
    """Returns our modules that the source imports, and our lookups that it uses.

    A field's default, validator or class can only be named through an import.
    """
    modules = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            modules.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            modules.update(f"{'.' * node.level}{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Call) and "import" in ast.unparse(node.func):
            modules.add(ast.literal_eval(node.args[0]))
    ours = {name for name in modules if name.split(".")[0] in {"", *OUR_PACKAGES}}
    return {name for name in ours if not FROZEN.fullmatch(name)} | set(
        re.findall("__among", source)
    )


def test_no_migration_uses_live_code():
    found = {
        path.relative_to(ROOT).as_posix(): live_code_in(path.read_text("utf-8"))
        for path in MIGRATIONS
    }
    assert {path: names for path, names in found.items() if names} == RELEASED_IMPORTS


@pytest.mark.parametrize(
    "source",
    [
        "import accounts.models",
        "from ratings_office import settings",
        "from ..models import every_permission",
        "def repair():\n    from players.names import fold",
        "importlib.import_module('players.names')",
        "import_string('players.names.fold')",
        "players.filter(pk__among=keys)",
    ],
)
def test_each_way_to_live_code_is_seen(source):
    assert live_code_in(source)


def trigger_statements(migration, state, vendor):
    statements = []
    editor = SimpleNamespace(
        connection=SimpleNamespace(vendor=vendor),
        quote_name='"{}"'.format,
        execute=statements.append,
    )
    for operation in migration.operations:
        if isinstance(operation, AppendOnly):
            operation.database_forwards(migration.app_label, editor, state, state)
    return statements


def test_each_migration_still_makes_the_triggers_that_it_was_released_with():
    loader = MigrationLoader(None)
    digests = {}
    for key, migration in loader.disk_migrations.items():
        if any(isinstance(operation, AppendOnly) for operation in migration.operations):
            state = loader.project_state(key)
            statements = trigger_statements(migration, state, "sqlite")
            statements += trigger_statements(migration, state, "postgresql")
            digests[str(migration)] = sha256("\n".join(statements).encode()).hexdigest()[:16]
    assert digests == TRIGGER_DIGESTS
