import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.rules import Card, Cards, IllegalMove, Move, captures
from game.rules.cards import DECK
from game.rules.positions import could_lie_together
from game.rules.record import record_of, replay
from tests import oracle
from tests.strategies import played_rounds


@given(played_rounds())
def test_52_cards_are_always_accounted_for(states):
    for state in states:
        groups = [state.board.table, state.stock, *state.hands, *state.board.piles]
        assert sorted(card for group in groups for card in group) == list(DECK)
        assert [len(hand) for hand in state.hands] == [
            state.board.hand_size(seat) for seat in range(len(state.hands))
        ]


@given(played_rounds())
def test_base_points_total_20(states):
    result = states[-1].result()
    assert sum(result.totals) - sum(states[-1].board.sur_points) == 20
    assert [sum(line.points for line in score.lines) for score in result.scores] == result.totals


@given(played_rounds(), st.integers(0, 47), st.sampled_from(DECK))
def test_listed_moves_are_accepted_and_all_others_refused_with_a_reason(states, turn, stray):
    state = states[turn]
    listed = state.legal_moves()
    picks = oracle.subsets(list({*list(state.board.table)[:7], stray}))
    tried = [
        Move(card, Cards.of(taken))
        for card in [*state.hands[state.board.mover], stray]
        for taken in picks
    ]
    for move in {*listed, *tried}:
        if move in listed:
            assert state.play(move).board.turn == turn + 1
        else:
            with pytest.raises(IllegalMove, match=r"\w") as refused:
                state.play(move)
            assert refused.value.index == turn


@given(played_rounds(), st.integers(0, 48))
def test_a_record_replays_to_the_same_state(states, turn):
    assert replay(json.loads(json.dumps(record_of(states[turn])))) == states[turn]


@given(played_rounds())
def test_every_table_of_real_play_is_thought_possible(states):
    assert all(could_lie_together(state.board.table) for state in states)


@given(st.lists(st.sampled_from(DECK), min_size=1, max_size=12, unique=True))
def test_captures_agree_with_brute_force(cards):
    card, *table = cards
    expected = oracle.captures(str(card), list(map(str, table)))
    found = captures(card, Cards.of(table))
    assert sorted(map(str, found)) == sorted(str(Cards.parse(" ".join(e))) for e in expected)


def test_the_largest_tables_are_listed_whole():
    ace = Card.parse("AS")
    evens = Cards.of(card for card in DECK if card.rank in (2, 4, 6, 8, 10))
    assert len(captures(ace, evens)) == 100
    assert len(captures(ace, Cards.of(card for card in DECK if card != ace))) == 1059
