"""Every spelling of a rank or a suit that `typed_cards` knows, as the normaliser leaves it."""

from game.language.reading import HALF_SPACE
from game.rules.cards import Suit

_RANKS = [
    "1 a ace one آس اس آص یک تک تکخال aas tak yek",
    "2 two deuce دو do dolo",
    "3 three سه se",
    "4 four چهار چار chahar char",
    "5 five پنج panj",
    "6 six شش شیش shesh shish",
    "7 seven هفت هف haft",
    "8 eight هشت هش hasht",
    "9 nine نه noh",
    "10 t ten ده 🔟 dah dahlo",
    "j jack knave سرباز جک sarbaz",
    "q queen بیبی ملکه bibi",
    "k king شاه پادشاه shah",
]
_SUITS = {
    Suit.CLUBS: "c ♣ ♧ club clubs خاج گشنیز گیشنیز khaj geshniz gishniz",
    Suit.DIAMONDS: "d ♦ ♢ diamond diamonds خشت khesht",
    Suit.HEARTS: "h ♥ ♡ ❤ heart hearts دل قلب del",
    Suit.SPADES: "s ♠ ♤ spade spades پیک pik",
}

RANK_WORDS = {word: rank for rank, words in enumerate(_RANKS, 1) for word in words.split()}
SUIT_WORDS = {word: suit for suit, words in _SUITS.items() for word in words.split()}
#: They add nothing after a rank: ده‌لو، دوی خاج، شاهه دل، ace of spades.
AFTER_A_RANK = ("لو", "لوی", "ی", "ه", "خال", "of", "e")
#: ده‌لو خوشگله and دولو خوشگله.
PRETTY_WORDS = ("خوشگله", "خوشگل", "خشگله", "خوشکله", "khoshgele")
PRETTY_SUITS = {10: Suit.DIAMONDS, 2: Suit.CLUBS}
JOINERS = ("و", "and", "با", "va")
#: دو تا شاه is two kings, and یه شاه is one.
COUNT_WORD, ARTICLE = "تا", "یه"

_NAMED = "ace|two|deuce|three|four|five|six|seven|eight|nine|ten|jack|knave|queen|king"
#: Phrases, each with a plainer way to say the same, in the order that they are replaced.
PARAPHRASES = {
    f"بی[ {HALF_SPACE}]بی": "بیبی",
    r"\bسر باز\b": "سرباز",
    r"\b(کارت|برگ|ورق) (?=\w)": "",
    r"\b((یه|یک) )?جفت\b": "دو تا",
    r"\bیه (دونه|دانه|عدد)\b": "یه",
    r"(?<=\w) (دونه|دانه|عدد)\b": " تا",
    rf"\b(an?|the) (?=({_NAMED})\b)": "",
    rf"\b(two|three|four|[234]) ({_NAMED})e?s\b": r"\1 تا \2",
}
