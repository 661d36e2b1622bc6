"""Who is believed, and what is never shown."""

import re

from harness import ANN, BOB, DRILL, GM, HostTest, compose


class Trust(HostTest):
    def setUp(self):
        super().setUp()
        self.reports = self.start_drill()

    def test_the_from_address_alone_files_nothing_until_its_owner_confirms(self):
        question = self.ask(ANN, "MOVE A S", Reply_To="eve@example.test")
        self.assertIn("Reply CONFIRM", question.subject)
        self.assertNotIn("wrong", question.words)
        self.assertEqual(self.on_file(), [])

        for forged in ("CONFIRM", "PASSWORD plum42\nCONFIRM"):
            self.ask(ANN, forged)
        self.ask(ANN, "CONFIRM", self.reports[ANN])
        self.assertEqual(self.on_file(), [])

        self.ask(ANN, "CONFIRM", question)
        self.assertEqual(self.on_file(), ["MOVE A S"])
        self.ask(ANN, "HOLD A", self.reports[ANN])
        self.assertIn("it works once", self.ask(ANN, "CONFIRM", question).words)
        self.assertEqual(self.on_file(), ["HOLD A"])

    def test_a_forwarded_report_or_another_players_password_proves_nothing(self):
        self.assertIn("CONFIRM", self.ask(BOB, "HOLD Z", self.reports[ANN]).subject)
        self.assertIn("Wrong password", self.ask(BOB, "PASSWORD plum42\nHOLD Z").subject)
        stranger = self.ask("eve@example.test", "PASSWORD plum42\nMOVE A S", self.reports[ANN])
        self.assertNotIn("MOVE", stranger.text)
        self.assertEqual(self.on_file(), [])

    def test_a_token_lapses_after_two_turns(self):
        self.turn()
        self.assertIn("ON FILE", self.ask(ANN, "HELP", self.reports[ANN]).text)
        self.turn()
        self.assertIn("no password", self.ask(ANN, "STATUS", self.reports[ANN]).words)

    def test_a_removed_player_is_a_stranger_at_once(self):
        self.gm(f"PLAYER REMOVE {ANN}")
        self.assertIn("in no campaign", self.ask(ANN, "MOVE A S", self.reports[ANN]).subject)
        self.gm(f"PLAYER ADD red {ANN} PASSWORD pear5")
        self.serve()
        self.assertIn("CONFIRM", self.ask(ANN, "MOVE A S", self.reports[ANN]).subject)
        self.assertEqual(self.on_file(), [])

    def test_passwords_and_roles_belong_to_one_campaign(self):
        self.host("new", "other", "--scenario", DRILL, "--gm", GM)
        self.gm(f"PLAYER ADD blue {ANN} PASSWORD pear5", "START", game="other")
        self.serve()
        self.assertIn("drill, other", self.ask(ANN, "PASSWORD plum42\nMOVE A S").words)
        self.assertIn(
            "Wrong password", self.ask(ANN, "GAME other\nPASSWORD plum42\nHOLD Z").subject
        )
        self.assertIn("CONFIRM", self.ask(ANN, "GAME other\nHOLD Z", self.reports[ANN]).subject)
        self.assertIn("no seat", self.ask(BOB, "GAME other\nPASSWORD fig77\nHOLD Z").words)
        self.assertEqual(self.on_file(), [])
        self.ask(ANN, "Game: Other\nPassword: “pear5”.\nHOLD Z")
        self.ask(ANN, "Game on!\nMOVE A S", self.reports[ANN])
        self.assertEqual(self.on_file(), ["MOVE A S", "HOLD Z"])

    def test_an_issued_password_works_and_is_in_no_other_mail(self):
        self.gm("PLAYER ADD red cy@example.test")
        welcome, report = self.serve()
        password = re.search(r"PASSWORD (\S+)", welcome.text)[1]
        receipt = self.ask("cy@example.test", f"PASSWORD {password}\nMOVE A S")
        self.assertIn("1 order filed", receipt.subject)
        self.assertNotIn(password, report.text + receipt.text + self.log + str(self.dump()))

    def test_forgeries_get_few_answers_and_use_up_none_of_the_players_own(self):
        for guess in range(60):
            self.drop(compose(ANN, f"PASSWORD guess{guess}\nMOVE A S"))
        self.assertEqual(len(self.serve()), 5)
        self.assertIn("1 order filed", self.ask(ANN, "PASSWORD plum42\nMOVE A S S").subject)
        self.assertIn("1 order filed", self.ask(ANN, "HOLD A", self.reports[ANN]).subject)
        self.assertIn("no seat", self.ask(ANN, "GAME dril\nPASSWORD plum42\nHOLD A").words)
        self.assertIn("CONFIRM", self.ask(ANN, "MOVE A S").subject)

    def test_what_anyone_could_have_written_is_not_shown_back(self):
        question = self.ask(ANN, "HOLD A\nMOVE your money to evil.test")
        self.assertNotIn("evil", question.text)
        self.assertIn("too long", self.ask(ANN, "MOVE A TO 0120\n" * 600).words)

    def test_a_password_is_read_however_it_is_set_off(self):
        self.gm("PLAYER ADD red Cy Smith <cy@example.test> password: ab\u2013cd!")
        self.serve()
        for line in ("Password - ab-cd!", "password is ab\u2013cd!;", "PASSWORD=ab-cd! MOVE A S"):
            self.assertIn("ON FILE", self.ask("cy@example.test", line).text)
        self.assertEqual(self.on_file(), ["MOVE A S"])

    def test_a_password_folded_onto_the_next_line_is_taken_and_not_shown(self):
        command = "PLAYER ADD red cy@example.test PASSWORD\nKIWI55"
        self.assertNotIn("KIWI55", self.write(GM, f"PASSWORD sesame9\n{command}")[-1].text)
        self.assertIn(
            "1 order filed", self.ask("cy@example.test", "PASSWORD KIWI55\nHOLD A").subject
        )

    def test_confirm_is_understood_as_people_write_it(self):
        for number, word in enumerate(("Yes, confirmed!", "*CONFIRM*", '"confirm" please'), 1):
            question = self.ask(ANN, f"FORCEMARCH A {number}")
            question = self.ask(ANN, "Don't confirm yet\nHold on", question)
            self.assertIn("CONFIRM", question.subject)
            self.assertNotEqual(self.on_file(), [f"FORCEMARCH A {number}"])
            self.ask(ANN, word, question)
            self.assertEqual(self.on_file(), [f"FORCEMARCH A {number}"])

    def test_no_password_is_shown_or_kept_wherever_it_was_typed(self):
        texts = [
            "MOVE A plum42\nMOVE PLUM42 S\nPASWORD plum42\nHOLD A(plum42)\nSTANCE A plum42.",
            "PASSWORD plum43\nMOVE A plum43\nHOLD A password plum44",
        ]
        letters = [self.ask(ANN, text, self.reports[ANN], Subject="plum42") for text in texts]
        letters += self.write(ANN, "MOVE A plum42\nHOLD A")
        letters += self.write(
            GM,
            "PASSWORD sesame9\nPLAYER ADD red cy@example.test PASSWORD kiwi88\nDEADLINE sesame9\n"
            "PLAYER ADD red di@example.test PASWORD lime99\nPLAYR ADD red di@example.test lime99\n"
            "PLAYER ADD red PASSWORD lime99 di@example.test\nPLAYER ADD red di.example lime99\n"
            'PLAYER ADD red ed@example.test "PASSWORD", kiwi88\nREPORTS TEXT # sesame9',
        )
        self.assertIn("MOVE A [password]", letters[0].text)
        shown = "".join(letter.subject + letter.text for letter in letters) + self.log
        kept = b"".join(file.read_bytes() for file in self.dir.glob("galloper.*"))
        for password in ("plum42", "plum43", "sesame9", "kiwi88", "lime99"):
            self.assertNotIn(password, shown.lower())
            self.assertNotIn(password.encode(), kept)
        for (stored,) in self.sql("SELECT password_hash FROM players"):
            self.assertTrue(stored.startswith("$argon2id$"))

    def test_a_store_restored_without_its_key_still_knows_its_passwords(self):
        (self.dir / "galloper.key").unlink()
        self.assertIn("Wrong password", self.ask(ANN, "PASSWORD plum43\nMOVE A S").subject)
        self.assertIn("1 order filed", self.ask(ANN, "PASSWORD plum42\nMOVE A S").subject)
        self.assertNotIn("plum42", self.ask(ANN, "MOVE A plum42", self.reports[ANN]).text)

    def test_mail_that_fails_the_trusted_authentication_header_is_refused(self):
        self.configure("inbox", trusted_authentication="mx.example.test")
        for results in (
            "mx.example.test; dmarc=fail header.from=example.test",
            "mx.forger.test; dmarc=pass header.from=example.test",
            None,
        ):
            refusal = self.ask(ANN, "MOVE A S", self.reports[ANN], Authentication_Results=results)
            self.assertIn("could not confirm", refusal.words)
        self.assertEqual(self.on_file(), [])
        passed = "mx.example.test; dmarc=pass header.from=example.test"
        self.ask(ANN, "MOVE A S", self.reports[ANN], Authentication_Results=passed)
        self.assertEqual(self.on_file(), ["MOVE A S"])

    def test_the_state_directory_is_private(self):
        for path in [self.dir, *self.dir.rglob("*")]:
            self.assertEqual(path.stat().st_mode & 0o077, 0, path)
