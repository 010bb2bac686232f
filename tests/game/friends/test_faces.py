import json

import pytest

from game.table.models import Player, StoredMatch
from tests.accounts import delete_everything
from tests.friends import invite
from tests.games import move_form, play_again, play_out, round_at, seat_in, start_game
from tests.pages import soup, texts, words
from tests.tutorial.learners.test_loading import load


def faces(reply, within):
    return [
        each["href"].partition("#")[2] for each in soup(reply).select(f"{within} .portrait use")
    ]


def ticked_face(client, address):
    return soup(client.get(address)).select_one("[name=face][checked]")["value"]


def download(client):
    return json.loads(client.get("/account/data/").getvalue())


def test_friends_see_each_others_faces_until_one_deletes_their_data(visitor, stranger):
    link = invite(visitor, face="grandma")
    table = stranger.post(link, {"face": "boy"}).url
    assert [faces(each.get(table), ".seats") for each in (visitor, stranger)] == [
        ["boy"],
        ["grandma"],
    ]
    delete_everything(stranger)
    assert faces(visitor.get(table), ".seats") == ["person-1"]


def test_a_face_is_chosen_once_for_every_way_of_playing(visitor, stranger):
    game = start_game(visitor, face="lion")
    play_out(visitor, game)
    assert seat_in(play_again(visitor, game)).player.face == "lion"
    assert {ticked_face(visitor, each) for each in ("/play/friend/", invite(stranger))} == {"lion"}
    invite(visitor, face="cat")
    assert ticked_face(visitor, "/play/") == "cat"


@pytest.mark.parametrize("address", ["/play/", "/play/friend/"])
def test_nobody_takes_a_bots_face(visitor, address):
    reply = visitor.post(address, {"players": 2, "level": "casual", "face": "shirin"})
    assert (reply.status_code, StoredMatch.objects.count()) == (422, 0)


@pytest.mark.parametrize(("face", "kept"), [("girl", ["girl"]), ("shirin", []), (["girl"], [])])
def test_a_face_comes_back_from_a_download_if_it_is_one_of_ours(visitor, stranger, face, kept):
    start_game(visitor, face="girl")
    data = download(visitor)
    assert data["games"][0]["face"] == "girl"
    data["games"][0]["face"] = face
    delete_everything(visitor)
    load(stranger, data)
    assert [each.face for each in Player.objects.filter(state="person")] == kept


def test_those_who_shared_the_phone_play_again_in_one_tap(visitor):
    people = {"player-0": "Sara", "face-0": "girl", "player-1": "Baba", "face-1": "grandpa"}
    game = round_at(visitor.post("/play/one-phone/", people).url)
    assert not soup(visitor.get("/play/")).select(".same-people")
    while not (state := game.replay()).is_over:
        visitor.post(game.get_absolute_url(), move_form(state))
    winner = state.result().ranking[0]
    assert faces(visitor.get(game.get_absolute_url()), ".celebration") == [people[f"face-{winner}"]]
    listed = texts(soup(visitor.get("/en/play/games/")), ".games .badge")
    assert listed == [f"Winner: {people[f'player-{winner}']}"]

    form = soup(visitor.get("/en/play/")).select_one(".same-people")
    assert words(form) == "Play again: Sara and Baba"
    entries = {each["name"]: each["value"] for each in form.select("input")}
    again = round_at(visitor.post(form["action"], entries).url).match
    seated = again.players.order_by("number").values_list("name", "face")
    assert (again != game.match, list(seated)) == (True, [("Sara", "girl"), ("Baba", "grandpa")])


def test_fewer_people_can_play_without_clearing_the_names_from_last_time(visitor):
    names = {"player-0": "Sara", "player-1": "Ali", "player-2": "Mina"}
    visitor.post("/play/one-phone/", {"players": 3, **names})
    assert soup(visitor.get("/play/one-phone/")).select_one("[name=player-2]")["value"] == "Mina"
    game = round_at(visitor.post("/play/one-phone/", {"players": 2, **names}).url)
    assert game.match.players.count() == 2
