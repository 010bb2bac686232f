"""What the coach calls its verdicts, parts and themes."""

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from game.bots.analysis import Analysis, Label, Option
from game.bots.parts import Part
from game.coach import Theme
from game.rules.moves import Move
from game.wording.moves import to_play
from game.wording.numbers import points
from game.wording.sentences import say


def label_name(label: Label) -> str:
    return {
        Label.BEST: _("Best move"),
        Label.FINE: _("Good move"),
        Label.INACCURACY: _("Small slip"),
        Label.MISTAKE: _("Mistake"),
    }[label]


def chance_name(option: Option) -> str:
    return _("Chance of winning") if option.match_win is None else _("Chance of the match")


def suggest(move: Move, *, is_surely_best: bool) -> SafeString:
    sentence = _("The best move is to {play}.") if is_surely_best else _("I suggest you {play}.")
    return say(sentence, play=to_play(move))


def estimate_note(analysis: Analysis) -> str:
    """Where the reader would expect a last deal's certain answer, and does not get one."""
    if not analysis.is_cut_short:
        return ""
    return _("This deal can go in too many ways to work them all out, so this is an estimate.")


def part_name(part: Part) -> str:
    return {
        Part.OWN_SURS: pgettext("part", "Your surs"),
        Part.THEIR_SURS: pgettext("part", "Their surs"),
        Part.CLUBS: pgettext("part", "Clubs"),
        Part.CARD_POINTS: pgettext("part", "Scoring cards"),
    }[part]


def theme_name(theme: Theme) -> str:
    return {
        Theme.GUARDING: pgettext("theme", "Guarding against a sur"),
        Theme.SETTING_UP: pgettext("theme", "Setting up a sur"),
        Theme.CLUBS: pgettext("theme", "The clubs race"),
        Theme.JACKS: pgettext("theme", "When to spend a jack"),
        Theme.PRIZES: pgettext("theme", "The two prize cards"),
        Theme.CAPTURES: pgettext("theme", "Choosing a capture"),
        Theme.COUNTING: pgettext("theme", "Counting cards"),
        Theme.READING: pgettext("theme", "Reading the opponent"),
        Theme.LAST_DEAL: pgettext("theme", "The last deal"),
    }[theme]


def lead(margin: int) -> SafeString:
    if margin == 0:
        return say(_("with equal points"))
    phrase = _("{points} ahead") if margin > 0 else _("{points} behind")
    return say(phrase, points=points(abs(margin)))
