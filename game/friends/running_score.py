"""How many matches each has won, of all that these same people have played by link."""

from collections import Counter

from game.table.models import Participation, StoredMatch
from game.table.seats import Seat
from game.table.sitters import listed_name


def running_score(seat: Seat) -> list[tuple[str, int]]:
    """Names and wins, the reader's first. Empty until one such match has been won.

    A match in which a bot played for someone is no win of theirs.
    """
    around = seat.players[seat.number :] + seat.players[: seat.number]
    people = {player.learner_id: player for player in around if player.learner_id}
    matches = StoredMatch.objects.by_link().among(people)
    parts = Participation.objects.in_matches(matches).in_last_rounds().with_no_stand_in_all_match()
    wins = Counter(part.player.learner_id for part in parts if part.has_won_the_match(part.round))
    if len(people) < 2 or not wins:
        return []
    return [(listed_name(each, seat.player), wins[learner]) for learner, each in people.items()]
