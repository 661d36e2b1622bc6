"""Printing a scenario's rulebook from the shell."""

import json
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import GALLOPER, galloper

ROOT = Path(__file__).resolve().parents[2]


class Rulebook(unittest.TestCase):
    def setUp(self):
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="galloper-")))
        self.scenario = json.loads((ROOT / "contrib/rulebook-samples/ancient.json").read_text())

    def book(self):
        file = self.scratch / "scenario.json"
        file.write_text(json.dumps(self.scenario))
        return galloper("rules", file).stdout

    def test_the_manuals_page_is_what_the_command_prints(self):
        self.assertEqual(self.book(), (ROOT / "docs/reference/rulebooks/ancient.md").read_text())

    def test_none_of_the_manuals_rulebooks_is_stale(self):
        command = [ROOT / "contrib/rulebooks", "--check", "--galloper", GALLOPER]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        self.assertEqual((done.returncode, done.stderr), (0, ""))

    def test_each_shipped_scenario_has_its_own(self):
        tutorial, hannibal = (galloper("rules", n).stdout for n in ("tutorial", "hannibal-218bc"))
        for word in ("| elephants ", "`unit.upkeep`", "`RECRUIT ", "Marching in does not take"):
            self.assertIn(word, hannibal)
            self.assertNotIn(word, tutorial)
        for line in (tutorial + hannibal).splitlines():
            self.assertLessEqual(len(line), 72, line)
            self.assertEqual(line.startswith("|"), line.endswith("|"), line)

    def test_secrets_make_no_difference_to_it(self):
        before = self.book()
        self.scenario["sides"][0].update(
            treasury=7777, briefing="Strike at dawn", morale={"political": 43, "military": 171}
        )
        self.scenario["depots"] = [{"at": "0202", "side": "rome", "supply": 99}]
        self.scenario["forces"] += [
            {"id": "Classis", "side": "rome", "at": "Roma", "units": [{"type": "warship"}]},
            {"id": "L", "side": "rome", "at": "0101", "arrives": 5, "units": [{"type": "leader"}]},
        ]
        self.assertEqual(self.book(), before)

    def test_the_lists_of_a_vast_scenario_are_only_counted(self):
        folder = self.scratch / "vast"
        galloper("generate", folder, "--sides", 300, "--units", 300, "--width", 80, "--height", 80)
        text = galloper("rules", folder).stdout
        self.assertIn("There are 300 sides.", " ".join(text.split()))
        self.assertLess(len(text), 50_000)

    def test_a_scenario_that_is_not_there_is_refused(self):
        done = galloper("rules", "atlantis", status=1)
        self.assertEqual(done.stdout, "")
        self.assertIn("atlantis", done.stderr)
