"""Whether the surs that people reported still settle a round, once the rules or scores change."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from game.rules.ruleset import Rules
from game.rules.surs import JACK_SUR, SUR, is_past_limit
from game.rules.tallies import Tally, count_round, impossibilities


class Unknown(Enum):
    """What a report would have to tell, and does not."""

    LAST_DEAL_SURS = auto()
    WHICH_WERE_IN_THE_LAST_DEAL = auto()
    JACK_SURS = auto()
    SURS_AT_THE_LIMIT = auto()
    CANCELLED_SURS = auto()
    ORDER_OF_SURS = auto()
    SURS_THAT_FIT = auto()


@dataclass(frozen=True)
class SurReport:
    """People report what counts as a sur at the time, so the numbers need their circumstances."""

    rules: Rules
    scores_before: Sequence[int]
    surs: Sequence[int]
    #: None where nobody was asked.
    jack_surs: Sequence[int] | None

    def is_like(self, other: "SurReport") -> bool:
        """Whether both answer the same question."""
        return self._circumstances == other._circumstances

    @property
    def _circumstances(self) -> tuple[Rules, set[int]]:
        rules = replace(self.rules, sur_limit=None, target=None, clean_opening=False)
        return rules, _may_sur(self.rules, self.scores_before)

    def put_into(self, tallies: Sequence[Tally]) -> list[Tally]:
        jack_surs = self.jack_surs or [0] * len(tallies)
        return [
            replace(tally, surs=plain, jack_surs=by_jack)
            for tally, plain, by_jack in zip(tallies, self.surs, jack_surs, strict=True)
        ]


def report_of(
    tallies: Sequence[Tally], rules: Rules, scores_before: Sequence[int], *, has_jack_surs: bool
) -> SurReport:
    jack_surs = [tally.jack_surs for tally in tallies]
    if _several_have_surs(tallies, rules):
        # These cannot be the ones left standing, so they are all that were made.
        rules = replace(rules, surs_cancel=False)
    surs = [tally.surs for tally in tallies]
    return SurReport(rules, list(scores_before), surs, jack_surs if has_jack_surs else None)


def unknowns(
    report: SurReport, tallies: Sequence[Tally], rules: Rules, scores_before: Sequence[int]
) -> list[Unknown]:
    """With none, `count_round` scores the report rightly, whatever the order of play was."""
    was, live = report.rules, _may_sur(rules, scores_before)
    was_live = _may_sur(was, report.scores_before)
    told = report.put_into(tallies)
    if (was, was_live) == (rules, live) and told == list(tallies):
        return []
    with_surs = {side for side in live if _surs(told[side], rules)}
    may_jack_sur = any(told[side].jacks >= 2 for side in live)
    counts_other_surs = (
        was.last_deal_sur != rules.last_deal_sur
        or (was.jack_sur != rules.jack_sur and may_jack_sur)
        or was_live != live
    )
    were_standing = _only_standing(was)
    checks = {
        Unknown.LAST_DEAL_SURS: rules.last_deal_sur and not was.last_deal_sur,
        Unknown.WHICH_WERE_IN_THE_LAST_DEAL: (
            was.last_deal_sur and not rules.last_deal_sur and with_surs
        ),
        Unknown.JACK_SURS: rules.jack_sur and report.jack_surs is None and may_jack_sur,
        Unknown.SURS_AT_THE_LIMIT: live - was_live - with_surs,
        Unknown.CANCELLED_SURS: were_standing and (counts_other_surs or not rules.surs_cancel),
        # Between two sides, what stands is the difference.
        Unknown.ORDER_OF_SURS: _only_standing(rules) and len(with_surs) > 2,
    }
    found = [unknown for unknown, applies in checks.items() if applies and live]
    if not found and impossibilities(as_asked(told, rules, scores_before), rules):
        return [Unknown.SURS_THAT_FIT]
    return found


def as_asked(tallies: Sequence[Tally], rules: Rules, scores_before: Sequence[int]) -> list[Tally]:
    """Counts with no `unknowns`, as they would be reported under these rules."""
    if not _several_have_surs(tallies, rules):
        return list(tallies)
    asked = []
    for tally, counted in zip(tallies, count_round(tallies, rules, scores_before), strict=True):
        points, jack_surs = counted.score.sur_points, tally.jack_surs
        if rules.jack_sur:
            jack_surs = min(jack_surs, points // JACK_SUR)
            points -= jack_surs * JACK_SUR
        asked.append(replace(tally, surs=points // SUR, jack_surs=jack_surs))
    return asked


def _only_standing(rules: Rules) -> bool:
    """Whether a report leaves out the surs that were cancelled."""
    return rules.surs_cancel and rules.sides > 2


def _several_have_surs(tallies: Sequence[Tally], rules: Rules) -> bool:
    return _only_standing(rules) and sum(bool(_surs(tally, rules)) for tally in tallies) > 1


def _surs(tally: Tally, rules: Rules) -> int:
    return tally.surs + tally.jack_surs * rules.jack_sur


def _may_sur(rules: Rules, scores_before: Sequence[int]) -> set[int]:
    return {side for side, score in enumerate(scores_before) if not is_past_limit(score, rules)}
