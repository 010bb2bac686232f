"""Where each English hint leads a reader who follows it to the letter, by the oracle's rules."""

from django.utils import translation

from game.bots.analysis import Label
from game.wording.coaching import nudge
from tests.game.coach.brute import Brute, Play, clubs, outcome, points


def sur_now(state, play):
    return state.sur(play)


def safety(state, play):
    return -len(state.after(play).sur_makers(state.unseen))


def clubs_now(state, play):
    return clubs(play.won)


def points_now(state, play):
    return points(play.won)


def sets_itself_up(state, play):
    after = state.after(play)
    return any(play.card in later.taken for later in after.plays(after.hand))


def haul(state, play):
    return state.sur(play) + points(play.won) + clubs(play.won)


#: Advice about this move. None follows it better than the answer, and some follow it worse.
DIRECT = {
    "can make a sur": sur_now,
    "There are points to take now": points_now,
    "you can take a club now": clubs_now,
    "Your jack can wait": lambda state, play: play.card[0] != "J",
    "and then take it yourself": sets_itself_up,
    "risks a sur the least": safety,
    "leaves the fewest on the table": lambda state, play: -clubs(state.after(play).table),
    "leaves the fewest points": lambda state, play: -points(state.after(play).table),
    "Who wins then": lambda state, play: outcome(state.after(play))[1],
}
#: Advice about what comes later. What it seems to say of this move must not favour another.
FARSIGHTED = {
    "so you do not give a sur then": safety,
    "lets them make a sur": safety,
    "bring you a sur later": sur_now,
    "The clubs race is still open": clubs_now,
    "Follow the scoring cards": points_now,
}


def check_hint(view, analysis):
    """Holds the hint to the answer, and gives the words by which it was known."""
    with translation.override("en"):
        hint = nudge(view, analysis)
    state, answer = Brute.of(view), Play.of(analysis.best.move)
    plays, options = state.plays(state.hand), analysis.options
    labels = {analysis.judge(option.move).label for option in options}
    end = state.after(answer)
    for move in analysis.best.line:
        end = end.after(Play.of(move))
    others = {
        "There is no other move": lambda: plays == [answer],
        "It makes little difference": lambda: labels <= {Label.BEST, Label.FINE},
        "worth keeping in your hand": lambda: len({card[0] for card in state.hand}) > 1,
        "Who captures last": lambda: (end.turn, end.last) == (48, state.side),
        "Play for the win": lambda: analysis.best.percent == max(o.percent for o in options),
        "takes the most now is not": lambda: (
            haul(state, answer) < max(haul(state, play) for play in plays)
        ),
        "Look at what each move": lambda: len(plays) > 1,
    }
    [words] = [words for words in (*DIRECT, *FARSIGHTED, *others) if words in hint]
    if words in others:
        assert others[words](), (view, hint)
        return words
    measure = (DIRECT | FARSIGHTED)[words]
    follows = [measure(state, play) for play in plays]
    assert measure(state, answer) == max(follows), (view, hint)
    assert words in FARSIGHTED or min(follows) < max(follows), (view, hint)
    if words in DIRECT and "more than one move fits" not in hint:
        fitting = {play for play in plays if measure(state, play) == max(follows)}
        assert all(
            analysis.judge(option.move).label in (Label.BEST, Label.FINE)
            for option in options
            if Play.of(option.move) in fitting
        ), (view, hint)
    assert "still open" not in words or {state.side} < state.bonus_winners, (view, hint)
    return words
