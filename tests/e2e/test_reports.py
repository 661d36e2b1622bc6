"""The report as it reaches a player: its parts, its links, and its size."""

import json
import re
from html.parser import HTMLParser
from urllib.parse import parse_qs, unquote, urlsplit

from harness import ANN, BOB, DRILL, GM, HOST, HostTest, compose, galloper

CY = "cy@example.test"
DI = "di@example.test"


class Page(HTMLParser):
    """Reading one checks that its tags are balanced, and are those that mail programs keep."""

    EMPTY = frozenset({"br", "img", "meta"})
    KEPT = EMPTY | frozenset(
        "html head title body table tr td th div p h1 h2 h3 b span a ul li code".split()
    )

    def __init__(self, html):
        super().__init__()
        self.open, self.links, self.sources, self.words = [], [], [], ""
        self.feed(html)
        assert not self.open, self.open
        self.words = " ".join(self.words.split())

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        assert tag in self.KEPT, tag
        assert not any(name.startswith("on") for name in attrs) and "url(" not in str(attrs)
        if tag not in self.EMPTY:
            self.open.append(tag)
        if tag == "a":
            self.links.append(attrs["href"])
        if tag == "img":
            assert attrs["alt"]
            self.sources.append(attrs["src"])

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_data(self, data):
        self.words += data

    def bodies(self):
        found = [urlsplit(link) for link in self.links]
        assert all(url.scheme == "mailto" and unquote(url.path) == HOST for url in found)
        return [parse_qs(url.query)["body"][0].replace("\r\n", "\n") for url in found]


def legion(name, side, at, count=1, **more):
    units = [{"type": "legion", "count": count}]
    return {"id": name, "side": side, "at": at, "units": units, **more}


