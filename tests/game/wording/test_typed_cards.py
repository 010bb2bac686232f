import pytest
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from game.rules.cards import RANK_LETTERS, RANKS, Suit
from game.wording.reading.typed_cards import TypedCard, read_cards, write_cards


def spelt(text):
    reading = read_cards(text)
    cards = (
        RANK_LETTERS[c.rank - 1] + ("" if c.suit is None else c.suit.letter) for c in reading.cards
    )
    return " ".join(cards), reading.unreadable


@pytest.mark.parametrize(
    "text",
    [
        "۵ پیک",
        "پنج پیک",
        "5پیک",
        "5♠",
        "♠5",
        "5s",
        "5S",
        "٥ پيك",
        "پنجِ پیـک",
        "۵♠️",
        "پیک ۵",
        "پنجپیک",
        "\u200f5♤\u200e",
        "5️⃣♠️",
        "five of spades",
        "panj pik",
        "🂥",
        "۵-پیک",
        "«۵ پیک»",
        "۵‌پیک",
        "پنج لو پیک",
        "پنجه پیک",
        "کارت ۵ خال پیک",
        "the five of spades",
        "panj-e pik",
    ],
)
def test_the_five_of_spades(text):
    assert spelt(text) == ("5S", [])


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("۲ دل، ۴ خشت و شاه پیک", "2H 4D KS"),
        ("2h,4d;ks\r\nqc - 10d", "2H 4D KS QC TD"),
        ("۲دل۴خشت", "2H 4D"),
        ("2h4dks", "2H 4D KS"),
        ("♥2 ♦4 ♠K", "2H 4D KS"),
        ("♥2♦4", "2H 4D"),
        ("5 ♠6", "5 6S"),
        ("۵ ♠ ۶", "5S 6"),
        ("دل ۲ خشت ۴", "2H 4D"),
        ("۵و۶ و۷", "5 6 7"),
        ("دو و سه", "2 3"),
        ("تک گشنیز، اس دل، یک خشت، ۱", "AC AH AD A"),
        ("بی بی دل بی‌بی خاج بیبی ملکه", "QH QC Q Q"),
        ("ده‌لو خوشگله و دولو خوشگله", "TD 2C"),
        ("۱۰ لو گیشنیز، ده لو، شیش", "TC T 6"),
        ("دوی خاج، سه‌ی دل، دولوی پیک", "2C 3H 2S"),
        ("هفت‌خاج", "7C"),
        ("دو تا شاه و یه سرباز", "K K J"),
        ("یه جفت شاه، یه دونه بی‌بی، سه عدد تکخال", "K K Q A A A"),
        ("two kings, a queen and 3 sixes", "K K Q 6 6 6"),
        ("a k", "A K"),
        ("۲ــ۳→۴，۵‑۶", "2 3 4 5 6"),
        ("سر باز دل، هف خاج", "JH 7C"),
        ("AS ad J q", "AS AD J Q"),
        ("🔟❤️", "TH"),
        ("  ", ""),
    ],
)
def test_lists_as_people_write_them(text, cards):
    assert spelt(text) == (cards, [])


@pytest.mark.parametrize(
    ("text", "cards", "unreadable"),
    [
        ("۵ پیک، جوکر، ۶", "5S 6", ["جوکر"]),
        ("25", "", ["25"]),
        ("۱۱ دل", "", ["11", "دل"]),
        ("۵ پیک دل", "5S", ["دل"]),
        ("task", "", ["task"]),
        ("kings", "", ["kings"]),
        ("eighth", "", ["eighth"]),
        ("دوده", "", ["دوده"]),
        ("²", "", ["²"]),
        ("۵ خوشگله", "", ["5 خوشگله"]),
        ("۹ تا شاه", "", ["9 تا شاه"]),
        ("سه تا کارت: ۵ و ۶", "5 6", ["سه تا کارت"]),
        ("یه کارت و ۵", "5", ["یه کارت"]),
        ("5 and cards", "5", ["cards"]),
        ("خالی و ۵", "5", ["خالی"]),
        ("رو زمین", "", ["رو", "زمین"]),
        ("۵ و سربازم", "5", ["سربازم"]),
        ("سرباز تکی", "J", ["تکی"]),
        ("K*2", "", ["k×2"]),
    ],
)
def test_what_is_no_card_is_named_and_never_guessed(text, cards, unreadable):
    assert spelt(text) == (cards, unreadable)


def test_too_many_doubts_are_handed_back():
    reading = read_cards("دو شاه، دو آس، دو سرباز، دو بی‌بی")
    assert reading.unreadable == ["دو شاه", "دو آس", "دو سرباز", "دو بیبی"]


def test_doubts_that_overlap_are_offered_one_at_a_time():
    ranks = [[card.rank for card in cards] for cards in read_cards("دو سه شاه").possible]
    assert ranks == [[2, 3, 13], [3, 3, 13], [2, 13, 13, 13]]


@given(
    st.lists(st.builds(TypedCard, st.sampled_from(RANKS), st.sampled_from([None, *Suit]))),
    st.sampled_from(["fa", "en"]),
)
def test_written_cards_have_one_reading(cards, language):
    with translation.override(language):
        reading = read_cards(write_cards(cards))
    assert (reading.possible, reading.unreadable) == ([cards], [])
