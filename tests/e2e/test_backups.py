"""Backups by hand and on a schedule, and restoring them."""

import signal
import time
from datetime import UTC, datetime

from harness import ANN, BOB, GM, compose, galloper
from ordeal import FaultTest, figure, landmarks, sample

HOUR = 3600


class BackupTest(FaultTest):
    def setUp(self):
        super().setUp()
        self.reports = self.once_a_class(self.start_drill)
        self.copy = self.scratch / "copy.db"

    def names(self, folder="backups"):
        return sorted(path.name for path in self.dir.glob(f"{folder}/*"))

    def damage(self, path, index):
        """Empties an index, which no reading of its table would notice."""
        [(page,)] = self.sql("SELECT rootpage FROM sqlite_schema WHERE name = ?", index)
        with path.open("r+b") as store:
            store.seek((page - 1) * 4096 + 3)
            store.write(b"\0\0")


class Schedule(BackupTest):
    def plant(self, hours_ago):
        stamp = datetime.fromtimestamp(time.time() - hours_ago * HOUR, UTC)
        path = self.dir / f"backups/galloper-{stamp:%Y%m%dT%H%M%SZ}.db"
        path.parent.mkdir(exist_ok=True)
        path.touch()
        return path.name

    def test_the_first_is_made_after_a_day_and_can_be_restored(self):
        self.assertEqual(self.names(), [])
        self.sql("UPDATE host SET created = created - ?", 24 * HOUR)
        self.configure("host", backup_hours=0)
        self.serve()
        self.assertEqual(self.names(), [])
        self.configure("host", backup_hours=24, backup_folder="else/where")
        self.serve()
        self.serve()
        [name] = self.names("else/where")
        backup = self.dir / "else/where" / name
        self.assertEqual(backup.stat().st_mode & 0o777, 0o600)
        self.assertIn(f"The latest backup is {backup}.", self.host("status").stdout)
        state = self.state()
        self.turn()
        self.host("restore", backup)
        self.assertEqual(self.state(), state)

    def test_the_nearest_to_now_are_kept_and_no_other_file_is_touched(self):
        self.configure("host", backup_hours=6, backups_kept=3)
        planted = [self.plant(hours) for hours in (5, 11, 17, 23, -9000)]
        mine = f"{planted[3]}.mine"
        (self.dir / "backups" / mine).touch()
        self.serve()
        self.assertEqual(self.names(), sorted([*planted, mine]))
        self.configure("host", backup_hours=5)
        self.serve()
        *kept, made = self.names()
        self.assertEqual(kept, [mine, planted[1], planted[0]])
        self.assertNotIn(made, planted)

    def test_a_damaged_store_is_reported_and_displaces_no_sound_backup(self):
        self.configure("host", backups_kept=1)
        old = self.plant(25)
        self.damage(self.dir / "galloper.db", "players_by_address")
        self.serve(status=1)
        self.assertRegex(self.log, "backup failed .*galloper.db: it is damaged")
        self.assertEqual(self.names(), [old])

    def test_none_is_made_that_would_fill_the_disk_or_could_not_be_found_again(self):
        old = self.plant(25)
        (self.faults / "cramped").touch()
        self.assertEqual(self.faulty("serve", "--once"), 1)
        self.assertIn("backups: the disk is too full; a copy needs 5 MB free", self.daemon_log())
        (self.faults / "cramped").unlink()
        self.sql("UPDATE host SET created = 0")
        (self.dir / "backups").chmod(0o300)
        status = self.faulty("serve", "--once")
        (self.dir / "backups").chmod(0o700)
        self.assertEqual((status, self.names()), (1, [old]))
        self.assertIn("backups: cannot read: Permission denied", self.daemon_log())

    def test_one_that_fails_raises_the_alarm_stops_no_mail_and_is_tried_again(self):
        (self.dir / "alert").touch(0o700)
        (self.dir / "alert").write_text(f"#!/bin/sh\necho \"$1\" >>'{self.dir}/alerts'\n")
        self.configure("host", alert_program="alert", alert_minutes=0)
        self.configure("inbox", poll_seconds=1)
        self.plant(25)
        (self.dir / "backups").chmod(0o500)
        daemon = self.launch("serve")
        self.await_log("backup failed", 2)
        self.drop(compose(ANN, "MOVE A S", self.reports[ANN]))
        self.await_log("kind=receipt")
        (self.dir / "backups").chmod(0o700)
        self.await_log("backed-up")
        self.stop_daemon(daemon)
        [alert] = (self.dir / "alerts").read_text().splitlines()
        self.assertRegex(alert, "the backup is down: .*backups/.*Permission denied")

    def test_one_that_is_cut_short_leaves_no_litter_and_no_false_backup(self):
        self.configure("host", backups_kept=1)
        self.plant(25)
        self.keep_state()
        self.faulty("serve", "--once")
        steps = [step for step in landmarks(self.steps()) if "/backups" in step.object]
        trials = [(fault, step) for fault in ("kill", "full") for step in steps]
        for fault, step in sample(trials, 2):
            with self.subTest(fault=fault, step=step):
                self.rewind_state()
                self.faulty("serve", "--once", fault=fault, step=step.number)
                (self.faults / "full").unlink(missing_ok=True)
                self.assertTrue([name for name in self.names() if name.endswith(".db")])
                self.serve()
                self.assertTrue(all(name.endswith(".db") for name in self.names()), self.names())
                self.host("restore", self.dir / "backups" / self.names()[-1])
        figure(f"a kill or a full disk at each step of a backup: {len(trials)} trials")


