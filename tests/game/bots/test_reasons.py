"""Each reason is checked against the rules alone, on every move of seeded rounds."""

from functools import cache
from itertools import permutations, product
from typing import get_args

import pytest

from game.bots import reasons, solver
from game.bots.reasons import Reason, sur_cards, why_good, why_worse
from game.bots.sight import final_margin
from game.rules.board import View
from game.rules.cards import ACE, ALL_CARDS, CLUBS, JACK, Card, Cards
from game.rules.moves import Move, legal_moves
from game.rules.refusals import IllegalMove
from game.rules.ruleset import HOME, ONLINE
from game.rules.scoring import card_points, clubs_winner
from game.rules.surs import sur_earned
from tests.game.bots.positions import RULE_SETS, mover_view, opening_view, states


@cache
def clubs_winners(board):
    counts = [len(pile & CLUBS) for pile in board.piles]
    left = len(CLUBS) - sum(counts)
    shares = (s for s in product(range(left + 1), repeat=len(counts)) if sum(s) == left)
    return {clubs_winner([n + more for n, more in zip(counts, s, strict=True)]) for s in shares}


class Played:
    """A move made in a whole round, and what followed."""

    def __init__(self, state, move):
        self.state, self.move, self.view = state, move, mover_view(state)
        self.side = state.board.rules.side_of(self.view.seat)
        self.board = state.play(move).board
        self.sur = self.board.history[-1].sur
        self.won = self.board.piles[self.side] & move.cards if move.taken else Cards()
        self.clubs = len(self.board.piles[self.side] & CLUBS)
        self.unseen = ALL_CARDS - self.board.seen - self.view.hand
        self.replies = [self.board.play(m) for m in legal_moves(self.unseen, self.board.table)]
        self.sur_cards = Cards.of(
            b.history[-1].move.card for b in self.replies if b.history[-1].sur
        )

    def rivals(self):
        return [Played(self.state, move) for move in self.state.legal_moves()]

    def race_was_open(self):
        return len(clubs_winners(self.state.board)) > 1

    def has_won_clubs(self):
        return clubs_winners(self.board) == {self.side}

    def is_of_value(self, card):
        return card_points(Cards.of([card])) > 0 or (card in CLUBS and self.race_was_open())

    def captures(self):
        return [board.history[-1].move for board in self.replies if board.history[-1].move.taken]

    def capturers(self):
        return len({move.card for move in self.captures()})

    def value_takers(self):
        return len({m.card for m in self.captures() if any(map(self.is_of_value, m.taken))})

    def next_moves(self):
        return legal_moves(self.view.hand - Cards.of([self.move.card]), self.board.table)

    def ending(self):
        return self.state.play_all([self.move, *solver.best_line(self.view, self.move)]).board

    def margin_after(self, line):
        return final_margin(self.state.play_all([self.move, *line]).board, self.view.seat)


