"""Plays a scripted conversation. tests/mail/conversations/README.md gives the format."""

import json
import os
import re
import shlex
from datetime import UTC, datetime
from email import message_from_bytes, policy
from pathlib import Path
from unittest import mock

import harness
from harness import TESTS, HostTest, bounce, compose

BEGINNING = datetime(2031, 3, 3, 9, tzinfo=UTC).timestamp()
SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 604800}


def address(name):
    return f"{name}@example.org"


def steps_of(path):
    """Gives each step's line number, heading and lines."""
    steps = []
    for number, line in enumerate(path.read_text().splitlines(), 1):
        if line.startswith("== "):
            steps.append((number, line[3:].strip(), []))
        elif line.startswith("   ") or (steps and not line):
            steps[-1][2].append(line[3:])
    return steps


def with_files(raw, folder):
    message = message_from_bytes(raw, policy=policy.default)
    for path in sorted(folder.iterdir()):
        kind = ("text", "plain") if path.suffix == ".txt" else ("application", "octet-stream")
        message.add_attachment(path.read_bytes(), *kind, filename=path.name)
    return message.as_bytes()


class Clocked(HostTest):
    """A host whose clock stands where the test puts it."""

    address = "games@example.org"

    def setUp(self):
        clocked = str(Path(harness.GALLOPER).parent / "tests/clocked")
        self.enterContext(mock.patch.object(harness, "GALLOPER", clocked))
        self.enterContext(mock.patch.dict(os.environ))
        self.set_clock(BEGINNING)
        super().setUp()
        self.serve()

    def set_clock(self, when):
        self.now = int(when)
        os.environ["CONVERSATION_TIME"] = str(self.now)

    def drop(self, raw, received=None, **options):
        """A second passes with each mail, so that they have an order."""
        self.set_clock(self.now + 1)
        super().drop(raw, received or self.now, **options)


class Conversation(Clocked):
    def setUp(self):
        super().setUp()
        self.unread = []
        self.received = {}
        self.sent = {}
        self.passwords = {}

    def round(self):
        for letter in self.serve():
            name = letter.to.partition("@")[0]
            if os.environ.get("SHOW_MAIL"):
                print(letter)
            self.unread.append(letter)
            self.received.setdefault(name, []).append(letter)
            if issued := re.search(r"^  PASSWORD ([a-z]{5}-\S+)$", letter.text, re.M):
                self.passwords[name] = issued[1]

    def all_is_read(self):
        self.assertEqual(self.unread, [], "this mail is not accounted for")

    def latest(self, name, words=""):
        return [letter for letter in self.received[name] if words in letter.subject][-1]

    def writes(self, lines, name, replies, words, folder):
        self.all_is_read()
        text = re.sub(r"\{(\w+)\}", lambda found: self.passwords[found[1]], "\n".join(lines))
        answering = self.latest(name, words or "") if replies == "replies" else None
        raw = compose(address(name), text, answering, to=self.address)
        self.sent[name] = with_files(raw, TESTS.parent / folder) if folder else raw
        self.drop(self.sent[name])
        self.round()

    def gets(self, lines, names, words):
        for name in re.split(r", | and ", names):
            theirs = [letter for letter in self.unread if letter.to == address(name)]
            self.assertTrue(theirs, f"{name} got nothing; still unread: {self.unread}")
            letter = theirs[0]
            self.unread.remove(letter)
            self.assertIn(words, letter.subject, letter)
            for line in filter(None, (" ".join(line.split()) for line in lines)):
                if line.startswith("not: "):
                    self.assertNotIn(line[5:], letter.words)
                else:
                    self.assertIn(line, letter.words)

    def repeats(self, _, name):
        self.all_is_read()
        self.drop(self.sent[name])
        self.round()

    def passes_over(self, _):
        self.assertTrue(self.unread, "no mail went out")
        self.unread = []

    def bounces(self, _, name):
        self.all_is_read()
        self.drop(bounce(self.latest(name).id))
        self.round()

    def it_is(self, _, when):
        self.all_is_read()
        self.set_clock(datetime.fromisoformat(re.sub(r" ([+-])", r"\1", when)).timestamp())
        self.round()

    def time_passes(self, _, count, unit):
        self.all_is_read()
        self.set_clock(self.now + int(count) * SECONDS[unit])
        self.round()

    def sets(self, _, section, key, value):
        self.configure(section, **{key: value})

    def runs(self, lines):
        self.all_is_read()
        for line in filter(None, lines):
            self.host(*shlex.split(line)[1:], cwd=TESTS.parent)
        self.round()

    def state_has(self, _, game, pointer, value):
        found = self.state(game)
        for key in pointer.split("/")[1:]:
            found = found.get(key) if found else None
        self.assertEqual(found, json.loads(value))

    STEPS = (
        (r'(\w+) (writes|replies)(?: to "(.*)")?(?:, attaching (\S+))?', writes),
        (r'(.+) gets? "(.*)"', gets),
        (r"the last mail from (\w+) comes again", repeats),
        (r"more mail goes out", passes_over),
        (r"mail to (\w+) bounces", bounces),
        (r"it is (.+)", it_is),
        (r"(\d+) (second|minute|hour|day|week)s? pass(?:es)?", time_passes),
        (r"the operator sets (\w+)\.(\w+) = (.*)", sets),
        (r"the operator runs", runs),
        (r"the state of (\S+) has (/.*) = (.+)", state_has),
    )

    def take_step(self, heading, lines):
        for pattern, act in self.STEPS:
            if found := re.fullmatch(pattern, heading):
                return act(self, lines, *found.groups())
        raise AssertionError("there is no such step")

    def play(self, path):
        for number, heading, lines in steps_of(path):
            try:
                self.take_step(heading, lines)
            except (AssertionError, LookupError) as fault:
                raise AssertionError(f"{path.name}:{number}: {heading}: {fault}") from None
        self.all_is_read()
