"""Every page and state of the site. Each tour yields a name with the page in that state."""

from urllib.parse import urlsplit
from uuid import uuid4

from tests.browser import circles, evenings, guided, reviewing
from tests.browser.acts import deal, open_the_menu, play_a_card, play_to_the_end, press, settle
from tests.browser.answering import quiz_on
from tests.browser.friends import another_browser, invite, take_a_seat
from tests.browser.puzzles import solve_by_tapping
from tests.puzzles import address, banked, worst_move
from tutorial.exercises.kinds import KINDS
from tutorial.lessons.course import CONTENT_DIR

PLAIN_PAGES = """
    / /lessons/ /exercises/ /exercises/mistakes/ /exercises/test/ /play/?coach=1 /play/games/
    /play/load/ /play/bots/ /progress/ /account/ /account/sign-in/ /account/recover/
    /account/delete/ /referee/ /referee/match/ /rules/ /rules/home/ /settings/ /search/?q=sur
    /search/?q=zzz /lessons/ready/?name=Sara /exercises/drills/ /nowhere/ /offline/
""".split()


def plain_pages(page, prefix):
    for path in PLAIN_PAGES:
        page.goto(prefix + path)
        yield path
    yield from offline_page(page, prefix)


def offline_page(page, prefix):
    """It stands at other pages' addresses, as the service worker would put it."""
    stored = page.request.get(f"{prefix}/offline/").text()
    page.route("**/health/", lambda route: route.abort())
    page.route("**/away/", lambda route: route.fulfill(body=stored, content_type="text/html"))
    page.goto("/away/" if prefix else "/en/away/")
    yield "a language that is not stored"
    page.goto(f"{prefix}/away/")
    yield "no connection"
    page.route("**/away/", lambda route: route.fulfill(status=204))
    page.unroute("**/health/")
    page.wait_for_selector("h1 [data-state=online]")
    yield "the network is back"


def lessons(page, prefix):
    for file in sorted((CONTENT_DIR / "fa").glob("*.md")):
        page.goto(f"{prefix}/lessons/{file.stem.partition('-')[2]}/")
        settle(page)
        yield file.stem
    page.goto(f"{prefix}/lessons/the-game/steps/")
    yield "a lesson's first step"
    page.check("input[value='6H']")
    press(page, "main .button")
    yield "a step, answered"
    page.goto(f"{prefix}/lessons/sur/steps/6/?rules=home")
    yield "a step where the reader's rules differ"
    page.goto(f"{prefix}/lessons/scoring/quiz/")
    for state in ("a lesson's question, missed once", "and missed twice"):
        page.fill("#question [name=answer]", "99")
        press(page, "#question .button")
        yield state
    page.goto(f"{prefix}/lessons/jack-queen-king/quiz/")
    for area, asked in quiz_on(page):
        for card in asked.solution():
            area.locator(f"input[value='{card}']").check()
        press(page, "#question .button")
    yield "a lesson's stars"
    page.goto(f"{prefix}/lessons/")
    for fold in page.locator("main summary").all():
        fold.click()
    yield "the path, unfolded"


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
            while page.locator("[name=hint]").count():
                press(page, "[name=hint]")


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
    for path in ("/exercises/mistakes/", "/exercises/drills/"):
        page.goto(prefix + path)
        yield f"{path}, in use"
    page.goto(f"{prefix}/exercises/test/")
    page.click("main .button")
    yield "a test"


def todays_exercises(page):
    while page.locator("#question").count():
        answer_anyhow(page)
        press(page, "[data-today]")


def insights(page, prefix):
    page.goto(f"{prefix}/today/?without=lesson")
    answer_anyhow(page)
    yield "an answer in today's practice"
    todays_exercises(page)
    yield "the end of today's practice"
    page.goto(f"{prefix}/")
    yield "home, for a learner"
    deal(page, 2, prefix)
    play_to_the_end(page)
    page.goto(f"{prefix}/progress/")
    page.wait_for_selector("[data-rounds-needed='4']", timeout=60_000)
    yield "progress, after a round"
    for _round in range(4):
        deal(page, 2, prefix)
        play_to_the_end(page)
    page.goto(f"{prefix}/progress/")
    page.wait_for_selector("[data-strength]", timeout=120_000)
    yield "progress, with a strength"


