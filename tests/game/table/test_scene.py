"""What the table shows of a position."""

from dataclasses import replace

import pytest
from bs4 import BeautifulSoup
from django.template import Context, Template
from hypothesis import given

from game.rules import HOME, ONLINE, Cards, Move, Round
from game.rules.cards import CLUBS, DECK, parse_in_order
from game.rules.scoring import score_so_far
from game.table.layout import next_place, table_places
from game.table.match_sheet import MatchSheet
from game.table.models import Player, StoredMatch, StoredRound
from game.table.pictures import TablePicture
from game.table.point_of_view import PointOfView
from game.table.scene import Scene
from game.table.sitters import Sitter
from tests.games import play_out, start_game
from tests.pages import soup, words
from tests.strategies import played_rounds

PARTNERS = replace(HOME, players=4, partners=True)
pytestmark = pytest.mark.usefixtures("english")


def after_a_sur(rules=ONLINE, scores_before=None):
    """Seat 0 has taken two aces and the 2 and 3 of clubs, and seat 1 is to play."""
    named = parse_in_order("AH AD 2C 3C 4S 9H KD QS")
    deck = [*named, *(card for card in DECK if card not in named)]
    return Round.deal(deck, rules, scores_before).play(Move.parse("4S:AH+AD+2C+3C"))


def drawn(scene, **options):
    picture = TablePicture.of(scene, None, is_picking=True, lines=scene.latest, **options)
    template = Template('{% board picture %}{% include "table/_motions.html" %}')
    html = template.render(Context({"picture": picture, "scene": scene}))
    page = BeautifulSoup(html, "html.parser")
    # Selectors do not look inside a template.
    page.template.name = "section"
    return page


def test_a_pile_shows_its_points_clubs_and_sur_and_the_pretty_two_is_called():
    page = drawn(Scene(after_a_sur().view(1)))
    seat = page.select_one(".seats .seat")
    assert seat.select_one(".points").text == "9 points"
    assert [len(seat.select(each)) for each in (".race .won", ".surs .card")] == [2, 1]
    assert page.select_one(".log .call").text == "The pretty two!"
    assert page.select(".motions .cheer")


@pytest.mark.parametrize(("clubs", "points"), [(6, 0), (7, 7)])
def test_the_clubs_count_from_the_seventh(clubs, points):
    plain_clubs = list(CLUBS - Cards.parse("AC 2C JC"))
    assert score_so_far(Cards.of(plain_clubs[:clubs]), 0).total == points


def test_partners_share_one_tally_which_tells_of_the_sur_limit():
    page = drawn(Scene(after_a_sur(PARTNERS, (50, 49)).view(2)))
    assert [each.text for each in page.select(".points")] == ["0 points", "4 points"]
    assert [each.text for each in page.select(".partner")] == ["Your partner", "With Aunt Nasrin"]
    assert page.select(".limit") == page.select(".own-seat .limit") != []
    assert page.select_one(".motions div")["data-pile"] == "0"


def test_an_unaided_table_offers_no_move_and_counts_nothing():
    view = after_a_sur().view(1)
    aids = "[data-moves], .running-sum, .points, .race, .surs, .sur, .call, .shout"
    assert not drawn(Scene(view, unaided=True)).select(aids)
    assert not drawn(Scene(view), by_hand=True).select("[data-moves]")
    offered = drawn(Scene(view)).select_one(".board")["data-moves"]
    assert list(map(Move.parse, offered.split())) == view.legal_moves()


def test_out_of_turn_the_table_names_the_mover_and_offers_nothing():
    page = drawn(Scene(after_a_sur().view(0), {1: Sitter("<i>Sara", is_away=True)}))
    assert page.select_one(".turn").text.strip() == "<i>Sara is to play"
    assert page.select_one(".away.to-move bdi").text == "<i>Sara"
    assert (page.select("button"), page.select_one(".board")["data-moves"]) == ([], "")


@given(played_rounds())
def test_a_card_laid_down_lands_where_it_was_expected(states):
    board = states[-1].board
    before = table_places(board.opening, ())
    for number, (_seat, move, _table, _sur) in enumerate(board.history, 1):
        places = table_places(board.opening, board.history[:number])
        if not move.taken and len(places) == len(before):
            assert places[next_place(before)] == move.card
        before = places


@pytest.mark.parametrize(
    ("scores", "standing"),
    [
        ([58, 62], "You lost the match. Shirin won it."),
        ([62, 58], "You won the match!"),
        ([62, 62], "The match is tied"),
        ([30, 20], "You lead the match"),
        ([20, 30], "Shirin leads the match"),
    ],
)
def test_how_a_match_stands(scores, standing):
    assert MatchSheet([scores], 62, ["You", "Shirin"]).standing == standing


def test_a_lost_match_says_so_before_its_round_and_in_the_list(visitor):
    game = start_game(visitor, rules="home")
    StoredRound.objects.update(scores_before=[0, 200])
    game.refresh_from_db()
    page = soup(play_out(visitor, game))
    match, *rest = page.select(".piles, .headline, .round-winner, .next-step, .ledger-fold")
    assert match.text.strip() == "مسابقه را باختی؛ بهرام برد."
    assert [each.name for each in rest] == ["form", "details", "ol"]
    row = soup(visitor.get("/en/play/games/")).select_one("main .rows li")
    assert row.select_one(".badge").text.strip() == "Match lost"
    assert words(row.b) == "With Bahram"
    assert words(row.select_one(".scores")) == "You {}, Bahram {}".format(*game.scores_after)


def test_a_match_of_two_rounds_has_its_result_listed_once(visitor):
    first = start_game(visitor, rules="home", level="beginner")
    play_out(visitor, first)
    visitor.post(f"{first.get_absolute_url()}again/")
    StoredRound.objects.exclude(pk=first.pk).update(scores_before=[200, 0])
    play_out(visitor, StoredRound.objects.exclude(pk=first.pk).get())
    rows = soup(visitor.get("/en/play/games/")).select("main .rows li")
    assert ["Match lost" in row.text for row in rows] == [True, False]
    first.refresh_from_db()
    assert words(rows[1].select_one(".scores")) == "You {}, Shirin {}".format(*first.totals)


def test_a_point_of_view_is_drawn_with_no_learner_and_no_query():
    """The test has no database, so any query would fail it."""
    match = StoredMatch(switches=ONLINE.switches(), way=StoredMatch.Way.ON_ONE_PHONE)
    players = [Player(match=match, first_seat=n, number=n, name=f"N{n}") for n in range(2)]
    seen = PointOfView(StoredRound(match=match), after_a_sur(), [None], players, number=1)
    page = drawn(Scene.at(seen))
    assert {each["value"] for each in page.select("[name=card]")} == set(map(str, seen.view().hand))
    assert "N0" in page.select_one(".seats").text
