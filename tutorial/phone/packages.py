"""The two packages that the phone's copy needs and the server does not.

npm and pip fetch them, so whatever mirror they are set up to use serves here too.
"""

import shutil
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import file_digest
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.management import CommandError

LONGEST_FETCH = 15 * 60


@dataclass(frozen=True)
class Package:
    file: str
    sha256: str
    #: Leaves the file in the current folder.
    command: Sequence[str]
    tool: str

    def fetched_into(self, folder: Path) -> Path:
        """A file that is there already is used if its hash is right."""
        kept = folder / self.file
        if not self._is_at(kept):
            folder.mkdir(parents=True, exist_ok=True)
            with TemporaryDirectory(dir=folder) as scratch:
                if problem := self._fetch(Path(scratch)):
                    raise CommandError(f"{problem}; or put that file in {folder} yourself.")
                Path(scratch, self.file).replace(kept)
        return kept

    def _fetch(self, folder: Path) -> str | None:
        if not (program := shutil.which(self.command[0])):
            return f"{self.file} is missing, and so is {self.tool}. Install {self.tool} to fetch it"
        try:
            command = [program, *self.command[1:]]
            subprocess.run(
                command, cwd=folder, check=True, capture_output=True, timeout=LONGEST_FETCH
            )
        except subprocess.SubprocessError:
            return f"{self.tool} could not fetch {self.file}. Check its network and its mirror"
        if not self._is_at(folder / self.file):
            return f"the {self.file} that {self.tool} fetched has the wrong hash. Check its mirror"
        return None

    def _is_at(self, path: Path) -> bool:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file_digest(file, "sha256").hexdigest() == self.sha256


PYTHON = "3.14"
PYODIDE = Package(
    "pyodide-314.0.8.tgz",
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    ("npm", "pack", "--ignore-scripts", "--prefer-offline", "pyodide@314.0.8"),
    "npm",
)
NUMPY = Package(
    "numpy-2.6.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
    "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
    (
        *(sys.executable, "-m", "pip", "download", "numpy==2.6.0", "--no-deps"),
        *("--only-binary=:all:", "--platform=pyemscripten_2026_0_wasm32"),
        f"--python-version={PYTHON}",
    ),
    "pip",
)
