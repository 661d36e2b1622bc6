"""The game master's commands, by mail and at the shell."""

import hashlib
import json
import re

from harness import ANN, BOB, DRILL, GM, HostTest, compose

PASSWORD = "PASSWORD sesame9\n"


class Commands(HostTest):
    def test_a_campaign_is_set_up_and_run_by_mail(self):
        self.host("new", "drill", "--scenario", DRILL, "--gm", GM)
        (welcome,) = self.serve()
        password = re.search(r"PASSWORD \S+", welcome.text)[0]
        letters = self.write(
            GM,
            f"Hello,\n{password}\nPlayer add red {ANN}<mailto:{ANN}>\nPLAYER ADD Blue <{BOB}>\n"
            "REPORTS TEXT\nDeadline: every 3 days.\nStart\n\nThanks",
            welcome,
        )
        self.assertEqual([letter.to for letter in letters], [ANN, BOB, ANN, BOB, GM])
        self.assertRegex(letters[-1].subject, r"^\[drill\] Done for turn 1, due ")

        process = f"{password}\nPROCESS 1"
        self.drop(compose(ANN, "MOVE A S", letters[2]))
        self.drop(compose(GM, process))
        self.drop(compose(ANN, "MOVE A S S", letters[2]))
        self.drop(compose(GM, process))
        *_, late, repeated = self.serve()
        self.assertIn("CONFIRM", late.subject)
        self.assertIn("turn 1 has been run already", repeated.words)
        self.assertEqual((self.state()["turn"], self.state()["forces"]["A"]["at"]), (1, "0102"))

    def test_commands_are_not_obeyed_without_the_masters_password(self):
        reports = self.start_drill()
        self.turn()
        commands = [
            "PLAYER ADD red eve@example.test", f"PLAYER REMOVE {BOB}", "START", "DEADLINE IN 1 day",
            "PAUSE", "RESUME", "PROCESS 2", "ROLLBACK 1", "ORDER blue HOLD Z", "UNLOCK",
            "REPORTS TEXT", "SHOW blue", "BOTS",
        ]  # fmt: skip
        before = self.sql("SELECT * FROM campaigns"), self.sql("SELECT * FROM players")
        text = "\n".join(commands)
        for sender, heading, answering, reason in (
            (ANN, "PASSWORD plum42\n", None, "only the game master"),
            (ANN, PASSWORD, reports[ANN], "only the game master"),
            (GM, "", reports[GM], "needs his password"),
            (GM, "PASSWORD plum42\n", reports[GM], "password was wrong"),
        ):
            receipt = self.ask(sender, heading + text, answering)
            self.assertEqual(receipt.words.count(reason), len(commands))
        self.assertIn("Nothing filed", self.ask(GM, text).subject)
        self.assertEqual(
            (self.sql("SELECT * FROM campaigns"), self.sql("SELECT * FROM players")), before
        )

    def test_a_bad_command_at_the_shell_says_why_and_changes_nothing(self):
        self.start_drill()
        before = self.dump()
        for command, cause in (
            ("STRAT", 'did you mean "START"?'),
            ("START", "has started already"),
            ("ADD PLAYER red cy@example.test", 'did you mean "PLAYER ADD"?'),
            ("PLAYER ADD rde cy@example.test", 'did you mean "red"?'),
            ("PLAYER ADD red", "give a mail address"),
            ("PLAYER ADD red cy@", "not a mail address"),
            ("PLAYER ADD red games@example.test", "the host's own address"),
            (f"PLAYER ADD blue {ANN}", "plays red already"),
            ("PLAYER ADD red cy@example.test PASSWORD two words", "a password is one word"),
            ("PLAYER REMOVE cy@example.test", "has no seat here"),
            (f"PLAYER REMOVE {GM}", "is no player"),
            ("DEADLINE", "say when"),
            ("DEADLINE soon", "is no date and time"),
            ("DEADLINE 2090-02-30T10:00Z", "no such day"),
            ("DEADLINE 2001-01-01T10:00Z", "has passed"),
            ("DEADLINE EVERY 0 days", "more than nothing"),
            ("PROCESS", "name the turn, as in PROCESS 1"),
            ("PROCESS 2", "the open turn is 1"),
            ("ROLLBACK 1", "has not been run"),
            ("ORDER red MOVE Z S", 'no force "Z"'),
            ("REPORTS PDF", "TEXT or REPORTS FULL"),
            ("PAUSE now", "stands alone"),
            ("RESUME", "is not paused"),
            ("UNLOCK", "not locked"),
        ):
            with self.subTest(command):
                self.assertIn(cause, self.gm("REPORTS TEXT", command, status=1).stderr)
                self.assertEqual(self.dump(), before)

    def test_by_mail_nothing_may_follow_process_and_a_removal_is_confirmed(self):
        self.start_drill()
        receipt = self.write(GM, PASSWORD + "PROCESS 1\nPAUSE")[0]
        self.assertIn("PROCESS must be its last command", receipt.words)
        self.assertEqual(self.sql("SELECT status, turn FROM campaigns"), [("running", 1)])
        self.assertNotIn("Z", self.ask(GM, PASSWORD + "ORDER blue HOLD x").text)
        question = self.ask(GM, f"{PASSWORD}PLAYER REMOVE {BOB}")
        self.assertIn(BOB, self.gm("STATUS").stdout)
        self.ask(GM, "CONFIRM", question)
        self.assertNotIn(BOB, self.gm("STATUS").stdout)

    def test_a_game_master_who_plays_has_two_seats_and_two_passwords(self):
        self.host("new", "drill", "--scenario", DRILL, "--gm", GM, "--password", "sesame9")
        self.gm(f"PLAYER ADD red {GM} PASSWORD plum42", "START")
        report = self.serve()[-1]
        self.assertIn(
            "1 order filed, 1 refused", self.ask(GM, "MOVE A S\nPROCESS 1", report).subject
        )
        self.write(GM, PASSWORD + "MOVE A S S\nPROCESS 1", report)
        self.assertEqual(self.state()["forces"]["A"]["at"], "0103")

    def test_he_is_warned_when_a_campaign_will_pass_the_sending_cap(self):
        self.start_drill()
        self.configure("outbox", mails_per_day=20)
        self.assertNotIn("Warning", self.gm("DEADLINE EVERY 1 day").stdout)
        self.assertIn("may need 24 mails in a day", self.gm("DEADLINE EVERY 6 hours").stdout)


