from dataclasses import replace
from random import Random

import pytest
from django.template.loader import render_to_string
from django.utils import translation

from game.bots.analysis import analyse
from game.review.pictures import unnamed_scene
from game.review.recollection import RecalledSide, Recollection
from game.review.results import states_of
from game.review.study import PositionLink, Study
from game.rules import HOME, ONLINE, Cards, Rules
from game.rules.cards import CLUBS
from game.rules.positions import ImpossiblePosition, PositionFlaw
from game.rules.scoring import POINT_CARDS
from game.rules.surs import SUR
from game.rules.view import View
from game.wording.positions import why_impossible
from game.wording.reading.typed_cards import TypedCard, write_cards
from tests.friends import Table
from tests.game.review.rounds import missed_sur, random_round
from tests.pages import HTMX, soup

FORM = "/en/analysis/"
SUR_ON_OFFER = states_of(missed_sur())[0].view(0)
SEATINGS = [
    ONLINE,
    replace(HOME, players=3),
    Rules(players=4),
    replace(HOME, players=4, partners=True),
]


def position_for(client, **entries):
    return View.parse(client.get(FORM, entries).url.split("/")[3])


def real_positions(rules):
    for seed in range(10):
        state = states_of(random_round(seed, rules))[Random(seed).randrange(48)]
        yield state.view(state.board.mover)


@pytest.mark.parametrize("rules", SEATINGS)
def test_a_hand_and_a_table_from_any_real_game_are_enough(rules):
    for real in real_positions(rules):
        sides = (RecalledSide(),) * rules.sides
        view = Recollection(rules, real.hand, real.board.table, sides).completed()
        assert (view.hand, view.board.table) == (real.hand, real.board.table)
        assert View.parse(str(view)).legal_moves() == real.legal_moves()
        clubs = [len(pile & CLUBS) for pile in view.board.piles]
        assert max(clubs) - min(clubs) <= 2


