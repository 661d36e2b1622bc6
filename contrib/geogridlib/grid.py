"""Cells, their corners and their labels, and where a longitude and latitude fall among them.

Points are measured east and south from the box's north-west corner, and the distance between
the centres of two cells that share an edge is 1.
"""

import math
import string
from collections.abc import Iterator
from functools import cached_property

from .recipe import Node

Point = tuple[float, float]
Cell = tuple[int, int]  # column and row, from 0
Corner = tuple[int, int]  # on a lattice of whole numbers, so that neighbours' corners are equal

KM_PER_DEGREE = 111.2
MOST_CELLS_ACROSS = 1000
HEX_RADIUS = 1 / math.sqrt(3)
HEX_CORNERS = ((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0))
SQUARE_CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))

LETTERED = [letter + digit for letter in string.ascii_uppercase for digit in string.digits]


def lettered(first: Node, count: int) -> list[str]:
    """Labels that count on from the first: A8, A9, B0."""
    if first.text() not in LETTERED:
        raise first.expected('the first label, a capital letter and a digit such as "A0"')
    labels = LETTERED[LETTERED.index(first.text()) :][:count]
    if len(labels) < count:
        raise first.refusal(f"the map needs {count} labels, and Z9 is only {len(labels)} on")
    return labels


class Grid:
    def __init__(self, recipe: Node) -> None:
        shape = recipe["grid"].text("hex")
        if shape not in ("hex", "square"):
            raise recipe["grid"].expected('"hex" or "square"')
        self.hexes = shape == "hex"

        box = recipe["box"]
        box.allow("west", "south", "east", "north")
        self.west, east = (box[side].number(-180, 180) for side in ("west", "east"))
        south, self.north = (box[side].number(-85, 85) for side in ("south", "north"))
        if self.west >= east or south >= self.north:
            raise box.refusal("west must be less than east, and south less than north")

        self.per_latitude = KM_PER_DEGREE / recipe["cell_km"].number(0.01, 5000)
        self.per_longitude = self.per_latitude * math.cos(math.radians((south + self.north) / 2))
        self.column_width = 1.5 * HEX_RADIUS if self.hexes else 1.0
        right, bottom = self.project(east, south)
        self.width = max(1, round(right / self.column_width))
        self.height = max(1, round(bottom))
        if max(self.width, self.height) > MOST_CELLS_ACROSS:
            raise recipe["cell_km"].refusal(
                f"that makes {self.width} by {self.height} cells, and a map has at most "
                f"{MOST_CELLS_ACROSS} each way; use larger cells or a smaller box"
            )
        self.cells = [(x, y) for y in range(self.height) for x in range(self.width)]

        labels = recipe["labels"]
        labels.allow("columns", "rows", "separator")
        self.has_own_labels = labels.given
        self.separator = labels["separator"].text("")
        digits = max(2, len(str(max(self.width, self.height))))
        self.columns, self.rows = (
            lettered(labels[key], count)
            if labels.given
            else [f"{i + 1:0{digits}}" for i in range(count)]
            for key, count in (("columns", self.width), ("rows", self.height))
        )

    def project(self, longitude: float, latitude: float) -> Point:
        east, south = longitude - self.west, self.north - latitude
        return east * self.per_longitude, south * self.per_latitude

    def position(self, node: Node) -> Point:
        parts = node.items()
        if len(parts) < 2:
            raise node.expected("[longitude, latitude]")
        # World data overshoots the date line and the poles by rounding errors.
        return self.project(parts[0].number(-181, 181), parts[1].number(-91, 91))

    def covers(self, point: Point) -> bool:
        return 0 <= point[0] <= self.width * self.column_width and 0 <= point[1] <= self.height

    def label(self, cell: Cell) -> str:
        return self.columns[cell[0]] + self.separator + self.rows[cell[1]]

    @cached_property
    def labelled(self) -> dict[str, Cell]:
        return {self.label(cell): cell for cell in self.cells}

    def find(self, label: str, where: Node) -> Cell:
        if label not in self.labelled:
            first, last = self.label(self.cells[0]), self.label(self.cells[-1])
            raise where.refusal(f'"{label}" is no cell; they run from {first} to {last}')
        return self.labelled[label]

    def _middle(self, cell: Cell) -> Corner:
        x, y = cell
        return (3 * x, 2 * y + x % 2) if self.hexes else (2 * x, 2 * y)

    def point(self, corner: Corner) -> Point:
        step = HEX_RADIUS / 2 if self.hexes else 0.5
        return corner[0] * step + self.column_width / 2, corner[1] / 2 + 0.5

    def centre(self, cell: Cell) -> Point:
        return self.point(self._middle(cell))

    def corners(self, cell: Cell) -> list[Corner]:
        x, y = self._middle(cell)
        return [(x + dx, y + dy) for dx, dy in (HEX_CORNERS if self.hexes else SQUARE_CORNERS)]

    def neighbours(self, cell: Cell) -> Iterator[Cell]:
        """As a force moves: six on hexes, eight on squares."""
        x, y = cell
        for column in range(max(0, x - 1), min(self.width, x + 2)):
            for row in range(max(0, y - 1), min(self.height, y + 2)):
                too_far = self.hexes and column != x and row - y == (-1 if x % 2 else 1)
                if (column, row) != cell and not too_far:
                    yield column, row

    def near(self, point: Point, reach: float) -> list[Cell]:
        """The cells whose centres are within reach, nearest first."""
        x, y, span = int(point[0] / self.column_width), int(point[1]), math.ceil(reach) + 1
        block = (
            (column, row)
            for column in range(max(0, x - span), min(self.width, x + span + 1))
            for row in range(max(0, y - span), min(self.height, y + span + 1))
        )
        ranked = sorted((math.dist(point, self.centre(cell)), cell) for cell in block)
        return [cell for distance, cell in ranked if distance <= reach]

    def samples(self, cell: Cell) -> list[Point]:
        """Points spread evenly over a cell, by which to judge how much of it an area covers."""
        x, y = self.centre(cell)
        return [(x + dx, y + dy) for dx, dy in self._offsets]

    @cached_property
    def _offsets(self) -> list[Point]:
        steps = (-0.4, -0.2, 0.0, 0.2, 0.4)
        if not self.hexes:
            return [(dx, dy) for dy in steps for dx in steps]
        return [
            (dx, dy)
            for dy in steps
            for dx in (-0.5, -0.3, -0.1, 0.1, 0.3, 0.5)
            if abs(dx) < HEX_RADIUS * (1 - abs(dy))
        ]
