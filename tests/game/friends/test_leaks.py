"""Whatever is asked, the answer is the same when the hidden cards change places."""

import re
from datetime import UTC, datetime
from random import Random

import pytest
from django.db import transaction
from django.utils import timezone

from game.rules.cards import spell
from game.rules.round import Round
from tests.conftest import new_visitor
from tests.friends import Table
from tests.games import move_form, round_at
from tests.pages import HTMX, body

#: Masked afresh for each page.
CSRF_TOKEN = re.compile(r"\b[A-Za-z0-9]{64}\b")
NEW_ID = re.compile(r'name="game" value="[^"]+"')


@pytest.fixture(autouse=True)
def _stopped_clock(monkeypatch):
    now = datetime.now(UTC)
    monkeypatch.setattr(timezone, "now", lambda: now)


def swap_hidden_cards(game, own_hand):
    """Those not on the table, played or in this hand. Jacks stay, since they can void a deal."""
    state = game.replay()
    seen = {*state.board.opening, *own_hand, *(turn.move.card for turn in state.board.history)}
    hidden = [card for card in state.deck if card not in seen and not str(card).startswith("J")]
    others = dict(zip(hidden, hidden[5:] + hidden[:5], strict=True))
    game.deck = spell([others.get(card, card) for card in state.deck])
    game.save(update_fields=["deck"])
    assert game.replay().hands != state.hands


def answers(client, requests):
    """Each from the same position, since whatever it stores is rolled back."""
    for path, form in requests:
        for headers in ({}, HTMX):
            with transaction.atomic():
                send = client.get if form is None else client.post
                response = send(path, form, headers=headers)
                sent = body(response)
                transaction.set_rollback(True)
            for said_once in ("messages", "reminded"):
                client.cookies.pop(said_once, None)
            text = NEW_ID.sub("", CSRF_TOKEN.sub("", sent))
            yield path, form, response.status_code, response.get("Location"), text


def pages(url):
    paths = [url, f"{url}story/", f"{url}review/", f"{url}resign/", "/account/data/"]
    paths += [f"{url}?waiting", f"{url}review/1/", f"{url}way-back/"]
    return [(path, None) for path in (*paths, "/", "/play/", "/progress/")]


def deal_from(game, seed):
    game.deck = spell(Round.shuffled(Random(seed), game.match.rules).deck)
    game.save(update_fields=["deck"])


@pytest.mark.parametrize(("players", "turn", "reader"), [(2, 10, 1), (4, 5, 1)])
def test_no_answer_to_a_seat_or_a_stranger_depends_on_hidden_cards(db, players, turn, reader):
    table, stranger = Table.of(players), new_visitor()
    deal_from(table.game, seed=turn)
    table.move(turn)
    state, person = table.game.replay(), list(table)[reader]
    is_mover = state.board.mover == reader
    held_by_another = str(next(iter(state.hands[1 - reader])))
    own_move = move_form(state) if is_mover else {"card": str(next(iter(state.hands[reader])))}
    forms = [own_move, {"card": held_by_another}, {"take": held_by_another}, {"undo": 1}]
    requests = [
        *pages(table.url),
        (table.link, None),
        (table.link, {}),
        (f"/live/{table.game.match_id}/", None),
        *((table.url, {"turn": turn} | form) for form in forms),
        (table.url, {"turn": turn - 1, "card": held_by_another}),
        (table.url, {"turn": turn, "hint": "move"}),
        (f"{table.url}vote/", {"turn": turn, "matter": "take back", "answer": "ask"}),
        (f"{table.url}vote/", {"turn": turn, "matter": "take back", "answer": "agree"}),
        (f"{table.url}again/", {}),
    ]
    outside = [(table.link, None), (table.link, {}), *pages(table.url)[:3], (table.url, own_move)]
    before = [*answers(person, requests), *answers(stranger, outside)]
    swap_hidden_cards(table.game, state.hands[reader])
    assert [*answers(person, requests), *answers(stranger, outside)] == before


@pytest.mark.parametrize("answer", ["ask", "agree"])
def test_a_take_back_names_played_cards_alone_and_none_once_they_are_in_a_hand(db, answer):
    sara, ali = table = Table.of(2)
    deal_from(table.game, seed=1)
    table.move(3)
    table.vote(sara, "take back")
    table.vote(ali, "take back", answer)
    before = list(answers(ali, pages(table.url)))
    swap_hidden_cards(table.game, table.game.replay().hands[1])
    assert list(answers(ali, pages(table.url))) == before


def test_a_match_that_was_cut_short_keeps_its_cards_hidden(db):
    sara, _ali = table = Table.of(2)
    deal_from(table.game, seed=1)
    sara.post(f"{table.url}resign/")
    before = list(answers(sara, pages(table.url)))
    swap_hidden_cards(table.game, table.game.replay().hands[0])
    assert list(answers(sara, pages(table.url))) == before


def test_the_cover_depends_on_no_hand(visitor):
    game = round_at(visitor.post("/play/one-phone/").url)
    deal_from(game, seed=1)
    url = game.get_absolute_url()
    requests = [*pages(url), (url, {"uncover": 1, "turn": 0}), (url, {"uncover": 1})]
    visitor.post(url, move_form(game.replay()))
    before = list(answers(visitor, requests))
    swap_hidden_cards(game, own_hand=())
    assert list(answers(visitor, requests)) == before
