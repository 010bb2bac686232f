"""A rule set as a short code for links and cookies, such as `home.4.partners.to-63`."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import Any

from game.rules.ruleset import HOME, ONLINE, Rules, RulesError

PRESETS = {"online": ONLINE, "home": HOME}
TARGETS = (62, 63, 64)
#: A limit or a target that a code can hold.
SCORE = "[1-9][0-9]{0,17}"

_FLAGS = ("partners", "last_deal_sur", "jack_sur", "surs_cancel", "clean_opening")
_WORDS: dict[str, tuple[str, Any]] = {
    **{str(players): ("players", players) for players in (2, 3, 4)},
    **{flag.replace("_", "-"): (flag, True) for flag in _FLAGS},
    **{"no-" + flag.replace("_", "-"): (flag, False) for flag in _FLAGS},
    "limit": ("sur_limit", HOME.sur_limit),
    "no-limit": ("sur_limit", None),
}
_WORD_WITH_A_SCORE = re.compile(f"(limit|to)-({SCORE})")


@lru_cache(maxsize=256)
def code_of(rules: Rules) -> str:
    """The nearest preset, then whatever differs from it."""
    spellings = [[name, *_differences(rules, preset)] for name, preset in PRESETS.items()]
    shortest = min(spellings, key=len)
    return ".".join(shortest)


def from_code(code: str) -> Rules:
    preset, *words = code.split(".")
    try:
        return replace(PRESETS[preset], **dict(map(_setting, words)))
    except KeyError:
        raise RulesError(f"unknown rules {code[:80]!r}") from None


def _differences(rules: Rules, preset: Rules) -> list[str]:
    differing = rules.switches().items() - preset.switches().items()
    words = [word for word, setting in _WORDS.items() if setting in differing]
    if rules.sur_limit not in (preset.sur_limit, HOME.sur_limit, None):
        words.append(f"limit-{rules.sur_limit}")
    if rules.target != preset.target:
        words.append(f"to-{rules.target}" if rules.target else "one-round")
    return words


def _setting(word: str) -> tuple[str, Any]:
    if found := _WORD_WITH_A_SCORE.fullmatch(word):
        return "sur_limit" if found[1] == "limit" else "target", int(found[2])
    return ("target", None) if word == "one-round" else _WORDS[word]


def unseated(rules: Rules) -> Rules:
    """The same rules, without how many play or who with whom."""
    return replace(rules, players=ONLINE.players, partners=ONLINE.partners)


def has_partners(rules: Rules, players: int) -> bool:
    """Unless they agree otherwise, four play in partners under `home`."""
    return players == 4 and unseated(rules) == HOME
