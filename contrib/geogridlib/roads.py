"""Joins each road's waypoints by the cheapest way over land."""

import math
from collections.abc import Iterator
from itertools import pairwise

from .grid import Cell
from .ground import Ground
from .places import Places
from .recipe import Node
from .rivers import Banks
from .search import Search

BRIDGE = 0.5  # the cost of crossing a river
PAVED = 0.7  # what is left of a cell's cost once it has a road, so that roads merge


def lay_roads(
    recipe: Node, ground: Ground, places: Places, rivers: list[Banks]
) -> list[tuple[str, list[Cell]]]:
    grid = ground.grid
    crossings = {frozenset(banks) for banks in rivers}
    paved: set[Cell] = set()

    def steps(cell: Cell) -> Iterator[tuple[Cell, float]]:
        for onward in grid.neighbours(cell):
            if (cost := ground.at[onward].cost) is not None:
                cost *= math.dist(grid.centre(cell), grid.centre(onward))
                cost += BRIDGE if frozenset((cell, onward)) in crossings else 0
                yield onward, cost * PAVED if onward in paved else cost

    def waypoint(node: Node) -> Cell:
        cell = places.locate(node)
        if ground.at[cell].cost is None:
            raise node.refusal(f"{grid.label(cell)} is {ground.at[cell].name}, where no road goes")
        return cell

    roads = []
    for road in recipe["roads"].items():
        road.allow("name", "via")
        waypoints = [waypoint(node) for node in road["via"].items()]
        if len(waypoints) < 2:
            raise road["via"].expected("a list of at least two places or cells")
        path = waypoints[:1]
        for start, end in pairwise(waypoints):
            search = Search([start], steps)
            if not any(cell == end for cell, _ in search):
                raise road.refusal(f"no land joins {grid.label(start)} to {grid.label(end)}")
            path += search.path(end)[1:]
        paved.update(path)
        roads.append((road["name"].text(""), path))
    return roads
