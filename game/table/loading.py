"""A match from a downloaded file: checked by replaying it, and stored as the loader's own copy.

The file has only the loader's side, so other people's seats come back empty, and a match by link
cannot go on. An unfinished round has no deck there; the cards that were not seen are dealt afresh.
"""

import secrets
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from functools import reduce
from random import SystemRandom
from typing import Any, NamedTuple
from uuid import UUID, uuid4

from django.db.models import Max
from django.utils.translation import gettext as _

from game.bots import LEVELS
from game.rules.board import Board
from game.rules.cards import NO_CARDS, Cards, parse_in_order, spell
from game.rules.moves import Move
from game.rules.record import Record, replay
from game.rules.refusals import IllegalMove
from game.rules.round import Round
from game.rules.ruleset import Rules
from game.rules.view import View
from game.serving.data_files import (
    Data,
    Impossible,
    flag,
    moment,
    number,
    past_moment,
    require,
    text,
)
from game.table.characters import PEOPLES_FACES
from game.table.cut_short import place_after_a_resignation
from game.table.models import Participation, Player, StoredMatch, StoredMove, StoredRound
from game.wording.reading.names import LONGEST_STORED_NAME
from game.wording.records import why_unreadable

Way, Ending = StoredMatch.Way, StoredMatch.Ending
HELP = ("tutor", "memory")
_rng = SystemRandom()


class MadeMove(NamedTuple):
    move: str
    chooser: str | None
    level: str | None
    played_at: datetime | None


@dataclass
class LoadedRound:
    stored: StoredRound
    moves: list[MadeMove]
    parts: list[Participation] = field(default_factory=list)


@dataclass
class LoadedMatch:
    match: StoredMatch
    #: By first seat.
    players: list[Player]
    rounds: list[LoadedRound] = field(default_factory=list)

    def store(self, learner: int) -> None:
        """It keeps its ids, and so its links, unless this site has them for someone else."""
        match, rounds = self.match, [each.stored for each in self.rounds]
        if StoredMatch.objects.filter(id=match.id).exists():
            match.id = uuid4()
        match.save(force_insert=True)
        last_dealt = max(each.started for each in rounds)
        for player in self.players:
            player.match, player.learner_id = match, learner if player.is_person else None
            player.ending, player.last_dealt = match.ending, last_dealt
            player.had_stand_in = match.mode.is_live and self._has_a_bots_move(player)
        Player.objects.bulk_create(self.players)
        ids = [each.id for each in rounds]
        taken = set(StoredRound.objects.filter(id__in=ids).values_list("id", flat=True))
        for stored in rounds:
            stored.match, stored.id = match, uuid4() if stored.id in taken else stored.id
        StoredRound.objects.bulk_create(rounds)
        for each in self.rounds:
            for part in each.parts:
                part.round = each.stored
        Participation.objects.bulk_create(part for each in self.rounds for part in each.parts)
        StoredMove.objects.bulk_create(
            StoredMove(round=each.stored, turn=turn, **made._asdict())
            for each in self.rounds
            for turn, made in enumerate(each.moves)
        )

    def take_the_links_of(self, earlier: StoredMatch) -> None:
        """Those that have been withdrawn stay so."""
        self.match.id = earlier.id
        ids = earlier.rounds.order_by("number").values_list("id", flat=True)
        parts = Participation.objects.filter(round__match=earlier)
        withdrawn = dict(parts.values_list("round").annotate(Max("withdrawals")))
        for each, round_id in zip(self.rounds, ids, strict=False):
            each.stored.id = round_id
            for part in each.parts:
                part.withdrawals = max(part.withdrawals, withdrawn.get(round_id, 0))

    def _has_a_bots_move(self, player: Player) -> bool:
        return any(
            made.chooser == StoredMove.Chooser.BOT
            for each in self.rounds
            for made in each.moves[each.stored.seat_of(player) :: len(self.players)]
        )


def by_match(games: list[Data], file: Data) -> Iterable[list[Data]]:
    """The file has an entry for each of the learner's seats in each round, oldest first."""
    matches = defaultdict(list)
    for game in games:
        matches[str(game.get("match"))].append(game)
    return matches.values()


def read_match(games: list[Data]) -> LoadedMatch:
    rounds = defaultdict(list)
    for game in games:
        rounds[UUID(game["id"])].append(game)
    loaded = _seated(next(iter(rounds.values())))
    try:
        for round_id, seats in rounds.items():
            state = _add_round(loaded, round_id, seats)
    except IllegalMove as error:
        raise Impossible(why_unreadable(error)) from error
    _end(loaded, state, games[-1])
    return loaded


def _seated(seats: list[Data]) -> LoadedMatch:
    """From the entries of the first round."""
    first, rules = seats[0], Rules.from_switches(seats[0]["rules"])
    match = StoredMatch(
        id=UUID(first["match"]),
        origin=UUID(first.get("origin") or first["match"]),
        switches=rules.switches(),
        way=Way(first.get("way") or _way_in_an_older_file(seats, rules)),
    )
    mode, own = match.mode, {number(each["seat"], rules.players - 1): each for each in seats}
    match.allows_help = not mode.is_among_people
    require(len(own) == 1 or mode.is_among_people)
    require(len(own) == rules.players or not mode.is_impersonal)
    players = [match.new_player(first_seat=seat) for seat in range(rules.players)]
    numbers = {seat: number(each.get("player", seat), 3) for seat, each in own.items()}
    spare_numbers = (each for each in range(2 * rules.players) if each not in numbers.values())
    for seat, player in enumerate(players):
        if mode.is_among_people:
            player.number = numbers[seat] if seat in own else next(spare_numbers)
        if seat in own:
            name = own[seat].get("name")
            player.state = Player.State.PERSON
            player.name = text(name, LONGEST_STORED_NAME) if name else None
            player.face = own[seat].get("face")
            require(player.face in (None, *PEOPLES_FACES))
            player.tutor, player.memory = (flag(own[seat].get(each, False)) for each in HELP)
            player.link_seed = secrets.token_hex(16) if mode.is_live else None
        elif mode.is_played_here and not mode.is_among_people:
            require(first["level"] in LEVELS)
            player.state, player.level = Player.State.BOT, first["level"]
        else:
            player.state = Player.State.GONE
    return LoadedMatch(match, players)


