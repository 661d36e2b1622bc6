"""A machine or a server that fails: the cause is named, nothing is lost, and work goes on after."""

import select
import socket
import sqlite3
import subprocess
import threading
import time
from contextlib import ExitStack, closing, suppress

from harness import ANN, BOB, GALLOPER, GM, compose, wait_for
from ordeal import FaultTest, LiveRound, Round, figure, landmarks, sample


class TroubledRound(Round):
    def setUp(self):
        super().setUp()
        self.configure("inbox", poll_seconds=1)
        (self.dir / "alert").touch(0o700)
        (self.dir / "alert").write_text(f"#!/bin/sh\necho \"$1\" >>'{self.scratch}/alerts'\n")
        self.configure("host", alert_program="alert", alert_minutes=0)

    def alerts(self):
        return (self.scratch / "alerts").read_text().splitlines()

    def finish(self, daemon):
        """The same daemon that met the fault must finish the round, with no mail sent twice."""
        self.await_log(" sent ", 5)
        self.stop_daemon(daemon)
        self.audit(copies=0)
        self.host("status")


class FullDisk(TroubledRound):
    def test_it_may_fill_at_any_step(self):
        steps = landmarks(self.rehearse())
        copies = 0
        for step in sample(steps, 2):
            with self.subTest(step):
                self.again()
                status = self.faulty("serve", "--once", fault="full", step=step.number)
                if status:
                    self.assertRegex(self.daemon_log(), "disk is full|No space left")
                (self.faults / "full").unlink(missing_ok=True)
                self.recover()
                self.assertIn(status, (0, 1))
                copies += self.audit(copies=1)
        figure(f"a disk that fills at each step: {len(steps)} trials, {copies} mails sent twice")

    def test_a_daemon_blames_the_store_raises_one_alarm_and_goes_on_when_there_is_room(self):
        storing = [step for step in self.rehearse() if step.object.endswith("-wal")][0]
        self.again()
        daemon = self.launch("serve", fault="full", step=storing.number)
        self.await_log("store failed", 3)
        self.assertNotIn("inbox failed", self.daemon_log())
        self.assertEqual(len(list((self.dir / "mail/in/new").iterdir())), 3)
        (self.faults / "full").unlink()
        self.finish(daemon)
        [alert] = self.alerts()
        self.assertRegex(alert, "the store is down: .*galloper.db: .*disk is full")

    def test_a_turn_that_cannot_be_saved_is_not_held_against_its_campaign(self):
        saving = [step for step in self.rehearse() if step.process == "turn"][0]
        self.again()
        daemon = self.launch("serve", fault="full", step=saving.number)
        self.await_log("drill, turn 1: ", 2)
        (self.faults / "full").unlink()
        self.finish(daemon)

    def test_a_mail_whose_sending_cannot_be_recorded_is_not_sent_over_and_over(self):
        (self.dir / "send").touch(0o700)
        (self.dir / "send").write_text(f"#!/bin/sh\ncat >'{self.dir}/mail/out/new/'$$\n")
        self.configure("outbox", url="sendmail:send")
        self.set_round()
        with (self.dir / "send").open("a") as script:
            script.write(f"mkdir '{self.faults}/once' && touch '{self.faults}/full'\nexit 0\n")
        daemon = self.launch("serve")
        self.await_log("disk is full", 4)
        self.assertEqual(len(self.delivered()), 1)
        (self.faults / "full").unlink()
        self.finish(daemon)

    def test_a_mail_server_is_told_to_keep_its_mail_and_commands_change_nothing(self):
        before = self.dump()
        (self.scratch / "mail").write_bytes(compose(ANN, "HELP"))
        (self.faults / "full").touch()
        with (self.scratch / "mail").open() as mail:
            self.assertEqual(self.faulty("deliver", stdin=mail), 75)
        self.assertEqual(self.faulty("gm", "drill", "PAUSE"), 1)
        self.assertEqual(self.daemon_log().count("No space left on device"), 2, self.daemon_log())
        self.assertEqual(self.dump(), before)

    def test_a_key_is_made_whole_or_not_at_all(self):
        (self.dir / "galloper.key").unlink()
        self.keep_state()
        self.faulty("status")
        writing = [step for step in self.steps() if "galloper.key" in step.object][0]
        self.rewind_state()
        self.assertEqual(self.faulty("status", fault="full", step=writing.number), 1)
        self.host("status")


