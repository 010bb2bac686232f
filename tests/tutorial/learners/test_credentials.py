import pytest

from tutorial.learners.credentials import code_digits, credential_spelling, name_key

#: Typed, as a password is hashed, as a name is keyed: as first released. Never edit a row.
FROZEN = [
    ("علي", "علی", "علی"),
    ("يك رمز خوب ۱۲", "یک رمز خوب 12", "یکرمزخوب12"),
    ("  Two   Words ", "Two Words", "twowords"),
    ("محمد\u200cرضا", "محمد\u200cرضا", "محمدرضا"),
    ("محمد \u200c\u200cرضا\u200c", "محمد رضا", "محمدرضا"),
    ("\u200fم\u064fح\u064eم\u0651ـــد\u200e", "محمد", "محمد"),
    ("\ufecb\ufee0\ufef0 \ufdf2", "علی الله", "علیالله"),
    ("فاطمة أإآؤئ خانۀ", "فاطمه ااآؤئ خانه", "فاطمهااآؤئخانه"),
    ("Jose\u0301 Straße İ", "José Straße İ", "joséstrassei\u0307"),
    ("ＰＡＳＳ١٢٣۴۵²", "PASS12345²", "pass12345²"),
    ("a\xa0b\tc\u200b\u200dd\xad", "a b cd", "abcd"),
    ("7\u200cتا ❤\ufe0f 🌸", "7تا ❤ 🌸", "7تا❤🌸"),
    ("«p@ss,w0rd!»؟ – ‐", "«p@ss,w0rd!»؟ – ‐", "«p@ss,w0rd!»؟–‐"),
]


@pytest.mark.parametrize(("typed", "spelling", "key"), FROZEN)
def test_stored_hashes_and_keys_still_match(typed, spelling, key):
    assert (credential_spelling(typed), name_key(typed)) == (spelling, key)


def test_a_curled_apostrophe_is_the_same_name_but_another_password():
    assert name_key("O\u2019Neil") == name_key("o'neil") == "o'neil"
    assert credential_spelling("it\u2019s mine") == "it\u2019s mine"


def test_a_recovery_code_is_its_digits():
    assert code_digits("\u200e۱۲۳۴-٥٦٧٨ 90１2.") == "123456789012"
