"""What each release stored opens whole, and its words still work. release.py made the fixtures."""

import gzip
import json
import shutil
from types import SimpleNamespace

import release
from conversation import Clocked
from harness import ANN, BOB, GM


def lost(old, new, path=""):
    """Where `new` lacks something of `old`. It may have more keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [at for key in old for at in lost(old[key], new.get(key, ...), f"{path}/{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [at for i, item in enumerate(old) for at in lost(item, new[i], f"{path}/{i}")]
    return [] if old == new else [path]


class Released(Clocked):
    def releases(self):
        """Puts each release's host in place, at the time when it was left."""
        folders = sorted(release.RELEASED.iterdir())
        self.assertTrue(folders)
        for folder in folders:
            record = json.loads(gzip.decompress((folder / "answers.json.gz").read_bytes()))
            for stale in self.dir.glob("galloper.db*"):
                stale.unlink()
            store = gzip.decompress((folder / "galloper.db.gz").read_bytes())
            (self.dir / "galloper.db").write_bytes(store)
            for name in ("galloper.conf", "galloper.key"):
                shutil.copyfile(folder / name, self.dir / name)
            self.set_clock(record["now"] + 60)
            yield folder, record

    def assert_whole(self, name, turns):
        self.assertEqual(lost(turns, release.answers(self, name, len(turns) - 1)), [], name)

    def test_a_loss_is_noticed(self):
        old = {"a": [1, {"b": 2}], "c": None, "d": [1]}
        self.assertEqual(lost(old, old | {"e": 3}), [])
        self.assertEqual(lost(old, {"a": [1, {"b": 3}], "d": []}), ["/a/1/b", "/c", "/d"])

    def test_every_turn_in_the_store_is_as_it_was(self):
        for _, record in self.releases():
            for name, turns in record["campaigns"].items():
                self.assert_whole(name, turns)
                self.assertEqual(lost(turns[-1]["state"]["units"], self.state(name)["units"]), [])
            settings = self.gm("SETTINGS").stdout.splitlines()
            self.assertLessEqual(set(record["settings"].splitlines()), set(settings))

    def test_every_archive_is_imported_whole(self):
        """If one is said to differ, a change of the rules needs a new version in configure.ac."""
        for folder, record in self.releases():
            for stale in self.dir.glob("galloper.*"):
                stale.unlink()
            self.host("init")
            for name, turns in record["campaigns"].items():
                self.host("import", folder / f"{name}.galloper.gz", "--gm", GM)
                self.assert_whole(name, turns)

    def test_the_work_in_hand_goes_on(self):
        for _, record in self.releases():
            sent = self.serve()
            self.assertTrue(any("queued and not yet sent" in letter.words for letter in sent))
            self.assertRegex(self.gm("STATUS").stdout, f"Robert, {BOB}")
            report = SimpleNamespace(id=record["report"], subject="Report 1")
            answer = self.ask(ANN, "STANCE A DEFEND", report, quote=False, to=self.address)
            self.assertIn("1 order filed", answer.subject)
            self.ask(GM, "GAME club\nPASSWORD sesame9\nSTATUS", to=self.address)
            self.assertIn("has been run", self.gm("RESULT 1 WINNER red", game="club").stdout)

            self.assertIn("Tue 04 Mar 2031", self.gm("STATUS").stdout)
            self.host("turn", "drill")
            state = self.state()
            self.assertEqual(state["turn"], 2)
            self.assertEqual([state["forces"][id]["stance"] for id in "AZ"], ["defend", "evade"])
            for name in ("cadet", "balkans", "crecy"):
                self.gm("ROLLBACK 2", "PROCESS 2", game=name)
                self.assertEqual(self.state(name)["turn"], 2)

    def test_every_word_is_still_known(self):
        for _, record in self.releases():
            self.assertEqual(set(record["vocabulary"]) - set(release.vocabulary(self)), set())
