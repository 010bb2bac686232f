from xml.etree import ElementTree

import pytest
from hypothesis import given

from game.rules import Card
from game.table.characters import FACES, OF_LEVEL, PEOPLES_FACES
from game.table.models import StoredRound
from game.table.remarks import REMARKS, Moment, moment_in_play
from tests.game.table.test_table import post, rigged
from tests.games import play_out, seat_in, start_game
from tests.pages import soup, texts
from tests.strategies import played_rounds


def table(client, game):
    return soup(client.get(f"/en/play/{game.id}/"))


def said_by_bahram(moment):
    return [f"بهرام: {REMARKS['casual'][moment]}"] if moment else []


def test_every_face_is_drawn_and_every_level_has_words_of_its_own(settings):
    sprite = ElementTree.parse(settings.BASE_DIR / "static/img/cards.svg")
    assert {*FACES, *PEOPLES_FACES} <= {each.get("id") for each in sprite.iter()}
    said = {str(REMARKS[level][moment]) for level in OF_LEVEL for moment in Moment}
    assert len(said) == len(OF_LEVEL) * len(Moment)


@pytest.mark.parametrize(
    ("level", "name"),
    [("beginner", "Shirin"), ("casual", "Bahram"), ("strong", "Kaveh"), ("expert", "Pari")],
)
def test_each_level_is_a_character_who_greets_the_reader(visitor, level, name):
    page = table(visitor, start_game(visitor, level=level, players=4))
    assert texts(page, ".seats .name") == [name, "Nima", "Leila"]
    assert texts(page, ".remark .unseen") == [f"{name}:"]


def test_the_tutor_is_none_of_the_levels_and_makes_no_remark_that_would_help(visitor):
    first = visitor.get("/en/play/first/?rules=online")
    for reply in (first, visitor.post("/en/play/real/", follow=True)):
        assert texts(soup(reply), ".seats .name, .remark") == ["Aunt Nasrin"]


@pytest.mark.parametrize(
    ("first_cards", "move", "moment"),
    [
        ("AC 2H 3D 4S AS KH QH QD", {"card": "AS"}, Moment.YOUR_SUR),
        ("TD KC KD QC AS KH QH QD 2C 3C 4C 5C", {"card": "AS"}, Moment.YOUR_TEN),
        ("TD KC KD QC 9S KH QH QD AC 3C 4C 5C", {"card": "9S"}, Moment.OWN_TEN),
        ("2D 2H 2S KC KH 9S QH QD 5C QS KD KS", {"card": "KH"}, Moment.OWN_SUR),
        ("TD KC KD QC 9S KH QH QD 6C 3C 4C 5C", {"card": "9S"}, None),
    ],
)
def test_a_remark_follows_what_has_just_happened(visitor, first_cards, move, moment):
    reply = post(visitor, rigged(visitor, first_cards), **move)
    assert texts(soup(reply), ".remark q") == (said_by_bahram(moment))


@given(played_rounds())
def test_the_last_deal_is_remarked_on_at_its_first_turn_alone(states):
    for seat in range(players := states[0].board.rules.players):
        boards = [state.board for state in states[seat:48:players]]
        moments = [moment_in_play(board, seat) for board in boards]
        assert Moment.LAST_DEAL not in moments[:-4] + moments[-3:]
        assert moments[-4] is not None
        for board, moment in zip(boards, moments, strict=True):
            if moment is Moment.YOUR_TEN:
                assert Card.parse("TD") in board.piles[board.rules.side_of(seat)]


@pytest.mark.parametrize(
    ("scores", "moment"), [([200, 0], Moment.LOST), ([0, 200], Moment.WON), ([0, 0], None)]
)
def test_only_a_won_match_is_celebrated_and_only_its_end_remarked_on(visitor, scores, moment):
    game = start_game(visitor, rules="home", face="cat")
    StoredRound.objects.update(scores_before=scores)
    game.refresh_from_db()
    page = soup(play_out(visitor, game))
    assert texts(page, ".remark q") == (said_by_bahram(moment))
    cheered = [each["href"].partition("#")[2] for each in page.select(".celebration use")]
    assert cheered == (["cat"] if moment is Moment.LOST else [])


def test_a_single_round_is_celebrated_when_it_is_won(visitor):
    outcomes = set()
    while len(outcomes) < 2:
        page = soup(play_out(visitor, game := start_game(visitor, level="beginner")))
        outcomes.add(has_won := seat_in(game).part.place == 0)
        assert bool(page.select(".celebration")) is has_won
