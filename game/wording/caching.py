"""Words and markup that are worked out once for each language."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

from django.utils.translation import get_language

F = TypeVar("F", bound=Callable[..., Any])


def cached_by_language(word: F) -> F:
    """For a function of a few hashable values, and of the reader's language."""

    @lru_cache(maxsize=1024)
    def kept(_language: str, *values: Any) -> Any:
        return word(*values)

    @wraps(word)
    def in_this_language(*values: Any) -> Any:
        return kept(get_language(), *values)

    return cast(F, in_this_language)
