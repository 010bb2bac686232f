"""A database backend: Django's own for PostgreSQL, but a request never waits long for it."""
