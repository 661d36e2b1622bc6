"""Rout and rally: the shipped presets in battle, and a game master's own."""

import json
import re
import tempfile
import unittest
from pathlib import Path

from harness import galloper

ROOT = Path(__file__).resolve().parents[2]
PRESETS = sorted(file.stem for file in (ROOT / "etc/rules/rally").glob("*.json"))
MANUAL = (ROOT / "docs/reference/rally.md").read_text()
TROOPS = {
    "civil-war": ["infantry", "infantry", "militia", "cavalry", "field-artillery", "corps-hq"],
    "medieval": ["men-at-arms", "billmen", "peasants", "town-militia", "archers", "leader"],
}
SOUND = [{"when": "falter or rout", "then": ["flee 6"]}]


def battles(ruleset, preset):
    forces = [
        {
            "id": f"{side}{column}",
            "side": side,
            "at": f"0{column}0{row}",
            "units": [{"type": kind} for kind in TROOPS[ruleset]],
        }
        for column in (2, 5)
        for side, row in (("red", 2), ("blue", 3))
    ]
    return {
        "title": "Two battles",
        "rules": {"extends": ruleset, "rally": preset},
        "start": {"year": 1400, "month": 7},
        "map": {"grid": "square", "legend": {".": "clear"}, "rows": ["......"] * 5},
        "sides": [{"id": "red"}, {"id": "blue"}],
        "forces": forces,
        "turns": [{"orders": {"red": ["MOVE red2 S", "MOVE red5 S"]}}],
    }


def rolling(**keys):
    return {"when": "round", "roll": "d6", "results": [{"from": 4, "then": []}], **keys}


