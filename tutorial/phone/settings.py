"""The site's settings in a service worker, where it has one reader, no threads and no network."""

from tutorial.settings import *  # noqa: F403
from tutorial.settings import (
    BASE_DIR,
    CACHES,
    DATA_DIR,
    INSTALLED_APPS,
    PHONES_KEY,
    STORAGES,
    TEMPLATES,
)

IS_ON_A_PHONE = True
SECRET_KEY = PHONES_KEY
ALLOWED_HOSTS = ["*"]
SEARCHER = "tutorial.phone.searching.in_slices"
# Its reader can hold up nobody else, so their moves and searches are not counted.
CACHES = CACHES | {"default": {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}}

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "site.sqlite3",
        "CONN_MAX_AGE": None,
        # The file is in memory. disk.js saves what a request has changed in it, all or nothing.
        "OPTIONS": {"init_command": "PRAGMA journal_mode=MEMORY; PRAGMA locking_mode=EXCLUSIVE"},
    }
}

INSTALLED_APPS = [
    "django.contrib.staticfiles" if app.startswith("tutorial.staticfiles") else app
    for app in INSTALLED_APPS
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "game.serving.middleware.signature",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "game.serving.shared_links.mend_links",
    "django.middleware.common.CommonMiddleware",
    "tutorial.phone.middleware.PhoneOrServer",
    "game.serving.receipts.ReceiptsMiddleware",
    "tutorial.phone.middleware.SameSiteForms",
    "tutorial.phone.middleware.the_copys_learner",
    "django.contrib.messages.middleware.MessageMiddleware",
    "tutorial.learners.middleware.LearnerMiddleware",
    "game.serving.middleware.RefusalsMiddleware",
]

_FOLDERS = [BASE_DIR / "templates/phone/over_the_site", *TEMPLATES[0]["DIRS"]]  # type: ignore[misc]
TEMPLATES = [TEMPLATES[0] | {"DIRS": _FOLDERS}]

STATIC_ROOT = BASE_DIR / "collected"
STORAGES = STORAGES | {
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.ManifestStaticFilesStorage"}
}
