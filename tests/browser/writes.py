"""Every form that writes. Each is reached, yielded to be sent, and then checked to count once."""

from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urljoin
from uuid import uuid4

from playwright.sync_api import expect

from tests.browser import circles, evenings, guided
from tests.browser.acts import confirm_every_move, deal, play_a_card, press
from tests.browser.friends import another_browser, invite, start_with_a_friend
from tests.browser.puzzles import in_order, view_shown
from tests.puzzles import address, banked, worst_move

STORED = Path(__file__).parents[1] / "stored"
RECORD = (STORED / "record-1.txt").read_text(encoding="utf-8")
PASSWORD, NEW_PASSWORD = "a good password", "a better password"
MAIN = "main form[method=post] .button"

#: Each way of writing, and the name of the route that it posts to.
WRITES = {}


@dataclass(frozen=True)
class Form:
    button: str = MAIN
    #: By selector: the text to type, a file to choose, or True for a tick.
    entries: dict = field(default_factory=dict)


def writes(route):
    return lambda write: WRITES.setdefault(write, route) and write


def enter(page, entries):
    for selector, value in entries.items():
        control = page.locator(selector).first
        if value is True:
            control.check()
        elif isinstance(value, Path):
            control.set_input_files(value)
        elif selector.startswith("select"):
            control.select_option(value)
        else:
            control.fill(value)


def send(page, form):
    enter(page, form.entries)
    press(page, form.button)


def stored(page, part):
    return page.request.get("/account/data/").json()[part]


def expect_turn(page, turn):
    expect(page.locator("[name=turn]").first).to_have_value(str(turn))


# Learning


@writes("lessons:quiz")
def answering_a_lessons_question(page):
    page.goto("/lessons/scoring/quiz/")
    yield Form("#question .button", {"#question [name=answer]": "۹۹"})
    expect(page.locator(".second-try")).to_be_visible()
    assert [each["marks"]["0"]["misses"] for each in stored(page, "quizzes")] == [1]
    assert [each["answer"] for each in stored(page, "attempts")] == [["۹۹"]]


@writes("exercises:question")
def answering(page):
    page.goto("/exercises/score/")
    yield Form(entries={"input[name=answer]": "۹۹"})
    expect(page.locator(".verdict.wrong")).to_be_visible()
    assert [each["answer"] for each in stored(page, "attempts")] == [["۹۹"]]


@writes("exercises:question")
def taking_a_hint(page):
    page.goto("/exercises/find-the-sur/")
    yield Form("[name=hint]", {".hand input": True})
    expect(page.locator(".hint")).to_have_count(1)
    assert [each["hints"] for each in stored(page, "attempts")] == [1]


def a_puzzles_move(page):
    move = worst_move(view_shown(page))
    yield Form(".own-seat .button", {f".move [value='{card}']": True for card in in_order(move)})
    expect(page.locator(".verdict.wrong")).to_be_visible()
    assert [each["moves"] for each in stored(page, "puzzle_attempts")] == [str(move)]


@writes("puzzles:puzzle")
def answering_a_puzzle(page):
    page.goto(address(banked()))
    confirm_every_move(page)
    yield from a_puzzles_move(page)


@writes("puzzles:puzzle")
def taking_a_puzzles_hint(page):
    page.goto(address(banked()))
    yield Form("[name=hint]")
    expect(page.locator("[name=hint]")).to_have_attribute("value", "answer")
    assert [each["hinted"] for each in stored(page, "puzzle_attempts")] == [True]


def starting_a_run(page, mode):
    page.goto(f"/exercises/{mode}/")
    yield Form()
    expect(page.locator("#question")).to_be_visible()
    assert [(each["mode"], each["answered"]) for each in stored(page, "runs")] == [(mode, 0)]


@writes("exercises:test")
def starting_the_test(page):
    yield from starting_a_run(page, "test")


@writes("exercises:streak")
def starting_a_streak(page):
    yield from starting_a_run(page, "streak")


@writes("exercises:run")
def answering_in_a_run(page):
    answerable = "#question :is(.choice, [value=nothing])"
    while not page.locator(answerable).count():
        page.context.clear_cookies()
        page.goto("/exercises/test/")
        send(page, Form())
    yield Form(answerable)
    expect(page.locator(".verdict")).to_be_visible()
    assert [each["answered"] for each in stored(page, "runs")] == [1]


# The first hand and real cards


