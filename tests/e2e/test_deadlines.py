"""When turns run, and which mail they take. Time passes by moving the store's times back."""

import time

from harness import ANN, BOB, GM, HostTest, compose, iso, wait_for

HOUR = 3600
DAY = 24 * HOUR


class Deadlines(HostTest):
    def setUp(self):
        super().setUp()
        self.reports = self.start_drill()

    def deadline(self):
        return self.sql("SELECT deadline FROM campaigns")[0][0]

    def overdue(self, seconds, every=None):
        """Sets a deadline that passed so long ago, and returns it."""
        deadline = int(time.time()) - seconds
        self.sql("UPDATE campaigns SET deadline = ?1, beat = ?1, period = ?2", deadline, every)
        return deadline

    def last_looked(self, seconds_ago):
        self.sql("UPDATE host SET last_fetch = unixepoch() - ?", seconds_ago)

    def test_there_is_no_deadline_until_one_is_set(self):
        self.assertIn("No deadline is set", self.reports[ANN].text)
        self.assertEqual(self.serve(), [])
        self.assertEqual(self.state()["turn"], 0)

    def test_players_are_told_of_a_deadline_and_every_subject_names_it(self):
        self.gm("DEADLINE 2090-03-01T20:00+01:00")
        notices = self.serve()
        self.assertEqual([notice.to for notice in notices], [ANN, BOB])
        for letter in (notices[0], self.ask(ANN, "HOLD A", notices[0])):
            self.assertTrue(letter.subject.endswith("for turn 1, due Wed 01 Mar 2090 19:00 UTC"))
        self.assertEqual(self.state()["turn"], 0)

    def test_a_running_daemon_runs_the_turn_at_the_deadline_and_stops_cleanly(self):
        daemon = self.start_daemon()
        self.assertIn("already running", self.host("serve", "--once", status=1).stderr)
        deadline = int(time.time()) + 2
        self.gm(f"DEADLINE {iso(deadline)}")
        wait_for(lambda: self.state()["turn"], "the turn")
        self.assertGreater(time.time(), deadline)
        self.stop_daemon(daemon)
        self.assertEqual((self.state()["turn"], self.deadline()), (1, None))

    def test_a_turn_takes_exactly_the_mail_received_by_its_deadline(self):
        deadline = self.overdue(60)
        self.drop(compose(ANN, "MOVE A S", self.reports[ANN]), received=deadline)
        self.drop(compose(ANN, "MOVE A S S", self.reports[ANN]), received=deadline + 1)
        self.drop(compose(BOB, "PASSWORD fig77\nMOVE Z N"), received=deadline + 1)
        letters = self.serve()
        subjects = [letter.subject for letter in letters]
        self.assertIn("too late for the last turn", letters[-1].words)
        forces = self.state()["forces"]
        self.assertEqual((forces["A"]["at"], forces["Z"]["at"]), ("0102", "0120"))
        self.assertIn("1 order filed for turn 1", subjects[0])
        self.assertEqual(
            subjects[3:],
            [
                "[drill] Reply CONFIRM: nothing filed yet for turn 2",
                "[drill] 1 order filed for turn 2",
            ],
        )

    def test_mail_that_turns_up_after_its_turn_is_not_filed_for_the_next(self):
        deadline = self.overdue(60)
        self.serve()
        self.drop(compose(ANN, "PASSWORD plum42\nMOVE A S"), received=deadline - 1)
        self.assertIn("CONFIRM", self.serve()[0].subject)

    def test_a_game_master_can_put_back_a_deadline_that_has_only_just_passed(self):
        self.overdue(5)
        self.drop(compose(ANN, "MOVE A S", self.reports[ANN]))
        self.write(GM, "PASSWORD sesame9\nDEADLINE IN 1 day")
        self.assertEqual(self.on_file(), ["MOVE A S"])
        self.assertEqual(self.state()["turn"], 0)

    def test_missed_deadlines_do_not_run_in_a_burst_and_keep_their_beat(self):
        deadline = self.overdue(10 * DAY + 23 * HOUR, every=DAY)
        self.serve()
        self.serve()
        self.assertEqual(self.state()["turn"], 1)
        self.assertEqual(self.deadline(), deadline + 12 * DAY)

    def test_a_player_whose_receipt_an_outage_held_up_is_given_time_once(self):
        deadline = self.overdue(HOUR, every=7 * DAY)
        self.last_looked(3 * HOUR)
        self.drop(compose(ANN, "MOVE A N", self.reports[ANN]), received=deadline - 60)
        self.assertEqual(
            ["More time" in letter.subject for letter in self.serve()], [True, True, False]
        )
        self.assertEqual(self.state()["turn"], 0)
        self.assertAlmostEqual(self.deadline(), time.time() + 12 * HOUR, delta=120)

        self.sql("UPDATE campaigns SET deadline = unixepoch() - 60")
        self.last_looked(3 * HOUR)
        self.drop(compose(ANN, "MOVE A S", self.reports[ANN]), received=time.time() - HOUR)
        self.serve()
        self.assertEqual(self.state()["forces"]["A"]["at"], "0102")
        self.assertEqual(self.deadline(), deadline + 7 * DAY)

    def test_an_extension_does_not_use_up_the_time_given_for_an_outage(self):
        self.gm("DEADLINE EVERY 1 week", "EXTEND 1 day")
        self.serve()
        self.sql("UPDATE campaigns SET deadline = unixepoch() - ?", HOUR)
        self.last_looked(3 * HOUR)
        self.drop(compose(ANN, "MOVE A N", self.reports[ANN]), received=time.time() - 2 * HOUR)
        self.assertIn("More time", self.serve()[0].subject)
        self.assertEqual(self.state()["turn"], 0)

    def test_a_barred_game_master_is_not_told_why_a_world_cannot_be_read(self):
        self.gm(f"BAR {GM}", "MASTER ADD cy@example.test")
        self.serve()
        self.sql("UPDATE forces SET at = '9999' WHERE id = 'Z'")
        self.overdue(5)
        told = {letter.to: "9999" in letter.text for letter in self.serve()}
        self.assertEqual(told, {GM: False, "cy@example.test": True})
        receipt = self.ask(GM, "PASSWORD sesame9\nSTATUS")
        self.assertIn("the host has a fault", receipt.words)
        self.assertNotIn("9999", receipt.text)

    def test_an_outage_that_kept_nobody_waiting_holds_nothing_up(self):
        self.overdue(HOUR)
        self.last_looked(3 * HOUR)
        self.serve()
        self.assertEqual(self.state()["turn"], 1)

    def test_a_clock_that_has_jumped_a_year_runs_no_turn(self):
        self.overdue(360 * DAY, every=7 * DAY)
        self.last_looked(365 * DAY)
        self.assertIn("Paused", self.serve()[0].subject)
        self.assertEqual(self.state()["turn"], 0)

    def test_no_turn_runs_while_the_inbox_cannot_be_read(self):
        self.overdue(5)
        self.drop(compose(ANN, "MOVE A S", self.reports[ANN]), received=time.time() - 60)
        (self.dir / "mail/in").rename(self.dir / "mail/away")
        (self.dir / "mail/in").touch()
        (notice,) = self.serve(status=1)
        self.assertEqual((notice.to, self.serve(status=1)), (GM, []))
        self.assertEqual(self.state()["turn"], 0)
        (self.dir / "mail/in").unlink()
        (self.dir / "mail/away").rename(self.dir / "mail/in")
        self.serve()
        self.assertEqual(self.state()["forces"]["A"]["at"], "0102")

    def test_a_pause_holds_the_deadline_and_resuming_springs_no_turn(self):
        self.gm("PAUSE")
        self.overdue(60, every=DAY)
        self.serve()
        self.gm("RESUME")
        self.serve()
        self.assertEqual(self.state()["turn"], 0)
        self.assertGreater(self.deadline(), time.time() + DAY / 2)

    def test_a_campaign_whose_turn_fails_is_paused_and_the_others_go_on(self):
        self.start_drill("other")
        self.ask(ANN, "MOVE A S", self.reports[ANN])
        self.sql("UPDATE forces SET at = '9999' WHERE campaign = 1 AND id = 'Z'")
        self.overdue(5)
        letters = self.serve()
        self.assertEqual([letter.to for letter in letters], [GM, ANN, BOB])
        self.assertIn("Turn 1 failed", letters[0].subject)
        self.assertIn('row Z, column at: there is no cell or place "9999"', letters[0].words)
        self.assertEqual(
            self.sql("SELECT status, turn FROM campaigns"), [("paused", 0), ("running", 1)]
        )

        refusal = self.ask(ANN, "HOLD A", self.reports[ANN])
        self.assertIn("set your mail aside", refusal.words)
        self.assertNotIn("9999", refusal.text)

        self.sql("UPDATE forces SET at = '0119' WHERE campaign = 1 AND id = 'Z'")
        self.write(GM, "GAME drill\nPASSWORD sesame9\nPROCESS 1")
        forces = self.state()["forces"]
        self.assertEqual((forces["A"]["at"], forces["Z"]["at"]), ("0102", "0119"))
