#!/usr/bin/env python
"""Django's commands, with DEBUG on unless the site has a public address."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from tutorial.startup import prepare


def main() -> None:
    os.environ.setdefault("CHAHARBARG_DEBUG", "0" if os.environ.get("CHAHARBARG_URL") else "1")
    try:
        prepare()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    execute_from_command_line(sys.argv)


if __name__ == "__main__":
    main()
