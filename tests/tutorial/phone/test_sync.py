import json
from datetime import UTC, datetime, timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from game.table.models import Participation, Player, StoredMatch, StoredMove, StoredRound
from tests.accounts import ALI, delete_everything, delete_form, score_of, sign_in, sign_up
from tests.conftest import new_visitor
from tests.friends import Table
from tests.game.referee.pages import counts, new_sheet, scores
from tests.lessons import pass_the_quiz
from tests.pages import HTMX, downloaded, soup
from tests.phones import Phone
from tests.puzzles import keep_a_mistake, solve
from tests.questions import sur_question
from tests.tutorial.phone.doing import (
    answer_one,
    deal,
    move,
    on_one_account,
    progress_on,
    sheets_on,
    state_at,
)
from tutorial.exercises.models import Run, Standing
from tutorial.guided.script import script
from tutorial.learners import personal_data
from tutorial.learners.models import Learner
from tutorial.learners.models import Phone as KnownPhone
from tutorial.phone import receiving
from tutorial.phone.models import Tracked
from tutorial.phone.syncing import note_the_release, own_learner
from tutorial.questions.models import Attempt


@pytest.fixture
def phone(db):
    return Phone()


def synced(*phones):
    assert all(phone.sync() for phone in phones)


def test_a_phone_with_nothing_to_send_makes_no_guest(phone):
    assert phone.get("/progress/").is_the_phones
    assert not Learner.objects.exists()


def test_every_kind_of_fact_goes_up_and_comes_down(db, monkeypatch):
    monkeypatch.setattr(receiving, "MARKS_AT_ONCE", 3)
    desktop, phone, other = on_one_account()
    answer_one(phone, "0"), answer_one(phone), solve(phone), pass_the_quiz(phone, "the-game")
    move(phone, deal(phone, tutor="on", level="casual"), hint="idea")
    run = phone.post("/exercises/streak/").url
    phone.post(new_sheet(phone) + "1/", counts({"clubs": 5}))
    phone.post("/evenings/", {"names": "Sara, Ali, Mina"})
    real = phone.post("/play/real/").url
    card = str(state_at(phone, real)[1].legal_moves()[0].card)
    phone.post(real, {"turn": 0, "card": card, "sur": "1"}, headers=HTMX)
    with phone.inside():
        keep_a_mistake(own_learner().pk)
    before = progress_on(phone)
    assert phone.has_unsent
    synced(phone, other)
    assert progress_on(desktop) == progress_on(other) == progress_on(phone) == before
    assert [name for name, value in before.items() if not value] == ["seats_moved_elsewhere"]
    assert other.get(run).is_the_phones
    assert phone.message() is None


def test_a_game_begun_on_the_server_goes_on_but_its_hidden_cards_stay_there(visitor):
    move(visitor, game := deal(visitor))
    stored, state = state_at(visitor, game)
    phone = Phone(visitor)
    copied, copys_state = state_at(phone, game)
    assert (copys_state.view(0), copied.deck != stored.deck) == (state.view(0), True)
    move(phone, game)
    assert state_at(visitor, game)[1].board.turn == 2
    synced(phone)
    assert state_at(visitor, game)[1] == state_at(phone, game)[1]
    assert StoredMatch.objects.get().origin is not None


def test_an_unfinished_first_hand_keeps_its_deck(visitor):
    step = next(each for each in script().steps if each.play)
    form = {"turn": 0, "card": str(step.play.card), "take": list(map(str, step.play.taken))}
    visitor.post("/play/first/", form)
    game = StoredRound.objects.get()
    phone = Phone(visitor)
    assert state_at(phone, game.get_absolute_url())[1] == game.replay()
    assert phone.get(game.get_absolute_url()).is_the_phones


def test_an_undo_after_a_lost_reply_leaves_one_game(phone):
    move(phone, game := deal(phone))
    phone.deliver(phone.message())
    move(phone, game, undo=1), move(phone, game, -1)
    synced(phone)
    assert StoredRound.objects.get().replay() == state_at(phone, game)[1]