def _way_in_an_older_file(seats: list[Data], rules: Rules) -> str:
    if "name" in seats[0]:
        return Way.ON_ONE_PHONE if len(seats) == rules.players else Way.BY_LINK
    return Way.AGAINST_BOTS if seats[0]["level"] else Way.FROM_A_RECORD


def _add_round(loaded: LoadedMatch, round_id: UUID, seats: list[Data]) -> Round:
    match, stated = loaded.match, seats[0]
    stored = StoredRound(
        id=round_id,
        origin=UUID(stated.get("round_origin") or stated["id"]),
        match=match,
        number=len(loaded.rounds) + 1,
        scores_before=list(map(number, stated["scores_before"])),
        undos=number(stated.get("undos", 0)),
        started=past_moment(stated["started"]),
    )
    if loaded.rounds and not _follows(stored, loaded.rounds[-1].stored):
        raise Impossible(_("Its rounds do not follow from one another."))
    state = _replayed(stated, match.rules, stored.scores_before)
    result = state.result() if state.is_over else None
    stored.deck, stored.totals = spell(state.deck), result and list(result.totals)
    new = LoadedRound(stored, list(_moves(loaded, stored, state, stated.get("choices"))))
    by_seat = {each["seat"]: each for each in seats}
    for player in (each for each in loaded.players if each.is_person):
        own = by_seat[seat := stored.seat_of(player)]
        part = Participation(player=player, helped=flag(own["helped"]))
        part.withdrawals = number(own.get("withdrawals", 0))
        part.place = result.ranking.index(match.rules.side_of(seat)) if result else None
        new.parts.append(part)
    loaded.rounds.append(new)
    return state


def _follows(stored: StoredRound, last: StoredRound) -> bool:
    goes_on = last.totals is not None and not last.ends_the_match
    return goes_on and stored.scores_before == last.scores_before_the_next


def _replayed(stated: Data, rules: Rules, scores: list[int]) -> Round:
    require(Rules.from_switches(stated["rules"]) == rules)
    if "deck" in stated:
        deck, moves = stated["deck"], stated["moves"]
        return replay(
            Record(
                format=stated["format"],
                rules=rules.switches(),
                scores_before=scores,
                deck=deck,
                moves=moves,
            )
        )
    start = Board.start(parse_in_order(stated["opening"]), rules, scores)
    board = reduce(Board.play, map(Move.parse, stated["moves"]), start)
    require(not board.is_over)
    if "hand" not in stated:
        return Round.resumed(View(board, 0, NO_CARDS), _rng)
    return Round.resumed(View.of_seat(board, stated["seat"], Cards.parse(stated["hand"])), _rng)


def _moves(
    loaded: LoadedMatch, stored: StoredRound, state: Round, choices: Any
) -> Iterator[MadeMove]:
    """An older file has no `choices`. There, only by link may a bot have moved for a person."""
    mode, players = loaded.match.mode, sorted(loaded.players, key=stored.seat_of)
    for turn, made in enumerate(state.board.history):
        if choices is not None:
            chooser, level, played_at = (choices[turn][name] for name in MadeMove._fields[1:])
            require(level is None or level in LEVELS)
            chooser = None if chooser is None else StoredMove.Chooser(chooser)
            played_at = None if played_at is None else moment(played_at)
            yield MadeMove(str(made.move), chooser, level, played_at)
        elif mode.is_live or not mode.is_played_here:
            yield MadeMove(str(made.move), None, None, None)
        else:
            level = players[made.seat].level
            chooser = StoredMove.Chooser.BOT if level else StoredMove.Chooser.PERSON
            yield MadeMove(str(made.move), chooser, level, None)


def _end(loaded: LoadedMatch, state: Round, stated: Data) -> None:
    match, last = loaded.match, loaded.rounds[-1]
    if last.stored.ends_the_match:
        match.ending = Ending.PLAYED_OUT
    elif (seat := stated.get("resigned_seat")) is not None:
        loser = loaded.players[number(seat)]
        match.ending, loser.has_resigned = Ending.RESIGNED, True
        for part in last.parts:
            if part.place is None:
                part.place = place_after_a_resignation(part.player, loser, match.rules)
    elif match.mode.is_live or stated.get("ending") == Ending.ABANDONED:
        match.ending = Ending.ABANDONED
    elif match.way == Way.FIRST_HAND and "deck" not in stated:
        raise Impossible(
            _("It is a first hand that was not finished. Play it again from the start.")
        )
    elif not state.is_over:
        mover = sorted(loaded.players, key=last.stored.seat_of)[state.board.mover]
        require(match.mode.is_played_here and mover.is_person)
