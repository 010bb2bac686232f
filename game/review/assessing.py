"""A finished round is analysed once, when it is first asked for, and its results are kept."""

from collections.abc import Iterable
from contextlib import suppress
from threading import Lock

from django.conf import settings
from django.utils.module_loading import import_string

from game.bots import analysis
from game.review.models import KeptResults
from game.review.results import RoundResults, assess_round
from game.serving.errors import TryLater
from game.serving.locks import writing_for
from game.serving.searching import Runner, search
from game.table.models import Participation
from game.table.seats import Seat

#: Raise the second number when the luck, the themes or the stored form change.
VERSION = f"{analysis.VERSION}.1"

# One round at a time: in a crowd, the first are served at once and no thread waits for the rest.
_assessing = Lock()


def kept_results(parts: Iterable[Participation]) -> dict[int, RoundResults]:
    """By each part's key, in one query. Those of another version are left out."""
    kept = KeptResults.objects.filter(part__in=[part.pk for part in parts], version=VERSION)
    return {part: RoundResults.from_data(data) for part, data in kept.values_list("part", "data")}


def results_of(seat: Seat, run: Runner = search) -> RoundResults:
    """Of a round that was played to its end."""
    if kept := kept_results([seat.part]):
        return kept[seat.part.pk]
    results = assess_round(seat.state, seat.number, run, seat.stand_in_turns)
    if _keep(seat, results):
        import_string(settings.AFTER_ASSESSING)(seat, results)
    return results


def results_unless_busy(seat: Seat, run: Runner) -> RoundResults | None:
    """None if they are not kept, and this process is going through another round."""
    if not _assessing.acquire(blocking=False):
        return kept_results([seat.part]).get(seat.part.pk)
    try:
        return results_of(seat, run)
    finally:
        _assessing.release()


def _keep(seat: Seat, results: RoundResults) -> bool:
    """Nothing is kept if the learner or the round has gone meanwhile."""
    with suppress(TryLater), writing_for(seat.learner):
        if Participation.objects.filter(pk=seat.part.pk).exists():
            KeptResults(part=seat.part, version=VERSION, data=results.as_data()).save()
            return True
    return False
