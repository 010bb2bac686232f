"""“A” and یک are articles, and aces too. Here they are settled only where the text shows which."""

import re

from game.wording.reading import card_words as words
from game.wording.reading.card_tokens import Token, TokenKind, shape

#: In a shape, a word that may be the article of the card after it.
_MAYBE = "m"
#: Cards in a row of which none is bare: "a king a 5", «یک شاه دو تا آس».
_INTRODUCED = re.compile(r"([ma]t?c|ctc)+")
_SHORTHAND = r"(10|[2-9atjqk])[cdhs♣♦♥♠]?"
_ONE_OF_A_SUIT = "club|diamond|heart|spade"
_LEADS_AN_ARTICLE = "and with plus is s have has got just only there".split()


def with_shorthand_aces(text: str) -> str:
    """Nobody gives an article to just one card of a row like "A 3 7 K"."""
    row = text.split()
    if len(row) < 3 or not all(re.fullmatch(_SHORTHAND, each, re.IGNORECASE) for each in row):
        return text
    leads = [at for at, each in enumerate(row[:-1]) if each in "aA" and row[at + 1] not in "aA"]
    for at in leads:
        is_between_cards = at > 0 and row[at] == "a" and row[at - 1] not in "aA"
        if len(leads) > 1 or is_between_cards or not re.fullmatch("10|.", row[at + 1]):
            return text
    return " ".join("ace" if each in "aA" else each for each in row)


def has_chosen_capital(text: str) -> bool:
    """A phone supplies the capital that begins a sentence, so that one tells nothing."""
    return bool(re.search(r"[^\s.!?][^\w\n.!?]*\bA\b", re.sub(r"^\W+", "", text)))


def with_articles(tokens: list[Token], *, has_capital: bool) -> list[Token]:
    """What stays a card here, and stands before another, is asked about."""
    tokens = [
        each._replace(kind=TokenKind.ARTICLE)
        if each.text in words.ACE_OR_ARTICLE and shape(tokens[at + 1 : at + 2]) == TokenKind.NOUN
        else each
        for at, each in enumerate(tokens)
    ]
    kinds = _marked(tokens)
    for word in words.ACE_OR_ARTICLE:
        if not (word == "a" and has_capital):
            for at in _articles(word, tokens, kinds):
                tokens[at] = Token(TokenKind.ARTICLE, word)
    return tokens


def names_only_a_suit(tokens: list[Token], at: int) -> bool:
    """Unless it stands beside "5 club", "a heart" is any heart. "A heart 5" is asked about."""
    if not re.fullmatch(f"a ({_ONE_OF_A_SUIT})", tokens[at].text):
        return False
    following = [card for each in tokens[at + 1 : at + 2] for card in each.cards]
    has_its_rank = len(following) == 1 and following[0].suit is None
    others = (re.fullmatch(rf"(?!a )\w+ ({_ONE_OF_A_SUIT})", each.text) for each in tokens)
    return not (has_its_rank or any(others))


def _marked(tokens: list[Token]) -> str:
    kinds = list(shape(tokens))
    for found in re.finditer("(?<![at])c(?=c(?!t))", shape(tokens)):
        at = found.start()
        word, is_led = tokens[at].text, at > 0 and kinds[at - 1] == _MAYBE
        if word in words.ACE_OR_ARTICLE and not is_led and {word, tokens[at + 1].text} != {"a"}:
            kinds[at] = _MAYBE
    return "".join(kinds)


def _articles(word: str, tokens: list[Token], kinds: str) -> list[int]:
    """The places where `word` is surely an article."""
    places: list[int] = []
    phrases, lists_by_spaces = 0, False
    for row in re.finditer("[cmat]{2,}", kinds):
        if _INTRODUCED.fullmatch(row[0]):
            found = [at for at in range(*row.span()) if (kinds[at], tokens[at].text) == ("m", word)]
            places += found
            phrases += bool(found)
        elif len(row[0]) > 2 or words.NUMBERS.get(tokens[row.start()].text) not in (2, 3, 4):
            lists_by_spaces = True
    named = [at for at in places if _is_a_name(tokens[at + 1], word)]
    if not places or lists_by_spaces or sum(each.text == word for each in tokens) > len(places):
        return named if word == "a" else []
    is_a_habit = phrases > 1 or named or _has_other_word_for_ace(tokens)
    return places if is_a_habit or _is_in_a_sentence(places[0], tokens) else named


def _is_a_name(card: Token, article: str) -> bool:
    """Whoever spells "king" would spell "ace", and یک is counted off only among numbers."""
    if article == "a":
        return not re.match(rf"\d|{_SHORTHAND}\b", card.text)
    return card.cards[0].rank > 10 or _has_other_word_for_ace([card])


def _has_other_word_for_ace(tokens: list[Token]) -> bool:
    return any(
        each.cards and each.cards[0].rank == 1 and each.text.startswith(words.ACE_NAMES)
        for each in tokens
    )


def _is_in_a_sentence(at: int, tokens: list[Token]) -> bool:
    """As in "a 9 and an 8", or at the end of "5 and a 4"."""
    if tokens[at].text != "a":
        return False
    is_last = TokenKind.CARD not in shape(tokens[at + 2 :])
    has_an = any(each.text == "an" for each in tokens)
    return has_an or (is_last and at > 0 and tokens[at - 1].text in _LEADS_AN_ARTICLE)
