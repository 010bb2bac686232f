"""The bots' replies, and storing moves. A stored round always waits for a person, or is over."""

from collections.abc import Mapping
from functools import partial
from random import SystemRandom

from django.conf import settings
from django.utils import timezone
from django.utils.module_loading import import_string

from game.bots import LEVELS
from game.rules.round import Round
from game.serving.searching import search
from game.table.models import Participation, Player, StoredMatch, StoredMove, StoredRound

#: They look no move ahead, so asking them takes less than queueing a search would.
AT_A_GLANCE = ("beginner", "casual")


class _Chance(SystemRandom):
    def __reduce__(self) -> tuple[type[SystemRandom], tuple[()]]:
        """It has no state to pickle."""
        return SystemRandom, ()


_rng = _Chance()


def bot_levels(stored: StoredRound, players: list[Player]) -> dict[int, str]:
    """By seat in this round."""
    return {stored.seat_of(player): player.level for player in players if player.level}


def after_bots(state: Round, levels: Mapping[int, str]) -> Round:
    while not state.is_over and state.board.mover in levels:
        level = levels[mover := state.board.mover]
        choose = partial(LEVELS[level], state.view(mover), _rng)
        state = state.play(choose() if level in AT_A_GLANCE else search(choose))
    return state


def store_moves(
    stored: StoredRound, state: Round, since: int, bots: Mapping[int, str | None]
) -> list[StoredMove]:
    """`bots` has a level for each seat whose moves a bot chose. People chose the others."""
    moves, now = [], timezone.now()
    for turn, made in enumerate(state.board.history[since:], since):
        move = StoredMove(round=stored, turn=turn, move=str(made.move))
        if stored.match.mode.is_played_here:
            move.played_at, move.chooser = now, StoredMove.Chooser.PERSON
            if made.seat in bots:
                move.chooser, move.level = StoredMove.Chooser.BOT, bots[made.seat]
        moves.append(move)
    StoredMove.objects.bulk_create(moves)
    if state.is_over:
        _store_result(stored, state)
    return moves


def _store_result(stored: StoredRound, state: Round) -> None:
    result, rules, match = state.result(), state.board.rules, stored.match
    stored.totals = result.totals
    stored.save(update_fields=["totals"])
    for part in stored.participations.select_related("player"):
        part.place = result.ranking.index(rules.side_of(stored.seat_of(part.player)))
        part.save(update_fields=["place"])
    if stored.ends_the_match:
        end_match(match, StoredMatch.Ending.PLAYED_OUT)


def end_match(match: StoredMatch, ending: StoredMatch.Ending) -> None:
    """Once its last round's places, and any resignation, are stored."""
    match.ending = ending
    match.save(update_fields=["ending"])
    match.players.update(ending=ending)
    if match.mode.is_live:
        parts = Participation.objects.in_matches([match]).with_no_stand_in_all_match()
        last = parts.filter(round=StoredRound.objects.latest_of(match.id))
        winners = [part.player_id for part in last if part.has_won_the_match(part.round)]
        match.players.filter(pk__in=winners).update(has_won=True)
    if match.mode.is_among_people:
        import_string(settings.AFTER_A_RESULT)(match)
