"""A round of the daemon's work to interrupt, and the audit of what came of it.

The suites that use this run a sample of their trials. With ORDEAL=full, as contrib/ordeal sets it,
they run them all and print their figures.
"""

import email.utils
import os
import random
import shutil
import subprocess
import tempfile
import time
from collections import defaultdict, namedtuple
from contextlib import suppress
from pathlib import Path

import harness
from harness import ANN, BOB, DRILL, GM, HostTest, Mailbox, compose, wait_for
from rig import SECRET, Person, Rig

FULL = os.environ.get("ORDEAL") == "full"
FAULTY = Path(harness.GALLOPER).parent / "tests/faulty"

Step = namedtuple("Step", "number process call object")


def figure(text):
    if FULL:
        print(f"\nfigure: {text}", flush=True)


def sample(trials, count):
    return trials if FULL else random.Random(1).sample(trials, min(count, len(trials)))


def landmarks(steps):
    """Without those in the middle of a run of writes to one file, which are all alike."""
    kinds = [None, *(step[1:] for step in steps), None]
    return [
        step
        for n, step in enumerate(steps)
        if step.call != "write" or not kinds[n] == kinds[n + 1] == kinds[n + 2]
    ]


def session_lives(leader):
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError, ValueError):
            state, _, _, session = stat.read_text().rpartition(")")[2].split()[:4]
            if int(session) == leader and state != "Z":
                return True
    return False


