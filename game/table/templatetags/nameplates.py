"""A seat. Its two halves are each drawn once for a look, since few looks serve every table."""

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from game.table.sitters import Nameplate, PileCount, Sitter
from game.wording.caching import cached_by_language

register = template.Library()


@register.simple_tag
def nameplate(seat: Nameplate) -> SafeString:
    sitter = seat.sitter
    marks = (" to-move" if seat.is_to_move else "") + (" away" if sitter.is_away else "")
    who = _sitter(sitter, seat.hand_size, seat.is_dealer)
    if seat.partner_note:
        pile = format_html('<p class="partner">{}</p>', seat.partner_note)
    else:
        pile = _tally(seat.pile_size, seat.count)
    return format_html('<div class="seat{}">{}{}</div>', marks, who, pile)


@cached_by_language
def _sitter(sitter: Sitter, hand_size: int, is_dealer: bool) -> SafeString:
    facts = {"sitter": sitter, "hand_size": hand_size, "is_dealer": is_dealer}
    return render_to_string("table/_sitter.html", facts)


@cached_by_language
def _tally(pile_size: int, count: PileCount | None) -> SafeString:
    return render_to_string("table/_tally.html", {"pile_size": pile_size, "count": count})
