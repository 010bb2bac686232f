"""A seat. Its two halves are each drawn once for a look, since few looks serve every table."""

from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from game.table.sitters import Nameplate, PileCount, Sitter

register = template.Library()


@register.simple_tag
def nameplate(seat: Nameplate) -> SafeString:
    language, sitter = get_language(), seat.sitter
    marks = (" to-move" if seat.is_to_move else "") + (" away" if sitter.is_away else "")
    who = _sitter(sitter, seat.hand_size, seat.is_dealer, language)
    if seat.partner_note:
        pile = format_html('<p class="partner">{}</p>', seat.partner_note)
    else:
        pile = _tally(seat.pile_size, seat.count, language)
    return format_html('<div class="seat{}">{}{}</div>', marks, who, pile)


@lru_cache(maxsize=1024)
def _sitter(sitter: Sitter, hand_size: int, is_dealer: bool, language: str) -> SafeString:
    facts = {"sitter": sitter, "hand_size": hand_size, "is_dealer": is_dealer}
    return render_to_string("table/_sitter.html", facts)


@lru_cache(maxsize=1024)
def _tally(pile_size: int, count: PileCount | None, language: str) -> SafeString:
    return render_to_string("table/_tally.html", {"pile_size": pile_size, "count": count})
