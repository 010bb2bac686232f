import pytest
from django.test import Client
from django.utils import translation
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _persian():
    with translation.override("fa"):
        yield


@pytest.fixture
def visitor(db):
    """A browser that has seen one page, and so holds its guest cookie."""
    return new_visitor()


@pytest.fixture
def stranger(db):
    return new_visitor()


def new_visitor():
    client = Client(headers={"Origin": "http://testserver"})
    client.get("/")
    return client