class History(HostTest):
    """On the tutorial, where dice matter."""

    def setUp(self):
        super().setUp()
        self.host("new", "drill", "--scenario", "tutorial", "--gm", GM, "--password", "sesame9",
                  "--seed", "one")  # fmt: skip
        self.gm(f"PLAYER ADD rome {ANN} PASSWORD plum42", f"PLAYER ADD epirus {BOB}", "START")
        self.reports = [self.serve()[-2]]
        self.states = [self.state()]
        for orders in ("MOVE Laevinus TO Heraclea\nDEPOT Aemilius", "FORCEMARCH Laevinus 4", ""):
            self.ask(ANN, orders, self.reports[-1])
            self.reports.append(self.turn()[ANN])
            self.states.append(self.state())

    def test_every_past_state_and_report_can_be_had_again(self):
        for turn, report in enumerate(self.reports):
            self.assertEqual(
                json.loads(self.host("state", "drill", "--turn", turn).stdout), self.states[turn]
            )
            again = self.host("report", "drill", "rome", "--turn", turn).stdout
            self.assertEqual(f"[Galloper: drill]\n\n{again}", report.text)
            as_json = self.host(
                "report", "drill", "rome", "--turn", turn, "--format", "json"
            ).stdout
            self.assertEqual(json.loads(as_json), report.view)

    def test_a_rollback_and_an_unchanged_rerun_give_the_same_state(self):
        self.host("turn", "drill")
        self.gm("ROLLBACK 1")
        self.assertEqual(self.state(), self.states[0])
        self.assertEqual(["Rolled back" in letter.subject for letter in self.serve()], [True, True])
        self.assertIn("locked", self.ask(ANN, "PASSWORD plum42\nHOLD Laevinus").text)
        self.assertIn("Report 1 (revised)", self.turn()[ANN].subject)
        self.assertEqual(self.state(), self.states[1])

    def test_by_mail_a_rollback_waits_for_confirm_with_what_follows_it(self):
        question = self.ask(GM, PASSWORD + "ROLLBACK 1\nORDER rome HOLD Laevinus\nPROCESS 1")
        self.assertIn("Reply CONFIRM", question.subject)
        self.assertEqual(self.state(), self.states[3])
        self.write(GM, "CONFIRM", question)
        state = self.state()
        self.assertEqual((state["turn"], state["forces"]["Laevinus"]["at"]), (1, "0202"))
        self.assertEqual(state["depots"], self.states[1]["depots"])
        self.assertIn(("ROLLBACK", GM), self.sql("SELECT command, author FROM journal"))

    def test_unlocked_orders_get_new_dice_with_a_salt_that_is_logged(self):
        def rolls(report):
            return [event["roll"] for event in report.view["events"] if "roll" in event]

        self.assertTrue(rolls(self.reports[2]))
        for _ in range(8):  # One salt may give the old rolls by chance; eight will not.
            salt = re.search(r"salted\s+with\s+(\w+)", self.gm("ROLLBACK 2", "UNLOCK").stdout)[1]
            report = self.turn()[ANN]
            self.assertIn(salt, report.text)
            self.assertIn(salt, self.sql("SELECT result FROM journal")[-1][0])
            if rolls(report) != rolls(self.reports[2]):
                return
        self.fail("the salt changes no roll")

    def test_the_seed_is_promised_at_the_start_and_told_only_at_the_end(self):
        seed = hashlib.sha256(b"one").digest()
        self.assertIn(hashlib.sha256(seed).hexdigest(), self.reports[0].text)
        self.assertIn("chosen by hand", self.reports[0].words)
        while not self.state()["ended"]:
            self.assertNotIn(seed.hex(), self.reports[-1].text)
            self.reports.append(self.turn()[ANN])
        self.assertIn(seed.hex(), self.reports[-1].text)
        self.assertIn("the game is over", self.reports[-1].subject)
        self.assertIn("the game is over", self.ask(ANN, "HOLD Aemilius", self.reports[-1]).words)
        self.assertIn("ended with turn 6", self.host("turn", "drill", status=1).stderr)
