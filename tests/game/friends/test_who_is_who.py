"""A player has one name and one face, for everyone, for the whole series."""

from importlib import import_module
from itertools import cycle
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from game.friends.room import Room
from game.rules.record_text import write_record
from game.table.characters import FACES
from game.table.models import Player
from tests.accounts import delete_everything
from tests.conftest import new_visitor
from tests.friends import Table, invite, match_at
from tests.games import round_at
from tests.pages import soup, texts, words

MIGRATION = import_module("game.table.migrations.0009_one_name_a_player")


def seated(*names, **choices):
    """Bots take the seats that are left. The people are keyed by the order in which they sat."""
    host, *friends = people = [new_visitor() for _name in names]
    link = invite(host, **{"name": names[0], "players": len(names), **choices})
    for friend, name in zip(friends, names[1:], strict=True):
        assert friend.post(link, {"name": name}).status_code == 302
    host.post(f"{link}arrange/", {"deal": 1})
    return Table(link, dict(enumerate(people)), match_at(link).rounds.get())


def play_out(table):
    for person in cycle(table):
        if table.game.replay().is_over:
            return
        table.try_to_move(person)


def rematch(table, loser=0):
    table.people[loser].post(f"{table.url}resign/")
    table.game = round_at([table.vote(person, "rematch") for person in table][-1].url)


def face(element):
    return element.select_one(".portrait use")["href"].partition("#")[2]


def seen_by(table, person):
    """The others' names and faces, in order of play from the reader."""
    sitters = table.page(person).select(".seats .sitter")
    return [(words(each.select_one(".name")), face(each)) for each in sitters]


def test_everyone_sees_the_same_players_through_rounds_and_rematches(db):
    table = seated("", "", players=4, length="match")
    first, second = ("Player 1", "person-0"), ("Player 2", "person-1")
    bots = [("Bahram bot", "bahram"), ("Nima bot", "nima")]
    for go_on in (rematch, play_out, rematch, rematch, rematch):
        assert [seen_by(table, each) for each in table] == [[second, *bots], [*bots, first]]
        go_on(table)
        if go_on is play_out:
            table.deal_the_next_round(table.people[0])


def test_a_bot_is_marked_and_the_reader_has_their_face_wherever_players_are_named(db):
    table = seated("Sara", "Ali", players=3, length="match")
    table.game.scores_before = [0, 0, 200]
    table.game.save()
    play_out(table)
    sara, ali = table
    owners = [
        {words(each): face(each) for each in table.page(person).select(".owner")}
        for person in table
    ]
    assert owners == [
        {"You": "person-0", "Ali": "person-1", "Bahram (bot)": "bahram"},
        {"Sara": "person-0", "You": "person-1", "Bahram (bot)": "bahram"},
    ]
    shared = soup(sara.get(f"{table.url}review/")).select_one("[data-share]")["href"]
    for path in (f"{table.url}story/", f"{table.url}review/", "/en/play/games/", shared):
        for person in (sara, ali):
            told = words(soup(person.get(path)).main)
            assert told.count("Bahram") == told.count("Bahram (bot)") > 0
            assert "Nasrin" not in told


@pytest.mark.parametrize(
    ("names", "faces"),
    [
        (["بهرام"], ["nima", "leila", "shirin"]),
        (["BAHRAM", "نيما جون"], ["leila", "shirin"]),
        (["Bahram", "نیما", "Leila"], ["shirin"]),
        (["Nima Leila Shirin", "Bahram Pari Kaveh"], ["bahram", "nima"]),
    ],
)
def test_a_bot_takes_no_persons_name_in_either_language(db, names, faces):
    table = seated(*names, players=4)
    assert [each for _name, each in seen_by(table, table.people[0]) if each in FACES] == faces


def test_a_bot_keeps_its_name_when_a_person_deletes_theirs(db):
    bahram, ali = table = seated("Bahram", "Ali", players=3)
    delete_everything(bahram)
    assert seen_by(table, ali)[0] == ("Nima bot", "nima")


def test_the_running_score_of_unnamed_players_does_not_flip(db):
    table = seated("", "")
    for wins in (1, 2, 3):
        rematch(table, loser=1)
        assert [texts(table.page(each), "[data-running-score] div") for each in table] == [
            [f"Player 1 (you) {wins}", "Player 2 0"],
            ["Player 2 (you) 0", f"Player 1 {wins}"],
        ]


def test_on_one_phone_the_lead_passes_but_the_names_stay(visitor):
    game = round_at(visitor.post("/play/one-phone/", {"players": 3}).url)
    for leader in (2, 3, 1):
        url = f"/en/play/{game.id}/"
        assert texts(soup(visitor.get(f"{url}resign/")), "[name=seat]") == [
            f"Player {number} resigns" for number in (1, 2, 3)
        ]
        visitor.post(f"{url}resign/")
        game = round_at(visitor.post(f"{url}again/").url)
        cover = soup(visitor.get(f"/en/play/{game.id}/")).select_one(".cover p")
        assert words(cover) == f"Pass the phone to Player {leader}"


