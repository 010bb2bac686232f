"""Who has left the table."""

from game.table import presence
from game.table.models import Player
from game.table.seats import Seat


def absent_players(seat: Seat) -> list[Player]:
    """Those not seen for five minutes, and those who deleted their data. Never the reader."""
    long_gone = presence.long_gone(seat.match, seat.players)
    return [
        player
        for player in seat.players
        if player.learner_id != seat.learner
        and (player.pk in long_gone or player.state == Player.State.GONE)
    ]
