"""export, import and verify, on one game that has had every kind of umpiring."""

import copy
import gzip
import hashlib
import json
import random
import re
import shutil
import tempfile
import unittest
from pathlib import Path

import archives
from archives import find, part_of, set_column, span, text_of
from harness import ANN, GM, HOST, HostTest, galloper

SEED = hashlib.sha256(b"one").digest()
TURNS = 4


class Game:
    """Four turns of the tutorial, with an edit and orders for the fifth."""

    def __init__(self):
        self.scratch = Path(tempfile.mkdtemp(prefix="galloper-"))
        unittest.addModuleCleanup(shutil.rmtree, self.scratch)
        self.dir = self.scratch / "state"
        self.host("init", "--address", HOST)
        self.host("new", "war", "--scenario", "tutorial", "--gm", GM, "--seed", "one")
        self.gm(
            "REPORTS TEXT", f"PLAYER ADD rome {ANN} PASSWORD plum42", "BOT epirus",
            f"EDIT SIDE rome briefing Write to <{GM}>, or to {ANN}. Say plum42!",
            f'RULE title "Rules by {GM}"', "DEADLINE Tue Fri 20:00 Europe/Berlin",
            "SET GRACE 2 hours", "HOLIDAY 2098-12-24 TO 2098-12-26", "START",
        )  # fmt: skip
        self.gm("ORDER rome MOVE Laevinus TO Heraclea", "PROCESS 1")
        self.gm("EDIT FORCE Aemilius attrition 30", "RULE intel.range 4")
        self.gm("EDIT FORCE Milo supply 0", "EDIT UNDO", "PROCESS 2")
        self.gm("BOTS", "PROCESS 3")
        self.gm("ROLLBACK 2", "UNLOCK", "PROCESS 2")
        self.gm("BOTS", "PROCESS 3")
        self.gm("PROCESS 4")
        self.gm("EDIT MORALE rome political +3")
        self.host("as", ANN, "NAME Ann")
        self.gm("ORDER rome STANCE Aemilius EVADE")
        self.file = self.scratch / "war.gz"
        self.host("export", "war", self.file)
        self.lines = archives.read(self.file)

    def host(self, *arguments):
        return galloper("-d", self.dir, *arguments)

    def gm(self, *commands):
        return self.host("gm", "war", *commands)


def setUpModule():
    global game
    game = Game()


