"""Writing scenarios: the guide, warnings, random scenarios and the limits."""

import csv
import json
import re
import resource
import shlex
import shutil
import tempfile
import unittest
from collections import Counter
from pathlib import Path

from harness import GM, TESTS, galloper

GUIDE = TESTS.parent / "docs/scenarios.md"
ANCIENT = json.loads((TESTS.parent / "etc/rules/ancient.json").read_text())
MIB = 1024 * 1024


def neighbours(column, row):
    slant = row + 1 if column % 2 == 0 else row - 1
    beside = [(x, y) for x in (column - 1, column + 1) for y in (row, slant)]
    return [(column, row - 1), (column, row + 1), *beside]


def table(header, rows):
    return "\n".join([header, *rows, ""])


class AuthoringTest(unittest.TestCase):
    def setUp(self):
        self.scratch = Path(tempfile.mkdtemp(prefix="galloper-"))
        self.addCleanup(shutil.rmtree, self.scratch)
        self.folder = self.scratch / "game"

    def write(self, rows=("...", "..~"), files=None, **keys):
        """A scenario with these keys. A text with line ends goes to a file that the key names."""
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir()
        files = {"map.txt": "\n".join(rows), **(files or {})}
        legend = {".": "clear", "~": "sea", "^": "mountain"}
        scenario = {"rules": "ancient", "sides": [{"id": "s0"}], **keys}
        scenario["map"] = {"legend": legend, "rows": "map.txt", **keys.get("map", {})}
        for holder, kind in ((scenario, "csv"), (scenario["map"], "txt")):
            for key, value in holder.items():
                if isinstance(value, str) and "\n" in value:
                    holder[key] = f"{key}.{kind}"
                    files[holder[key]] = value
        for name, text in {**files, "scenario.json": json.dumps(scenario)}.items():
            (self.folder / name).write_text(text)


class Guide(AuthoringTest):
    def test_its_files_are_sound_and_its_commands_run(self):
        ran = {}
        for prose, kind, block in re.findall(
            r"(.*?)^```(\w*)\n(.*?)^```", GUIDE.read_text(), re.S | re.M
        ):
            if names := re.findall(r"Save[^:]*`(\S+)`:\s*$", prose):
                path = self.scratch / names[0]
                path.parent.mkdir(exist_ok=True)
                path.write_text(block)
            elif kind == "json":
                self.write(rules=json.loads(block))
                galloper("check", self.folder)
            elif kind == "sh":
                for program, *words in map(shlex.split, block.splitlines()):
                    self.assertEqual(program, "galloper")
                    ran[words[2 if words[0] == "-d" else 0]] = galloper(*words, cwd=self.scratch)
        self.assertLessEqual({"check", "map", "simulate", "new", "adjudicate"}, set(ran))
        self.assertEqual(ran["check"].stderr, "")
        self.assertIn("Varro", ran["report"].stdout)
        self.assertEqual((self.scratch / "ford.png").read_bytes()[:4], b"\x89PNG")


class Warnings(AuthoringTest):
    def test_each_is_given_without_refusing(self):
        self.write(
            rows=["^....", "....~"],
            sides="id\ns0\nidle\n",
            places=table(
                "id,at,port,recruits,levy",
                [
                    "Dry,0201,yes,,",
                    "Peak,0101,,,",
                    "Barren,0102,,legion,",
                    "Yard,0202,,warship,2",
                    "Camp,0301,,,2",
                    "Wet,0501,yes,,",
                ],
            ),
            forces="side,force,at,type,arrives\ns0,Late,0201,legion,9\n",
            victory={"last_turn": 8},
        )
        done = galloper("check", self.folder)
        self.assertIn("is sound", done.stdout)
        self.assertNotIn("Wet", done.stderr)
        for warning in (
            "Dry is a port, but touches no navigable water",
            "Peak stands on mountain",
            'Barren recruits, but has no "levy"',
            "Barren recruits, but there is no money",
            'Camp has a levy, but no "recruits"',
            "Yard recruits warship, a ship, but is no port",
            "the side idle has no force and no place",
            "Late arrives in turn 9, but the last turn is 8",
        ):
            self.assertIn(f"warning: {warning}", done.stderr)

    def test_a_map_with_no_water_may_have_ports_and_many_of_a_kind_are_counted(self):
        self.write(
            rows=["." * 9],
            places="id,at,port,owner\nDry,0101,yes,s0\n",
            regions=table("id,tax,cells", (f"R{n},5,{n}01" for n in range(1, 10))),
        )
        lines = galloper("check", self.folder).stderr.splitlines()
        self.assertEqual(len(lines), 6, lines)
        self.assertIn("R2 has a tax but no place", lines[0])
        self.assertIn("and 3 more", lines[5])