def assert_true(reason, played, better):
    table, move = played.board.table, played.move
    match reason:
        case reasons.MakesSur(points):
            assert played.sur == points > 0
        case reasons.MissesSur(points):
            assert better.sur == points > played.sur == 0
        case reasons.TakesPoints(cards, points):
            assert cards <= played.won
            assert card_points(played.won) == card_points(cards) == points > 0
        case reasons.MissesPoints(cards, points):
            assert cards <= better.won - played.won
            assert card_points(cards) == points > 0
            assert card_points(better.won) > card_points(played.won)
        case reasons.TakesClubs(cards):
            assert cards == played.won & CLUBS != Cards()
            assert played.race_was_open()
        case reasons.MissesClubs(cards):
            assert cards == (better.won - played.won) & CLUBS
            assert len(better.won & CLUBS) > len(played.won & CLUBS)
            assert played.race_was_open()
        case reasons.WinsClubsRace(clubs):
            assert played.race_was_open()
            assert played.has_won_clubs()
            assert played.clubs == clubs
        case reasons.MissesClubsRace(clubs):
            assert better.has_won_clubs()
            assert not played.has_won_clubs()
            assert better.clubs == clubs
        case reasons.LeavesSur(left, rank, unseen, points):
            assert (left, unseen) == (table, played.sur_cards)
            assert {card.rank for card in unseen} == {rank}
            assert {board.history[-1].sur for board in played.replies} - {0} == {points}
        case reasons.LeavesLeastSurRisk(left, rank, unseen):
            assert (left, unseen) == (table, played.sur_cards)
            assert {card.rank for card in unseen} == {rank}
            assert len(unseen) == min(len(rival.sur_cards) for rival in played.rivals())
        case reasons.LeavesNoSur(left, rank):
            replies = legal_moves(ALL_CARDS, table)
            clearing = {m.card.rank for m in replies if sur_earned(m, table, played.board.rules)}
            assert (left, clearing) == (table, {rank} - {None})
            assert all(card.rank != rank for card in played.unseen)
            assert not played.sur_cards
            assert any(rival.sur_cards for rival in played.rivals())
        case reasons.ExposesPrize(card, unseen):
            replies = [board.history[-1].move for board in played.replies]
            assert str(card) in ("TD", "2C")
            assert unseen == Cards.of(m.card for m in replies if card in m.taken) != Cards()
        case reasons.LaysDownValue(card):
            assert move == Move(card)
            assert card.rank == ACE or (card in CLUBS and played.race_was_open())
        case reasons.KeepsValue(cards):
            assert not move.taken
            assert not played.is_of_value(move.card)
            assert cards
            assert all(
                played.is_of_value(c) and Move(c) in played.view.legal_moves() for c in cards
            )
        case reasons.ShieldsValue(takers):
            counts = [rival.value_takers() for rival in played.rivals()]
            assert takers == played.value_takers() == min(counts) < max(counts)
        case reasons.ExposesValue(cards, takers):
            assert takers == played.value_takers() > better.value_takers()
            in_reach = {card for capture in played.captures() for card in capture.taken}
            assert set(cards) == set(filter(played.is_of_value, in_reach))
        case reasons.LeavesFewCaptures(takers):
            counts = [rival.capturers() for rival in played.rivals()]
            assert takers == played.capturers() == min(counts) < max(counts)
        case reasons.LeavesMoreCaptures(takers, fewer):
            assert takers == played.capturers() > better.capturers() == fewer
        case reasons.SetsUpCapture(card, laid):
            assert move == Move(laid)
            assert any(m.card == card and laid in m.taken for m in played.next_moves())
        case reasons.MissesSetUp(card, laid):
            assert better.move == Move(laid)
            assert any(m.card == card and laid in m.taken for m in better.next_moves())
            assert all(m.card.rank == JACK for m in played.next_moves() if move.card in m.taken)
        case reasons.SpendsJack(card, taken):
            assert move == Move(card, taken)
            assert card.rank == JACK != better.move.card.rank
        case reasons.KeepsJack(card):
            assert card.rank == JACK != move.card.rank
            assert any(m.card == card and m.taken for m in played.state.legal_moves())
        case reasons.WinsLastCapture(swept):
            assert (played.ending().last_capturer, played.ending().swept) == (played.side, swept)
            assert any(rival.ending().last_capturer != played.side for rival in played.rivals())
        case reasons.LosesLastCapture(swept):
            assert played.ending().swept == swept
            assert played.ending().last_capturer != played.side == better.ending().last_capturer
        case reasons.ExactMargin(margin, line):
            assert played.margin_after(line) == margin == solver.margins(played.view)[move]
        case reasons.WorseMargin(margin, higher, line):
            assert played.margin_after(line) == margin == solver.margins(played.view)[move]
            assert margin < higher == solver.margins(played.view)[better.move]
        case reasons.OnlyMove():
            assert played.state.legal_moves() == [move]
        case _:
            assert reason == reasons.SearchPrefers()


def test_every_kind_of_reason_comes_up_and_is_true():
    met = set()
    for rules, seed in [*product(RULE_SETS, range(2)), *product([ONLINE], range(2, 12))]:
        for state in states(rules, seed):
            options = [Played(state, move) for move in state.legal_moves()]
            claims = [(why_good(each.view, each.move), each, None) for each in options]
            claims += [
                (why_worse(a.view, a.move, b.move), a, b) for a, b in permutations(options, 2)
            ]
            for found, played, better in claims:
                assert found
                assert reasons.SearchPrefers() not in found or len(found) == 1
                for reason in found:
                    assert_true(reason, played, better)
                    met.add(type(reason))
    assert met == set(get_args(Reason))


def test_a_discard_that_makes_seven_names_the_unseen_fours():
    view = opening_view("KS KH 2H 3D", "KC 2S 9H 4C")
    board = view.board._replace(table=Cards.parse("2H 3D"))
    found = why_worse(View(board, 0, view.hand), Move.parse("2S"), Move.parse("KC"))
    assert found == [reasons.LeavesSur(Cards.parse("2H 2S 3D"), 4, Cards.parse("4D 4H 4S"), 5)]


@pytest.mark.parametrize(
    ("table", "rules", "expected"),
    [
        ("3H 4D", ONLINE, "4C 4S"),
        ("3H 4D KS", ONLINE, ""),
        ("9H 4D", ONLINE, ""),
        ("", ONLINE, ""),
        ("QH", ONLINE, "QC"),
        ("JH", ONLINE, "JC"),
        ("JH", HOME, ""),
    ],
)
def test_sur_cards(table, rules, expected):
    unseen = Cards.parse("4C 4S 7H JC QC KC")
    assert sur_cards(Cards.parse(table), unseen, rules) == Cards.parse(expected)


def test_a_card_from_outside_the_hand_has_no_reasons():
    with pytest.raises(IllegalMove):
        why_good(opening_view("KS KH 2H 3D", "KC 2S 9H 4C"), Move(Card.parse("QS")))
