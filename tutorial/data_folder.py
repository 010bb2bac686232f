"""The folder that holds a site's database, secret key and collected static files."""

import os
import secrets
import tempfile
from pathlib import Path

from platformdirs import user_data_path


class DataFolderError(Exception):
    pass


def prepare_data_folder() -> Path:
    named = os.environ.get("CHAHARBARG_DATA")
    folder = Path(named).expanduser().absolute() if named else user_data_path("chaharbarg", False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / "static").mkdir(exist_ok=True)
        with tempfile.TemporaryFile(dir=folder):
            secret_key(folder)
    except OSError as error:
        raise DataFolderError(
            f"Cannot write to the data folder {folder} ({error.strerror}); "
            "set CHAHARBARG_DATA to a folder that you can write to."
        ) from error
    return folder


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists() or not path.stat().st_size:
        handle, draft = tempfile.mkstemp(dir=folder)
        with os.fdopen(handle, "w") as file:
            file.write(secrets.token_urlsafe(50))
        Path(draft).replace(path)
    return path.read_text().strip()