class FaultTest(HostTest):
    """Runs the program of tests/fault/fault.c, which explains the faults."""

    def setUp(self):
        super().setUp()
        self.faults = self.scratch / "faults"
        self.faults.mkdir()

    def once_a_class(self, make):
        """Only the first test calls `make`. The others get its result and a copy of its state."""
        cls = type(self)
        if "made" in vars(cls):
            shutil.rmtree(self.dir)
            shutil.copytree(cls.made_in, self.dir)
            self.outbox.seen.update(file.name for file in self.outbox.files())
        else:
            cls.made_in = cls.enterClassContext(tempfile.TemporaryDirectory(prefix="galloper-"))
            cls.made = make()
            shutil.copytree(self.dir, cls.made_in, dirs_exist_ok=True)
        return cls.made

    def launch(self, *arguments, program=FAULTY, fault=None, step=0, stdin=None):
        """It logs to daemon_log()."""
        environment = os.environ | {"FAULT_FOLDER": str(self.faults)}
        # The C library would count as held the small blocks that it keeps for use again.
        environment["GLIBC_TUNABLES"] = "glibc.malloc.tcache_count=0"
        if fault:
            environment |= {"FAULT": fault, "FAULT_STEP": str(step)}
        (self.faults / "steps").write_text("")
        with open(self.scratch / "daemon.log", "ab") as log:
            process = subprocess.Popen(
                [program, "-d", self.dir, *arguments],
                env=environment,
                stdin=stdin,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def faulty(self, *arguments, **fault):
        """Returns the exit status."""
        return self.launch(*arguments, **fault).wait(timeout=60)

    def steps(self):
        """Those taken since the last launch."""
        lines = (self.faults / "steps").read_text().splitlines()
        return [Step(n, *line.strip().split(None, 2)) for n, line in enumerate(lines, 1)]

    def keep_state(self):
        shutil.copytree(self.dir, self.scratch / "kept")

    def rewind_state(self):
        shutil.rmtree(self.dir)
        shutil.copytree(self.scratch / "kept", self.dir)
        (self.scratch / "daemon.log").write_text("")


class Round(FaultTest):
    """Three mails lie in the inbox and the deadline has passed.

    Red changes its mind, so mail that is lost or obeyed out of order shows in the world.
    """

    master = GM
    players = (ANN, BOB)
    outcome = {"A": "0103", "Légion Dorée": "0302", "Z": "0119"}

    def found(self):
        red, blue = self.players
        self.host("new", "drill", "--scenario", DRILL, "--gm", self.master, "--seed", "ordeal")
        self.gm("REPORTS TEXT", f"PLAYER ADD red {red}", f"PLAYER ADD blue {blue}", "START")
        return {letter.to: letter for letter in self.serve()}

    def setUp(self):
        super().setUp()
        red, blue = self.players
        reports = self.once_a_class(self.found)
        self.mails = {
            f"<order{n}@player.test>": compose(
                who, text, reports[who], to=self.address, Message_ID=f"<order{n}@player.test>"
            )
            for n, (who, text) in enumerate(
                ((red, "MOVE A S\nMOVE Légion Dorée S"), (blue, "MOVE Z N"), (red, "MOVE A S S"))
            )
        }
        for file in self.outbox.files():
            file.unlink()
        self.began = int(time.time()) - 100
        self.sql("UPDATE host SET created = ?", self.began)
        self.sql("UPDATE turns SET closed = ?1, ran = ?1", self.began)

    def post(self, raw, received):
        self.drop(raw, received)

    def delivered(self):
        return Mailbox(self.dir / "mail/out").all()

    def set_round(self):
        now = int(time.time())
        for n, raw in enumerate(self.mails.values()):
            self.post(raw, now - 20 + n)
        self.sql("UPDATE campaigns SET deadline = ?1, beat = ?1, period = 86400", now - 5)
        self.sql("UPDATE host SET last_fetch = ?", now - 90)

    def rehearse(self):
        """Plays the round with no fault, and returns its steps. After this, `again` resets it."""
        self.keep_state()
        self.set_round()
        self.assertEqual(self.faulty("serve", "--once"), 0, self.daemon_log())
        self.audit(copies=0)
        return self.steps()

    def again(self):
        self.rewind_state()
        self.set_round()

    def positions(self):
        return dict(self.sql("SELECT id, at FROM forces"))

    def audit(self, copies):
        """All was done once, but that so many mails may have gone twice. Returns how many did."""
        letters = self.delivered()
        by_id = defaultdict(list)
        for letter in letters:
            by_id[letter.id].append(letter)
        firsts = [first for first, *_ in by_id.values()]
        self.assertCountEqual(
            [letter.message["In-Reply-To"] for letter in firsts if not letter.view],
            self.mails,
            "each mail is answered once",
        )
        self.assertEqual(
            self.sql("SELECT status, turn, (SELECT count(*) FROM turns) FROM campaigns"),
            [("running", 1, 2)],
            "each turn runs once",
        )
        self.assertCountEqual(
            [(letter.to, letter.view["turn"]) for letter in firsts if letter.view],
            [(player, 1) for player in self.players],
            "each report has one Message-ID",
        )
        self.assertEqual(self.positions(), self.outcome, "the turn had every order")
        for first, *others in by_id.values():
            for other in others:
                self.assertEqual((other.text, other.view), (first.text, first.view))
        self.assertLessEqual(len(letters) - len(by_id), copies, "few mails go twice")
        self.assertEqual(self.sql("SELECT state FROM mail_in"), [("handled",)] * len(self.mails))
        self.assertEqual(self.sql("SELECT DISTINCT state FROM mail_out"), [("sent",)])
        self.assertEqual(self.sql("PRAGMA integrity_check"), [("ok",)])
        return len(letters) - len(by_id)

    def recover(self, *killed):
        """Finishes the round, in a race with any child that the killed daemons left."""
        self.assertEqual(self.faulty("serve", "--once"), 0, self.daemon_log())
        for daemon in killed:
            wait_for(lambda daemon=daemon: not session_lives(daemon.pid), "an orphan to end")


class LiveRound(Round):
    """On Dovecot and Exim. What is taken is deleted, so a mail not stored in time is lost."""

    address = "games@game.test"
    master = "gm@game.test"
    players = ("alice@game.test", "bob@game.test")

    @classmethod
    def setUpClass(cls):
        cls.rig = Rig(cls.addClassCleanup)

    def use(self, inbox):
        (self.dir / "password").touch(0o600)
        (self.dir / "password").write_text(SECRET)
        (self.dir / "ca.pem").write_bytes(self.rig.ca_file.read_bytes())
        account = {"user": self.address, "password_file": "password", "ca_file": "ca.pem"}
        self.configure("inbox", url=self.rig.url(inbox), handled="delete", **account)
        self.configure("outbox", url=self.rig.url("smtps"), **account)

    def set_round(self):
        self.rig.reset()
        with Person(self.rig, "games").imap() as self.imap:
            super().set_round()

    def post(self, raw, received):
        trace = f"Received: by game.test; {email.utils.formatdate(received)}\n".encode()
        self.imap.append("INBOX", None, received, trace + raw)

    def delivered(self):
        self.rig.settle()
        return [letter for who in self.players for letter in Mailbox(self.rig.maildir(who)).all()]
