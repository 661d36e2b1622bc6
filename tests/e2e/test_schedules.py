"""Deadlines under a clock that changes for the summer or is set wrongly, and turns run again."""

from datetime import UTC, datetime

from conversation import BEGINNING, Clocked
from harness import ANN, BOB, DRILL, GM

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
YEAR = 365 * DAY


def utc(text):
    return int(datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp())


class Timed(Clocked):
    def at(self, when):
        self.set_clock(when)
        return self.serve()

    def campaign(self, column):
        return self.sql(f"SELECT {column} FROM campaigns")[0][0]


class ClockChanges(Timed):
    """A time that the clocks skip keeps the old offset, and one that they repeat is the first."""

    def check(self, zone, deadlines):
        """Each row: a local time, a Saturday, and the hour in UTC on that day and the next two."""
        self.host("new", "drill", "--scenario", DRILL, "--gm", GM, "--password", "sesame9")
        self.gm("START")
        turn = 0
        for local, saturday, *times in deadlines:
            midnight = utc(saturday)
            due = [midnight + day * DAY + int(time * HOUR) for day, time in enumerate(times)]
            self.gm("DEADLINE NONE")
            self.at(due[0] - HOUR)
            self.gm(f"DEADLINE daily {local} {zone}")
            for deadline, following in zip(due, due[1:], strict=False):
                self.assertEqual(self.campaign("deadline"), deadline, (local, saturday))
                self.at(deadline)
                self.assertEqual(self.campaign("turn"), turn)
                turn += 1
                for later in (1, HOUR + 1):
                    self.at(deadline + later)
                    self.assertEqual(self.campaign("turn"), turn)
                    self.assertEqual(self.campaign("deadline"), following)

    def test_berlin(self):
        self.check(
            "Europe/Berlin",
            [
                ("02:30", "2031-03-29", 1.5, 1.5, 0.5),
                ("02:30", "2031-10-25", 0.5, 0.5, 1.5),
                ("01:30", "2032-03-27", 0.5, 0.5, -0.5),
                ("01:30", "2032-10-30", -0.5, -0.5, 0.5),
            ],
        )

    def test_london(self):
        self.check(
            "Europe/London",
            [
                ("01:30", "2031-03-29", 1.5, 1.5, 0.5),
                ("01:30", "2031-10-25", 0.5, 0.5, 1.5),
                ("02:30", "2032-03-27", 2.5, 1.5, 1.5),
                ("02:30", "2032-10-30", 1.5, 2.5, 2.5),
            ],
        )

    def test_new_york(self):
        self.check(
            "America/New_York",
            [
                ("02:30", "2031-03-08", 7.5, 7.5, 6.5),
                ("01:30", "2031-11-01", 5.5, 5.5, 6.5),
                ("01:30", "2032-03-13", 6.5, 6.5, 5.5),
                ("02:30", "2032-11-06", 6.5, 7.5, 7.5),
            ],
        )

    def test_a_period_of_days_keeps_its_local_time_even_after_one_that_is_skipped(self):
        self.host("new", "drill", "--scenario", DRILL, "--gm", GM, "--password", "sesame9")
        self.gm("START", "DEADLINE 2031-03-23 02:30 Europe/Berlin EVERY 1 week")
        for turn, due in enumerate(("03-23 01:30", "03-30 01:30", "04-06 00:30", "04-13 00:30")):
            self.assertEqual(self.campaign("deadline"), utc(f"2031-{due}"))
            self.at(utc(f"2031-{due}") + 1)
            self.assertEqual(self.campaign("turn"), turn + 1)


class WrongClock(Timed):
    FRIDAY = utc("2031-03-07 20:00")

    def setUp(self):
        super().setUp()
        self.reports = self.start_drill()

    def schedule(self, *commands):
        self.gm(*commands)
        self.serve()

    def there_and_back(self):
        """Returns the subjects of Ann's mail meanwhile."""
        true_time, deadline = self.now, self.campaign("deadline")
        letters = self.at(true_time + YEAR) + self.at(true_time + YEAR + 20 * DAY)
        letters += self.at(true_time + MINUTE)
        self.assertEqual((self.campaign("turn"), self.campaign("deadline")), (0, deadline))
        self.assertEqual(
            [letter.subject for letter in letters if letter.to == GM],
            ["[drill] Paused: the host's clock has jumped", "[drill] The host's clock has jumped"],
        )
        return [letter.subject for letter in letters if letter.to == ANN]

    def runs_one_turn_after(self, when):
        self.at(when + 1)
        self.assertEqual(self.campaign("turn"), 1)
        self.assertLess(self.campaign("deadline") or 0, when + 8 * DAY)

    def test_an_extended_deadline_comes_back_and_its_reminder_is_still_sent(self):
        self.schedule("DEADLINE Fri 20:00", "EXTEND 1 day")
        wrong, right = self.there_and_back()
        self.assertIn("Paused", wrong)
        self.assertIn("Corrected deadline for turn 1, due Sat 08 Mar 2031 20:00 UTC", right)
        self.assertIn("Reminder", self.at(self.FRIDAY + 1)[0].subject)
        self.runs_one_turn_after(self.FRIDAY + DAY)

    def test_grace_is_neither_used_up_nor_given_twice(self):
        self.schedule("DEADLINE 2031-03-07T20:00Z EVERY 1 week", "SET GRACE 6 hours")
        self.assertIn("Last call", self.at(self.FRIDAY + 1)[0].subject)
        self.there_and_back()
        self.runs_one_turn_after(self.FRIDAY + 6 * HOUR)

    def test_an_early_close_is_put_off_and_not_forgotten(self):
        self.schedule("SET EARLY 10 minutes")
        for player in (ANN, BOB):
            self.ask(player, "READY", self.reports[player])
        self.assertIn("Paused", self.there_and_back()[0])
        self.runs_one_turn_after(self.now + HOUR)

    def test_after_a_true_gap_of_months_the_game_master_resumes(self):
        self.schedule("DEADLINE Fri 20:00")
        self.at(self.FRIDAY + 70 * DAY + HOUR)
        self.schedule("RESUME")
        self.assertEqual(self.campaign("turn"), 0)
        self.at(self.FRIDAY + 77 * DAY + 1)
        self.assertEqual(self.campaign("turn"), 1)

    def test_an_order_filed_at_the_wrong_time_can_be_changed(self):
        self.at(BEGINNING + YEAR)
        self.ask(ANN, "MOVE A S", self.reports[ANN])
        self.at(BEGINNING + HOUR)
        self.ask(ANN, "HOLD A", self.reports[ANN])
        self.assertEqual(self.on_file(), ["HOLD A"])

    def test_a_clock_set_a_year_behind_moves_no_deadline(self):
        self.schedule("DEADLINE Fri 20:00")
        self.at(BEGINNING - YEAR)
        self.at(BEGINNING + HOUR)
        self.assertEqual((self.campaign("turn"), self.campaign("deadline")), (0, self.FRIDAY))


