"""Which games count in a circle, and the standings that follow from them.

A match by link counts in every circle that all its people are in. For the others, see `lineups`.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from uuid import NAMESPACE_OID, UUID, uuid5

from django.db.models import Count, Exists, Max, OuterRef, Q

from game.referee.ledger import Ledger
from game.referee.models import ScoreSheet
from game.serving import limits
from game.serving.data_files import as_in_a_file
from game.table.models import MatchQuerySet, Participation, Player, StoredMatch, StoredRound
from game.wording.reading.names import likeness
from tutorial.circles.lineups import Named
from tutorial.circles.models import Circle, Lineup, Member, Place, Result

#: Of the matches by link that newcomers played with the others before they joined.
MOST_EARLIER_MATCHES = 1000

#: Whether each member won, by their key.
Outcome = Mapping[int, bool]


def count(game: StoredMatch | ScoreSheet) -> None:
    """After a result. The caller holds the locks of the learner and the match."""
    if isinstance(game, ScoreSheet):
        _count_sheet(game)
    elif game.way == StoredMatch.Way.ON_ONE_PHONE and game.has_ended:
        _count_on_one_phone(game)
    elif game.way == StoredMatch.Way.BY_LINK:
        _count_by_link(game)


# Matches by link


def matches_among(members: Iterable[Member], **where: object) -> MatchQuerySet:
    """Those by link that have two or more of these members, and no other person.

    `where` narrows the search, by the fields of `Player`.
    """
    learners = [each.learner_id for each in members if each.learner_id and each.is_inside]
    seats = Player.objects.by_link().filter(learner__in=learners, **where)
    shared = seats.values("match").annotate(people=Count("learner", distinct=True))
    people = Player.objects.filter(match=OuterRef("pk")).exclude(state=Player.State.BOT)
    matches = StoredMatch.objects.filter(pk__in=shared.filter(people__gt=1).values("match"))
    return matches.exclude(Exists(people.exclude(learner__in=learners)))


def circles_of_all(
    learners: Collection[int], states: Collection[str] = (Member.State.INSIDE,)
) -> dict[UUID, dict[int, Member]]:
    """The circles that hold every one of these learners, each with their places in it."""
    circles: dict[UUID, dict[int, Member]] = defaultdict(dict)
    for each in Member.objects.filter(learner__in=learners, state__in=states).order_by("pk"):
        circles[each.circle_id][each.learner_id or 0] = each
    return {circle: own for circle, own in circles.items() if len(own) == len(learners)}


def _count_by_link(match: StoredMatch) -> None:
    people = {each.learner_id for each in match.players.all() if each.learner_id}
    if len(people) > 1 and (shared := circles_of_all(people)):
        for circle in Circle.objects.filter(pk__in=shared).lock():
            members = list(circle.members.inside().filter(learner__in=people))
            _count_matches(circle, members, matches_among(members, match=match))


def count_earlier_matches(circle: Circle) -> None:
    """So that a running score goes on in the circle. The caller holds its lock."""
    members = list(circle.members.inside())
    _count_matches(circle, members, matches_among(members))


def _count_matches(circle: Circle, members: Sequence[Member], matches: MatchQuerySet) -> None:
    keys = {each.learner_id: each.pk for each in members if each.learner_id}
    was_won = Exists(Player.objects.filter(match=OuterRef("pk"), has_won=True))
    is_counted = Exists(circle.results.filter(source=OuterRef("pk")))
    matches = matches.filter(was_won, ~is_counted).order_by("-last_moved")
    news = []
    for match in matches.prefetch_related("players")[:MOST_EARLIER_MATCHES]:
        result = Result(source=match.id, way=Result.Way.BY_LINK, ended=match.last_moved)
        news.append((result, _outcome_by_link(match, keys)))
    _store(circle, news)


def _outcome_by_link(match: StoredMatch, keys: Mapping[int, int]) -> Outcome:
    """As in the running score, whoever won with a stand-in's help has no win, and no loss."""
    side_of, players = match.rules.side_of, match.players.all()
    winning = {side_of(each.first_seat) for each in players if each.has_won}
    seats = [(keys[each.learner_id], each) for each in players if each.learner_id]
    losers = {key: False for key, each in seats if side_of(each.first_seat) not in winning}
    return losers | {key: True for key, each in seats if each.has_won}


# Games that have only names


def _count_on_one_phone(match: StoredMatch) -> None:
    parts = Participation.objects.in_matches([match])
    last = list(parts.filter(round=StoredRound.objects.latest_of(match.id)))
    last.sort(key=lambda part: part.player.first_seat)
    if last:
        game = Named.of(match, (part.player for part in last))
        wins = [bool(part.has_won_the_match(part.round)) for part in last]
        _count_named(game, match.origin or match.id, Result.Way.ON_ONE_PHONE, {0: wins})


def _count_sheet(sheet: ScoreSheet) -> None:
    if not Lineup.objects.filter(scorer__learner=sheet.owner_id).exists():
        return
    ledger = Ledger(sheet)
    sides = list(map(ledger.rules.side_of, range(ledger.rules.players)))
    matches = {
        0 if ledger.rules.target else row.number: [side == row.winner for side in sides]
        for row in ledger.rows
        if row.winner is not None
    }
    # A sheet is known by when it was begun, so one that is kept twice counts once.
    source = uuid5(NAMESPACE_OID, str(as_in_a_file(sheet.started).timestamp()))
    _count_named(Named.of(sheet), source, Result.Way.ON_A_SHEET, matches)


