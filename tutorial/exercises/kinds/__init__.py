"""One module a kind. Each is found here by itself, and drawn by the template of its slug."""

from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from tutorial.exercises.kind import Kind

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")

_found: list[Any] = Kind.__subclasses__()
KINDS: dict[str, type[Kind[Any]]] = {
    kind.slug: kind for kind in sorted(_found, key=lambda kind: kind.order)
}
SLIPS = {slip.slug: slip for kind in KINDS.values() for slip in kind.slips}
