"""Games as rows of a list, with no card in them."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import prefetch_related_objects
from django.utils.translation import gettext as _

from game.table.forms import LEVEL_NAMES
from game.table.models import StoredMatch, StoredRound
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
    prefetch_related_objects([each for each in matches if each.mode.is_live], "players")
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
        part.round.match.mode.title_for(part),
        _round_note(part),
        part.had_stand_in,
    )


def _round_note(part: Any) -> str:
    stored, match = part.round, part.round.match
    if match.target is None:
        return ""
    if stored.totals is None:
        sentence = _("Round {number}: not finished") if match.is_cut_short else ""
        return say(sentence, number=stored.number)
    if match.mode.is_impersonal or part.had_stand_in:
        return say(_("Round {number}"), number=stored.number)
    return say(_("Round {number}: {place}"), number=stored.number, place=place_name(part.place))


def _was_played_to_a_target(match: StoredMatch) -> bool:
    return match.ending == StoredMatch.Ending.PLAYED_OUT and match.target is not None


def _result(part: Any) -> MatchResult | None:
    match = part.round.match
    if match.ending == StoredMatch.Ending.NOT_YET:
        return None
    if match.mode.is_impersonal or match.ending == StoredMatch.Ending.ABANDONED:
        return MatchResult(_("Ended"), is_lost=False)
    is_long = _was_played_to_a_target(match)
    last = max(match.rounds.all(), key=lambda each: each.number) if is_long else part.round
    is_lost = part.has_won_the_match(last) is False
    if match.is_resigned:
        return MatchResult(_who_resigned(part, is_lost), is_lost)
    if is_long:
        won = _("Your seat won") if part.match_had_stand_in else _("Match won")
        return MatchResult(_("Match lost") if is_lost else won, is_lost, _final_score(part, last))
    if is_lost:
        verdict = _("You lost") if match.rules.sides == 2 else place_name(part.place)
        return MatchResult(verdict, is_lost)
    return MatchResult(_("Your seat won") if part.had_stand_in else _("You won"), is_lost)


def _who_resigned(part: Any, is_lost: bool) -> str:
    if part.player.has_resigned:
        return _("You resigned")
    return _("Your partner resigned") if is_lost else _("An opponent resigned")


def _final_score(part: Any, last: StoredRound) -> str:
    own, *others = last.scores_after_from(part.player)
    rival = _side_name(part, steps_away=1 + others.index(max(others)))
    sentence = _("Final score: you {own}, {rival} {other}")
    return say(sentence, own=own, rival=rival, other=max(others))


def _side_name(part: Any, steps_away: int) -> str:
    match = part.round.match
    if match.rules.partners:
        return _("the other team")
    seat = (part.player.first_seat + steps_away) % match.rules.players
    for player in match.players.all() if match.mode.is_live else ():
        if player.first_seat == seat:
            return str(player.shown_name)
    return usual_sitter(steps_away).name