class Reruns(Timed):
    def setUp(self):
        super().setUp()
        self.host("new", "drill", "--scenario", "tutorial", "--gm", GM, "--password", "sesame9")
        self.gm(f"PLAYER ADD rome {ANN} PASSWORD plum42", "BOT epirus", "SET MISSED BOT")

    def report(self, *options):
        return self.host("report", "drill", "rome", *options).stdout

    def test_an_unchanged_rerun_gives_the_same_state_with_edits_rules_and_bots(self):
        self.gm("EDIT MORALE rome political -3", "START", "PROCESS 1")
        first = self.report("--turn", 1, "--format", "json")
        self.gm("RULE intel.range 1", "EDIT FORCE Pyrrhus attrition 7", "RULE intel.range 5")
        edited = self.state()
        self.gm("RULE terrain.clear.supply [2, 1]", "EDIT UNDO")
        self.assertEqual(self.state(), edited)
        self.gm("PROCESS 2")
        second = self.state()
        self.assertEqual(self.report("--turn", 1, "--format", "json"), first)
        self.gm("ROLLBACK 2")
        self.assertEqual(self.state(), edited)
        self.gm("PROCESS 2")
        self.assertEqual(self.state(), second)
        self.gm("RULE terrain.clear.supply [2, 1]", "EDIT MORALE rome military +9", "PROCESS 3")
        third = self.state()
        self.gm("ROLLBACK 1", "PROCESS 1")
        self.assertEqual(self.state(), edited)
        self.gm("SET REVIEW ON", "PROCESS 2")
        self.assertEqual(self.state(), second)
        self.gm("RELEASE", "PROCESS 3")
        self.assertEqual(self.state(), third)
        self.assertEqual(self.report("--turn", 1, "--format", "json"), first)
        self.assertIn("opening report", self.report("--turn", 0))

    def test_a_later_edit_that_no_longer_fits_is_dropped_and_logged(self):
        self.gm("START", "PROCESS 1")
        self.gm("EDIT FORCE Laevinus id Curius", "EDIT MORALE rome political =7")
        self.gm("ROLLBACK 1", "EDIT FORCE Laevinus id Dentatus", "PROCESS 1")
        state = self.state()
        self.assertIn("Dentatus", state["forces"])
        self.assertEqual(state["sides"]["rome"]["morale"]["political"], 7)
        lost = '"EDIT FORCE Laevinus id Curius" was not made again'
        self.assertIn(lost, [letter for letter in self.serve() if letter.to == GM][-1].words)
        self.assertIn(lost, " ".join(self.gm("LOG").stdout.split()))
        self.gm("PROCESS 2", "ROLLBACK 2")
        self.assertEqual(self.state(), state)

    def test_a_force_that_changes_sides_leaves_its_commander(self):
        self.gm("ASSIGN Aemilius TO Rome 1")
        self.assertEqual(self.sql("SELECT count(commander) FROM commissions"), [(1,)])
        self.gm("EDIT FORCE Aemilius side epirus")
        self.assertEqual(self.sql("SELECT count(commander) FROM commissions"), [(0,)])

    def test_a_preview_changes_nothing_and_is_what_then_happens(self):
        self.gm("START", "PROCESS 1")
        before = self.state(), self.on_file()
        preview = self.gm("PREVIEW rome").stdout
        self.assertEqual((self.state(), self.on_file()), before)
        self.gm("PROCESS 2")
        self.assertIn(" ".join(self.report().split()), " ".join(preview.split()))

    def test_the_opening_report_shows_an_edit_made_before_the_start(self):
        self.gm("EDIT FORCE Laevinus id Curius", "START")
        self.assertIn("Curius", self.serve()[-1].view["forces"])

    def test_a_revised_report_keeps_to_the_period_and_leaves_time(self):
        self.gm("DEADLINE EVERY 2 days", "START")
        self.at(BEGINNING + 2 * DAY + 1)
        self.gm("ROLLBACK 1")
        self.at(BEGINNING + 5 * DAY + HOUR)
        self.assertEqual(self.campaign("turn"), 0)
        subject = self.turn()[ANN].subject
        self.assertIn("(revised) for Rome: orders for turn 2, due Tue 11 Mar 2031 09:00", subject)