class ReadOnly(TroubledRound):
    def forbid(self, *paths):
        """Gives what allows writing again."""
        undo = self.enterContext(ExitStack())
        for path in paths:
            undo.callback(path.chmod, path.stat().st_mode)
            path.chmod(path.stat().st_mode & ~0o222)
        return undo.close

    def test_a_daemon_does_not_start_on_a_directory_or_store_that_it_cannot_write(self):
        self.set_round()
        for path in (self.dir, self.dir / "galloper.db"):
            with self.subTest(path.name):
                allow = self.forbid(path)
                status = self.launch("serve").wait(timeout=10)
                allow()
                self.assertEqual(status, 1)
                self.assertIn(f"cannot write {path}: Permission denied", self.daemon_log())
        self.recover()
        self.audit(copies=0)

    def test_mail_waits_for_an_outbox_that_cannot_be_written(self):
        allow = self.forbid(self.dir / "mail/out/tmp")
        self.set_round()
        daemon = self.launch("serve")
        self.await_log("outbox failed")
        self.assertRegex(self.daemon_log(), "mail/out/tmp/.*: Permission denied")
        allow()
        self.finish(daemon)

    def test_mail_that_cannot_be_moved_out_of_the_inbox_is_answered_once(self):
        self.set_round()
        self.forbid(self.dir / "mail/in/new")
        self.recover()
        self.recover()
        self.assertRegex(self.daemon_log(), "handled-mail-left .*Permission denied")
        self.audit(copies=0)


class Store(TroubledRound):
    def lock(self):
        db = self.enterContext(closing(sqlite3.connect(self.dir / "galloper.db")))
        db.execute("BEGIN IMMEDIATE")
        return db

    def test_a_daemon_waits_for_a_store_that_another_program_has_locked(self):
        self.set_round()
        db = self.lock()
        daemon = self.launch("serve")
        self.await_log("another program")
        self.assertNotIn("inbox failed", self.daemon_log())
        db.rollback()
        self.finish(daemon)
        self.assertRegex(self.alerts()[0], "the store is down: .*locked")

    def test_nothing_is_sent_that_a_locked_store_could_not_record(self):
        self.set_round()
        self.host("turn", "drill")
        db = self.lock()
        self.assertEqual(self.faulty("serve", "--once"), 1)
        self.assertEqual(self.delivered(), [])
        db.rollback()
        self.recover()
        self.audit(copies=0)

    def test_no_mail_is_put_into_a_store_that_has_been_moved_away(self):
        daemon = self.launch("serve")
        self.await_log("started")
        (self.dir / "galloper.db").rename(self.dir / "elsewhere")
        self.drop(compose(ANN, "HELP"))
        self.await_log("moved or replaced")
        self.assertEqual(len(list((self.dir / "mail/in/new").iterdir())), 1)
        (self.dir / "elsewhere").rename(self.dir / "galloper.db")
        self.await_log(f"sent to={ANN}")
        self.stop_daemon(daemon)

    def test_a_queued_mail_that_is_damaged_holds_up_no_other(self):
        self.set_round()
        self.host("turn", "drill")
        self.sql("UPDATE mail_parts SET packed = x'00' WHERE id = (SELECT min(body) FROM mail_out)")
        self.recover()
        self.assertEqual(len(self.delivered()), 4)
        self.assertRegex(self.host("mail").stdout, "failed .*\n.*galloper.db: ")
        self.assertNotIn("bounces", self.gm("STATUS").stdout)

    def test_a_limit_on_the_size_of_files_is_named(self):
        self.set_round()
        command = ["prlimit", "--fsize=4096", GALLOPER, "-d", self.dir, "serve", "--once"]
        done = subprocess.run(command, capture_output=True, text=True)
        self.assertEqual(done.returncode, 1)
        self.assertIn("File too large", done.stderr)
        self.recover()
        self.audit(copies=0)

    def test_damage_to_any_page_is_named_or_harmless_and_a_backup_brings_all_back(self):
        self.host("backup", self.scratch / "copy.db")
        self.keep_state()
        [(pages,)], [(size,)] = self.sql("PRAGMA page_count"), self.sql("PRAGMA page_size")
        named = 0
        for page in [0, *sample(range(1, pages), 1)]:
            with self.subTest(page=page):
                self.again()
                with (self.dir / "galloper.db").open("r+b") as store:
                    store.seek(page * size)
                    store.write(b"\xa5" * size)
                status = self.faulty("serve", "--once")
                self.assertIn(status, (0, 1), self.daemon_log())
                if "galloper restore" in self.daemon_log():
                    named += 1
                else:
                    self.assertEqual(status, 0, self.daemon_log())
                    self.assertEqual(len(self.delivered()), 5, self.daemon_log())
                self.host("restore", self.scratch / "copy.db")
                self.host("turn", "drill")
                self.assertEqual(self.positions(), self.outcome)
        self.assertTrue(named)
        figure(f"each page damaged: {pages} trials, of which {named} touched the round")


