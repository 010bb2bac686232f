"""Starting and playing games as a learner would."""

from game.table.models import Participation, Player, StoredRound
from game.table.seats import Seat
from tests.pages import HTMX


def start_game(client, **choices):
    response = client.post("/play/", {"players": 2, "level": "casual", **choices})
    return round_at(response.url)


def round_at(url):
    return StoredRound.objects.get(id=url.split("/")[-2])


def play_again(client, game):
    return round_at(client.post(f"{game.get_absolute_url()}again/").url)


def seat_in(game):
    """The seat of the round's one person, as it is stored now."""
    return Seat(Participation.objects.in_round(game.id).get())


def move_form(state, move=None):
    move = move or state.legal_moves()[0]
    return {"turn": state.board.turn, "card": str(move.card), "take": list(map(str, move.taken))}


def play_out(client, game):
    while not (state := game.replay()).is_over:
        response = client.post(game.get_absolute_url(), move_form(state), headers=HTMX)
        assert response.status_code == 200
    game.refresh_from_db()
    return response


def recast(matches, **facts):
    """As if they had been played another way. Their players repeat the way and the ending."""
    Player.objects.filter(match__in=matches).update(**facts)
    matches.update(**facts)
