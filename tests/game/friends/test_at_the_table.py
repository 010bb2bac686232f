"""A match by link, from the deal to the rematch."""

import pytest

from game.review.sharing import shared_seat
from game.serving import limits
from game.table import modes
from game.table.models import Participation, Player, StoredMatch, StoredRound
from game.table.seats import MovedOn, Seat
from tests.accounts import delete_everything, sign_in, sign_up
from tests.conftest import new_visitor
from tests.friends import Table, invite
from tests.games import move_form
from tests.pages import HTMX, soup, texts, words


@pytest.fixture
def table(db):
    return Table.of(2)


def listed(person, selector):
    return list(
        map(words, soup(person.get("/en/play/games/")).select_one(".rows").select(selector))
    )


def test_only_the_mover_moves_and_the_home_page_says_who_that_is(table):
    _sara, ali = table
    assert (table.try_to_move(ali).status_code, table.turn) == (409, 0)
    table.move()
    assert ["Your turn" in each.get("/en/").text for each in table] == [False, True]
    log = table.page(ali).select_one(".log")
    for call in log.select(".call"):
        call.decompose()
    assert words(log).startswith("Sara ")


@pytest.mark.parametrize(("hints", "status"), [("", 403), ("on", 200)])
def test_help_is_given_only_if_the_host_allowed_it(db, hints, status):
    sara, ali = table = Table.of(2, hints=hints)
    assert sara.post(table.url, {"hint": "move", "turn": 0}).status_code == status
    sara.post(f"{table.url}help/", {"memory": "on"})
    assert bool(table.page(sara).select("[name=hint], .unseen-cards")) == bool(hints)
    assert bool(table.page(ali).select("[data-hints-allowed]")) == bool(hints)
    table.move(2)
    assert (sara.post(table.url, {"undo": 1, "turn": 2}).status_code, table.turn) == (403, 2)


def test_a_request_to_take_back_stops_the_game_until_it_is_answered(table):
    sara, ali = table
    table.move()
    as_ali_read_it = Seat(Participation.objects.get(player__name="علی"))
    table.vote(sara, "take back")
    with pytest.raises(MovedOn):
        as_ali_read_it.play(as_ali_read_it.state.legal_moves()[0])
    refused = table.try_to_move(ali)
    assert (refused.status_code, table.turn) == (409, 1)
    assert texts(soup(refused), ".talk .message, .to-go [data-focus]") == [
        "Nothing is played until this request is answered.",
        "Sara asks to take back this move. Agreed?",
    ]
    table.vote(sara, "take back", "agree")
    assert table.turn == 1
    table.vote(ali, "take back", "agree")
    assert table.turn == 0
    table.move()
    assert not table.page(ali).select(".to-go")


def test_a_no_stands_for_the_turn_and_a_late_yes_asks_nothing(table):
    sara, ali = table
    table.move(2)
    table.vote(sara, "take back")
    table.vote(ali, "take back", "refuse")
    table.vote(sara, "take back")
    table.vote(ali, "take back", "agree")
    assert "علی did not agree" in words(table.page(sara))
    assert (table.turn, table.offered(sara)) == (2, set())
    table.move()
    assert table.offered(sara) == {"take back"}


def test_nothing_is_taken_back_once_new_cards_are_dealt(table):
    sara, ali = table
    table.move(7)
    assert table.offered(sara) == table.offered(ali) == {"take back"}
    table.move()
    table.vote(ali, "take back")
    table.vote(sara, "take back", "agree")
    assert (table.turn, table.offered(sara), table.offered(ali)) == (8, set(), set())


def test_the_rest_must_all_agree_to_a_bot_which_leaves_when_the_person_is_back(db):
    sara, ali, mina = table = Table.of(3)
    table.lose_sight_of("Sara", minutes=4)
    table.vote(ali, "stand in")
    assert not table.page(mina).select(".question")
    table.lose_sight_of("Sara", minutes=5)
    assert (table.offered(ali), table.offered(sara)) == ({"stand in", "end"}, set())
    table.vote(ali, "stand in")
    assert table.turn == 0
    table.vote(mina, "stand in", "agree")
    table.move(2)
    assert table.turn == 4
    assert [words(each) for each in table.page(ali).select(".name:has(small)")] == ["Sara bot"]
    sara.post(f"{table.url}talk/", {"back": 1})
    table.move(2)
    assert (table.turn, table.mover()) == (6, sara)


@pytest.mark.parametrize("has_script", [True, False])
def test_whoever_comes_back_is_told_that_the_bot_made_their_latest_move(table, has_script):
    sara, ali = table

    def told(person):
        return words(table.page(person).select_one(".log"))

    table.lose_sight_of("Sara", minutes=5)
    table.vote(ali, "stand in")
    assert "The bot in your seat " in told(sara)
    if has_script:
        sara.post(f"/live/{table.game.match_id}/here/", headers={"Sec-Fetch-Site": "same-origin"})
    else:
        sara.post(f"{table.url}talk/", {"back": 1})
    table.move()
    assert table.mover() == sara
    assert "The bot in your seat " in told(sara)
    table.move()
    assert "bot" not in told(sara)
    assert "You " in told(sara)


