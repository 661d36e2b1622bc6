"""The command line, the configuration, the templates and the demonstration."""

import json
import re
import sqlite3
from contextlib import closing

from harness import ANN, DRILL, GM, TESTS, HostTest, Mailbox, compose, galloper


class CommandLine(HostTest):
    def test_every_command_has_help_and_a_place_in_the_manual(self):
        names = re.findall(r"^  ([a-z]+) ", galloper("--help").stdout, re.M)
        manual = (TESTS.parent / "docs/hosting.md").read_text()
        self.assertIn("adjudicate", names)
        for name in names:
            usage = galloper(name, "--help").stdout
            self.assertIn(f"usage: galloper [-d DIR] {name}", usage)
            for word in (f"`{name}", *re.findall(r"^  (--[a-z-]+)", usage, re.M)):
                self.assertIn(word, manual)

    def test_bad_usage_exits_2_and_refused_input_1_and_neither_changes_anything(self):
        self.start_drill()
        self.host("new", "unstarted", "--scenario", DRILL, "--gm", GM)
        before = self.dump()
        new = ["new", "g", "--scenario", "tutorial", "--gm"]
        for status, cause, arguments in (
            (2, "say what to do", []),
            (2, 'did you mean "serve"?', ["sevre"]),
            (2, 'did you mean "--once"?', ["serve", "--onec"]),
            (2, "needs --gm ADDR", ["new", "g", "--scenario", "tutorial"]),
            (2, "--gm needs a value", new),
            (2, "one argument too many", ["state", "drill", "more"]),
            (2, "text, html, json or png", ["report", "drill", "red", "--format", "pdf"]),
            (2, "a turn's number", ["report", "drill", "red", "--turn", "x"]),
            (2, "say list", ["mail", "burn"]),
            (64, "one argument too many", ["deliver", "x"]),
            (65, "no mail", ["deliver"]),
            (1, "a state directory already", ["init"]),
            (1, "not a mail address", [*new, "nobody"]),
            (1, "one word", [*new, GM, "--password", "two words"]),
            (1, "cannot name a campaign", ["new", "a b", *new[2:], GM]),
            (1, "called DRILL already", ["new", "DRILL", *new[2:], GM]),
            (1, 'did you mean "tutorial"?', ["new", "g", "--scenario", "tutoral", "--gm", GM]),
            (1, 'did you mean "drill"?', ["state", "dril"]),
            (1, "has not started", ["turn", "unstarted"]),
            (1, 'no side "green"', ["report", "drill", "green"]),
            (1, "turn 5 of drill has not been run", ["report", "drill", "red", "--turn", "5"]),
            (1, "No such file", ["extract", self.scratch / "none.eml"]),
            (1, "exists already", ["backup", self.dir / "galloper.db"]),
        ):
            with self.subTest(arguments):
                done = self.host(*arguments, status=status)
                self.assertIn(cause, done.stderr)
                self.assertEqual((done.stdout, self.dump()), ("", before))

    def test_without_a_state_directory_nothing_is_made_and_a_mail_server_keeps_its_mail(self):
        nowhere = self.scratch / "nowhere"
        self.assertIn("galloper init", galloper("-d", nowhere, "status", status=1).stderr)
        galloper("-d", nowhere, "deliver", stdin=compose(ANN, "HOLD A"), status=75)
        galloper("-d", nowhere, "init", "--address", "nonsense", status=1)
        self.assertFalse(nowhere.exists())

    def test_a_bad_configuration_names_its_line_and_does_not_stop_deliveries(self):
        (self.dir / "galloper.conf").write_text(
            "[host]\naddress = a@b.test\n[inbox]\npol_seconds = 5\n"
        )
        self.assertIn(
            'galloper.conf: line 4: unknown key "pol_seconds"; did you mean "poll_seconds"?',
            self.host("serve", "--once", status=1).stderr,
        )
        self.host("deliver", stdin=compose(ANN, "HOLD A"))
        self.assertEqual(self.sql("SELECT state FROM mail_in"), [("new",)])

    def test_adjudicate_prints_the_result_and_exits_1_on_a_false_expectation(self):
        result = json.loads(galloper("adjudicate", DRILL).stdout)
        self.assertEqual(set(result["turns"][0]), {"segments", "state", "events", "views"})
        wrong = self.scratch / "wrong.json"
        wrong.write_text(DRILL.read_text().replace('"0103"', '"0104"'))
        done = galloper("adjudicate", wrong, status=1)
        self.assertIn('/state/forces/A/at: expected "0104", but found "0103"', done.stderr)
        self.assertEqual(json.loads(done.stdout), result)
        self.assertIn("is sound", galloper("check", wrong).stdout)

    def test_extract_and_render(self):
        mail = self.scratch / "mail.eml"
        mail.write_bytes(compose(f"Ann <{ANN}>", "HOLD A\n\n> MOVE A S"))
        read = json.loads(galloper("extract", mail).stdout)
        self.assertEqual(
            (read["kind"], read["from"], read["text"].strip()), ("human", ANN, "HOLD A")
        )

        for name, text in (
            ("t", "{{> p}}!"),
            ("p.mustache", "{{x}}"),
            ("d", '{"x": "<"}'),
            ("bad", "\n{{#x}}"),
        ):
            (self.scratch / name).write_text(text)
        render = ["render", "t", "d", "--partials", "."]
        self.assertEqual(galloper(*render, cwd=self.scratch).stdout, "<!")
        self.assertEqual(galloper(*render, "--html", cwd=self.scratch).stdout, "&lt;!")
        self.assertIn("line 2", galloper("render", "bad", "d", cwd=self.scratch, status=1).stderr)


