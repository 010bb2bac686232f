from random import Random

from hypothesis import strategies as st

from game.rules import Round, Rules


@st.composite
def rule_sets(draw):
    players = draw(st.sampled_from([2, 3, 4]))
    return Rules(
        players=players,
        partners=players == 4 and draw(st.booleans()),
        last_deal_sur=draw(st.booleans()),
        jack_sur=draw(st.booleans()),
        surs_cancel=draw(st.booleans()),
        sur_limit=draw(st.sampled_from([None, 50])),
        clean_opening=draw(st.booleans()),
    )


@st.composite
def played_rounds(draw):
    """Every state of a randomly played round."""
    rules, rng = draw(rule_sets()), Random(draw(st.integers(0, 2**32)))
    states = [Round.shuffled(rng, rules, [rng.choice([0, 49, 50]) for _ in range(rules.sides)])]
    while not states[-1].is_over:
        states.append(states[-1].play(rng.choice(states[-1].legal_moves())))
    return states
