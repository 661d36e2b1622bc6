"""Rivers as unbroken chains of cell edges, each ending at the sea or at an earlier river.

Published rivers come in pieces, with gaps, and stop short of a coast that the grid has moved. So
the lines are not copied: they only make the edges near them cheap, and the river is the cheapest
chain from its source to an outlet near its mouth.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from .grid import Cell, Corner, Point
from .ground import Ground
from .recipe import Node
from .search import Search
from .shapes import FILE_KEYS, Atlas, Line, trace

Banks = tuple[Cell, Cell]

TRACE_STEP = 0.2
STRAYING = 20  # an edge's extra cost, for the square of its distance from the line
MISSING_THE_MOUTH = 20  # likewise for an outlet
AT_AN_OUTLET = 1.5  # a line that ends this near to the coast or a river flows into it


def traced(lines: list[Line]) -> list[Point]:
    return [point for line in lines for a, b in pairwise(line) for point in trace(a, b, TRACE_STEP)]


def distance(point: Point, others: list[Point]) -> float:
    return min((math.dist(point, other) for other in others), default=math.inf)


class Drainage:
    def __init__(self, recipe: Node, atlas: Atlas, ground: Ground) -> None:
        self.atlas = atlas
        self.grid = grid = atlas.grid
        banks: dict[tuple[Corner, Corner], list[Cell]] = defaultdict(list)
        for cell in grid.cells:
            corners = grid.corners(cell)
            for a, b in pairwise(corners + corners[:1]):
                banks[min(a, b), max(a, b)].append(cell)

        self.edges: dict[Corner, dict[Corner, Banks]] = defaultdict(dict)
        self.border: set[Corner] = set()
        for (a, b), cells in banks.items():
            if len(cells) == 1:
                self.border.update((a, b))
            elif not any(map(ground.is_sea, cells)):
                self.edges[a][b] = self.edges[b][a] = cells[0], cells[1]

        self.outlets = {
            at for cell in grid.cells if ground.is_sea(cell) for at in grid.corners(cell)
        }
        coast = [list(edge) for edges in atlas.area(recipe["land"]).edges for edge in edges]
        self.true_outlets = [point for point in traced(coast) if grid.covers(point)]

    def _ends(self, river: Node, lines: list[Line]) -> tuple[Point, Point]:
        """The source and the mouth, which may lie off the map."""
        ends = [end for line in lines for end in line[:1] + line[-1:]]
        if river["mouth"].given:
            mouth = self.grid.position(river["mouth"])
        elif river["line"].given:
            mouth = ends[-1]
        else:
            mouth = min(ends, key=lambda end: distance(end, self.true_outlets))
            if distance(mouth, self.true_outlets) > AT_AN_OUTLET:
                mouth = next((end for end in ends if not self.grid.covers(end)), mouth)
        if river["source"].given:
            return self.grid.position(river["source"]), mouth
        return max(ends, key=lambda end: math.dist(end, mouth)), mouth

    def add(self, river: Node) -> list[Banks]:
        river.allow("name", "line", "source", "mouth", *FILE_KEYS)
        grid, name = self.grid, river["name"].text()
        lines = self.atlas.lines(river)
        course = [point for point in traced(lines) if grid.covers(point)]
        if not course:
            raise river.refusal(f"the {name} lies off the map")

        source, mouth = self._ends(river, lines)
        outlets = self.outlets if grid.covers(mouth) else self.outlets | self.border
        source, mouth = (
            end if grid.covers(end) else min(course, key=lambda point: math.dist(point, end))
            for end in (source, mouth)
        )

        def steps(corner: Corner) -> Iterator[tuple[Corner, float]]:
            if corner not in outlets:
                for onward in self.edges[corner]:
                    (x0, y0), (x1, y1) = grid.point(corner), grid.point(onward)
                    stray = distance(((x0 + x1) / 2, (y0 + y1) / 2), course)
                    yield onward, 1 + STRAYING * stray**2

        springs = [
            corner
            for cell in grid.near(source, 2)
            for corner in grid.corners(cell)
            if corner not in outlets and self.edges[corner]
        ]
        springs.sort(key=lambda corner: math.dist(grid.point(corner), source))
        search = Search(springs[:1], steps)
        best, last = math.inf, None
        for corner, cost in search:
            if cost >= best:
                break
            if corner in outlets:
                total = cost + MISSING_THE_MOUTH * math.dist(grid.point(corner), mouth) ** 2
                if total < best:
                    best, last = total, corner
        if last is None:
            raise river.refusal(f"the {name} finds no way over land from its source to a sea")

        chain = search.path(last)
        self.outlets.update(chain)
        self.true_outlets += course
        return [self.edges[a][b] for a, b in pairwise(chain)]


def lay_rivers(recipe: Node, atlas: Atlas, ground: Ground) -> list[tuple[str, list[Banks]]]:
    rivers = recipe["rivers"].items()
    if not rivers:
        return []
    drainage = Drainage(recipe, atlas, ground)
    return [(river["name"].text(), drainage.add(river)) for river in rivers]
