"""Orders and their receipts."""

import json
import time

from harness import ANN, BOB, DRILL, GM, HostTest, compose


class Orders(HostTest):
    def setUp(self):
        super().setUp()
        self.reports = self.start_drill()

    def test_a_reply_needs_no_password_and_its_receipt_lists_all_on_file(self):
        self.ask(ANN, "MOVE A TO 0105", self.reports[ANN])
        receipt = self.ask(ANN, "stance legion doree defend", self.reports[ANN], Message_ID="<2@a>")
        self.assertEqual(receipt.subject, "[drill] 1 order filed for turn 1")
        self.assertEqual(receipt.message["In-Reply-To"], "<2@a>")
        self.assertIn("- MOVE A TO 0105\n  Route: 0102, 0103, 0104, 0105; 8 MP", receipt.text)
        self.assertIn('- STANCE "Légion Dorée" DEFEND', receipt.text)
        self.assertIsNone(receipt.view)
        self.assertEqual(self.turn()[ANN].view["forces"]["A"]["at"], "0105")

    def test_a_later_order_replaces_only_its_own_kind_for_its_own_force(self):
        self.ask(ANN, "MOVE A S\nFORCEMARCH A 2\nMOVE Légion Dorée S", self.reports[ANN])
        self.ask(ANN, "HOLD A", self.reports[ANN])
        self.assertEqual(self.on_file(), ["FORCEMARCH A 2", "HOLD A", 'MOVE "Légion Dorée" S'])

    def test_the_last_to_arrive_wins_whatever_the_date_says(self):
        self.drop(compose(ANN, "MOVE A S", self.reports[ANN], Date="1 Jan 2090 00:00 +0000"))
        self.drop(compose(ANN, "MOVE A S S", self.reports[ANN], Date="1 Jan 1990 00:00 +0000"))
        self.assertEqual(len(self.serve()), 2)
        self.assertEqual(self.on_file(), ["MOVE A S S"])

    def test_a_bad_line_spoils_only_itself(self):
        self.ask(ANN, "MOVE A S", self.reports[ANN])
        receipt = self.ask(
            ANN, "Hello!\nMOVE A N\nMVOE A S S\nHOLD Légion Dorée", self.reports[ANN]
        )
        self.assertIn("1 order filed, 2 refused", receipt.subject)
        self.assertIn("N from 0101 leads off the map", receipt.text)
        self.assertIn('did you mean "MOVE"?', receipt.text)
        self.assertNotIn("Hello", receipt.text)
        self.assertEqual(self.on_file(), ["MOVE A S", 'HOLD "Légion Dorée"'])

    def test_a_hidden_force_is_refused_just_as_one_that_does_not_exist(self):
        real = self.ask(ANN, "HOLD Z", self.reports[ANN])
        unreal = self.ask(ANN, "HOLD Y", self.reports[ANN])
        self.assertEqual(real.text.replace("Z", "Y"), unreal.text)

    def test_the_order_sheet_is_obeyed_when_copied_and_never_when_quoted(self):
        self.ask(ANN, "MOVE A TO 0115", self.reports[ANN])
        report = self.turn()[ANN]
        sheet = [line for line in report.text.splitlines() if line.startswith(("MOVE ", "HOLD "))]
        self.assertEqual(len(sheet), 2)

        self.assertIn("No orders filed", self.ask(ANN, "", report).subject)
        unmarked = self.ask(ANN, f"HOLD A\n\n{report.text}", report, quote=False)
        self.assertIn("no quote marks", unmarked.words)
        self.assertEqual(self.on_file()[1:], ["HOLD A"])
        self.assertIn("2 orders filed for", self.ask(ANN, "\n".join(sheet), report).subject)

    def test_nothing_after_end_is_read(self):
        receipt = self.ask(ANN, "MOVE A S\nend\nHOLD A", self.reports[ANN])
        self.assertIn("after END", receipt.text)
        self.assertEqual(self.on_file(), ["MOVE A S"])

    def test_talk_spoils_no_order_and_is_never_one(self):
        for talk in (
            "Game on",
            "GAME ON!",
            "Game time!",
            "Password below.\nPassword follows:",
            "TURN THEM BACK!",
            "Turn 7 hurt!",
            "Start of a long war, this is.",
            "Deadline is tight for me",
        ):
            receipt = self.ask(ANN, f"{talk}\nHOLD A", self.reports[ANN])
            self.assertEqual(receipt.subject, "[drill] 1 order filed for turn 1", talk)
        for tail in (
            "I thought about it for a long time, and in the end I decided that I won't\nhold A.",
            "MOVE A S S  # the road is quite clear, and so there is no reason at all to\nhold A",
        ):
            receipt = self.ask(ANN, f"MOVE A S S\n{tail}", self.reports[ANN])
            self.assertIn("the end of the sentence above", receipt.words)
            self.assertEqual(self.on_file(), ["MOVE A S S"])

    def test_marks_that_programs_and_people_add_change_nothing(self):
        for line in (
            "MOVE A \u2013 S \u2013 S",
            "MOVE A S-S",
            "MOVE A 0102-0103",
            "*MOVE A S S*",
            "o   Move A south \u2192 south!",
        ):
            self.assertIn("Route: 0102, 0103;", self.ask(ANN, line, self.reports[ANN]).text, line)
        html = {"Content_Type": "text/html", "quote": False}
        self.ask(ANN, "<p>MOVE A S</p><p><strike>HOLD A</strike></p>", self.reports[ANN], **html)
        self.assertEqual(self.on_file(), ["MOVE A S"])

    def test_orders_typed_straight_under_the_quote_are_read(self):
        for last in ("Send HELP for the list of orders.", "0123456789abcdef" * 4):
            text = f"> HOLD A\n> {last}\nmove a s s\nmove légion dorée s"
            self.assertIn(
                "2 orders filed", self.ask(ANN, text, self.reports[ANN], quote=False).subject
            )

    def test_a_line_that_a_later_one_replaces_is_pointed_out(self):
        receipt = self.ask(ANN, "MOVE A S\nDEPOT A", self.reports[ANN])
        self.assertIn("- MOVE A S a later line of your mail replaces it: DEPOT A", receipt.words)
        self.assertEqual(self.on_file(), ["DEPOT A"])

    def test_a_mail_that_is_handled_late_does_not_undo_a_newer_one(self):
        self.ask(ANN, "MOVE A S", self.reports[ANN])
        self.drop(compose(ANN, "HOLD A", self.reports[ANN]), received=time.time() - 60)
        self.assertIn("a mail that came later", self.serve()[0].words)
        self.assertEqual(self.on_file(), ["MOVE A S"])

    def test_a_mail_that_comes_twice_acts_once(self):
        first = compose(ANN, "MOVE A S", self.reports[ANN])
        self.drop(first)
        self.drop(compose(ANN, "MOVE A S S", self.reports[ANN]))
        self.drop(b"Received: by another way\n" + first)
        self.assertEqual(len(self.serve()), 2)
        self.assertEqual(self.on_file(), ["MOVE A S S"])

    def test_mails_that_share_an_id_or_have_none_are_still_told_apart(self):
        self.ask(ANN, "MOVE A S", self.reports[ANN], Message_ID="<same@a>")
        self.ask(ANN, "MOVE A S S", self.reports[ANN], Message_ID="<same@a>")
        for day in (1, 2):
            self.ask(
                ANN, "PASSWORD plum42\nHOLD A", Message_ID=None, Date=f"{day} Jan 2030 00:00 Z"
            )

    def test_orders_for_a_closed_turn_wait_for_confirm(self):
        self.turn()
        for heading, options in (
            ("", {"answering": self.reports[ANN]}),
            ("PASSWORD plum42", {"Subject": f"Re: {self.reports[ANN].subject}"}),
            ("PASSWORD plum42\nTURN #1", {}),
            ("PASSWORD plum42\nTurn 1 orders for red:", {}),
            ("PASSWORD plum42\nTURN 3.", {}),
            ("PASSWORD plum42\nTURN 1 red", {}),
            ("Password below.\nPassword follows:\nPASSWORD plum42\nTurn 1 (July)", {}),
        ):
            question = self.ask(ANN, f"{heading}\nMOVE A S", **options)
            self.assertIn("Reply CONFIRM: nothing filed yet for turn 2", question.subject)
            self.assertEqual(self.on_file(), [])
        self.assertIn("1 order filed for turn 2", self.ask(ANN, "Confirm.", question).subject)
        self.assertEqual(self.on_file(), ["MOVE A S"])

    def test_a_confirm_that_comes_after_another_turn_is_asked_about_again(self):
        question = self.ask(ANN, "MOVE A S")
        self.turn()
        again = self.ask(ANN, "CONFIRM", question)
        self.assertEqual(self.on_file(), [])
        self.assertIn("1 order filed for turn 2", self.ask(ANN, "CONFIRM", again).subject)

    def test_a_turn_run_at_the_shell_takes_the_mail_that_has_come_but_waits_for_none(self):
        self.host("deliver", stdin=compose(ANN, "MOVE A S", self.reports[ANN]))
        self.drop(compose(BOB, "MOVE Z N", self.reports[BOB]))
        self.host("turn", "drill")
        self.assertEqual([self.state()["forces"][id]["at"] for id in "AZ"], ["0102", "0119"])
        self.configure("inbox", url="maildir:galloper.conf")
        self.assertIn("will miss this turn", self.host("turn", "drill").stderr)
        self.assertEqual(self.state()["turn"], 2)

    def test_a_welcome_can_be_answered_before_the_start(self):
        self.host("new", "later", "--scenario", DRILL, "--gm", GM)
        self.gm(f"PLAYER ADD red {ANN}", game="later")
        welcome = self.serve()[-1]
        self.assertIn("[later] 1 order filed", self.ask(ANN, "MOVE A S", welcome).subject)
        self.gm("START", "PROCESS 1", game="later")
        self.assertEqual(self.state("later")["forces"]["A"]["at"], "0102")

    def test_team_mates_share_a_view_and_orders_but_not_a_token(self):
        self.gm("PLAYER ADD red cy@example.test")
        _, late_report = self.serve()
        self.assertEqual(late_report.view, self.reports[ANN].view)
        self.ask(ANN, "MOVE A S", self.reports[ANN])
        self.assertIn(
            "- MOVE A S", self.ask("cy@example.test", "HOLD Légion Dorée", late_report).text
        )
        self.host("turn", "drill")
        stored = self.sql("SELECT count(DISTINCT part) FROM enclosures WHERE type LIKE '%json%'")
        self.assertEqual(stored, [(2,)], "one JSON for each side")
        reports = {letter.to: letter for letter in self.serve()}
        self.assertEqual(reports[ANN].view, reports["cy@example.test"].view)
        self.assertIn("You are red 2", reports["cy@example.test"].words)
        self.assertNotEqual(reports[ANN].id, reports["cy@example.test"].id)
        self.assertEqual(self.sql("SELECT count(*) FROM mail_parts"), [(0,)])

    def test_each_side_is_sent_only_its_own_view(self):
        reports = self.turn()
        self.assertEqual(list(reports[BOB].view["forces"]), ["Z"])
        self.assertNotIn("Dor", reports[BOB].text + json.dumps(reports[BOB].view))
        self.assertNotIn("0120", reports[ANN].text + json.dumps(reports[ANN].view))


class AwkwardNames(HostTest):
    def test_names_stay_text(self):
        name = "<b>O'Neil</b> {{x}}; DROP TABLE units"
        case = json.loads(DRILL.read_text())
        case["title"] = "War\r\nBcc: eve@example.test\n.\n=?utf-8?q?x?="
        case["sides"][0]["name"] = '<i>"Rød"</i> =?x?='
        case["forces"][0]["id"] = name
        path = self.scratch / "awkward.json"
        path.write_text(json.dumps(case))
        report = self.start_drill(scenario=path)[ANN]
        self.assertIn('<i>"Rød"</i> =?x?=', report.subject)
        self.assertIn("War  Bcc: eve@example.test . =?utf-8?q?x?=", report.text)
        self.assertIsNone(report.message["Bcc"])
        self.assertIn("1 order filed", self.ask(ANN, f"MOVE {name} S", report).subject)
        self.assertEqual(self.turn()[ANN].view["forces"][name]["at"], "0102")
