"""Where a page is: its public address, and its place in each language."""

from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest
from django.utils.translation import get_language, get_language_from_path


def origin(request: HttpRequest) -> str:
    with suppress(DisallowedHost):
        return settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}"
    return ""


def in_each_language(path: str) -> dict[str, str]:
    """Persian has no prefix. Leading slashes are cut, or the link could name another host."""
    bare = path.removeprefix(f"/{get_language_from_path(path)}/").lstrip("/\\")
    return {
        code: f"/{bare}" if code == settings.LANGUAGE_CODE else f"/{code}/{bare}"
        for code, _name in settings.LANGUAGES
    }


def context_for(site: str, path: str, query: str = "") -> dict[str, Any]:
    paths = in_each_language(path)
    return {
        "canonical": site + path,
        "alternates": {code: site + each for code, each in paths.items()},
        "other_languages": [
            (code, name, paths[code] + query)
            for code, name in settings.LANGUAGES
            if code != get_language()
        ],
    }


def context_processor(request: HttpRequest) -> dict[str, Any]:
    path, mark, query = request.get_full_path().partition("?")
    return context_for(origin(request), path, mark + query)


def link_for_any_reader(request: HttpRequest, path: str) -> str:
    """With no language in it, for a page that opens in its reader's."""
    return origin(request) + in_each_language(path)["fa"]