@writes("guided:first")
def playing_the_very_first_card(page):
    page.goto("/play/first/?rules=online")
    yield Form(guided.CONFIRM, guided.ticks("AH"))
    expect(page.locator(".onward")).to_be_visible()
    assert [each["moves"] for each in stored(page, "games")] == [["AH:TD", "4H"]]


@writes("guided:first_round")
def making_the_first_eleven(page):
    page.goto("/play/first/?rules=online")
    send(page, Form(guided.CONFIRM, guided.ticks("AH")))
    page.goto(f"{page.url}?read=1")
    yield Form(guided.CONFIRM, guided.ticks("5S", "6H"))
    expect_turn(page, 4)
    assert [len(each["moves"]) for each in stored(page, "games")] == [4]


@writes("guided:real")
def dealing_real_cards(page):
    page.goto("/play/real/")
    yield Form()
    expect_turn(page, 0)
    assert len(stored(page, "games")) == 1


@writes("guided:real_round")
def playing_a_real_card(page):
    guided.deal_real_cards(page)
    move, is_sur = guided.a_right_move(page.content())
    yield Form(guided.SUR if is_sur else guided.CONFIRM, guided.ticks(move.card, *move.taken))
    expect_turn(page, 2)
    assert [len(each["moves"]) for each in stored(page, "games")] == [2]


@writes("guided:count")
def counting_a_real_pile(page):
    guided.deal_real_cards(page)
    guided.hurry_to_the_count(page)
    yield Form(entries={"input[name=answer]": "۹۹"})
    expect(page.locator(".slips li")).to_have_count(1)
    assert [each["said"] for each in stored(page, "real_cards")] == ["99"]


# The table


@writes("table:lobby")
def dealing(page):
    page.goto("/play/")
    yield Form(entries={"[name=level][value=strong]": True})
    expect(page.locator(".seats .name")).to_have_text("کاوه")
    assert len(stored(page, "games")) == 1


@writes("table:lobby")
def playing_from_home(page):
    page.goto("/")
    yield Form("[data-play]")
    expect(page.locator(".seats .seat")).to_have_count(1)
    assert len(stored(page, "games")) == 1


@writes("table:game")
def moving(page):
    deal(page)
    for _stage in range(2):
        press(page, "[name=hint]")
    hinted = page.locator(".move input:checked").evaluate_all("all => all.map(each => each.value)")
    confirm_every_move(page)
    yield Form(".own-seat .button", {f".move input[value='{card}']": True for card in hinted})
    expect_turn(page, 2)
    assert [len(each["moves"]) for each in stored(page, "games")] == [2]


@writes("table:game")
def taking_back(page):
    deal(page)
    for _move in range(2):
        play_a_card(page)
    yield Form("[name=undo]")
    expect_turn(page, 2)
    assert [len(each["moves"]) for each in stored(page, "games")] == [2]


@writes("table:help")
def asking_for_card_memory(page):
    deal(page)
    yield Form("form[action$='/help/'] .button", {"[name=memory]": True})
    expect(page.locator(".unseen-cards")).to_be_visible()


@writes("table:resign")
def resigning(page):
    deal(page)
    page.goto(f"{page.url}resign/")
    yield Form()
    expect(page.locator(".resigned")).to_be_visible()
    assert len(stored(page, "games")) == 1


@writes("table:load")
def loading_a_record(page):
    page.goto("/play/load/")
    yield Form(entries={"[name=text]": RECORD})
    expect(page.locator("#review #summary .win-chart")).to_be_visible()
    assert len(stored(page, "games")) == 1


def withdrawing_a_link(page, review):
    page.goto(review)
    link = page.input_value("#share-link")
    yield Form("[name=withdraw]")
    expect(page.locator(".message.success")).to_be_in_viewport()
    assert [page.request.get(each).status for each in (link, page.input_value("#share-link"))] == [
        404,
        200,
    ]
    assert [each["withdrawals"] for each in stored(page, "games")] == [1]


def a_loaded_record(page):
    page.goto("/play/load/")
    send(page, Form(entries={"[name=text]": RECORD}))
    expect(page.locator("#review #summary .win-chart")).to_be_visible()
    return page.url


@writes("review:own")
def withdrawing_a_reviews_link(page):
    yield from withdrawing_a_link(page, a_loaded_record(page))


