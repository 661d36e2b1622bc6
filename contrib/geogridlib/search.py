"""Cheapest ways through a graph. Ties go by coordinates, so a recipe always gives the same map."""

import heapq
from collections.abc import Callable, Iterable, Iterator

Spot = tuple[int, int]  # a cell or a corner
Steps = Callable[[Spot], Iterable[tuple[Spot, float]]]


class Search:
    """Yields each spot that the starts can reach, with its cost, cheapest first."""

    def __init__(self, starts: Iterable[Spot], steps: Steps) -> None:
        self.starts = starts
        self.steps = steps
        self.before: dict[Spot, Spot] = {}  # a start comes from itself

    def __iter__(self) -> Iterator[tuple[Spot, float]]:
        queue = sorted((0.0, start, start) for start in self.starts)
        while queue:
            cost, spot, before = heapq.heappop(queue)
            if spot in self.before:
                continue
            self.before[spot] = before
            yield spot, cost
            for onward, price in self.steps(spot):
                if onward not in self.before:
                    # Rounded, lest the last bit of a cosine settle a tie.
                    heapq.heappush(queue, (round(cost + price, 6), onward, spot))

    def path(self, end: Spot) -> list[Spot]:
        path = [end]
        while self.before[path[-1]] != path[-1]:
            path.append(self.before[path[-1]])
        return path[::-1]
