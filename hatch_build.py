"""Compiles the translations, and puts them in the wheel with the templates and static files."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class AssetsHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        # By its path, since the project is not installed while it is being built.
        catalogues = runpy.run_path(str(root / "common" / "catalogues.py"))
        catalogues["compile_catalogues"](root)
        if version != "editable":  # An editable install reads them from the checkout.
            for folder in ("templates", "static", "locale/zh_Hans/LC_MESSAGES"):
                build_data["force_include"][folder] = f"ratings_office/assets/{folder}"
