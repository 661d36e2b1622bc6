"""Bots in a campaign, whole games played by them, and the benchmark's worlds."""

import json
import unittest

from harness import ANN, DRILL, GM, HostTest, galloper

HANNIBAL = "hannibal-218bc"


def simulate(*arguments):
    return json.loads(galloper("simulate", *arguments, "--json").stdout)


class Simulation(unittest.TestCase):
    def test_hannibals_war_ends_and_uses_the_whole_game(self):
        result = simulate(HANNIBAL, "--games", 2, "--seed", "sample")
        self.assertEqual((result["format"], result["refused"]), (1, 0))
        self.assertEqual(set(result["wins"]), {"rome", "carthage"})
        self.assertEqual(sum(result["wins"].values()) + result["draws"], 2)
        self.assertLessEqual(result["turns"], 2 * 36)
        for rule in (
            "move.force-march move.intercept move.overrun move.sea supply.attrition supply.depot "
            "supply.devastate battle.remnant battle.naval city.summon city.siege city.tax "
            "unit.recruit unit.upkeep morale.fade"
        ).split():
            self.assertGreater(result["rules"][rule], 0, rule)

    def test_the_civil_war_uses_every_mechanism_in_its_first_months(self):
        result = simulate("civil-war-1861", "--games", 1, "--turns", 16, "--seed", "sample")
        self.assertEqual(result["refused"], 0)
        for rule in (
            "ammo.resupply ammo.raiders hunger.morale hunger.desertion field.fire field.close "
            "field.flank field.besieged fort.build shatter.loss rail.move rail.revert river.sail "
            "laurels.land laurels.naval laurels.battery"
        ).split():
            self.assertGreater(result["rules"][rule], 0, rule)

    def test_either_side_can_win_the_cadet_campaign(self):
        result = simulate("civil-war-cadet", "--games", 10, "--seed", "sample")
        self.assertEqual((result["refused"], result["unfinished"]), (0, 0))
        self.assertGreater(min(result["wins"].values()), 0)

    def test_the_balkan_war_ends_and_uses_armies_scouts_and_spies(self):
        result = simulate("balkans-1877", "--games", 3, "--seed", "sample")
        self.assertEqual((result["refused"], result["unfinished"]), (0, 0))
        self.assertEqual(set(result["wins"]), {"russia", "turkey"})
        for rule in (
            "march.table march.large-army march.slow march.impetuous march.operations "
            "battle.meeting battle.breach demoralize.effect demoralize.rally intel.operation "
            "recon.attempt recon.cover recon.immunity rail.move city.occupy"
        ).split():
            self.assertGreater(result["rules"][rule], 0, rule)

    def test_the_raid_to_crecy_burns_shoots_and_comes_to_blows_at_the_fords(self):
        result = simulate("crecy-1346", "--games", 20, "--seed", "sample")
        self.assertEqual((set(result["wins"]), result["refused"]), ({"england", "france"}, 0))
        self.assertEqual(sum(result["wins"].values()) + result["draws"], 20)
        self.assertGreaterEqual(min(result["wins"].values()), 4)
        for rule in (
            "melee.shoot melee.strike melee.fatigue melee.worn melee.morale melee.dismount "
            "river.fords supply.devastate laurels.raid rally.men-at-arms"
        ).split():
            self.assertGreater(result["rules"][rule], 0, rule)

    def test_the_seed_decides_the_games(self):
        first = simulate("tutorial", "--games", 3, "--seed", "a")
        self.assertEqual(first, simulate("tutorial", "--games", 3, "--seed", "a"))
        self.assertNotEqual(first, simulate("tutorial", "--games", 3, "--seed", "b"))

    def test_a_game_that_cannot_end_is_left_unfinished(self):
        result = simulate(DRILL, "--games", 2, "--turns", 20)
        self.assertEqual((result["unfinished"], result["draws"], result["turns"]), (2, 0, 40))
        self.assertEqual(result["wins"], {"blue": 0, "red": 0})

    def test_the_summary_is_for_people(self):
        text = galloper("simulate", "tutorial", "--games", 2).stdout
        self.assertRegex(text, r"Games: 2, .*\n\nWins:\n +\d  (rome|epirus)\n")
        self.assertIn("move.cost", text)

    def test_a_bad_count_is_bad_usage(self):
        for option in ("--games", "--turns"):
            self.assertIn(option, galloper("simulate", "tutorial", option, 0, status=2).stderr)


