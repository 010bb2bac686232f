"""Why one move brings more surs than another, or concedes fewer."""

from collections.abc import Callable, Iterator
from math import comb

from game.bots.parts import Part
from game.coach import reasons
from game.coach.aftermath import sur_makers
from game.coach.causes.factor import TENDENCY, Factor
from game.coach.causes.gains import sur_made
from game.coach.causes.reading import empty_threat
from game.coach.possible import may_sur
from game.coach.prospect import Prospect
from game.coach.reasons import Reason
from game.rules.board import Board
from game.rules.cards import ALL_CARDS, OF_RANK, ROYALS, Cards
from game.rules.moves import Move, face_value, legal_moves
from game.rules.surs import SUR

MOST_RANKS_NAMED = 3
# A table of so many cards is a capture or two away from a sur.
THIN = 3


def factors(part: Part, better: Prospect, worse: Prospect) -> Iterator[Factor]:
    # Where surs cancel, one made shows as fewer of theirs, and one conceded as fewer of one's own.
    either = better.board.rules.surs_cancel
    if part is Part.OWN_SURS or either:
        if better.sur > worse.sur:
            yield Factor(better.sur - worse.sur, sur_made(part, better))
        yield from _set_up(part, better, worse)
    if part is Part.THEIR_SURS or either:
        yield from _threat(part, better, worse)
        yield from _no_safe_card(part, better, worse)
    if part is Part.OWN_SURS:
        yield from _nearness(part, near=better, far=worse)
    else:
        yield from _nearness(part, near=worse, far=better)


def _threat(part: Part, better: Prospect, worse: Prospect) -> Iterator[Factor]:
    if not (makers := worse.sur_makers):
        return
    rank, table = next(iter(makers)).rank, worse.board.table
    threat = reasons.LeavesSur(table, rank, makers, _sur_points(worse), move=worse.move, part=part)
    weight = _expected_sur(worse) - _expected_sur(better)
    if contrast := _lesser_threat(part, better, worse):
        yield Factor(weight, threat, contrast)
    elif _sur_points(worse) > _sur_points(better) or empty_threat(better, worse):
        yield Factor(weight, threat)


def _lesser_threat(part: Part, better: Prospect, worse: Prospect) -> Reason | None:
    table, makers = better.board.table, better.sur_makers
    if not makers:
        rank = next((card.rank for card in sur_makers(better.board, ALL_CARDS - table)), None)
        return reasons.LeavesNoSur(table, rank, move=better.move, part=part)
    if len(makers) < len(worse.sur_makers):
        return reasons.LeavesLessSurRisk(makers, move=better.move, part=part)
    return None


def _sur_points(made: Prospect) -> int:
    table = made.board.table
    return max((made.board.sur_for(Move(card, table)) for card in made.sur_makers), default=0)


def _expected_sur(made: Prospect) -> float:
    return made.chance_of(made.sur_makers) * _sur_points(made)


def _set_up(part: Part, better: Prospect, worse: Prospect) -> Iterator[Factor]:
    def chances(made: Prospect) -> dict[int, float]:
        return _by_reply(made, lambda board: SUR if sur_makers(board, made.hand) else 0)

    here, there = chances(better), chances(worse)
    if ranks := _telling_ranks(here, there):
        boards = [board for rank in ranks for board in _after_a_reply(better, rank)]
        cards = Cards.of(card for board in boards for card in sur_makers(board, better.hand))
        set_up = reasons.SetsUpSur(ranks, cards, move=better.move, part=part)
        yield Factor(sum(here.values()) - sum(there.values()), set_up)


def _no_safe_card(part: Part, better: Prospect, worse: Prospect) -> Iterator[Factor]:
    def risks(made: Prospect) -> dict[int, float]:
        # A reply that makes a sur itself is a threat, and is told as one.
        at_once = {card.rank for card in made.sur_makers}
        by_reply = _by_reply(made, lambda board: _least_risk(board, made.hand))
        return {rank: risk for rank, risk in by_reply.items() if rank not in at_once}

    here, there = risks(worse), risks(better)
    if ranks := _telling_ranks(here, there):
        cornered = reasons.LeavesNoSafeCard(ranks, worse.hand, move=worse.move, part=part)
        yield Factor(sum(here.values()) - sum(there.values()), cornered)


def _least_risk(board: Board, hand: Cards) -> float:
    """The sur points that the safest move of the hand concedes, if any unseen card is as likely."""
    unseen = ALL_CARDS - board.seen - hand
    least = float(SUR)
    for move in legal_moves(hand, board.table):
        after = board.play(move)
        if not (makers := sur_makers(after, unseen)):
            return 0
        held = after.hand_size(after.mover)
        lacks_them = comb(len(unseen - makers), held) / comb(len(unseen), held)
        least = min(least, SUR * (1 - lacks_them))
    return least


def _by_reply(made: Prospect, measure: Callable[[Board], float]) -> dict[int, float]:
    """For each rank that they may play: its chance, times the least that it then measures."""
    if not made.moves_after_the_reply:
        return {}
    return {
        rank: made.chance_of(made.unseen & OF_RANK[rank]) * least
        for rank in {card.rank for card in made.unseen}
        if (least := min(map(measure, _after_a_reply(made, rank))))
    }


def _after_a_reply(made: Prospect, rank: int) -> list[Board]:
    """Suits make no difference to a sur, so one unseen card stands for its rank."""
    card = next(iter(made.unseen & OF_RANK[rank]))
    return [made.board.play(move) for move in legal_moves([card], made.board.table)]


def _telling_ranks(here: dict[int, float], there: dict[int, float]) -> tuple[int, ...]:
    gaps = {rank: here[rank] - there.get(rank, 0) for rank in here}
    widest = sorted(gaps, key=gaps.__getitem__, reverse=True)[:MOST_RANKS_NAMED]
    return tuple(sorted(rank for rank in widest if gaps[rank] > 0))


def _nearness(part: Part, *, near: Prospect, far: Prospect) -> Iterator[Factor]:
    """One move leaves a table that is nearer to a sur, a few turns on, than the other does."""
    thin, full = near.board.table, far.board.table
    reason: Reason
    if len(full) > 1 and len(full & ROYALS) > len(thin & ROYALS):
        reason = reasons.BlocksSurs(full & ROYALS, move=far.move, part=part)
    elif near.won and len(thin) <= THIN and _bulk(thin) < _bulk(full):
        reason = reasons.ThinsTable(thin, move=near.move, part=part)
    else:
        return
    if may_sur(near, is_own=part is Part.OWN_SURS):
        yield Factor(TENDENCY, reason)


def _bulk(table: Cards) -> tuple[int, int]:
    return len(table), face_value(table)
