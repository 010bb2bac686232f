"""Games as rows of a list, with no card in them."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import prefetch_related_objects
from django.utils.translation import gettext as _

from game.rules.match import first_past
from game.table.forms import LEVEL_NAMES
from game.table.models import StoredMatch
from game.table.sitters import usual_sitter
from game.wording.names import place_name
from game.wording.rulesets import players_name, rules_name
from game.wording.sentences import say


@dataclass(frozen=True)
class MatchResult:
    verdict: str
    is_lost: bool
    scores: str = ""


@dataclass(frozen=True)
class Summary:
    url: str
    match: StoredMatch
    players: str
    #: None for a round that was loaded from a record.
    level: str | None
    rules: str
    helped: bool
    started: datetime
    deal: int
    deals: int
    place: int | None
    #: None while the match goes on.
    result: MatchResult | None
    #: Of a way of playing that has one.
    title: str | None
    #: Empty for a round that stands alone or goes on.
    round_note: str
    had_stand_in: bool


def summaries(parts: Iterable[Any]) -> list[Summary]:
    """`parts` come from `Participation.objects.for_listing`."""
    parts = list(parts)
    matches = [part.round.match for part in parts]
    prefetch_related_objects(list(filter(_was_played_to_a_target, matches)), "rounds")
    prefetch_related_objects([each for each in matches if each.is_by_link], "players")
    return [_summary(part) for part in parts]


def _summary(part: Any) -> Summary:
    rules = part.round.match.rules
    moves_made = 0 if part.last_turn is None else part.last_turn + 1
    return Summary(
        part.round.get_absolute_url(),
        part.round.match,
        players_name(rules),
        str(LEVEL_NAMES[part.level]) if part.level else None,
        rules_name(rules),
        part.helped,
        part.round.started,
        moves_made // rules.moves_in_a_deal + 1,
        rules.deals,
        part.place,
        _result(part),
        _title(part),
        _round_note(part),
        part.had_stand_in,
    )


def _round_note(part: Any) -> str:
    stored, match = part.round, part.round.match
    if match.rules.target is None or match.is_from_a_record:
        return ""
    if stored.totals is None:
        sentence = _("Round {number}: not finished") if match.is_cut_short else ""
        return say(sentence, number=stored.number)
    if match.is_on_one_phone or part.had_stand_in:
        return say(_("Round {number}"), number=stored.number)
    return say(_("Round {number}: {place}"), number=stored.number, place=place_name(part.place))


def _title(part: Any) -> str | None:
    match = part.round.match
    if match.is_by_link and (names := _named_company(part)):
        return say(_("With {names}"), names=names)
    titles: dict[str, str] = {
        StoredMatch.Way.BY_LINK: _("With friends"),
        StoredMatch.Way.ON_ONE_PHONE: _("On one phone"),
        StoredMatch.Way.FIRST_HAND: _("The first hand"),
        StoredMatch.Way.REAL_CARDS: _("Real cards"),
    }
    return titles.get(match.way)


def _named_company(part: Any) -> list[str]:
    players = sorted(part.round.match.players.all(), key=part.round.seat_of)
    return [each.shown_name for each in players if each.name and each != part.player]


def _was_played_to_a_target(match: StoredMatch) -> bool:
    is_played_out = match.ending == StoredMatch.Ending.PLAYED_OUT
    return is_played_out and match.rules.target is not None and not match.is_from_a_record


def _result(part: Any) -> MatchResult | None:
    match = part.round.match
    if match.ending == StoredMatch.Ending.NOT_YET:
        return None
    if match.is_on_one_phone or match.ending == StoredMatch.Ending.ABANDONED:
        return MatchResult(_("Ended"), is_lost=False)
    if match.is_resigned:
        return _resignation(part)
    if _was_played_to_a_target(match):
        last = max(match.rounds.all(), key=lambda each: each.number)
        return _match_result(part, last.scores_after_from(part.player))
    if part.place == 0:
        return MatchResult(_("Your seat won") if part.had_stand_in else _("You won"), is_lost=False)
    verdict = _("You lost") if match.rules.sides == 2 else place_name(part.place)
    return MatchResult(verdict, is_lost=True)


def _resignation(part: Any) -> MatchResult:
    """Someone else can have resigned only by link."""
    match = part.round.match
    if part.player.has_resigned:
        return MatchResult(_("You resigned"), is_lost=True)
    losers = (
        match.rules.side_of(each.first_seat) for each in match.players.all() if each.has_resigned
    )
    if match.rules.side_of(part.player.first_seat) in losers:
        return MatchResult(_("Your partner resigned"), is_lost=True)
    return MatchResult(_("An opponent resigned"), is_lost=False)


def _match_result(part: Any, scores: list[int]) -> MatchResult:
    own, *others = scores
    rival = _side_name(part, steps_away=1 + others.index(max(others)))
    told = say(
        _("Final score: you {own}, {rival} {other}"), own=own, rival=rival, other=max(others)
    )
    is_lost = first_past(scores, part.round.match.rules.target) != 0
    won = _("Your seat won") if part.match_had_stand_in else _("Match won")
    return MatchResult(_("Match lost") if is_lost else won, is_lost, told)


def _side_name(part: Any, steps_away: int) -> str:
    match = part.round.match
    if match.rules.partners:
        return _("the other team")
    seat = (part.player.first_seat + steps_away) % match.rules.players
    for player in match.players.all() if match.is_by_link else ():
        if player.first_seat == seat:
            return str(player.shown_name)
    return usual_sitter(steps_away).name
