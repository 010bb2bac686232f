import re
from datetime import UTC, datetime
from xml.etree import ElementTree

import pytest
from babel.messages.pofile import read_po
from bs4 import BeautifulSoup
from django.conf import settings

from game.rules import Card
from game.rules.cards import DECK
from game.wording.inline_cards import inline_card
from game.wording.numbers import day, points
from game.wording.sentences import say
from tutorial.site.management.commands.makemessages import extract_messages


@pytest.fixture(scope="module")
def catalog():
    with (settings.BASE_DIR / "locale/fa/LC_MESSAGES/django.po").open("rb") as file:
        return read_po(file)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def test_the_catalog_has_every_message_and_no_other(catalog):
    def keys(messages):
        return {(message.context, message.id) for message in messages if message.id}

    assert keys(catalog) == keys(extract_messages(settings.BASE_DIR)), "run makemessages"


def test_every_message_is_translated_with_its_placeholders(catalog):
    placeholder = re.compile(r"\{\w+\}|%\(\w+\)s")
    for message in list(catalog)[1:]:
        assert not message.fuzzy
        for translated in forms(message.string):
            assert translated, message.id
            wanted = set(placeholder.findall(forms(message.id)[-1]))
            assert set(placeholder.findall(translated)) == wanted, message.id


def test_zero_is_not_spelt_as_one():
    assert [points(0), points(1), points(21)] == ["۰ امتیاز", "۱ امتیاز", "۲۱ امتیاز"]


def test_a_day_is_solar_and_ends_at_midnight_in_tehran():
    assert day(datetime(2026, 11, 2, 20, 29, tzinfo=UTC)) == "۱۱ آبان"
    assert day(datetime(2026, 11, 2, 20, 30, tzinfo=UTC)) == "۱۲ آبان"


def test_an_inline_card_is_isolated_named_and_drawn():
    chip = BeautifulSoup(inline_card(Card.parse("TD")), "html.parser").bdi
    assert (chip["aria-label"], chip.text) == ("۱۰ خشت", "۱۰")
    assert chip.svg.use["href"].endswith("#D")


def test_values_in_a_sentence_stay_text():
    assert say("{name}", name="<b>") == "&lt;b&gt;"


def test_every_number_card_has_its_true_count_of_pips():
    sprite = ElementTree.parse(settings.BASE_DIR / "static/img/cards.svg")
    for card in DECK:
        used = [part.get("href") for part in sprite.find(f".//*[@id='{card}']")]
        assert used.count(f"#{card.suit.letter}") == (card.rank if card.is_number else 0)
        assert f"#corner-{card.suit.letter}" in used
