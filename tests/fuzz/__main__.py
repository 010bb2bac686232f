"""uv run --with atheris python -m tests.fuzz TARGET [-max_total_time=600]"""

import os
import sys
import tempfile
from pathlib import Path

import atheris
import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
with atheris.instrument_imports(include=["game", "tutorial"]):
    django.setup()
    from tests.fuzz.targets import TARGETS

name, *options = sys.argv[1:]
target = next(each for each in TARGETS if each.__name__ == name)
corpus = tempfile.mkdtemp(prefix=f"fuzz-{name}-")
for number, seed in enumerate(TARGETS[target]):
    Path(corpus, str(number)).write_text(seed, encoding="utf-8")
errors = "surrogateescape" if name == "protocol" else "replace"
atheris.Setup(
    [name, corpus, f"-artifact_prefix={corpus}/", "-timeout=20", *options],
    lambda data: target(data.decode(errors=errors)),
)
atheris.Fuzz()
