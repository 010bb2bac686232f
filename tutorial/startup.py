"""The files that the site needs before Django starts. Importing its settings writes none."""

import os
from pathlib import Path

from tutorial.data_folder import prepare_data_folder

SETTINGS = "tutorial.settings"
PACKAGE_DIR = Path(__file__).resolve().parent
IS_CHECKOUT = not (PACKAGE_DIR / "templates").is_dir()
BASE_DIR = PACKAGE_DIR.parent if IS_CHECKOUT else PACKAGE_DIR


def prepare() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", SETTINGS)
    prepare_data_folder()
    if IS_CHECKOUT:
        # Imported here, since it needs Babel, which the phone's copy does without.
        from tutorial.catalogs import compile_stale

        # uv reuses its cached build, so the build hook alone would leave catalogs stale.
        compile_stale(BASE_DIR / "locale")
