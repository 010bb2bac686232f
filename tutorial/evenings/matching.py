"""As many pairs as a graph allows, by Edmonds' blossom algorithm."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence

Pair = tuple[str, str]
Graph = Mapping[str, Sequence[str]]


def most_pairs(graph: Graph, first_try: Iterable[Pair] = ()) -> list[Pair]:
    """Whoever has a pair in `first_try` has one in the result, though perhaps another."""
    mate = {one: other for pair in first_try for one, other in (pair, pair[::-1])}
    for root in graph:
        if root not in mate:
            _Search(graph, mate, root).pair_the_root()
    place = {each: number for number, each in enumerate(graph)}
    return [(each, mate[each]) for each in graph if place[each] < place[mate.get(each, each)]]


class _Search:
    """For a path from `root` to another that has no mate, along which all can change mates."""

    def __init__(self, graph: Graph, mate: dict[str, str], root: str) -> None:
        self.graph, self.mate = graph, mate
        self.parent: dict[str, str] = {}
        #: An odd cycle is treated as the one vertex at its base.
        self.base = {each: each for each in graph}
        self.outer, self.queue = {root}, deque([root])

    def pair_the_root(self) -> None:
        while self.queue:
            one = self.queue.popleft()
            for other in self.graph[one]:
                if self.base[one] == self.base[other] or self.mate.get(one) == other:
                    continue
                if other in self.outer:
                    self._shrink(one, other)
                elif other not in self.parent:
                    self.parent[other] = one
                    if other not in self.mate:
                        self._change_mates(other)
                        return
                    self._reach(self.mate[other])

    def _reach(self, vertex: str) -> None:
        if vertex not in self.outer:
            self.outer.add(vertex)
            self.queue.append(vertex)

    def _way_to_the_root(self, vertex: str) -> list[str]:
        bases = [self.base[vertex]]
        while bases[-1] in self.mate:
            bases.append(self.base[self.parent[self.mate[bases[-1]]]])
        return bases

    def _shrink(self, one: str, other: str) -> None:
        ones_way, cycle = self._way_to_the_root(one), set()
        base = next(each for each in self._way_to_the_root(other) if each in ones_way)
        for vertex, came_from in ((one, other), (other, one)):
            step, last = vertex, came_from
            while self.base[step] != base:
                cycle |= {self.base[step], self.base[self.mate[step]]}
                self.parent[step], last = last, self.mate[step]
                step = self.parent[last]
        for each in self.graph:
            if self.base[each] in cycle:
                self.base[each] = base
                self._reach(each)

    def _change_mates(self, end: str | None) -> None:
        while end is not None:
            parent = self.parent[end]
            self.mate[end], self.mate[parent], end = parent, end, self.mate.get(parent)
