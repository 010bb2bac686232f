import pytest

from game.language.typed_cards import read_cards
from game.rules.cards import RANK_LETTERS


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
    ],
)
def test_what_is_no_card_is_named_and_never_guessed(text, cards, unreadable):
    assert spelt(text) == (cards, unreadable)
