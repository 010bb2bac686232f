"""Why a game record cannot be loaded."""

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from game.rules.record_text import Fault, RecordError
from game.rules.refusals import IllegalMove
from game.wording.sentences import say


def why_unreadable(error: RecordError | IllegalMove) -> SafeString:
    if isinstance(error, IllegalMove):
        return say(_("Move {number} of this record is against the rules."), number=error.index + 1)
    if error.fault is Fault.UNFINISHED:
        sentence = _("The record stops after {count} of the 48 moves. Copy all of it.")
        return say(sentence, count=int(error.detail))
    is_blank = error.fault in (Fault.UNKNOWN_FORMAT, Fault.BAD_VALUE) and not error.detail
    sentence = {
        Fault.MISSING_FIELD: _("The record has no {field}. Copy all of it."),
        Fault.REPEATED_FIELD: _("The record has {field} twice. Load one round at a time."),
        Fault.UNKNOWN_FORMAT: _("This site does not know version {detail} of the record."),
        Fault.BAD_VALUE: _("In {field}, we cannot read {detail}."),
        Fault.BAD_DECK: _("The deck must hold each card once. Missing or repeated: {detail}."),
    }[Fault.MISSING_FIELD if is_blank else error.fault]
    return say(sentence, field=_as_written(error.field), detail=_as_written(error.detail))


def _as_written(text: str) -> SafeString:
    return format_html('<code dir="ltr">{}</code>', text)
