"""What a move wins at once."""

from game.bots.parts import Part
from game.coach import reasons
from game.coach.aftermath import Aftermath, counted, worth
from game.coach.reasons import Reason


def sur_made(part: Part, made: Aftermath) -> Reason:
    cancelled = made.view.board.cancelled_by(made.move)
    return reasons.MakesSur(made.sur, cancelled, move=made.move, part=part)


def cards_won(part: Part, made: Aftermath) -> Reason:
    cards = counted(made.won, part)
    if part is Part.CARD_POINTS:
        return reasons.TakesPoints(cards, worth(cards, part), move=made.move, part=part)
    clubs = made.club_counts[0]
    if made.wins_race:
        return reasons.WinsClubsRace(clubs, move=made.move, part=part)
    return reasons.TakesClubs(cards, clubs, move=made.move, part=part)


def chief_gain(made: Aftermath) -> Reason | None:
    if made.sur:
        return sur_made(Part.OWN_SURS, made)
    if counted(made.won, Part.CARD_POINTS):
        return cards_won(Part.CARD_POINTS, made)
    if made.helps_in_race:
        return cards_won(Part.CLUBS, made)
    return None
