"""Why one move ends with more clubs than another, or with more card points."""

from collections.abc import Iterator

from game.bots.parts import Part
from game.coach import reasons
from game.coach.aftermath import counted, is_race_open, worth
from game.coach.causes.factor import TENDENCY, Factor
from game.coach.causes.gains import cards_won
from game.coach.causes.reading import empty_threat
from game.coach.possible import may_be_left, may_capture
from game.coach.prospect import Prospect
from game.coach.reasons import Reason
from game.rules.cards import CLUBS, JACK, JACKS, OF_RANK, Card, Cards
from game.rules.moves import Move, legal_moves

# With more than two players the search names no next move. A capture waits for it so often.
STAYS = 0.4
# A jack nearly always banks its own point, so doing that now gains only this share of it.
JACKS_HASTE = 0.1
# Laid down, it gives up that point and its sweep, which outweighs any lesser threat.
JACKS_WORTH = 1


def factors(part: Part, better: Prospect, worse: Prospect) -> Iterator[Factor]:
    if part is Part.CLUBS and not is_race_open(better.view):
        return
    now = _haul(part, better.move) - _haul(part, worse.move)
    next_turn = _next_haul(part, better) - _next_haul(part, worse)
    later = next_turn + min(now, 0)
    exposed = _exposure(part, worse) - _exposure(part, better)
    threat = exposure_of(part, worse, beyond=better)

    if _gain(part, better) and worth(better.won, part) > worth(worse.won, part):
        # A card that is only taken a turn sooner is no gain.
        weight = max(now + min(next_turn, 0), TENDENCY / 2)
        if part is Part.CLUBS and better.wins_race and not worse.wins_race:
            weight = len(CLUBS)
        if threat and threat.cards <= better.won:
            yield Factor(weight + max(exposed, 0), cards_won(part, better), threat)
        else:
            yield Factor(weight, cards_won(part, better), _lesser_haul(part, worse))
    if threat:
        # A card that is laid down within their reach is also one less to capture with.
        forgone = max(later, 0) if worse.move.card in threat.cards else 0
        yield from _threat(part, better, worse, threat, exposed + forgone)
    yield from _banked_by_them(part, better, worse)
    yield from _kept(part, better, worse, later)


def _gain(part: Part, made: Prospect) -> Reason | None:
    counts = counted(made.won, part) if part is Part.CARD_POINTS else made.helps_in_race
    return cards_won(part, made) if counts else None


def _haul(part: Part, move: Move | None) -> float:
    if not move or not move.taken:
        return 0
    is_own_point = move.card.rank == JACK and part is Part.CARD_POINTS
    return worth(move.cards, part) - (1 - JACKS_HASTE) * is_own_point


def _lesser_haul(part: Part, worse: Prospect) -> Reason | None:
    if not worse.won or worse.sur:
        return None
    return reasons.TakesLess(worth(worse.won, part), move=worse.move, part=part)


def _next_haul(part: Part, made: Prospect) -> float:
    if made.moves_after_the_reply:
        return sum(reply.chance * _haul(part, reply.answer) for reply in made.option.replies)
    return STAYS * max((_haul(part, move) for move in made.own_captures), default=0)


def _loss(part: Part, made: Prospect, prey: Cards) -> float:
    """What the next player can be expected to take of the prey."""
    alone = (Cards.of([card]) for card in counted(prey, part))
    return sum(worth(each, part) * made.chance_of(made.takers_of(each)) for each in alone)


def _exposure(part: Part, made: Prospect) -> float:
    return _loss(part, made, made.board.table)


def exposure_of(part: Part, made: Prospect, *, beyond: Prospect) -> reasons.Exposes | None:
    """The cards that one move leaves in the most danger, beyond what another move does."""
    singly = (Cards.of([card]) for card in counted(made.board.table, part))
    at_risk = [each for each in singly if len(made.takers_of(each)) > len(beyond.takers_of(each))]
    if not at_risk:
        return None
    prey = max(at_risk, key=lambda each: _loss(part, made, each) - _loss(part, beyond, each))
    takers = made.takers_of(prey)
    for other in at_risk:
        both = prey | other
        if takers == Cards.of(move.card for move in made.their_captures if both <= move.taken):
            prey = both
    return reasons.Exposes(prey, takers, move=made.move, part=part)


def _threat(
    part: Part, better: Prospect, worse: Prospect, threat: reasons.Exposes, weight: float
) -> Iterator[Factor]:
    """The worse move's threat, unless the better one leaves what looks just as bad."""
    own = exposure_of(part, better, beyond=worse)
    prey = counted(better.board.table, part)
    takers = better.takers_of(prey)
    if not prey or threat.cards <= better.won:
        yield Factor(weight, threat, _gain(part, better))
    elif len(takers) < len(threat.takers):
        yield Factor(weight, threat, reasons.Shields(takers, move=better.move, part=part))
    elif not own or _size(own) < _size(threat) or empty_threat(better, worse):
        yield Factor(weight, threat)


