"""Filling seats, and what each may do at the shell."""

import gzip
import re

from harness import ANN, BOB, DRILL, GM, HostTest

OLGA = "olga@example.test"


class Seats(HostTest):
    def test_the_shell_refuses_a_seat_what_mail_would(self):
        self.start_drill()
        self.gm(f"OBSERVER ADD {OLGA}", "PLAYER ADD red cy@example.test", f"BAR {GM}")
        before = self.dump()
        for who, command, cause in (
            (ANN, "SHOW blue", "only the game master"),
            ("cy@example.test", "LEADER me", "only a side's leader"),
            (OLGA, "ORDERS", "only a player"),
            (GM, "VOTE DRAW", "only a player"),
            (GM, "PREVIEW", "you are barred"),
            ("eve@example.test", "STATUS", "has no seat"),
            (ANN, "MOVE A S", "that is an order"),
            (ANN, "NAME Game master 2", "is taken"),
        ):
            with self.subTest(command):
                self.assertIn(cause, self.host("as", who, command, status=1).stderr)
                self.assertEqual(self.dump(), before)

    def test_a_barred_game_master_cannot_free_a_seat_that_he_could_then_take(self):
        self.start_drill()
        self.gm("SET SEATS 1", f"BAR {GM}")
        self.assertIn("barred", self.host("as", GM, f"PLAYER REMOVE {BOB}", status=1).stderr)
        self.gm("SET SEATS OFF")
        self.host("as", GM, f"PLAYER REMOVE {BOB}")

    def test_an_observer_has_the_true_state_only_at_the_end(self):
        self.start_drill()
        self.gm(f"OBSERVER ADD {OLGA}")
        self.assertIsNone(self.turn()[OLGA].view)
        self.gm("FINISH DRAW")
        last, chronicle = [letter for letter in self.serve() if letter.to == OLGA]
        self.assertEqual((last.view, chronicle.view), (None, None))
        self.assertIn(b'"0120"', gzip.decompress(chronicle.files["drill.galloper.gz"]))

    def test_one_mail_cannot_ask_for_reports_without_end(self):
        letters = self.write(ANN, "REPORT\n" * 60, self.start_drill()[ANN])
        self.assertEqual(len(letters), 51)
        self.assertIn("10 refused", letters[-1].subject)

    def test_the_welcomes_first_order_is_one_that_is_filed(self):
        self.host("new", "war", "--scenario", "hannibal-218bc", "--gm", GM)
        self.gm(f"PLAYER ADD rome {ANN}", f"PLAYER ADD carthage {BOB}", game="war")
        for welcome in self.serve()[1:]:
            order = re.search(r"^  (MOVE .*)", welcome.text, re.M)[1]
            self.assertIn("1 order filed", self.ask(welcome.to, order, welcome).subject)


class PastedLists(HostTest):
    def setUp(self):
        super().setUp()
        self.host("new", "drill", "--scenario", DRILL, "--gm", GM)
        self.password = re.search(r"PASSWORD \S+", self.serve()[0].text)[0]

    def players(self):
        return self.sql("SELECT side, name, address FROM players WHERE side NOT NULL ORDER BY id")

    def test_two_hundred_players_from_a_spreadsheet(self):
        self.configure("outbox", mails_per_day=300)
        rows = [(("red", "blue")[n % 2], f"Bar Noël {n}", f"p{n}@example.test") for n in range(200)]
        lines = [f"{name}\t{address}\t{side}\tpaid" for side, name, address in rows]
        lines[50:50] = ["Zed Zero\t\tred\t", "\t\t\t", "", "Late entries"]
        sheet = "\n".join(["Name\tE-mail\tTeam\tNotes", *lines])
        text = f"{self.password}\nPlayer add\n{sheet}\n\nThanks,\nHal\nhal@example.test"
        *welcomes, receipt = self.write(GM, text)
        self.assertEqual(self.players(), rows)
        self.assertEqual([letter.to for letter in welcomes], [row[2] for row in rows])
        self.assertIn("Done, 2 refused", receipt.subject)
        self.assertIn("Player add red Zed", receipt.words)
        self.assertEqual(receipt.words.count("Warning"), 1)
        passwords = {re.search(r"PASSWORD (\S+-\S+)", letter.text)[1] for letter in welcomes}
        self.assertEqual(len(passwords), 200)
        self.assertEqual([word for word in passwords if word in receipt.text], [])

    def test_rows_as_mail_programs_and_spreadsheets_leave_them(self):
        for sheet in (
            f"red Ann Lee {ANN}",
            f"Side Name Email Address\nred Ann Lee {ANN}",
            f'"red";"Ann Lee";"{ANN}"',
            f"red, Ann Lee <{ANN}>",
            f"Ann Lee\t{ANN}<mailto:{ANN}>\tRed",
            f"Email,First name,Last name,Side,Password\n{ANN},Ann,Lee,red,plum42",
        ):
            with self.subTest(sheet):
                self.assertNotIn("plum42", self.gm(f"PLAYER ADD\n{sheet}").stdout)
                self.assertEqual(self.players(), [("red", "Ann Lee", ANN)])
                self.gm(f"PLAYER REMOVE\n{sheet}")
                self.assertEqual(self.players(), [])

    def test_a_column_of_passwords_that_cannot_be_told_apart_never_becomes_names(self):
        self.gm(f"PLAYER ADD\nSide Password Email\nred plum42 {ANN}", status=1)
        self.assertEqual(self.players(), [])

    def test_at_the_shell_a_bad_row_is_named_and_nobody_is_added(self):
        done = self.gm(f"PLAYER ADD\nred,{ANN}\ngreen,{BOB}", status=1)
        self.assertIn(f'{BOB}: there is no side "green"', done.stderr)
        self.assertEqual(self.players(), [])
