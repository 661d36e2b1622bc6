"""The terrain of every cell: land and lakes, then the layers in order, then the corrections."""

from dataclasses import dataclass

from .grid import Cell, Grid
from .recipe import Node, suggestion
from .shapes import FILE_KEYS, Atlas

AREA_KEYS = (*FILE_KEYS, "polygon", "cover")


@dataclass(frozen=True)
class Terrain:
    name: str
    mark: str
    cost: float | None  # to a road; None bars it
    water: bool


def read_terrains(node: Node) -> dict[str, Terrain]:
    terrains = {"sea": Terrain("sea", "~", None, True), "clear": Terrain("clear", ".", 1, False)}
    for name, entry in node.members().items():
        entry.allow("mark", "cost", "water")
        cost = entry["cost"].number(0.1, 1000) if entry["cost"].given else None
        water = name in ("sea", "lake") or entry["water"].flag()
        terrains[name] = Terrain(name, entry["mark"].mark(), cost, water)
    owners: dict[str, str] = {}
    for name, terrain in terrains.items():
        if owners.setdefault(terrain.mark, name) != name:
            raise node.refusal(f'{owners[terrain.mark]} and {name} share the mark "{terrain.mark}"')
    return terrains


def covered(atlas: Atlas, source: Node, cells: list[Cell]) -> list[Cell]:
    area, cover = atlas.area(source), source["cover"].number(0.01, 1, 0.5)
    return [cell for cell in cells if area.share(atlas.grid.samples(cell)) >= cover]


class Ground:
    def __init__(self, recipe: Node, atlas: Atlas) -> None:
        self.grid: Grid = atlas.grid
        self.terrains = read_terrains(recipe["terrain"])
        self.at = dict.fromkeys(self.grid.cells, self.terrains["sea"])

        recipe["land"].allow(*AREA_KEYS)
        self._paint(covered(atlas, recipe["land"], self.grid.cells), self.terrains["clear"])
        if not self.land():
            raise recipe["land"].refusal("no cell is land; see that the box lies over this data")

        self.lakes: set[Cell] = set()
        if recipe["lakes"].given:
            recipe["lakes"].allow(*AREA_KEYS)
            lakes = covered(atlas, recipe["lakes"], self.land())
            self._paint(lakes, self.terrains.get("lake", self.terrains["sea"]))
            self.lakes.update(lakes)

        for layer in recipe["layers"].items():
            layer.allow("terrain", *AREA_KEYS)
            terrain = self._terrain(layer["terrain"])
            self._paint(covered(atlas, layer, self.land()), terrain)

        for correction in recipe["corrections"].items():
            correction.allow("terrain", "cells")
            labels = correction["cells"]
            cells = [self.grid.find(label, labels) for label in labels.text().split()]
            self._paint(cells, self._terrain(correction["terrain"]))

    def _terrain(self, node: Node) -> Terrain:
        name = node.text()
        if name not in self.terrains:
            raise node.refusal(f'"{name}" is not under "terrain"' + suggestion(name, self.terrains))
        return self.terrains[name]

    def _paint(self, cells: list[Cell], terrain: Terrain) -> None:
        self.at.update(dict.fromkeys(cells, terrain))

    def land(self) -> list[Cell]:
        return [cell for cell in self.grid.cells if not self.at[cell].water]

    def is_sea(self, cell: Cell) -> bool:
        """Any water but a lake."""
        terrain = self.at[cell]
        return terrain.water and terrain.name != "lake" and cell not in self.lakes