class Verify(unittest.TestCase):
    def setUp(self):
        self.lines = copy.deepcopy(game.lines)
        self.file = game.scratch / "forged"

    def verify(self, raw=None, status=1):
        self.file.write_bytes(text_of(self.lines) if raw is None else raw)
        done = galloper("-d", game.scratch / "nowhere", "verify", self.file, status=status)
        self.assertEqual("Verified" in done.stdout, done.returncode == 0)
        return done.stdout + done.stderr

    def test_an_umpired_game_verifies_and_its_edits_are_shown(self):
        said = self.verify(game.file.read_bytes(), status=0)
        self.assertIn(hashlib.sha256(SEED).hexdigest(), said)
        self.assertIn(f"{TURNS} of {TURNS}", said)
        self.assertIn("turn 2: RULE intel.range 4", said)
        self.assertIn("Turns with salted dice: 2", said)

    def test_it_may_be_unzipped_and_saved_by_any_editor(self):
        plain = gzip.decompress(game.file.read_bytes())
        self.assertEqual(plain, text_of(self.lines))
        self.verify(plain, status=0)
        self.verify(b"\xef\xbb\xbf" + plain.replace(b"\n", b"\r\n") + b"\r\n", status=0)
        self.verify(plain.rstrip(), status=0)
        self.verify(gzip.compress(plain[:999]) + gzip.compress(plain[999:]), status=0)

    def test_it_holds_no_address_password_or_token(self):
        plain = gzip.decompress(game.file.read_bytes()).decode()
        self.assertIn("Write to <(address)>, or to (address). Say (withheld)!", plain)
        for secret in ("@", "example.test", "plum42", "argon"):
            self.assertNotIn(secret, plain)
        galloper("-d", game.dir, "serve", "--once")
        mails = list((game.dir / "mail/out/new").iterdir())
        self.assertTrue(mails)
        for mail in mails:
            self.assertNotIn(re.search(r"Message-ID: <(\w+)", mail.read_text())[1], plain)

    def test_a_changed_state_is_named(self):
        set_column(self.lines, 3, "forces", "Pyrrhus", "attrition", 77)
        self.assertRegex(self.verify(), r'turn 3 differs.*"Pyrrhus", attrition: the archive has 77')

    def test_a_changed_start_shows_in_the_first_turn(self):
        set_column(self.lines, 0, "sides", "rome", "political", 150)
        self.assertRegex(self.verify(), r'turn 1 differs.*"rome", political')

    def test_a_changed_present_is_named(self):
        set_column(self.lines, TURNS + 1, "sides", "rome", "result", "won")
        self.assertRegex(self.verify(), r"turn 5, which has not been run, differs.*result")

    def test_a_changed_order(self):
        find(self.lines, 1, part="order", side="rome")["text"] = "HOLD Laevinus"
        self.assertRegex(self.verify(), r"turn 1 differs")

    def test_a_changed_edit(self):
        find(self.lines, 2, part="edit")["line"] = "FORCE Aemilius at 0101"
        self.assertRegex(self.verify(), r"turn 2 differs")

    def test_an_impossible_edit(self):
        find(self.lines, 2, part="edit")["line"] = "FORCE Nobody at 0101"
        self.assertRegex(self.verify(), r"turn 2 differs.*cannot be made")

    def test_a_rule_that_was_changed_with_no_edit(self):
        self.lines.remove(find(self.lines, 2, part="edit", rule=True))
        self.assertRegex(self.verify(), r"turn 2 differs.*/rules/intel/range: the archive has 4")

    def test_an_edit_that_the_log_hides(self):
        hidden = [act for act in self.lines if part_of(act) == "act" and act["turn"] == TURNS + 1]
        self.lines = [line for line in self.lines if line not in hidden]
        self.assertRegex(self.verify(), r"turn 5.*not in the game master's log")

    def test_a_changed_seed(self):
        other = hashlib.sha256(b"two").digest()
        self.lines[0]["seed"] = other.hex()
        self.assertIn("the seed does not have the hash", self.verify())
        self.lines[0]["seed_hash"] = hashlib.sha256(other).hexdigest()
        said = self.verify()
        self.assertRegex(said, r"turn \d differs")
        self.assertNotIn(hashlib.sha256(SEED).hexdigest(), said)

    def test_a_changed_salt(self):
        find(self.lines, 2, part="turn")["salt"] = "pepper"
        self.assertRegex(self.verify(), r"turn 2 differs")

    def test_a_changed_or_missing_event(self):
        event = find(self.lines, 1, rule="move.cost")
        event["cost"] += 1
        self.assertRegex(self.verify(), r"turn 1 differs.*event \d+: the archive has .*move.cost")
        self.lines.remove(event)
        self.assertRegex(self.verify(), r"turn 1 differs.*event \d+")

    def test_an_ending_that_nobody_ordered(self):
        self.lines[0]["status"] = "ended"
        self.assertIn("neither the rules nor a logged FINISH", self.verify())

    def test_dropped_and_moved_turns(self):
        third, fourth = span(self.lines, 3), span(self.lines, 4)
        head, tail = self.lines[: third.start], self.lines[fourth.stop :]
        third, fourth = ([self.lines[i] for i in turn] for turn in (third, fourth))
        for lines in (head + fourth + tail, head + fourth + third + tail):
            self.assertIn("turn 3 should be here, not turn 4", self.verify(text_of(lines)))
        third[0]["turn"], fourth[0]["turn"] = 4, 3
        self.assertIn("the state of turn 4", self.verify(text_of(head + fourth + third + tail)))
        self.assertIn(
            "cut short in turn 4",
            self.verify(text_of(head + game.lines[len(head) :][: len(third)])),
        )

    def test_a_change_that_decides_nothing_breaks_the_checksum(self):
        find(self.lines, 3, part="turn")["ran"] += 1
        self.assertIn("turn 3 has been changed", self.verify(text_of(self.lines, seal=False)))

    def test_another_version_is_unverifiable_only_where_it_differs_and_never_passes(self):
        find(self.lines, 3, part="turn")["version"] = "0.0.1"
        self.verify(status=0)
        find(self.lines, 3, segment=1)["luck"] = 99
        said = self.verify()
        self.assertRegex(said, r"turn 3 is unverifiable.*0\.0\.1")
        self.assertIn("forger", said)
        self.assertIn("3 of 4", said)
        self.assertNotIn("tampered", said)
        set_column(self.lines, 4, "sides", "rome", "military", 7)
        self.assertRegex(self.verify(), r"(?s)turn 3 is unverifiable.*turn 4 differs.*tampered")

    def test_a_damaged_file_is_refused_with_the_cause(self):
        packed = game.file.read_bytes()
        plain = gzip.decompress(packed)
        first = plain.splitlines(keepends=True)[0]
        for raw, cause in (
            (b"", "empty"),
            (b'{"format": 1}', "no archive"),
            (b"\x89PNG\0\0", "no text"),
            (packed[: len(packed) // 2], "cut short"),
            (packed[:-3], "cut short"),
            (packed[:-5] + bytes([packed[-5] ^ 1]) + packed[-4:], "damaged"),
            (packed + b"more", "damaged"),
            (plain[: len(plain) // 2].rpartition(b"\n")[0], "cut short"),
            (plain + plain, "more after"),
            (plain.replace(b'"format":1,"name"', b'"format":2,"name"'), "format 1"),
            (plain.replace(b'"name":"war"', b'"name":"../war"'), "cannot name a campaign"),
            (plain.replace(b"Europe/Berlin", b"../../etc"), "zone"),
            (plain.replace(b'"turns":4', b'"turns":1e99'), "turns: expected a whole number"),
            (first + b'{"part":"act","x":' + b"[" * 100000, "not valid JSON"),
            (gzip.compress(first + b"x" * 2**21, 1), "longer than the limit"),
        ):
            with self.subTest(cause):
                self.assertIn(cause, self.verify(raw))
        self.assertIn("No such file", galloper("verify", game.scratch / "no", status=1).stderr)

    def test_its_words_cannot_work_a_terminal(self):
        self.lines[0]["title"] = "\x1b[2Jwar"
        find(self.lines, 1, part="order")["side"] = "\x1b[2Jrome"
        self.assertNotIn("\x1b", self.verify())

    def test_no_wild_value_crashes_it(self):
        """The harness fails on a crash, and the checksums that are left make each a refusal."""
        for seed in range(12):
            lines = copy.deepcopy(game.lines)
            archives.spoil(lines, random.Random(seed))
            self.verify(text_of(lines, seal=False))


class Import(HostTest):
    def export(self, name="war"):
        self.host("export", name, self.scratch / "again.gz")
        return (self.scratch / "again.gz").read_bytes()

    def move(self, name, other):
        """Exports, verifies and imports under another name. Gives the first line."""
        self.export(name)
        before = archives.read(self.scratch / "again.gz")
        galloper("verify", self.scratch / "again.gz")
        self.host("import", self.scratch / "again.gz", "--name", other)
        self.export(other)
        before[0]["name"] = other
        self.assertEqual(text_of(before), text_of(archives.read(self.scratch / "again.gz")))
        return before[0]

    def test_it_arrives_whole_and_paused_and_plays_on_alike(self):
        said = self.host("import", game.file).stdout
        self.assertRegex(said, r"(?s)paused.*MASTER ADD.*PLAYER ADD.*RESUME")
        self.assertEqual(self.export(), game.file.read_bytes())
        self.assertEqual(self.sql("SELECT status, grace FROM campaigns"), [("paused", 7200)])
        for turn in range(1, TURNS + 1):
            asked = ("report", "war", "epirus", "--turn", turn, "--format", "json")
            self.assertEqual(self.host(*asked).stdout, game.host(*asked).stdout)

        self.gm(f"MASTER ADD {GM}", f"PLAYER ADD rome {ANN}", "RESUME", game="war")
        self.assertIn(TURNS, [letter.view["turn"] for letter in self.serve() if letter.view])
        twin = self.scratch / "twin"
        shutil.copytree(game.dir, twin)
        galloper("-d", twin, "turn", "war")
        self.host("turn", "war")
        self.assertEqual(self.state("war")["forces"]["Aemilius"]["stance"], "evade")
        self.assertEqual(
            self.host("state", "war").stdout, galloper("-d", twin, "state", "war").stdout
        )

    def test_what_a_rollback_leaves_waiting_is_kept(self):
        self.host("import", game.file)
        self.gm("ROLLBACK 1", "SET REVIEW ON", game="war")
        self.assertTrue(self.move("war", "rolled")["locked"])
        self.gm("PROCESS 1", game="rolled")
        self.assertTrue(self.move("rolled", "withheld")["withheld"])
        self.gm("SET REVIEW OFF", "RELEASE", "PROCESS 2", game="withheld")
        self.assertEqual(
            self.state("withheld")["forces"],
            json.loads(game.host("state", "war", "--turn", 2).stdout)["forces"],
        )
        self.move("withheld", "released")

    def test_games_that_are_forming_or_over_stay_so(self):
        self.host("new", "early", "--scenario", "tutorial", "--gm", GM)
        self.assertEqual(self.move("early", "early2")["status"], "forming")
        self.host("import", game.file, "--gm", GM)
        self.gm("FINISH epirus", game="war")
        self.assertEqual(self.move("war", "finished")["status"], "ended")
        self.assertEqual(self.state("finished")["sides"]["epirus"]["result"], "won")
        self.gm("ROLLBACK 4", "PROCESS 4", game="finished")
        while not self.state("finished")["ended"]:
            self.host("turn", "finished")
        self.assertEqual(self.move("finished", "fought")["status"], "ended")

    def test_a_refusal_changes_nothing(self):
        self.host("import", game.file)
        before = self.dump()
        self.assertRegex(self.host("import", game.file, status=1).stderr, r"war already.*--name")
        forged, lines = self.scratch / "forged", copy.deepcopy(game.lines)
        set_column(lines, 4, "sides", "rome", "military", 7)
        forged.write_bytes(text_of(lines))
        said = self.host("import", forged, "--name", "b", status=1).stderr
        self.assertRegex(said, r"turn 4 differs.*--unverified")
        self.host("import", game.file, "--name", "b", "--gm", "nobody", status=1)
        forged.write_bytes(text_of(lines[:-1]))
        self.host("import", forged, "--name", "b", "--unverified", status=1)
        self.assertEqual(self.dump(), before)
        forged.write_bytes(text_of(lines))
        self.host("import", forged, "--name", "b", "--unverified")

    def test_a_failed_export_spoils_no_file_and_a_name_holds_no_address(self):
        self.host("import", game.file)
        kept = self.export()
        self.sql("UPDATE turns SET packed = x'00' WHERE turn = 3")
        self.host("export", "war", self.scratch / "again.gz", status=1)
        self.assertEqual([file.read_bytes() for file in self.scratch.glob("again*")], [kept])
        said = self.gm(f"EDIT FORCE Aemilius id {ANN}", game="war", status=1)
        self.assertIn("holds a mail address", said.stdout + said.stderr)
