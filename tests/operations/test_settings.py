"""What whoever runs the site may type, and what they are told."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured

from tests.operations.live import LiveClient
from tutorial import environment
from tutorial.server.pools import DATABASE_CONNECTIONS


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" HTTPS://Example.org:443/ ", "https://example.org"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("https://نمونه.ایران", "https://" + "نمونه.ایران".encode("idna").decode()),
    ],
)
def test_the_public_address_is_spelled_as_browsers_send_it(monkeypatch, typed, origin):
    monkeypatch.setenv("CHAHARBARG_URL", typed)
    assert environment.public_url() == origin
    assert environment.allowed_hosts()[-1] in origin


@pytest.mark.parametrize(
    ("tail", "cause"),
    [("?a=1", "query"), ("/a", "path"), (":http", "port"), (":99999", "port"), (" x", "host")],
)
def test_a_bad_public_address_is_refused_with_its_cause(monkeypatch, tail, cause):
    monkeypatch.setenv("CHAHARBARG_URL", f"https://example.org{tail}")
    with pytest.raises(ImproperlyConfigured, match=cause):
        environment.public_url()


def test_importing_settings_writes_no_file(tmp_path):
    env = os.environ | {"CHAHARBARG_DATA": str(tmp_path / "data")}
    subprocess.run([sys.executable, "-c", "import tutorial.settings"], env=env, check=True)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("length", ["abc", "-1", "²", "9" * 5000], ids=range(4))
def test_a_length_that_is_no_number_is_a_bad_request(client, length):
    assert client.get("/lessons/sur/", CONTENT_LENGTH=length).status_code == 400


def test_the_site_needs_no_time_zone_files_of_the_systems(site):
    site.environment["PYTHONTZPATH"] = ""
    with site.serve() as server:
        learner = LiveClient(server.url)
        assert learner.ask(*learner.next_move())[0] == 200
        assert learner.ask("/progress/")[0] == 200


def test_the_manual_gives_a_workers_connections():
    manual = (Path(__file__).parents[2] / "docs" / "running.md").read_text(encoding="utf-8")
    assert f"A worker keeps up to {DATABASE_CONNECTIONS} connections" in " ".join(manual.split())
