"""Building a release of the phone's copy: small files that are named by their hash, and their list.

The same sources give the same release, so several servers agree, and an upgrade compresses and a
phone fetches only the pieces that are new.
"""

import json
import re
import tarfile
from base64 import b64encode
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from typing import Any, TypedDict

import brotli
from django.conf import settings
from django.contrib.staticfiles.storage import staticfiles_storage
from django.templatetags.static import static
from django.urls import reverse
from filelock import FileLock

from tutorial.phone import release
from tutorial.phone.layers import STANDARD, Files, layers
from tutorial.phone.packages import NUMPY, PYODIDE
from tutorial.phone.routes import NOT_PYTHONS

#: About a quarter of this travels, and is the most that a cut in the network can waste.
PIECE_BYTES = 1 << 20
QUALITY = 10
_FOR_PAGES = re.compile(r".*\.(css|js|svg|png|woff2)")


class Download(TypedDict):
    url: str
    integrity: str
    #: As it travels.
    size: int


def build() -> release.Release:
    """Raises `CommandError` if a package cannot be had. Until it ends, the last release serves."""
    folder = release.folder()
    (folder / "files").mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "building.lock"):
        pyodide, numpy = (each.fetched_into(folder / "packages") for each in (PYODIDE, NUMPY))
        with tarfile.open(pyodide) as archive:
            names = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
            loader, glue, wasm, standard = (_member(archive, name) for name in names)
            lock = _member(archive, "pyodide-lock.json")
        pieces = {"wasm": _in_pieces(wasm)}
        pieces |= {
            name: _in_pieces(_packed(files())) for name, files in layers(standard, numpy).items()
        }
        scripts = [_keep(each, ".js") for each in (loader, glue)]
        downloads = [*(each for layer in pieces.values() for each in layer), *_static_files()]
        listed: dict[str, Any] = {
            "layers": {name: [each["url"] for each in layer] for name, layer in pieces.items()},
            "downloads": downloads,
            "notPythons": NOT_PYTHONS,
            "standardLibrary": STANDARD,
            "lock": {"info": json.loads(lock)["info"], "packages": {}},
        }
        worker = _worker(listed, *scripts)
        built = release.Release(worker, sum(each["size"] for each in (*downloads, *scripts)))
        _write(folder / release.FILE, json.dumps(built._asdict()).encode())
        _forget_all_but(worker)
    return built


def _member(archive: tarfile.TarFile, name: str) -> bytes:
    file = archive.extractfile(f"package/{name}")
    return file.read() if file else b""


def _packed(files: Files) -> bytes:
    """A line of JSON with each file's path and length, and then the files. python.js reads it."""
    contents = dict(sorted(files))
    index = json.dumps([[path, len(content)] for path, content in contents.items()])
    return b"".join([index.encode(), b"\n", *contents.values()])


def _in_pieces(whole: bytes) -> list[Download]:
    starts = range(0, len(whole), PIECE_BYTES)
    return [_keep(whole[start : start + PIECE_BYTES]) for start in starts]


def _keep(content: bytes, suffix: str = "") -> Download:
    name = sha256(content).hexdigest()[:32] + suffix
    if not (path := release.file_named(name)).exists():
        _write(path, brotli.compress(content, quality=QUALITY))
    return _download(reverse("phone:file", args=[name]), content, path)


def _static_files() -> Iterator[Download]:
    for name, hashed in sorted(staticfiles_storage.hashed_files.items()):  # type: ignore[attr-defined]
        if _FOR_PAGES.fullmatch(name):
            path = Path(settings.STATIC_ROOT, hashed)
            compressed = Path(f"{path}.br")
            yield _download(
                static(name), path.read_bytes(), compressed if compressed.exists() else path
            )


def _download(url: str, content: bytes, as_sent: Path) -> Download:
    integrity = f"sha256-{b64encode(sha256(content).digest()).decode()}"
    return Download(url=url, integrity=integrity, size=as_sent.stat().st_size)


def _worker(listed: dict[str, Any], loader: Download, glue: Download) -> str:
    """A service worker cannot import anything later, so this names it all."""
    listed["id"] = sha256(json.dumps([listed, loader, glue]).encode()).hexdigest()[:16]
    return (
        f'import {{ loadPyodide }} from "{loader["url"]}";\n'
        f'import createModule from "{glue["url"]}";\n'
        f'import {{ serve }} from "{static("js/phone/worker.js")}";\n'
        f"serve({json.dumps(listed)}, {{ loadPyodide, createModule }});\n"
    )


def _write(path: Path, content: bytes) -> None:
    draft = path.with_name("draft")
    draft.write_bytes(content)
    draft.replace(path)


def _forget_all_but(worker: str) -> None:
    for path in (release.folder() / "files").iterdir():
        if path.stem not in worker:
            path.unlink()
    for path in (release.folder() / "packages").glob("*.*"):
        if path.name not in (PYODIDE.file, NUMPY.file):
            path.unlink()
