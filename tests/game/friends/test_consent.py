"""An answer counts for the request that its page showed, and for no other."""

from datetime import timedelta
from random import Random

import pytest
from django.db.models import F

from game.friends import consent
from game.friends.models import Vote
from game.table.models import StoredMatch
from tests.friends import Table
from tests.pages import downloaded, soup, texts

TAKE_BACK = "take back"


@pytest.fixture
def table(db):
    """Sara and Ali have moved."""
    table = Table.of(3)
    table.move(2)
    return table


def told(response):
    return texts(soup(response), "#table .message")


def to_go(table, person):
    return texts(table.page(person), ".to-go p")[1:]


def heard(table, person):
    return texts(table.page(person), ".heard p")


@pytest.mark.parametrize("answer", ["agree", "refuse"])
def test_an_answer_to_one_persons_request_does_not_settle_anothers(table, answer):
    sara, ali, mina = table
    table.vote(ali, TAKE_BACK)
    minas_page = table.form_for(mina, TAKE_BACK)
    table.vote(ali, TAKE_BACK, "refuse")
    table.vote(sara, TAKE_BACK)
    table.vote(ali, TAKE_BACK, "agree")
    late = table.send(mina, minas_page, answer)
    assert told(late) == ["Your answer was to an earlier request, and did not count."]
    assert texts(soup(late), ".to-go p")[0] == "Sara asks to take back these 2 moves. Agreed?"
    assert (table.turn, mina.get(f"{table.url}vote/").url) == (2, table.url)
    table.vote(mina, TAKE_BACK, "agree")
    assert table.turn == 0


def test_nor_the_same_persons_once_more_moves_would_go(table):
    _sara, ali, mina = table
    table.vote(ali, TAKE_BACK)
    minas_page = table.form_for(mina, TAKE_BACK)
    table.vote(ali, TAKE_BACK, "refuse")
    assert told(table.send(mina, minas_page, "agree")) == ["That request is over."]
    table.move()
    table.vote(ali, TAKE_BACK)
    assert table.send(mina, minas_page, "agree").status_code == 409
    assert not Vote.objects.filter(player__name="Mina").exists()


def test_everyone_is_shown_the_moves_that_would_go_and_told_once_they_have(table):
    sara, ali, mina = table
    table.move()
    table.vote(ali, TAKE_BACK)
    for person in table:
        story = texts(soup(person.get(f"{table.url}story/")), ".story li")
        assert to_go(table, person) == story[1:]
    for person in (sara, mina):
        table.vote(person, TAKE_BACK, "agree")
    others = ["علی took back 2 moves."]
    for turn in (1, 2, 3):
        assert table.turn == turn
        assert [heard(table, each) for each in table] == [
            others,
            ["You took back 2 moves."],
            others,
        ]
        table.move()
    assert heard(table, sara) == []


def test_a_request_that_crosses_the_replies_still_stands(table):
    sara, ali, mina = table
    alis_page = table.form_for(ali, TAKE_BACK)
    table.move(2)
    assert table.send(ali, alis_page, "ask").status_code == 302
    assert len(to_go(table, sara)) == 3
    for person in (sara, mina):
        table.vote(person, TAKE_BACK, "agree")
    assert table.turn == 1


def test_so_does_one_that_a_reply_overtakes_as_it_is_stored(table, monkeypatch):
    sara, ali, _mina = table
    vote = consent.vote

    def after_a_reply(*args, **kwargs):
        monkeypatch.undo()
        table.move()
        vote(*args, **kwargs)

    monkeypatch.setattr(consent, "vote", after_a_reply)
    assert table.vote(ali, TAKE_BACK).status_code == 302
    assert len(to_go(table, sara)) == 2


def test_a_late_request_never_means_a_later_move_and_says_why_it_fails(table):
    sara, ali, _mina = table
    alis_page = table.form_for(ali, TAKE_BACK)
    table.move(3)
    assert told(table.send(ali, alis_page, "ask")) == [
        "The game had moved on. This is the table now."
    ]
    table.move(6)
    alis_page = table.form_for(ali, TAKE_BACK)
    table.move()
    assert told(table.send(ali, alis_page, "ask")) == [
        "New cards have been dealt, so that move cannot be taken back."
    ]
    assert to_go(table, sara) == []


def test_to_ask_for_ones_own_move_is_no_yes_to_anothers(table):
    sara, ali, mina = table
    alis_page = table.form_for(ali, TAKE_BACK)
    table.vote(sara, TAKE_BACK)
    table.vote(mina, TAKE_BACK, "agree")
    assert told(table.send(ali, alis_page, "ask")) == [
        "Sara asked first. Answer that, and then you can ask."
    ]
    assert table.turn == 2


def test_a_no_to_one_person_is_no_answer_to_the_next(table):
    sara, ali, mina = table
    table.vote(sara, TAKE_BACK)
    table.vote(mina, TAKE_BACK, "refuse")
    assert [heard(table, each) for each in table] == [
        ["Mina did not agree to take your move back."],
        ["Mina did not let Sara take back."],
        [],
    ]
    assert (table.offered(sara), table.offered(ali)) == (set(), {TAKE_BACK})
    table.vote(ali, TAKE_BACK)
    assert heard(table, sara) == []
    assert "They are waiting for you" in mina.get("/en/").text
    table.vote(mina, TAKE_BACK, "refuse")
    assert table.offered(sara) == table.offered(ali) == set()
    assert [each["against__number"] for each in downloaded(mina)["votes"]] == [0, 1]


@pytest.mark.parametrize("matter", ["stand in", "end"])
def test_a_yes_about_one_absence_does_not_count_for_the_next(table, matter):
    sara, ali, mina = table
    table.lose_sight_of("Mina", minutes=5)
    table.vote(sara, matter)
    alis_page = table.form_for(ali, matter)
    table.come_back(mina)
    Vote.objects.update(cast_at=F("cast_at") - timedelta(minutes=6))
    table.lose_sight_of("Mina", minutes=5)
    assert told(table.send(ali, alis_page, "agree")) == ["That request is over."]
    table.vote(ali, matter)
    assert (table.turn, StoredMatch.objects.get().has_ended) == (2, False)
    table.vote(sara, matter, "agree")
    assert table.turn > 2 or StoredMatch.objects.get().has_ended


@pytest.mark.parametrize("seed", range(3))
def test_however_late_the_pages_no_move_goes_that_someone_did_not_agree_to(db, seed):
    table, rng, carried_out = Table.of(3), Random(seed), 0
    table.move(3)
    pages, agreed = {}, {person: set() for person in table}
    for _tap in range(90):
        person, before = rng.choice(list(table)), table.turn
        if person not in pages or rng.random() < 0.6:
            pages[person] = table.form_for(person, TAKE_BACK), len(to_go(table, person))
        form, shown = pages[person]
        if not form or rng.random() < 0.2:
            table.try_to_move(table.mover())
            continue
        answer = rng.choices(["agree", "refuse"], [4, 1])[0] if shown else "ask"
        turn, undos = int(form["turn"]), int(form["undos"])
        own_last = max(range(list(table).index(person), turn, 3), default=None)
        if answer != "refuse":
            agreed[person].add((undos, turn - shown, turn) if shown else (undos, own_last))
        table.send(person, form, answer)
        if table.turn < before:
            meant = {(carried_out, table.turn, before), (carried_out, table.turn)}
            assert all(meant & each for each in agreed.values())
            carried_out += 1
    assert carried_out > 1
