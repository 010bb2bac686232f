"""What a learner does, on a phone or straight on the server, and what has come of it."""

import json
from contextlib import nullcontext

from game.referee.models import ScoreSheet
from game.table.models import StoredRound
from tests.accounts import sign_in, sign_up
from tests.conftest import new_visitor
from tests.games import move_form
from tests.pages import HTMX
from tests.phones import Phone
from tests.questions import sur_question
from tutorial.learners.personal_data import export
from tutorial.phone.syncing import own_learner


def inside(device):
    return device.inside() if isinstance(device, Phone) else nullcontext()


def on_one_account(phones=2):
    desktop = new_visitor()
    sign_up(desktop)
    browsers = [new_visitor() for _ in range(phones)]
    for browser in browsers:
        sign_in(browser)
    return desktop, *map(Phone, browsers)


def answer_one(device, typed="5", asked=None):
    with inside(device):
        asked = asked or sur_question()
        link = asked.link
    response = device.post(link, {"answer": typed}, headers=HTMX)
    assert response.status_code == 200
    return asked


def deal(device, **choices):
    return device.post("/play/", {"players": 2, "level": "beginner", **choices}).url


def state_at(device, address):
    with inside(device):
        stored = StoredRound.objects.get(id=address.split("/")[-2])
        return stored, stored.replay()


def move(device, address, choice=0, **more):
    stored, state = state_at(device, address)
    picked = state.legal_moves()[choice]
    form = move_form(state, picked) | {"undos": stored.undos} | more
    assert device.post(address, form, headers=HTMX).status_code == 200


def sheets_on(device):
    with inside(device):
        return [sheet.get_absolute_url() for sheet in ScoreSheet.objects.order_by("started", "id")]


def progress_on(device):
    """All that is stored, but for what only tells where a fact was made."""
    with inside(device):
        if isinstance(device, Phone):
            learner = own_learner().pk
        else:
            learner = device.get("/robots.txt").wsgi_request.find_learner()
        data = json.loads("".join(export(learner)))
    only_the_servers = ("invitations", "votes", "talk", "circles", "results_in_circles", "lineups")
    for name in ("learner", "phones", "reviews", *only_the_servers):
        data.pop(name, None)
    for entry in (*data["games"], *data["runs"]):
        for field in ("origin", "round_origin"):
            entry.pop(field, None)
    return {
        name: sorted(value, key=json.dumps) if isinstance(value, list) else value
        for name, value in data.items()
    }
