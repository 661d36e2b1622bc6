"""Every command, from every role: those who may not give it are refused, and nothing changes."""

import re
import shutil

from conversation import Clocked, address
from harness import DRILL, compose

# Ann leads red, Cy commands its force A, and Dee is only on the team. Bob leads blue.
STRANGER, OBSERVER, MATE, COMMANDER, LEADER = "eve", "olga", "dee", "cy", "ann"
MASTER, BARRED, CARELESS = "gm", "barry", "carl"  # The last leaves out his password.

FREE = {MASTER}
MASTERS = {MASTER, BARRED}
PLAYERS = {MATE, COMMANDER, LEADER}
READERS = PLAYERS | {OBSERVER}
SEATED = READERS | MASTERS
ANYBODY = SEATED | {STRANGER, CARELESS}

# The keyword, the rest of a sample line, and who may. Each sample can follow those above it.
COMMANDS = (
    ("GAMES", "", ANYBODY),
    ("JOIN", "drill blue", ANYBODY),
    ("WATCH", "drill", ANYBODY),
    ("CREATE", "other FROM tutorial", {MASTER}),  # The operator allows no other address.
    ("HELP", "MOVE", ANYBODY),
    ("SETTINGS", "", SEATED),
    ("STATUS", "", SEATED),
    ("PLAYERS", "", SEATED),
    ("RULES", "", SEATED),
    ("CHRONICLE", "", SEATED),
    ("REPORT", "0", READERS),
    ("FORMAT", "PLAIN", READERS),
    ("ZONE", "Europe/Berlin", SEATED),
    ("NAME", "Quintus", SEATED),
    ("MESSAGE", "GM: Hello\nEND MESSAGE", SEATED),
    ("ANONYMOUS", "blue: Hello\nEND MESSAGE", PLAYERS),
    ("ORDERS", "", PLAYERS),
    ("CHECK", "HOLD A", PLAYERS),
    ("CANCEL", "Légion Dorée", PLAYERS),
    ("READY", "", PLAYERS),
    ("WAIT", "", PLAYERS),
    ("ABSENT", "UNTIL 2031-04-01", PLAYERS),
    ("VOTE", "DRAW", PLAYERS),
    ("ASSIGN", "A DEPUTY Dee", {COMMANDER, LEADER, MASTER}),
    ("LEADER", "Dee", {LEADER, MASTER}),
    ("PLAYER ADD", "blue Fay fay@example.org", FREE),
    ("PLAYER ABSENT", "Bob UNTIL 2031-04-01", MASTERS),
    ("PLAYER REPLACE", "Bob WITH Gus gus@example.org", FREE),
    ("PLAYER REMOVE", "Dee", FREE),  # Seats are open, so he could JOIN in her place.
    ("OBSERVER ADD", "hal@example.org", MASTERS),
    ("MASTER ADD", "ivy@example.org", FREE),
    ("BAR", "Carl", FREE),  # One who is barred could otherwise leave nobody free.
    ("UNBAR", "Barry", FREE),
    ("MASTER REMOVE", "Carl", FREE),
    ("BOT", "blue", FREE),
    ("BOTS", "red", FREE),
    ("DEADLINE", "EVERY 1 week", MASTERS),
    ("EXTEND", "1 day", MASTERS),
    ("HOLIDAY", "2031-05-01", MASTERS),
    ("PAUSE", "", MASTERS),
    ("RESUME", "", MASTERS),
    ("SET ZONE", "Europe/Rome", MASTERS),
    ("SET REMINDER", "2 hours", MASTERS),
    ("SET GRACE", "1 hour", MASTERS),
    ("SET EARLY", "1 hour", MASTERS),
    ("SET MISSED", "WAIT", MASTERS),
    ("SET REPLACE", "5", FREE),
    ("SET QUORUM", "10", MASTERS),
    ("SET PRESS", "TEAM", MASTERS),
    ("SET SEATS", "9", FREE),
    ("SET REVIEW", "ON", MASTERS),
    ("SET TABLETOP", "4", FREE),
    ("REPORTS", "TEXT", MASTERS),
    ("PREVIEW", "", FREE),
    ("ORDER", "blue HOLD Z", FREE),
    ("SHOW", "blue", FREE),
    ("EDIT", "FORCE Z AT 0119", FREE),
    ("RULE", "intel.range 4", FREE),
    ("LOG", "", FREE),
    ("BROADCAST", "Hello\nEND MESSAGE", MASTERS),
    ("RESEND", "ALL", MASTERS),
    ("START", "", MASTERS),
    ("PROCESS", "1", MASTERS),
    ("RELEASE", "", MASTERS),
    ("ROLLBACK", "1", FREE),
    ("UNLOCK", "", FREE),
    ("FINISH", "DRAW", FREE),
    ("BRIEF", "", PLAYERS | FREE),
    ("RESULT", "1 WINNER red", FREE),
    ("ROLL", "2", MASTERS),
    ("NEW PASSWORD", "", SEATED),
    ("FORGOT PASSWORD", "", SEATED | {CARELESS}),
    ("ADDRESS", "new@example.org", SEATED),
    ("RESIGN", "", READERS),
)
LINES = {keyword: f"{keyword} {rest}".strip() for keyword, rest, _ in COMMANDS}
MAY = {keyword: who for keyword, _, who in COMMANDS}