@pytest.mark.parametrize("rules", SEATINGS)
def test_all_that_is_remembered_of_a_real_game_is_kept(rules):
    def counts(view):
        board = view.board
        return (
            board.turn,
            board.sur_points,
            [(pile & POINT_CARDS, len(pile & CLUBS)) for pile in board.piles],
        )

    for real in real_positions(rules):
        board = real.board
        order = [rules.side_of(real.seat + steps) for steps in range(rules.sides)]
        sides = tuple(
            RecalledSide(pile & POINT_CARDS, len(pile & CLUBS), board.sur_points[side] // SUR)
            for side in order
            for pile in [board.piles[side]]
        )
        to_come = POINT_CARDS - board.seen - real.hand
        told = Recollection(rules, real.hand, board.table, sides, board.deal, real.seat, to_come)
        assert counts(told.completed()) == counts(real)


@pytest.mark.parametrize(
    ("hand", "table"),
    [
        ("۴ خاج، سرباز، ده خشت", "هفت دل و شاه و ۲"),
        ("٤ گشنيز سرباز ده لو خوشگله", "هفت\N{ZWNJ}دل شاه دو"),
        ("4♣\N{VARIATION SELECTOR-16} j 10♦\N{VARIATION SELECTOR-16}", " 7♥\nK 2."),
        ("four of clubs, a jack and the ten of diamonds", "Seven of hearts, king, two"),
        ("chahar khaj, sarbaz, dah khesht", "haft del shah do"),
        ("TD-J-4C", "2/K/7H"),
    ],
)
def test_cards_as_people_type_them_give_the_same_position(visitor, hand, table):
    clean = position_for(visitor, hand="4C JS TD", table="7H KS 2S")
    assert position_for(visitor, hand=hand, table=table) == clean


@pytest.mark.parametrize("table", ["", "خالی", "هیچی", "empty", "-"])
def test_an_empty_table_may_be_called_so(visitor, table):
    assert not position_for(visitor, hand="4, 5", table=table).board.table


@pytest.mark.parametrize(("choices", "status"), [({}, 409), ({"hints": "on"}, 200)])
def test_a_hand_held_against_friends_is_analysed_only_where_hints_are_allowed(
    visitor, choices, status
):
    table = Table.of(2, **choices)
    view, mover = table.game.replay().view(0), table.mover()
    ranks = {
        name: write_cards(TypedCard(card.rank, None) for card in cards)
        for name, cards in (("hand", view.hand), ("table", view.board.table))
    }
    typed, coded = mover.get(FORM, ranks, follow=True), mover.get(f"{FORM}{view}/")
    assert (typed.status_code, coded.status_code) == (status, status)
    assert ("that has no hints" in soup(typed).main.text) == (status == 409)
    # A refusal would tell anyone else that they had guessed the hand.
    for other in {visitor, *table} - {mover}:
        assert other.get(f"{FORM}{view}/").status_code == 200
    table.move()
    assert mover.get(f"{FORM}{view}/").status_code == 200


def test_the_board_says_what_it_assumed_and_only_that(visitor):
    page = soup(visitor.get(FORM, {"hand": "۴، شاه دل", "table": "7", "deal": 2}, follow=True))
    assumed = page.select_one("#assumed")
    assert [chip["aria-label"] for chip in assumed.li.select(".chip")] == [
        "4 of spades",
        "7 of spades",
    ]
    assert "Nobody has made a sur" in assumed.text
    assert "Two players. Home rules." in assumed.text
    assert "It is deal" not in assumed.text
    assert page.select_one(".ranking [aria-current]")["data-move"] == "4S:7S"
    tried = soup(visitor.get(page.select_one("[data-move=KH]")["href"]))
    assert tried.select_one("[data-label]")["data-label"] == "mistake"
    assert tried.select("[data-line]")
    assert tried.select_one("#assumed") == assumed
    form = soup(visitor.get(assumed.a["href"].partition("#")[0]))
    assert form.select_one("[name=hand]").text == "۴، شاه دل"
    assert form.select_one("[name=deal] [selected]").text == "2"


def test_a_remembered_last_deal_has_the_other_hand_that_was_given(visitor):
    entries = {"hand": "4S JH", "table": "7D KS", "deal": 6, "seat": 0, "to-come": "KH 10D"}
    view = position_for(visitor, **entries)
    assert not view.board.seen & Cards.parse("KH TD")
    assert analyse(view).is_exact
    assert not soup(visitor.get(FORM, entries, follow=True)).select("[data-guessed]")
    half_told = soup(visitor.get(FORM, entries | {"to-come": "KH"}, follow=True))
    assert len(half_told.select("#position [data-guessed] .chip")) == 1


def test_what_is_remembered_of_one_side_alone_is_said_to_be_assumed_of_the_other(visitor):
    entries = {"hand": "4", "rules": "home", "surs-0": 1, "score-1": 30}
    assumed = soup(visitor.get(FORM, entries, follow=True)).select("#assumed li")
    assert [each.text for each in assumed if ": no " in each.text] == [
        "You: no points from earlier rounds.",
        "Opponent: no sur so far.",
    ]


def test_a_match_that_is_level_past_its_target_goes_on(visitor):
    view = position_for(visitor, hand="4", rules="home", **{"score-0": 64, "score-1": 64})
    assert view.board.scores_before == (64, 64)


def test_surs_that_cancel_are_netted(visitor):
    view = position_for(visitor, hand="4", rules="home", seat=1, **{"surs-0": 3, "surs-1": 1})
    assert view.board.sur_points == (0, 10)


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        ({"hand": "", "table": "5"}, "First give the cards in your hand"),
        ({"hand": "<b>horse</b>"}, "We cannot read"),
        ({"hand": "5S", "table": "5S"}, "Named twice"),
        ({"hand": "5, 5, 5", "taken-1": "5, 5"}, "only four of each"),
        ({"hand": "2, 3, 4, 5, 6"}, "at most four cards"),
        ({"hand": "K", "table": "5, 6, 3, 8, 2"}, "cannot all lie on the table"),
        ({"hand": "K", "deal": 1, "clubs-0": 13}, "We found no game"),
        ({"hand": "4C", "clubs-0": 7, "clubs-1": 6}, "only 13 clubs, and these come to 14"),
        ({"hand": "K", "rules": "home", "score-0": 62}, "already over: it ends at 62"),
        ({"hand": "K", "deal": 7}, "Which deal?"),
        ({"hand": "K", "score-0": "many"}, "whole number"),
        ({"hand": "K " * 600}, "far longer"),
    ],
)
def test_what_cannot_be_is_refused_with_its_cause_and_nothing_lost(visitor, entries, cause):
    response = visitor.get(FORM, entries)
    page = soup(response)
    assert (response.status_code, page.select_one("[name=hand]").text) == (422, entries["hand"])
    assert cause in page.select_one("#ruling .message").text
    assert not page.select("#ruling b")


def test_words_with_two_readings_are_asked_about(visitor):
    page = soup(visitor.get("/analysis/", {"hand": "دو شاه", "table": "۹", "go": 1}))
    hands = [
        soup(visitor.get(each["href"])).select_one("[name=hand]").text
        for each in page.select("[data-reading]")
    ]
    assert hands == ["۲، شاه", "شاه، شاه"]


