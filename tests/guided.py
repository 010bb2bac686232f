"""Playing the first hand and real cards as a learner would."""

from game.rules.cards import spell
from game.rules.moves import Move
from game.table.models import StoredMatch, StoredRound
from tests.games import move_form, seat_in
from tests.pages import HTMX
from tutorial.guided.script import script


def deal_real_cards(client):
    """A round on the first hand's deck, whose opening is known."""
    game = StoredRound.objects.get(id=client.post("/play/real/").url.split("/")[3])
    game.deck = spell(script().dealt.deck)
    game.save()
    return game


def send(client, game, move, **fields):
    form = move_form(game.replay(), Move.parse(str(move))) | fields
    return client.post(game.get_absolute_url(), form, headers=HTMX)


def skip_to(game, turn):
    """Stores the first hand's moves up to `turn`."""
    seat = seat_in(game)
    moves = [move for step in script().steps for move in (step.play, step.reply) if move]
    seat.advance_to(seat.state.play_all(moves[seat.turn : turn]))


def play_the_first_hand(client):
    client.post("/play/first/", {"turn": 0, "card": "AH"})
    game = StoredRound.objects.get(match__way=StoredMatch.Way.FIRST_HAND)
    skip_to(game, next(step.turn for step in script().steps if step.free_moves))
    while not (state := game.replay()).is_over:
        send(client, game, state.legal_moves()[0])


def play_cleanly(client, game):
    while (state := game.replay()).board.turn < 47:
        move = state.legal_moves()[0]
        call = {"sur": "1"} if state.board.sur_for(move) else {}
        assert send(client, game, move, **call).status_code == 200
    return state.play(state.legal_moves()[0]).result().totals[0]


def slip_with_real_cards(client):
    send(client, deal_real_cards(client), "5S")
