"""How much one person may do: every rate and its policy, and the most that they may keep."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from ipaddress import IPv4Address, IPv6Network, ip_address

from django.conf import settings
from django.core.cache import cache
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from game.serving.errors import TryLater
from game.serving.models import Usage
from game.serving.pages import TOO_MANY

QUARTER_HOUR = timedelta(minutes=15)


@dataclass(frozen=True)
class Rate:
    """Counted in the database, so that every worker and server shares it."""

    name: str
    most: int
    window: timedelta = QUARTER_HOUR

    def allows(self, who: object) -> bool:
        """Counts one more use by `who`, unless that would pass the limit."""
        now, key = timezone.now(), self._key(who)
        if Usage.objects.count_one(key, self.most, now):
            return True
        with transaction.atomic():
            Usage.objects.open_window(key, now, now + self.window)
            is_counted = Usage.objects.count_one(key, self.most, now)
        # A sign-in that succeeds at this very moment forgets the row, which refuses nobody.
        return is_counted or not Usage.objects.is_used_up(key, self.most)

    def count_or_refuse(self, who: object) -> None:
        if not self.allows(who):
            raise TryLater(too_many(), TOO_MANY)

    def has_counted(self, who: object) -> bool:
        return Usage.objects.filter(key=self._key(who), ends__gt=timezone.now()).exists()

    def is_used_up(self, who: object) -> bool:
        return Usage.objects.filter(ends__gt=timezone.now()).is_used_up(self._key(who), self.most)

    def forget(self, who: object) -> None:
        Usage.objects.filter(key=self._key(who)).delete()

    def _key(self, who: object) -> str:
        """Keyed by a hash, so that no name or address is stored."""
        return salted_hmac(self.name, str(who), algorithm="sha256").hexdigest()


class WorkersRate(Rate):
    """Counted in each worker's memory, where a row for each use would cost as much as the use."""

    def allows(self, who: object) -> bool:
        seconds = self.window.total_seconds()
        key = f"{self._key(who)}-{timezone.now().timestamp() // seconds}"
        used: int = cache.get(key, 0)
        if used < self.most:
            cache.set(key, used + 1, seconds)
        return used < self.most


GUESSES_FROM_ONE_PLACE = Rate("guesses by name and address", 5)
GUESSES_AT_A_NAME = Rate("guesses by name", 50)
#: Counted apart, so that a forgotten password never bars the code that resets it.
CODE_GUESSES = Rate("recovery codes by name and address", 5)
# Thousands of people share one address on a mobile network, so these two only stop floods.
SIGN_INS = Rate("sign-ins by address", 600)
SIGN_UPS = Rate("sign-ups by address", 300)
#: Moves and hints, by learner: more than one a second, kept up for a quarter hour.
MOVES = WorkersRate("moves", 1000)
#: Rounds that are dealt or loaded, and invitations that are made or taken up, by learner.
NEW_GAMES = Rate("new games", 1000)
VOTES = Rate("votes", 1000)
#: Downloads that are loaded. By address, since a guest costs nothing to make.
FILES = Rate("files by address", 20)
#: Messages from the copies of the site on a learner's phones. A year's play comes down in 200.
SYNCS = WorkersRate("syncs", 3000)
NEW_PHONES = Rate("new phones by address", 300)
#: Set phrases said at tables, by learner.
PHRASES = Rate("phrases", 30)
#: Positions searched for reviews and the analysis board. Visitors who have stored nothing are
#: counted by address, and a whole school may share one.
SEARCHES_BY_LEARNER = WorkersRate("searches by learner", 2400)
SEARCHES_BY_ADDRESS = WorkersRate("searches by address", 12_000)
NEW_CIRCLES = Rate("new circles by address", 300)
JOINS = Rate("requests to join a circle by address", 600)
CIRCLE_CHANGES = Rate("changes to circles", 1000)
EVENING_CHANGES = Rate("changes to tournaments", 1000)
#: The browser's share keeps one person from using up what all at their address may try.
WRONG_CODES_BY_BROWSER = Rate("wrong circle codes by browser", 10)
WRONG_CODES_BY_ADDRESS = Rate("wrong circle codes by address", 100)

MOST_OPEN_INVITATIONS = 20
MOST_PHONES = 20
MOST_EVENINGS = 100
#: For a learner; and for a circle, which may also have as many waiting to join as it holds.
MOST_CIRCLES, MOST_MEMBERS, MOST_RESULTS = 20, 100, 10_000
MOST_GAMES, MOST_UNFINISHED_GAMES, MOST_SCORE_SHEETS = 20_000, 100, 1000


def too_many() -> str:
    return _("Too many tries. Wait a quarter of an hour, then try again.")


def address_of(request: HttpRequest) -> str:
    """Each proxy appends whom it heard from; the client could have made up the rest."""
    forwarded = request.headers.get("X-Forwarded-For", "").replace(",", " ").split()
    heard = forwarded[-settings.PROXIES] if 0 < settings.PROXIES <= len(forwarded) else ""
    return _subscriber_at(heard) or _subscriber_at(request.META.get("REMOTE_ADDR", ""))


def _subscriber_at(written: str) -> str:
    """Without the port, which some proxies add. With IPv6, one subscriber has a whole /64."""
    for host in (written, written.rpartition(":")[0]):
        with suppress(ValueError):
            address = ip_address(host.strip("[]"))
            if isinstance(address, IPv4Address):
                return str(address)
            network = IPv6Network((int(address), 64), strict=False)
            return str(address.ipv4_mapped or address.sixtofour or network)
    return ""
