"""contrib/geogrid, on a small island at the equator where a square cell is one degree."""

import json
import subprocess
import sys
import tempfile
import unittest
from itertools import pairwise
from pathlib import Path

from harness import TESTS, galloper

GEOGRID = TESTS.parent / "contrib/geogrid"
LEGEND = {".": "clear", "~": "sea", "r": "rough", "^": "mountain"}


def ring(west, south, east, north):
    return [[west, south], [east, south], [east, north], [west, north], [west, south]]


def feature(name, kind, coordinates):
    geometry = {"type": kind, "coordinates": coordinates}
    return {"type": "Feature", "properties": {"name": name}, "geometry": geometry}


def chosen(name, **more):
    return {"file": "world.geojson", "where": {"name": name}, **more}


WORLD = [
    feature("Island", "Polygon", [ring(1, -3, 9, 3)]),
    feature("Atoll", "MultiPolygon", [[ring(1, -3, 9, 3), ring(4, -1, 6, 1)]]),
    feature("Mere", "Polygon", [ring(4, -1, 6, 1)]),
    feature("Ridge", "Polygon", [ring(5, -2, 6, 4)]),
    # In pieces that run opposite ways, with a gap, and short of the coast.
    feature("Long", "MultiLineString", [[[5, 0], [3, 0]], [[6, 0], [8.6, 0]]]),
    feature("Branch", "LineString", [[7, 0.1], [7, 2]]),
    {"type": "Feature", "properties": None, "geometry": None},
]
RECIPE = {
    "grid": "square",
    "box": {"west": 0, "south": -4, "east": 10, "north": 4},
    "cell_km": 111.2,
    "terrain": {"rough": {"mark": "r", "cost": 2}, "mountain": {"mark": "^"}},
    "land": chosen("Island"),
}
RIDGE = [chosen("Ridge", terrain="mountain")]


def corners(label, grid):
    x, y = int(label[:2]), int(label[2:])
    if grid == "square":
        return {(x + dx, y + dy) for dx in (0, 1) for dy in (0, 1)}
    around = ((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0))
    return {(3 * x + dx, 2 * y - x % 2 + dy) for dx, dy in around}


