"""Robots, bounces, floods and mail that cannot be read."""

import time

from harness import ANN, BOB, GM, HOST, HostTest, bounce, compose, galloper


class Robots(HostTest):
    def setUp(self):
        super().setUp()
        self.reports = self.start_drill()

    def test_robots_and_our_own_mail_are_neither_obeyed_nor_answered(self):
        for marks in (
            {"Auto_Submitted": "auto-replied"},
            {"Precedence": "bulk"},
            {"Subject": "Out of Office - Re: orders"},
            {"Subject": "[Auto-Reply] Re: orders"},
            {"Subject": "Ann Example is out of the office."},
            {"X_MS_Exchange_Generated_Message_Source": "Mailbox Rules Agent"},
            {"List_Id": "<club.example.test>", "List_Post": "<mailto:club@example.test>"},
        ):
            self.drop(compose(ANN, "PASSWORD plum42\nMOVE A S", self.reports[ANN], **marks))
        self.drop(self.reports[ANN].raw)
        self.drop(compose(HOST, "HELP"))
        self.assertEqual(self.serve(), [])
        self.assertEqual(self.on_file(), [])

    def test_a_hard_bounce_of_our_mail_is_reported_once(self):
        self.drop(bounce("<aaaaaaaaaaaaaaaaaaaaaaaaaa@example.test>"))
        self.drop(bounce(self.reports[ANN].id, "delayed", "4.4.1"))
        self.assertEqual(self.serve(), [])

        self.drop(bounce(self.reports[ANN].id))
        self.drop(bounce(self.reports[ANN].id))
        (notice,) = self.serve()
        self.assertEqual(
            (notice.to, notice.subject), (GM, f"[drill] Mail to {ANN} cannot be delivered")
        )
        self.assertNotIn(self.reports[ANN].id.strip("<>"), notice.text)
        self.assertIn(f"Mail bounces from: {ANN}.", self.gm("STATUS").stdout)

        self.ask(ANN, "HOLD A", self.reports[ANN])
        self.assertNotIn("unreachable", self.gm("STATUS").stdout)

    def converse(self, sender, answer, letter):
        """A robot with no robot's marks answers all that it is sent. Returns how much that was."""
        for count in range(100):
            letters = self.write(sender, **answer(letter))
            if not letters:
                return count
            (letter,) = letters
        self.fail("the robots never fell silent")

    def test_two_robots_fall_silent(self):
        def thanks(letter):
            return {"text": f"Thank you. Your ticket is {time.time_ns()}.", "answering": letter}

        def unthreaded(letter):
            return {"text": letter.text}

        def nags(letter):
            return {"text": "PASSWORD fig77\nMOVE Z N\nHOLD Z", "answering": letter}

        self.assertEqual(self.converse(ANN, thanks, self.reports[ANN]), 10)
        self.assertEqual(self.converse(ANN, unthreaded, self.reports[ANN]), 5)
        self.assertEqual(self.converse(BOB, nags, self.reports[BOB]), 26)
        self.assertEqual(self.converse("eve@example.test", thanks, self.reports[ANN]), 2)
        self.assertIn("1 refused", self.ask(ANN, "MOVE A N", self.reports[ANN]).subject)
        self.assertIn("1 order filed", self.ask(ANN, "MOVE A S", self.reports[ANN]).subject)
        self.assertIn("No orders filed", self.ask(ANN, "Thanks", self.reports[ANN]).subject)

    def test_another_host_does_not_answer_this_one(self):
        other = self.scratch / "other"
        galloper("-d", other, "init", "--address", ANN)
        galloper("-d", other, "deliver", stdin=self.reports[ANN].raw)
        galloper("-d", other, "serve", "--once")
        self.assertEqual(list((other / "mail/out/new").iterdir()), [])

    def test_strangers_share_a_budget_and_little_of_their_mail_is_kept(self):
        for number in range(130):
            self.drop(compose(f"s{number}@spam.test", "Buy now", Subject="Cheap"))
        replies = self.serve()
        self.assertEqual(len(replies), 50)
        self.assertFalse([r for r in replies if "Buy" in r.text or "Cheap" in r.subject])
        self.assertEqual(self.sql("SELECT count(*) FROM mail_in WHERE raw NOT NULL"), [(100,)])
        self.host("status")

    def test_mail_past_a_limit_is_set_aside_and_the_mail_behind_it_obeyed(self):
        nested = "".join(
            f'Content-Type: multipart/mixed; boundary="b{n}"\n\n--b{n}\n' for n in range(20000)
        )
        for cause, raw in (
            ("25 MB", compose(ANN, ("x" * 75 + "\n") * 400_000)),
            ("nest", f"From: {ANN}\n{nested}\nMOVE A S\n".encode()),
            ("header", compose(ANN, "MOVE A S", Cc="(" * 200_000)),
            ("lines", compose(ANN, "HOLD A\n" * 20_001)),
            ("own text", compose(ANN, "x " * 600_000)),
            ("empty", b""),
        ):
            with self.subTest(cause):
                self.drop(raw)
                self.drop(compose(BOB, "PASSWORD fig77\nHOLD Z"))
                *refusals, receipt = self.serve()
                self.assertIn("1 order filed", receipt.subject)
                self.assertEqual([cause in letter.words for letter in refusals], [True] * bool(raw))
                self.assertIn(cause, self.host("mail").stdout)
        self.assertEqual(self.on_file(), ["HOLD Z"])
        self.host("status", status=1)

    def test_set_aside_mail_can_be_read_and_tried_again(self):
        self.ask("cy@example.test", "PASSWORD kiwi88\nMOVE A S # plum42")
        shown = self.host("mail", "show", "in-1").stdout
        self.assertIn("PASSWORD [password]\nMOVE A S # [password]", shown)
        self.gm("PLAYER ADD red cy@example.test PASSWORD kiwi88")
        self.host("mail", "retry", "in-1")
        self.assertIn("1 order filed", self.serve()[-1].subject)
        self.assertIn('no mail "in-1"', self.host("mail", "retry", "in-1", status=1).stderr)

    def test_set_aside_mail_expires(self):
        self.drop(compose(ANN, "HOLD A\n" * 20_001))
        self.serve()
        self.sql("UPDATE mail_in SET stored = stored - 31 * 86400")
        self.serve()
        self.assertIn("No mail", self.host("mail").stdout)
