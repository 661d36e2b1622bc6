"""The chronicle, and the mail that brings it and the archive."""

import base64
import hashlib
import json
import os
import re
from html.parser import HTMLParser

from harness import ANN, BOB, DRILL, GM, HostTest, galloper

OLGA = "olga@example.test"
NASTY = "</script><!--<img src=x onerror='a'>&\"{{x}}"


class Page(HTMLParser):
    """Its tags, its text, and the data of its scripts."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.text, self.data = [], "", []
        self.feed(html)
        *self.turns, self.board = self.data

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        if self.cdata_elem is None:
            self.text += data
        elif self.tags[-1][1].get("type") == "application/json":
            self.data.append(json.loads(data))


class Chronicle(HostTest):
    def page(self, source="drill", *options):
        self.host("chronicle", source, self.scratch / "page.html", *options)
        self.html = (self.scratch / "page.html").read_text()
        return Page(self.html)

    def found(self, scenario=DRILL, *commands):
        self.host("new", "drill", "--scenario", scenario, "--gm", GM, "--seed", "one")
        self.gm("REPORTS TEXT", *commands, "START")

    def test_it_shows_the_truth_and_what_each_side_saw(self):
        self.found("tutorial", "BOT rome", "BOT epirus")
        self.gm("EDIT MORALE rome political +3")
        while not self.state()["ended"]:
            self.host("turn", "drill")
        page = self.page()
        labels, battles = page.board["labels"], 0

        def placed(pieces):
            return sorted(labels[str(piece[0])] for piece in pieces)

        self.assertEqual(len(page.turns), self.state()["turn"] + 1)
        for turn, (truth, _, rome) in enumerate(page.turns):
            state = json.loads(self.host("state", "drill", "--turn", turn).stdout)
            view = self.host("report", "drill", "rome", "--turn", turn, "--format", "json")
            view = json.loads(view.stdout)
            for pieces, known in ((truth, state), (rome, view)):
                cells = sorted(force["at"] for force in known["forces"].values())
                self.assertEqual(placed(pieces.get("forces", [])), cells)
            self.assertEqual(placed(rome.get("chits", [])), sorted(view.get("contacts", {})))
            self.assertEqual(("sight" in truth, "sight" in rome), (False, True))
            battles += any(event["rule"] == "battle.odds" for event in view.get("events", []))
            if turn:
                morale = state["sides"]["rome"]["morale"]["political"]
                self.assertRegex(self.html, rf'data-side="1" points="[^"]* {turn},{morale}[ "]')
        self.assertTrue(battles)
        self.assertGreaterEqual(len(re.findall(r"Battle (at|near) ", page.text)), battles)
        self.assertIn("Pyrrhus marched", page.text)
        self.assertIn("The operator, EDIT", page.text)
        self.assertIn(hashlib.sha256(b"one").hexdigest(), page.text)

        whole = self.html
        self.host("export", "drill", self.scratch / "drill.gz")
        self.dir = self.scratch / "nowhere"
        self.page(self.scratch / "drill.gz")
        self.assertEqual(self.html, whole)

    def test_text_stays_text_and_nothing_is_fetched(self):
        scenario = json.loads(DRILL.read_text())
        scenario["title"] = scenario["forces"][0]["id"] = NASTY
        scenario["sides"][0] |= {"name": NASTY, "briefing": NASTY}
        scenario["places"] = [{"id": NASTY, "at": "0102"}]
        (self.scratch / "nasty.json").write_text(json.dumps(scenario))
        self.found(self.scratch / "nasty.json", f"EDIT SIDE blue briefing {NASTY}")
        self.gm("BOTS", "PROCESS 1")
        page = self.page()
        self.assertNotIn("<img", self.html)
        self.assertNotIn("<!--", self.html)
        self.assertGreater(page.text.count(NASTY), 5)
        self.assertEqual((page.board["names"][1], page.board["places"][0][1]), (NASTY, NASTY))
        self.assertIn(NASTY, [force[4] for force in page.turns[1][0]["forces"]])
        self.assertNotRegex(self.html, r"innerHTML|https?:|@import")
        for _, attributes in page.tags:
            self.assertFalse({"src", "onerror"} & set(attributes))
            self.assertRegex(attributes.get("href", "#"), r"^(#|data:image/png;)")
        self.assertNotIn(hashlib.sha256(b"one").hexdigest(), self.html)

    def test_of_many_sides_the_best_and_the_named_are_followed(self):
        size = ("--sides", 12, "--units", 24, "--width", 12, "--height", 12, "--seed", "a")
        galloper("generate", self.scratch / "many", *size)
        self.found(self.scratch / "many")

        def followed(*options):
            tags = self.page("drill", *options).tags
            return {int(a["data-side"]) for tag, a in tags if tag == "button" and "data-side" in a}

        best = followed()
        self.assertEqual(len(best), 8)
        other = min(set(range(12)) - best)
        self.assertIn(other, followed("--side", sorted(self.state()["sides"])[other]))
        self.assertIn("The other 4 are on the map", self.html)

    def end(self):
        seats = (f"PLAYER ADD red {ANN}", f"PLAYER ADD blue {BOB}", f"OBSERVER ADD {OLGA}")
        self.found(DRILL, *seats)
        self.reports = {letter.to: letter for letter in self.serve()}
        self.gm("PROCESS 1")
        self.serve()

    def keepsakes(self, letters):
        return {letter.to: letter for letter in letters if "chronicle of" in letter.subject}

    def test_at_the_end_everybody_is_mailed_both_and_can_ask_again(self):
        self.end()
        early = self.ask(OLGA, "CHRONICLE", self.reports[OLGA])
        self.assertIn("only with the final reports", early.words)
        self.gm("FINISH red")
        letters = self.keepsakes(self.serve())
        self.assertEqual(set(letters), {GM, ANN, BOB, OLGA})
        files = letters[OLGA].files
        self.assertIsNone(letters[OLGA].view)
        self.assertIn("Won by red", Page(files["drill-chronicle.html"]).text)
        (self.scratch / "mailed.gz").write_bytes(files["drill.galloper.gz"])
        promised = re.search(r"[0-9a-f]{64}", self.reports[ANN].text)[0]
        self.assertIn(promised, galloper("verify", self.scratch / "mailed.gz").stdout)

        again = self.write(OLGA, "CHRONICLE\n" * 4, letters[OLGA])
        self.assertEqual([letter.files for letter in again if letter.files], [files] * 3)
        self.assertIn("3 chronicles in a day", again[-1].words)

    def test_an_ending_that_is_withheld_or_taken_back_lifts_no_fog(self):
        self.found("tutorial", f"PLAYER ADD rome {ANN}", "SET REVIEW ON")
        while not self.state()["ended"]:
            self.host("turn", "drill")
        last = self.state()["turn"]
        self.assertFalse(self.keepsakes(self.serve()))
        self.host("as", ANN, "CHRONICLE", status=1)
        self.gm("RELEASE", f"ROLLBACK {last}")
        self.assertFalse(self.keepsakes(self.serve()))
        self.gm("SET REVIEW OFF", f"PROCESS {last}")
        self.assertEqual(set(self.keepsakes(self.serve())), {GM, ANN})

    def test_what_is_too_large_or_broken_is_left_out_and_the_game_still_ends(self):
        self.end()
        self.override("chronicle/page", "{{> chronicle/page}}")
        self.gm("FINISH red")
        letter = self.keepsakes(self.serve())[ANN]
        self.assertEqual(list(letter.files), ["drill.galloper.gz"])
        self.assertIn("galloper chronicle drill", letter.words)

        self.override("chronicle/page", base64.b64encode(os.urandom(750)).decode() * 6999)
        letter = self.keepsakes(self.write(ANN, "CHRONICLE", letter))[ANN]
        self.assertEqual(list(letter.files), ["drill-chronicle.html"])
        self.assertIn("galloper export drill", letter.words)
        self.assertLess(len(letter.raw), 10_000_000)
