"""What must hold on every page."""

import re

import pytest
from babel.messages.pofile import read_po
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.game.referee.pages import counts
from tests.games import play_out, start_game
from tests.pages import HTMX, soup
from tests.questions import answer, sur_question
from tutorial.exercises.kinds import KINDS
from tutorial.lessons import course

PLAIN_PAGES = """
    / /lessons/ /exercises/ /exercises/practise/ /exercises/mistakes/ /exercises/test/
    /exercises/drills/
    /exercises/streak/ /play/ /progress/ /account/ /account/sign-up/ /account/sign-in/
    /account/recover/ /account/delete/ /nowhere/ /play/games/ /play/load/ /play/bots/ /referee/
    /referee/captures/?table=2h+4d+2&card=5 /referee/count/?clubs-0=7&ten_of_diamonds-0=1
    /referee/match/ /rules/home/ /search/?q=سور /settings/ /offline/
    /analysis/?draft=1&hand=4+7&table=6 /analysis/online_0-0_A2C3HKS_x-x_0-0_x_x_0_4S9HKDQS/
""".split()


def public_pages():
    kinds = [f"/exercises/{kind}/" for kind in KINDS]
    return [*PLAIN_PAGES, *kinds, *(lesson.url for lesson in course.pages().values())]


@pytest.fixture
def urls(visitor):
    asked, finished = sur_question(), start_game(visitor, players=4, rules="home")
    answer(visitor, asked, "0")
    play_out(visitor, finished)
    sheet = visitor.post("/referee/match/", {"player-0": "مریم", "player-1": "علی"}).url
    visitor.post(f"{sheet}1/", counts({"clubs": 5}), follow=True)
    games = [finished.get_absolute_url(), start_game(visitor, memory="on").get_absolute_url()]
    reviews = [f"{games[0]}review/?{query}" for query in ("summary=1", "move=9", "move=2&step=2")]
    return [*public_pages(), asked.link, *games, *reviews, sheet, f"{sheet}1/"]


def visible_text(page):
    labels = [tag["aria-label"] for tag in page.select("[aria-label]")]
    for unread in page.select("script, svg, textarea"):
        unread.decompose()
    for isolated in page.select("bdi"):
        isolated.replace_with(f"\u2068{isolated.text}\u2069")
    for block in page.select(
        "p, li, td, th, div, h1, h2, dd, dt, b, small, span, a, button, label"
    ):
        block.append("\n")
    return "\n".join([page.text, *labels])


TYPOGRAPHY = {
    "a Latin digit": r"[0-9]",
    "an Arabic letter or digit": r"[\u064a\u0643\u0649\u0660-\u0669]",
    "a suit as a character": r"[♠♣♥♦]",
    "Latin punctuation": r"[,;?\"]",
    "an untranslated word": r"\b(?!English|JSON)[A-Za-z]{2,}",
    "a space where a half-space belongs": r"(?<!\w)ن?می \w|\w (ها|های|هایی|تر|ترین)(?!\w)",
    "a missing half-space": r"(?<!\w)ن?می(شو|کن|گیر|توان|رس|مان|زن|ده)|کارتها",
    "a space before punctuation": r"[\w\u2069] [،؛؟!.:]",
    "a stray half-space": r"\u200c\s|\s\u200c|\u200c\u200c",
    "a bare pair of scores": r"[۰-۹]+ ?[-–] ?[۰-۹]+",
    "a sum that is not isolated": r"(?m)^[^\u2068\n]*[۰-۹] ?[+=]",
    "a plural after a numeral": r"(?<!\S)[۰-۹]+ (کارت‌ها|امتیازها|سورها)",
    "a count that reads as a card": r"(?<![۰-۹])(۱۱|۱۲|۱۳|۰|۱) (خاج|خشت|دل|پیک)\b(?!:)",
    "a word outside the vocabulary": r"پخش آخر|(?<!\w)شما(?!\w)",
}


def test_every_page_is_well_formed_and_typeset_persian(visitor, urls):
    for url in urls:
        response = visitor.get(url, headers={"Accept-Language": "en"})
        page = soup(response)
        assert "default-src 'self'" in response["Content-Security-Policy"]
        assert "unsafe" not in response["Content-Security-Policy"]
        assert not page.select("[style], style, script:not([src]), [onclick]"), url
        assert (page.html["lang"], page.html["dir"], len(page.select("h1"))) == ("fa", "rtl", 1), (
            url
        )
        ids = [tag["id"] for tag in page.select("[id]")]
        assert len(ids) == len(set(ids)), url
        for tag in page.select("[src], link[rel=stylesheet], link[rel=preload]"):
            assert tag.get("src", tag.get("href")).startswith("/static/"), url
        for english in page.select("[data-state=en] [lang=en]"):
            english.decompose()
        text = visible_text(page)
        for fault, pattern in TYPOGRAPHY.items():
            found = re.search(pattern, text)
            assert not found, (
                f"{url} has {fault}: {text[max(found.start() - 30, 0) : found.end() + 30]}"
            )


