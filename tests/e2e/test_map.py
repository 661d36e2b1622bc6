"""Drawing a scenario from the shell."""

import json
import struct
import tempfile
import unittest
from pathlib import Path

from harness import galloper


class Map(unittest.TestCase):
    def setUp(self):
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="galloper-")))
        self.file = self.scratch / "map.png"

    def draw(self, scenario, *options):
        said = galloper("map", scenario, self.file, *options).stdout
        png = self.file.read_bytes()
        self.assertEqual(png[:8], b"\x89PNG\r\n\x1a\n")
        self.assertIn("{} by {} pixels".format(*struct.unpack(">II", png[16:24])), said)
        return png

    def test_each_viewer_has_a_small_picture_that_is_the_same_every_time(self):
        viewers = [[], ["--side", "rome"], ["--side", "epirus"], ["--side", "ROME"], []]
        pictures = [self.draw("tutorial", *viewer) for viewer in viewers]
        self.assertEqual([pictures.index(picture) for picture in pictures], [0, 1, 2, 1, 0])
        self.assertLess(max(map(len, pictures)), 100_000)

    def test_it_draws_five_thousand_sides_and_names_in_any_script(self):
        names = ["Αθήνα", "Москва", "北京", "Besançon", "W" * 60]
        cells = [f"{column:02}{row:02}" for column in range(1, 21) for row in range(1, 11)]
        units = [{"type": "legion"}]
        scenario = {
            "title": "Ω " * 500,
            "rules": "ancient",
            "map": {"legend": {".": "clear"}, "rows": ["." * 20] * 10},
            "sides": [{"id": f"s{n}", "name": names[n % 5]} for n in range(5000)],
            "places": [{"id": name, "at": cells[7 * n]} for n, name in enumerate(names)],
            "forces": [
                {"id": f"f{n}", "side": f"s{n}", "at": cells[n % 200], "units": units}
                for n in range(0, 5000, 7)
            ],
        }
        path = self.scratch / "crowd.json"
        path.write_text(json.dumps(scenario))
        self.assertNotEqual(self.draw(path), self.draw(path, "--side", "s4998"))

    def test_a_failure_names_its_cause_and_exits_1(self):
        for cause, arguments in (
            ("cannot write: No such file", ["tutorial", self.scratch / "none/map.png"]),
            ("cannot write: Is a directory", ["tutorial", self.scratch]),
            ("cannot write: No space left", ["tutorial", "/dev/full"]),
            ('did you mean "rome"?', ["tutorial", self.file, "--side", "rom"]),
            ('did you mean "tutorial"?', ["tutoral", self.file]),
        ):
            with self.subTest(cause):
                done = galloper("map", *arguments, status=1)
                self.assertIn(cause, done.stderr)
                self.assertEqual(done.stdout, "")
        self.assertFalse(self.file.exists())
