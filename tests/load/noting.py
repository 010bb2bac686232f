"""A second locustfile: notes every reply, and saves them all where `LOAD_REPLIES` says."""

import json
import os
from pathlib import Path
from time import monotonic

from locust import events

replies = []
started = monotonic()


@events.request.add_listener
def note(name, response_time, response, **_):
    replies.append((monotonic() - started, name, response.status_code, response_time))


@events.quitting.add_listener
def save(**_):
    Path(os.environ["LOAD_REPLIES"]).write_text(json.dumps(replies))
