"""Areas and lines, taken from GeoJSON files or drawn in the recipe, in the grid's measure."""

import math
from bisect import bisect
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from .grid import Grid, Point
from .recipe import Node, suggestion

Line = list[Point]
Polygon = list[Line]  # the outline, then its holes

FILE_KEYS = ("file", "where", "except")


class Area:
    """The union of some polygons. `point in area` is quick for points on few latitudes."""

    def __init__(self, polygons: list[Polygon]) -> None:
        self.edges = [
            [edge for ring in polygon for edge in pairwise(ring + ring[:1])] for polygon in polygons
        ]
        self._bounds: dict[float, list[float]] = {}

    def _scan(self, y: float) -> list[float]:
        """Where a line from west to east enters the area and leaves it, by turns."""
        spans: list[tuple[float, float]] = []
        for edges in self.edges:
            crossings = sorted(
                x0 + (y - y0) * (x1 - x0) / (y1 - y0)
                for (x0, y0), (x1, y1) in edges
                if (y0 > y) != (y1 > y)
            )
            spans += zip(crossings[::2], crossings[1::2], strict=True)
        bounds: list[float] = []
        for start, end in sorted(spans):
            if bounds and start <= bounds[-1]:
                bounds[-1] = max(bounds[-1], end)
            else:
                bounds += start, end
        return bounds

    def __contains__(self, point: Point) -> bool:
        x, y = point
        if y not in self._bounds:
            self._bounds[y] = self._scan(y)
        return bisect(self._bounds[y], x) % 2 == 1

    def share(self, samples: list[Point]) -> float:
        return sum(point in self for point in samples) / len(samples)


def trace(start: Point, end: Point, step: float) -> Line:
    """Points along a segment, both ends included, no more than a step apart."""
    count = max(1, math.ceil(math.dist(start, end) / step))
    return [
        (start[0] + (end[0] - start[0]) * i / count, start[1] + (end[1] - start[1]) * i / count)
        for i in range(count + 1)
    ]


def names(choice: Node) -> list[str]:
    items = choice.items() if isinstance(choice.value, list) else [choice]
    return [str(item.value) for item in items]


def geometries(feature: Node) -> Iterator[Node]:
    geometry = feature["geometry"] if feature["type"].value == "Feature" else feature
    if geometry["type"].value == "GeometryCollection":
        for part in geometry["geometries"].items():
            yield from geometries(part)
    elif geometry.given:
        yield geometry


class Atlas:
    """A folder of GeoJSON files, each of which is read once."""

    def __init__(self, folder: Path, grid: Grid) -> None:
        self.folder = folder
        self.grid = grid
        self._files: dict[str, list[Node]] = {}

    def _features(self, file: Node) -> list[Node]:
        name = file.text()
        if name not in self._files:
            if not (self.folder / name).is_file():
                raise file.refusal(f"{self.folder} has no {name}; name its folder with --data")
            root = Node.load(self.folder / name)
            collection = root["type"].text() == "FeatureCollection"
            self._files[name] = root["features"].items() if collection else [root]
        return self._files[name]

    def _chosen(self, source: Node) -> list[Node]:
        chosen = everything = self._features(source["file"])
        for key, choice in source["where"].members().items():
            known = {str(feature["properties"][key].value) for feature in everything}
            wanted = names(choice)
            for name in wanted:
                if name not in known:
                    raise choice.refusal(f'no feature has {key} "{name}"' + suggestion(name, known))
            chosen = [each for each in chosen if str(each["properties"][key].value) in wanted]
        for key, choice in source["except"].members().items():
            unwanted = names(choice)
            chosen = [each for each in chosen if str(each["properties"][key].value) not in unwanted]
        return chosen

    def _coordinates(self, source: Node, kind: str) -> list[Node]:
        found = []
        for feature in self._chosen(source):
            for geometry in geometries(feature):
                if geometry["type"].value == kind:
                    found.append(geometry["coordinates"])
                elif geometry["type"].value == "Multi" + kind:
                    found += geometry["coordinates"].items()
        if not found:
            raise source.refusal(f"this chooses no {kind} from {source['file'].text()}")
        return found

    def _line(self, node: Node, least: int) -> Line:
        if len(node.items()) < least:
            raise node.expected(f"at least {least} points, each [longitude, latitude]")
        return [self.grid.position(item) for item in node.items()]

    @staticmethod
    def _is_drawn(source: Node, key: str) -> bool:
        if source[key].given == source["file"].given:
            raise source.refusal(f'give either "file" or "{key}"')
        return source[key].given

    def area(self, source: Node) -> Area:
        if self._is_drawn(source, "polygon"):
            return Area([[self._line(source["polygon"], 3)]])
        polygons = self._coordinates(source, "Polygon")
        return Area([[self._line(ring, 0) for ring in polygon.items()] for polygon in polygons])

    def lines(self, source: Node) -> list[Line]:
        if self._is_drawn(source, "line"):
            return [self._line(source["line"], 2)]
        return [self._line(line, 0) for line in self._coordinates(source, "LineString")]