class Presets(unittest.TestCase):
    def setUp(self):
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="galloper-")))

    def save(self, value, name="case.json"):
        (self.scratch / name).write_text(json.dumps(value))
        return self.scratch / name

    def example(self):
        blocks = [json.loads(text) for text in re.findall(r"```json\n(.*?)```", MANUAL, re.S)]
        self.save(blocks[0], "colours.json")
        return self.save(blocks[1], "trial.json")

    def refusal(self, preset, ruleset="civil-war", **rules):
        case = battles("civil-war", preset)
        case["rules"].update(extends=ruleset, **rules)
        return galloper("check", self.save(case), status=1).stderr

    def test_each_works_under_fire_and_in_close_combat(self):
        self.assertEqual(len(PRESETS), 24)
        for preset in PRESETS:
            for ruleset in TROOPS:
                with self.subTest(preset=preset, ruleset=ruleset):
                    result = galloper("adjudicate", self.save(battles(ruleset, preset))).stdout
                    events = json.loads(result)["turns"][0]["events"]
                    rules = {event["rule"] for event in events if "unit" in event}
                    self.assertIn("rally." + preset.removesuffix("-later"), rules)

    def test_each_has_a_case(self):
        for preset in PRESETS:
            case = json.loads((ROOT / f"tests/cases/rally/{preset}.json").read_text())
            self.assertEqual(case["covers"], ["rally." + preset.removesuffix("-later")])

    def test_each_is_in_the_manual(self):
        page = (ROOT / "docs/reference/rulebooks/presets.md").read_text()
        self.assertEqual(re.findall(r"^## (.*)", page, re.M), PRESETS)

    def test_the_manual_has_every_word(self):
        source = (ROOT / "src/world/rally_words.c").read_text()
        lists = re.findall(r"(?:moment|figure|effect)_names\[\] = \{(.*?)\}", source, re.S)
        self.assertEqual(len(lists), 3)
        for word in re.findall(r'"([a-z_-]+)"', " ".join(lists)):
            self.assertIn(f"`{word}`", MANUAL)

    def test_the_manuals_example_passes_and_is_in_its_rulebook(self):
        galloper("adjudicate", self.example())
        book = " ".join(galloper("rules", self.example()).stdout.split())
        self.assertIn("- `rally.colours` Runners stop on a 5", book)
        self.assertIn("it rolls d6: +1 if its leader is at most 6 inches off. On at least 5,", book)

    def test_simulate_counts_a_presets_events(self):
        file = self.save(battles("medieval", "rally.squadrons"))
        counts = json.loads(galloper("simulate", file, "--games", 1, "--turns", 1, "--json").stdout)
        self.assertIn("rally.squadrons", counts["rules"])
        self.assertNotIn("rally.coward", counts["rules"])

    def test_a_campaign_keeps_its_own_copy_and_can_be_given_another(self):
        home = self.scratch / "home"
        galloper("-d", home, "init")
        galloper("-d", home, "new", "war", "--scenario", self.example(), "--gm", "gm@example.org")
        (self.scratch / "colours.json").unlink()
        said = galloper("-d", home, "gm", "war", "RULE rally.clauses.4.results.0.from 3").stdout
        self.assertIn("was 5, is 3", " ".join(said.split()))
        said = galloper("-d", home, "gm", "war", "RULE rally coward").stdout
        self.assertIn("was rally.colours, is rally.coward", " ".join(said.split()))
        said = galloper("-d", home, "gm", "war", "RULE rally.check.losses.0.from 1").stdout
        self.assertIn("was 2, is 1", " ".join(said.split()))

    def test_one_with_no_name_is_not_spelled_out_to_the_players(self):
        home = self.scratch / "home"
        galloper("-d", home, "init")
        galloper("-d", home, "new", "war", "--scenario", "civil-war-cadet", "--gm", "g@example.org")
        said = galloper("-d", home, "gm", "war", "RULE rally coward").stdout
        self.assertEqual(said, "The rule rally was a preset with no name, is rally.coward.\n")

    def test_a_bad_clause_is_refused_with_its_place_and_cause(self):
        for clause, cause in [
            ({"when": "rount", "then": ["leave"]}, 'no moment "rount"; did you mean'),
            ({"when": "round", "then": ["fly 6"]}, 'then: "fly 6": there is no effect "fly"'),
            ({"when": "round", "then": ["flee"]}, "needs an amount"),
            ({"when": "round", "then": ["leave 3"]}, "nothing may follow"),
            ({"when": "round", "then": ["flee 6+"]}, "whole number from 0 to 1000"),
            ({"when": "round", "then": ["flee 99d6"]}, "the dice must be"),
            ({"when": "round", "then": ["flee move/0"]}, "a divisor must be"),
            ({"when": "round", "then": ["flee engaged"]}, '"engaged" is no number'),
            ({"when": "round", "then": ["mark sad"]}, 'no mark "sad"'),
            ({"when": "round", "then": ["shed 1"]}, 'no "points"'),
            ({"when": "round", "then": ["lose 1"]}, 'how large a "piece"'),
            ({"when": "round", "then": ["rest 1"]}, "only an army can"),
            ({"when": "defeat", "then": ["flee 1"]}, "only a unit can"),
            ({"when": "defeat or end", "then": ["drop"]}, "no other moment"),
            ({"when": "blocked", "then": ["flee 1"]}, "no flight can begin"),
            ({"when": "rout", "then": ["rout"]}, "would never stop"),
            ({"when": "round"}, 'needs "then"'),
            (rolling(otherwise=True), 'the same "when"'),
            (rolling(costs=1), 'no "commands"'),
            (rolling(card=True), 'no "cards"'),
            (rolling(roll="d6+1"), "give dice alone"),
            (rolling(roll="d0"), "a die's faces"),
            (rolling(results=[]), 'has "results"'),
            (rolling(results=[{"natural": 7, "then": []}]), "d6 cannot show 7"),
            (rolling(results=[{"then": []}, {"to": 1, "then": []}]), "must come last"),
            (rolling(results=[{"from": "d6", "then": []}]), "results/0/from"),
            (rolling(**{"if": ["enemy"]}), "is a number; compare it"),
            (rolling(**{"if": ["cover > 1"]}), "is no number"),
            (rolling(**{"if": ["enemy => 1"]}), "no comparison"),
            (rolling(modifiers=[{"add": 1, "if": ["camp_lost"]}]), "only an army has"),
        ]:
            with self.subTest(cause):
                said = self.refusal({"name": "rally.mine", "clauses": [*SOUND, clause]})
                self.assertIn("/rules/rally/clauses/1/", said)
                self.assertIn(cause, said)

    def test_a_preset_that_cannot_work_is_refused(self):
        own = {"name": "rally.mine", "clauses": SOUND}
        self.save({"extends": "loop.json"}, "loop.json")
        self.save({**own, "piece": -1}, "bad.json")
        for preset, cause in [
            ("cowerd", 'did you mean "coward"'),
            ("loop.json", "in a circle"),
            ("bad.json", "bad.json: /piece"),
            ({**own, "name": "field.fire"}, 'write "rally."'),
            ({**own, "marks": {"cover": {}}}, "a figure has that name"),
            ({**own, "flight": {"swerve": 30}}, "0, 45 or 90"),
            ({**own, "points": {"name": "wear", "most": 2, "keeps": 3}}, 'over "most"'),
            ({**own, "clauses": [{"when": "rout", "then": ["leave"]}]}, 'a clause for "falter"'),
            ({"extends": "coward", "check": None}, "no unit would ever break"),
        ]:
            with self.subTest(cause):
                self.assertIn(cause, self.refusal(preset))
        self.assertIn("would do nothing", self.refusal("coward", "ancient"))
        self.assertIn("/units/cavalry/rally", self.refusal(None, units={"cavalry": {"rally": "x"}}))