def test_a_game_that_went_on_in_two_places_is_kept_twice_and_changes_under_nobody(db):
    desktop, phone = on_one_account(1)
    game = deal(phone)
    synced(phone)
    move(desktop, game), move(phone, game, -1)
    phone.open_pages, desktops = [game], state_at(desktop, game)[1]
    for _ in range(2):
        synced(phone)
        move(phone, game)
    phones = state_at(phone, game)[1]
    phone.open_pages = []
    synced(phone)
    assert state_at(desktop, game)[1] == desktops
    assert {each.replay().board for each in StoredRound.objects.all()} == {
        desktops.board,
        phones.board,
    }
    assert progress_on(phone) == progress_on(desktop)


def test_a_move_from_a_page_that_is_ahead_of_the_phone_is_played(db):
    desktop, phone = on_one_account(1)
    game = deal(phone)
    synced(phone)
    move(desktop, game)
    state = state_at(desktop, game)[1]
    form = {"turn": 2, "card": str((picked := state.legal_moves()[0]).card)}
    response = phone.post(game, form | {"take": list(map(str, picked.taken))}, headers=HTMX)
    assert (response.status_code, state_at(phone, game)[1].board.turn) == (200, 4)


def test_a_withdrawn_link_stays_withdrawn(phone):
    game = deal(phone)
    synced(phone)
    Participation.objects.update(withdrawals=2)
    move(phone, game)
    synced(phone)
    assert (Participation.objects.get().withdrawals, StoredMove.objects.count()) == (2, 2)


@pytest.mark.parametrize("deleter", [0, 1])
def test_a_deleted_sheet_does_not_come_back(db, deleter):
    *pair, idle = devices = on_one_account()
    sheet = new_sheet(pair[0])
    synced(*devices[1:])
    pair[deleter].post(f"{sheet}remove/", {"sure": "on"})
    pair[1 - deleter].post(f"{sheet}1/", counts({"clubs": 5}))
    synced(pair[1], idle, pair[1])
    assert list(map(sheets_on, devices)) == [[], [], []]


def test_a_sheet_that_was_filled_in_differently_is_kept_twice(db):
    desktop, phone = on_one_account(1)
    sheet = new_sheet(phone)
    synced(phone)
    desktop.post(f"{sheet}1/", counts({"clubs": 5})), phone.post(f"{sheet}1/", counts({"clubs": 9}))
    synced(phone)
    assert sorted(scores(phone, each) for each in sheets_on(phone)) == [[[0, 20]], [[7, 13]]]
    assert sheets_on(phone) == sheets_on(desktop)


@pytest.mark.parametrize("year", [1970, 2090])
def test_a_wrong_clock_loses_nothing(db, monkeypatch, year):
    desktop, phone = on_one_account(1)
    answer_one(desktop)
    with monkeypatch.context() as clock:
        for second, typed in enumerate("055"):
            now = datetime(year, 1, 2, second=second, tzinfo=UTC)
            clock.setattr(timezone, "now", lambda now=now: now)
            answer_one(phone, typed)
    synced(phone)
    answers = Attempt.objects.order_by("answered_at")
    assert [each.right for each in answers] == [True, False, True, True]
    assert {each.day for each in answers} == {timezone.localdate()}
    assert (progress_on(phone), Standing.objects.get().streak) == (progress_on(desktop), 2)


def test_the_totals_can_be_rebuilt_after_answers_arrive_out_of_order(db):
    desktop, phone = on_one_account(1)
    answer_one(phone, "0"), answer_one(desktop), answer_one(phone, asked=answer_one(desktop, "0"))
    synced(phone)
    kept, rebuilt = Standing.objects.get(), Standing.objects.get()
    rebuilt.rebuild()
    assert (kept.score, kept.answered) == (20, 3)
    assert [getattr(rebuilt, each) for each in receiving.STANDING_FIELDS] == [
        getattr(kept, each) for each in receiving.STANDING_FIELDS
    ]


