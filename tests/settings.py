"""The site's settings, on a throwaway data folder and with no static manifest."""

import atexit
import os
import shutil
import tempfile

os.environ["CHAHARBARG_DATA"] = tempfile.mkdtemp(prefix="chaharbarg-tests-")
os.environ["CHAHARBARG_DEBUG"] = "0"
atexit.register(shutil.rmtree, os.environ["CHAHARBARG_DATA"], ignore_errors=True)

from tutorial.settings import *  # noqa: E402, F403
from tutorial.settings import STORAGES  # noqa: E402
from tutorial.startup import prepare  # noqa: E402

prepare()
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