class StandingIn(HostTest):
    def setUp(self):
        super().setUp()
        self.host("new", "war", "--scenario", HANNIBAL, "--gm", GM, "--seed", "a")
        self.gm(f"PLAYER ADD carthage {ANN} PASSWORD plum42", "START", game="war")
        self.report = self.serve()[-1]

    def on_file(self, side):
        rows = self.sql("SELECT text, author FROM orders WHERE side = ? AND turn = 1", side)
        return dict(rows)

    def test_bots_file_orders_that_the_turn_obeys(self):
        before = self.state("war")
        self.host("bots", "war")
        once = self.on_file("rome")
        self.host("bots", "war")
        self.assertEqual(self.on_file("rome"), once)
        self.host("turn", "war")
        after = self.state("war")
        moved = {
            unit["force"]
            for name, unit in before["units"].items()
            if after["units"].get(name, unit)["at"] != unit["at"]
        }
        self.assertEqual({before["forces"][force]["side"] for force in moved}, {"rome", "carthage"})
        self.assertNotIn("order-skipped", self.log)

    def test_one_side_can_be_named(self):
        self.host("bots", "war", "--side", "Rome")
        self.assertTrue(self.on_file("rome"))
        self.assertFalse(self.on_file("carthage"))
        self.assertIn('"rome"', self.host("bots", "war", "--side", "rme", status=1).stderr)

    def test_a_players_order_stands_whether_it_came_before_the_bot_or_after(self):
        self.ask(ANN, "MOVE Hannibal TO Gades", self.report)
        self.host("bots", "war")
        self.ask(ANN, "MOVE Mago TO Toletum", self.report)
        orders = self.on_file("carthage")
        theirs = {text for text in orders if "Hannibal" in text or "Mago" in text}
        self.assertEqual(theirs, {"MOVE Hannibal TO Gades", "MOVE Mago TO Toletum"})
        self.assertEqual({orders[text] for text in theirs}, {ANN})
        self.assertIn("bot", orders.values())


class CivilWar(HostTest):
    def test_a_campaign_of_brigades_is_edited_rolled_back_exported_and_verified(self):
        self.host("new", "war", "--scenario", "civil-war-cadet", "--gm", GM, "--seed", "a")
        self.gm("REPORTS TEXT", "BOT usa", "BOT csa", "START", "PROCESS 1", game="war")
        self.gm(
            "EDIT FORT Richmond 7-4 N csa 2",
            "EDIT TRACK Petersburg WRECK",
            "EDIT UNIT US8IN ammo 1",
            game="war",
        )
        self.gm("PROCESS 2", "PROCESS 3", game="war")
        played = self.state("war")
        self.assertTrue(any(unit.get("spot") for unit in played["units"].values()))
        self.assertTrue(self.sql("SELECT 1 FROM works WHERE spot = '7-4' AND level >= 2"))
        self.assertTrue(self.sql("SELECT 1 FROM tracks WHERE wrecked"))
        self.gm("ROLLBACK 2", "PROCESS 2", "PROCESS 3", game="war")
        self.assertEqual(self.state("war"), played)

        archive = self.scratch / "war.gz"
        self.host("export", "war", archive)
        galloper("verify", archive)
        other = self.scratch / "other"
        galloper("-d", other, "init")
        galloper("-d", other, "import", archive)
        self.assertEqual(json.loads(galloper("-d", other, "state", "war").stdout), played)
