"""Which addresses the phone's copy leaves to the server. It answers all the others itself."""

from django.http import HttpRequest

from tutorial.circles import urls as circles
from tutorial.evenings.views.watching import NEWS

#: The service worker passes these on without starting Python.
NOT_PYTHONS = ("/static/", "/phone/", "/live/", "/health/", "/service-worker.js")

ENTERING = {"learners:sign_up", "learners:sign_in", "learners:recover"}
LEAVING = {"learners:sign_out", "learners:delete"}
#: They are about what the server has stored, so the phone first sends what it has.
ACCOUNTS = {
    *ENTERING,
    *LEAVING,
    *("learners:account", "learners:download", "learners:change_password"),
    *("learners:recovery_code", "learners:keep_code", "learners:new_code"),
}
NEEDS_THE_NETWORK = {
    *ACCOUNTS,
    *("friends:new", "friends:room", "friends:arrange", "friends:carry"),
    *("friends:vote", "friends:talk", "friends:way_back", "live", "here"),
    *(f"circles:{each.name}" for each in circles.urlpatterns),
    *("circles_live:calls", "circles_live:version", "circles_live:here"),
    *("evenings:from_a_circle", "evenings:sit", "evenings_live:version", "evenings_live:here"),
    *("review:shared", "health", "robots", "sitemap", "service_worker"),
    *("phone:worker", "phone:file", "phone:sync"),
}
#: In a query, it asks for the server's page where the phone has one too.
ONLINE = "online"
#: An address with one of these names something that only the server may have.
NAMES_OF_THINGS = {"game_id", "sheet_id", "run_id", "token", "evening_id", "evening_code"}


def view_name(request: HttpRequest) -> str:
    return request.resolver_match.view_name if request.resolver_match else ""


def is_leaving(request: HttpRequest) -> bool:
    """Whether it clears the copy."""
    removes_it = view_name(request) == "offline" and "remove" in request.POST
    return removes_it or (view_name(request) in LEAVING and request.method == "POST")


def needs_a_sync(request: HttpRequest) -> bool:
    """Whether it is for the server, and only once the server has what the phone has."""
    withdraws_a_link = view_name(request).startswith("review:") and "withdraw" in request.POST
    names_own_things = view_name(request) in {*ACCOUNTS, "evenings:sit"}
    return names_own_things or ONLINE in request.GET or withdraws_a_link


def has_heard_of_news(request: HttpRequest) -> bool:
    """Whether a live page asks because the server has told it of a change."""
    return request.method == "GET" and NEWS in request.GET


def needs_the_network(request: HttpRequest) -> bool:
    # The script keeps a setting until the server has put it in the browser's cookie.
    saves_settings = view_name(request) == "settings" and not request.accepts("text/html")
    return view_name(request) in NEEDS_THE_NETWORK or saves_settings or needs_a_sync(request)
