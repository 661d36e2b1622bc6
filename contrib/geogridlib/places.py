"""Gives each place of a CSV file a cell of its own: on passable land, and by water if a port."""

import csv
from pathlib import Path

from .grid import Cell, Point
from .ground import Ground
from .recipe import Node, Refusal, read_text, suggestion
from .rivers import Banks
from .search import Search

REACH = 1.5  # how far a place may be moved, in cells
YES, NO = ("yes", "true", "1"), ("no", "false", "0", "")


class Places:
    def __init__(self, ground: Ground, file: Path | None, rivers: list[Banks]) -> None:
        self.banks = {cell for banks in rivers for cell in banks}
        self.ground = ground
        self.grid = ground.grid
        self.at: dict[str, Cell] = {}
        self.ports: list[str] = []
        if file:
            self._read(file)

    def _read(self, file: Path) -> None:
        reader = csv.DictReader(read_text(file).splitlines(), restval="", skipinitialspace=True)
        for column in ("id", "lon", "lat"):
            if column not in (reader.fieldnames or ()):
                raise Refusal(f'{file}: the first line names no column "{column}"')
        rows = [(row, Node(None, f"{file}:{reader.line_num}")) for row in reader]
        # Those with a cell of the author's choosing take it before any other place can.
        for row, where in sorted(rows, key=lambda entry: not entry[0].get("at")):
            self._add(row, where)
        self.at = {row["id"]: self.at[row["id"]] for row, _ in rows}

    def _position(self, row: dict[str, str], where: Node) -> Point:
        try:
            point = self.grid.project(float(row["lon"]), float(row["lat"]))
        except ValueError:
            raise where.refusal("lon and lat are degrees, such as -3.7 and 40.4") from None
        if not self.grid.covers(point):
            raise where.refusal(f"{row['id']} lies off the map; are lon and lat exchanged?")
        return point

    def _add(self, row: dict[str, str], where: Node) -> None:
        name, answer = row["id"], row.get("port", "").strip().lower()
        if not name or name in self.at:
            raise where.refusal(f'every place needs an id of its own, and this is "{name}"')
        if answer not in (*YES, *NO, "river"):
            raise where.refusal(f'port is yes, no or river, not "{answer}"')
        port = answer in YES
        if row.get("at"):
            cells = [self.grid.find(row["at"], where)]
        else:
            cells = self.grid.near(self._position(row, where), REACH)
        free = [cell for cell in cells if self._suits(cell, port) and cell not in self.at.values()]
        if answer == "river":
            free = [cell for cell in free if cell in self.banks]
        if not free:
            wanted = "coast" if port else "river bank" if answer == "river" else "land"
            raise where.refusal(
                f"{name} finds no free, passable {wanted} at "
                f'{self.grid.label(cells[0])}; correct the terrain, or give another cell under "at"'
            )
        self.at[name] = free[0]
        if port:
            self.ports.append(name)

    def _harbour(self, cell: Cell) -> list[Cell]:
        """No ship slips between two squares of land that touch at a corner."""
        sea = {near for near in self.grid.neighbours(cell) if self.ground.at[near].name == "sea"}
        return [
            (x, y) for x, y in sorted(sea) if self.grid.hexes or {(x, cell[1]), (cell[0], y)} & sea
        ]

    def _suits(self, cell: Cell, port: bool) -> bool:
        terrain = self.ground.at[cell]
        dry = not terrain.water and terrain.cost is not None
        return dry and (not port or bool(self._harbour(cell)))

    def locate(self, node: Node) -> Cell:
        """A place's name, a cell's label or [longitude, latitude]."""
        if isinstance(node.value, list):
            point = self.grid.position(node)
            if not self.grid.covers(point):
                raise node.refusal("this lies off the map")
            return self.grid.near(point, REACH)[0]
        name = node.text()
        if name in self.at:
            return self.at[name]
        if name.isdigit() or name in self.grid.labelled:
            return self.grid.find(name, node)
        raise node.refusal(f'no place is called "{name}"' + suggestion(name, self.at))

    def landlocked(self) -> list[str]:
        """The ports that a ship cannot reach from the first one over water alone."""

        def steps(cell: Cell) -> list[tuple[Cell, float]]:
            return [(near, 1) for near in self.grid.neighbours(cell) if self.ground.is_sea(near)]

        sea = dict(iter(Search([self.at[name] for name in self.ports[:1]], steps)))
        return [
            name for name in self.ports if not any(at in sea for at in self._harbour(self.at[name]))
        ]
