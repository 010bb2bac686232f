from tutorial.settings import *  # noqa: F403

ROOT_URLCONF = "tutorial.bench.urls"
