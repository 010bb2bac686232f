"""Starting games and storing moves. A stored game always waits for its owner, or is over."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from random import SystemRandom
from uuid import NAMESPACE_OID, uuid4, uuid5

from django.db import IntegrityError, transaction
from django.dispatch import Signal

from game.bots import LEVELS
from game.rules.match import seat_after
from game.rules.moves import Move
from game.rules.record import record_of
from game.rules.round import Round
from game.rules.ruleset import Rules
from game.table.matches import match_up_to
from game.table.models import Game, GameMove
from game.web.thinking import think

#: Sent with `game` and its finished `state`, for apps above this one.
round_finished = Signal()

_rng = SystemRandom()


def start_game(game: Game, rules: Rules) -> Game:
    try:
        return _deal(game, rules)
    except IntegrityError:
        existing = Game.objects.get(id=game.id)
        if all(getattr(existing, n) == getattr(game, n) for n in ("owner_id", "rules", "level")):
            return existing
        game.id = uuid4()
        return _deal(game, rules)


def play_again(previous: Game) -> Game:
    """The next round of an undecided match, or else a new match; either way the deal passes on."""
    match = match_up_to(previous).match
    game = Game(
        owner_id=previous.owner_id,
        level=previous.level or "casual",
        seat=seat_after(previous.seat, match.rules.players),
        tutor=previous.tutor,
        memory=previous.memory,
        previous=previous,
    )
    if goes_on := previous.match_goes_on:
        game.match = previous.match
    try:
        return _deal(game, match.rules, match.scores_before if goes_on else None)
    except IntegrityError:
        return Game.objects.get(previous=previous)


def store_record(owner: int, state: Round, seat: int) -> Game:
    """The same record from the same learner is the same game."""
    game_id = uuid5(NAMESPACE_OID, f"{owner} {seat} {record_of(state)}")
    try:
        return _store(Game(id=game_id, owner_id=owner, seat=seat), state)
    except IntegrityError:
        return Game.objects.get(id=game_id)


def make_move(game: Game, state: Round, move: Move) -> None:
    """Stores a legal move and the bots' replies, unless the game has moved on meanwhile."""
    # Bots think outside the transaction, or they would hold up every other write.
    after = _after_bots(game, state.play(move))
    with _locked(game, state) as is_current:
        if is_current:
            _store_moves(game, after, since=state.board.turn)
    if is_current and after.is_over:
        round_finished.send_robust(Game, game=game, state=after)


def undo(game: Game, state: Round) -> None:
    """Takes back the owner's last move and the replies to it."""
    last_own = state.board.turn - state.board.rules.players
    with _locked(game, state) as is_current:
        if is_current and last_own >= 0:
            game.moves.filter(turn__gte=last_own).delete()
            mark_helped(game)


def mark_helped(game: Game) -> None:
    game.helped = True
    game.save(update_fields=["helped"])


@contextmanager
def _locked(game: Game, state: Round) -> Iterator[bool]:
    """Yields whether the stored game is still at `state`."""
    with transaction.atomic():
        exists = Game.objects.select_for_update().filter(id=game.id).exists()
        yield exists and game.stored_moves() == record_of(state)["moves"]


def _deal(game: Game, rules: Rules, scores_before: Sequence[int] | None = None) -> Game:
    game.helped = game.tutor or game.memory
    return _store(game, _after_bots(game, Round.shuffled(_rng, rules, scores_before)))


def _store(game: Game, state: Round) -> Game:
    record = record_of(state)
    game.rules, game.deck = record["rules"], record["deck"]
    game.scores_before = record["scores_before"]
    with transaction.atomic():
        game.save(force_insert=True)
        _store_moves(game, state, since=0)
    return game


def _after_bots(game: Game, state: Round) -> Round:
    while not state.is_over and state.board.mover != game.seat:
        view = state.view(state.board.mover)
        state = state.play(think(partial(LEVELS[game.level], view, _rng)))
    return state


def _store_moves(game: Game, state: Round, since: int) -> None:
    GameMove.objects.bulk_create(
        GameMove(game=game, turn=turn, move=str(made.move))
        for turn, made in enumerate(state.board.history[since:], since)
    )
    if state.is_over:
        game.place = state.result().ranking.index(state.board.rules.side_of(game.seat))
        game.match_goes_on = bool(game.level) and match_up_to(game).match.winner is None
        game.save(update_fields=["place", "match_goes_on"])