@writes("review:of_seat")
def withdrawing_a_seats_link(page):
    yield from withdrawing_a_link(page, f"{a_loaded_record(page)}0/")


@writes("table:again")
def playing_again(page):
    page.goto("/play/load/")
    send(page, Form(entries={"[name=text]": RECORD}))
    page.goto(urljoin(page.url, "../"))
    yield Form()
    expect(page.locator(".hand input")).to_have_count(4)
    assert len(stored(page, "games")) == 2


# Friends


@writes("friends:new")
def inviting(page):
    page.goto("/play/friend/")
    yield Form(entries={"[name=name]": "سارا"})
    expect(page.locator("[data-invite]")).to_be_visible()
    assert len(stored(page, "invitations")) == 1


@writes("friends:room")
def sitting_down(page):
    link = invite(page)
    page.context.clear_cookies()
    page.goto(link)
    yield Form(entries={"[name=name]": "Ali"})
    assert [each["name"] for each in stored(page, "games")] == ["Ali"]


@writes("friends:arrange")
def giving_seats_to_bots(page):
    invite(page)
    yield Form("[name=deal]")
    expect_turn(page, 0)
    assert len(stored(page, "games")) == 1


@writes("friends:carry")
def carrying_a_seat(page):
    invite(page)
    private = page.locator("a[href*='/seat/']").get_attribute("href")
    page.context.clear_cookies()
    page.goto(private)
    yield Form()
    assert len(stored(page, "invitations")) == 1


@writes("friends:vote")
def asking_to_take_back(page):
    start_with_a_friend(page)
    play_a_card(page)
    yield Form("[value=ask]")
    assert [each["matter"] for each in stored(page, "votes")] == ["take back"]


@writes("friends:talk")
def saying_hello(page):
    start_with_a_friend(page)
    yield Form("[value=hello]")
    assert [each["phrase"] for each in stored(page, "talk")] == ["hello"]


@writes("friends:one_phone")
def dealing_on_one_phone(page):
    page.goto("/play/one-phone/")
    yield Form(entries={"[name=player-0]": "سارا"})
    expect(page.locator(".cover")).to_contain_text("سارا")
    assert len({each["id"] for each in stored(page, "games")}) == 1


# Circles


def places(page, *facts):
    return [tuple(each[fact] for fact in facts) for each in stored(page, "circles")]


def expect_members(page, count):
    expect(page.locator("[data-standings] li")).to_have_count(count)


def circle_with_a_listed_name(page):
    circle = circles.make_a_circle(page)
    circles.add_names(page, circle, "Ali")
    return circle


def circle_with_a_member(page):
    circle = circles.make_a_circle(page)
    page.goto(circle.url)
    with another_browser(page) as member:
        circles.let_in(page, circle, Ali=member)
    return circle


@writes("circles:new")
def making_a_circle(page):
    page.goto("/circles/new/")
    yield Form(entries={"[name=name]": "خانواده", "[name=own_name]": "سارا"})
    expect(page.locator("[data-invite]")).to_be_visible()
    assert places(page, "circle__name", "name") == [("خانواده", "سارا")]


@writes("circles:from_a_game")
def making_a_circle_after_a_game(page):
    with circles.after_a_game_by_link(page):
        pass
    yield Form("[data-circle-offer] .button")
    expect_members(page, 2)
    assert places(page, "is_keeper") == [(True,)]


@writes("circles:join")
def asking_to_join(page):
    circle = circles.make_a_circle(page)
    page.context.clear_cookies()
    page.goto("/circles/")
    page.goto(circle.link)
    yield Form(entries={"[name=name]": "Ali"})
    expect(page.locator("[data-waiting]")).to_be_visible()
    assert places(page, "name", "state") == [("Ali", "asking")]


@writes("circles:admit")
def letting_someone_in(page):
    circle = circles.make_a_circle(page)
    page.goto(circle.url)
    with another_browser(page) as asker:
        circles.post(asker, circle.link, name="Ali")
    page.reload()
    yield Form("[name=admit]")
    expect_members(page, 2)


@writes("circles:add")
def adding_names(page):
    page.goto(f"{circles.make_a_circle(page).url}add/")
    yield Form(entries={"[name=names]": "۱. علی\n۲. مینا"})
    expect_members(page, 3)


@writes("circles:member")
def renaming_a_member(page):
    page.goto(circles.page_of_the_latest(page, circle_with_a_listed_name(page)))
    yield Form(entries={"[name=name]": "کیان"})
    expect(page.locator("[data-standings] li").last).to_contain_text("کیان")