def test_what_is_impossible_is_refused_by_name_and_the_rest_is_kept(phone):
    wrong, game = answer_one(phone, "0"), deal(phone)
    answer_one(phone), move(phone, game), phone.post("/exercises/streak/")
    with phone.inside():
        Attempt.objects.filter(question_id=wrong.id).update(right=True)
        Run.objects.update(answered=9, right=9)
    message = json.loads(phone.message())
    message["changes"][-1]["part"][1][0]["moves"].reverse()
    phone.call("take_reply", phone.deliver(json.dumps(message)))
    synced(phone)
    assert (score_of(phone.browser), Run.objects.get().right) == (10, 0)
    assert not StoredRound.objects.exists()
    with phone.inside():
        answers, games = Tracked.objects.exclude(refusal="").values_list("refusal", flat=True)
    assert answers.startswith("Answers (")
    assert answers.endswith("It is marked as right, but its answer is wrong.")
    assert games.startswith("Games (")
    assert answers in soup(phone.get("/offline/")).text


def test_a_phone_can_neither_make_nor_replace_a_game_with_friends(db):
    table = Table.of()
    table.people["علی"].post(f"{table.game.get_absolute_url()}resign/")
    phone, before = Phone(table.people["Sara"]), list(Player.objects.order_by("pk").values())
    with phone.inside():
        assert StoredRound.objects.get().deck != table.game.deck
        StoredMatch.objects.update(version=F("version") + 1)
    message = json.loads(phone.message())
    [receipt] = phone.deliver(json.dumps(message))["receipts"]
    assert "only through the site" in receipt["refusal"]
    message["changes"][0]["part"][1][0] |= {"way": "bots", "level": "casual"}
    phone.deliver(json.dumps(message | {"parcel": 2}))
    assert list(Player.objects.order_by("pk").values()) == before


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({"format": 2}, 400),
        ({"parcel": "1"}, 400),
        ({"wants": {"match": ["no id"]}}, 400),
        ({"sums": [1]}, 400),
        ({"wants": {"match": ["a" * 32] * 11}}, 413),
    ],
)
def test_a_message_that_is_damaged_or_too_long_is_refused_in_words(phone, change, status):
    message = json.loads(phone.message(looks=True)) | change
    response = phone.browser.post("/phone/sync/", message, "application/json")
    assert (response.status_code, bool(response.json()["refusal"])) == (status, True)


def test_another_site_cannot_send_a_message(phone):
    from_elsewhere = {"Origin": "https://example.org"}
    message = phone.message(looks=True)
    sent = phone.browser.post("/phone/sync/", message, "application/json", headers=from_elsewhere)
    assert sent.status_code == 403
    assert phone.post("/play/", headers={"Referer": "https://example.org/"}).status_code == 403


def test_a_guests_phone_follows_them_into_an_account(phone, stranger):
    sign_up(stranger), answer_one(stranger), answer_one(phone)
    assert not sign_in(phone).is_the_phones
    synced(phone)
    phone.is_online = False
    assert (score_of(phone), score_of(stranger)) == (20, 20)
    assert ALI["name"] in soup(phone.get("/progress/")).text


@pytest.mark.parametrize("address", ["/account/sign-out/", "/account/delete/"])
def test_leaving_warns_of_what_is_unsent_and_then_clears_the_phone(db, monkeypatch, address):
    _desktop, phone = on_one_account(1)
    answer_one(phone)
    form = delete_form(phone.browser)
    monkeypatch.setattr(phone, "sync", lambda: False)
    warning = phone.post(address, form)
    assert (warning.status_code, score_of(phone)) == (409, 10)
    form = {each["name"]: each["value"] for each in soup(warning).select("main form [name]")}
    assert not phone.post(address, form).is_the_phones
    phone.is_online = False
    assert score_of(phone) == 0
    assert ALI["name"].encode() not in phone.database.connection.serialize()


def test_data_deleted_elsewhere_leaves_the_phone_and_does_not_come_back(db):
    desktop, phone = on_one_account(1)
    answer_one(phone)
    delete_everything(desktop)
    sign_up(desktop), sign_in(phone.browser)
    synced(phone)
    assert (score_of(phone), Attempt.objects.count()) == (0, 0)


