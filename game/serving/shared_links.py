"""Our links, mended after a chat or an email has stuck things to them."""

import re
from urllib.parse import quote, unquote, urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.urls import is_valid_path
from django.utils import translation

from game.serving.middleware import Handler

#: Their readers cope with punctuation, and it may be meant: `oh[` is خاج on the wrong layout.
FREE_TEXT = (
    "q",
    "name",
    "whose",
    "table",
    "card",
    "hand",
    "to-come",
    *(f"taken-{side}" for side in range(4)),
)
#: No link of ours is longer, and the patterns below are slow on far more.
LONGEST_LINK = 2000

#: From the first character that no path of ours holds. A segment of letters is a wrong address.
_AFTER_A_PATH = re.compile(r"(?!\w+/$)[^A-Za-z0-9/_.:,~+=@-].*", re.DOTALL)
#: A token may end in a dash or an underscore, so those go only after a slash.
_CLOSING_MARKS = re.compile(r"/[/_.:,~-]*$|[.:,~]+/?$")
_AFTER_A_VALUE = re.compile(r"[^\w/=+%-]+([\u0621-\u064a\u067e-\u06d3][\W\u0621-\u06d3]*)?$")
_TRACKER = r"(utm_\w+|\w*clid|igsh(id)?|mc_[ce]id)"
_ENCODED_AGAIN = re.compile(r"%[0-9A-F]{2}")


def mend_links(get_response: Handler) -> Handler:
    """A mended path is redirected to. A query is mended in place, which saves a round trip."""

    def mend(request: HttpRequest) -> HttpResponse:
        sent, query = request.path_info, request.META.get("QUERY_STRING", "")
        if request.method not in ("GET", "HEAD") or len(sent + query) > LONGEST_LINK:
            return get_response(request)
        # An address that was encoded as a whole arrives with its query inside its path.
        path, _mark, inner_query = unquote(sent).partition("?")
        if (path := _mended_path(path)) not in (sent, f"{sent}/") and _is_ours(path):
            query = quote(inner_query, safe="=&+") or request.GET.urlencode()
            return HttpResponseRedirect(f"{path}?{query}" if query else path)
        fields = [(name, value) for name, values in request.GET.lists() for value in values]
        if (mended := _mended_fields(fields)) != fields:
            request.META["QUERY_STRING"] = query = urlencode(mended)
            request.GET = QueryDict(query)
        return get_response(request)

    return mend


def _mended_path(path: str) -> str:
    bare = _CLOSING_MARKS.sub("", _AFTER_A_PATH.sub("", path), count=1)
    return f"{bare}/"


def _is_ours(path: str) -> bool:
    # The language was not known from a path such as "/en،".
    with translation.override(translation.get_language_from_path(path) or settings.LANGUAGE_CODE):
        return bool(is_valid_path(path))


def _mended_fields(fields: list[tuple[str, str]]) -> list[tuple[str, str]]:
    mended = []
    for name, value in fields:
        name = re.sub(r"^(amp;)+|\?.*", "", name)
        value = re.sub(rf"\?{_TRACKER}=.*", "", value)
        if not re.fullmatch(_TRACKER, name):
            mended.append((name, unquote(value) if _ENCODED_AGAIN.search(value) else value))
    if mended and mended[-1][0] not in FREE_TEXT:
        name, value = mended.pop()
        mended.append((_AFTER_A_VALUE.sub("", name), _AFTER_A_VALUE.sub("", value)))
    return mended
