"""Whole questions as people put them to the referee. The sets are model-written."""

from pathlib import Path

import pytest

from game.rules.cards import RANK_LETTERS
from game.wording.reading.typed_cards import read_cards, read_played_card

SETS = sorted((Path(__file__).parent / "typed_tables").glob("*.txt"))


def outcome(reading):
    if reading.unreadable:
        return {"refused"}
    return {
        " ".join(RANK_LETTERS[r - 1] + ("" if s is None else s.letter) for r, s in cards) or "empty"
        for cards in reading.possible
    }


@pytest.mark.parametrize("path", SETS, ids=lambda path: path.stem)
def test_each_question_reads_as_it_was_meant(path):
    misread = []
    for line in path.read_text("utf-8").splitlines():
        if not line.startswith("#"):
            table, card, *meant = line.split(" | ")
            read = [outcome(read_cards(table)), outcome(read_played_card(card))]
            if read != [set(each.split(" or ")) for each in meant]:
                misread.append(f"{line} -> {read}")
    assert not misread, "\n".join(misread)
