"""Real servers. With DATABASE_URL set, each test gets a new database on that PostgreSQL."""

import os
from urllib.parse import urlsplit
from uuid import uuid4

import pytest

from tests.operations.live import Site, postgres


@pytest.fixture
def new_site(tmp_path_factory):
    databases = []

    def new_site(on_postgres=None):
        url, environment = os.environ.get("DATABASE_URL"), {"CHAHARBARG_SECRET_KEY": "k" * 50}
        if url and on_postgres is not False:
            databases.append(f"chaharbarg_{uuid4().hex}")
            postgres(f"CREATE DATABASE {databases[-1]}")
            environment["DATABASE_URL"] = urlsplit(url)._replace(path=databases[-1]).geturl()
        return Site(tmp_path_factory.mktemp("site"), environment)

    yield new_site
    for name in databases:
        postgres(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def site(new_site):
    return new_site()