@writes("circles:member")
def removing_a_member(page):
    page.goto(circles.page_of_the_latest(page, circle_with_a_listed_name(page)))
    yield Form("[name=remove]")
    expect_members(page, 1)


@writes("circles:member")
def handing_a_circle_on(page):
    page.goto(circles.page_of_the_latest(page, circle_with_a_member(page)))
    yield Form("[name=hand_on]")
    assert places(page, "is_keeper") == [(False,)]


@writes("circles:settings")
def changing_a_circles_settings(page):
    page.goto(f"{circles.make_a_circle(page).url}settings/")
    yield Form(entries={"[name=name]": "خانواده", "[name=length][value=match]": True})
    assert places(page, "circle__name") == [("خانواده",)]


@writes("circles:settings")
def changing_a_circles_code(page):
    circle = circles.make_a_circle(page)
    page.goto(f"{circle.url}settings/")
    yield Form(".danger")
    shown = page.get_attribute("[data-invite]", "data-invite")
    assert [page.request.get(each).status for each in (circle.link, shown)] == [404, 200]


@writes("circles:leave")
def leaving_a_circle(page):
    page.goto(circles.page_of_the_latest(page, circles.make_a_circle(page)))
    yield Form(".danger")
    assert stored(page, "circles") == []


@writes("circles:play")
def opening_a_circles_table(page):
    circles.make_a_circle(page)
    page.goto("/")
    yield Form("[data-play-circle]")
    expect(page.locator("#room")).to_be_visible()
    assert len(stored(page, "invitations")) == 1


@writes("circles:together")
def starting_a_sheet_in_a_circle(page):
    page.goto(f"{circle_with_a_listed_name(page).url}together/")
    yield Form("[name=on_a_sheet]")
    expect(page.locator("[data-counted-in]")).to_be_visible()
    assert (the_sheet(page)["players"], len(stored(page, "lineups"))) == (["Sara", "Ali"], 1)


@writes("circles:results")
def striking_a_result_out(page):
    circle = circle_with_a_listed_name(page)
    circles.win_on_one_phone(page, circle, circles.keys_in(page, circle))
    page.goto(f"{circle.url}results/")
    yield Form("[name=strike]")
    expect(page.locator("[name=restore]")).to_be_visible()
    assert places(page, "played") == [(0,)]


# Evenings

TYPED_TOTALS = {"[name=total-0]": "۱۳", "[name=total-1]": "7"}


def logged(page, kind):
    (evening,) = stored(page, "evenings")
    return [each["event"] for each in evening["entries"] if each["event"]["kind"] == kind]


def at_an_evenings_table(page):
    page.goto(evenings.tables_of(page, evenings.start_an_evening(page))[0])


def at_a_guests_page(page):
    page.goto(evenings.guests_of(page, evenings.start_an_evening(page))["Ali"])


def between_stages(page):
    evenings.play_the_stage(page, evening := evenings.start_an_evening(page))
    page.goto(evening.url)


def changed_guests(page):
    """Each one's name and whether they have left, in the entries after the first list."""
    lists = logged(page, "listed")[1:]
    return [(name, has_left) for each in lists for _key, name, _team, has_left in each["guests"]]


@writes("evenings:new")
def starting_an_evening(page):
    page.goto("/evenings/")
    yield Form(entries={"[name=names]": "سارا\nعلی\nمینا\nامید", "[value=knockout]": True})
    expect(page.locator(evenings.TABLES)).to_have_count(2)
    assert [each["is_knockout"] for each in stored(page, "evenings")] == [True]


@writes("evenings:from_a_circle")
def starting_an_evening_in_a_circle(page):
    page.goto(circle_with_a_listed_name(page).url)
    press(page, "a[href*='/evenings/from/']")
    yield Form(entries={"[name=names]": "Sara\nAli\nMina"})
    expect(page.locator(evenings.TABLES)).to_have_count(1)
    assert len(stored(page, "evenings")) == 1


@writes("evenings:again")
def starting_an_evening_again(page):
    page.goto(f"{evenings.start_an_evening(page).board}again/")
    yield Form(entries={"[value=knockout]": True})
    assert [each["is_knockout"] for each in stored(page, "evenings")] == [False, True]


