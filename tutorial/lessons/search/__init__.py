"""Search over short answers, the lessons and the exercises."""

from tutorial.lessons.search.results import search

__all__ = ["search"]
