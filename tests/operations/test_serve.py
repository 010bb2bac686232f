"""The command, as a stranger runs it."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import zipfile
from pathlib import Path

import psutil
import pytest

from tests.operations.live import assert_serves_the_site, has_ended
from tutorial.bench.client import Browser
from tutorial.bench.process import SERVE, running


def refusal(data, *arguments, **environment):
    env = os.environ | {"CHAHARBARG_DATA": str(data), "DATABASE_URL": ""} | environment
    done = subprocess.run([*SERVE, *arguments], env=env, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1), done.stderr
    return done.stderr


def test_it_makes_its_data_folder_and_serves_on_loopback(tmp_path):
    data = tmp_path / "new" / "data"
    with running(tmp_path, environment={"CHAHARBARG_DATA": str(data)}) as server:
        assert server.url.startswith("http://127.0.0.1:")
        assert_serves_the_site(server.url)
    assert (data / "chaharbarg.sqlite3").exists()
    assert (data / "secret-key").stat().st_mode & 0o077 == 0


def test_static_files_are_collected_again_only_if_one_is_missing(tmp_path):
    def started():
        with running(tmp_path) as server:
            assert_serves_the_site(server.url)
        return (tmp_path / "static" / "staticfiles.json").stat().st_mtime_ns

    first = started()
    assert started() == first
    for sheet in (tmp_path / "static" / "css").glob("*.*.css*"):
        sheet.unlink()
    assert started() != first


def test_a_taken_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert f"Port {port} is taken" in refusal(tmp_path, "--port", port)


def test_an_unusable_folder_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    assert "CHAHARBARG_DATA" in refusal(tmp_path / "file" / "data")
    (tmp_path / "chaharbarg.sqlite3").write_text("not a database, but long enough to be read")
    assert "not a database" in refusal(tmp_path)


@pytest.mark.parametrize("name", ["CHAHARBARG_URL", "CHAHARBARG_PROXIES", "DATABASE_URL"])
def test_a_malformed_setting_is_named_and_not_repeated(tmp_path, name):
    said = refusal(tmp_path, **{name: "hunter2"})
    assert name in said
    assert "hunter2" not in said


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT, signal.SIGKILL])
def test_no_process_outlives_a_stop(tmp_path, stop):
    with running(tmp_path, [*SERVE, "--workers", "2"]) as server:
        Browser(server.url).ask("/health/")
        children = psutil.Process(server.process.pid).children(recursive=True)
        server.process.send_signal(stop)
        assert server.process.wait(30) == (-stop if stop == signal.SIGKILL else 0)
        assert len(children) >= 2
        assert all(has_ended(child) for child in children)


def test_with_a_public_address_the_deploy_check_is_clean(tmp_path, settings):
    env = {
        name: value for name, value in os.environ.items() if not name.startswith(("DJ", "CHAHAR"))
    }
    env |= {"CHAHARBARG_DATA": str(tmp_path), "CHAHARBARG_URL": "https://example.org"}
    check = [sys.executable, settings.BASE_DIR / "manage.py", "check", "--deploy"]
    assert "no issues" in subprocess.check_output(check, env=env, text=True)


def test_a_wheel_runs_the_site_away_from_the_checkout(tmp_path, settings):
    if (uv := shutil.which("uv")) is None:
        (pytest.fail if os.environ.get("REQUIRE_EVERY_TEST") else pytest.skip)("uv is not on PATH")
    subprocess.run([uv, "build", "-q", "-o", tmp_path, settings.BASE_DIR], check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path)
    where = [sys.executable, "-c", "import tutorial; print(tutorial.__file__)"]
    assert subprocess.check_output(where, cwd=tmp_path, text=True).startswith(str(tmp_path))
    with running(tmp_path) as server:
        assert_serves_the_site(server.url)


def test_without_npm_it_says_so_in_one_line_and_serves_the_rest(tmp_path):
    no_programs = {"CHAHARBARG_PHONE": "1", "PATH": ""}
    with running(tmp_path, environment=no_programs, log=subprocess.PIPE) as server:
        said = next(line for line in server.process.stderr if "phones" in line)
        assert "Install npm" in said
        assert_serves_the_site(server.url)


def test_the_version_is_the_latest_in_the_changelog(site):
    changelog = (Path(__file__).parents[2] / "docs" / "changelog.md").read_text(encoding="utf-8")
    latest = re.search(r"^## (\d+\.\d+\.\d+)", changelog, re.MULTILINE)[1]
    assert site.command("--version").stdout == f"chaharbarg {latest}\n"
