"""Divides the land into regions, which spread from their areas and seeds until they meet."""

import math
from collections.abc import Iterator

from .grid import Cell
from .ground import AREA_KEYS, Ground, covered
from .places import Places
from .recipe import Node
from .rivers import Banks
from .search import Search
from .shapes import Atlas

NO_REGION = "."
BARRIER = 8  # the cost of spreading into impassable land, so that borders follow ranges
RIVER = 2  # likewise across a river


def divide(
    recipe: Node, atlas: Atlas, ground: Ground, places: Places, rivers: list[Banks]
) -> dict[Cell, str]:
    grid, land = ground.grid, ground.land()
    marks: dict[Cell, str] = {}
    seeded: dict[Cell, str] = {}
    for region in recipe["regions"].items():
        region.allow("mark", "seeds", *AREA_KEYS)
        mark = region["mark"].mark()
        if region["file"].given or region["polygon"].given:
            marks.update(dict.fromkeys(covered(atlas, region, land), mark))
        elif not region["seeds"].items():
            raise region.refusal('give "seeds", "file" or "polygon"')
        for seed in region["seeds"].items():
            cell = places.locate(seed)
            if ground.at[cell].water:
                raise seed.refusal(f"{grid.label(cell)} is water, which lies in no region")
            if seeded.setdefault(cell, mark) != mark:
                raise seed.refusal(f'{grid.label(cell)} is a seed of "{seeded[cell]}" already')
    marks |= seeded
    crossings = {frozenset(banks) for banks in rivers}

    def steps(cell: Cell) -> Iterator[tuple[Cell, float]]:
        for onward in grid.neighbours(cell):
            if not ground.at[onward].water:
                cost = ground.at[onward].cost or BARRIER
                cost *= math.dist(grid.centre(cell), grid.centre(onward))
                yield onward, cost + (RIVER if frozenset((cell, onward)) in crossings else 0)

    search = Search(list(marks), steps)
    for cell, _ in search:
        marks[cell] = marks[search.before[cell]]
    return marks
