"""A table's sheet or match tells the evening its score, and the evening tells its circle."""

import re
from datetime import timedelta
from typing import NamedTuple
from uuid import UUID

from django.utils import timezone

from game.referee.ledger import Ledger
from game.referee.models import ScoreSheet
from game.referee.totals_form import MOST_POINTS
from game.table.models import Participation, StoredMatch, StoredRound
from tutorial.circles import results
from tutorial.evenings import hosting, log
from tutorial.evenings.hosting import Desk
from tutorial.evenings.log import Opened, Scored
from tutorial.evenings.models import CODE, MOST_ENTRIES_FOR_TABLES, Entry, id_of
from tutorial.evenings.tournament import Game

#: For so long after its result, a table can still correct it. After that only the host can.
TIME_TO_CORRECT = timedelta(hours=1)


class Report(NamedTuple):
    code: str
    game: str
    #: None while it has nothing to say.
    score: Scored | None


def report(played: StoredMatch | ScoreSheet) -> None:
    """The setting `AFTER_A_RESULT`. The caller holds the locks of the learner and the match."""
    found = report_of(played)
    if found and found.score and (desk := hosting.locked(id_of(found.code))):
        game = desk.tournament.drawn.get(found.game)
        if game and _may_report(desk, game, found.score):
            desk.score(game, found.score)
    # A match by link also counts in any other circle that holds its people.
    if not found or (isinstance(played, StoredMatch) and played.mode.is_live):
        results.count(played)


def report_of(played: StoredMatch | ScoreSheet) -> Report | None:
    """None unless it is played for an evening."""
    if isinstance(played, ScoreSheet):
        named = re.fullmatch(f"({CODE})/({log.GAME_KEY})", played.occasion)
        return Report(named[1], named[2], _score_on(played, named[2])) if named else None
    entries = Entry.objects.filter(match=played.id).order_by("pk")
    for code, stated in entries.values_list("evening__code", "event")[:1]:
        if isinstance(opened := log.read(stated), Opened):
            return Report(code, opened.game, _score_in(played, opened))
    return None


def _may_report(desk: Desk, game: Game, score: Scored) -> bool:
    tournament, evening = desk.tournament, desk.evening
    is_of_this_stage = any(game in stage.games for stage in tournament.stages[-1:])
    if not is_of_this_stage or evening.version >= MOST_ENTRIES_FOR_TABLES:
        return False
    if game.score is None or not game.is_decided:
        # A second sheet that is still empty does not wipe the first one's score.
        return bool(score.totals) or score.winner is not None or _is_own(game, score)
    given = evening.entries.filter(event__game=game.key, event__source=score.source)
    return _is_own(game, score) and given.filter(at__gt=timezone.now() - TIME_TO_CORRECT).exists()


def _is_own(game: Game, score: Scored) -> bool:
    return game.score is not None and game.score.source == score.source


def _score_on(sheet: ScoreSheet, game_key: str) -> Scored | None:
    ledger = Ledger(sheet)
    if ledger.rules.sides != 2:
        return None
    if ledger.latest is None:
        return Scored(game_key, source=sheet.id.hex)
    return _scored(game_key, ledger.scores, ledger.latest.winner, sheet.id)


def _score_in(match: StoredMatch, opened: Opened) -> Scored | None:
    """Only of a match that was won, with a person in every seat."""
    if not match.has_ended or match.rules.sides != 2:
        return None
    last = StoredRound.objects.latest_of(match.id)
    parts = Participation.objects.in_matches([match]).filter(round=last)
    sides = {
        match.rules.side_of(each.player.first_seat + opened.first_seat): each for each in parts
    }
    winners = [side for side, part in sides.items() if part.has_won_the_match(part.round)]
    if len(parts) < match.rules.players or not winners:
        return None
    first = sides[0]
    totals = [] if match.is_resigned else first.round.scores_after_from(first.player)
    return _scored(opened.game, totals, winners[0], match.id)


def _scored(game_key: str, totals: list[int], winner: int | None, source: UUID) -> Scored:
    return Scored(game_key, [min(each, MOST_POINTS) for each in totals], winner, source.hex)
