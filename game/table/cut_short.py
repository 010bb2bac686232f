"""A match that ends before its cards run out."""

from game.table.models import Participation, StoredMatch
from game.table.seats import MovedOn, Seat


def resign(seat: Seat) -> None:
    """In the round that is cut short, this side comes last and the rest first."""
    match, loser, rules = seat.match, seat.player, seat.match.rules
    if match.has_ended:
        raise MovedOn
    with seat.changing():
        match.ending, loser.has_resigned = StoredMatch.Ending.RESIGNED, True
        match.save(update_fields=["ending"])
        loser.save(update_fields=["has_resigned"])
        for part in Participation.objects.in_matches([match]).unfinished():
            sides = {rules.side_of(each.first_seat) for each in (part.player, loser)}
            part.place = rules.sides - 1 if len(sides) == 1 else 0
            part.save(update_fields=["place"])


def abandon(seat: Seat) -> None:
    """Ends the match with no winner."""
    with seat.changing_this_position():
        seat.match.ending = StoredMatch.Ending.ABANDONED
        seat.match.save(update_fields=["ending"])
