"""A rule set as a short code for links and cookies, such as `home.4.partners.to-63`."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from game.rules.ruleset import HOME, ONLINE, Rules, RulesError

PRESETS = {"online": ONLINE, "home": HOME}
TARGETS = (62, 63, 64)

_FLAGS = ("partners", "last_deal_sur", "jack_sur", "surs_cancel", "clean_opening")
_WORDS: dict[str, tuple[str, Any]] = {
    **{str(players): ("players", players) for players in (2, 3, 4)},
    **{flag.replace("_", "-"): (flag, True) for flag in _FLAGS},
    **{"no-" + flag.replace("_", "-"): (flag, False) for flag in _FLAGS},
    "limit": ("sur_limit", HOME.sur_limit),
    "no-limit": ("sur_limit", None),
    **{f"to-{target}": ("target", target) for target in TARGETS},
    "one-round": ("target", None),
}


@lru_cache(maxsize=256)
def code_of(rules: Rules) -> str:
    """The nearest preset, then whatever differs from it."""

    def from_preset(name: str) -> list[str]:
        differing = rules.switches().items() - PRESETS[name].switches().items()
        return [name, *(word for word, setting in _WORDS.items() if setting in differing)]

    spellings = [from_preset(name) for name in PRESETS]
    shortest = min(spellings, key=len)
    return ".".join(shortest)


def from_code(code: str) -> Rules:
    preset, *words = code.split(".")
    if preset not in PRESETS or not all(word in _WORDS for word in words):
        raise RulesError(f"unknown rules {code[:80]!r}")
    return replace(PRESETS[preset], **dict(_WORDS[word] for word in words))


def unseated(rules: Rules) -> Rules:
    """The same rules, without how many play or who with whom."""
    return replace(rules, players=ONLINE.players, partners=ONLINE.partners)


def has_partners(rules: Rules, players: int) -> bool:
    """Unless they agree otherwise, four play in partners under `home`."""
    return players == 4 and unseated(rules) == HOME
