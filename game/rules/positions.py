"""Whether a made-up table or board could occur in play."""

from collections.abc import Sequence
from enum import Enum

from game.rules.board import Board
from game.rules.cards import JACKS, KINGS, NO_CARDS, QUEENS, ROYALS, Cards
from game.rules.moves import ELEVEN, face_value, sets_totalling
from game.rules.ruleset import MOVES_IN_A_ROUND, OPENING_SIZE, Rules, RulesError
from game.rules.surs import JACK_SUR, SUR, is_past_limit


class PositionFlaw(Enum):
    """Why a position is impossible, in English with a place for each fact."""

    SIDES = "scores, piles and sur points are each needed for {sides} sides"
    CARD_TWICE = "named twice, in the hand or among the cards seen: {cards}"
    CARDS_SEEN = "the table and the piles hold 4 to 51 cards in mid-round, not {count}"
    TABLE = "some of these would have taken others, so they cannot lie together: {cards}"
    PILE = "no captures make the pile of side {side}: {cards}"
    PILE_TOO_SOON = "side {side} has not moved often enough to take {cards}"
    SUR_POINTS = "side {side} cannot have {points} sur points"
    SURS_UNCANCELLED = "surs cancel, so only one side can have any"
    LAST_CAPTURER = "the last capture does not fit the piles and the table"
    NO_SUCH_SEAT = "there is no seat {seat}"
    HAND_SIZE = "the hand has {due} cards now, not {held}"


class ImpossiblePosition(RulesError):
    def __init__(self, flaw: PositionFlaw, **facts: Cards | int) -> None:
        super().__init__(flaw)
        self.flaw = flaw
        self.facts = facts

    def __str__(self) -> str:
        return self.flaw.value.format_map(self.facts)


def could_lie_together(table: Cards) -> bool:
    """Capturing is compulsory, so cards that would take each other were all dealt face up."""
    dealt = NO_CARDS
    for eleven in sets_totalling(ELEVEN, table):
        dealt |= eleven
    if dealt:
        dealt |= table & JACKS
    for rank in (JACKS, QUEENS, KINGS):
        if len(table & rank) > 1:
            dealt |= table & rank
    return len(dealt) <= OPENING_SIZE


def remembered_board(
    table: Cards,
    piles: Sequence[Cards],
    rules: Rules,
    *,
    scores_before: Sequence[int],
    sur_points: Sequence[int],
    last_capturer: int | None,
) -> Board:
    """A board in mid-round, without the moves that led to it. Its cards tell the turn."""
    seen = table
    for pile in piles:
        if twice := seen & pile:
            raise ImpossiblePosition(PositionFlaw.CARD_TWICE, cards=twice)
        seen |= pile
    scores, surs = tuple(scores_before), tuple(sur_points)
    board = Board(rules, scores, tuple(table), table, seen, tuple(piles), surs, last_capturer)
    _check_could_arise(board)
    return board


def _check_could_arise(board: Board) -> None:
    """Refuses what counting shows that play cannot reach. It does not search for the moves."""
    rules = board.rules
    if {len(board.scores_before), len(board.piles), len(board.sur_points)} != {rules.sides}:
        raise ImpossiblePosition(PositionFlaw.SIDES, sides=rules.sides)
    if board.turn not in range(MOVES_IN_A_ROUND):
        raise ImpossiblePosition(PositionFlaw.CARDS_SEEN, count=len(board.seen))
    if not could_lie_together(board.table):
        raise ImpossiblePosition(PositionFlaw.TABLE, cards=board.table)
    for side in range(rules.sides):
        _check_pile(board, side)
        _check_surs(board, side)
    if rules.surs_cancel and sum(map(bool, board.sur_points)) > 1:
        raise ImpossiblePosition(PositionFlaw.SURS_UNCANCELLED)
    if board.last_capturer not in _possible_last_capturers(board):
        raise ImpossiblePosition(PositionFlaw.LAST_CAPTURER)


def _check_pile(board: Board, side: int) -> None:
    """Queens and kings are won in pairs, and number cards in elevens unless a jack took them."""
    pile = board.piles[side]
    elevens, rest = divmod(face_value(pile), ELEVEN)
    has_jack = bool(pile & JACKS)
    is_unpaired = any(len(pile & rank) % 2 for rank in (QUEENS, KINGS))
    if is_unpaired or len(pile - ROYALS) == 1 or (rest and not has_jack):
        raise ImpossiblePosition(PositionFlaw.PILE, side=side, cards=pile)
    fewest_captures = len(pile & ROYALS) // 2 + (1 if has_jack else elevens)
    if fewest_captures > len(range(side, board.turn, board.rules.sides)):
        raise ImpossiblePosition(PositionFlaw.PILE_TOO_SOON, side=side, cards=pile)


def _check_surs(board: Board, side: int) -> None:
    pile, points = board.piles[side], board.sur_points[side]
    most = len(pile - JACKS) // 2 * SUR + len(pile & JACKS) // 2 * JACK_SUR * board.rules.jack_sur
    if is_past_limit(board.scores_before[side], board.rules):
        most = 0
    if points not in range(0, most + 1, SUR):
        raise ImpossiblePosition(PositionFlaw.SUR_POINTS, side=side, points=points)


def _possible_last_capturers(board: Board) -> list[int | None]:
    sides = [side for side, pile in enumerate(board.piles) if pile]
    if not board.table:
        return [side for side in sides if side == board.rules.side_of(board.turn - 1)]
    return [*sides] or [None]
