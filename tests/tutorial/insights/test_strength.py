import json
from itertools import pairwise
from statistics import fmean

import pytest

from game.arena import landmarks as measuring
from game.bots import LEVELS, analysis
from game.coach import Theme
from tests.tutorial.insights import resampling
from tutorial.insights.landmarks import FILE, landmarks
from tutorial.insights.report import Gauge
from tutorial.insights.strength import (
    FEWEST_TO_TELL,
    Direction,
    Strength,
    Trend,
    nearest_to,
    place_on_scale,
)

DRAWS = 300


def test_the_landmarks_are_the_levels_in_order_with_every_theme():
    assert [mark.level for mark in landmarks()] == list(LEVELS)
    assert all(weaker.cost > stronger.cost > 0 for weaker, stronger in pairwise(landmarks()))
    assert all(set(mark.by_theme) == set(Theme) for mark in landmarks())
    assert [place_on_scale(mark.cost) for mark in landmarks()] == [0, 1, 2, 3]


def test_the_landmarks_come_from_the_rounds_on_which_the_strength_is_tried():
    for mark in landmarks():
        assert mark.cost == pytest.approx(fmean(resampling.ROUNDS[mark.level]), abs=0.01)


@pytest.mark.parametrize("level", LEVELS)
def test_the_interval_holds_the_truth_nine_times_in_ten(level):
    held = [resampling.coverage(level, rounds, DRAWS) for rounds in (1, 3, 10, 20)]
    assert fmean(held) >= 0.9
    # The expert is far steadier than anyone is taken to be.
    assert fmean(held) < 0.99 or level == "expert"


@pytest.mark.parametrize(("weaker", "stronger"), [("casual", "strong"), ("strong", "expert")])
def test_ten_rounds_rank_the_levels_in_order(weaker, stronger):
    assert resampling.ranked_rightly(weaker, stronger, 10, DRAWS) >= 0.9


@pytest.mark.parametrize("level", ["casual", "strong"])
def test_after_ten_rounds_the_nearest_level_is_the_right_one_three_times_in_four(level):
    assert resampling.told_apart(level, 10, DRAWS) >= 0.75


@pytest.mark.parametrize("level", ["casual", "strong"])
def test_after_ten_rounds_the_levels_under_the_band_hold_the_right_one(level):
    def is_named(costs):
        strongest, weakest = map(nearest_to, Strength.of(costs).cost_interval)
        rank = list(LEVELS).index
        return rank(weakest.level) <= rank(level) <= rank(strongest.level)

    assert resampling.share(is_named, level, 10, DRAWS) >= 0.95


def width(costs):
    """In levels."""
    highest, lowest = map(place_on_scale, Strength.of(costs).cost_interval)
    return highest - lowest


def test_the_strength_is_told_once_no_steady_player_among_the_bots_spans_two_levels():
    def widest(rounds):
        tenths = range(round(10 * landmarks()[0].cost))
        return max(width([cost / 10] * rounds) for cost in tenths)

    assert widest(FEWEST_TO_TELL) < 2 <= widest(FEWEST_TO_TELL - 1)


def test_the_interval_narrows_with_more_rounds_and_widens_for_an_uneven_player():
    assert width([4]) > width([4] * 4) > width([4] * 20) > 0
    assert width([0, 0, 0, 16] * 5) > width([4] * 20)


@pytest.mark.parametrize("costs", [[0], [0, 0, 0], [90], [0, 90]])
def test_play_beyond_either_end_still_has_a_place_and_a_level_to_aim_at(costs):
    strength = Strength.of(costs)
    gauge = Gauge.of(strength)
    assert 0 < gauge.band_start <= gauge.place <= gauge.band_start + gauge.band_width < 100
    assert strength.next_up.level == ("casual" if any(costs) else "expert")
    assert not 0 <= place_on_scale(strength.cost) <= 3


@pytest.mark.parametrize(
    ("costs", "direction"),
    [
        ([10] * 5 + [2] * 5, Direction.BETTER),
        ([2] * 5 + [10] * 5, Direction.WORSE),
        ([6] * 5 + [5] * 5, Direction.UNCLEAR),
    ],
)
def test_a_trend_is_named_only_when_it_is_clear(costs, direction):
    assert Trend.of(costs).direction is direction
    assert Trend.of(costs[:5]) is None


def test_the_command_writes_landmarks_and_goes_on_from_what_it_saved(tmp_path, monkeypatch):
    narrow = analysis.analyse
    monkeypatch.setattr(analysis, "analyse", lambda view: narrow(view, width=10))
    monkeypatch.setattr(measuring, "LEVELS", {"beginner": LEVELS["beginner"]})
    monkeypatch.setattr(measuring, "PAIRINGS", [("beginner", "beginner")])
    files = tmp_path / "landmarks.json", tmp_path / "rounds.json"
    monkeypatch.setattr(
        "sys.argv", ["landmarks", *map(str, files), "--passes=1", f"--save={tmp_path}"]
    )
    measuring.main()
    written, rounds = (json.loads(file.read_text()) for file in files)
    beginner = written["levels"]["beginner"]
    assert beginner.keys() == json.loads(FILE.read_text())["levels"]["beginner"].keys()
    assert 0 < sum(beginner["by_theme"].values()) == pytest.approx(beginner["lost"], abs=1)
    assert len(rounds["beginner"]) == 2
    monkeypatch.delattr(measuring, "play_pass")
    measuring.main()
    assert json.loads(files[0].read_text()) == written
