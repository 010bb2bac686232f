"""The folder that holds a site's database, secret key and collected static files."""

import errno
import os
import secrets
import tempfile
from functools import cache
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path


def data_folder() -> Path:
    named = os.environ.get("CHAHARBARG_DATA")
    return Path(named).expanduser().absolute() if named else user_data_path("chaharbarg", False)


def prepare_data_folder() -> None:
    folder = data_folder()
    try:
        secret_key(folder)
        (folder / "static").mkdir(exist_ok=True)
        _try_writing_to(folder)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot write to the data folder {folder} ({error.strerror}); "
            "set CHAHARBARG_DATA to a folder that you can write to."
        ) from error


def _try_writing_to(folder: Path) -> None:
    """A folder that only lacks room is the right one, and the site can start without writing."""
    try:
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise


@cache
def secret_key(folder: Path) -> str:
    """Made on first use, under a lock, so that servers that start together agree on it."""
    path = folder / "secret-key"
    if not _has_content(path):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(folder / "secret-key.lock"):
            if not _has_content(path):
                handle, draft = tempfile.mkstemp(dir=folder)
                with os.fdopen(handle, "w") as file:
                    file.write(secrets.token_urlsafe(50))
                Path(draft).replace(path)
    return path.read_text().strip()


def _has_content(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0