@writes("evenings:table")
def giving_a_result(page):
    at_an_evenings_table(page)
    yield Form("[data-save]", TYPED_TOTALS)
    expect(page.locator(".decided")).to_have_count(1)
    assert [(each["totals"], each["winner"]) for each in logged(page, "scored")] == [([13, 7], 0)]


@writes("evenings:host")
def drawing_the_next_stage(page):
    between_stages(page)
    yield Form("[name=go_on]")
    expect(page.locator("[data-stage='2']")).to_be_visible()
    assert [each["stage"] for each in logged(page, "drawn")] == [1, 2]


@writes("evenings:host")
def ending_an_evening_early(page):
    between_stages(page)
    yield Form("[name=stop]")
    expect(page.locator(".champion")).to_be_visible()
    assert [each["is_stopped"] for each in logged(page, "planned")] == [True]


@writes("evenings:guests")
def adding_a_late_guest(page):
    page.goto(evenings.start_an_evening(page).guests)
    yield Form(entries={"[name=names]": "کیان"})
    expect(page.locator("[data-resting]")).to_contain_text("کیان")
    assert changed_guests(page) == [("کیان", False)]


@writes("evenings:guest")
def seeing_a_guest_off(page):
    at_a_guests_page(page)
    yield Form("[name=has_left]")
    assert changed_guests(page) == [("Ali", True)]


@writes("evenings:guest")
def renaming_a_guest(page):
    at_a_guests_page(page)
    yield Form("form.panel .button", {"[name=name]": "کیان"})
    assert changed_guests(page) == [("کیان", False)]


@writes("evenings:start")
def starting_a_tables_sheet(page):
    at_an_evenings_table(page)
    yield Form("[data-keep-score]")
    expect(page.locator("[data-dealer]")).to_be_visible()
    assert len(stored(page, "score_sheets")) == 1


@writes("evenings:start")
def dealing_a_tables_game_on_one_phone(page):
    at_an_evenings_table(page)
    yield Form("[name=on_one_phone]")
    expect(page.locator(".cover")).to_be_visible()
    assert len(logged(page, "opened")) == 1


@writes("evenings:sit")
def sitting_down_at_an_evenings_table(page):
    at_an_evenings_table(page)
    yield Form("[name=seat]")
    expect(page.locator("#room")).to_be_visible()
    assert (len(logged(page, "opened")), len(stored(page, "invitations"))) == (1, 1)


@writes("evenings:remove")
def removing_an_evening(page):
    page.goto(evenings.start_an_evening(page).url)
    yield Form(".danger")
    expect(page.locator(".new-evening")).to_be_visible()
    assert stored(page, "evenings") == []


# The referee


def counts(clubs=8, aces=2, jacks=2, ten_of_diamonds=0, two_of_clubs=0):
    chosen = {"clubs-0": clubs, "aces-0": aces, "jacks-0": jacks}
    chosen |= {"ten_of_diamonds": ten_of_diamonds, "two_of_clubs": two_of_clubs}
    return {f"[name={name}][value='{value}']": True for name, value in chosen.items()}


def new_sheet(page, *rounds, rules="home"):
    page.goto(f"/referee/match/?rules={rules}")
    send(page, Form())
    for entries in rounds:
        press(page, ".lead a.button")
        send(page, Form("[data-save]", entries))


def the_sheet(page):
    (sheet,) = stored(page, "score_sheets")
    return sheet


@writes("referee:new_sheet")
def starting_a_sheet(page):
    page.goto("/referee/match/")
    yield Form(entries={"[name=player-0]": "سارا"})
    assert the_sheet(page)["players"][0] == "سارا"


@writes("referee:round")
def saving_a_round(page):
    new_sheet(page)
    press(page, ".lead a.button")
    yield Form("[data-save]", counts())
    assert [each[0]["clubs"] for each in the_sheet(page)["rounds"]] == [8]


@writes("referee:round")
def typing_a_rounds_totals(page):
    new_sheet(page)
    press(page, ".lead a.button")
    press(page, ".heading a")
    yield Form("[data-save]", TYPED_TOTALS)
    expect(page.locator("[data-score]")).to_contain_text(["۱۳", "۷"])
    assert len(the_sheet(page)["rounds"]) == 1


@writes("referee:break_tie")
def breaking_a_typed_tie(page):
    new_sheet(page, rules="online")
    press(page, ".lead a.button")
    press(page, ".heading a")
    evenings.type_totals(page, 10, 10)
    yield Form(".lead form .button", {"[name=winner][value='1']": True})
    expect(page.locator(".ledger td:last-child .ticked")).to_be_visible()


