"""Starting games and storing moves. A stored game always waits for its owner, or is over."""

from random import SystemRandom
from uuid import UUID, uuid4

from django.db import IntegrityError, transaction

from game.bots import LEVELS
from game.rules.match import seat_after
from game.rules.moves import Move
from game.rules.record import record_of
from game.rules.round import Round
from game.rules.ruleset import Rules
from game.table.models import Game, GameMove

_rng = SystemRandom()


def start_game(owner: int, rules: Rules, level: str, game_id: UUID) -> Game:
    """The form names the new game's id, so that a double tap starts one game."""
    try:
        return _deal(Game(id=game_id, owner_id=owner, level=level, seat=0), rules)
    except IntegrityError:
        existing = Game.objects.get(id=game_id)
        is_same = (existing.owner_id, existing.rules, existing.level) == (
            owner,
            rules.switches(),
            level,
        )
        return existing if is_same else start_game(owner, rules, level, uuid4())


def play_again(previous: Game) -> Game:
    rules = Rules.from_switches(previous.rules)
    seat = seat_after(previous.seat, rules.players)
    game = Game(owner_id=previous.owner_id, level=previous.level, seat=seat, previous=previous)
    try:
        return _deal(game, rules)
    except IntegrityError:
        return Game.objects.get(previous=previous)


def make_move(game: Game, state: Round, move: Move) -> None:
    """Stores a legal move and the bots' replies, unless this turn has been played meanwhile."""
    # Bots think outside the transaction, or they would hold up every other write.
    after = _after_bots(game, state.play(move))
    try:
        with transaction.atomic():
            _store_moves(game, after, since=state.board.turn)
            if after.is_over:
                side = after.board.rules.side_of(game.seat)
                game.place = after.result().ranking.index(side)
                game.save(update_fields=["place"])
    except IntegrityError:
        game.refresh_from_db()


def _deal(game: Game, rules: Rules) -> Game:
    state = _after_bots(game, Round.shuffled(_rng, rules))
    record = record_of(state)
    game.rules, game.deck = record["rules"], record["deck"]
    game.scores_before = record["scores_before"]
    with transaction.atomic():
        game.save(force_insert=True)
        _store_moves(game, state, since=0)
    return game


def _after_bots(game: Game, state: Round) -> Round:
    while not state.is_over and state.board.mover != game.seat:
        state = state.play(LEVELS[game.level](state.view(state.board.mover), _rng))
    return state


def _store_moves(game: Game, state: Round, since: int) -> None:
    GameMove.objects.bulk_create(
        GameMove(game=game, turn=turn, move=str(made.move))
        for turn, made in enumerate(state.board.history[since:], since)
    )
