"""The report as it reaches a player: its parts, its links, and its size."""

import json
import os
import re
import signal
import struct
import unittest
from contextlib import suppress
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import parse_qs, unquote, urlsplit

from harness import ANN, BOB, DRILL, GM, HOST, TESTS, HostTest, compose, galloper, wait_for

CY = "cy@example.test"
DI = "di@example.test"
ED = "ed@example.test"

LONG_BRIEFINGS = ("Привет, мир. " * 40 + "\n") * 100 + "Finis", "word " * 30_000 + "Finis"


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
        if tag == "table":
            assert "table-layout:fixed" in attrs["style"], "a long word would widen the page"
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


class Wording(unittest.TestCase):
    def test_the_history_of_morale_has_words_for_each_cause_that_a_dispatch_has(self):
        told, listed = (
            set(re.findall(r"#cause_(\w+)", (TESTS.parent / "templates/parts" / name).read_text()))
            for name in ("cause.mustache", "causes.mustache")
        )
        self.assertIn("field_battle", told)
        self.assertEqual(told - listed, set())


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
        opening = self.start_drill(scenario=self.scenario(forces, ["dddd"] * 4), seed="1")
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

    def test_no_long_text_or_list_makes_the_page_too_large(self):
        forces = [legion("A", "red", "0101"), legion("Z", "blue", "0808")]
        staff = [{"type": "leader", "id": f"Général très important {i}"} for i in range(3000)]
        cells = [f"{x:02}{y:02}" for x in range(1, 41) for y in range(1, 41)]
        towns = [
            {"id": f"Municipium éloigné {at}", "at": at, "owner": "red", "levy": 8}
            | {"recruits": ["legion", "heavy-foot", "light-foot"]}
            for at in cells[:-1]
        ]
        realm = {"rows": ["." * 40] * 40, "places": towns}
        briefed = [[{"id": "red", "briefing": text}, {"id": "blue"}] for text in LONG_BRIEFINGS]
        rich = [{"id": "red", "treasury": 9}, {"id": "blue"}]
        for game, ending, more in (
            ("lines", "Finis", {"sides": briefed[0]}),
            ("line", "Finis", {"sides": briefed[1]}),
            ("staff", "important 2999", {"forces": [forces[0] | {"units": staff}]}),
            ("levies", "éloigné 4039, 8", {"forces": forces[:1], "sides": rich} | realm),
        ):
            with self.subTest(game):
                path = self.scenario(**{"forces": forces} | more)
                report = self.start_drill(game, path)[ANN]
                self.assertLess(len(report.page.get_payload()), 100_000)
                self.assertIn("Move\u2026", Page(report.html).words)
                self.assertIn("This page is abridged", report.html)
                self.assertIn(ending, " ".join(report.files[f"{game}-report-0.txt"].split()))

    def test_a_page_that_cannot_be_written_costs_only_itself(self):
        self.start_drill()
        for template, cause in (
            ("{{> html/report}}", "does a partial include itself?"),
            ("\n", "gives an empty page"),
            ("<p>Hurrah!</p>" * 9000, "even when abridged"),
        ):
            self.override("html/report", template)
            report = self.turn()[ANN]
            self.assertEqual((report.html, report.pictures), (None, {}))
            self.assertTrue(report.view and "ORDER SHEET" in report.text)
            self.assertRegex(self.log, f"no-page .*{re.escape(cause)}")
            refusal = self.host("report", "drill", "red", "--format", "html", status=1)
            self.assertIn(cause, refusal.stderr)

    def test_a_forecast_that_fails_costs_only_its_warnings(self):
        self.start_drill(
            scenario=self.scenario([legion("Mago", "red", "0101", 30)], ["dd"]), seed="1"
        )
        self.assertIn("will run short", self.host("report", "drill", "red").stdout)
        self.override("parts/setback", "{{> parts/setback}}")
        report = self.turn()[ANN]
        self.assertTrue(report.html and "will run short" not in report.words)
        self.assertRegex(self.log, r"no-forecast .*parts/setback")

    def test_a_turn_that_crashes_is_run_again_with_plain_reports(self):
        self.start_drill(
            scenario=self.scenario([legion("Mago", "red", "0101", 30)], ["dd"]), seed="1"
        )
        daemon = self.start_daemon()
        snare = self.dir / "templates/snare.mustache"
        snare.parent.mkdir()
        os.mkfifo(snare)
        self.drop(compose(GM, "PASSWORD sesame9\nPROCESS 1"))

        def turn_in_snare():
            children = Path(f"/proc/{daemon.pid}/task/{daemon.pid}/children").read_text().split()
            with suppress(OSError):
                return [c for c in children if "--if-due" in Path(f"/proc/{c}/cmdline").read_text()]

        [child] = wait_for(turn_in_snare, "the turn")
        os.kill(int(child), signal.SIGSTOP)
        snare.unlink()
        os.kill(int(child), signal.SIGKILL)
        [report] = wait_for(lambda: [r for r in self.outbox.fresh() if r.to == ANN], "the report")
        self.stop_daemon(daemon)
        self.assertEqual((report.view["turn"], report.html), (1, None))
        self.assertNotIn("will run short", report.words)
        self.assertRegex(self.daemon_log(), "turn-tried-again .*crashed with signal 9")
        self.assertIn("will run short", self.turn()[ANN].html)

    def test_no_button_is_offered_for_a_force_of_another_player(self):
        forces = [legion(name, "red", "0101") for name in ("Free", "Left", "Right")]
        self.start_drill(scenario=self.scenario(forces))
        self.gm(*(f"PLAYER ADD red {who}" for who in (f"Cy {CY}", f"Di {DI}", f"Ed {ED}")))
        self.gm("ASSIGN Left TO Cy", "ASSIGN Right TO Di")
        self.serve()
        reports = self.turn()
        for who, names in ((ANN, "Free Left Right"), (CY, "Free Left"), (ED, "Free")):
            page = Page(reports[who].html)
            offered = set(re.findall(r"(?:MOVE|HOLD) (\w+)", "\n".join(page.bodies())))
            self.assertEqual(offered, set(names.split()))
            self.assertIn("Right at 0101", page.words)

    def test_every_warning_is_somewhere_in_the_report(self):
        forces = [legion(f"Host{i}", "red", f"0{i}01", 30) for i in range(1, 9)]
        report = self.start_drill(scenario=self.scenario(forces, ["d" * 8]))[ANN]
        for words in (report.words, Page(report.html).words):
            self.assertIn("And 2 more, below the forces.", words)
            self.assertEqual(len(set(re.findall(r"Host\d will run short", words))), 8)

    def test_no_pay_day_is_foretold_beyond_the_last_turn(self):
        sides = [{"id": "red", "treasury": 0}, {"id": "blue"}]
        for game, last, foretold in (("long", 24, True), ("short", 1, False)):
            forces = [legion("A", "red", "0101"), legion("Z", "blue", "0808")]
            start = {"year": -218, "month": 5}
            path = self.scenario(forces, sides=sides, start=start, victory={"last_turn": last})
            report = self.start_drill(game, path)[ANN]
            self.assertEqual("opens with taxes" in report.words, foretold)

    def test_a_side_that_leaves_is_not_told_that_the_game_is_over_until_it_is(self):
        sides = [{"id": side} for side in ("red", "blue", "green")]
        forces = [legion(f"Host{i}", side["id"], f"0{2 * i + 1}01") for i, side in enumerate(sides)]
        path = self.scenario(forces, sides=sides, victory={"last_turn": 2})
        self.ask(ANN, "CONCEDE red", self.start_drill(scenario=path)[ANN])
        self.assertIn("you are out of the war", self.turn()[ANN].subject)
        self.assertIn("the game is over", self.turn()[ANN].subject)

    def test_an_army_at_sea_is_not_said_to_be_besieging(self):
        ships = [{"type": "warship", "count": 4}]
        forces = [legion("A", "red", "0101"), legion("Ships", "red", "0101", units=ships)]
        places = [{"id": "Home", "at": "0101", "owner": "red", "port": True}]
        places += [{"id": "Goal", "at": "9001", "owner": "blue", "port": True, "walls": 1}]
        strait = {"grid": "hex", "legend": {".": "clear", "~": "sea"}, "rows": [f".{'~' * 88}."]}
        opening = self.start_drill(scenario=self.scenario(forces, map=strait, places=places))
        receipt = self.ask(ANN, "EMBARK A ON Ships\nMOVE Ships TO Goal\nBESIEGE A", opening[ANN])
        self.assertIn("3 orders filed", receipt.subject, receipt)
        report = self.turn()[ANN]
        self.assertIn("aboard Ships", report.words)
        self.assertNotIn("Besieging the place", report.words)

    def test_the_pictures_of_a_tall_map_fit_a_phone(self):
        report = self.start_drill(
            scenario=self.scenario([legion("A", "red", "0101")], ["..."] * 60)
        )
        for png in report[ANN].pictures.values():
            width, height = struct.unpack(">II", png[16:24])
            self.assertLess(height, 2 * width)

    def test_no_line_of_the_text_runs_into_the_next(self):
        """A partial that stands alone on a line takes that line's end away, and must bring one."""
        folder = TESTS.parent / "templates"
        for path in folder.rglob("*.mustache"):
            for name in re.findall(r"^ *\{\{> (?!html/)(\S+)\}\}\n", path.read_text(), re.M):
                self.assertTrue((folder / f"{name}.mustache").read_text().endswith("\n"), name)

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