class Generate(AuthoringTest):
    def generate(self, sides, units, width, height, *more, seed="a", status=0):
        sizes = ["--sides", sides, "--units", units, "--width", width, "--height", height]
        return galloper("generate", self.folder, *sizes, "--seed", seed, *more, status=status)

    def files(self):
        return {path.name: path.read_text() for path in self.folder.iterdir()}

    def rows(self, name):
        return list(csv.DictReader((self.folder / name).read_text().splitlines()))

    def assert_land_is_connected(self):
        legend = json.loads(self.files()["scenario.json"])["map"]["legend"]
        land = {
            (x, y)
            for y, row in enumerate(self.files()["map.txt"].splitlines(), 1)
            for x, sign in enumerate(row, 1)
            if not ANCIENT["terrain"][legend[sign]].get("impassable")
        }
        edge = [land.pop()]
        while edge:
            reached = land.intersection(neighbours(*edge.pop()))
            land -= reached
            edge += reached
        self.assertEqual(land, set())

    def test_every_size_is_sound_and_has_what_was_asked_for(self):
        sizes = [
            (2, 2, 3, 3),
            (9, 9, 3, 3),
            (2, 7, 1, 2),
            (3, 40, 1, 200),
            (3, 40, 200, 1),
            (5, 333, 30, 20),
            (70, 100, 12, 12),
            (1000, 20000, 142, 142),
        ]
        for number, (sides, units, width, height) in enumerate(sizes):
            with self.subTest(sides=sides, units=units, width=width, height=height):
                self.generate(sides, units, width, height, "--rules", "ancient", seed=number)
                done = galloper("check", self.folder)
                self.assertEqual(done.stderr, "")
                self.assertIn(f"{width} by {height} hexes; sides {sides},", done.stdout)
                self.assertIn(f"forces {units}, units {units}.", done.stdout)
                self.assert_land_is_connected()

                places, forces = self.rows("places.csv"), self.rows("forces.csv")
                owners = Counter(place["owner"] for place in places if place["capital"])
                self.assertEqual(owners, {f"s{n + 1}": 1 for n in range(sides)})
                self.assertLessEqual(len(places), sides + 24)
                self.assertEqual(len(places) > sides, width * height > sides)
                holders = {place["at"]: place["owner"] for place in places}
                for force in forces:
                    self.assertEqual(holders.setdefault(force["at"], force["side"]), force["side"])
                    self.assertIn(ANCIENT["units"][force["type"]]["arm"], ("infantry", "cavalry"))

    def test_a_medieval_one_is_fought_hand_to_hand(self):
        self.generate(2, 40, 10, 10, "--rules", "medieval")
        played = galloper("simulate", self.folder, "--games", 2, "--turns", 12, "--json")
        result = json.loads(played.stdout)
        self.assertEqual(result["refused"], 0)
        self.assertGreater(result["rules"]["melee.strike"], 0)

    def test_under_lines_of_supply_each_side_has_soil_cities_and_headquarters(self):
        sizes = [(2, 2, 3, 3), (9, 9, 3, 3), (3, 40, 1, 200), (70, 300, 40, 40), (2, 48, 30, 20)]
        for size in sizes:
            with self.subTest(size=size):
                self.generate(*size, "--rules", "civil-war")
                done = galloper("check", self.folder)
                self.assertEqual(done.stderr, "")
                self.assertIn(f"{size[2]} by {size[3]} squares; sides {size[0]},", done.stdout)
        self.assertEqual([region["owner"] for region in self.rows("regions.csv")], ["s1", "s2"])
        types = Counter(row["type"] for row in self.rows("forces.csv") if row["side"] == "s2")
        self.assertEqual((types["corps-hq"], types["army-hq"]), (3, 1))
        played = json.loads(galloper("simulate", self.folder, "--games", 1, "--json").stdout)
        self.assertEqual(played["refused"], 0)
        for rule in ("line.supply", "unit.recruit", "city.occupy", "morale.unit"):
            self.assertGreater(played["rules"][rule], 0, rule)

    def test_rules_with_railways_and_river_ships_get_track_and_waterways(self):
        self.generate(2, 40, 40, 30, "--rules", "civil-war")
        files = self.files()
        track = set(files["railways.txt"].split())
        places = self.rows("places.csv")
        self.assertLessEqual({place["at"] for place in places if place["capital"]}, track)
        courses = [line.split() for line in files["waterways.txt"].splitlines()]
        self.assertGreater(max(map(len, courses)), 10)
        for bank, far_bank in map(str.split, files["rivers.txt"].splitlines()):
            self.assertIn(int(far_bank) - int(bank), (1, 100, -100))
        self.assertEqual(json.loads(files["scenario.json"])["map"]["legend"]["^"], "mountain")

    def test_it_can_be_played(self):
        self.generate(3, 12, 12, 9)
        for words in (
            ["init"],
            ["new", "g", "--scenario", self.folder, "--gm", GM],
            ["gm", "g", "PLAYER ADD s1 ann@example.test", "START"],
            ["turn", "g"],
        ):
            galloper("-d", self.scratch / "state", *words)

    def test_the_seed_alone_decides(self):
        self.generate(4, 20, 15, 15)
        first = self.files()
        self.generate(4, 20, 15, 15, seed="b")
        self.assertNotEqual(self.files()["map.txt"], first["map.txt"])
        self.generate(4, 20, 15, 15)
        self.assertEqual(self.files(), first)

    def test_it_takes_terrains_types_and_money_from_the_rules(self):
        rules = {
            "extends": "ancient",
            "money": None,
            "terrain": {**dict.fromkeys(ANCIENT["terrain"]), "öde": {}},
            "units": {**dict.fromkeys(ANCIENT["units"]), 'the "Old", Guard': {}},
        }
        house = self.scratch / "house.json"
        house.write_text(json.dumps(rules))
        self.generate(2, 4, 9, 9)
        self.generate(2, 4, 9, 9, "--rules", house)
        self.assertEqual(galloper("check", self.folder).stderr, "")
        self.assertNotIn("regions.csv", self.files())
        self.assertNotIn("treasury", self.files()["sides.csv"])

        rules["units"] = {**dict.fromkeys(ANCIENT["units"]), "staff": {"arm": "hq"}}
        house.write_text(json.dumps(rules))
        self.assertIn("no infantry", self.generate(2, 4, 9, 9, "--rules", house, status=1).stderr)

    def test_what_cannot_be_done_is_refused_and_writes_nothing(self):
        for status, cause, arguments in (
            (1, "at least 3 units", (3, 2, 9, 9)),
            (1, "has only 9", (10, 10, 3, 3)),
            (1, "from 2 to 5000", (5001, 6000, 99, 99)),
            (1, "from 2 to 200000", (2, 200001, 9, 9)),
            (1, "from 1 to 1000", (2, 2, 1001, 9)),
            (2, "--height takes a number", (2, 2, 9, "tall")),
            (1, 'did you mean "ancient"?', (2, 2, 9, 9, "--rules", "anceint")),
        ):
            self.assertIn(cause, self.generate(*arguments, status=status).stderr)
            self.assertFalse(self.folder.exists())

    def test_it_replaces_nothing_but_its_own_untouched_files(self):
        for name in ("diary.txt", "map.txt"):
            shutil.rmtree(self.folder, ignore_errors=True)
            self.generate(2, 2, 3, 3)
            (self.folder / name).write_text("mine")
            before = self.files()
            self.assertIn(f"holds {name}", self.generate(2, 2, 4, 4, status=1).stderr)
            self.assertEqual(self.files(), before)


