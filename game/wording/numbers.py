"""Numbers, sums and dates as the reader writes them."""

from collections.abc import Iterable
from datetime import date, datetime

from django.utils import formats, timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language, ngettext
from persiantools.jdatetime import JalaliDate

from game.bots.forecast import in_percent

_PERSIAN_DIGITS = str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹")


def is_persian() -> bool:
    return get_language() == "fa"


def digits(number: object) -> str:
    if not is_persian():
        return str(number)
    written = str(number).translate(_PERSIAN_DIGITS)
    return written.replace(".", "٫") if isinstance(number, float) else written


def points(count: int) -> str:
    return ngettext("{count} point", "{count} points", count).format(count=digits(count))


def about(amount: float) -> str:
    """An estimate of points, to one decimal."""
    rounded = round(amount, 1)
    return digits(int(rounded) if rounded == int(rounded) else rounded)


def finely(amount: float) -> str:
    """An average of points, to two decimals."""
    return digits(round(float(amount), 2) or 0)


def signed(amount: float) -> SafeString:
    """An estimate of points with its sign, which stays on its left in any sentence."""
    sign = "" if round(amount, 1) == 0 else "+" if amount > 0 else "\N{MINUS SIGN}"
    return format_html('<bdi dir="ltr">{}{}</bdi>', sign, about(abs(amount)))


def percent(chance: float) -> str:
    return digits(in_percent(chance)) + ("\N{ARABIC PERCENT SIGN}" if is_persian() else "%")


def card_count(count: int) -> str:
    return ngettext("{count} card", "{count} cards", count).format(count=digits(count))


def worked_sum(terms: Iterable[int]) -> SafeString:
    """A sum with its total, isolated so that a right-to-left sentence cannot reorder it."""
    numbers = list(terms)
    written = " + ".join(map(digits, numbers))
    return format_html('<bdi class="sum" dir="ltr">{} = {}</bdi>', written, digits(sum(numbers)))


def day(moment: date) -> str:
    """The day and month; Persian readers get the Solar Hijri calendar."""
    if isinstance(moment, datetime):
        moment = timezone.localdate(moment)
    if not is_persian():
        return formats.date_format(moment, "j F")
    solar = JalaliDate(moment)
    return f"{digits(solar.day)} {solar.strftime('%B', locale='fa')}"


def day_of_month(moment: date) -> str:
    return digits(JalaliDate(moment).day if is_persian() else moment.day)