def _count_named(game: Named, source: UUID, way: str, wins: Mapping[int, Sequence[bool]]) -> None:
    """`wins` says who won each of its matches, by seat. They replace what was counted of it.

    If its names are no longer members', what was counted stays as it is.
    """
    if (first := game.seating()) is None:
        return
    for circle in Circle.objects.filter(pk=first.scorer.circle_id).lock():
        # Someone may have been removed before the lock was taken.
        if game.seating() != first or not first.members:
            return
        there = set(circle.members.filter(pk__in=first.members).values_list("pk", flat=True))
        outcomes = {
            (source, number): {
                key: won for key, won in zip(first.members, by_seat, strict=True) if key in there
            }
            for number, by_seat in wins.items()
        }
        _replace(circle, first.scorer, way, [source], outcomes)


def count_under_names(scorer_key: int, way: str, games: Mapping[UUID, Mapping[str, bool]]) -> None:
    """`games` says, for each source, whether each name won. With no names, it counts no longer.

    A game with a name that is no member's is left as it was.
    """
    for circle in Circle.objects.filter(
        pk__in=Member.objects.filter(pk=scorer_key).values("circle")
    ).lock():
        members = list(circle.members.inside())
        keys = {each.name_key: each.pk for each in members}
        names = {name for game in games.values() for name in game}
        known = {name: keys[likeness(name)] for name in names if likeness(name) in keys}
        outcomes = {
            (source, 0): {known[name]: has_won for name, has_won in game.items()}
            for source, game in games.items()
            if known.keys() >= game.keys()
        }
        for scorer in (each for each in members if each.pk == scorer_key):
            _replace(circle, scorer, way, [source for source, _number in outcomes], outcomes)


def _replace(
    circle: Circle,
    scorer: Member,
    way: str,
    sources: Collection[UUID],
    outcomes: Mapping[tuple[UUID, int], Outcome],
) -> None:
    """These, by their source and number, take the place of all that was counted of `sources`."""
    counted = circle.results.filter(source__in=sources)
    was: dict[tuple[UUID, int], dict[int, bool]] = defaultdict(dict)
    places = counted.values_list("source", "number", "places__member", "places__has_won")
    for source, number, member, has_won in places:
        was[source, number][member] = has_won
    corrected: set[int] = set()
    struck_out = {}
    for (source, number), former in was.items():
        if former != outcomes.get((source, number)):
            result = circle.results.get(source=source, number=number)
            corrected |= former.keys()
            struck_out[source, number] = result.is_struck_out
            result.delete()
    news = []
    for (source, number), outcome in outcomes.items():
        if outcome and outcome != was.get((source, number)):
            result = Result(source=source, number=number, way=way, scorer=scorer)
            result.is_struck_out = struck_out.get((source, number), False)
            news.append((result, outcome))
    _store(circle, news, corrected)


# The standings


def strike_out(result: Result, *, is_struck_out: bool) -> None:
    result.is_struck_out = is_struck_out
    result.save(update_fields=["is_struck_out"])
    recount(list(result.places.values_list("member", flat=True)))


def _store(
    circle: Circle, news: Sequence[tuple[Result, Outcome]], corrected: Collection[int] = ()
) -> None:
    news = [(result, outcome) for result, outcome in news if len(set(outcome.values())) > 1]
    if news:
        news = news[: max(limits.MOST_RESULTS - circle.results.count(), 0)]
    for result, _outcome in news:
        result.circle = circle
    Result.objects.bulk_create(result for result, _outcome in news)
    places = Place.objects.bulk_create(
        Place(result=result, member_id=key, has_won=has_won)
        for result, outcome in news
        for key, has_won in outcome.items()
    )
    if changed := {*corrected, *(each.member_id for each in places)}:
        recount(changed)
        Circle.objects.filter(pk=circle.pk).raise_versions()


def recount(keys: Collection[int]) -> None:
    """Works these members' totals out afresh. A winner has beaten everyone who did not win."""
    members = {key: Member(pk=key, scores={}) for key in keys}
    places = Place.objects.filter(member__in=keys, result__is_struck_out=False)
    other = "result__places__"
    meetings = places.values_list("member", "has_won", f"{other}member", f"{other}has_won")
    counted = meetings.annotate(times=Count("*"), last=Max("result__ended")).order_by("last")
    gone = Q(circle__members__in=keys, state=Member.State.GONE)
    have_left = set(Member.objects.filter(gone).values_list("pk", flat=True))
    for key, has_won, others_key, other_has_won, times, last in counted:
        member = members[key]
        if others_key == key:
            member.played, member.won = member.played + times, member.won + times * has_won
            member.last_played = last
        elif has_won != other_has_won:
            member.scores.setdefault(str(others_key), [0, 0])[other_has_won] += times
            if others_key not in have_left:
                member.rival_id = others_key
    fields = ["played", "won", "scores", "rival", "last_played"]
    Member.objects.bulk_update(members.values(), fields)
