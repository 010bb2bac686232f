import re
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parent.parent
DJANGOS_OWN = {"Meta", "Migration", "Command"}


def test_a_class_name_means_one_thing():
    files = [*ROOT.glob("game/**/*.py"), *ROOT.glob("tutorial/**/*.py")]
    source = "\n".join(file.read_text("utf-8") for file in files)
    defined = Counter(re.findall(r"^ *class (\w+)[(:]", source, re.MULTILINE))
    assert defined["Round"] == 1
    assert {name for name, times in defined.items() if times > 1} <= DJANGOS_OWN
