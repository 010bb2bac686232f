import subprocess
import sys


class PytestRunner:
    """Lets `manage.py test` run the suite, in a process that has the test settings."""

    def __init__(self, failfast=False, **options):
        self.flags = ["--exitfirst"] if failfast else []

    def run_tests(self, labels, **options):
        command = [sys.executable, "-m", "pytest", "--ds=tests.settings", *self.flags, *labels]
        return subprocess.run(command).returncode
