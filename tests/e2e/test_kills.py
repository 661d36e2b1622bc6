"""A daemon may be killed at any moment: each mail is answered once, and each turn runs once."""

import os
import random
import signal
import subprocess
import time
from collections import Counter

import harness
from ordeal import FULL, LiveRound, Round, figure, landmarks, sample


class KillTest(Round):
    def setUp(self):
        super().setUp()
        # A mail that was left in the inbox would be found again, even if it had not been stored.
        self.configure("inbox", handled="move", handled_folder="Done")

    def kill_at(self, step, fault="kill"):
        """Returns the daemon, or None if the round had fewer steps this time."""
        self.again()
        daemon = self.launch("serve", "--once", fault=fault, step=step.number)
        if daemon.wait(timeout=60) == 0 and len(self.steps()) < step.number:
            return None
        self.assertEqual(daemon.returncode, -signal.SIGKILL, self.daemon_log())
        return daemon

    def sweep(self, what, steps, fault="kill"):
        kills = copies = 0
        for step in steps:
            with self.subTest(step):
                if daemon := self.kill_at(step, fault):
                    self.recover(daemon)
                    copies += self.audit(copies=1)
                    kills += 1
        self.assertGreater(kills, 0.8 * len(steps))
        figure(f"{what}: {kills} kills, {copies} mails sent twice")


class EachStep(KillTest):
    def test_a_kill_at_any_step_loses_and_repeats_nothing(self):
        steps = self.rehearse()
        commits = [step for step in steps if step.call == "sync" and step.object.endswith("-wal")]
        self.assertGreaterEqual(len(commits), 3 + 3 + 1 + 5)
        # Any two commits that should be one show up here. Later mail goes as the first does.
        self.sweep("each step, on Maildirs", steps if FULL else commits[:-5] + sample(steps, 2))

    def test_a_turn_that_outlives_its_daemon_is_not_run_again_by_the_next(self):
        steps = [step for step in self.rehearse() if step.process == "turn"]
        self.sweep("each step of a turn, which lives on", sample(steps, 1), "orphan")

    def test_nothing_leaves_the_store_before_it_is_on_the_disk(self):
        """What a power cut needs, beyond what a kill does."""
        unsynced, moves = set(), 0
        for step in self.rehearse():
            if step.call == "write" and not step.object.endswith("-shm"):
                unsynced.add(step.object)
            elif step.call == "sync":
                unsynced.discard(step.object)
            elif step.call == "rename":
                self.assertFalse(unsynced, step)
                moves += 1
                if "/mail/out/" in step.object:
                    unsynced.add(str((self.dir / "mail/out/new").resolve()))
        self.assertEqual((moves, unsynced), (3 + 5, set()))


class TheAudit(KillTest):
    def test_a_report_that_was_sent_just_before_a_kill_goes_again_with_its_message_id(self):
        self.recover(self.kill_at(self.last_delivery(self.rehearse())))
        self.assertEqual(self.audit(copies=1), 1)
        *_, report, copy = self.delivered()
        self.assertEqual((copy.id, copy.view["turn"]), (report.id, 1))

    def last_delivery(self, steps):
        return [step for step in steps if step.object.endswith("mail/out/new")][-1]

    def test_it_notices_each_kind_of_harm(self):
        steps = self.rehearse()
        taken = [step for step in steps if step.call == "rename"][2]
        sent = self.last_delivery(steps)
        for complaint, step, harm in (
            ("answered once", taken, "DELETE FROM mail_in WHERE id = 2"),
            ("every order", taken, "UPDATE mail_in SET received = received - 9 WHERE id = 3"),
            ("one Message-ID", sent, "UPDATE mail_out SET token = 'x' WHERE state = 'queued'"),
            ("runs once", sent, "UPDATE campaigns SET deadline = unixepoch() - 1"),
        ):
            with self.subTest(complaint):
                daemon = self.kill_at(step)
                self.sql(harm)
                self.recover(daemon)
                self.assertRaisesRegex(AssertionError, complaint, self.audit, copies=1)


class RandomMoments(KillTest):
    def test_the_real_program_is_killed_again_and_again_even_as_it_recovers(self):
        dice = random.Random(os.environ.get("ORDEAL_SEED", "1"))
        self.rehearse()
        self.again()
        began = time.monotonic()
        self.host("serve", "--once")
        longest = time.monotonic() - began
        phases, copies = Counter(), 0
        while phases.total() < (600 if FULL else 3):
            self.again()
            killed = []
            while len(killed) < 4:
                daemon = self.launch("serve", "--once", program=harness.GALLOPER)
                try:
                    daemon.wait(timeout=dice.uniform(0, longest))
                except subprocess.TimeoutExpired:
                    dice.choice((os.kill, os.killpg))(daemon.pid, signal.SIGKILL)
                if daemon.wait() != -signal.SIGKILL:
                    self.assertEqual(daemon.returncode, 0, self.daemon_log())
                    break
                killed.append(daemon)
                phases[self.phase()] += 1
            self.recover(*killed)
            copies += self.audit(copies=len(killed))
        figure(f"random moments: {phases.total()} kills {dict(phases)}, {copies} mails sent twice")

    def phase(self):
        """From the log, since to open the store would be to recover it."""
        log = self.daemon_log()
        if log.count(" sent ") >= 5:
            return "after the last mail"
        if " turn-run " in log or " sent " in log:
            return "sending"
        if " handled " in log:
            return "running the turn" if log.count(" handled ") >= 3 else "answering"
        return "starting or fetching"


class LiveServers(LiveRound, KillTest):
    def test_a_kill_at_any_word_to_imap_or_smtp(self):
        self.use("imaps")
        self.sweep("each landmark, on IMAP and SMTP", sample(landmarks(self.rehearse()), 1))

    def test_a_kill_at_any_word_to_pop3(self):
        self.use("pop3s")
        steps = landmarks(self.rehearse())
        fetching = steps[: [step.process for step in steps].index("turn")]
        self.sweep("each landmark before the turn, on POP3", sample(fetching, 1))