def test_ending_for_absence_has_no_winner(table):
    sara, ali = table
    table.lose_sight_of("Sara", minutes=5)
    table.vote(ali, "end")
    assert (table.try_to_move(sara).status_code, table.turn) == (409, 0)
    assert words(table.page(sara).select_one(".headline")) == "The match was ended with no winner."
    assert not table.page(ali).select("[data-running-score]")
    assert soup(ali.get("/en/play/games/")).select_one(".rows a")["href"] == table.url
    assert listed(ali, "b, .badge") == ["With Sara", "Ended"]
    assert Participation.objects.finished().count() == 0


def test_whoever_deletes_their_data_leaves_a_nameless_seat_that_a_bot_can_finish(table):
    sara, ali = table
    delete_everything(sara)
    assert "Sara" not in ali.get(table.url).text
    table.vote(ali, "stand in")
    table.play_out()
    assert table.offered(ali) == set()
    assert ali.get(f"{table.url}review/").status_code == 200


def score(table, person):
    pairs = table.page(person).select("[data-running-score] div")
    return {words(pair.dt): int(pair.dd.text) for pair in pairs}


def test_two_offers_make_one_rematch_in_which_the_lead_passes_and_the_score_runs(table):
    sara, ali = table
    ali.post(f"{table.url}resign/")
    assert words(table.page(sara).select_one(".headline")) == "علی resigned the match"
    assert sara.post(f"{table.url}again/").url == table.url
    table.vote(sara, "rematch")
    assert "Rematch offered" in ali.get("/en/").text
    for person in (ali, ali, sara):
        table.vote(person, "rematch")
    table.game = StoredMatch.objects.exclude(rematch_of=None).get().rounds.get()
    assert (table.mover(), score(table, ali)) == (ali, {"Sara": 1, "علی": 0})
    assert "Rematch offered" not in ali.get("/en/play/").text + sara.get("/en/play/").text
    table.move(3)
    assert score(table, sara) == {"Sara": 1, "علی": 0}
    table.play_out()
    ali_won = table.game.replay().result().ranking[0] == 0
    assert score(table, sara) == {"Sara": 2 - ali_won, "علی": int(ali_won)}
    for seat, person in enumerate((ali, sara)):
        review = soup(person.get(f"{table.url}review/"))
        token = review.select_one("a[href*='/shared/']")["href"].split("/")[-2]
        assert shared_seat(token).number == seat


def test_whoever_offered_a_rematch_is_taken_to_it_but_nobody_who_looks_back(table):
    sara, ali = table
    ali.post(f"{table.url}resign/")
    table.vote(sara, "rematch")
    watched = table.page(sara).select_one("[data-live] a")["href"]
    assert "HX-Redirect" not in sara.get(watched, headers=HTMX)
    rematch = table.vote(ali, "rematch", "agree").url
    assert sara.get(watched, headers=HTMX)["HX-Redirect"] == sara.get(watched).url == rematch
    assert table.page(sara).select_one("[data-live] a")["href"] == table.url


def test_a_rematch_that_begins_while_an_update_is_drawn_still_takes_its_reader(table, monkeypatch):
    sara, ali = table
    ali.post(f"{table.url}resign/")
    table.vote(sara, "rematch")
    watched, draw = table.page(sara).select_one("[data-live] a")["href"], modes.table_page

    def draw_after_the_last_yes(*args, **context):
        monkeypatch.undo()
        table.vote(ali, "rematch", "agree")
        return draw(*args, **context)

    monkeypatch.setattr(modes, "table_page", draw_after_the_last_yes)
    update = soup(sara.get(watched, headers=HTMX))
    rematch = update.select_one(".next-step a")["href"]
    assert sara.get(update.select_one("[data-live] a")["href"]).url == rematch


def test_the_others_are_called_to_the_next_round_while_the_match_goes_on(db):
    sara, ali, mina = table = Table.of(3, length="match")
    table.play_out()
    first = table.url

    def call(person):
        page = soup(person.get(first))
        told = "".join(map(words, page.select(".next-step .hint")))
        assert told == words(page.title).rpartition(" · ")[0]
        return told

    assert (table.offered(sara), call(ali)) == (set(), "")
    following = sara.post(f"{first}again/").url
    assert (call(ali), call(mina)) == ("Your turn in the next round", "The next round is dealt")
    assert ali.post(f"{first}again/").url == following
    table.game = table.game.match.rounds.get(number=2)
    table.move()
    assert (call(ali), call(mina)) == ("Play has gone on to round 2", "Your turn in the next round")
    sara.post(f"{table.url}resign/")
    assert call(mina) == ""
    assert words(soup(mina.get(first)).select_one(".next-step button")) == "Next round"


def test_the_list_gives_everyones_score_beginning_with_the_readers(db):
    table = Table.of(3, length="match")
    StoredRound.objects.update(scores_before=[0, 0, 200])
    table.game.refresh_from_db()
    table.play_out()
    sara, ali, mina = table.game.scores_after
    assert listed(table.people["علی"], ".scores") == [f"You {ali}, Mina {mina}, Sara {sara}"]


