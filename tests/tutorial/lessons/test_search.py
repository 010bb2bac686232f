import pytest

from tests.pages import soup


def found(client, query, prefix=""):
    return [
        a["href"] for a in soup(client.get(f"{prefix}/search/", {"q": query})).select(".results a")
    ]


@pytest.mark.parametrize(
    ("query", "place"),
    [
        ("گشنیز", "/lessons/scoring/"),
        ("هفت‌خاج", "/lessons/scoring/"),
        ("پاسور", "/lessons/the-game/"),
        ("ملکه", "/lessons/jack-queen-king/"),
        ("سور سرباز", "/lessons/sur/"),
        ("چند نفره", "/lessons/the-game/"),
        ("خاج مساوی", "/lessons/scoring/"),
        ("ريم", "/lessons/faq/"),
        ("آس چند حساب میشود؟", "/lessons/faq/"),
    ],
)
def test_the_first_result_is_the_paragraph_wanted(visitor, query, place):
    url, anchor = found(visitor, query)[0].split("#")
    assert url == place
    assert soup(visitor.get(url)).find(id=anchor)


def test_spellings_of_a_word_are_the_same_search(visitor):
    results = [found(visitor, query) for query in ("کارت‌ها", "کارت ها", "کارتها", "كارت‌ها")]
    assert results[0]
    assert results == [results[0]] * 4


def test_the_glossary_and_the_exercises_are_searched(visitor):
    assert "/lessons/glossary/#pretty" in found(visitor, "خودمانی")
    assert "/exercises/winner/" in found(visitor, "رتبه‌بندی")


def test_english_finds_persian_terms_too(visitor):
    assert found(visitor, "clubs", "/en")[0].startswith("/en/lessons/scoring/")
    assert found(visitor, "گشنیز", "/en") == found(visitor, "clubs", "/en")


@pytest.mark.parametrize("query", ["", "<script>zzz</script>", "\0", "؟؟", "ض" * 5000])
def test_a_search_for_nothing_known_stays_text(visitor, query):
    response = visitor.get("/search/", {"q": query})
    assert soup(response).select(".empty")
    assert "<script>zzz" not in response.text
