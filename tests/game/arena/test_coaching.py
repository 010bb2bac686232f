import re
from dataclasses import replace

from game.arena import coaching
from game.bots.parts import Part


def share_about_the_largest_part(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["coaching", "--positions", "5", "--sift"])
    coaching.main()
    printed = capsys.readouterr().out
    assert "Themes: " in printed
    return float(re.search(r"hint: is about the largest part ([\d.]+)%", printed)[1])


def test_the_measure_tells_the_coach_from_one_that_misses_the_cause(monkeypatch, capsys):
    assert share_about_the_largest_part(monkeypatch, capsys) > 50
    real = coaching.reasons_for

    def mistaken(*position):
        cause = real(*position)[0]
        return [replace(cause, part=next(part for part in Part if part is not cause.part))]

    monkeypatch.setattr(coaching, "reasons_for", mistaken)
    assert share_about_the_largest_part(monkeypatch, capsys) < 50
