"""Battles on the tabletop, beyond the course of tests/mail/conversations/tabletop.txt."""

import json
import shutil
import tempfile
from pathlib import Path

import archives
from harness import ANN, BOB, GM, TESTS, HostTest, compose, galloper, wait_for

CASES = TESTS / "cases/tabletop"
MARCHES = ("MOVE Van S", "MOVE Wing S", "MOVE Rear S S S S S")
VICTORY = "WINNER red, LOSS blue 40%, KILLED Mago"


class Tabletop(HostTest):
    @classmethod
    def setUpClass(cls):
        cls.kept = Path(cls.enterClassContext(tempfile.TemporaryDirectory(prefix="galloper-")))

    def found(self, case):
        """Passwords are slow to hash, so each campaign is made once and then copied."""
        self.host("init", "--address", self.address)
        self.host("new", "drill", "--scenario", CASES / f"{case}.json", "--gm", GM,
                  "--password", "sesame9", "--seed", "club")  # fmt: skip
        self.gm(
            f"PLAYER ADD red {ANN} PASSWORD plum42", f"PLAYER ADD blue {BOB} PASSWORD fig77",
            "REPORTS TEXT", "START",
        )  # fmt: skip
        self.serve()
        shutil.copytree(self.dir, self.kept / case)

    def begin(self, case="club", orders=MARCHES[:1], least=5):
        shutil.rmtree(self.dir)
        if (self.kept / case).exists():
            shutil.copytree(self.kept / case, self.dir)
        else:
            self.found(case)
        self.gm(f"SET TABLETOP {least}", *(f"ORDER red {order}" for order in orders))
        self.serve()

    def said(self, *commands):
        return " ".join(self.gm(*commands).stdout.split())

    def refusal(self, *commands):
        return self.gm(*commands, status=1).stderr

    def test_the_daemon_is_restarted_while_the_turn_waits(self):
        self.begin()
        daemon = self.start_daemon()
        self.drop(compose(GM, "PASSWORD sesame9\nPROCESS 1"))
        wait_for(lambda: any("Battle 1" in mail.subject for mail in self.outbox.all()), "a brief")
        daemon.kill()
        daemon.wait()
        daemon = self.start_daemon()
        self.drop(compose(GM, f"PASSWORD sesame9\nRESULT 1 {VICTORY}"))
        wait_for(lambda: any("Report 1" in mail.subject for mail in self.outbox.all()), "a report")
        self.stop_daemon(daemon)
        self.assertEqual(self.state()["forces"]["Hanno"]["stacking"], 6)
        briefs = {mail.id for mail in self.outbox.all() if "for the tabletop" in mail.subject}
        self.assertEqual(len(briefs), 3)

    def test_battles_that_are_rolled_come_out_as_if_never_handed_out(self):
        for case, orders, rolls in (
            ("club", MARCHES, ["ROLL 1 and 2", "ROLL battle 3"]),
            ("field", ["MOVE First Corps E", "MOVE X E"], ["ROLL 2, 1"]),
        ):
            self.begin(case, orders, least="OFF")
            self.host("turn", "drill")
            rolled = self.state()
            self.begin(case, orders, least=1)
            self.assertIn("has stopped for the tabletop", self.host("turn", "drill").stdout)
            self.assertIn("RESULT or a ROLL", self.host("turn", "drill", status=1).stderr)
            self.assertIn("has been run", self.said(*rolls))
            self.assertEqual(self.state(), rolled)

    def test_small_battles_and_those_between_bots_are_rolled(self):
        for least, commands in ((11, []), (5, ["BOT red", "BOT blue"])):
            self.begin(least=least)
            self.assertIn(
                "has been run", self.said("ORDER blue HOLD Hanno", *commands, "PROCESS 1")
            )
            self.assertIn("battle.odds", self.host("report", "drill", "red").stdout)

    def test_a_bot_keeps_its_orders_while_the_turn_waits(self):
        self.begin()
        self.gm("ORDER blue HOLD Hanno", "BOT blue", "PROCESS 1")
        orders = self.on_file()
        self.assertIn("Too late", self.write(BOB, "PASSWORD fig77\nMOVE Levy S")[-1].subject)
        for command in ("BOTS", "BOT blue OFF", f"PLAYER REMOVE {ANN} CANCEL", "ORDER red HOLD Van",
                        "EDIT FORCE Van AT 0301", "SET TABLETOP 1"):  # fmt: skip
            self.assertIn("waits for the tabletop", self.refusal(command))
        self.assertEqual(self.on_file(), orders)

    def test_a_brief_has_a_page_with_pictures_and_none_of_the_enemys_secrets(self):
        self.begin("field", ["MOVE First Corps E"], least=1)
        self.gm("REPORTS FULL")
        briefs = self.turn()
        for reader, own, hidden in ((ANN, "Irish", "Texas"), (BOB, "Texas", "Irish")):
            brief = briefs[reader]
            self.assertEqual(len(brief.pictures), 2)
            self.assertTrue(all(source in brief.html for source in brief.pictures))
            self.assertIn(own, brief.html)
            self.assertNotIn(hidden, brief.html + brief.text)
        self.assertIn("on the field: 2 infantry and 1 cavalry", briefs[BOB].words)
        self.assertIn("RESULT%201%0D%0AWINNER%20blue", briefs[GM].html)

    def test_a_brief_does_not_change_with_what_its_side_cannot_see(self):
        briefs = []
        secrets = ["UNIT Texas morale 20", "UNIT Texas ammo 0", "MORALE blue military 60"]
        for edits in ([], secrets):
            self.begin("field", ["MOVE First Corps E"], least=1)
            self.gm("REPORTS FULL", *(f"EDIT {edit}" for edit in edits), "PROCESS 1")
            brief = next(mail for mail in self.serve() if mail.to == ANN)
            briefs.append([brief.subject, brief.text, brief.html, brief.pictures])
        self.assertEqual(*briefs)

    def test_a_bad_result_is_refused_whole_with_its_reason(self):
        self.begin()
        self.gm("PROCESS 1")
        before = self.dump()
        for text, reason in (
            ("", "give the battle's number"),
            ("7 WINNER red", "there is no battle 7; the turn waits for battle 1"),
            ("1", "say who won: WINNER red, WINNER blue or WINNER NONE"),
            ("1\nWINNER\nLOSS red 0%", "a name must follow"),
            ("1 WINNER green", "no side, force or unit of that name is in this battle"),
            ("1 WINNER red WINNER blue", "named twice"),
            ("1 WINNER red\n\nLOS blue 10%", 'did you mean "LOSS"'),
            ("1 WINNER red\nMago fell", "each part begins with WINNER"),
            ("1 WINNER red LOSS blue 10", "write 10% or 10 MEN"),
            ("1 WINNER red LOSS blue 12.5%", "in whole numbers"),
            ("1 WINNER red LOSS blue -5%", "in whole numbers"),
            ("1 WINNER red LOSS blue 99999999999%", "in whole numbers"),
            ("1 WINNER red LOSS blue 101%", "more than 100%"),
            ("1 WINNER red LOSS blue 300 MEN", "no men that are counted"),
            ("1 WINNER red LOSS blue 10% LOSS Hanno 20%", "the loss of blue is given already"),
            ("1 WINNER red LOSS Old Guard 30%", "can only lose HALF or ALL"),
            ("1 WINNER red LOSS red ALL", "must have some troops left"),
            ("1 WINNER red KILLED Old Guard", "is no leader"),
            ("1 WINNER red KILLED Mago CAPTURED Mago", "given twice"),
            ("1 WINNER red SHATTERED Old Guard", "no unit is shattered"),
        ):
            with self.subTest(text):
                self.assertIn(reason, self.refusal(f"RESULT {text}"))
        self.assertEqual(self.dump(), before)

    def test_a_password_below_a_result_is_not_shown_back(self):
        self.begin()
        self.gm("PROCESS 1")
        self.serve()
        answer = self.ask(GM, "PASSWORD sesame9\nRESULT 1\nWINNER red\nsesame9")
        self.assertIn("nothing of this result is taken", answer.words)
        self.assertNotIn("sesame9", answer.text)

    def test_a_preview_takes_the_results_so_far_and_rolls_the_rest(self):
        self.begin(orders=MARCHES)
        self.assertEqual(self.said("PREVIEW").count("is for the tabletop"), 3)
        self.gm("PROCESS 1", f"RESULT 1 {VICTORY}")
        preview = self.said("PREVIEW red")
        self.assertEqual(preview.count("is for the tabletop"), 2)
        self.assertIn("Victory on the tabletop at 0102", preview)
        self.assertIn("battles 1 and 2", self.said("RESULT 1 NONE"))

    def test_a_rollback_keeps_a_result_for_as_long_as_the_same_armies_meet(self):
        self.begin()
        self.gm("PROCESS 1", f"RESULT 1 {VICTORY}")
        first = self.state()
        self.assertIn("ROLLBACK 1 first", self.refusal("RESULT 1 WINNER blue"))
        self.assertIn(VICTORY, self.said("ROLLBACK 1", "PROCESS 1"))
        self.assertEqual(self.state(), first)
        self.gm("ROLLBACK 1", "RESULT 1 WINNER blue", "PROCESS 1")
        self.assertEqual(self.state()["forces"]["Van"]["at"], "0101")
        self.assertIn(
            "has stopped", self.said("ROLLBACK 1", "EDIT FORCE Van ADD foot", "PROCESS 1")
        )
        self.gm("ROLL 2")
        self.assertIn("A result from the tabletop no longer applies", str(self.serve()))
        self.assertEqual(self.sql("SELECT number FROM battles"), [(2,)])
        self.host("export", "drill", self.scratch / "drill.gz")
        galloper("verify", self.scratch / "drill.gz")

    def test_a_waiting_turn_can_be_reopened_or_finished(self):
        self.begin(orders=MARCHES[:2])
        self.gm("PROCESS 1", f"RESULT 1 {VICTORY}")
        self.write(BOB, "PASSWORD fig77\nMOVE Levy S")
        self.gm("ROLLBACK 1", "UNLOCK")
        self.assertEqual(self.sql("SELECT * FROM battles"), [])
        question = next(mail for mail in self.serve() if "late orders" in mail.subject)
        self.assertIn("1 order filed for turn 1", self.ask(BOB, "CONFIRM", question).subject)
        self.gm("PROCESS 1")
        self.assertIn("there is no battle 1", self.refusal(f"RESULT 1 {VICTORY}"))
        self.assertIn("over after turn 0", self.said("FINISH DRAW"))
        self.assertNotIn("for the tabletop", str([mail.subject for mail in self.serve()]))
        self.host("export", "drill", self.scratch / "drill.gz")
        galloper("verify", self.scratch / "drill.gz")

    def test_late_orders_wait_for_withheld_reports(self):
        self.begin()
        self.gm("SET REVIEW ON", "PROCESS 1")
        self.assertIn(BOB, [mail.to for mail in self.write(BOB, "PASSWORD fig77\nMOVE Levy S")])
        self.gm("ROLL 1")
        self.assertEqual({mail.to for mail in self.serve()}, {GM})
        self.gm("RELEASE")
        self.assertIn("late orders are not filed yet for turn 2", str(self.serve()))

    def test_an_archive_keeps_the_results_and_a_tampered_one_fails(self):
        self.begin(orders=MARCHES[:2])
        file, forged = self.scratch / "drill.gz", self.scratch / "forged"
        self.gm("PROCESS 1", f"RESULT 1 {VICTORY}")
        self.host("export", "drill", file)
        self.gm("RESULT 2 WINNER NONE")
        self.host("import", file, "--name", "copy")
        self.gm(f"PLAYER ADD red {ANN}", "PROCESS 1", "RESULT 3 WINNER NONE", game="copy")
        self.assertEqual(self.state("copy"), self.state())

        self.gm("FINISH red")
        chronicle = "".join(str(text) for mail in self.serve() for text in mail.files.values())
        for words in ("on the tabletop.</b> Van", "to a draw", VICTORY):
            self.assertIn(words, chronicle)
        file.unlink()
        self.host("export", "drill", file)
        self.assertIn("settled on the tabletop: 2", galloper("verify", file).stdout)
        for old, new, times, reason in (
            ("blue 40%", "blue 10%", 2, "turn 1"),
            ("blue 40%", "blue 39%", 2, "turn 1"),
            ("KILLED Mago", "KILLED Nobody", 2, "no side, force or unit"),
            ("KILLED Mago", "CAPTURED Mago", 1, "not in the game master's log"),
        ):
            lines = json.loads(json.dumps(archives.read(file)).replace(old, new, times))
            forged.write_bytes(archives.text_of(lines))
            done = galloper("verify", forged, status=1)
            self.assertIn(reason, (done.stdout + done.stderr).replace("Turn", "turn"))

    def test_a_case_refuses_a_result_that_has_no_battle(self):
        case = json.loads((CASES / "club.json").read_text())
        case["turns"][0]["results"]["0303"] = "WINNER red"
        (self.scratch / "case.json").write_text(json.dumps(case))
        done = galloper("adjudicate", self.scratch / "case.json", status=1)
        self.assertIn("/turns/0/results", done.stderr)
        self.assertIn("there was no such battle", done.stderr)