def test_every_page_has_an_english_twin_that_stays_in_english(visitor, urls):
    for url in urls:
        page = soup(visitor.get(f"/en{url}".replace("سور", "sur")))
        assert (page.html["lang"], page.html["dir"], len(page.select("h1"))) == ("en", "ltr", 1), (
            url
        )
        assert page.select_one("[data-language]")["href"].partition("?")[0] == url.partition("?")[0]
        for persian in page.select("[lang=fa]"):
            persian.decompose()
        assert all(a["href"].startswith("/en/") for a in page.select("a[href^='/']")), url
        assert not re.search("[\u0600-\u06ff]", re.sub("مریم|علی", "", visible_text(page))), url


def test_the_sitemap_lists_pages_that_name_themselves_and_their_twins(visitor):
    assert "Sitemap: http://testserver/sitemap.xml" in visitor.get("/robots.txt").text
    listed = re.findall("<loc>(.*?)</loc>", visitor.get("/sitemap.xml").text)
    assert all(visitor.get(url).status_code == 200 for url in listed)
    descriptions = set()
    for url in (url for url in listed if re.search("/lessons/.", url)):
        page = soup(visitor.get(url))
        assert page.select_one("link[rel=canonical]")["href"] == url
        assert {link["hreflang"] for link in page.select("link[hreflang]")} == {
            "fa",
            "en",
            "x-default",
        }
        descriptions.add(page.select_one("meta[name=description]")["content"])
    assert len(descriptions) == 2 * len(course.pages())


def test_every_translation_is_typeset_persian(settings):
    with (settings.BASE_DIR / "locale/fa/LC_MESSAGES/django.po").open("rb") as file:
        messages = list(read_po(file))[1:]
    for message in messages:
        text = message.string if isinstance(message.string, str) else "\n".join(message.string)
        text = re.sub(r"</?bdi>", "", text)
        text = re.sub(r"\{\w+\}|%\(\w+\)s", "\u2068\u2069", text)
        for fault, pattern in TYPOGRAPHY.items():
            assert not re.search(pattern, text), f"{message.id!r} has {fault}"


def test_merely_reading_writes_no_row(db):
    crawler = Client()
    with CaptureQueriesContext(connection) as queries:
        for url in [*public_pages(), "/account/data/", "/lessons/sur/quiz/"]:
            status = crawler.get(url, follow=True).status_code
            assert status == (404 if url == "/nowhere/" else 200), url
    assert [query["sql"] for query in queries if not query["sql"].startswith("SELECT")] == []


def test_no_migration_is_pending(db):
    call_command("makemigrations", check=True, dry_run=True, verbosity=0)


def test_a_fragment_is_never_mistaken_for_its_page(visitor):
    for url in ("/exercises/sur/", start_game(visitor).get_absolute_url(), "/lessons/sur/?try=3"):
        fragment = visitor.get(url, headers=HTMX)
        restored = visitor.get(url, headers=HTMX | {"HX-History-Restore-Request": "true"})
        assert "HX-Request" in fragment["Vary"]
        assert (bool(soup(fragment).html), bool(soup(restored).html)) == (False, True)


def test_a_stale_form_is_offered_again_with_its_answer(db):
    client = Client(enforce_csrf_checks=True, headers={"Origin": "http://testserver"})
    link = sur_question().link
    refused = client.post(link, {"answer": "5", "csrfmiddlewaretoken": "old"})
    again = {field["name"]: field["value"] for field in soup(refused).select("main form input")}
    assert refused.status_code == 403
    assert soup(client.post(link, again, follow=True)).select(".verdict.right")


def test_another_sites_form_is_not_offered_again(db):
    client = Client(enforce_csrf_checks=True, headers={"Origin": "https://elsewhere.example"})
    refused = client.post("/account/delete/", {"sure": "on"})
    assert refused.status_code == 403
    assert not soup(refused).select("main form")


@pytest.mark.parametrize(
    ("url", "status", "title"),
    [
        ("/nowhere/", 404, "صفحه پیدا نشد"),
        ("/account/sign-out/", 405, "این نشانی مستقیم باز نمی‌شود"),
        ("/exercises/chess/", 404, "صفحه پیدا نشد"),
    ],
)
def test_a_refusal_reaches_htmx_as_a_notice_and_never_as_a_page(visitor, url, status, title):
    response = visitor.get(url, headers=HTMX)
    assert response["HX-Retarget"] == "#notice"
    assert (response.status_code, soup(response).select_one(".notice b").text) == (status, title)
    assert not soup(response).html
    assert soup(visitor.get(url)).h1.text == title


def test_a_fault_gets_a_persian_page(db, monkeypatch):
    monkeypatch.setattr("tutorial.lessons.progress.Course.of", lambda request: 1 / 0)
    response = Client(raise_request_exception=False).get("/")
    assert (response.status_code, soup(response).h1.text) == (500, "مشکلی پیش آمد")
