"""Words and markup that are worked out once for each language."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.utils.translation import get_language

P = ParamSpec("P")
T = TypeVar("T")


def kept_by_language(word: Callable[P, T]) -> Callable[P, T]:
    """For a function of a few hashable values, and of the reader's language."""

    @lru_cache(maxsize=1024)
    def kept(_language: str, /, *values: Any, **named: Any) -> T:
        return word(*values, **named)

    @wraps(word)
    def in_this_language(*values: P.args, **named: P.kwargs) -> T:
        return kept(get_language(), *values, **named)

    return in_this_language