def table(page, prefix):
    page.goto(f"{prefix}/play/")
    page.click(".more > summary")
    yield "the lobby, with more"
    deal(page, 4, prefix)
    press(page, ".own-seat .button")
    yield "a refused move"
    for _stage in range(2):
        press(page, "[name=hint]")
    yield "a hint"
    press(page, ".own-seat .button")
    open_the_menu(page)
    page.click(".options summary")
    page.click(".rules summary")
    yield "the table's menu"
    page.check("[name=memory]")
    page.locator(".options .button").first.click()
    play_a_card(page)
    page.press("[data-read-table]", "Enter")
    yield "mid-round, with card memory, read out"
    play_to_the_end(page)
    page.click(".ledger-fold summary")
    yield "the end"
    game = page.url
    press(page, ".next-step button")
    page.goto(f"{page.url}resign/")
    yield "asked before resigning"
    press(page, "main .danger")
    yield "resigned"
    for path in ("/play/", "/play/games/"):
        page.goto(prefix + path)
        yield f"{path}, in use"
    page.context.clear_cookies()
    page.goto(game)
    yield "someone else's game"


def review(page, prefix):
    reviewing.open_review(page, prefix)
    for summary in page.locator("summary").all():
        summary.click()
    yield "a review's summary"
    press(page, ".all-moves a")
    yield "a mistake"
    press(page, "[data-answer]")
    yield "a mistake and its answer"
    press(page, "[data-line]")
    yield "a likely reply"
    page.goto(page.url.partition("?")[0] + "?move=1&retry=1")
    yield "a retry"
    page.goto(page.url.partition("?")[0] + "?move=21&answer=1")
    page.evaluate("document.querySelector('.in-depth').open = true")
    yield "a last deal, worked out"
    page.goto(f"{prefix}/analysis/?draft=1&more=1&hand=4s+9+K&table=7+Q")
    yield "a remembered position"
    press(page, ".at-hand .button")
    yield "the analysis board"
    page.goto(f"{prefix}/analysis/?hand=4c&table=7h,K,2&deal=3&seat=1")
    yield "a deal's last card"


def first_hand_and_real_cards(page, prefix):
    page.goto(f"{prefix}/play/first/?rules=online")
    yield "the first card"
    for card, state in (("5S", "another card than was asked for"), ("AH", "a step to read")):
        page.check(f"input[value='{card}']")
        press(page, guided.CONFIRM)
        yield state
    guided.finish_the_first_hand(page)
    yield "the first hand's count"
    page.goto(f"{prefix}/play/real/")
    yield "before real cards"
    for is_clean in (False, True):
        guided.deal_real_cards(page, prefix)
        guided.hurry_to_the_count(page, calls_wrongly=not is_clean)
        yield "a pile to count"
        page.fill("[name=answer]", str(guided.own_score(page)))
        press(page, "main form .button")
        yield "ready" if is_clean else "what to practise"
    guided.deal_real_cards(page, prefix)
    yield "real cards"


def referee_and_account(page, prefix):
    for path in (
        "captures/?table=2h+4d+2+6+jack&card=5",
        "captures/?table=zzz",
        "captures/?table=دو+شاه&card=9",
        "count/?clubs-0=7&ten_of_diamonds-0=1&cards-0=26",
        "count/?clubs-0=14&players=4",
    ):
        page.goto(f"{prefix}/referee/{path}")
        yield path
    page.goto(f"{prefix}/referee/match/?players=4")
    page.click("main form .button")
    page.click(".lead .button")
    page.check("[name=clubs-0][value='5']")
    page.click("[data-save]")
    page.wait_for_selector("[name=sure]")
    yield "counting a round, and a question about it"
    page.click("[name=sure]")
    page.wait_for_selector(".ledger")
    yield "a score sheet"
    page.goto(f"{page.url}rules/?preset=online")
    yield "a score sheet's rules"
    page.click("main .actions .button")
    page.wait_for_selector("[data-unsettled]")
    yield "a score sheet that asks about surs"
    page.click("a[href$='/players/']")
    yield "correcting the names"
    page.goto(f"{prefix}/referee/match/?rules=online")
    page.click("main form .button")
    page.click(".lead .button")
    for key in ("[name=clubs-0][value='7']", "[name=ten_of_diamonds][value='0']"):
        page.check(key)
    page.click("[data-save]")
    page.click("[name=sure]")
    page.wait_for_selector("select")
    yield "a tie on a score sheet"
    page.goto(f"{prefix}/account/")
    page.click("main summary")
    damaged = b'{"format": 1, "learner": null, "games": [{}], "lessons": [1]}'
    page.set_input_files("[name=file]", {"name": "a.json", "mimeType": "", "buffer": damaged})
    yield "loading a download"
    page.click("details .button")
    page.wait_for_selector("section[role=alert]")
    yield "what was not loaded"
    page.goto(f"{prefix}/account/sign-up/")
    page.click("main .button")
    yield "a refused sign-up"
    page.fill("[name=name]", f"tour {uuid4().hex[:8]}")
    page.fill("[name=password]", "a good password")
    page.click("main .button")
    yield "a recovery code"
    page.goto(f"{prefix}/lessons/a-full-round/?try=1&step=48")
    yield "the lesson's round, ended"


