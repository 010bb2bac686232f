"""What the next player's earlier moves in this deal say about their hand."""

from collections.abc import Iterator

from game.bots.clubs_race import club_stake
from game.bots.parts import Part
from game.bots.sight import club_counts
from game.coach import reasons
from game.coach.aftermath import counted, worth
from game.coach.causes.factor import Factor
from game.coach.prospect import Prospect
from game.rules.board import Board
from game.rules.cards import CLUBS, JACK, NO_CARDS, OF_RANK, RANKS, Card, Cards
from game.rules.moves import Move, legal_moves
from game.rules.scoring import POINT_CARDS
from game.rules.surs import SUR

# A card that would gain, yet is played less often than this share of an average card, is unlikely.
UNLIKELY = 0.8
# A reading is told if it is worth so many points, and this share of the gap between the moves.
LEAST_RELIEF = 0.3
TELLING = 0.15
# A jack is saved for a rich table, so only leaving so many clubs and point cards tells of none.
RICH = 2
_PRIZED = CLUBS | POINT_CARDS


def empty_threat(better: Prospect, worse: Prospect) -> Factor | None:
    """The greatest threat that only the better move leaves, of those they seem unable to use."""
    least = max(LEAST_RELIEF, TELLING * (better.option.value - worse.option.value))
    weighty = (factor for factor in empty_threats(better, worse) if factor.weight >= least)
    return max(weighty, key=lambda factor: factor.weight, default=None)


def empty_threats(better: Prospect, worse: Prospect) -> Iterator[Factor]:
    for rank in RANKS:
        yield from _empty_threats(rank, better, worse)


def _empty_threats(rank: int, better: Prospect, worse: Prospect) -> Iterator[Factor]:
    cards = better.unseen & OF_RANK[rank]
    if not cards or better.chance_of(cards) >= UNLIKELY * len(cards) / len(better.unseen):
        return
    card = next(iter(cards))
    if not (missed := _missed(better.board, card)):
        return
    dealt = min(1, len(cards) * better.board.hand_size(better.board.mover) / len(better.unseen))
    relief = dealt - better.chance_of(cards)

    def factor(part: Part, prey: Cards, stake: float) -> Factor:
        read = reasons.PassedOver(rank, prey, missed, move=better.move, part=part)
        return Factor(relief * stake, read)

    if card in better.sur_makers - worse.sur_makers:
        yield factor(Part.THEIR_SURS, NO_CARDS, SUR)
    # A card that they take is also one that the mover does not, so it counts twice.
    a_club = 2 * club_stake(club_counts(better.board, better.view.seat))
    for capture in better.their_captures:
        if capture.card == card:
            prey = Cards.of(c for c in capture.taken if card not in worse.takers_of(Cards.of([c])))
            for part, each in ((Part.CARD_POINTS, 2), (Part.CLUBS, a_club)):
                if cards := counted(prey, part):
                    yield factor(part, cards, each * worth(cards, part))


def _missed(board: Board, card: Card) -> Cards | None:
    """What the card could have taken when the player to move passed up a capture or a sur."""
    in_this_deal = board.turn % board.rules.moves_in_a_deal
    for turn in reversed(board.history[-in_this_deal:] if in_this_deal else ()):
        if turn.seat == board.mover and turn.move.card.rank != card.rank and not turn.sur:
            # The same player is to move in the same deal, so only the table was different.
            then = board._replace(table=turn.table)
            for capture in legal_moves([card], turn.table):
                if then.sur_for(capture) or (not turn.move.taken and _is_tempting(capture)):
                    return capture.taken & _PRIZED if card.rank == JACK else capture.taken
    return None


def _is_tempting(capture: Move) -> bool:
    if capture.card.rank == JACK:
        return len(capture.taken & _PRIZED) >= RICH
    return bool(capture.taken)
