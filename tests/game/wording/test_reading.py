import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.wording.reading.text import normalise, read_number, spaceless_key


@pytest.mark.parametrize(
    "typed",
    [
        "۱۹",
        "١٩",
        "19",
        "1۹",
        " \u200f۱۹\u200e ",
        "\u202b19\u202c",
        "۱۹ امتیاز",
        "۱۹امتياز",
        "نوزده",
    ],
)
def test_nineteen_however_it_is_typed(typed):
    assert read_number(typed) == 19


@pytest.mark.parametrize("typed", ["²", "", " ", "۱۹٫۵", "19.5", "1 9", "-3", "امتیاز", "9" * 5000])
def test_what_is_no_whole_number_is_not_guessed(typed):
    assert read_number(typed) is None


def test_numbers_in_two_words():
    assert [read_number(text) for text in ("بیست و یک", "سی‌وپنج", "بیست و ده")] == [21, 35, None]


@pytest.mark.parametrize("typed", ["پيك", "پیـــک", "پِیک", "ﭘﯿﮏ", "\u200fپیک\u200c"])
def test_one_spelling_of_a_word(typed):
    assert normalise(typed) == "پیک"


def test_half_spaces_do_not_tell_words_apart():
    assert len({spaceless_key(text) for text in ("کارت‌ها", "کارت ها", "کارتها")}) == 1


@given(st.text())
def test_any_text_is_read_or_refused(text):
    number = read_number(text)
    assert number is None or 0 <= number < 1000