def test_keys_work_without_a_script_and_a_draft_is_never_sent(visitor):
    page = soup(visitor.get(FORM, {"draft": 1, "hand": "4", "tap-hand": "king"}))
    assert page.select_one("[name=hand]").text == "4, king"
    assert len(soup(visitor.get(FORM, {"hand": "4"}, headers=HTMX)).select(".played .card")) == 1


def test_the_referee_hands_its_cards_to_the_board(visitor):
    ruling = soup(
        visitor.get("/en/referee/captures/", {"table": "7H", "card": "4", "rules": "online"})
    )
    form = soup(visitor.get(ruling.select_one("a[href*='/analysis/']")["href"]))
    assert [each.text for each in form.select("textarea")] == ["4", "7H"]
    assert form.select_one("[name=rules]")["value"] == "online"


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        (str(SUR_ON_OFFER)[:-12], "not a position"),
        (str(SUR_ON_OFFER).replace("online", "poker"), "not a position"),
        ("online_0-0_A2C3HKS_x-x_0-0_x_KD_1_4S9H5DQS", "not a position"),
        ("online_0-0_A2C3HKS_x-x_0-0_x_x_0_4S", "should have 4 cards, not 1"),
        ("online_0-0_A2C3HKS_x-x_0-0_x_x_1_4S9HKDQS", "not your turn"),
    ],
)
def test_a_code_that_is_no_position_to_move_in_says_why(visitor, code, cause):
    response = visitor.get(f"{FORM}{code}/")
    assert (response.status_code, cause in soup(response).main.text) == (404, True)


@pytest.mark.parametrize("language", ["fa", "en"])
def test_every_flaw_is_worded(language):
    facts = dict.fromkeys(("sides", "count", "side", "points", "seat", "due", "held"), 1)
    errors = [ImpossiblePosition(flaw, cards=Cards(), **facts) for flaw in PositionFlaw]
    with translation.override(language):
        sentences = set(map(why_impossible, errors))
    assert len(sentences) == len(PositionFlaw)
    assert all(sentence.isascii() == (language == "en") for sentence in sentences)


def test_the_largest_table_lists_each_kind_of_move_once(visitor):
    table = ", ".join(rank for rank in ("6", "7", "8", "9", "10") for _suit in range(4))
    view = position_for(visitor, hand="AC, 2C, 3C, 4C", table=table)
    page = soup(visitor.get(f"{FORM}{view}/"))
    assert (len(view.legal_moves()), len(page.select(".ranking li"))) == (16, 9)


def second_best_behind_by(gap):
    analysis = analyse(SUR_ON_OFFER)
    best, second, *rest = analysis.options
    close = replace(
        analysis, options=(best, replace(second, value=best.value - gap, win=best.win), *rest)
    )
    return Study(unnamed_scene(SUR_ON_OFFER), close, second.move, PositionLink("/", {}))


@pytest.mark.parametrize(("gap", "words"), [(0, "Just as good"), (0.2, "About as good as the")])
def test_an_equal_of_the_best_move_is_called_so_in_the_ranking(gap, words):
    study = second_best_behind_by(gap)
    with translation.override("en"):
        equals = [
            words in each.why for each in replace(study, move=study.analysis.best.move).ranking
        ]
    assert equals[:2] == [False, True]
    assert not equals[-1]


@pytest.mark.parametrize(("gap", "is_compared"), [(0.2, False), (0.3, True)])
def test_a_move_that_the_coach_calls_equal_is_shown_no_better_move(gap, is_compared):
    study = second_best_behind_by(gap)
    with translation.override("en"):
        shown = render_to_string("review/_depth.html", {"study": study, "scene": study.scene})
    assert ("better move" in shown) == is_compared


@pytest.mark.parametrize("rules", SEATINGS)
def test_a_deals_last_card_leads_to_the_form_for_the_next_deal(visitor, rules):
    before, after = states_of(random_round(2, rules))[rules.moves_in_a_deal - 1 :][:2]
    view, move = before.view(before.board.mover), after.board.history[-1].move
    end = soup(visitor.get(f"{FORM}{view}/", {"try": str(move)})).select_one("[data-line-end]")
    assert "depends on the new cards" in end.text
    form = visitor.get(end.a["href"]).context["form"]
    assert (form.recollection().table, form.recollection().deal) == (after.board.table, 2)
    assert not form.recollection().hand


def test_a_move_whose_replies_were_not_searched_says_so_and_the_better_is_still_played_out():
    study = second_best_behind_by(3)
    best, second, *rest = study.analysis.options
    unsearched = replace(study.analysis, options=(best, replace(second, replies=()), *rest))
    study = replace(study, analysis=unsearched)
    with translation.override("en"):
        shown = render_to_string("review/_depth.html", {"study": study, "scene": study.scene})
    assert ("too many ways" in shown, "See the better move" in shown) == (True, True)
