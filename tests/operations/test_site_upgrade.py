"""All that the second release stored opens whole, and what was under way goes on."""

import json

import pytest
from bs4 import BeautifulSoup

from tests.operations.live import includes
from tests.operations.released import STORED, browser_of, copy_of, put_in_place
from tests.pages import words
from tests.puzzles import best_move, form_for

THEN = json.loads((STORED / "site-2.json").read_text(encoding="utf-8"))


def page_of(reply):
    assert reply[0] == 200
    return BeautifulSoup(reply[1], "html.parser")


def fields_of(form):
    return {field["name"]: field["value"] for field in form.select("input[type=hidden]")}


@pytest.mark.parametrize("source", ["site-2", "backup-2", "backup-2-postgresql"])
def test_the_site_of_format_2_opens_whole(site, tmp_path, source):
    site.environment["CHAHARBARG_SECRET_KEY"] = THEN["secret_key"]
    if source == "site-2":
        put_in_place(source, site)
    else:
        restored = site.command("restore", copy_of(source, tmp_path / "backup"))
        assert (restored.returncode, restored.stderr) == (0, "")
    with site.serve() as server:
        people = {name: browser_of(server, person) for name, person in THEN["people"].items()}
        for name, ask in people.items():
            check_the_export(ask, name)
        member, guest = people["member"], people["guest"]
        assert page_of(guest(THEN["shared"])).select_one("#record").text == THEN["record"]
        check_the_open_vote(asker=guest, other=member)
        check_questions(member)
        check_puzzles(member)


def check_the_export(ask, name):
    then = json.loads((STORED / f"export-2-{name}.json").read_text(encoding="utf-8"))
    assert includes(json.loads(ask("/account/data/")[1]), then)
    games = [f"/play/{game['id']}/" for game in then["games"]]
    for path in ["/", "/play/", "/progress/", "/exercises/mistakes/", *games]:
        assert ask(path)[0] == 200, path


def check_the_open_vote(asker, other):
    first, rematch, turn = map(THEN["friends"].get, ("first", "rematch", "turn"))
    assert page_of(other(first)).select_one(".next-step a")["href"] == rematch
    question = page_of(other(rematch)).select_one("form.taking-back")
    other(question["action"], fields_of(question) | {"answer": "agree"})
    assert int(fields_of(page_of(asker(rematch)).select_one("form.move"))["turn"]) == turn - 1


def check_questions(ask):
    pages = [page_of(ask(link)) for link in THEN["questions"]]
    assert [len(page.select(".verdict.right")) for page in pages] == [1, 1, 1, 1, 0, 0]
    assert [len(page.select(".verdict.wrong")) for page in pages] == [0, 0, 0, 0, 1, 0]
    assert page_of(ask("/lessons/making-eleven/quiz/")).select("[data-stars='3'] ~ [data-passed]")
    half_done = [page_of(ask(f"/lessons/sur/quiz/?question={number}")) for number in (1, 2, 3)]
    assert [len(page.select(".verdict.right")) for page in half_done] == [1, 0, 0]
    assert [page.select_one("[name=misses]")["value"] for page in half_done] == ["0", "1", "0"]
    assert "Question 3 of 20" in words(page_of(ask(f"/en{THEN['run']}")))
    assert page_of(ask(THEN["sheet"])).select("[data-score]")


def check_puzzles(ask):
    assert page_of(ask("/puzzles/own/")).select_one("form.move")["action"].endswith("sitting=1")
    page = page_of(ask("/puzzles/"))
    assert page.select_one("form.move")["action"] == THEN["begun_puzzle"]
    while page.select("form.move"):
        page = page_of(ask(THEN["begun_puzzle"], form_for(page, best_move)))
    assert page.select(".verdict.right")
