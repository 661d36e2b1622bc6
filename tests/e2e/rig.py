"""Dovecot and Exim on loopback (see tests/mail/rig.sh), and people who use them."""

import email
import imaplib
import os
import random
import shutil
import smtplib
import socket
import ssl
import subprocess
import tempfile
import threading
import time
import unittest
from contextlib import ExitStack, suppress
from pathlib import Path

from harness import DRILL, TESTS, HostTest, Letter, compose, wait_for

SCRIPT = TESTS / "mail/rig.sh"
SCHEMES = ("imap", "imaps", "pop3", "pop3s", "smtp", "smtps")  # in the order of their ports
HOST = "games@game.test"
SECRET = "secret"  # every mailbox's password, and the one good OAuth2 token

# Far longer than any test waits, so that what happens in time owes nothing to polling.
NEVER = 3600


def free_ports(count, at_end):
    """The first of a row, above the unit tests' ports and below those that the kernel lends.

    The port before it stays bound, which keeps other rigs off the row while a server is stopped.
    """
    while True:
        claim = random.randrange(26000, 32000, len(SCHEMES) + 1)
        with suppress(OSError), ExitStack() as sockets:
            row = [sockets.enter_context(socket.socket()) for _ in range(count + 1)]
            for port, each in enumerate(row, claim):
                each.bind(("127.0.0.1", port))
            at_end(row[0].dup().close)
            return claim + 1


