"""No database or backup holds a cookie or a link, and a missing secret key is noticed."""

import json
import re

import pytest

from tests.operations.live import LiveClient, includes
from tests.operations.released import STORED, browser_of, copy_of, put_in_place
from tutorial.bench.process import running

THEN = json.loads((STORED / "links-2.json").read_text(encoding="utf-8"))
BY_SCRIPT = {"Idempotency-Key": "once"}


def contents_of(site):
    if not (url := site.environment.get("DATABASE_URL")):
        return b"".join(file.read_bytes() for file in site.data.glob("chaharbarg.sqlite3*"))
    import psycopg

    with psycopg.connect(url) as database:
        tables = database.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        rows = [database.execute(f"TABLE {name}").fetchall() for (name,) in tables.fetchall()]
    return str(rows).encode()


def found_in(contents, secrets):
    assert b"Ali" in contents
    return [secret for secret in secrets if secret.encode() in contents]


def released_secrets():
    for person in THEN["people"].values():
        yield from (*person["cookies"].values(), person["private_link"].split("/")[-2])


def test_neither_the_database_nor_its_backup_holds_a_cookie_or_a_link(site, tmp_path):
    with site.serve() as server:
        member = LiveClient(server.url)
        room = member.ask("/play/friend/", {"name": "Ali"})[2]
        link = re.search(r"/play/friend/[^/]+/seat/([^/]+)/", member.ask(room)[1])
        account = {"name": "Ali", "password": "a good password"}
        member.ask(f"/account/sign-up/?next={link[0]}", account, BY_SCRIPT)
        secrets = {cookie.name: cookie.value for cookie in member.cookies} | {"link": link[1]}
        assert secrets.pop("language") == "fa"
        assert {"sessionid", "guest"} <= secrets.keys()
        assert found_in(contents_of(site), secrets.values()) == []
        assert site.command("backup", tmp_path / "backup").returncode == 0
    assert found_in((tmp_path / "backup").read_bytes(), secrets.values()) == []


def test_a_backup_of_a_database_that_is_not_upgraded_yet_holds_none_either(new_site, tmp_path):
    site = new_site(on_postgres=False)
    put_in_place("links-2", site)
    assert len(found_in(contents_of(site), released_secrets())) == 4
    assert site.command("backup", tmp_path / "backup").returncode == 0
    assert found_in((tmp_path / "backup").read_bytes(), released_secrets()) == []


@pytest.mark.parametrize("way", ["in place", "restored"])
def test_released_cookies_and_links_work_but_are_stored_no_more(site, tmp_path, way):
    site.environment["CHAHARBARG_SECRET_KEY"] = THEN["secret_key"]
    if way == "restored":
        restored = site.command("restore", copy_of("links-2", tmp_path / "backup"))
        assert (restored.returncode, restored.stderr) == (0, "")
    else:
        put_in_place("links-2", site)
    member, guest = THEN["people"]["member"], THEN["people"]["guest"]
    with site.serve() as server:
        assert found_in(contents_of(site), released_secrets()) == []
        for person in (member, guest):
            exported = json.loads(browser_of(server, person)("/account/data/")[1])
            assert includes(exported, person["export"])
        stranger = LiveClient(server.url)
        assert stranger.ask(member["private_link"], {})[0] == 403
        assert stranger.ask(guest["private_link"], {})[::2] == (200, THEN["game"])
        assert stranger.ask(THEN["shared"])[0] == 200
        browser_of(server, member)(THEN["review"], {"withdraw": 1})
        assert stranger.ask(THEN["shared"])[0] == 404


def said_on_starting(site, tmp_path):
    with (
        (tmp_path / "log").open("w") as log,
        running(site.data, environment=site.environment, log=log),
    ):
        pass
    return (tmp_path / "log").read_text()


def test_another_secret_key_is_noticed_and_the_right_one_mends_it(new_site, tmp_path):
    old, new, file = new_site(), new_site(), tmp_path / "backup"
    with old.serve() as server:
        guest = LiveClient(server.url)
        room = guest.ask("/play/friend/", {})[2]
        link = re.search(r"/play/friend/[^/]+/seat/[^/]+/", guest.ask(room)[1])[0]
    old.command("backup", file)
    right_key = new.environment.pop("CHAHARBARG_SECRET_KEY")
    assert said_on_starting(new, tmp_path) == ""
    restored = new.command("restore", file)
    assert restored.returncode == 0
    for said in (restored.stderr, said_on_starting(new, tmp_path)):
        assert "secret key is not the one" in said
        assert str(new.data / "secret-key") in said
    (new.data / "secret-key").write_text(right_key)
    assert "earlier secret key is back" in said_on_starting(new, tmp_path)
    assert said_on_starting(new, tmp_path) == ""
    with new.serve() as server:
        assert LiveClient(server.url).ask(link)[0] == 200


def test_a_released_backup_under_another_key_is_noticed_too(site):
    assert "secret key is not the one" in site.command("restore", STORED / "links-2.sqlite3").stderr
