"""Puts the top-level catalogs, static files and templates inside the wheel."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteFilesHook(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        # The package is not importable while it is being built.
        catalogs = runpy.run_path(str(root / "tutorial" / "catalogs.py"))
        catalogs["compile_stale"](root / "locale")
        if version != "editable":
            for folder in ("locale", "static", "templates"):
                build_data["force_include"][str(root / folder)] = f"tutorial/{folder}"
