import re

import pytest

from tests.pages import soup


@pytest.mark.parametrize(
    ("path", "sheets"),
    [
        ("/", "base home"),
        ("/lessons/sur/", "base learning"),
        ("/lessons/a-full-round/", "base learning table"),
        ("/exercises/", "base learning insights"),
        ("/play/", "base table"),
        ("/referee/", "base referee"),
        ("/progress/", "base learning insights"),
        ("/settings/", "base"),
    ],
)
def test_a_page_loads_only_its_own_styles(client, db, path, sheets):
    links = soup(client.get(path)).select("link[rel=stylesheet]")
    assert [re.search(r"/css/(\w+)", link["href"])[1] for link in links] == sheets.split()
