"""Every page and state of the site. Each tour yields a name with the page in that state."""

from uuid import uuid4

from tests.browser.acts import deal, play_a_card, play_to_the_end, press
from tutorial.exercises.kinds import KINDS
from tutorial.lessons.course import CONTENT_DIR

PLAIN_PAGES = """
    / /lessons/ /exercises/ /exercises/mistakes/ /exercises/test/ /play/?coach=1 /play/games/
    /play/load/ /play/bots/ /progress/ /account/ /account/sign-in/ /account/recover/
    /account/delete/ /referee/ /referee/match/ /rules/home/ /settings/ /offline/ /search/?q=sur
    /search/?q=zzz /nowhere/
""".split()


def plain_pages(page, prefix):
    for path in PLAIN_PAGES:
        page.goto(prefix + path)
        yield path


def lessons(page, prefix):
    for file in sorted((CONTENT_DIR / "fa").glob("*.md")):
        page.goto(f"{prefix}/lessons/{file.stem.partition('-')[2]}/")
        yield file.stem


def answer_anyhow(page):
    for _step in range(6):
        if page.locator(".verdict").count():
            return
        if (number := page.locator("input[type=text]")).count():
            number.fill("3")
        for side, fieldset in enumerate(page.locator(".contender").all()):
            fieldset.locator("input").nth(side).check()
        if (cards := page.locator(".place input")).count():
            cards.last.check()
        press(page, "#question form :is(.button:not([value=add]), .choice)")
        if page.locator(".message").count():
            for hint in "123":
                press(page, f"[name=hint][value='{hint}']")


def exercises(page, prefix):
    for kind in KINDS:
        page.goto(f"{prefix}/exercises/{kind}/?level=3")
        if kind == "capture":
            press(page, "[name=hint]")
        yield kind
        answer_anyhow(page)
        yield f"{kind}, answered"
    page.goto(f"{prefix}/exercises/score/")
    press(page, "#question form .button")
    yield "an unreadable answer"
    page.route("**/q/**", lambda route: route.fulfill(status=500), times=1)
    press(page, "#question form .button")
    yield "a fault's notice"
    for path in ("/exercises/mistakes/", "/progress/"):
        page.goto(prefix + path)
        yield f"{path}, in use"
    page.goto(f"{prefix}/exercises/test/")
    page.click("main .button")
    yield "a test"


def table(page, prefix):
    deal(page, 4, prefix)
    press(page, ".own-seat .button")
    yield "a refused move"
    for _stage in range(2):
        press(page, "[name=hint]")
    yield "a hint"
    press(page, ".own-seat .button")
    page.locator("#table summary").last.click()
    page.check("[name=memory]")
    page.locator("#table details .button").first.click()
    play_a_card(page)
    yield "mid-round, with card memory"
    play_to_the_end(page)
    yield "the end"
    game = page.url
    page.goto(f"{game}review/")
    page.wait_for_selector(".losses")
    for summary in page.locator("summary").all():
        summary.click()
    yield "a review"
    page.context.clear_cookies()
    page.goto(game)
    yield "someone else's game"


def referee_and_account(page, prefix):
    for path in (
        "captures/?table=2h+4d+2+6+jack&card=5",
        "captures/?table=zzz",
        "count/?clubs-0=7&ten_of_diamonds-0=1&cards-0=26",
        "count/?clubs-0=14&players=4",
    ):
        page.goto(f"{prefix}/referee/{path}")
        yield path
    page.goto(f"{prefix}/referee/match/?players=4")
    page.click("main form .button")
    page.click(".lead .button")
    yield "counting a round"
    page.fill("[name=clubs-0]", "5")
    page.locator("main form .button").first.click()
    yield "a score sheet"
    page.goto(f"{prefix}/account/sign-up/")
    page.click("main .button")
    yield "a refused sign-up"
    page.fill("[name=name]", f"tour {uuid4().hex[:8]}")
    page.fill("[name=password]", "a good password")
    page.click("main .button")
    yield "a recovery code"
    page.goto(f"{prefix}/lessons/a-full-round/?try=1&step=48")
    yield "the lesson's round, ended"


TOURS = [plain_pages, lessons, exercises, table, referee_and_account]