LOBBY = ["GAMES", "JOIN", "WATCH", "CREATE"]
ACCOUNT = ["NEW PASSWORD", "FORGOT PASSWORD", "ADDRESS", "RESIGN"]
# These need a state of their own, or leave one in which the others could not be given.
STAGED = ["START", "PROCESS", "RELEASE", "ROLLBACK", "UNLOCK", "FINISH"]
AFTERWARDS = ["CHRONICLE"]
TABLETOP = ["BRIEF", "RESULT", "ROLL"]
ORDINARY = [word for word in LINES if word not in LOBBY + ACCOUNT + STAGED + AFTERWARDS + TABLETOP]

MAIL_TABLES = {"mail_taken", "mail_in", "mail_parts", "mail_out", "questions", "tallies"}
BOOKKEEPING = {"host", "sqlite_sequence"}
MOST_SHOWN = 30
FORBIDDEN = re.compile(
    r"only (the game master|a player|a side's leader|your side's leader)|barred|needs his password"
)


class Roles(Clocked):
    def setUp(self):
        super().setUp()
        self.configure("host", creators=address(MASTER))
        self.host("new", "drill", "--scenario", DRILL, "--gm", address(MASTER))
        self.gm(
            *(f"PLAYER ADD red {name.title()} {address(name)}" for name in ("ann", "cy", "dee")),
            f"PLAYER ADD blue Bob {address('bob')}",
            f"OBSERVER ADD {address(OBSERVER)}",
            *(f"MASTER ADD {name.title()} {address(name)}" for name in (BARRED, CARELESS)),
            "BAR Barry", "ASSIGN A TO Cy", "SET SEATS 5", "SET PRESS ANONYMOUS",
        )  # fmt: skip
        self.welcomes = {}
        for letter in self.serve():
            self.welcomes.setdefault(letter.to, letter)

    def store(self):
        tables = {name for (name,) in self.sql("SELECT name FROM sqlite_schema WHERE type='table'")}
        return {
            name: self.sql(f"SELECT * FROM {name}") for name in tables - MAIL_TABLES - BOOKKEEPING
        }

    def mail(self, role, keywords):
        """With the best proof that the role has."""
        text = "\n".join(LINES[keyword] for keyword in keywords)
        welcome = self.welcomes.get(address(role))
        if role in MASTERS:
            text = re.search(r"PASSWORD \S+", welcome.text)[0] + "\n" + text
        return compose(address(role), text, welcome, quote=False, to=self.address)

    def assert_refused(self, keywords):
        batches = []
        for role in sorted(ANYBODY):
            forbidden = [keyword for keyword in keywords if role not in MAY[keyword]]
            size = len(keywords) if role == STRANGER else MOST_SHOWN
            batches += [(role, forbidden[i : i + size]) for i in range(0, len(forbidden), size)]
        # A stranger has only two replies a day.
        self.sql("DELETE FROM tallies")
        before = self.store()
        for role, batch in batches:
            self.drop(self.mail(role, batch))
        answers = self.serve()
        self.assertEqual(self.store(), before)
        self.assertEqual(self.sql("SELECT * FROM questions"), [])
        self.assertEqual([answer.to for answer in answers], [address(role) for role, _ in batches])
        for (role, batch), answer in zip(batches, answers, strict=True):
            self.assertRegex(answer.subject, "Nothing (done|filed)|No orders filed", answer)
            if batch == ["CREATE"]:
                self.assertIn("has not allowed your address", answer.words)
            elif role != STRANGER and "has yet to release" not in answer.words:
                self.assertEqual(len(FORBIDDEN.findall(answer.words)), len(batch), answer)

    def assert_accepted(self, role, keywords):
        self.drop(self.mail(role, keywords))
        letters = self.serve()
        for question in [letter for letter in letters if "CONFIRM" in letter.subject]:
            letters += self.write(address(role), "CONFIRM", question, to=self.address)
        text = "\n".join(letter.text for letter in letters if letter.to == address(role))
        self.assertEqual(re.findall(r"REFUSED\n\n(.*?)\n\n", text, re.S), [])
        for keyword in keywords:
            if keyword in LOBBY:
                self.assertIn("Done", [letter.subject for letter in letters], letters)
            else:
                self.assertIn(f"\n- {keyword}\n", text)

    def restore(self, copy):
        shutil.rmtree(self.dir)
        shutil.copytree(copy, self.dir)

    def start(self):
        self.gm("START", "ORDER red HOLD A")
        self.serve()
        self.ask(address(MATE), "HOLD Légion Dorée", self.welcomes[address(MATE)])

    def test_every_command_has_an_entry(self):
        usages = self.host("as", address(STRANGER), "HELP").stdout.splitlines()
        keywords = {
            re.match(r"[A-Z]+( (?!UNTIL)[A-Z]+(?= |$))?", usage)[0]
            for usage in usages
            if re.match("[A-Z]{3}", usage)
        }
        self.assertEqual(keywords, set(LINES))

    def test_those_who_may_not_are_refused(self):
        self.start()
        self.assert_refused([keyword for keyword in ORDINARY + ACCOUNT if MAY[keyword] != ANYBODY])
        self.assert_refused(["CREATE"])

    def test_those_who_may_are_obeyed(self):
        self.start()
        kept = shutil.copytree(self.dir, self.scratch / "kept")
        for role in sorted(SEATED):
            with self.subTest(role):
                self.assert_accepted(role, [word for word in ORDINARY if role in MAY[word]])
            self.restore(kept)
        for role, keyword in zip(
            (STRANGER, STRANGER, "fay", MASTER, BARRED, CARELESS, OBSERVER, MATE),
            LOBBY + ACCOUNT,
            strict=True,
        ):
            with self.subTest(keyword):
                self.assert_accepted(role, [keyword])

    def test_each_step_of_a_turn_is_the_game_masters_alone(self):
        self.gm("SET REVIEW ON")
        for keyword in STAGED:
            self.assert_refused([keyword])
            before = self.store()
            self.assert_accepted(BARRED if BARRED in MAY[keyword] else MASTER, [keyword])
            self.assertNotEqual(self.store(), before)
        self.assert_refused(AFTERWARDS)
        self.assert_accepted(OBSERVER, AFTERWARDS)

    def test_only_game_masters_settle_battles(self):
        self.gm(
            "EDIT FORCE Z AT 0102", "EDIT NEW FORCE Y blue 0302 4 foot",
            "SET TABLETOP 1", "START",
            "ORDER red MOVE A S", "ORDER red MOVE Légion Dorée S", "PROCESS 1",
        )  # fmt: skip
        self.serve()
        self.assert_refused(TABLETOP)
        for role, keyword in ((MATE, "BRIEF"), (MASTER, "RESULT"), (BARRED, "ROLL")):
            self.assert_accepted(role, [keyword])
        self.assertEqual(self.sql("SELECT turn FROM campaigns"), [(1,)])
