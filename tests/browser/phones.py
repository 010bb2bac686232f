"""A server that offers the phone's copy, and Chromium profiles that keep it."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest
from filelock import FileLock
from playwright.sync_api import Error, expect

from tests.browser.acts import settle
from tests.browser.gateway import gateway_to
from tutorial.bench.process import SITE_VARIABLES, running

INSTALLING_MS = 120_000
#: Every page that the phone draws has it, shown or not, and no page of the server's does.
SIGN = "[data-unsent-sign]"
PIECES = "/phone/files/"


def build(data, **environment):
    env = {name: value for name, value in os.environ.items() if not name.startswith(SITE_VARIABLES)}
    env |= {"CHAHARBARG_DATA": str(data), **environment}
    env.pop("DJANGO_SETTINGS_MODULE", None)
    subprocess.run([sys.executable, "-m", "tutorial", "phone"], env=env, cwd=data, check=True)


@pytest.fixture(scope="package")
def built(tmp_path_factory, pytestconfig, worker_id):
    """A data folder with a release in it, for copying. The next run starts from its pieces."""
    if not shutil.which("npm"):
        advice = "no npm on PATH: install it, as with `apt-get install npm`"
        (pytest.fail if os.environ.get("REQUIRE_EVERY_TEST") else pytest.skip)(advice)
    base = tmp_path_factory.getbasetemp()
    data = (base if worker_id == "master" else base.parent) / "built"
    cache = pytestconfig.cache.mkdir("phone")
    with FileLock(f"{data}.lock"):
        if not (data / "phone" / "release.json").exists():
            unbuilt = shutil.ignore_patterns("release.json")
            shutil.copytree(cache, data / "phone", ignore=unbuilt, dirs_exist_ok=True)
            build(data)
            shutil.rmtree(cache)
            shutil.copytree(data / "phone", cache)
    return data


@pytest.fixture(scope="package")
def offering(built, tmp_path_factory):
    """The gateway to a server with a release. A kept copy belongs to this one's address."""
    data = shutil.copytree(built, tmp_path_factory.mktemp("offering"), dirs_exist_ok=True)
    with running(data, log=subprocess.DEVNULL) as server, gateway_to(server.url) as gateway:
        yield gateway


@pytest.fixture
def network(offering):
    site = offering.site
    offering.requests.clear()
    yield offering
    offering.mend()
    offering.site = site


class Phone:
    """A browser whose profile outlasts it."""

    def __init__(self, launch, profile, network):
        self.launch, self.profile, self.network = launch, profile, network
        self.context, self.errors = None, []

    def start(self, **options):
        self.context = self.launch(self.profile, base_url=self.network.url, **options)
        self.context.on("weberror", lambda raised: self.errors.append(str(raised.error)))
        self.context.on("console", self._hear)
        self.page = self.context.pages[0]
        return self.page

    def _hear(self, line):
        if "Content Security" in line.text:
            self.errors.append(line.text)

    def stop(self):
        if self.context:
            self.context.close()
        self.context = None

    def kill(self):
        own = f"--user-data-dir={self.profile}"
        doomed = set()
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                if own in process.cmdline():
                    doomed |= {process, *process.children(recursive=True)}
        assert doomed
        for process in doomed:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        with suppress(Error):
            self.context.close()
        self.context = None

    def open(self, path, page=None):
        """Waits for the phone's own page, past the one that is shown while Python starts."""
        page = page or self.page
        page.goto(path, wait_until="commit")
        page.wait_for_selector(SIGN, state="attached", timeout=30_000)
        settle(page)
        return page

    def restart(self, path):
        self.stop()
        self.start()
        return self.open(path)

    def keep(self):
        self.page.goto("/offline/")
        self.page.click("[data-keep]")
        self.wait_until_kept()

    def wait_until_kept(self):
        expect(self.page.locator("[data-kept]")).to_be_visible(timeout=INSTALLING_MS)

    def wait_until_sent(self):
        self.open("/offline/")
        expect(self.page.locator("[data-shows='false false']")).to_be_visible(timeout=60_000)

    def devtools(self, command, **values):
        session = self.context.new_cdp_session(self.page)
        return session.send(command, {"origin": self.network.url, **values})

    def evict(self, kinds):
        self.devtools("Storage.clearDataForOrigin", storageTypes=kinds)

    def on_the_server(self):
        """The learner's export, asked for past the service worker."""
        return json.loads(self.context.request.get("/account/data/").text())


@pytest.fixture(scope="package")
def kept_profile(launch_with_a_profile, offering, tmp_path_factory):
    phone = Phone(launch_with_a_profile, tmp_path_factory.mktemp("kept"), offering)
    phone.start()
    try:
        phone.keep()
    finally:
        phone.stop()
    yield phone.profile
    shutil.rmtree(phone.profile)


@pytest.fixture
def new_phone(launch_with_a_profile, network, tmp_path):
    """It has never seen the site, and is not started. A script error fails the test."""
    phone = Phone(launch_with_a_profile, tmp_path / "profile", network)
    yield phone
    phone.stop()
    shutil.rmtree(phone.profile, ignore_errors=True)
    assert phone.errors == [], phone.errors


@pytest.fixture
def cut_off_phone(kept_profile, new_phone, network):
    """It keeps the site, and is not started. Its sync secret is shared, so it must stay cut off."""
    shutil.copytree(kept_profile, new_phone.profile)
    network.fail("is_unreachable")
    return new_phone


@pytest.fixture
def phone(cut_off_phone, network):
    """It keeps the site for a learner of its own, and is online."""
    cut_off_phone.start()
    cut_off_phone.evict("indexeddb,cookies")
    network.mend()
    cut_off_phone.wait_until_sent()
    network.requests.clear()
    return cut_off_phone
