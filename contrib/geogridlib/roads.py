"""Joins waypoints by the cheapest way: over land for roads and railways, by the banks for ships."""

import math
from collections.abc import Iterator
from itertools import pairwise

from .grid import Cell
from .ground import Ground
from .places import Places
from .recipe import Node, suggestion
from .rivers import Banks
from .search import Search, Steps

BRIDGE = 0.5  # the cost of crossing a river
PAVED = 0.7  # what is left of a cell's cost once it has a road, so that roads merge
ASTRAY = 10  # the cost to a waterway of leaving its river's banks, or of touching another waterway

Paths = list[tuple[str, list[Cell]]]


def join(entry: Node, ground: Ground, starts: list[Cell], end: Cell, steps: Steps) -> list[Cell]:
    search = Search(starts, steps)
    if not any(cell == end for cell, _ in search):
        label = ground.grid.label
        origin = label(starts[0]) if len(starts) == 1 else "the sea"
        raise entry.refusal(f"no land joins {origin} to {label(end)}")
    return search.path(end)


def lay_roads(entries: Node, ground: Ground, places: Places, rivers: list[Banks]) -> Paths:
    grid = ground.grid
    crossings = {frozenset(banks) for banks in rivers}
    paved: set[Cell] = set()

    def is_open(cell: Cell) -> bool:
        return ground.at[cell].cost is not None

    def steps(cell: Cell) -> Iterator[tuple[Cell, float]]:
        for onward in grid.neighbours(cell):
            corners = (cell[0], onward[1]), (onward[0], cell[1])
            squeezed = not grid.hexes and not any(map(is_open, corners))
            if (cost := ground.at[onward].cost) is not None and not squeezed:
                cost *= math.dist(grid.centre(cell), grid.centre(onward))
                cost += BRIDGE if frozenset((cell, onward)) in crossings else 0
                yield onward, cost * PAVED if onward in paved else cost

    def waypoint(node: Node) -> Cell:
        cell = places.locate(node)
        if not is_open(cell):
            raise node.refusal(f"{grid.label(cell)} is {ground.at[cell].name}, where no road goes")
        return cell

    roads = []
    for road in entries.items():
        road.allow("name", "via")
        waypoints = [waypoint(node) for node in road["via"].items()]
        if len(waypoints) < 2:
            raise road["via"].expected("a list of at least two places or cells")
        path = waypoints[:1]
        for start, end in pairwise(waypoints):
            path += join(road, ground, [start], end, steps)[1:]
        paved.update(path)
        roads.append((road["name"].text(""), path))
    return roads


def lay_waterways(
    entries: Node, ground: Ground, places: Places, rivers: list[tuple[str, list[Banks]]]
) -> Paths:
    """Each begins in the sea or on an earlier one, whichever is nearest to its first waypoint."""
    grid = ground.grid
    sea = [cell for cell in grid.cells if ground.at[cell].name == "sea"]
    sailed: set[Cell] = set()
    banks: set[Cell] = set()

    def steps(cell: Cell) -> Iterator[tuple[Cell, float]]:
        for onward in grid.neighbours(cell):
            follows = (onward in banks or ground.at[onward].water) and onward not in sailed
            length = math.dist(grid.centre(cell), grid.centre(onward))
            yield onward, length if follows else length * ASTRAY

    waterways = []
    for entry in entries.items():
        entry.allow("river", "via")
        name = entry["river"].text()
        banks.clear()
        banks.update(c for river, pairs in rivers if river == name for two in pairs for c in two)
        if not banks:
            known = [river for river, _ in rivers]
            raise entry["river"].refusal(f'no river is called "{name}"' + suggestion(name, known))
        waypoints = [places.locate(node) for node in entry["via"].items()]
        if not waypoints:
            raise entry["via"].expected("a list of places or cells, from the mouth upward")
        path = join(entry, ground, [*sea, *sailed], waypoints[0], steps)
        for start, end in pairwise(waypoints):
            path += join(entry, ground, [start], end, steps)[1:]
        sailed.update(path)
        waterways.append((name, path))
    return waterways