def friends(page, prefix):
    link = invite(page, prefix=prefix, players=4, partners="on")
    with another_browser(page) as friend:
        take_a_seat(friend, link, "Ali")
        page.wait_for_selector("[name=free]")
        for summary in page.locator("main summary").all():
            summary.click()
        yield "a waiting room"
        press(page, "[name=cancel]")
        yield "a cancelled invitation"
        page.goto(invite(friend, "Ali", prefix))
        yield "an invitation"
        press(page, "main form .button")
        friend.wait_for_selector("#table")
        play_a_card(friend)
        press(friend, "[value=ask]")
        friend.click(".table-talk summary")
        press(friend, "[value=oops]")
        page.wait_for_selector(".heard p")
        page.click(".table-talk summary")
        yield "asked to take back"
        table = page.url
        open_the_menu(page)
        press(page, "a[href*='/seat/']")
        yield "a private link"
        page.goto(table)
        friend.goto(f"{friend.url}resign/")
        press(friend, "main .danger")
        page.wait_for_selector("#table [data-running-score]")
        yield "a friend has resigned"
        press(friend, "[value=ask]")
        page.wait_for_selector("[value=agree]")
        page.click("[value=agree]", trial=True)
        page.context.set_offline(True)
        page.wait_for_selector(".cut-off")
        yield "a rematch is offered, and the connection is lost"
        page.context.set_offline(False)
    page.goto(f"{prefix}/play/one-phone/")
    page.click(".names summary")
    yield "one phone's form"
    press(page, "main form .button")
    yield "a cover"
    press(page, "[name=uncover]")
    page.evaluate("dispatchEvent(new Event('pagehide'))")
    yield "a hand that was covered on the phone"
    invite(page, prefix=prefix)
    private = page.locator("a[href*='/seat/']").get_attribute("href")
    page.goto(f"{prefix}/account/sign-up/?next={private}")
    page.fill("[name=name]", f"tour {uuid4().hex[:8]}")
    page.fill("[name=password]", "a good password")
    for _form in range(2):
        press(page, "main .button")
    yield "an account's private link"
    page.goto(f"{prefix}/account/")
    press(page, "form[action$='/sign-out/'] .button")
    page.goto(private)
    yield "an account's private link, in another browser"


#: As long as a name may be.
LONG_NAMES = ("Mohammadreza Hoseini", "محمدحسین میرعبداللهی", "Amirhossein Ghorbani")


