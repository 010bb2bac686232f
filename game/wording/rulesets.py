"""Rule sets in words."""

from collections.abc import Iterable
from dataclasses import replace

from django.utils.translation import gettext as _

from game.rules.codes import unseated
from game.rules.ruleset import HOME, ONLINE, Rules
from game.wording.numbers import digits


def rules_name(rules: Rules) -> str:
    names = {
        ONLINE: _("Basic rules"),
        HOME: _("Home rules"),
        replace(ONLINE, target=HOME.target): _("Basic rules, a match"),
        replace(HOME, target=None): _("Home rules, one round"),
    }
    return names.get(unseated(rules)) or _("Custom rules")


def players_name(rules: Rules) -> str:
    if rules.partners:
        return _("Four players, in partners")
    return {2: _("Two players"), 3: _("Three players"), 4: _("Four players")}[rules.players]


def rules_in_force(rules: Rules) -> list[str]:
    return list(switch_sentences(rules).values())


def differences(own: Rules, taught: Rules, switches: Iterable[str]) -> list[str]:
    """What one's own rules say of those switches that they set otherwise."""
    said = switch_sentences(own)
    return [said[name] for name in switches if getattr(own, name) != getattr(taught, name)]


def switch_sentences(rules: Rules) -> dict[str, str]:
    """One sentence for each switch but the seating."""
    limit, target = digits(rules.sur_limit), digits(rules.target)
    return {
        "last_deal_sur": _("Surs count in the last deal too.")
        if rules.last_deal_sur
        else _("There is no sur in the last deal."),
        "jack_sur": _("A jack that takes a lone jack scores 10.")
        if rules.jack_sur
        else _("There is no jack sur."),
        "surs_cancel": _("When the other side has a sur, yours wipes it out and does not score.")
        if rules.surs_cancel
        else _("Surs do not cancel each other."),
        "sur_limit": _(
            "A side that begins a round with {limit} points or more makes no sur."
        ).format(limit=limit)
        if rules.sur_limit
        else _("Surs count at any score."),
        "target": _("The match goes on to {target} points.").format(target=target)
        if rules.target
        else _("One round is the whole match."),
        "clean_opening": _("A jack on the opening table is replaced.")
        if rules.clean_opening
        else _("The opening table stays as dealt."),
    }


def whose_rule_for_tied_clubs() -> str:
    return _(
        "That is the game site Bazito's own rule. Other tables may differ, so agree on it first."
    )