class Store(HostTest):
    def test_a_campaign_keeps_its_own_copy_of_its_scenario(self):
        path = self.scratch / "drill.json"
        path.write_text(DRILL.read_text())
        reports = self.start_drill(scenario=path)
        path.unlink()
        self.ask(ANN, "MOVE A S", reports[ANN])
        self.assertEqual(self.turn()[ANN].view["forces"]["A"]["at"], "0102")

    def test_a_newer_store_and_a_strange_file_are_refused_untouched(self):
        self.sql("PRAGMA user_version = 999")
        self.assertIn("format 999", self.host("status", status=1).stderr)
        (self.dir / "galloper.db").write_text(
            "not a database, but long enough to look like one" * 9
        )
        self.assertIn("not a database", self.host("status", status=1).stderr)


class Templates(HostTest):
    def test_an_operator_can_replace_any_template_and_add_partials(self):
        reports = self.start_drill()
        self.override("events/move.cost", "{{force}} trudged to {{at}}{{> club/cheer}}")
        self.override("club/cheer", ", hurrah!")
        self.ask(ANN, "MOVE A S", reports[ANN])
        self.assertIn("A trudged to 0102, hurrah!", self.turn()[ANN].text)

    def test_orders_are_filed_though_their_forecast_fails(self):
        reports = self.start_drill()
        self.override("parts/forecast", "{{> parts/forecast}}")
        self.assertIn("No forecast could be made", self.ask(ANN, "MOVE A S", reports[ANN]).text)
        self.assertEqual(self.on_file(), ["MOVE A S"])

    def test_a_broken_template_is_named_and_runs_no_turn(self):
        self.start_drill()
        self.override("report", "fine\n{{#forces}}")
        self.assertRegex(self.host("turn", "drill", status=1).stderr, r"report\.mustache.* line 2")
        self.assertEqual(self.sql("SELECT turn FROM campaigns"), [(0,)])


class Demo(HostTest):
    def test_the_demo_plays_the_tutorial_to_its_end_by_mail(self):
        out = self.scratch / "demo"
        printed = " ".join(galloper("demo", "--out", out).stdout.split())
        for part in ("move Laevinus to", "ON FILE FOR TURN 2", "SEGMENT 3", "To start a real game"):
            self.assertIn(part, printed)
        views = [letter.view for letter in Mailbox(out / "mail/out").all() if letter.view]
        early = {event["rule"] for view in views if view["turn"] <= 3 for event in view["events"]}
        self.assertLessEqual(
            {"supply.attrition", "supply.depot", "intel.sight", "battle.odds"}, early
        )
        self.assertTrue(views[-1]["ended"])
        with closing(sqlite3.connect(out / "galloper.db")) as db:
            for table in (
                "units",
                "forces",
                "depots",
                "morale_history",
                "intelligence_chits",
                "orders",
            ):
                self.assertTrue(db.execute(f"SELECT * FROM {table}").fetchall(), table)
            self.assertEqual(db.execute("PRAGMA foreign_key_check").fetchall(), [])
            refused = db.execute("SELECT note FROM mail_in WHERE note NOT LIKE '% 0 refused%'")
            self.assertEqual(len(refused.fetchall()), 1, "only the slip that is shown")
        self.assertIn("state directory already", galloper("demo", "--out", out, status=1).stderr)
