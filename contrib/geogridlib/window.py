"""The part of a map that is written: all of it, or a rectangle whose cells keep their labels."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from .grid import Cell, Grid
from .recipe import Node
from .regions import NO_REGION


class Window:
    def __init__(self, grid: Grid, corners: Sequence[str] | None) -> None:
        self.grid = grid
        where = Node(None, "--window")
        ends = [grid.find(label, where) for label in corners or ()]
        if ends and (grid.hexes or not grid.has_own_labels):
            raise where.refusal('this needs squares with "labels", which stay the same in a part')
        xs, ys = zip(*(ends or (grid.cells[0], grid.cells[-1])), strict=True)
        self.columns = range(min(xs), max(xs) + 1)
        self.rows = range(min(ys), max(ys) + 1)

    def shows(self, cell: Cell) -> bool:
        return cell[0] in self.columns and cell[1] in self.rows

    def drawing(self, marks: dict[Cell, str]) -> str:
        return "".join(
            "".join(marks.get((x, y), NO_REGION) for x in self.columns) + "\n" for y in self.rows
        )

    def listing(self, name: str, paths: Iterable[Sequence[Cell]]) -> str:
        """A path that leaves the window and comes back becomes two."""
        runs = [list(run) for path in paths for shown, run in groupby(path, self.shows) if shown]
        lines = [" ".join(map(self.grid.label, run)) + "\n" for run in runs if len(run) > 1]
        heading = [f"# {line}\n" for line in name.splitlines()]
        return "".join(heading + lines) if lines else ""

    def labels(self) -> dict[str, object]:
        return {
            "columns": [self.grid.columns[x] for x in self.columns],
            "rows": [self.grid.rows[y] for y in self.rows],
            "separator": self.grid.separator,
        }
