"""Compiles the message catalogs with Babel, so that nobody needs GNU gettext."""

import os
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po


def compile_stale(locale_dir: Path) -> None:
    for source in locale_dir.glob("*/LC_MESSAGES/*.po"):
        compiled = source.with_suffix(".mo")
        if not compiled.exists() or compiled.stat().st_mtime < source.stat().st_mtime:
            compile_catalog(source)


def compile_catalog(source: Path) -> None:
    # Written aside and moved, so that a process starting meanwhile never reads half a file.
    draft = source.with_suffix(f".{os.getpid()}.mo")
    with source.open("rb") as messages, draft.open("wb") as compiled:
        write_mo(compiled, read_po(messages))
    draft.replace(source.with_suffix(".mo"))
