"""The first hint on a sum: eleven pips, of which those already there are filled in."""

from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext as _

from game.rules.cards import Card
from game.rules.moves import ELEVEN, face_value
from game.wording.sentences import paragraph, say
from tutorial.questions.task import Row


def pips_of_card(card: Card) -> str:
    return _counted(say(_("Count the pips: your card has {count}."), count=card.rank), card.rank)


def pips_of_table(table: Row) -> str:
    count = face_value(table)
    return _counted(say(_("Count the pips: the table has {count} in all."), count=count), count)


def _counted(opening: str, count: int) -> str:
    states = ["full"] * count + ["empty"] * (ELEVEN - count)
    pips = format_html_join("", '<span class="{}"></span>', zip(states))
    return paragraph(
        opening,
        _("Now count on to 11, to see how many are missing."),
        format_html('<span class="pips" aria-hidden="true">{}</span>', pips),
    )