class Reports(HostTest):
    def scenario(self, forces, rows=("." * 8,) * 8, **more):
        scenario = {
            "title": "Trial",
            "rules": "ancient",
            "start": {"year": -218, "month": 4},
            "map": {"grid": "hex", "legend": {".": "clear", "d": "desert"}, "rows": rows},
            "sides": [{"id": "red"}, {"id": "blue"}],
            "forces": forces,
        }
        path = self.scratch / "trial.json"
        path.write_text(json.dumps(scenario | more))
        return path

    def test_the_page_has_its_parts_in_order_and_nothing_remote(self):
        forces = [legion("Mago", "red", "0101", 8), legion("Scipio", "blue", "0102", 3)]
        opening = self.start_drill(scenario=self.scenario(forces, ["dddd"] * 4))
        self.gm("DEADLINE EVERY 2 days")
        self.serve()
        self.ask(ANN, "MOVE Mago S", opening[ANN])
        report = self.turn()[ANN]
        page = Page(report.html)
        parts = ["The deadline is", "Needs attention", "Mago will run short of food", "Victory at"]
        parts += ["Dispatches", "Your forces", "Contacts", "Political morale", "Order sheet"]
        for part in parts:
            self.assertIn(part, page.words)
        places = [page.words.index(part) for part in parts]
        self.assertEqual(places, sorted(places))
        self.assertLess(report.html.index("Victory at"), report.html.index("<img"))
        self.assertLess(report.html.index("<img"), report.html.index("Dispatches"))
        self.assertEqual(sorted(page.sources), sorted(report.pictures))
        self.assertTrue(all(png.startswith(b"\x89PNG") for png in report.pictures.values()))
        self.assertRegex(report.html, r'<span style="[^"]*">\(battle\.odds: ')
        for part in ("NEEDS ATTENTION", "Mago will run short of food", "HEADLINES", "THE MAP"):
            self.assertIn(part, report.words)

    def test_a_link_files_its_order_with_the_password_or_once_confirmed(self):
        forces = [legion("Légion & Co", "red", "0101"), legion("Z", "blue", "0808")]
        report = self.start_drill(scenario=self.scenario(forces))[ANN]
        bodies = Page(report.html).bodies()
        self.assertIn('GAME drill\nTURN 1\nPASSWORD \nHOLD "Légion & Co"', bodies)
        march = next(body for body in bodies if body.endswith(" TO "))

        self.ask(ANN, march.replace("PASSWORD ", "PASSWORD plum42") + "0102")
        self.assertEqual(self.on_file(), ['MOVE "Légion & Co" TO 0102'])
        question = self.ask(ANN, march + "0103")
        self.assertIn("Reply CONFIRM", question.subject)
        self.ask(ANN, "CONFIRM", question)
        self.assertEqual(self.on_file(), ['MOVE "Légion & Co" TO 0103'])

    def test_a_forwarded_report_holds_no_secret(self):
        report = self.start_drill()[ANN]
        token = report.id.strip("<>").split("@")[0]
        for part in report.message.walk():
            content = unquote((part.get_payload(decode=True) or b"").decode("latin-1"))
            for secret in (token, "plum42", ANN, BOB, GM):
                self.assertNotIn(secret, content)
            self.assertNotIn(token, str(part["Content-ID"]))

    def test_a_page_that_is_quoted_without_any_mark_is_not_obeyed(self):
        report = self.start_drill()[ANN]
        self.assertIn("HOLD A", report.html)
        inner = re.search(r"<body[^>]*>(.*)</body>", report.html, re.S)[1]
        html = f"<html><body><div>MOVE A S</div><br>{inner}</body></html>"
        self.drop(compose(ANN, html, report, quote=False, Content_Type="text/html; charset=utf-8"))
        self.assertIn("1 order filed for", self.serve()[0].subject)
        self.assertEqual(self.on_file(), ["MOVE A S"])

    def test_names_stay_text(self):
        name = "<i>A&amp;B</i>"
        sides = [{"id": "red", "name": "<u>Red", "briefing": "<script>x</script>"}, {"id": "blue"}]
        forces = [legion(name, "red", "0101", 8), legion("Z", "blue", "0102", 3)]
        places = [{"id": "<s>Town", "at": "0102", "owner": "blue"}]
        path = self.scenario(forces, sides=sides, places=places, title='"><hr>')
        opening = self.start_drill(scenario=path)[ANN]
        self.ask(ANN, f"MOVE {name} S", opening)
        self.assertIn("<script>x</script>", Page(opening.html).words)
        for report in (opening, self.turn()[ANN]):
            for text in (name, "<u>Red", "<s>Town", '"><hr>'):
                self.assertIn(text, Page(report.html).words)

    def test_text_reports_have_no_page_and_no_picture(self):
        opening = self.start_drill()
        self.ask(BOB, "FORMAT TEXT", opening[BOB])
        reports = self.turn()
        self.assertTrue(reports[ANN].html and reports[ANN].pictures)
        self.gm("REPORTS TEXT")
        for report in (reports[BOB], self.turn()[ANN]):
            self.assertEqual((report.html, report.pictures), (None, {}))
            self.assertTrue(report.view)

    def test_players_in_one_theatre_share_a_picture_and_a_far_one_has_his_own(self):
        forces = [legion("North", "red", "0505", 3), legion("Near", "red", "0706", 2)]
        forces += [legion("Far", "red", "3535"), legion("Z", "blue", "2020")]
        self.start_drill(scenario=self.scenario(forces, ["." * 40] * 40))
        self.gm(f"PLAYER ADD red Cy {CY}", f"PLAYER ADD red Di {DI}")
        self.gm("ASSIGN Near TO Cy", "ASSIGN Far TO Di", f"ASSIGN North TO {ANN}")
        self.serve()
        reports = self.turn()
        ann, cy, di = (Page(reports[who].html).sources for who in (ANN, CY, DI))
        self.assertEqual(len(ann), 3)
        self.assertEqual(ann, cy)
        self.assertNotEqual(ann[0], di[0])
        self.assertEqual(ann[1:], di[1:])
        self.assertRegex(Page(reports[DI].html).words, "Your command Far at 3535.*The rest.*Near")
        self.assertIn("1 is Far", reports[DI].text)

    def test_a_side_of_a_thousand_units_is_not_clipped(self):
        cells = [f"{x:02}{y:02}" for x in range(1, 41) for y in range(1, 26)]
        for game, size in (("many", 1), ("some", 25), ("few", 100)):
            forces = [
                legion(f"Légion é{i}", "red", cells[i * size], size) for i in range(1000 // size)
            ]
            forces.append(legion("Z", "blue", "4040"))
            self.start_drill(game, self.scenario(forces, ["d" * 40] * 40))
            report = self.turn(game)[ANN]
            self.assertLess(len(report.page.get_payload()), 100_000)
            page = Page(report.html)
            self.assertIn("Order sheet", page.words)
            if size == 1:
                self.assertIn("more, in the attached text", page.words)
                attached = report.files[f"{game}-report-1.txt"]
                self.assertEqual(attached.splitlines(), report.text.splitlines())
            else:
                marches = [body for body in page.bodies() if body.endswith(" TO ")]
                self.assertEqual(len(marches), len(forces) - 1)

    def test_a_usual_mail_is_under_500_kb(self):
        self.host("new", "punic", "--scenario", "hannibal-218bc", "--gm", GM, "--seed", "1")
        self.gm(f"PLAYER ADD rome {ANN}", "START", game="punic")
        self.host("bots", "punic")
        report = self.turn("punic")[ANN]
        self.assertLess(len(report.raw), 500_000)
        self.assertGreater(len(report.pictures), 3)
        Page(report.html)

    def test_the_shell_gives_a_page_that_stands_alone_and_a_picture(self):
        self.start_drill(scenario=DRILL)
        page = Page(self.host("report", "drill", "red", "--format", "html").stdout)
        self.assertEqual({url[:30] for url in page.sources}, {"data:image/png;base64,iVBORw0K"})
        png = galloper("-d", self.dir, "report", "drill", "red", "--format", "png", binary=True)
        self.assertTrue(png.stdout.startswith(b"\x89PNG") and png.stdout[-8:-4] == b"IEND")