def test_whoever_is_made_a_partner_takes_their_number_along(visitor):
    link = invite(visitor, players=4, partners="on")
    for _friend in range(3):
        new_visitor().post(link)
    chosen = soup(visitor.get(link)).select_one("[name=partner]")["value"]
    page = soup(visitor.post(f"{link}arrange/", {"partner": chosen}, follow=True))
    assert texts(page, ".chairs b") == ["Player 1", "Player 3", "Player 2", "Player 4"]


@pytest.mark.parametrize(
    "name",
    ["You", "تو", "player 3", "بازيكن ۳", "بازیکن3", "Your partner", "شیرین(ربات)", "kaveh (bot)"],
)
def test_nobody_takes_a_name_that_we_give_to_another(visitor, stranger, name):
    link = invite(stranger, players=3)
    for path in (link, "/en/play/friend/"):
        refused = visitor.post(path, {"name": name, "players": 3})
        assert (refused.status_code, "too like another player" in refused.text) == (422, True)
    assert visitor.post(link, {"name": "Player 2"}).status_code == 302


@pytest.mark.parametrize("path", ["/en/play/one-phone/", "/en/referee/match/"])
def test_nor_where_one_person_names_them_all(visitor, path):
    for names, status in [
        (["بازیکن ۲", ""], 422),
        (["Ali", "Player 1"], 422),
        (["Player 1", ""], 302),
        (["من", "تو"], 302),
    ]:
        form = {f"player-{seat}": name for seat, name in enumerate(names)}
        assert visitor.post(path, form).status_code == status


def test_two_who_sit_at_once_cannot_have_one_name(visitor, stranger, monkeypatch):
    link = invite(new_visitor(), players=4)
    as_both_read_it = Room(match_at(link).id)
    assert stranger.post(link, {"name": "علی۷۲"}).status_code == 302
    monkeypatch.setattr("game.friends.views.waiting.Room", lambda _id: as_both_read_it)
    refused = visitor.post(link, {"name": "علي 72\u3164"})
    assert (refused.status_code, "the same name" in refused.text) == (422, True)


def test_a_button_for_someone_who_has_left_does_nothing_to_the_next_in_that_seat(visitor, stranger):
    link = invite(visitor, name="Sara", players=4, partners="on")
    stranger.post(link, {"name": "Ali"})
    alis = soup(visitor.get(link)).select_one("[name=free]")["value"]
    stranger.post(f"{link}arrange/", {"free": alis})
    new_visitor().post(link, {"name": "Mina"})
    for button in ("free", "partner"):
        page = soup(visitor.post(f"{link}arrange/", {button: alis}, follow=True))
        assert texts(page, ".chairs li")[1].startswith("Mina")


def test_dealing_to_a_table_that_looked_full_gives_nobodys_seat_to_a_bot(visitor):
    link = invite(visitor, players=4, partners="on")
    for friend in (new_visitor() for _friend in range(3)):
        friend.post(link)
    deal = soup(visitor.get(link)).select_one("form:has([name=deal])")
    own = soup(friend.get(link)).select_one("[name=free]")["value"]
    friend.post(f"{link}arrange/", {"free": own})
    form = {each["name"]: each["value"] for each in deal.select("input, [name=deal]")}
    visitor.post(f"{link}arrange/", form)
    assert not match_at(link).rounds.exists()
    friend.post(link)
    visitor.post(f"{link}arrange/", form)
    assert match_at(link).rounds.exists()


def test_the_opponents_in_a_loaded_record_are_not_called_after_bots(visitor):
    state = Table.of(3).game.replay()
    while not state.is_over:
        state = state.play(state.legal_moves()[0])
    review = visitor.post("/en/play/load/", {"text": write_record(state, 1)}, follow=True)
    told = words(soup(review).main)
    assert ("Opponent 1" in told, "Opponent 2" in told, "Nasrin" in told) == (True, True, False)


def test_the_upgrade_gives_a_series_the_numbers_of_its_latest_match(db):
    table = seated("", "شیرین", "", players=4, length="match")
    play_out(table)
    table.deal_the_next_round(table.people[0])
    rematch(table)
    rematch(table)
    Player.objects.filter(state="person", number=2).update(name="\u3164")
    Player.objects.update(number=0)
    MIGRATION.number_the_players(apps, SimpleNamespace(connection=connection))
    in_every_match = set(Player.objects.values_list("learner", "number", "name"))
    latest = table.game.match.players.all()
    assert in_every_match == {(each.learner_id, each.number, each.name) for each in latest}
    assert [each.first_seat for each in latest if each.is_person] == [
        each.number for each in latest if each.is_person
    ]
    assert [FACES[each.number] for each in latest if each.is_bot] == ["bahram"]
    assert {each.name for each in latest} == {None, "شیرین"}