def label(number):
    return f"{number % 1000 + 1:04}{number // 1000 + 1:04}"


def forces_table(count, in_each=1):
    rows = (f"s0,F{n // in_each},{label(n // in_each)},archers" for n in range(count))
    return {"forces": table("side,force,at,type", rows)}


def forces_list(count):
    forces = ({"id": f"F{n}", "side": "s0", "at": label(n)} for n in range(count))
    return {"forces": [force | {"units": [{"type": "archers"}]} for force in forces]}


def relations(count):
    pairs = [f"s{a},s{b},allied" for a in range(1001) for b in range(a)]
    return {**sides(1001), "relations": table("side,other,standing", pairs[:count])}


def sides(count):
    return {"sides": table("id", (f"s{n}" for n in range(count)))}


def sited(key, header, row):
    return lambda count: {key: table(header, (row.format(n, label(n)) for n in range(count)))}


def roads(count):
    lines = [" ".join(map(label, range(start, start + 1000))) for start in range(0, 10**6, 1000)]
    return {"map": {"roads": "\n".join(lines * 2 + [label(0)] * (count - 2 * 10**6))}}


def listed(make):
    """The same entries in JSON."""

    def convert(count):
        ((key, text),) = make(count).items()
        entries = csv.DictReader(text.splitlines())
        return {
            key: [row | {"cells": [row["cells"]]} if "cells" in row else row for row in entries]
        }

    return convert