def test_the_cards_are_seen_being_dealt_only_when_the_page_opens(table):
    sara, _ali = table
    assert table.page(sara).select(".board.fresh")
    assert not soup(sara.get(table.url, headers=HTMX)).select(".fresh")


def test_a_move_and_its_news_take_few_queries(table, django_assert_max_num_queries):
    sara, ali = table
    table.move(2)
    move = move_form(table.game.replay())
    with django_assert_max_num_queries(12):
        assert sara.post(table.url, move, headers=HTMX).status_code == 200
    with django_assert_max_num_queries(5):
        assert ali.get(table.url, headers=HTMX).status_code == 200


def test_a_phrase_does_not_spoil_a_move_on_its_way(table):
    _sara, ali = table
    on_its_way = Seat(Participation.objects.get(player__name="Sara"))
    ali.post(f"{table.url}talk/", {"phrase": "hello"})
    on_its_way.play(on_its_way.state.legal_moves()[0])
    assert table.turn == 1
    assert on_its_way.match.version < StoredMatch.objects.get().version


@pytest.mark.parametrize(
    ("choices", "status"), [({}, 200), ({"hints": "on"}, 429), ({"players": 3}, 429)]
)
def test_only_moves_that_may_start_a_search_are_counted(db, monkeypatch, choices, status):
    sara, _ali = table = Table.of(2, **choices)
    monkeypatch.setattr(limits, "MOVES", limits.Rate("moves", 0))
    assert table.try_to_move(sara).status_code == status


def test_without_a_script_a_waiting_page_is_sent_again_only_when_it_has_changed(db):
    table, host = Table.of(3), new_visitor()
    link = invite(host, players=3)
    for person, url, change in [
        (table.people["Mina"], table.url, table.move),
        (host, link, lambda: new_visitor().post(link)),
    ]:
        page = person.get(url)
        assert "no-store" in page["Cache-Control"]
        again = soup(page).select_one("[http-equiv=refresh]")["content"].partition("url=")[2]
        kept = {"If-None-Match": person.get(again)["ETag"]}
        assert person.get(again, headers=kept).status_code == 304
        change()
        assert person.get(again, headers=kept).status_code == 200


def test_a_phrase_is_read_in_the_readers_language_unless_muted(table, monkeypatch):
    sara, ali = table
    talk = f"{table.url}talk/"
    assert sara.post(talk, {"phrase": "free text"}).status_code == 400
    sara.post(talk, {"phrase": "hello"})
    assert words(table.page(ali).select_one(".heard")) == "Sara: Hello!"
    in_persian = soup(ali.get(table.url.removeprefix("/en")))
    assert words(in_persian.select_one(".heard")) == "Sara: سلام!"
    ali.post(talk, {"mute": "true"})
    assert not table.page(ali).select(".heard")
    monkeypatch.setattr(limits, "PHRASES", limits.Rate("phrases", 1))
    for headers in ({}, HTMX):
        refused = sara.post(talk, {"phrase": "oops"}, headers=headers)
        assert (refused.status_code, refused.get("HX-Retarget")) == (429, None)
        assert words(soup(refused).select_one(".talk .message")).startswith("That was not sent")
        assert words(soup(refused).select_one(".heard")) == "Sara: Hello!"
    assert sara.get(talk).url == table.url


def test_after_a_merge_one_learner_plays_both_seats(table):
    sara, ali = table
    sign_up(sara)
    sign_in(ali)
    assert Player.objects.values("learner").distinct().count() == 1
    assert [table.try_to_move(sara).status_code for _move in range(3)] == [200] * 3
    table.vote(ali, "take back")
    assert table.turn == 1
    assert len(soup(sara.get("/play/")).select("#with-friends li")) == 1


def test_every_change_raises_the_version(table):
    sara, ali = table
    for change in (
        table.move,
        lambda: table.vote(sara, "take back"),
        lambda: table.vote(ali, "take back", "refuse"),
        lambda: sara.post(f"{table.url}talk/", {"phrase": "oops"}),
        lambda: delete_everything(sara),
    ):
        before = StoredMatch.objects.get().version
        change()
        assert StoredMatch.objects.get().version > before


def test_a_withdrawn_review_opens_only_by_its_new_link(table, stranger):
    def link_of(person):
        return soup(person.get(f"{table.url}review/")).select_one("[data-share]")["href"]

    sara, ali = table
    table.play_out()
    alis = link_of(ali)
    for _again in range(2):
        sent = link_of(sara)
        shown = stranger.get(sent)
        assert (shown.status_code, soup(shown).select("[name=withdraw]")) == (200, [])
        assert stranger.post(sent, {"withdraw": 1}).status_code == 405
        sara.post(f"{table.url}review/", {"withdraw": 1})
        for address in (sent, f"{sent}?move=2", f"{sent}?summary=1"):
            refused = stranger.get(address)
            assert (refused.status_code, "has withdrawn" in refused.text) == (404, True)
    assert [stranger.get(each).status_code for each in (link_of(sara), alis)] == [200, 200]
