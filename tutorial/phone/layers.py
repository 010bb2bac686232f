"""The files of the phone's Python, in layers that change at different times.

Each is cut to what the site can import. The libraries are the server's own, which are plain Python.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from django.conf import settings

import game
import tutorial
from tutorial.phone.packages import PYTHON

#: Paths on the phone, with what they hold.
Files = Iterator[tuple[str, bytes]]

STANDARD, PACKAGES = f"/lib/python{PYTHON}", f"/lib/python{PYTHON}/site-packages"
LIBRARIES = (
    *("django", "asgiref", "sqlparse", "tzdata", "packaging", "dj-database-url", "django-csp"),
    *("django-htmx", "django-template-partials", "markdown-it-py", "mdurl", "rapidfuzz", "segno"),
    *("cachetools", "filelock", "graphemeu", "idna", "persiantools", "platformdirs", "rjsmin"),
    "webencodings",
)


def _any_of(patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns.split()))


_LICENCE = r".*\.dist-info/.*LICEN[CS]E[^/]*$"
_NOT_STANDARD = _any_of(r"""
    encodings/(?!__init__|aliases|ascii|idna|punycode|latin_1|utf_|raw_|unicode_|cp437|cp1252)
    _pyrepl/(?!__init__|pager) xmlrpc/ dbm/ curses/ http/cookiejar xml/dom/ zipapp
    (pdb|doctest|imaplib|mailbox|optparse|pickletools|ftplib|poplib|smtplib|configparser)\.py
    (_pyio|_pydatetime|_pydecimal|bdb|trace|profile|pstats|plistlib|modulefinder|wave)\.py
""")
_OF_NUMPY = _any_of(rf"{_LICENCE} .*\.py$ .*/(_multiarray_umath|_umath_linalg)\..*\.so$")
_NOT_OF_NUMPY = _any_of(r"""
    .*/tests/ numpy/(ma|fft|random|f2py|testing|polynomial|core|doc|_pyinstaller|conftest)\b
""")
_OF_LIBRARIES = _any_of(rf"""
    {_LICENCE} [^.]*\.py$ django/conf/locale/(fa|en)/.*\.mo$ django/contrib/auth/locale/fa/.*\.mo$
    django/forms/templates/ tzdata/zoneinfo/(UTC|Asia/Tehran)$ grapheme/data/
""")
_NOT_OF_LIBRARIES = _any_of(r"""
    .*/tests/ packaging/(?!__init__|version|_structures) idna/uts46data
    tzdata/zoneinfo/(?!__init__|UTC|Asia/(__init__|Tehran))
    django/conf/(app_template|project_template|locale/(?!__init__|fa/|en/))
    django/contrib/(gis|postgres|admindocs|flatpages|humanize|redirects|syndication)/
    django/db/backends/(mysql|oracle|postgresql)/ django/test/
    django/core/management/commands/(?!migrate|__init__)
""")
_NOT_OURS = _any_of(r"""
    .*__pycache__ .*\.po$ game/arena/ tutorial/(bench|cli|server|postgresql|static)/
""")
#: They change seldom, and do not shrink.
_LARGE = _any_of(r".*\.npz$ .*/bank\.txt$")


def layers(standard_library: bytes, numpy: Path) -> Mapping[str, Callable[[], Files]]:
    return {
        "python": partial(_standard_library, standard_library),
        "numpy": partial(_numpy, numpy),
        "libraries": _libraries,
        "bots and puzzles": lambda: (each for each in _site() if _LARGE.match(each[0])),
        "site": lambda: (each for each in _site() if not _LARGE.match(each[0])),
    }


def _standard_library(zipped: bytes) -> Files:
    with ZipFile(BytesIO(zipped)) as archive:
        for name in archive.namelist():
            if not (name.endswith("/") or _NOT_STANDARD.match(name)):
                yield f"{STANDARD}/{name}", archive.read(name)


def _numpy(wheel: Path) -> Files:
    with ZipFile(wheel) as archive:
        for name in archive.namelist():
            if _OF_NUMPY.match(name) and not _NOT_OF_NUMPY.match(name):
                yield _installed(name), archive.read(name)


def _libraries() -> Files:
    for library in LIBRARIES:
        for file in distribution(library).files or ():
            if _OF_LIBRARIES.match(name := file.as_posix()) and not _NOT_OF_LIBRARIES.match(name):
                yield _installed(name), file.read_binary()


def _installed(name: str) -> str:
    """Pyodide would take a licence's folder for a package, and look for the rest of it."""
    return f"/licences/{name}" if re.match(_LICENCE, name) else f"{PACKAGES}/{name}"


def _site() -> Files:
    """Laid out as in a wheel."""
    folders = {package.__name__: Path(*package.__path__) for package in (game, tutorial)}
    folders |= {f"tutorial/{name}": settings.BASE_DIR / name for name in ("templates", "locale")}
    found = {
        f"{place}/{path.relative_to(folder).as_posix()}": path
        for place, folder in folders.items()
        for path in folder.rglob("*")
    }
    found["tutorial/collected/staticfiles.json"] = Path(settings.STATIC_ROOT, "staticfiles.json")
    for name, path in found.items():
        if path.is_file() and not _NOT_OURS.match(name):
            yield f"{PACKAGES}/{name}", path.read_bytes()
