import os

#: Set by .ci/run: every language, theme and level, and longer walks. Otherwise a cover of them.
EVERY_COMBINATION = bool(os.environ.get("EVERY_COMBINATION"))
