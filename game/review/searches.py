"""A position's analysis for a page. Only one that has to be searched counts against a limit."""

from hashlib import sha256

from django.core.cache.backends.locmem import LocMemCache

from game.bots.analysis import Analysis, analyse
from game.rules.board import View
from game.serving import limits
from game.serving.requests import SiteRequest
from game.serving.thinking import think_when_free

recent = LocMemCache("analyses", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 256}})


def analysis_for(request: SiteRequest, view: View) -> Analysis:
    key = sha256(str(view).encode()).hexdigest()
    analysis: Analysis | None = recent.get(key)
    if analysis is None:
        limits.count_search(request)
        analysis = think_when_free(lambda: analyse(view))
        recent.set(key, analysis)
    return analysis
