"""A searched tree read back as forecasts, with their likely replies."""

from collections.abc import Iterator

from game.bots.forecast import Forecast, Reply
from game.bots.kinds import KIND_OF, KINDS, likeness, restated
from game.bots.parts import Part, Parts
from game.bots.search.network import Model
from game.bots.search.tree import Effort, Ply, TreeSearch
from game.bots.sight import unseen_cards
from game.rules.cards import Cards
from game.rules.moves import Move
from game.rules.view import View


def forecasts(model: Model, view: View, effort: Effort) -> dict[Move, Forecast]:
    """For each legal move. Only an analyst gets the replies."""
    kinds = {move: likeness(move) for move in view.legal_moves()}
    stand_ins = {kind: move for move, kind in kinds.items()}
    search = TreeSearch(model, view.seat, effort)
    plies = search.plies(view, list(stand_ins.values()))
    by_kind = {
        kind: _forecast(figures)
        for kind, figures in zip(stand_ins, plies[0].figures.T.tolist(), strict=True)
    }
    if effort.is_playing or len(plies) == 1:
        return {move: by_kind[kind] for move, kind in kinds.items()}
    replies: dict[tuple[int, ...], list[Reply]] = {kind: [] for kind in stand_ins}
    lists = list(replies.values())
    for first, reply in sorted(_replies(view, search, plies), key=lambda each: -each[1].chance):
        lists[first].append(reply)
    return {
        move: by_kind[kind]._replace(replies=_restated(view, replies[kind], stand_ins[kind], move))
        for move, kind in kinds.items()
    }


def _forecast(figures: list[float]) -> Forecast:
    win, *match_win = (min(chance, 1) for chance in figures[len(Part) :])
    return Forecast(Parts(*figures[: len(Part)]), win, match_win[0] if match_win else None)


def _replies(view: View, search: TreeSearch, plies: list[Ply]) -> Iterator[tuple[int, Reply]]:
    """Each with the number of the first move that it follows."""
    mine, theirs, *deeper = plies
    answers = {}
    if deeper and deeper[0].branches.chances is None:
        chosen = search.choices(deeper[0]).tolist()
        answers = dict(zip(theirs.searched.tolist(), chosen, strict=True))
    unseen = unseen_cards(view)
    chances = [] if theirs.branches.chances is None else theirs.branches.chances.tolist()
    firsts = mine.searched[theirs.branches.rows].tolist()
    for branch, parts in enumerate(theirs.figures[: len(Part)].T.tolist()):
        move = _move(theirs, branch)
        answer = _move(deeper[0], answers[branch]) if branch in answers else None
        alike = unseen & KINDS[KIND_OF[move.card]]
        yield firsts[branch], Reply(move, alike, chances[branch], Parts(*parts), answer)


def _move(ply: Ply, branch: int) -> Move:
    [card] = Cards(int(ply.branches.cards[branch]))
    return Move(card, Cards(int(ply.branches.taken[branch])))


def _restated(view: View, replies: list[Reply], stand_in: Move, move: Move) -> tuple[Reply, ...]:
    """Replies to `stand_in`, in the suits that are left by a move which is like it."""
    if move == stand_in:
        return tuple(replies)
    twin = restated(view, stand_in, move)
    return tuple(
        reply._replace(move=twin(reply.move), answer=reply.answer and twin(reply.answer))
        for reply in replies
    )
