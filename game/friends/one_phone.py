"""Two to four people who pass one phone. Every seat belongs to the phone's learner."""

from collections.abc import Sequence
from uuid import UUID

from game.rules.ruleset import Rules
from game.serving.forms import new_id
from game.serving.locks import writing_for
from game.table import dealing
from game.table.models import Player, StoredMatch, StoredRound


def start(learner: int, names: Sequence[str | None], rules: Rules, form_id: UUID) -> StoredRound:
    """The same form from the same learner starts one match."""
    match_id = new_id(form_id, learner, names, rules)
    with writing_for(learner):
        if started := StoredRound.objects.latest_of(match_id):
            return started
        way = StoredMatch.Way.ON_ONE_PHONE
        match = StoredMatch.objects.create(
            id=match_id, switches=rules.switches(), way=way, allows_help=False
        )
        players = [
            match.players.create(
                first_seat=seat,
                number=seat,
                state=Player.State.PERSON,
                learner_id=learner,
                name=name,
            )
            for seat, name in enumerate(names)
        ]
        return dealing.deal_first_round(learner, match, players)