class Geogrid(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.write("world.geojson", json.dumps({"type": "FeatureCollection", "features": WORLD}))

    def write(self, name, text):
        (self.folder / name).write_text(text)

    def make(self, status=0, towns=None, window=(), **changes):
        if towns is not None:
            self.write("towns.csv", "id,lon,lat,port,at\n" + towns)
            changes["places"] = "towns.csv"
        self.write("recipe.json", json.dumps(RECIPE | changes))
        command = [sys.executable, "-B", GEOGRID, "recipe.json", "out"]
        command += ["--window", *window] if window else []
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, timeout=60)
        self.assertNotIn("Traceback", done.stderr)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stderr

    def lines(self, name):
        lines = (self.folder / "out" / name).read_text().splitlines()
        return [line for line in lines if not line.startswith("#")]

    def paths(self, name):
        return [line.split() for line in self.lines(name)]

    def test_layers_paint_only_land_and_corrections_come_last(self):
        self.make(
            layers=[{"terrain": "rough", "polygon": ring(0, 2, 10, 4)[:-1]}, *RIDGE],
            corrections=[{"terrain": "clear", "cells": "0604 0101"}],
        )
        self.assertEqual(
            self.lines("map.txt"),
            [
                ".~~~~~~~~~",
                "~rrrr^rrr~",
                "~....^...~",
                "~........~",
                "~....^...~",
                "~....^...~",
                "~........~",
                "~~~~~~~~~~",
            ],
        )

    def waterside(self, status=0, **changes):
        recipe = {
            "towns": "Quay,4.4,0.4,river,\nHalt,4.5,2.5,,\n",
            "rivers": [{"name": "Long", **chosen("Long")}],
            "railways": [{"via": ["Halt", "Quay"]}],
            "waterways": [{"river": "Long", "via": ["Quay"]}],
        }
        return self.make(status, **recipe | changes)

    def test_a_waterway_runs_from_the_sea_along_its_bank_and_labels_count_on(self):
        self.waterside(labels={"columns": "A7", "rows": "O0", "separator": "-"})
        self.assertEqual(self.lines("waterways.txt"), ["B6-O3 B5-O3 B4-O3 B3-O3 B2-O3 B1-O3"])
        self.assertEqual(self.lines("railways.txt"), ["B1-O1 B1-O2 B1-O3"])

    def test_faults_of_waterways_and_labels_are_named(self):
        for changes, words in (
            ({"waterways": [{"river": "Lung", "via": ["Quay"]}]}, 'did you mean "Long"?'),
            ({"towns": "Quay,2,2.6,river,\n"}, "no free, passable river bank"),
            ({"labels": {"columns": "Z5", "rows": "A0"}}, "the map needs 10 labels"),
        ):
            self.assertIn(words, self.waterside(1, **changes))

    def test_a_window_keeps_its_labels_and_cuts_its_paths(self):
        self.assertIn('needs squares with "labels"', self.make(1, window=("0101", "0303")))
        labels = {"columns": "A0", "rows": "O0", "separator": "-"}
        self.waterside(labels=labels, window=("A6-O4", "A3-O2"))
        self.assertEqual(self.lines("map.txt"), ["...."] * 3)
        self.assertEqual(self.lines("waterways.txt"), ["A6-O3 A5-O3 A4-O3"])
        self.assertEqual(self.lines("sites.csv"), ["id,at", "Quay,A4-O3"])
        self.assertEqual(json.loads(self.lines("labels.json")[0])["rows"], ["O2", "O3", "O4"])

    def test_holes_and_lakes_are_water_and_overlaps_are_land(self):
        for changes, row in (
            ({"land": chosen("Atoll")}, "~...~~...~"),
            ({"lakes": chosen("Mere")}, "~...~~...~"),
            ({"lakes": chosen("Mere"), "terrain": {"lake": {"mark": "o"}}}, "~...oo...~"),
            ({"land": chosen(["Island", "Mere"])}, "~........~"),
            ({"land": chosen(["Island", "Mere"]) | {"except": {"name": "Island"}}}, "~~~~..~~~~"),
            ({"land": {"polygon": ring(1.8, -3, 9, 3)}}, "~~.......~"),
            ({"land": {"polygon": ring(1.8, -3, 9, 3), "cover": 0.1}}, "~........~"),
        ):
            with self.subTest(changes):
                self.make(**changes)
                self.assertEqual(self.lines("map.txt")[3], row)

    def test_a_broken_river_becomes_one_chain_from_its_source_to_the_sea(self):
        for grid in ("square", "hex"):
            with self.subTest(grid):
                self.make(grid=grid, rivers=[chosen("Long") | {"name": "Long"}])
                edges = [corners(a, grid) & corners(b, grid) for a, b in self.paths("rivers.txt")]
                shore = {
                    corner
                    for y, row in enumerate(self.lines("map.txt"), 1)
                    for x, mark in enumerate(row, 1)
                    for corner in corners(f"{x:02}{y:02}", grid)
                    if mark == "~"
                }
                self.assertGreaterEqual(len(edges), 6)
                self.assertTrue(all(len(edge) == 2 for edge in edges))
                self.assertTrue(all(len(a & b) == 1 for a, b in pairwise(edges)))
                self.assertEqual([edge for edge in edges if edge & shore], edges[-1:])

    def test_a_river_runs_through_a_lake_and_a_tributary_stops_at_it(self):
        self.make(
            lakes=chosen("Mere"), rivers=[chosen(n) | {"name": n} for n in ("Long", "Branch")]
        )
        river = [f"0{column}04 0{column}05" for column in range(4, 10)]
        self.assertEqual(self.lines("rivers.txt"), [*river, "0703 0803", "0704 0804"])

    def test_a_river_may_leave_the_map(self):
        self.make(
            land={"polygon": ring(1, -3, 20, 3)},
            rivers=[{"name": "Drawn", "line": [[8, 0], [20, 0]]}],
        )
        self.assertEqual(self.lines("rivers.txt"), ["0904 0905", "1004 1005"])

    def test_places_move_to_a_cell_that_suits_them(self):
        self.make(
            layers=RIDGE,
            towns="Inland,3.5,0.4\nPort,2.4,0.5,yes\nWet,9.2,0.5\nHigh,5.8,0.5\nFixed,0,0,,0404\n",
        )
        self.assertEqual(
            self.lines("sites.csv"),
            ["id,at", "Inland,0405", "Port,0204", "Wet,0904", "High,0704", "Fixed,0404"],
        )

    def test_a_port_on_a_closed_sea_is_warned_of(self):
        complaint = self.make(land=chosen("Atoll"), towns="Out,1.5,0.5,yes\nIn,3.5,0.5,yes\n")
        self.assertIn("no sea joins In to Out", complaint)

    def test_a_road_goes_round_a_range(self):
        self.make(layers=RIDGE, towns="A,3.5,1.5\n", roads=[{"via": ["A", [7.5, 1.5], "0903"]}])
        (road,) = self.paths("roads.txt")
        self.assertEqual([road[0], *road[-2:]], ["0403", "0803", "0903"])
        self.assertEqual([cell for cell in road if cell.startswith("06")], ["0607"])

    def test_regions_spread_until_they_meet(self):
        self.make(regions=[{"mark": "w", "seeds": ["0204"]}, {"mark": "e", "seeds": ["0904"]}])
        self.assertEqual(self.lines("regions.txt")[3], ".wwwweeee.")
        self.make(
            regions=[{"mark": "w", "polygon": ring(0, -4, 6, 4)}, {"mark": ".", "seeds": ["0904"]}]
        )
        self.assertEqual(self.lines("regions.txt")[3], ".wwwwww...")

    def test_galloper_accepts_the_result(self):
        for grid in ("square", "hex"):
            self.make(
                grid=grid,
                layers=RIDGE,
                rivers=[chosen("Long") | {"name": "Long"}],
                roads=[{"via": [[2, 2], [8, 2]]}],
            )
            drawing = {"grid": grid, "legend": LEGEND, "rows": self.lines("map.txt")}
            drawing |= {"roads": self.paths("roads.txt"), "rivers": self.paths("rivers.txt")}
            scenario = {"rules": "ancient", "map": drawing, "sides": [{"id": "a"}]}
            self.write("scenario.json", json.dumps(scenario))
            galloper("check", self.folder / "scenario.json")

    def test_bad_input_is_refused_with_its_cause_and_nothing_is_written(self):
        self.write("broken.geojson", '{\n"type":')
        self.write("metres.geojson", json.dumps(feature("", "Polygon", [ring(0, 0, 5e5, 5e5)])))
        wall = [{"terrain": "mountain", "polygon": ring(5, -4, 6, 4)}]
        for cause, changes in (
            ('/river: unknown key; did you mean "rivers"?', {"river": []}),
            ('/grid: expected "hex" or "square"', {"grid": "round"}),
            ("/cell_km: this is missing", {"cell_km": None}),
            ("/cell_km: expected a number", {"cell_km": "50"}),
            ("at most 1000 each way", {"cell_km": 0.5}),
            ("west must be less than east", {"box": RECIPE["box"] | {"west": 11}}),
            ("no cell is land", {"box": RECIPE["box"] | {"west": 20, "east": 30}}),
            ("has no absent.geojson", {"land": {"file": "absent.geojson"}}),
            ("broken.geojson:2: this is not JSON", {"land": {"file": "broken.geojson"}}),
            ("/coordinates/0/1/0: expected a number from", {"land": {"file": "metres.geojson"}}),
            ('did you mean "Island"?', {"land": chosen("Iland")}),
            ("chooses no Polygon", {"land": chosen("Long")}),
            ('/land: give either "file" or "polygon"', {"land": None}),
            ('share the mark "~"', {"terrain": {"marsh": {"mark": "~"}}}),
            ('did you mean "rough"?', {"layers": [chosen("Ridge", terrain="rugh")]}),
            ("from 0101 to 1008", {"corrections": [{"terrain": "sea", "cells": "1101"}]}),
            ("Far lies off the map", {"rivers": [{"name": "Far", "line": [[20, 0], [21, 0]]}]}),
            ("towns.csv:2: lon and lat are degrees", {"towns": "A,3E,1N\n"}),
            ("towns.csv:2: A lies off the map", {"towns": "A,0,9\n"}),
            ("towns.csv:3: every place needs an id of its own", {"towns": "A,3,1\nA,4,1\n"}),
            ("A finds no free, passable coast", {"towns": "A,5,0,yes\n"}),
            ('/via/0: no place is called "B"', {"roads": [{"via": ["B", "0303"]}]}),
            ("0101 is sea, where no road goes", {"roads": [{"via": ["0101", "0303"]}]}),
            ("no land joins 0303 to 0803", {"layers": wall, "roads": [{"via": ["0303", "0803"]}]}),
            ("0101 is water", {"regions": [{"mark": "a", "seeds": ["0101"]}]}),
        ):
            with self.subTest(cause):
                self.assertIn(cause, self.make(status=1, **changes))
                self.assertFalse((self.folder / "out").exists())
