"""The daemon's figures, which contrib/benchmark-host prints. Nothing here is run as a test."""

import json
import statistics
import time
from pathlib import Path

from harness import GM, HostTest, compose
from rig import LiveTest, processor_seconds


def size_of_store(host):
    return host.sql("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")[0][0]


class OverImap(LiveTest):
    def test_from_arrival_to_receipt(self):
        report = self.open_drill()
        times = []
        for _ in range(9):
            time.sleep(1)
            self.alice.send("MOVE A S", report)
            began = time.monotonic()
            while not self.alice.unread():
                time.sleep(0.005)
            times.append(time.monotonic() - began)
            self.assertIn("1 order filed", self.alice.receive().subject)
        print(f"a receipt: {statistics.median(times):.2f} s, and at worst {max(times):.2f} s")

    def test_idle(self):
        self.use("inbox", "imaps", poll_seconds=60)
        self.open_drill()
        time.sleep(5)
        before = processor_seconds(self.daemon)
        time.sleep(120)
        used = processor_seconds(self.daemon) - before
        lines = Path(f"/proc/{self.daemon.pid}/status").read_text().splitlines()
        memory = {line.split()[0]: line.split()[1] for line in lines if line.endswith("kB")}
        print(
            f"idle for 120 s: {used:.2f} s of processor time, {memory['VmRSS:']} KiB resident, "
            f"of which {memory['RssAnon:']} private"
        )


class OnMaildirs(HostTest):
    def found(self, sides, units, width):
        """A generated war that nobody can win, with a player on each side."""
        scenario = self.scratch / "war"
        size = ["--sides", sides, "--units", units, "--width", width, "--height", width]
        self.host("generate", scenario, *size, "--seed", "benchmark")
        path = scenario / "scenario.json"
        endless = json.loads(path.read_text())
        del endless["victory"]
        path.write_text(json.dumps(endless))
        self.host("new", "war", "--scenario", scenario, "--gm", GM, "--seed", "benchmark")
        seats = [f"PLAYER ADD s{n} s{n}@example.test" for n in range(1, sides + 1)]
        self.gm(*seats, "REPORTS TEXT", "START", game="war")

    def test_a_rush(self):
        self.found(1000, 20000, 142)
        self.host("bots", "war")
        orders = self.sql("SELECT side, group_concat(text, char(10)) FROM orders GROUP BY side")
        self.sql("DELETE FROM orders")
        reports = {letter.to: letter for letter in self.serve() if letter.view}
        for side, text in orders:
            self.drop(compose(f"{side}@example.test", text, reports[f"{side}@example.test"]))
        began = time.monotonic()
        self.host("serve", "--once")
        seconds = time.monotonic() - began
        receipts = self.outbox.fresh()
        self.assertEqual(sum(" filed" in letter.subject for letter in receipts), len(orders))
        print(f"a rush: {len(orders)} mails with {len(self.on_file())} orders in {seconds:.1f} s")

    def test_growth(self):
        self.found(10, 200, 30)
        sizes = []
        for turn in range(101):
            if turn:
                self.host("bots", "war")
                self.host("turn", "war")
            self.host("serve", "--once")
            sizes.append(size_of_store(self) // 1024)
        units = len(self.state("war")["units"])
        print(f"the store after 0, 50 and 100 turns: {sizes[::50]} KiB, with {units} units left")
