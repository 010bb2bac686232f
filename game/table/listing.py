"""Games as rows of a list, with no card in them."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Count, QuerySet

from game.language.rulesets import players_name, rules_name
from game.rules.ruleset import Rules
from game.table.forms import LEVEL_NAMES
from game.table.models import Game


@dataclass(frozen=True)
class Summary:
    url: str
    players: str
    level: str
    rules: str
    helped: bool
    started: datetime
    deal: int
    deals: int
    place: int | None


def with_move_counts(games: QuerySet[Game]) -> QuerySet[Game]:
    """Newest first."""
    return games.annotate(moves_made=Count("moves")).order_by("-started")


def summaries(games: Iterable[Any]) -> list[Summary]:
    rows = []
    for game in games:
        rules = Rules.from_switches(game.rules)
        rows.append(
            Summary(
                game.get_absolute_url(),
                players_name(rules),
                str(LEVEL_NAMES.get(game.level, "")),
                rules_name(rules),
                game.helped,
                game.started,
                game.moves_made // rules.moves_in_a_deal + 1,
                rules.deals,
                game.place,
            )
        )
    return rows
