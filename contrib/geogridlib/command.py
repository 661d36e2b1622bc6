"""The command line: reads a recipe, makes the map, and writes its files only if all went well."""

import argparse
import csv
import io
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from .grid import Cell, Grid
from .ground import Ground
from .places import Places
from .recipe import Node, Refusal
from .regions import NO_REGION, divide
from .rivers import lay_rivers
from .roads import lay_roads
from .shapes import Atlas

KEYS = "format grid box cell_km terrain land lakes layers corrections rivers places roads regions"


def drawing(grid: Grid, marks: dict[Cell, str]) -> str:
    return "".join(
        "".join(marks.get((x, y), NO_REGION) for x in range(grid.width)) + "\n"
        for y in range(grid.height)
    )


def listing(grid: Grid, name: str, paths: Iterable[Sequence[Cell]]) -> str:
    heading = "".join(f"# {line}\n" for line in name.splitlines())
    return heading + "".join(" ".join(map(grid.label, path)) + "\n" for path in paths)


def sites(grid: Grid, places: Places) -> str:
    text = io.StringIO()
    rows = [(name, grid.label(cell)) for name, cell in places.at.items()]
    csv.writer(text, lineterminator="\n").writerows([("id", "at"), *rows])
    return text.getvalue()


def make(file: Path, data: Path) -> tuple[Grid, dict[str, str]]:
    """The grid, and the text of each file by its name."""
    recipe = Node.load(file)
    recipe.allow(*KEYS.split())
    recipe["format"].number(1, 1, 1)
    grid = Grid(recipe)
    atlas = Atlas(data, grid)
    ground = Ground(recipe, atlas)
    rivers = lay_rivers(recipe, atlas, ground)
    banks = [pair for _, pairs in rivers for pair in pairs]
    table = recipe["places"]
    places = Places(ground, file.parent / table.text() if table.given else None)
    roads = lay_roads(recipe, ground, places, banks)
    regions = divide(recipe, atlas, ground, places, banks)

    for name in places.landlocked():
        print(f"geogrid: warning: no sea joins {name} to {places.ports[0]}", file=sys.stderr)
    files = {
        "map.txt": drawing(grid, {cell: terrain.mark for cell, terrain in ground.at.items()}),
        "rivers.txt": "".join(listing(grid, name, pairs) for name, pairs in rivers),
        "roads.txt": "".join(listing(grid, name, [path]) for name, path in roads),
        "regions.txt": drawing(grid, regions) if regions else "",
        "sites.csv": sites(grid, places) if places.at else "",
    }
    return grid, {name: text for name, text in files.items() if text}


def write(folder: Path, files: dict[str, str]) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            (folder / name).write_text(text, encoding="utf-8")
    except OSError as error:
        raise Refusal(f"cannot write {error.filename}: {error.strerror}") from None


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="geogrid",
        description="Derive a scenario's map from GeoJSON. docs/maps.md describes the recipe.",
    )
    parser.add_argument("recipe", type=Path, help="a JSON file that says what map to make")
    parser.add_argument("out", type=Path, help="the folder for map.txt and the other files")
    parser.add_argument(
        "--data", type=Path, metavar="DIR", help="where the GeoJSON is, if not beside the recipe"
    )
    arguments = parser.parse_args()
    try:
        grid, files = make(arguments.recipe, arguments.data or arguments.recipe.parent)
        write(arguments.out, files)
    except Refusal as refusal:
        print(f"geogrid: {refusal}", file=sys.stderr)
        return 1
    print(f"{grid.width} by {grid.height} cells: wrote {', '.join(files)} in {arguments.out}")
    return 0