@writes("referee:remove_round")
def removing_a_round(page):
    new_sheet(page, counts(), counts(clubs=5))
    page.goto(f"{page.url}2/")
    yield Form(".danger")
    assert [each[0]["clubs"] for each in the_sheet(page)["rounds"]] == [8]


@writes("referee:break_tie")
def breaking_a_tie(page):
    new_sheet(page, counts(clubs=7, aces=0, jacks=0, two_of_clubs=1), rules="online")
    yield Form(".lead form .button", {"select[name=cards-0]": "30"})
    expect(page.locator("[data-match-winner]")).to_be_visible()


@writes("referee:players")
def correcting_a_name(page):
    new_sheet(page)
    page.goto(f"{page.url}players/")
    yield Form(entries={"[name=player-0]": "سارا"})
    assert the_sheet(page)["players"][0] == "سارا"


@writes("referee:sheets_rules")
def correcting_the_rules(page):
    new_sheet(page)
    page.goto(f"{page.url}rules/")
    yield Form(entries={"[name=jack_sur]": True})
    assert the_sheet(page)["rules"]["jack_sur"] is True


@writes("referee:remove_sheet")
def removing_a_sheet(page):
    new_sheet(page)
    yield Form(".danger")
    assert stored(page, "score_sheets") == []


# Accounts


def credentials(name, password=PASSWORD):
    return {"[name=name]": name, "[name=password]": password}


def signed_up(page):
    """Leaves the page at the recovery code, and gives the name and the code."""
    name = f"Sara {uuid4().hex[:8]}"
    page.goto("/account/sign-up/")
    send(page, Form(entries=credentials(name)))
    return name, shown_code(page)


def shown_code(page):
    return page.locator("[data-recovery-code]").inner_text().strip()


def expect_signed_in(page, name):
    assert stored(page, "learner")["name"] == name


@writes("learners:sign_up")
def signing_up(page):
    page.goto("/account/sign-up/")
    yield Form(entries=credentials(name := f"Sara {uuid4().hex[:8]}"))
    assert shown_code(page)
    expect_signed_in(page, name)


@writes("learners:keep_code")
def keeping_the_code(page):
    signed_up(page)
    yield Form()
    page.goto("/account/code/")
    expect(page.locator("[data-recovery-code]")).to_have_count(0)


@writes("learners:sign_in")
def signing_in(page):
    name, _code = signed_up(page)
    page.context.clear_cookies()
    page.goto("/account/sign-in/")
    yield Form(entries=credentials(name))
    expect_signed_in(page, name)


@writes("learners:sign_out")
def signing_out(page):
    signed_up(page)
    page.goto("/account/")
    yield Form("form[action$='/sign-out/'] .button")
    assert stored(page, "learner") is None


@writes("learners:recover")
def recovering(page):
    name, code = signed_up(page)
    page.context.clear_cookies()
    page.goto("/account/recover/")
    yield Form(entries=credentials(name, NEW_PASSWORD) | {"[name=code]": code})
    assert shown_code(page) != code
    expect_signed_in(page, name)


@writes("learners:new_code")
def getting_a_new_code(page):
    _name, code = signed_up(page)
    page.goto("/account/code/new/")
    yield Form(entries={"[name=password]": PASSWORD})
    assert shown_code(page) != code


@writes("learners:change_password")
def changing_the_password(page):
    name, _code = signed_up(page)
    page.goto("/account/password/")
    yield Form(entries={"[name=password]": PASSWORD, "[name=new_password]": NEW_PASSWORD})
    expect(page.locator(".message.success")).to_be_visible()
    expect_signed_in(page, name)


@writes("learners:account")
def loading_a_download(page):
    page.goto("/account/")
    page.locator("summary").click()
    yield Form("[enctype] .button", {"[name=file]": STORED / "export-2-member.json"})
    expect(page.locator(".message.success")).to_be_visible()
    assert (stored(page, "score"), len(stored(page, "games"))) == (100, 4)


@writes("learners:delete")
def deleting_everything(page):
    signed_up(page)
    page.goto("/account/delete/")
    yield Form(entries={"[name=sure]": True})
    expect(page.locator(".message.success")).to_be_visible()
    assert stored(page, "learner") is None