def keeping_a_circle(page, prefix):
    page.goto(f"{prefix}/circles/")
    page.fill("[name=code]", "۱۲۳")
    press(page, "main form .button")
    yield "no circle yet, and a refused code"
    page.goto(f"{prefix}/circles/new/")
    yield "a new circle"
    circle = circles.make_a_circle(page, prefix, "Khanevadeye Hoseinis", LONG_NAMES[0])
    page.goto(circle.url)
    yield "a keeper alone"
    page.goto(f"{circle.url}add/")
    page.fill("[name=names]", f"{LONG_NAMES[1]}\n{LONG_NAMES[1]}")
    press(page, "main form .button")
    yield "a refused list of names"
    circles.add_names(page, circle, *LONG_NAMES[1:], "Ali", "مینا")
    keys = circles.keys_in(page, circle)
    for pair in (keys[:2], keys[1:3], keys[::4]):
        circles.win_on_one_phone(page, circle, pair)
    page.goto(f"{circle.url}results/")
    press(page, "[name=strike]")
    yield "results, with one struck out"
    page.goto(f"{circle.url}people/{keys[1]}/")
    unfold_all(page)
    yield "a member's page"
    page.goto(f"{circle.url}settings/")
    unfold_all(page)
    yield "a circle's settings"
    page.goto(f"{circle.url}together/")
    press(page, "[name=on_a_sheet]")
    yield "too few for one room"
    for box in page.locator("[name=players]").all()[:4]:
        box.check()
    press(page, "[name=on_a_sheet]")
    yield "asked who is whose partner"
    press(page, "[name=partner]")
    yield "a sheet that counts in a circle"
    with another_browser(page) as first, another_browser(page) as second:
        circles.let_in(page, circle, Ali=first)
        first.context.clear_cookies()
        circles.post(first, circle.link, name="Ali")
        circles.post(second, circle.link, name=LONG_NAMES[2])
    page.goto(circle.url)
    yield "standings, and askers who have namesakes"


def unfold_all(page):
    for summary in page.locator("main summary").all():
        summary.click()


def playing_in_a_circle(page, prefix):
    with circles.after_a_game_by_link(page, prefix, name="") as friend:
        yield "offered a circle after a game"
        circle = circles.make_a_circle(friend, prefix, "Khanevadeye Hoseinis", LONG_NAMES[0])
        page.goto(prefix + urlsplit(circle.link).path, referer=page.url)
        yield "invited to a circle"
        page.fill("[name=name]", LONG_NAMES[1])
        press(page, "main form .button")
        yield "waiting to be let in"
        with another_browser(page) as third:
            circles.let_in(friend, circle, **{LONG_NAMES[2]: third})
            for path in ("/", "/play/"):
                page.goto(prefix + path)
                yield f"{path}, with a circle's entry"
            page.goto(f"{prefix}/circles/")
            circles.start_a_game(circle, friend)
            # It is faint for as long as it takes no tap.
            page.click(f"{circles.CALL} .button", trial=True)
            yield "a call over the list of circles"
            page.goto(circle.url)
            yield "a circle's open table"
            table = circles.start_a_game(circle, third)
            page.wait_for_selector("[data-games]")
            yield "a game going on in a circle"
            circles.make_moves(table, [friend, third], 6)
            press(page, "[data-games] a")
            yield "watching"
            circles.make_moves(table, [friend, third], 42)
            page.wait_for_selector(".ending")
            yield "watching, at the end"


def hosting_an_evening(page, prefix):
    page.goto(f"{prefix}/evenings/")
    yield "a new evening"
    evening = evenings.start_an_evening(page, [*LONG_NAMES, "Ali", "مینا"], prefix)
    page.reload()
    page.fill("[name=names]", "Ali\nمینا")
    page.check("[name=teams][value=partners]")
    press(page, ".new-evening .button")
    press(page, "main summary")
    yield "earlier evenings, and too few for partners"
    page.goto(evening.url)
    unfold_all(page)
    yield "a first stage, and its QR code"
    press(page, f"{evenings.TABLES} a")
    unfold_all(page)
    yield "a table, for the host"
    evenings.type_totals(page, 10, 10)
    yield "the host's equal totals"
    evenings.type_totals(page, 10, 11)
    yield "the host's doubted totals"
    evenings.play_the_stage(page, evening)
    page.goto(evening.url)
    yield "between stages"
    press(page, "[name=go_on]")
    leaver = evenings.guests_of(page, evening)[LONG_NAMES[0]]
    page.goto(leaver)
    yield "one guest"
    press(page, "[name=has_left]")
    unfold_all(page)
    yield "a later stage, and someone has left"
    page.goto(evening.guests)
    press(page, "main form .button")
    yield "the guests, and a refused list"
    page.goto(leaver)
    yield "a guest who has left"
    circles.post(page, evening.url, stop=1)
    page.goto(evening.url)
    yield "the champion, for the host"
    circle = circles.make_a_circle(page, prefix, "Khanevadeye Hoseinis", LONG_NAMES[0])
    circles.add_names(page, circle, *LONG_NAMES[1:])
    page.goto(circle.url)
    press(page, "a[href*='/evenings/from/']")
    yield "a new evening in a circle"
    page.check("[name=system][value=knockout]")
    press(page, ".new-evening .button")
    yield "a circle's knockout"
    page.goto(circle.url)
    yield "a circle with an evening"


