"""Using the site once before Python's memory is saved, so that no first tap is a slow one."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.template.loader import get_template
from django.utils import translation

from game.bots.analysis import analyse
from game.bots.search.network import model_for
from game.rules.ruleset import Rules
from game.serving.addresses import in_each_language
from game.serving.data_files import Data
from game.table.models import StoredRound
from tutorial.phone import syncing

PAGES = (
    *(
        "/",
        "/lessons/",
        "/lessons/sur/steps/",
        "/lessons/sur/quiz/",
        "/search/?q=sur",
        "/progress/",
    ),
    *("/exercises/", "/exercises/capture/", "/puzzles/", "/puzzles/daily/", "/play/"),
    *("/play/first/", "/referee/", "/referee/count/", "/analysis/", "/settings/", "/today/"),
)
LATE = 38
TABLES = (Rules(), Rules(players=3), Rules(players=4), Rules(players=4, partners=True))


def warm_up(origin: str, answer: Callable[[Data, bytes], tuple[Data, bytes]]) -> Iterator[None]:
    """It leaves a game in the database. A page that fails stops the installation."""

    def ask(address: str, **form: Any) -> None:
        headers = {"Content-Type": "application/x-www-form-urlencoded", "Origin": origin}
        asked = {"method": "POST" if form else "GET", "address": address, "headers": headers}
        reply, _body = answer(asked | {"origin": origin}, urlencode(form, doseq=True).encode())
        if reply["status"] >= 400:
            raise RuntimeError(f"{address} was answered with {reply['status']}")

    yield from _templates()
    for page in PAGES:
        with translation.override(settings.LANGUAGE_CODE):
            addresses = in_each_language(page).values()
        for address in addresses:
            ask(address)
            yield
    for rules in TABLES:
        model_for(rules)
        yield
    ask("/play/", players=2, level="strong")
    game = StoredRound.objects.get()
    move = game.replay().legal_moves()[0]
    yield
    ask(f"/play/{game.id}/", turn=0, card=str(move.card), take=list(map(str, move.taken)))
    ask(f"/play/{game.id}/")
    syncing.next_message()
    # Late in a round, since a wide search would leave the memory to be saved far larger.
    state = game.replay()
    while state.board.turn < LATE:
        state = state.play(state.legal_moves()[0])
    analyse(state.view(state.board.mover))


def _templates() -> Iterator[None]:
    folder = Path(settings.BASE_DIR, "templates")
    for path in folder.rglob("*.html"):
        get_template(path.relative_to(folder).as_posix())
        yield
