"""The switches on which tables differ, and the two named choices of them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

HAND_SIZE = 4
OPENING_SIZE = 4
MOVES_IN_A_ROUND = 48


class RulesError(ValueError):
    """Switches or scores that describe no game."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    players: int = 2
    partners: bool = False
    last_deal_sur: bool = True
    jack_sur: bool = True
    surs_cancel: bool = False
    sur_limit: int | None = None
    target: int | None = None
    clean_opening: bool = False

    def __post_init__(self) -> None:
        if type(self.players) is not int or self.players not in (2, 3, 4):
            raise RulesError("players must be 2, 3 or 4")
        for name in ("partners", "last_deal_sur", "jack_sur", "surs_cancel", "clean_opening"):
            if type(getattr(self, name)) is not bool:
                raise RulesError(f"{name} must be true or false")
        for name in ("sur_limit", "target"):
            score = getattr(self, name)
            if score is not None and (type(score) is not int or score < 1):
                raise RulesError(f"{name} must be a positive whole number, or null for none")
        if self.partners and self.players != 4:
            raise RulesError("partners needs 4 players")

    @staticmethod
    def from_switches(switches: Mapping[str, Any]) -> Rules:
        """The `online` rules, but for the switches named."""
        known = [switch.name for switch in fields(Rules)]
        for name in switches:
            if name not in known:
                raise RulesError(f"unknown switch {name[:40]!r}; use {', '.join(known)}")
        return Rules(**switches)

    def switches(self) -> dict[str, Any]:
        return {switch.name: getattr(self, switch.name) for switch in fields(self)}

    @property
    def sides(self) -> int:
        return 2 if self.partners else self.players

    @property
    def moves_in_a_deal(self) -> int:
        return HAND_SIZE * self.players

    @property
    def deals(self) -> int:
        return MOVES_IN_A_ROUND // self.moves_in_a_deal

    def side_of(self, seat: int) -> int:
        return seat % self.sides


ONLINE = Rules()
HOME = Rules(
    last_deal_sur=False,
    jack_sur=False,
    surs_cancel=True,
    sur_limit=50,
    target=62,
    clean_opening=True,
)
