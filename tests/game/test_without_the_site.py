import re
import subprocess
import sys
from pathlib import Path

from tests.game import host

GAMES_TEMPLATES = ("drawing", "errors", "table", "friends", "review", "referee")


def test_another_site_can_play_a_round_and_review_it():
    run = subprocess.run([sys.executable, "-m", host.__name__], capture_output=True, text=True)
    assert run.stdout.splitlines() == [
        "200 /play/",
        *["200 /play/<id>/"] * 2,
        *["200 /play/<id>/review/"] * 2,
        "200 /referee/",
        "200 /play/<id>/",
        "200 /play/friend/<id>/",
    ], run.stderr


def test_no_template_of_the_game_reaches_into_the_site():
    root = host.TEMPLATES.parent
    sites = {each.name for each in (root / "tutorial").iterdir()}
    sites |= {each.stem for each in (root / "tutorial").glob("*/templatetags/*.py")}
    for folder in GAMES_TEMPLATES:
        for template in Path(host.TEMPLATES, folder).glob("*.html"):
            text = template.read_text(encoding="utf-8")
            loaded = " ".join(re.findall(r"{% load (.*?) %}", text)).split()
            named = re.findall(r"""{% (?:url|include|extends) ["'](\w+)[:/]""", text)
            assert not sites & {*loaded, *named}, template
