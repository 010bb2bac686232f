"""What a finished round says of the bots that played in people's seats."""

from collections import Counter

from django.utils.translation import gettext as _

from game.rules.ruleset import MOVES_IN_A_ROUND
from game.table.seats import Seat
from game.wording.sentences import say


def stand_in_notes(seat: Seat) -> list[str]:
    history, moves = seat.state.board.history, MOVES_IN_A_ROUND // seat.match.rules.players
    counts = Counter(history[turn].seat for turn in seat.every_stand_in_turn)
    notes: list[str] = []
    for number, count in sorted(counts.items()):
        if number == seat.number:
            sentence = _("A bot played {count} of your {moves} moves in this round.")
        else:
            sentence = _("A bot played {count} of the {moves} moves for {name} in this round.")
        notes.append(say(sentence, count=count, moves=moves, name=seat.players[number].shown_name))
    return notes