def changes_at_an_evening(page, prefix):
    page.goto(f"{prefix}/referee/")
    names = [*LONG_NAMES, *evenings.NAMES[11:16]]
    evening = evenings.start_an_evening(page, names, prefix, teams="partners", length="match")
    page.reload()
    yield "the referee, with an evening"
    page.goto(evenings.guests_of(page, evening)[LONG_NAMES[0]])
    page.fill("[name=substitute]", LONG_NAMES[2])
    press(page, "[name=has_left]")
    yield "a refused substitute"
    table = evenings.tables_of(page, evening)[0]
    page.goto(f"{circles.post(page, f'{table}start/')}1/?by=totals")
    evenings.type_totals(page, 12, 8)
    press(page, ".lead a.button")
    evenings.type_totals(page, 25, 15)
    yield "the totals so far were typed"
    page.goto(circles.post(page, f"{table}sit/", seat=0))
    yield "waiting for an evening's table"
    circles.post(page, evening.guests, names="Ali, مینا")
    for _stage in range(4):
        evenings.play_the_stage(page, evening, 64, 41)
        evenings.go_on(page, evening)
    page.goto(evening.url)
    yield "a later stage, with a team of three"
    page.goto(f"{evening.board}again/")
    yield "the same people again"


def a_guest_at_an_evening(page, prefix):
    page.goto(f"{prefix}/referee/")
    with another_browser(page) as host:
        names = [*LONG_NAMES, *evenings.NAMES[11:19]]
        evening = evenings.start_an_evening(host, names, prefix, teams="partners", stages=3)
        first, second = evenings.tables_of(host, evening)
        circles.post(host, second, **evenings.totals(13, 12))
        page.goto(evening.room, referer=page.url)
        yield "the room's page, with partners"
        page.set_viewport_size({"width": 1280, "height": 720})
        yield "on a television"
        page.goto(first, referer=page.url)
        unfold_all(page)
        yield "a table, for a guest"
        press(page, "[data-keep-score]")
        sheet = page.url
        yield "a table's sheet"
        press(page, ".lead a.button")
        press(page, ".heading a")
        evenings.type_totals(page, 10, "")
        yield "a total is missing"
        evenings.type_totals(page, 10, 11)
        yield "typed totals, and a doubt"
        evenings.type_totals(page, 10, 10)
        yield "a typed tie"
        circles.post(host, first, winner=1)
        page.goto(sheet)
        yield "a sheet that differs from the host's result"
        page.goto(second, referer=page.url)
        yield "a decided table, for a guest"
        circles.post(host, evening.url, stop=1)
    page.goto(evening.board, referer=page.url)
    yield "the champion"
    page.set_viewport_size({"width": 1280, "height": 720})
    yield "the champion, on a television"


def puzzles(page, prefix):
    page.goto(prefix + address(banked()))
    yield "a puzzle"
    press(page, "[name=hint]")
    press(page, ".own-seat .button")
    yield "a puzzle's hint, and a refused move"
    page.goto(f"{prefix}/puzzles/daily/")
    solve_by_tapping(page, worst_move)
    yield "the daily puzzle, missed"
    for summary in page.locator("main summary").all():
        summary.click()
    yield "a puzzle's result, unfolded"
    page.goto(f"{prefix}/puzzles/themes/last-deal/")
    yield "a last deal"
    solve_by_tapping(page)
    yield "a last deal, solved"
    page.goto(f"{prefix}/puzzles/themes/")
    yield "the puzzles' themes"


TOURS = [
    plain_pages,
    lessons,
    exercises,
    puzzles,
    insights,
    table,
    review,
    referee_and_account,
    first_hand_and_real_cards,
    friends,
    keeping_a_circle,
    playing_in_a_circle,
    hosting_an_evening,
    changes_at_an_evening,
    a_guest_at_an_evening,
]
