"""Lists of names, as people have them."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.wording.reading.name_lists import UnclearColumns, is_doubtful, names_in
from game.wording.reading.names import as_typed

THREE = ["علی", "سارا احمدی", "Mina"]


@pytest.mark.parametrize(
    "pasted",
    [
        "علی\nسارا احمدی\nMina",
        "\ufeff علی \r\n\r\n\u200fسارا\xa0 احمدی\rMina\u2028",
        "علی، سارا احمدی,Mina",
        "علی؛ سارا احمدی; Mina;",
        "علی، سارا احمدی و Mina.",
        "علی, سارا احمدی, and Mina",
        "علی - سارا احمدی - Mina",
        "مهمان‌ها: علی، سارا احمدی، Mina",
        "کلاس سوم ب:\nعلی\nسارا احمدی\nMina",
        "۱. علی\n۲- سارا احمدی\n3) Mina",
        "١ـ علی\n(۲) سارا احمدی\n۳ Mina",
        "۱.علی ۲.سارا احمدی ۳.Mina",
        "1️⃣ علی\n2️⃣ سارا احمدی\n3️⃣ Mina",
        "• علی\n- سارا احمدی\n* Mina",
        "1.\tعلی\n2.\tسارا احمدی\n3.\tMina",
        "علی\tسارا احمدی\tMina",
        "۱-علی ۲-سارا احمدی ۳-Mina",
        "کلاس سوم، علی، سارا احمدی\nMina",
        "[1/4/27, 10:15] Maryam: علی، سارا احمدی\n[۱۴۰۵/۱۰/۱۴، ۱۰:۱۶:۰۲] رضا: Mina",
        "1/4/27, 10:15 AM - Maryam: علی, سارا احمدی, Mina",
        "لیست کلاس پنجم\nالف) علی\nب) سارا احمدی\n✅ Mina",
        "Class 5B\na.\tعلی\nb.\tسارا احمدی\no\tMina",
        "ردیف\tنام خانوادگی و نام\n۱\tعلی\n۲\tسارا احمدی\n۳\tMina",
        '*علی*\n"سارا\nاحمدی"\n"Mina',
        "نام\nعلی\nسارا احمدی\nMina",
        "علی ۰۹۱۲۰۰۰۰۰۰۰\nسارا احمدی +98 912 000 0000\nMina (021) 0000-0000",
        "نام و نام خانوادگي\nعلی\nسارا احمدی\nMina",
        "اسامی دانش‌آموزان\nعلی\nسارا احمدی\nMina",
        'Student name\n"علی"\n"سارا احمدی"\n"Mina"',
        "دبستان نمونه\t\t\nردیف\tنام\tکلاس\n۱\tعلی\tسوم\n۲\tسارا احمدی\tسوم\n۳\tMina\tسوم\n\t\t",
        "ردیف\tنام خانوادگی\tنام\tنام پدر\n۱\t\tعلی\tرضا\n۲\tاحمدی\tسارا\tرضا\n۳\t\tMina\tرضا",
        'No,Name,Note\n1,علی,"late, often"\n2,سارا احمدی,\n3,Mina,new',
        "علی\t۰۹۱۲۰۰۰۰۰۰۰\nسارا احمدی\t18.5\nMina\t1405/07/01",
    ],
)
def test_every_form_gives_the_same_names(pasted):
    assert (names_in(pasted), is_doubtful(pasted)) == (THREE, False)


@pytest.mark.parametrize("parting", ["\n", "، "])
def test_a_word_for_people_is_a_name_unless_it_heads_the_list(parting):
    names = ["مامان", "خاله", "مهمان", "بچه‌ها"]
    assert names_in(parting.join(names)) == names


@pytest.mark.parametrize(
    ("pasted", "reading"),
    [
        ("نیما: حاضر\nندا: غایب", ["نیما", "ندا"]),
        ("رضایی، علی\nاحمدی، سارا", ["رضایی", "علی", "احمدی", "سارا"]),
        ("Ali - Dad\nSara - Mum", ["Ali", "Dad", "Sara", "Mum"]),
    ],
)
def test_lines_in_two_parts_are_doubtful(pasted, reading):
    assert (names_in(pasted), is_doubtful(pasted)) == (reading, True)


@pytest.mark.parametrize(
    "name",
    ["محمد‌رضا", "Ali 2", "Mary-Jane", "O'Neil", "Sara A.", "وحید", "Andy", "نامدار", "🐱", "=1+a"],
)
def test_a_name_is_left_as_it_was_typed(name):
    assert names_in(f"{name}\nMina") == names_in(f"{name}, Mina") == [name, "Mina"]


@pytest.mark.parametrize("pasted", ["علی\tاحمدی\nسارا\tکریمی", "1,Ali,third\n2,Sara,third"])
def test_columns_of_words_with_no_heading_are_not_guessed_at(pasted):
    with pytest.raises(UnclearColumns):
        names_in(pasted)


@given(
    st.text(
        st.sampled_from('aنام1۲ \n\r,،"\0.:-و\u200c') | st.characters(blacklist_characters="\t")
    )
)
def test_any_text_gives_only_names_that_can_be_seen(text):
    with suppress(UnclearColumns):
        assert all(name and name == as_typed(name) for name in names_in(text))


@pytest.mark.parametrize("text", ["a, b, Mina", "a\nb\nMina", "1. a\n2. b\n3. Mina"])
def test_a_letter_that_numbers_nothing_is_a_name(text):
    assert names_in(text) == ["a", "b", "Mina"]