places = sited("places", "id,at", "P{},{}")
regions = sited("regions", "id,cells", "R{},{}")
depots = sited("depots", "side,at", "s0,{1}")

# What is counted, its limit, and the keys of a scenario on the largest map that has so many.
LIMITS = [
    ("rows", 1000, lambda count: {"rows": ["." * 1000] * count}),
    ("columns", 1000, lambda count: {"rows": ["." * count] * 1000}),
    ("sides", 5000, sides),
    ("sides", 5000, listed(sides)),
    ("units", 200000, forces_table),
    ("units", 200000, lambda count: forces_table(count, in_each=5000)),
    ("units", 200000, forces_list),
    ("places", 100000, places),
    ("places", 100000, listed(places)),
    ("regions", 100000, regions),
    ("regions", 100000, listed(regions)),
    ("depots", 100000, depots),
    ("depots", 100000, listed(depots)),
    ("relations", 500000, relations),
    ("entries", 2000000, roads),
]


class Limits(AuthoringTest):
    # Enough for a build with sanitizers, and too little for anything quadratic.
    SECONDS = 45

    def timed(self, *arguments, status=0):
        before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
        done = galloper(*arguments, status=status)
        self.assertLess(
            resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before, self.SECONDS
        )
        return done

    def test_a_scenario_at_a_limit_loads_and_one_past_it_is_refused(self):
        for number, (what, limit, make) in enumerate(LIMITS):
            with self.subTest(what, number=number):
                self.write(**{"rows": ["." * 1000] * 1000, **make(limit)})
                self.timed("check", self.folder)
                self.write(**{"rows": ["." * 1000] * 1000, **make(limit + 1)})
                self.assertIn(f" {limit} {what}", self.timed("check", self.folder, status=1).stderr)

    def test_the_files_are_limited_together(self):
        self.write(sides="id,briefing_file\ns0,a.txt\ns1,b.txt\n", files={"a.txt": "a" * 32 * MIB})
        room = 64 * MIB - sum(path.stat().st_size for path in self.folder.iterdir())
        (self.folder / "b.txt").write_text("b" * room)
        self.timed("check", self.folder)
        (self.folder / "b.txt").write_text("b" * (room + 1))
        self.assertIn("at most 64 MiB", self.timed("check", self.folder, status=1).stderr)

    def test_a_table_is_limited_in_width_but_not_in_empty_columns(self):
        self.write(sides="id" + "," * 20000 + "\ns0\n")
        self.timed("check", self.folder)
        self.write(sides="id\ns0" + "," * 100 + "x\n")
        self.assertIn("at most 100 columns", self.timed("check", self.folder, status=1).stderr)

    def test_the_largest_random_scenario_is_sound(self):
        sizes = ["--sides", 5000, "--units", 200000, "--width", 1000, "--height", 1000]
        self.timed("generate", self.folder, *sizes, "--seed", "a")
        self.assertEqual(self.timed("check", self.folder).stderr, "")
