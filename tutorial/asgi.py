"""The site as `chaharbarg serve` runs it."""

import django
from servestatic import ServeStaticASGI

from tutorial.startup import prepare

prepare()
django.setup(set_prefix=False)

from tutorial.server.handler import BoundedHandler  # noqa: E402
from tutorial.server.long_poll import LongPoll, stored_versions  # noqa: E402
from tutorial.server.stopping import Stopping  # noqa: E402
from tutorial.server.waiters import Waiters  # noqa: E402
from tutorial.staticfiles import serving_options  # noqa: E402

handler, waiters = BoundedHandler(), Waiters(stored_versions)
site = ServeStaticASGI(LongPoll(handler, waiters), **serving_options())
application = Stopping(site, handler, waiters)
