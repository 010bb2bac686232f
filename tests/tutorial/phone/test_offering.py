"""Building, serving and offering the copy. tests/browser runs a real one."""

import json
import sys
from dataclasses import replace
from hashlib import sha256

import brotli
import pytest
from django.core.management import CommandError

from tests.games import play_out, start_game
from tests.lessons import pass_the_quiz
from tests.pages import soup, texts
from tutorial.phone import layers, release
from tutorial.phone.packages import Package

WRITES_IT = (sys.executable, "-c", "open('a.whl', 'w').write('sound')")
PACKAGE = Package("a.whl", sha256(b"sound").hexdigest(), WRITES_IT, "pip")
NAME = "a" * 32


@pytest.fixture
def built(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    release.file_named(NAME).parent.mkdir(parents=True)
    release.file_named(NAME).write_bytes(brotli.compress(b"a piece"))
    (release.folder() / release.FILE).write_text(json.dumps({"worker": "go()", "size": 8_800_000}))


def test_a_package_is_fetched_again_only_if_its_hash_is_wrong(tmp_path):
    (tmp_path / "a.whl").write_text("damaged")
    assert PACKAGE.fetched_into(tmp_path).read_text() == "sound"
    assert replace(PACKAGE, command=["no-such-program"]).fetched_into(tmp_path).exists()


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"command": ["no-such-program"]}, "Install pip"),
        ({"command": [sys.executable, "-c", "exit(1)"]}, "could not fetch a.whl"),
        ({"sha256": "0"}, "wrong hash"),
    ],
)
def test_a_package_that_cannot_be_had_is_named_and_not_kept(tmp_path, change, words):
    with pytest.raises(CommandError, match=words):
        replace(PACKAGE, **change).fetched_into(tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_no_library_for_the_phone_is_compiled():
    assert not [name for name, _content in layers._libraries() if name.endswith((".so", ".pyd"))]


def test_it_is_offered_with_its_size_after_a_lesson_and_a_round(visitor, built):
    assert not soup(visitor.get("/lessons/")).select("[data-offer]")
    first_round = start_game(visitor, rules="home")
    pages = pass_the_quiz(visitor, "sur"), soup(play_out(visitor, first_round))
    for page in pages:
        [line] = texts(page, "[data-offer]")
        assert "۹ مگابایت" in line


def test_until_it_is_built_nothing_is_offered(visitor):
    assert not pass_the_quiz(visitor, "sur").select("[data-offer]")
    assert not soup(visitor.get("/offline/", headers={"Accept": "text/html"})).select("[data-keep]")
    assert visitor.get("/phone/worker.js").status_code == 404


def test_a_piece_is_sent_compressed_to_whoever_can_read_that(client, built):
    packed = client.get(f"/phone/files/{NAME}", headers={"Accept-Encoding": "gzip, br"})
    assert (packed["Content-Encoding"], brotli.decompress(packed.content)) == ("br", b"a piece")
    assert client.get(f"/phone/files/{NAME}").content == b"a piece"
    assert client.get(f"/phone/files/{'b' * 32}").status_code == 404