class Restoring(BackupTest):
    def test_a_backup_made_beside_a_running_daemon_comes_back_whole_and_paused(self):
        self.turn()
        self.gm("DEADLINE EVERY 1 DAY")
        daemon = self.start_daemon()
        self.host("backup", self.copy)
        self.assertIn("daemon is already running", self.host("restore", self.copy, status=1).stderr)
        self.stop_daemon(daemon)
        state, report = self.state(), self.host("report", "drill", "red", "--turn", 0).stdout
        self.turn()
        later = self.state()

        self.assertIn("paused until RESUME", self.host("restore", self.copy).stdout)
        self.assertEqual(self.state(), state)
        self.assertEqual(self.host("report", "drill", "red", "--turn", 0).stdout, report)
        self.sql("UPDATE campaigns SET deadline = unixepoch() - 1")
        told = self.serve()[-1]
        self.assertEqual((told.to, told.subject), (GM, "[drill] Restored from a backup, at turn 2"))
        self.assertIn("drill: paused, turn 2", self.host("status").stdout)
        self.write(GM, "PASSWORD sesame9\nRESUME")
        self.assertIn("drill: running, turn 2", self.host("status").stdout)
        self.turn()
        self.assertEqual(self.state(), later)

    def test_it_can_be_undone_and_pauses_even_a_plain_copy(self):
        self.host("backup", self.copy)
        self.turn()
        later = self.state()
        self.host("restore", self.copy)
        [replaced] = self.dir.glob("galloper.db.replaced-*")
        self.host("restore", replaced)
        self.assertEqual(self.state(), later)
        self.assertIn("drill: paused", self.host("status").stdout)

    def test_on_a_new_machine_passwords_and_replies_still_work(self):
        self.host("backup", self.copy)
        self.dir = self.scratch / "new"
        self.host("init", "--address", self.address)
        self.outbox.path = self.dir / "mail/out"
        self.host("restore", self.copy)
        self.serve()
        self.ask(ANN, "MOVE A S", self.reports[ANN])
        self.ask(BOB, "PASSWORD fig77\nMOVE Z N")
        self.assertEqual(self.on_file(), ["MOVE A S", "MOVE Z N"])

    def test_later_mail_brings_back_its_orders_but_runs_no_turn_and_spoils_none(self):
        began = int(time.time()) - 60
        self.sql("UPDATE host SET created = ?", began)
        self.sql("UPDATE turns SET closed = ?1, ran = ?1", began)
        self.host("backup", self.copy)
        self.drop(compose(ANN, "MOVE A S", self.reports[ANN]), began + 1)
        self.drop(compose(GM, "PASSWORD sesame9\nPROCESS 1"), began + 2)
        second = next(letter for letter in self.serve() if letter.view and letter.to == ANN)
        self.drop(compose(ANN, "PASSWORD plum42\nMOVE A S S", second), began + 3)
        self.drop(compose(ANN, "PASSWORD plum42\nHOLD A"), began + 4)
        self.serve()

        self.host("restore", self.copy)
        _, receipt, refusal, *questions = self.serve()
        self.assertIn("1 order filed", receipt.subject)
        self.assertIn("restored from a backup since you wrote", refusal.words)
        self.assertEqual(len(questions), 2)
        for question in questions:
            self.assertRegex(question.words, "restored from a backup .* CONFIRM")
        self.assertEqual(self.on_file(), ["MOVE A S"])
        self.assertEqual(self.sql("SELECT status, turn FROM campaigns"), [("paused", 0)])

    def test_unanswered_mail_that_is_nowhere_else_is_taken_over_once(self):
        self.host("deliver", stdin=compose(BOB, "MOVE Z N", self.reports[BOB]))
        self.host("backup", self.copy)
        self.host("deliver", stdin=compose(ANN, "MOVE A S", self.reports[ANN]))
        self.assertIn("taken over from it: 1.", self.host("restore", self.copy).stdout)
        self.assertEqual([letter.to for letter in self.serve()], [GM, BOB, ANN])
        self.assertEqual(self.on_file(), ["MOVE A S", "MOVE Z N"])

    def test_a_file_that_is_no_sound_backup_changes_nothing(self):
        whole = (self.dir / "galloper.db").read_bytes()
        self.copy.write_bytes(whole)
        self.damage(self.copy, "players_by_address")
        before = self.dump()
        for contents, complaint in (
            (self.copy.read_bytes(), "copy.db: it is damaged"),
            (whole[: len(whole) // 2], "copy.db: it is damaged"),
            (whole[:60] + (999).to_bytes(4) + whole[64:], "format 999"),
            (b"", "copy.db: this is not a Galloper store"),
            (None, "copy.db: .*No such file"),
        ):
            with self.subTest(complaint):
                self.copy.unlink() if contents is None else self.copy.write_bytes(contents)
                self.assertRegex(self.host("restore", self.copy, status=1).stderr, complaint)
                self.assertEqual(self.dump(), before)
                self.assertEqual(list(self.dir.glob("galloper.db.*")), [])
        self.assertIn("galloper.conf", galloper("-d", self.faults, "restore", "x", status=1).stderr)
        self.assertEqual(list(self.faults.iterdir()), [])

    def test_cut_short_at_any_step_it_can_be_run_again(self):
        self.host("backup", self.copy)
        self.turn()
        self.host("deliver", stdin=compose(ANN, "MOVE A S", self.reports[ANN]))
        self.keep_state()
        self.faulty("restore", self.copy)
        trials = [(fault, step) for fault in ("kill", "full") for step in landmarks(self.steps())]
        swap = [step for step in self.steps() if step.call == "rename"][-1]
        for fault, step in {("kill", swap), *sample(trials, 1)}:
            with self.subTest(fault=fault, step=step):
                self.rewind_state()
                status = self.faulty("restore", self.copy, fault=fault, step=step.number)
                self.assertIn(status, (-signal.SIGKILL,) if fault == "kill" else (0, 1))
                (self.faults / "full").unlink(missing_ok=True)
                found = self.sql("SELECT status, turn FROM campaigns")
                self.assertIn(found, ([("running", 1)], [("paused", 0)]))
                if status:
                    self.host("restore", self.copy)
                self.serve()
                self.assertEqual(self.sql("SELECT status, turn FROM campaigns"), [("paused", 0)])
                self.assertEqual(self.on_file(), ["MOVE A S"])
        figure(f"a kill or a full disk at each step of restoring: {len(trials)} trials")
