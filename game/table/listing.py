"""Games as rows of a list, with no card in them."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import prefetch_related_objects
from django.utils.html import format_html_join
from django.utils.translation import gettext as _

from game.rules.ruleset import Rules
from game.table.models import StoredMatch, StoredRound
from game.table.sitters import Sitter
from game.wording.names import place_name
from game.wording.numbers import digits
from game.wording.sentences import all_of, say


@dataclass(frozen=True)
class MatchResult:
    verdict: str
    is_lost: bool


@dataclass(frozen=True)
class Summary:
    url: str
    match: StoredMatch
    #: Who the reader played with, and the face of the first of them.
    company: str
    face: str
    helped: bool
    started: datetime
    deal: int
    deals: int
    place: int | None
    #: None while the match goes on.
    result: MatchResult | None
    #: As they stood after this round. Empty if it was not played out.
    scores: str
    #: Empty for a round that stands alone or goes on.
    round_note: str
    had_stand_in: bool


def summaries(parts: Iterable[Any]) -> list[Summary]:
    """`parts` come from `Participation.objects.with_turn`."""
    parts = list(parts)
    matches = [part.round.match for part in parts]
    prefetch_related_objects(list(filter(_was_played_to_a_target, matches)), "rounds")
    prefetch_related_objects(matches, "players")
    return [_summary(part) for part in parts]


def _summary(part: Any) -> Summary:
    match = part.round.match
    rules, own = match.rules, part.player.first_seat
    players = sorted(match.players.all(), key=lambda each: (each.first_seat - own) % rules.players)
    sitters = match.mode.around(players)
    others = [each for each in sitters if not each.is_you]
    names = [each.name_in_a_sentence for each in others]
    sides = _side_names(sitters, rules)
    return Summary(
        part.round.get_absolute_url(),
        match,
        all_of(names) if match.mode.is_impersonal else say(_("With {names}"), names=names),
        others[0].face,
        part.helped,
        part.round.started,
        part.turn // rules.moves_in_a_deal + 1,
        rules.deals,
        part.place,
        _result(part, sides),
        _scores(part, sides),
        _round_note(part),
        part.had_stand_in,
    )


def _side_names(sitters: list[Sitter], rules: Rules) -> list[str]:
    if rules.partners and sitters[0].is_you:
        return [_("Your team"), _("The other team")]
    names = [each.name_in_a_sentence for each in sitters]
    return [all_of(names[side :: rules.sides]) for side in range(rules.sides)]


def _scores(part: Any, sides: list[str]) -> str:
    if part.round.totals is None:
        return ""
    scores = zip(sides, part.round.scores_after_from(part.player), strict=True)
    pairs = ((name, digits(score)) for name, score in scores)
    return format_html_join(_(", "), "{}\N{NO-BREAK SPACE}{}", pairs)


def _round_note(part: Any) -> str:
    stored, match = part.round, part.round.match
    if match.target is None:
        return ""
    if stored.totals is None:
        sentence = _("Round {number}: not finished") if match.is_cut_short else ""
        return say(sentence, number=stored.number)
    if match.mode.is_impersonal or part.had_stand_in:
        return say(_("Round {number}"), number=stored.number)
    if match.rules.sides == 2:
        sentence = _("You lost round {number}") if part.place else _("You won round {number}")
        return say(sentence, number=stored.number)
    return say(_("Round {number}: {place}"), number=stored.number, place=place_name(part.place))


def _was_played_to_a_target(match: StoredMatch) -> bool:
    return match.ending == StoredMatch.Ending.PLAYED_OUT and match.target is not None


def _result(part: Any, sides: list[str]) -> MatchResult | None:
    match = part.round.match
    if match.ending == StoredMatch.Ending.NOT_YET:
        return None
    if match.ending == StoredMatch.Ending.ABANDONED:
        return MatchResult(_("Ended"), is_lost=False)
    is_long = _was_played_to_a_target(match)
    last = max(match.rounds.all(), key=lambda each: each.number) if is_long else part.round
    if match.mode.is_impersonal:
        return MatchResult(_result_on_one_phone(part, last, sides), is_lost=False)
    is_lost = part.has_won_the_match(last) is False
    if match.is_resigned:
        return MatchResult(_who_resigned(part, is_lost), is_lost)
    if is_long:
        won = _("You won, with a bot’s help") if part.match_had_stand_in else _("Match won")
        return MatchResult(_("Match lost") if is_lost else won, is_lost)
    if is_lost:
        verdict = _("You lost") if match.rules.sides == 2 else place_name(part.place)
        return MatchResult(verdict, is_lost)
    return MatchResult(
        _("You won, with a bot’s help") if part.had_stand_in else _("You won"), is_lost
    )


def _who_resigned(part: Any, is_lost: bool) -> str:
    if part.player.has_resigned:
        return _("You resigned")
    return _("Your partner resigned") if is_lost else _("An opponent resigned")


def _result_on_one_phone(part: Any, last: StoredRound, sides: list[str]) -> str:
    match = last.match
    if match.ending != StoredMatch.Ending.PLAYED_OUT:
        return _("Ended")
    scores = last.scores_after_from(part.player)
    winner = scores.index(max(scores))
    if scores.count(max(scores)) > 1:
        # Only the piles tell who won a tied round.
        own_side = match.rules.side_of(last.seat_of(part.player))
        winner = (last.replay().result().ranking[0] - own_side) % len(sides)
    return say(_("Winner: {name}"), name=sides[winner])
