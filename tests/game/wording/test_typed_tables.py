"""Whole questions as people put them to the referee. The sets are model-written."""

import re
from pathlib import Path
from random import Random

import pytest

from game.rules.cards import RANK_LETTERS, RANKS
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


def test_where_an_article_may_be_a_card_the_table_is_read_rightly_asked_about_or_refused():
    misread = []
    for line in (Path(__file__).parent / "articles.txt").read_text("utf-8").splitlines()[1:]:
        table, meant, expected = line.split(" | ")
        read = outcome(read_cards(table))
        happened = {
            "read": read == {meant},
            "asked": read > {meant},
            "refused": read == {"refused"},
        }
        if not happened[expected]:
            misread.append(f"{line} -> {read}")
    assert not misread, "\n".join(misread)


ENGLISH = "ace two three four five six seven eight nine ten jack queen king".split()
LETTERS = "A 2 3 4 5 6 7 8 9 10 J Q K".split()
PERSIAN = "یک دو سه چهار پنج شش هفت هشت نه ده سرباز بی‌بی شاه".split()
#: Names for the ranks, an article, a suit as it follows a rank, and what may part the cards.
STYLES = {
    "dictated": (ENGLISH, "a ", " of hearts", [" ", ", ", " and "]),
    "typed": (["ace", *LETTERS[1:10], *ENGLISH[10:]], "a ", " of hearts", [" ", ", ", " and "]),
    "shorthand": (LETTERS, "", "♥", [" ", ", ", " and "]),
    "with یک for an ace": (PERSIAN, "", " دل", [" ", "، ", " و "]),
    "with یک for an article": (["آس", *PERSIAN[1:]], "یک ", " دل", [" ", "، ", " و "]),
}


@pytest.mark.parametrize("style", STYLES, ids=range(len(STYLES)))
def test_what_was_meant_is_always_among_the_readings(style):
    names, article, suit, partings = STYLES[style]
    rng, misread, refused = Random(1), [], 0
    for _ in range(1500):
        ranks = rng.choices([1, 1, *RANKS], k=rng.randint(1, 4))
        suited, (usual, last) = rng.randrange(8), rng.choices(partings, k=2)
        cards = [article + names[r - 1] + suit * (at == suited) for at, r in enumerate(ranks)]
        text = last.join(filter(None, [usual.join(cards[:-1]), cards[-1]]))
        # Standing alone, «یک سرباز» is one jack to anyone who reads it.
        if not article and re.search("(^|، | و )یک (سرباز|بی‌بی|شاه)( دل)?($|،| و )", text):
            continue
        reading = read_cards(text[0].upper() + text[1:])
        if reading.unreadable:
            refused += 1
        elif ranks not in [[card.rank for card in each] for each in reading.possible]:
            misread.append(text)
    assert not misread
    assert refused < 30
