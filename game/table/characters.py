"""The names and faces that bots go by, and the faces that people choose from."""

from collections.abc import Iterable
from functools import partial

from django.utils.translation import gettext_lazy as _

from game.wording.names import likenesses
from game.wording.reading.names import likeness

#: By portrait in `cards.svg`. A bot among people is stored by its place here, so keep the order.
NAMES = {
    "shirin": _("Shirin"),
    "bahram": _("Bahram"),
    "pari": _("Pari"),
    "kaveh": _("Kaveh"),
    "nima": _("Nima"),
    "leila": _("Leila"),
    "nasrin": _("Aunt Nasrin"),
}
FACES = tuple(NAMES)
OF_LEVEL = {"beginner": "shirin", "casual": "bahram", "strong": "kaveh", "expert": "pari"}
#: They fill a table of three or four, and play at the level of whoever they sit with.
COMPANIONS = ("nima", "leila")
#: She sits opposite in the guided rounds, the lessons and the puzzles.
TUTOR = "nasrin"

#: By portrait in `cards.svg`. They are stored, so none may be renamed or removed.
PEOPLES_FACES = {
    "girl": _("Girl"),
    "boy": _("Boy"),
    "woman": _("Woman"),
    "man": _("Man"),
    "grandma": _("Grandma"),
    "grandpa": _("Grandpa"),
    "cat": _("Cat"),
    "lion": _("Lion"),
}


def character_name(number: int) -> str:
    return str(NAMES[FACES[number]])


def marked_as_a_bot(name: object) -> str:
    return str(_("{name} (bot)")).format(name=name)


def characters_unlike(names: Iterable[str | None], level: str) -> list[int]:
    """Their numbers, beginning with the level's own character and its companions.

    Last come those whose name someone has, and before them any inside a name.
    """
    taken = {likeness(name) for name in names if name}

    def clash(number: int) -> tuple[bool, bool]:
        own = likenesses(partial(character_name, number))
        return bool(own & taken), any(part in name for part in own for name in taken)

    in_order = dict.fromkeys((OF_LEVEL[level], *COMPANIONS, *OF_LEVEL.values()))
    return sorted(map(FACES.index, in_order), key=clash)
