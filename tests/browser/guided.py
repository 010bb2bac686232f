"""The first hand and real cards in the browser, played from what the page shows."""

from urllib.parse import urlencode

from bs4 import BeautifulSoup

from game.rules.board import Board
from game.rules.cards import ALL_CARDS, Cards, parse_in_order
from game.rules.moves import Move, legal_moves
from game.rules.ruleset import ONLINE
from game.rules.surs import sur_earned
from tests.browser.acts import press
from tutorial.guided.script import script

CONFIRM, SUR = ".own-seat .button:not([name=sur])", ".own-seat [name=sur]"


def a_right_move(html):
    """One that takes the most, and whether it is a sur."""
    page = BeautifulSoup(html, "html.parser")
    hand, table = (
        Cards.parse(" ".join(each["value"] for each in page.select(f"input[name={name}]")))
        for name in ("card", "take")
    )
    move = max(legal_moves(hand, table), key=lambda move: len(move.taken))
    return move, bool(sur_earned(move, table))


def ticks(*cards):
    return {f".move input[value='{card}']": True for card in cards}


def deal_real_cards(page, prefix=""):
    page.goto(f"{prefix}/play/real/")
    press(page, "main form .button")


def finish_the_first_hand(page):
    asked = {step.turn: step.play for step in script().steps}
    _hurry(page, lambda turn, html: (asked.get(turn) or a_right_move(html)[0], False))


def hurry_to_the_count(page, *, calls_wrongly=False):
    def choose(turn, html):
        move, is_sur = a_right_move(html)
        return move, is_sur != (calls_wrongly and turn == 46)

    _hurry(page, choose)


def hurry_to_the_last_card(page):
    _hurry(page, lambda turn, html: (a_right_move(html)[0], False), until=46)


def own_score(page):
    """From the moves in the learner's export, since the page must not tell."""
    game = page.request.get("/account/data/").json()["games"][-1]
    board = Board.start(parse_in_order(game["opening"]), ONLINE)
    for move in game["moves"]:
        board = board.play(Move.parse(move))
    return board.play(legal_moves(ALL_CARDS - board.seen, board.table)[0]).result().totals[0]


def _hurry(page, choose, until=48):
    """Sends each move without drawing it."""
    token = next(each["value"] for each in page.context.cookies() if each["name"] == "csrftoken")
    headers = {"Content-Type": "application/x-www-form-urlencoded", "X-CSRFToken": token}
    html = page.content()
    for turn in range(int(page.get_attribute(".board", "data-turn")), until, 2):
        move, calls_sur = choose(turn, html)
        fields = {"turn": turn, "card": move.card, "take": move.taken, "sur": [1] * calls_sur}
        html = page.request.post(page.url, data=urlencode(fields, True), headers=headers).text()
    page.reload()
