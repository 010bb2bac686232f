"""The release of the phone's copy that this server offers, if it has built one."""

import json
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from django.conf import settings

FILE = "release.json"


class Release(NamedTuple):
    #: The service worker's script, which lists the release's files.
    worker: str
    #: In bytes, as it travels.
    size: int

    @property
    def megabytes(self) -> int:
        return round(self.size / 10**6)


def folder() -> Path:
    return Path(settings.DATA_DIR, "phone")


def file_named(name: str) -> Path:
    return folder() / "files" / f"{name}.br"


def current() -> Release | None:
    path = folder() / FILE
    try:
        return _read(path, path.stat().st_mtime_ns)
    except FileNotFoundError:
        return None


@lru_cache(maxsize=1)
def _read(path: Path, changed: int) -> Release:
    return Release(**json.loads(path.read_bytes()))
