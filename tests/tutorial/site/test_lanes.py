from uuid import UUID

import pytest

from game.serving.lanes import Lane, view_of
from tutorial.server.handler import _lane_for

GAME = f"/play/{UUID(int=1)}/"


@pytest.mark.parametrize("language", ["", "/en"])
@pytest.mark.parametrize(
    ("method", "path", "lane"),
    [
        ("GET", "/lessons/sur/", Lane.READING),
        ("POST", "/lessons/sur/", Lane.THE_REST),
        ("GET", "/lessons/sur/quiz/", Lane.THE_REST),
        ("GET", "/offline/", Lane.READING),
        ("POST", GAME, Lane.PLAYING),
        ("POST", "/play/first/", Lane.PLAYING),
        ("POST", "/puzzles/p/code/", Lane.PLAYING),
        ("GET", f"{GAME}review/", Lane.REVIEWING),
        ("GET", "/analysis/", Lane.REVIEWING),
        ("POST", "/progress/analyse/", Lane.REVIEWING),
        ("GET", "/nowhere/", Lane.THE_REST),
    ],
)
def test_a_request_takes_the_lane_that_its_view_declares(rf, language, method, path, lane):
    request = rf.generic(method, language + path)
    assert _lane_for(request, view_of(request)) is lane
