"""Drives the real program as its users do: by the command line and by mail."""

import email
import email.policy
import itertools
import json
import os
import shutil
import signal
import sqlite3
import subprocess
import tempfile
import time
import unittest
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

TESTS = Path(__file__).resolve().parent.parent
GALLOPER = os.environ.get("GALLOPER", str(TESTS.parent / "build/galloper"))
DRILL = TESTS / "cases/drill.json"

HOST = "games@example.test"
GM = "gm@example.test"
ANN = "ann@example.test"
BOB = "bob@example.test"

numbers = itertools.count(1)


def galloper(*arguments, status=0, stdin=b"", cwd=None, binary=False):
    """Runs the program. A status of None accepts any but a crash."""
    done = subprocess.run(
        [GALLOPER, *map(str, arguments)], input=stdin, capture_output=True, timeout=600, cwd=cwd
    )
    done.stdout = done.stdout if binary else done.stdout.decode()
    done.stderr = done.stderr.decode()
    crashed = done.returncode < 0 or "Sanitizer" in done.stderr or "runtime error" in done.stderr
    if crashed or status not in (None, done.returncode):
        raise AssertionError(f"{arguments} gave {done.returncode}:\n{done.stdout}{done.stderr}")
    return done


def iso(seconds):
    return datetime.fromtimestamp(int(seconds), UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def wait_for(condition, what, seconds=30):
    until = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > until:
            raise AssertionError(f"timed out waiting for {what}")
        time.sleep(0.05)
    return result


class Letter:
    """A mail that the host sent. Reading one checks that it is well formed."""

    def __init__(self, raw):
        self.raw = raw
        self.message = email.message_from_bytes(raw, policy=email.policy.default)
        for part in self.message.walk():
            defects = [*part.defects, *(d for value in part.values() for d in value.defects)]
            assert not defects, (defects, raw)
        assert max(map(len, raw.splitlines())) <= 998
        assert self.message["Auto-Submitted"] and self.message["Date"]
        self.to = self.message["To"].addresses[0].addr_spec
        self.subject = str(self.message["Subject"])
        self.id = str(self.message["Message-ID"])
        self.text = self.message.get_body(("plain",)).get_content().replace("\r\n", "\n")
        self.words = " ".join(self.text.split())
        self.view = None
        self.files = {}
        self.pictures = {}
        for part in self.message.walk():
            if part.get_content_type() == "application/json":
                self.view = json.loads(part.get_content())
            elif part["Content-ID"]:
                self.pictures["cid:" + part["Content-ID"].strip("<>")] = part.get_content()
            elif part.get_filename():
                self.files[part.get_filename()] = part.get_content()
        self.page = self.message.get_body(("html",))
        self.html = self.page and self.page.get_content()

    def __repr__(self):
        return f"<to {self.to}: {self.subject}\n{self.text}>"


class Mailbox:
    """The letters in a Maildir, oldest first."""

    def __init__(self, path):
        self.path = path
        self.seen = set()

    def files(self):
        found = [*(self.path / "new").iterdir(), *(self.path / "cur").iterdir()]
        return sorted(found, key=lambda file: (file.stat().st_mtime_ns, file.name))

    def all(self):
        return [Letter(file.read_bytes()) for file in self.files()]

    def fresh(self):
        """Those that have come since the last call."""
        files = [file for file in self.files() if file.name not in self.seen]
        self.seen.update(file.name for file in files)
        return [Letter(file.read_bytes()) for file in files]


def compose(sender, text, answering=None, quote=True, to=HOST, **headers):
    """A person's mail; a reply quotes what it answers. Headers have _ for -, and None omits one."""
    fields = {
        "From": sender,
        "To": to,
        "Subject": "orders",
        "Message-ID": f"<{next(numbers)}.{os.getpid()}@player.test>",
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=utf-8",
        "Content-Transfer-Encoding": "8bit",
    }
    if answering:
        fields |= {"Subject": f"Re: {answering.subject}", "In-Reply-To": answering.id}
        if quote:
            quoted = "".join(f"> {line}\n" for line in answering.text.splitlines())
            text += f"\n\nOn Friday, Galloper <{to}> wrote:\n{quoted}"
    fields |= {name.replace("_", "-"): value for name, value in headers.items()}
    head = "".join(f"{name}: {value}\n" for name, value in fields.items() if value is not None)
    return f"{head}\n{text}\n".encode()


def bounce(message_id, action="failed", status="5.1.1"):
    return (
        f"From: Mail Delivery System <MAILER-DAEMON@example.test>\nTo: {HOST}\n"
        f"Subject: Delivery status\nMessage-ID: <{time.time_ns()}@mx.test>\n"
        'Content-Type: multipart/report; report-type=delivery-status; boundary="b"\n\n'
        "--b\nContent-Type: text/plain\n\nSee below.\n"
        "--b\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; mx.test\n\n"
        f"Final-Recipient: rfc822; {ANN}\nAction: {action}\nStatus: {status}\n"
        f"--b\nContent-Type: text/rfc822-headers\n\nMessage-ID: {message_id}\n--b--\n"
    ).encode()


class HostTest(unittest.TestCase):
    """A fresh state directory on Maildirs for each test."""

    address = HOST

    def setUp(self):
        self.scratch = Path(tempfile.mkdtemp(prefix="galloper-"))
        self.addCleanup(shutil.rmtree, self.scratch)
        self.dir = self.scratch / "state"
        self.log = ""
        self.host("init", "--address", self.address)
        self.outbox = Mailbox(self.dir / "mail/out")

    def host(self, *arguments, **options):
        done = galloper("-d", self.dir, *arguments, **options)
        self.log += done.stderr
        return done

    def configure(self, section, **settings):
        """Sets keys in galloper.conf, replacing any that are there."""
        path = self.dir / "galloper.conf"
        lines, here = [], None
        for line in path.read_text().splitlines():
            here = line.strip("[]") if line.startswith("[") else here
            if here != section or line.split(" = ")[0] not in settings:
                lines.append(line)
            if line == f"[{section}]":
                lines += [f"{key} = {value}" for key, value in settings.items()]
        path.write_text("\n".join(lines) + "\n")

    def override(self, name, text):
        """Gives the host a template of its own."""
        path = self.dir / "templates" / f"{name}.mustache"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)

    def gm(self, *commands, game="drill", **options):
        return self.host("gm", game, *commands, **options)

    def start_drill(self, game="drill", scenario=DRILL, seed=None):
        """Ann is red and Bob blue. Returns each address's last letter."""
        dice = ["--seed", seed] if seed else []
        self.host("new", game, "--scenario", scenario, "--gm", GM, "--password", "sesame9", *dice)
        self.gm(
            f"PLAYER ADD red {ANN} PASSWORD plum42",
            f"PLAYER ADD blue {BOB} PASSWORD fig77",
            "START",
            game=game,
        )
        return {letter.to: letter for letter in self.serve()}

    def serve(self, status=0):
        """One round of the daemon. Returns what it sent."""
        self.host("serve", "--once", status=status)
        return self.outbox.fresh()

    def turn(self, game="drill"):
        """Returns each address's last letter, but for the chronicle."""
        self.host("turn", game)
        letters = self.serve()
        return {letter.to: letter for letter in letters if "The chronicle" not in letter.subject}

    def drop(self, raw, received=None, folder="mail/in"):
        """Puts a mail in the inbox, as a mail server would."""
        name = f"{time.time_ns()}.{next(numbers)}.test"
        draft = self.dir / "mail/in/tmp" / name
        draft.write_bytes(raw)
        if received:
            os.utime(draft, (received, received))
        draft.rename(self.dir / folder / "new" / name)

    def write(self, sender, text, answering=None, **options):
        """Sends a mail and has it handled. Returns all that the host sent."""
        self.drop(compose(sender, text, answering, **options))
        return self.serve()

    def ask(self, sender, text, answering=None, **options):
        """The same, where the one thing sent is the answer to it."""
        letters = self.write(sender, text, answering, **options)
        self.assertEqual([letter.to for letter in letters], [sender], letters)
        return letters[0]

    def state(self, game="drill"):
        return json.loads(self.host("state", game).stdout)

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.dir / "galloper.db", timeout=20)) as db, db:
            return db.execute(statement, values).fetchall()

    def on_file(self):
        rows = self.sql("SELECT text FROM orders ORDER BY turn, subject, kind")
        return [text for (text,) in rows]

    def dump(self):
        with closing(sqlite3.connect(self.dir / "galloper.db")) as db:
            return list(db.iterdump())

    def start_daemon(self):
        with open(self.scratch / "daemon.log", "ab") as log:
            daemon = subprocess.Popen([GALLOPER, "-d", self.dir, "serve"], stderr=log)
        self.addCleanup(daemon.wait)
        self.addCleanup(daemon.kill)
        wait_for(lambda: "is running" in self.host("status", status=None).stdout, "the daemon")
        return daemon

    def stop_daemon(self, daemon):
        daemon.send_signal(signal.SIGTERM)
        self.assertEqual(daemon.wait(timeout=10), 0, self.daemon_log())

    def daemon_log(self):
        return (self.scratch / "daemon.log").read_text()

    def await_log(self, words, count=1):
        try:
            wait_for(lambda: self.daemon_log().count(words) >= count, f"{words!r} in the log")
        except AssertionError as error:
            error.add_note(self.daemon_log())
            raise
