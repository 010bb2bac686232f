"""The analyses that pages ask for. A process keeps the latest, up to a limit on their size."""

from collections.abc import Callable
from threading import Lock

from cachetools import LRUCache

from game.bots.analysis import Analysis, analyse
from game.rules.board import View
from game.serving import limits
from game.serving.requests import SiteRequest
from game.serving.thinking import think, think_when_free

#: Moves kept in all, with their replies and lines: about 6 MB, or 200 ordinary positions.
MOST_MOVES_KEPT = 16_000


def _moves_in(analysis: Analysis) -> int:
    moves = sum(1 + len(option.replies) + len(option.line) for option in analysis.options)
    return min(moves, MOST_MOVES_KEPT)


recent: LRUCache[str, Analysis] = LRUCache(MOST_MOVES_KEPT, getsizeof=_moves_in)
_keeping = Lock()


def analysis_of(view: View) -> Analysis:
    """For a move, a hint or a puzzle's answer, which someone is waiting for."""
    return _kept(view, lambda: think(lambda: analyse(view)))


def analysis_for(request: SiteRequest, view: View) -> Analysis:
    """For a review. It gives way to games, and counts against a limit if it has to be searched."""

    def search() -> Analysis:
        limits.count_search(request)
        return think_when_free(lambda: analyse(view))

    return _kept(view, search)


def _kept(view: View, search: Callable[[], Analysis]) -> Analysis:
    code = str(view)
    with _keeping:
        analysis = recent.get(code)
    if analysis is None:
        analysis = search()
        with _keeping:
            recent[code] = analysis
    return analysis