class Rig:
    """Both servers, which run until `at_end` calls what it is given."""

    def __init__(self, at_end, certificate="good"):
        if subprocess.run(["sh", SCRIPT, "available"]).returncode != 0:
            complaint = "no mail servers; run contrib/quickstart servers"
            if os.environ.get("MAILRIG_REQUIRED"):
                raise AssertionError(complaint)
            raise unittest.SkipTest(complaint)
        # TMPDIR may be too long for a UNIX socket, or closed to the servers' user.
        self.dir = Path(tempfile.mkdtemp(prefix="rig-", dir="/tmp"))
        at_end(shutil.rmtree, self.dir)
        self.first_port = free_ports(len(SCHEMES), at_end)
        at_end(self.run, "stop")
        self.run("start", str(self.first_port), MAILRIG_CERT=certificate)
        self.ca_file = self.dir / "ca.pem"
        self.tls = ssl.create_default_context(cafile=self.ca_file)
        self.stopped = set()

    def run(self, command, *arguments, **environment):
        done = subprocess.run(
            ["sh", SCRIPT, command, self.dir, *arguments],
            env=os.environ | environment,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr

    def stop(self, server):
        """Takes "imap" or "smtp"."""
        self.run(f"stop-{server}")
        self.stopped.add(server)

    def start(self, server):
        self.run(f"start-{server}")
        self.stopped.remove(server)

    def port(self, scheme):
        return self.first_port + SCHEMES.index(scheme)

    def url(self, scheme):
        return f"{scheme}://localhost:{self.port(scheme)}"

    def log(self, server):
        path = self.dir / "log" / {"imap": "dovecot.log", "smtp": "exim-main.log"}[server]
        return path.read_text() if path.exists() else ""

    def maildir(self, address):
        return self.dir / "mail" / address.split("@")[0]

    def set_over_quota(self, over):
        if over:
            (self.dir / "over-quota").touch()
        else:
            (self.dir / "over-quota").unlink(missing_ok=True)

    def settle(self):
        """Waits until all that Exim has accepted is in a mailbox."""
        wait_for(lambda: not any(self.dir.glob("spool/input/*-H")), "Exim to deliver")

    def reset(self):
        for server in list(self.stopped):
            self.start(server)
        self.set_over_quota(False)
        self.settle()
        for pattern in ("mail/*/new/*", "mail/*/cur/*"):
            for mail in self.dir.glob(pattern):
                mail.unlink()
        for folder in self.dir.glob("mail/*/.*"):
            shutil.rmtree(folder)


class Person:
    """Someone with a mail program, which submits over SMTP with STARTTLS and reads over IMAPS."""

    def __init__(self, rig, name):
        self.rig = rig
        self.address = f"{name}@game.test"
        self.letters = []  # all that have been read

    def imap(self):
        imap = imaplib.IMAP4_SSL("localhost", self.rig.port("imaps"), ssl_context=self.rig.tls)
        imap.login(self.address, SECRET)
        return imap

    def draft(self, text, answering=None, to=HOST, **headers):
        return compose(self.address, text, answering, to=to, **headers).replace(b"\n", b"\r\n")

    def send(self, text, answering=None, to=HOST, **headers):
        """Returns the mail's Message-ID."""
        mail = self.draft(text, answering, to, **headers)
        with smtplib.SMTP("localhost", self.rig.port("smtp"), "player.test") as smtp:
            smtp.starttls(context=self.rig.tls)
            smtp.login(self.address, SECRET)
            smtp.sendmail(self.address, to, mail)
        return email.message_from_bytes(mail)["Message-ID"]

    def unread(self):
        """How many, from a look at the disk, which is cheap enough to repeat."""
        maildir = self.rig.maildir(self.address)
        return len([*maildir.glob("new/*"), *maildir.glob("cur/*")]) - len(self.letters)

    def read(self):
        """The letters that have come since the last call, in the order in which they were sent."""
        self.rig.settle()
        with self.imap() as imap:
            imap.select()
            numbers = imap.search(None, "UNSEEN")[1][0].split()
            letters = [Letter(imap.fetch(number, "(RFC822)")[1][0][1]) for number in numbers]
        # Exim delivers several at a time, but logs them as it takes them.
        log = self.rig.log("smtp")
        letters.sort(key=lambda letter: log.find(letter.id.strip("<>")))
        self.letters += letters
        return letters

    def expect(self, count):
        """Waits for exactly so many letters."""
        wait_for(lambda: self.unread() >= count, f"{count} letters to {self.address}")
        letters = self.read()
        assert len(letters) == count, letters
        return letters

    def receive(self):
        return self.expect(1)[0]


class HangingServer:
    """Sends its replies, one on connecting and one for each line heard, and then falls silent."""

    def __init__(self, test, replies=(), tls=False):
        self.replies = replies
        self.tls = None
        if tls:
            self.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            self.tls.load_cert_chain(test.rig.dir / "server.pem", test.rig.dir / "server.key")
        self.is_hanging = threading.Event()
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        threading.Thread(target=self.listen, daemon=True).start()
        test.addCleanup(self.listener.close)
        test.addCleanup(self.listener.shutdown, socket.SHUT_RDWR)

    def listen(self):
        with suppress(OSError):
            while True:
                connection, _ = self.listener.accept()
                threading.Thread(target=self.converse, args=(connection,), daemon=True).start()

    def converse(self, connection):
        with suppress(OSError), connection, ExitStack() as stack:
            if self.tls:
                connection = stack.enter_context(self.tls.wrap_socket(connection, server_side=True))
            heard = stack.enter_context(connection.makefile("rb"))
            for reply in self.replies:
                connection.sendall(f"{reply}\r\n".encode())
                heard.readline()
            self.is_hanging.set()
            heard.read()


def processor_seconds(process):
    """What it has used, with the children that it has waited for."""
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")


class LiveTest(HostTest):
    """A fresh host on IMAPS and SMTP for each test, and empty mailboxes."""

    address = HOST
    certificate = "good"

    @classmethod
    def setUpClass(cls):
        cls.rig = Rig(cls.addClassCleanup, cls.certificate)

    def setUp(self):
        self.rig.reset()
        super().setUp()
        self.games, self.master, self.alice, self.bob, self.carol = (
            Person(self.rig, name) for name in ("games", "gm", "alice", "bob", "carol")
        )
        self.secret_file("mail.password", SECRET)
        self.use("inbox", "imaps", poll_seconds=NEVER)
        self.use("outbox", "smtp")

    def secret_file(self, name, secret):
        (self.dir / name).touch(0o600)
        (self.dir / name).write_text(f"{secret}\n")

    def program(self, name, text):
        (self.dir / name).touch(0o700)
        (self.dir / name).write_text(text)

    def use(self, section, scheme, **settings):
        account = {"user": HOST, "password_file": "mail.password", "ca_file": self.rig.ca_file}
        self.configure(section, **{"url": self.rig.url(scheme)} | account | settings)

    def use_local(self, section, url):
        self.configure(section, url=url, user="", password_file="", ca_file="")

    def found_drill(self, blue=None):
        """Alice is red and Bob blue. Five letters are queued: three welcomes and two reports."""
        master = self.master.address
        self.host("new", "drill", "--scenario", DRILL, "--gm", master, "--password", "sesame9")
        self.gm(
            f"PLAYER ADD red {self.alice.address} PASSWORD plum42",
            f"PLAYER ADD blue {blue or self.bob.address} PASSWORD fig77",
            "START",
        )

    def read_opening(self):
        """Takes those five letters, and returns Alice's report."""
        self.master.receive()
        self.bob.expect(2)
        return next(letter for letter in self.alice.expect(2) if letter.view)

    def open_drill(self):
        """Starts the drill and a daemon. Returns Alice's opening report."""
        self.found_drill()
        self.daemon = self.start_daemon()
        return self.read_opening()

    def serve_once(self, status=0):
        self.rig.settle()
        done = self.host("serve", "--once", status=status)
        self.rig.settle()
        return done

    def status(self, expected):
        return self.host("status", status=expected).stdout

    def assert_rests(self):
        """The daemon comes to use under a tenth of a processor. One that spins never does."""

        def rests():
            before = processor_seconds(self.daemon)
            time.sleep(0.5)
            return processor_seconds(self.daemon) - before < 0.05

        wait_for(rests, "the daemon to rest", seconds=5)

    def assert_no_more_mail(self):
        self.rig.settle()
        for person in (self.master, self.alice, self.bob, self.carol):
            if person.unread():
                self.fail(person.read())

    def finish(self):
        """Stops the daemon, and checks that it sent nothing but what the test has read."""
        self.stop_daemon(self.daemon)
        self.assert_no_more_mail()
