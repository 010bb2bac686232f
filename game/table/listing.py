"""Games as rows of a list, with no card in them."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, QuerySet

from game.rules.ruleset import Rules
from game.table.forms import LEVEL_NAMES, PLAYER_COUNTS
from game.table.models import Game


@dataclass(frozen=True)
class Summary:
    url: str
    players: str
    level: str
    started: datetime
    deal: int
    deals: int
    place: int | None


def summaries(games: QuerySet[Game], most: int | None = None) -> list[Summary]:
    rows = []
    for game in games.annotate(moves_made=Count("moves")).order_by("-started")[:most]:
        rules = Rules.from_switches(game.rules)
        rows.append(
            Summary(
                game.get_absolute_url(),
                str(PLAYER_COUNTS[rules.players]),
                str(LEVEL_NAMES[game.level]),
                game.started,
                game.moves_made // rules.moves_in_a_deal + 1,
                rules.deals,
                game.place,
            )
        )
    return rows
