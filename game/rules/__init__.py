"""The rules of Chahar Barg. Only the names in `__all__` are offered; see docs/api.md."""

from game.rules.cards import Card, Cards, NotationError
from game.rules.moves import Move, captures
from game.rules.refusals import IllegalMove
from game.rules.round import Round
from game.rules.ruleset import HOME, ONLINE, Rules, RulesError

__all__ = [
    "HOME",
    "ONLINE",
    "Card",
    "Cards",
    "IllegalMove",
    "Move",
    "NotationError",
    "Round",
    "Rules",
    "RulesError",
    "captures",
]