def test_what_is_unsent_waits_unseen_for_its_own_account(db):
    desktop, phone = on_one_account(1)
    answer_one(phone)
    phone.browser.post("/account/sign-out/")
    sign_up(phone.browser, name="Sara")
    assert not phone.sync()
    page = soup(phone.get("/exercises/drills/"))
    assert (page.select("[data-score]"), Attempt.objects.count()) == ([], 0)
    assert page.select("[name=discard]")
    sign_in(phone)
    synced(phone)
    assert (score_of(desktop), score_of(phone)) == (10, 10)


def test_another_sign_in_shows_nothing_of_the_last_even_if_the_network_then_goes(db, stranger):
    _desktop, phone = on_one_account(1)
    answer_one(phone), sign_up(stranger, name="Sara"), sign_in(phone, name="Sara")
    phone.is_online = False
    assert soup(phone.get("/exercises/drills/")).select("[data-score]") == []
    phone.is_online = True
    synced(phone)
    assert (score_of(phone), score_of(stranger)) == (0, 0)


@pytest.mark.parametrize("address", ["/account/sign-out/", "/account/sign-in/"])
def test_a_late_reply_shows_nothing_of_the_learner_who_has_left(db, stranger, monkeypatch, address):
    desktop, phone = on_one_account(1)
    answer_one(desktop), sign_up(stranger, name="Sara")
    late = phone.deliver(phone.message(looks=True))
    monkeypatch.setattr(phone, "sync", lambda: False)
    phone.post(address, ALI | {"name": "Sara"})
    phone.call("take_reply", late)
    phone.is_online = False
    assert not soup(phone.get("/exercises/drills/")).select("[data-score='10']")


@pytest.mark.parametrize("mishap", ["pruned", "cookie lost", "restored"])
def test_a_guest_loses_nothing_when_the_server_loses_track(phone, mishap):
    answer_one(phone), new_sheet(phone), deal(phone)
    synced(phone)
    before = progress_on(phone)
    if mishap == "pruned":
        personal_data.erase_guests_idle_since(timezone.localdate() + timedelta(days=1))
    elif mishap == "cookie lost":
        phone.browser = new_visitor()
    else:
        Learner.objects.get().score_sheets.all().delete()
        KnownPhone.objects.update(parcel=0)
    synced(phone)
    assert progress_on(phone) == progress_on(phone.browser) == before


def test_what_only_a_later_release_can_read_is_asked_for_again_by_that_one(db):
    desktop, phone = on_one_account(1)
    answer_one(desktop)
    phone.call("take_reply", phone.deliver(phone.message(looks=True)))
    reply = phone.deliver(phone.message())
    reply["facts"][0]["part"][1][0]["question_data"]["kind"] = "a new kind"
    phone.call("take_reply", reply)
    synced(phone)
    assert progress_on(phone)["attempts"] == []
    with phone.inside():
        note_the_release("a later one")
    synced(phone)
    assert progress_on(phone) == progress_on(desktop)


def test_a_phone_of_the_first_release_that_had_one_still_syncs(visitor, settings):
    message = (settings.BASE_DIR / "tests/stored/sync-1.json").read_bytes()
    receipts = visitor.post("/phone/sync/", message, "application/json").json()["receipts"]
    assert {each["refusal"] for each in receipts} == {""}
    data = downloaded(visitor)
    for name in ("lessons", "quizzes", "attempts", "puzzle_attempts", "runs", "score_sheets"):
        assert data[name], name
    assert len(data["games"][0]["moves"]) == 2


def test_the_download_holds_what_was_just_done(phone):
    asked = answer_one(phone)
    assert [each["question_id"] for each in downloaded(phone)["attempts"]] == [asked.id]


def test_a_questions_link_from_a_phone_opens_for_anyone_unless_it_is_impossible(phone, stranger):
    sound = sur_question()
    twice = sur_question()
    object.__setattr__(twice.task, "card", twice.task.table[0])
    with phone.inside():
        links = sound.link, twice.link
    assert [stranger.get(link).status_code for link in links] == [200, 404]
