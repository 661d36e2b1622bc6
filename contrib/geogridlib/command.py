"""The command line: reads a recipe, makes the map, and writes its files only if all went well."""

import argparse
import csv
import io
import json
import sys
from collections.abc import Sequence
from pathlib import Path

from .grid import Grid
from .ground import Ground
from .places import Places
from .recipe import Node, Refusal
from .regions import divide
from .rivers import lay_rivers
from .roads import lay_roads, lay_waterways
from .shapes import Atlas
from .window import Window

KEYS = """format grid box cell_km labels terrain land lakes layers corrections rivers places roads
railways waterways regions"""


def sites(window: Window, places: Places) -> str:
    text = io.StringIO()
    rows = [(name, window.grid.label(at)) for name, at in places.at.items() if window.shows(at)]
    csv.writer(text, lineterminator="\n").writerows([("id", "at"), *rows])
    return text.getvalue()


def make(file: Path, data: Path, corners: Sequence[str] | None) -> tuple[Window, dict[str, str]]:
    """What is written of the grid, and the text of each file by its name."""
    recipe = Node.load(file)
    recipe.allow(*KEYS.split())
    recipe["format"].number(1, 1, 1)
    grid = Grid(recipe)
    window = Window(grid, corners)
    atlas = Atlas(data, grid)
    ground = Ground(recipe, atlas)
    rivers = lay_rivers(recipe, atlas, ground)
    banks = [pair for _, pairs in rivers for pair in pairs]
    table = recipe["places"]
    places = Places(ground, file.parent / table.text() if table.given else None, banks)
    paths = {key: lay_roads(recipe[key], ground, places, banks) for key in ("roads", "railways")}
    paths["waterways"] = lay_waterways(recipe["waterways"], ground, places, rivers)
    regions = divide(recipe, atlas, ground, places, banks)

    for name in places.landlocked():
        print(f"geogrid: warning: no sea joins {name} to {places.ports[0]}", file=sys.stderr)
    files = {
        "map.txt": window.drawing({cell: terrain.mark for cell, terrain in ground.at.items()}),
        "rivers.txt": "".join(window.listing(name, pairs) for name, pairs in rivers),
        **{
            f"{key}.txt": "".join(window.listing(name, [path]) for name, path in laid)
            for key, laid in paths.items()
        },
        "regions.txt": window.drawing(regions) if regions else "",
        "sites.csv": sites(window, places) if places.at else "",
        "labels.json": json.dumps(window.labels()) + "\n" if grid.has_own_labels else "",
    }
    return window, {name: text for name, text in files.items() if text}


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
        description="Derive a scenario's map from GeoJSON. docs/reference/map-recipes.md says how.",
    )
    parser.add_argument("recipe", type=Path, help="a JSON file that says what map to make")
    parser.add_argument("out", type=Path, help="the folder for map.txt and the other files")
    parser.add_argument(
        "--data", type=Path, metavar="DIR", help="where the GeoJSON is, if not beside the recipe"
    )
    parser.add_argument(
        "--window", nargs=2, metavar="CELL", help="write only the part between these two corners"
    )
    arguments = parser.parse_args()
    data = arguments.data or arguments.recipe.parent
    try:
        window, files = make(arguments.recipe, data, arguments.window)
        write(arguments.out, files)
    except Refusal as refusal:
        print(f"geogrid: {refusal}", file=sys.stderr)
        return 1
    size = f"{len(window.columns)} by {len(window.rows)}"
    print(f"{size} cells: wrote {', '.join(files)} in {arguments.out}")
    return 0
