"""The names and faces that bots go by."""

from collections.abc import Iterable
from functools import partial

from django.utils.translation import gettext_lazy as _

from game.wording.names import likenesses
from game.wording.reading.names import likeness

#: By portrait in `cards.svg`. One for each seat, so enough are left whatever people are called.
NAMES = {"shirin": _("Shirin"), "bahram": _("Bahram"), "pari": _("Pari"), "kaveh": _("Kaveh")}
FACES = tuple(NAMES)


def character_name(number: int) -> str:
    return str(NAMES[FACES[number]])


def marked_as_a_bot(name: object) -> str:
    return str(_("{name} (bot)")).format(name=name)


def characters_unlike(names: Iterable[str | None]) -> list[int]:
    """Their numbers. Last come those whose name someone has, and before them any inside a name."""
    taken = {likeness(name) for name in names if name}

    def clash(number: int) -> tuple[bool, bool]:
        own = likenesses(partial(character_name, number))
        return bool(own & taken), any(part in name for part in own for name in taken)

    return sorted(range(len(FACES)), key=clash)
