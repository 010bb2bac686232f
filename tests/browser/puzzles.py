"""Solving puzzles in the browser."""

from tests.browser.acts import settle
from tests.puzzles import best_move, view_asked


def view_shown(page):
    return view_asked(page.locator("[data-question]").get_attribute("data-question"))


def in_order(move):
    return [move.card, *move.taken]


def solve_by_tapping(page, choose=best_move):
    """Taps a card, and then it again or as much of what it takes as settles the choice."""
    while page.locator("form.move").count():
        view = view_shown(page)
        move = choose(view)
        open_moves = [each for each in view.legal_moves() if each.card == move.card]
        taps = [move.card] * (1 if len(open_moves) > 1 else 2)
        for card in move.taken:
            if len(open_moves) > 1:
                open_moves = [each for each in open_moves if card in each.taken]
                taps.append(card)
        for card in taps:
            page.click(f".move [value='{card}']")
        settle(page)
