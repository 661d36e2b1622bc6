"""One daemon runs turn after turn by mail, and grows in neither memory nor descriptors."""

import os
import re
from pathlib import Path
from unittest import mock

from harness import ANN, BOB, GM, HostTest, compose, wait_for
from ordeal import FULL, figure

TURNS, WARM = (500, 50) if FULL else (8, 4)

# The allocator and SQLite's cache wander by a few pages. Over the full run this is 0.6 KiB a turn.
SLACK_KIB = 256


class Soak(HostTest):
    def footprint(self, daemon):
        """KiB of private memory, descriptors and children, once the daemon has gone to sleep."""
        process = Path(f"/proc/{daemon.pid}")

        def look():
            status = (process / "status").read_text()
            return (
                "sleeping" in status,
                int(re.search(r"RssAnon:\s*(\d+)", status)[1]),
                len(list((process / "fd").iterdir())),
                len((process / f"task/{daemon.pid}/children").read_text().split()),
            )

        looks = []
        wait_for(lambda: looks.append(look()) or looks[-4:] == [(True, *looks[-1][1:])] * 4, "rest")
        return looks[-1][1:]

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
        # AddressSanitizer would otherwise hold on to all that is freed.
        options = f"{os.environ.get('ASAN_OPTIONS', '')}:quarantine_size_mb=0"
        with mock.patch.dict(os.environ, ASAN_OPTIONS=options):
            daemon = self.start_daemon()
        marks = {}
        for turn in range(1, TURNS + 1):
            reports = self.play(turn, reports)
            if turn % WARM == 0:
                marks[turn] = memory, descriptors, _ = self.footprint(daemon)
                store = self.store_kib()
                figure(f"turn {turn}: {memory} KiB, {descriptors} open, store {store} KiB")
        self.stop_daemon(daemon)
        self.assertNotIn(" error ", self.daemon_log())
        for turn, (memory, descriptors, children) in marks.items():
            self.assertEqual((descriptors, children), (marks[WARM][1], 0), turn)
            self.assertLessEqual(memory, marks[WARM][0] + SLACK_KIB, marks)
