"""Rate limits, counted in the database so that every worker and server shares them."""

from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from game.web.models import Usage

QUARTER_HOUR = timedelta(minutes=15)


@dataclass(frozen=True)
class Rate:
    name: str
    most: int
    window: timedelta = QUARTER_HOUR

    def allows(self, who: object) -> bool:
        """Counts one more use by `who`, unless that would pass the limit."""
        now = timezone.now()
        with transaction.atomic():
            usage, _ = Usage.objects.select_for_update().get_or_create(
                key=self._key(who), defaults={"ends": now}
            )
            if usage.ends <= now:
                usage.count, usage.ends = 0, now + self.window
            if usage.count >= self.most:
                return False
            usage.count += 1
            usage.save(force_update=True)
        return True

    def forget(self, who: object) -> None:
        Usage.objects.filter(key=self._key(who)).delete()

    def _key(self, who: object) -> str:
        """Keyed by a hash, so that no name or address is stored."""
        return salted_hmac(self.name, str(who), algorithm="sha256").hexdigest()


GUESSES_FROM_ONE_PLACE = Rate("guesses by name and address", 5)
GUESSES_AT_A_NAME = Rate("guesses by name", 50)
# Thousands of people share one address on a mobile network, so these two only stop floods.
SIGN_INS = Rate("sign-ins by address", 600)
SIGN_UPS = Rate("sign-ups by address", 300)


def address_of(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))
