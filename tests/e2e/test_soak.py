"""One daemon runs turn after turn by mail, and grows in neither memory nor descriptors."""

import re
from collections import namedtuple
from itertools import pairwise
from pathlib import Path
from statistics import median

from harness import ANN, BOB, GM, compose, wait_for
from ordeal import FULL, FaultTest, figure

TURNS, STRIDE = (500, 50) if FULL else (6, 1)

# Bytes. Blocks of one size may be rounded differently as the heap is used.
SLACK = 1024

Footprint = namedtuple("Footprint", "heap private_kib descriptors children")


class Soak(FaultTest):
    def footprint(self, daemon):
        """Once the daemon has gone to sleep."""
        process = Path(f"/proc/{daemon.pid}")
        looks = []

        def is_steady():
            status = (process / "status").read_text()
            look = Footprint(
                int((self.faults / "heap").read_text()),
                int(re.search(r"RssAnon:\s*(\d+)", status)[1]),
                len(list((process / "fd").iterdir())),
                len((process / f"task/{daemon.pid}/children").read_text().split()),
            )
            looks.append("sleeping" in status and look)
            return looks[-4:] == [look] * 4

        wait_for(is_steady, "the daemon to rest")
        return looks[-1]

    def store_kib(self):
        [(pages,)], [(size,)] = self.sql("PRAGMA page_count"), self.sql("PRAGMA page_size")
        return pages * size // 1024

    def play(self, turn, reports):
        """Orders, a question, a mistake, a stranger, and the game master's word to run the turn."""
        out, back = ("S", "N") if turn % 2 else ("N", "S")
        for mail in (
            compose(ANN, f"MOVE A {out}\nSTATUS", reports[ANN]),
            compose(BOB, f"MOVE Z {back}\nMOVE nobody N", reports[BOB]),
            compose(f"stranger{turn}@example.test", "HELP"),
            compose(GM, f"PASSWORD sesame9\nPROCESS {turn}"),
        ):
            self.drop(mail)
        letters = []

        def reported():
            letters.extend(self.outbox.fresh())
            return sum(bool(letter.view) for letter in letters) == 2

        wait_for(reported, f"the reports of turn {turn}")
        for file in self.outbox.files():
            file.unlink()
        reports = {letter.to: letter for letter in letters if letter.view}
        self.assertEqual(reports[ANN].view["turn"], turn)
        self.assertEqual(reports[ANN].view["forces"]["A"]["at"], f"010{1 + turn % 2}")
        return reports

    def test_turn_after_turn(self):
        reports = self.start_drill()
        daemon = self.launch("serve")
        marks = []
        for turn in range(1, TURNS + 1):
            reports = self.play(turn, reports)
            if turn % STRIDE == 0:
                marks.append(self.footprint(daemon))
                figure(f"turn {turn}: {marks[-1]}, store {self.store_kib()} KiB")
        self.stop_daemon(daemon)
        self.assertNotIn(" error ", self.daemon_log())
        for mark in marks:
            self.assertEqual((mark.descriptors, mark.children), (marks[0].descriptors, 0), marks)
        # The store keeps a statement once it has been needed, which makes a few early steps.
        self.assertLess(median(b.heap - a.heap for a, b in pairwise(marks)), SLACK, marks)
        if FULL:
            self.assertLess(marks[-1].heap - marks[len(marks) // 2].heap, SLACK, marks)