def _size(threat: reasons.Exposes) -> int:
    return worth(threat.cards, threat.part) * len(threat.takers)


def _banked_by_them(part: Part, better: Prospect, worse: Prospect) -> Iterator[Factor]:
    def bankers(made: Prospect) -> Cards:
        return counted(made.takers_of(made.board.table), part) - JACKS

    def expected(made: Prospect) -> float:
        return sum(worth(Cards.of([c]), part) * made.chance_of([c]) for c in bankers(made))

    if cards := bankers(worse) - bankers(better):
        capture = max(
            (move for move in worse.their_captures if move.card in cards),
            key=lambda move: worth(move.cards, part) * worse.chance_of([move.card]),
        )
        alike = cards & OF_RANK[capture.card.rank]
        is_sur = bool(worse.board.sur_for(capture))
        banked = reasons.LetsThemBank(alike, capture, is_sur, move=worse.move, part=part)
        yield Factor(expected(worse) - expected(better), banked)


def _kept(part: Part, better: Prospect, worse: Prospect, gain: float) -> Iterator[Factor]:
    """What the cards that stay in the hand can do."""
    card = worse.move.card
    waiting = _new_captures(part, better, worse)
    if capture := _follow_up(part, better, waiting):
        yield from _set_up(part, better, worse, capture, gain)
    elif awaited := _awaited(part, better, worse):
        yield Factor(min(gain, awaited.weight), awaited.reason)
    # The search may put a capture off for a turn, so one that merely waits is a cause too.
    if waiting:
        richest = max(waiting, key=lambda move: _haul(part, move))
        yield from _set_up(part, better, worse, richest, TENDENCY / 2)
    if card.rank == JACK != better.move.card.rank:
        kept = _jack_kept(part, better, card)
        if not worse.won:
            wasted = reasons.WastesJack(move=worse.move, part=part)
            yield Factor(max(gain, JACKS_WORTH), wasted, kept)
        elif kept:
            yield Factor(max(gain, TENDENCY), _jack_spent(part, worse), kept)
    elif card in counted(better.hand - worse.won, part) and may_capture(better, card):
        yield Factor(max(gain, TENDENCY), reasons.KeepsCard(card, move=better.move, part=part))


def _jack_kept(part: Part, made: Prospect, jack: Card) -> Reason | None:
    to_come = counted(made.unseen, part)
    if to_come and may_capture(made, jack, to_come):
        return reasons.KeepsJack(jack, worth(to_come, part), move=made.move, part=part)
    return None


def _jack_spent(part: Part, made: Prospect) -> Reason:
    return reasons.SpendsJack(worth(made.move.taken, part), move=made.move, part=part)


def _set_up(
    part: Part, made: Prospect, worse: Prospect, capture: Move, weight: float
) -> Iterator[Factor]:
    if not may_be_left(made, capture.taken):
        return
    prey = counted(capture.taken, part)
    now = legal_moves([capture.card], made.view.board.table)
    is_open = any(move.taken and prey <= move.taken for move in now)
    set_up = reasons.SetsUpCapture(capture, is_open, move=made.move, part=part)
    sweeps_early = worse.won and worse.move.card.rank == JACK != made.move.card.rank
    is_poorer = sweeps_early and worth(worse.move.taken, part) < worth(capture.taken, part)
    yield Factor(weight, set_up, _jack_spent(part, worse) if is_poorer else _gain(part, made))


def _new_captures(part: Part, better: Prospect, worse: Prospect) -> list[Move]:
    """What the hand can win after the better move, and not after the other."""
    return [
        capture
        for capture in better.own_captures
        if _haul(part, capture) > JACKS_HASTE
        and not any(counted(capture.cards, part) <= other.cards for other in worse.own_captures)
    ]


def _awaited(part: Part, better: Prospect, worse: Prospect) -> Factor | None:
    """The reply that the better move's hand punishes the most, beyond what the other's does."""
    if not better.moves_after_the_reply:
        return None
    instead = {
        card: _haul(part, reply.answer) for reply in worse.option.replies for card in reply.cards
    }
    found = (
        Factor(
            reply.chance * (_haul(part, answer) - instead.get(reply.move.card, 0)),
            reasons.Awaits(reply.move, answer, move=better.move, part=part),
        )
        for reply in better.option.replies
        if (answer := reply.answer) and answer.card.rank != JACK and reply.move.card in answer.taken
    )
    gainful = (factor for factor in found if factor.weight > 0)
    return max(gainful, key=lambda factor: factor.weight, default=None)


def _follow_up(part: Part, better: Prospect, waiting: list[Move]) -> Move | None:
    """The richest capture that waits after the better move alone, if the search would make it."""

    def promise(capture: Move) -> float:
        if not better.moves_after_the_reply:
            return _haul(part, capture)
        return _haul(part, capture) * sum(
            reply.chance
            for reply in better.option.replies
            if reply.answer and capture.cards <= reply.answer.cards
        )

    best = max(waiting, key=promise, default=None)
    return best if best and promise(best) > JACKS_HASTE else None
