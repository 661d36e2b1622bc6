"""A small sample of contrib/battles, whose full figures are in docs/measurements.md."""

import json
import subprocess
import sys
import unittest
from pathlib import Path

from harness import GALLOPER

TOOL = Path(__file__).resolve().parents[2] / "contrib/battles"


class Battles(unittest.TestCase):
    def test_each_advantage_tells_and_losses_are_moderate(self):
        # In 60 battles an even chance comes out between 30% and 70% all but 2 times in 1000.
        bounds = {
            "equal": (30, 70),
            "stronger defender": (0, 25),
            "better attacker": (55, 100),
            "entrenched defender": (0, 45),
            "attack in front and flank": (50, 100),
        }
        for trial in self.fight("civil-war", bounds):
            self.assertTrue(trial["losses_from"] >= 4 and trial["losses_to"] <= 25, trial)

    def test_so_does_each_in_close_combat(self):
        bounds = {"equal": (30, 70), "stronger attacker": (70, 100), "better defender": (0, 30)}
        self.fight("medieval", bounds)

    def fight(self, rules, bounds):
        command = [sys.executable, TOOL, "--galloper", GALLOPER, "--battles", "60", "--json"]
        command += ["--rules", rules, *bounds]
        said = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
        trials = json.loads(said)["trials"]
        self.assertEqual([trial["battles"] for trial in trials], [60] * len(bounds))
        for trial in trials:
            least, most = bounds[trial["trial"]]
            self.assertTrue(least <= trial["attacker_wins"] <= most, trial)
        return trials
