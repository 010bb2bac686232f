"""Django's settings. The environment variables are listed in docs/running.md."""

import os
from pathlib import Path

from csp.constants import NONE, SELF
from django.utils.functional import lazy

from tutorial import environment, startup
from tutorial.data_folder import data_folder, secret_key

BASE_DIR: Path = startup.BASE_DIR
DATA_DIR = data_folder()

DEBUG = os.environ.get("CHAHARBARG_DEBUG") == "1"
SECRET_KEY = os.environ.get("CHAHARBARG_SECRET_KEY") or lazy(secret_key, str)(DATA_DIR)
#: The phone's copy has no secret from its owner, so it signs with this.
PHONES_KEY = "a copy of the site on a phone"
IS_ON_A_PHONE = False
PUBLIC_URL = environment.public_url()
PROXIES = environment.proxies()
ALLOWED_HOSTS = environment.allowed_hosts()
DATABASES = {"default": environment.database(DATA_DIR)}

INSTALLED_APPS = [
    "game.wording",
    "game.drawing",
    "game.serving",
    "game.table",
    "game.friends",
    "game.review",
    "game.referee",
    "tutorial.questions",
    "tutorial.exercises",
    "tutorial.lessons",
    "tutorial.guided",
    "tutorial.puzzles",
    "tutorial.insights",
    "tutorial.circles",
    "tutorial.evenings",
    "tutorial.learners",
    "tutorial.site",
    "tutorial.phone",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "tutorial.staticfiles.SiteStaticFiles",
    "django_htmx",
    "template_partials",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "game.serving.middleware.signature",
    "game.serving.middleware.private_if_it_sets_a_cookie",
    "tutorial.site.logs.RequestLogMiddleware",
    "csp.middleware.CSPMiddleware",
    "django_http_compression.middleware.HttpCompressionMiddleware",
    "django.middleware.http.ConditionalGetMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "game.serving.receipts.ReceiptsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "game.serving.languages.note_the_language",
    "game.serving.shared_links.mend_links",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "tutorial.learners.middleware.LearnerMiddleware",
    "tutorial.site.middleware.settings_on_lessons",
    "game.serving.middleware.RefusalsMiddleware",
]

ROOT_URLCONF = "tutorial.urls"
WSGI_APPLICATION = "tutorial.wsgi.application"
TEST_RUNNER = "tests.runner.PytestRunner"

#: By `StoredMatch.Way`.
TABLE_MODES = {
    "bots": "game.table.modes.Mode",
    "record": "game.table.modes.FromARecord",
    "link": "game.friends.modes.ByLink",
    "one phone": "game.friends.modes.OnOnePhone",
    "first hand": "tutorial.guided.first_hand.FirstHand",
    "real cards": "tutorial.guided.real_cards.RealCards",
}
#: `serve` names its own, since another server may not let its workers start processes.
SEARCHER = os.environ.get("CHAHARBARG_SEARCHER", "game.serving.searching.in_turn")
#: Called with a seat and its results once its round has been analysed.
AFTER_ASSESSING = "tutorial.insights.own_mistakes.keep_mistakes"
#: Called with a match among people once it has ended, and with a score sheet after each change.
AFTER_A_RESULT = "tutorial.evenings.reporting.report"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # The first holds templates that extend the game's own, under the same names.
        "DIRS": [BASE_DIR / "templates/site/over_the_game", BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
                "game.serving.addresses.context_processor",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "template_partials.templatetags.partials",
                "game.drawing.templatetags.cards",
                "game.wording.templatetags.words",
            ],
        },
    }
]

_IN_MEMORY = "django.core.cache.backends.locmem.LocMemCache"
CACHES = {
    # For each `WorkersRate`.
    "default": {"BACKEND": _IN_MEMORY, "OPTIONS": {"MAX_ENTRIES": 5000}},
    # For `{% cache %}`, which holds only what is the same for everyone.
    "template_fragments": {
        "BACKEND": "django.core.cache.backends.dummy.DummyCache" if DEBUG else _IN_MEMORY,
        "LOCATION": "fragments",
    },
}

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "learners.Learner"
LOGIN_URL = "learners:sign_in"
SESSION_ENGINE = "tutorial.learners.sessions"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
CSRF_FAILURE_VIEW = "game.serving.errors.stale_form"

DATA_UPLOAD_MAX_MEMORY_SIZE = 200_000
DATA_UPLOAD_MAX_NUMBER_FIELDS = 600
DATA_UPLOAD_MAX_NUMBER_FILES = 1

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "form-action": [SELF],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
        "img-src": [SELF, "data:"],
    },
    # Django's own debug pages have inline styles.
    "EXCLUDE_URL_PREFIXES": ["/"] if DEBUG else [],
}

if PROXIES:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
if PUBLIC_URL:
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = ["^health/$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # Extending HSTS to subdomains, or preloading it, is for the domain's owner to decide.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

LANGUAGE_CODE = "fa"
LANGUAGES = [("fa", "فارسی"), ("en", "English")]
LOCALE_PATHS = [BASE_DIR / "locale"]
TIME_ZONE = "Asia/Tehran"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [BASE_DIR / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "tutorial.staticfiles.SiteStorage"},
}

# With DEBUG off, Django's defaults send tracebacks nowhere.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"without_paths": {"()": "tutorial.site.logs.WithoutPaths"}},
    "formatters": {"dated": {"format": "%(asctime)s %(message)s"}},
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "formatter": "dated",
            "filters": [] if DEBUG else ["without_paths"],
        }
    },
    "loggers": {
        "django": {"handlers": ["stderr"], "level": "INFO" if DEBUG else "ERROR"},
        "chaharbarg": {"handlers": ["stderr"], "level": "ERROR" if DEBUG else "INFO"},
    },
}