class FailingTurn(FaultTest):
    def test_a_crash_pauses_its_campaign_and_tells_the_game_master_while_others_run(self):
        games = ("first", "doomed", "last")
        reports = {game: self.start_drill(game) for game in games}
        self.ask(ANN, "MOVE A S", reports["doomed"][ANN])
        before = self.state("doomed")
        self.sql("UPDATE campaigns SET deadline = unixepoch() - 1")
        (self.faults / "crash-doomed").touch()
        daemon = self.launch("serve")
        self.await_log(" sent ", 5)
        self.assertEqual(
            self.sql("SELECT status, turn FROM campaigns ORDER BY id"),
            [("running", 1), ("paused", 0), ("running", 1)],
        )
        [told] = [letter for letter in self.outbox.fresh() if not letter.view]
        self.assertEqual(told.to, GM)
        self.assertIn("[doomed] Turn 1 failed, and the campaign is paused", told.subject)
        self.assertIn("crashed with signal 11", told.words)
        self.assertEqual(self.state("doomed"), before)

        (self.faults / "crash-doomed").unlink()
        self.drop(compose(GM, "GAME doomed\nPASSWORD sesame9\nPROCESS 1"))
        self.await_log(f"sent to={BOB} kind=report", 3)
        self.stop_daemon(daemon)
        self.assertEqual(self.state("doomed")["forces"]["A"]["at"], "0102")

    def test_one_that_must_be_tried_later_holds_up_no_other(self):
        for game in ("busy", "other"):
            self.start_drill(game)
        self.sql("UPDATE campaigns SET deadline = unixepoch() - 1")
        (self.faults / "full-busy").touch()
        self.assertEqual(self.faulty("serve", "--once"), 1)
        self.assertEqual(
            self.sql("SELECT status, turn FROM campaigns ORDER BY id"),
            [("running", 0), ("running", 1)],
        )


class Relay:
    """Passes connections on to a server, until it has passed so many pieces of the client's."""

    def __init__(self, test, port):
        self.target = port
        self.pieces = 0
        self.hangs_after = None
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        threading.Thread(target=self.listen, daemon=True).start()
        test.addCleanup(self.listener.close)
        test.addCleanup(self.listener.shutdown, socket.SHUT_RDWR)

    def hang_after(self, pieces):
        self.pieces, self.hangs_after = 0, pieces

    def hangs(self):
        return self.hangs_after is not None and self.pieces >= self.hangs_after

    def listen(self):
        with suppress(OSError):
            while True:
                client, _ = self.listener.accept()
                threading.Thread(target=self.relay, args=(client,), daemon=True).start()

    def relay(self, client):
        """The last piece reaches the server, which acts on it, but its answer is lost."""
        with suppress(OSError), client, socket.create_connection(("127.0.0.1", self.target)) as to:
            while True:
                for ready in select.select([client, to], [], [])[0]:
                    if not (piece := ready.recv(65536)):
                        return
                    if not self.hangs():
                        self.pieces += ready is client
                        (to if ready is client else client).sendall(piece)


class HangingServers(LiveRound):
    def relay(self, section, scheme):
        relay = Relay(self, self.rig.port(scheme))
        self.configure(section, url=f"{scheme}://localhost:{relay.port}", timeout_seconds=1)
        return relay

    def test_a_daemon_whose_servers_fall_silent_as_it_idles_goes_on_when_they_speak(self):
        self.use("imaps")
        self.configure("inbox", poll_seconds=1)
        inbox, outbox = self.relay("inbox", "imaps"), self.relay("outbox", "smtps")
        self.sql("UPDATE host SET last_fetch = NULL")
        daemon = self.launch("serve")
        wait_for(lambda: self.sql("SELECT 1 FROM host WHERE last_fetch"), "the first fetch")
        inbox.hang_after(0)
        outbox.hang_after(0)
        self.set_round()
        self.await_log("inbox failed")
        inbox.hang_after(None)
        self.await_log("outbox failed")
        outbox.hang_after(None)
        self.await_log("kind=report", 2)
        self.stop_daemon(daemon)
        self.audit(copies=0)

    def check(self, section, scheme):
        self.use(scheme if section == "inbox" else "imaps")
        relay = self.relay(section, scheme)
        self.rehearse()
        points, copies, longest = sample(range(relay.pieces), 1), 0, 0
        for pieces in points:
            with self.subTest(pieces=pieces):
                self.again()
                relay.hang_after(pieces)
                began = time.monotonic()
                status = self.faulty("serve", "--once")
                longest = max(longest, time.monotonic() - began)
                if status:
                    self.assertRegex(self.daemon_log(), f"{section} failed .*localhost.* 1 second")
                self.assertEqual(status, "failed" in self.daemon_log(), self.daemon_log())
                relay.hang_after(None)
                self.recover()
                copies += self.audit(copies=1 if section == "outbox" else 0)
        figure(f"{scheme} hangs: {len(points)} trials, {copies} sent twice, worst {longest:.1f} s")

    def test_imap_may_fall_silent_after_any_word(self):
        self.check("inbox", "imaps")

    def test_pop3_may_fall_silent_after_any_word(self):
        self.check("inbox", "pop3s")

    def test_smtp_may_fall_silent_after_any_word(self):
        self.check("outbox", "smtps")
