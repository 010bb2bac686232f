"""A match that ends before its cards run out."""

from game.rules.ruleset import Rules
from game.table.models import Participation, Player, StoredMatch
from game.table.seats import MovedOn, Seat
from game.table.storing import end_match


def resign(seat: Seat) -> None:
    """In the round that is cut short, this side comes last and the rest first."""
    match, loser, rules = seat.match, seat.player, seat.match.rules
    if match.has_ended:
        raise MovedOn
    with seat.changing():
        loser.has_resigned = True
        loser.save(update_fields=["has_resigned"])
        for part in Participation.objects.in_matches([match]).unfinished():
            part.place = place_after_a_resignation(part.player, loser, rules)
            part.save(update_fields=["place"])
        end_match(match, StoredMatch.Ending.RESIGNED)


def place_after_a_resignation(player: Player, loser: Player, rules: Rules) -> int:
    has_lost = rules.side_of(player.first_seat) == rules.side_of(loser.first_seat)
    return rules.sides - 1 if has_lost else 0


def abandon(seat: Seat) -> None:
    """Ends the match with no winner."""
    with seat.changing_this_position():
        end_match(seat.match, StoredMatch.Ending.ABANDONED)
