"""Makes a release's fixtures, in tests/released/VERSION. Run it once, and never change them after.

usage: python3 tests/e2e/release.py

They are a small host in the middle of its work, each campaign's archive, and the answers that the
release gave. test_released.py holds every later version to them.
"""

import gzip
import json
import re
import shutil
import unittest

from conversation import Clocked
from harness import ANN, BOB, GM, TESTS, compose, galloper

RELEASED = TESTS / "released"
CY = "cy@example.test"

# Each campaign's scenario, the sides of Ann and Bob, and how many turns bots play.
CAMPAIGNS = {
    "drill": (TESTS / "cases/drill.json", "red", "blue", 0),
    "club": (TESTS / "cases/tabletop/club.json", "red", "blue", 0),
    "pyrrhus": ("tutorial", "rome", "epirus", 2),
    "cadet": ("civil-war-cadet", "usa", "csa", 3),
    "balkans": ("balkans-1877", "russia", "turkey", 2),
    "crecy": ("crecy-1346", "england", "france", 2),
}


def words_of(help_text):
    """The capitals with which each line of usage begins."""
    return set(re.findall(r"^(?:- )?([A-Z]+(?: [A-Z]+\b(?!\|))*)\b", help_text, re.M))


def vocabulary(host):
    """Every shell command with its flags, and every command and order of the mail."""
    words = set()
    for command in re.findall(r"^  ([a-z]+)  ", galloper("--help").stdout, re.M):
        flags = re.findall(r"--[a-z-]+", galloper(command, "--help").stdout)
        words |= {command, *(f"{command} {flag}" for flag in flags)}
    for name in CAMPAIGNS:
        report = host.host("report", name, CAMPAIGNS[name][1], "--turn", 0).stdout
        words |= words_of(report.partition("ORDERS THAT YOU CAN GIVE")[2])
    commands = host.host("as", ANN, "HELP", "--game", "drill").stdout + host.gm("HELP").stdout
    return sorted(words | words_of(commands))


def answers(host, name, turns):
    """The true state and Ann's view, after each turn."""
    side = CAMPAIGNS[name][1]
    return [
        {
            "state": json.loads(host.host("state", name, "--turn", turn).stdout),
            "view": json.loads(
                host.host("report", name, side, "--turn", turn, "--format", "json").stdout
            ),
        }
        for turn in range(turns + 1)
    ]


class Release(Clocked):
    def found(self, name):
        scenario, first, second, turns = CAMPAIGNS[name]
        self.host("new", name, "--scenario", scenario, "--gm", GM, "--password", "sesame9")
        self.gm(
            f"PLAYER ADD {first} Ann {ANN} PASSWORD plum42",
            f"PLAYER ADD {second} Bob {BOB} PASSWORD fig77",
            "REPORTS TEXT", "START", game=name,
        )  # fmt: skip
        for _ in range(turns):
            self.host("bots", name)
            self.host("turn", name)

    def leave_work_in_hand(self):
        """Gives the id of a report that Ann may still answer."""
        self.gm("FINISH DRAW", game="pyrrhus")
        self.gm("SET TABLETOP 5", "ORDER red MOVE Van S", "PROCESS 1", game="club")
        self.gm(f"PLAYER ADD red Cy {CY}", "ASSIGN A TO Cy", "RULE intel.range 4")
        self.gm("EDIT FORCE Z attrition 2", "PROCESS 1", "DEADLINE Tue Fri 20:00 Europe/Berlin")
        self.gm("HOLIDAY 2031-08-01 TO 2031-08-14", "SET GRACE 2 hours")
        to_ann = [letter for letter in self.serve() if letter.to == ANN]
        report = next(letter for letter in to_ann if "[drill] Report 1" in letter.subject)
        self.ask(BOB, "GAME drill\nPASSWORD fig77\nSTANCE Z EVADE", to=self.address)
        self.gm("BROADCAST This was queued and not yet sent.")
        unread = compose(BOB, "GAME drill\nPASSWORD fig77\nNAME Robert", to=self.address)
        self.host("deliver", stdin=unread)
        return report.id

    def runTest(self):
        folder = RELEASED / galloper("--version").stdout.split()[-1]
        folder.mkdir(parents=True)
        for name in CAMPAIGNS:
            self.found(name)
        record = {"report": self.leave_work_in_hand(), "now": self.now, "campaigns": {}}
        record |= {"vocabulary": vocabulary(self), "settings": self.gm("SETTINGS").stdout}
        for name in CAMPAIGNS:
            record["campaigns"][name] = answers(self, name, self.state(name)["turn"])
            self.host("export", name, folder / f"{name}.galloper.gz")
        self.sql("VACUUM")
        self.sql("PRAGMA wal_checkpoint(TRUNCATE)")
        store = (self.dir / "galloper.db").read_bytes()
        (folder / "galloper.db.gz").write_bytes(gzip.compress(store))
        (folder / "answers.json.gz").write_bytes(gzip.compress(json.dumps(record).encode()))
        for name in ("galloper.conf", "galloper.key"):
            shutil.copyfile(self.dir / name, folder / name)


if __name__ == "__main__":
    unittest.main(defaultTest="Release")
