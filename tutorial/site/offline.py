"""What the service worker stores for reading offline."""

import hashlib
import re
from functools import lru_cache
from pathlib import Path
from typing import TypedDict

from django.conf import settings
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation

from game.serving.addresses import context_for
from tutorial.lessons.course import pages
from tutorial.lessons.page import Page

_FILE = re.compile(rf'"({settings.STATIC_URL}[^"#]+\.(?:css|js|svg|woff2))')
_IMPORT = re.compile(r'(?:import|from) "\./([\w.]+)"')


class Shelf(TypedDict):
    """One language's stored pages."""

    #: Changes whenever a page or a file does, which is what makes browsers replace them.
    name: str
    home: str
    index: str
    offline: str
    #: In the order of storing, so that a page's files are there before it.
    paths: list[str]


def offline_page(origin: str) -> str:
    """Rendered with no request, so that it holds nothing of a learner's."""
    context = {"lessons": pages().values(), **context_for(origin, reverse("offline"))}
    return render_to_string("site/offline.html", context)


@lru_cache(maxsize=8)
def shelves(origin: str) -> dict[str, Shelf]:
    return {language: _shelf(language, origin) for language, _name in settings.LANGUAGES}


def _shelf(language: str, origin: str) -> Shelf:
    with translation.override(language):
        stored = {reverse("offline"): offline_page(origin)}
        stored |= {lesson.url: Page(lesson).render(origin) for lesson in pages().values()}
        html = "".join(stored.values())
        return Shelf(
            name=f"{language} {hashlib.sha256(html.encode()).hexdigest()[:12]}",
            home=reverse("home"),
            index=reverse("lessons:index"),
            offline=reverse("offline"),
            paths=[*sorted(_with_imports(set(_FILE.findall(html)))), *stored],
        )


def _with_imports(files: set[str]) -> set[str]:
    scripts = Path(settings.BASE_DIR, "static", "js").glob("*.js")
    imported = {
        static(f"js/{name}")
        for script in scripts
        if static(f"js/{script.name}") in files
        for name in _IMPORT.findall(script.read_text(encoding="utf-8"))
    }
    return files if imported <= files else _with_imports(files | imported)
