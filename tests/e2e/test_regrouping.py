"""Orders that build on one another, across several mails."""

import json

from harness import ANN, HostTest

SCENARIO = {
    "rules": "ancient",
    "map": {"legend": {".": "clear"}, "rows": [".."] * 12},
    "sides": [{"id": "red", "treasury": 100}, {"id": "blue"}],
    "places": [
        {"id": "Roma", "at": "0101", "owner": "red", "recruits": ["legion", "archers"], "levy": 20}
    ],
    "forces": [
        {
            "id": "A",
            "side": "red",
            "at": "0101",
            "units": [{"type": "legion", "count": 3}, {"type": "light-cavalry", "count": 2}],
        },
        {"id": "B", "side": "red", "at": "0101", "units": [{"type": "archers", "count": 2}]},
        {"id": "Z", "side": "blue", "at": "0212", "units": [{"type": "legion"}]},
    ],
}
FIRST = "SPLIT A light-cavalry AS Van\nMOVE Van S S"
FIRST_ON_FILE = ["SPLIT A light-cavalry AS Van", 'MOVE "Van" S S']


def listed(receipt):
    """The orders that a receipt gives as on file."""
    lines = receipt.text.partition("ON FILE")[2].partition("FORECAST")[0].splitlines()
    return [line[2:] for line in lines if line.startswith("- ")]


class Regrouping(HostTest):
    def setUp(self):
        super().setUp()
        path = self.scratch / "scenario.json"
        path.write_text(json.dumps(SCENARIO))
        self.report = self.start_drill(scenario=path)[ANN]

    def send(self, text):
        return self.ask(ANN, text, self.report)

    def play(self):
        """Runs the turn. Returns where each of red's forces stands, and its stacking."""
        self.host("turn", "drill")
        forces = self.state()["forces"]
        return {id: (f["at"], f["stacking"]) for id, f in forces.items() if f["side"] == "red"}

    def test_a_mail_orders_the_force_that_it_forms_and_sending_it_twice_changes_nothing(self):
        for _ in range(2):
            receipt = self.send(FIRST)
            self.assertEqual(receipt.subject, "[drill] 2 orders filed for turn 1")
            self.assertEqual(listed(receipt), FIRST_ON_FILE)
            self.assertIn("The new force is Van.", receipt.words)
        self.assertEqual(
            self.play(), {"A": ("0101", 12), "B": ("0101", 2), "Van of red": ("0103", 4)}
        )

    def test_a_second_mail_builds_on_the_first(self):
        self.send(FIRST)
        receipt = self.send("JOIN B TO Van\nMOVE Van S")
        self.assertEqual(listed(receipt), [FIRST_ON_FILE[0], 'JOIN B TO "Van"', 'MOVE "Van" S'])
        self.assertIn("at speed 12", receipt.words)
        self.assertEqual(self.play(), {"A": ("0101", 12), "Van of red": ("0102", 6)})

    def test_the_first_mail_sent_again_leaves_what_was_built_on_it(self):
        self.send(FIRST)
        self.send("JOIN B TO Van")
        self.assertNotIn("Warning", self.send(FIRST).text)
        self.assertEqual(self.play(), {"A": ("0101", 12), "Van of red": ("0103", 6)})

    def test_a_mail_replaces_the_first_and_its_receipt_says_what_that_spoils(self):
        self.send(FIRST)
        receipt = self.send("SPLIT A 1 legion AS Rear\nMOVE Rear SE")
        self.assertEqual(
            listed(receipt), ["SPLIT A 1 legion AS Rear", 'MOVE "Rear" SE', FIRST_ON_FILE[1]]
        )
        self.assertIn("will not be carried out, since you have no force", receipt.words)
        self.assertEqual(
            self.play(), {"A": ("0101", 12), "B": ("0101", 2), "Rear of red": ("0201", 4)}
        )

    def test_a_slip_replaces_nothing_and_none_takes_a_regrouping_back(self):
        self.send(FIRST)
        receipt = self.send("SPLIT A 1 legoin AS Rear\nMOVE Van S")
        self.assertIn("1 order filed, 1 refused", receipt.subject)
        self.assertEqual(listed(receipt), [FIRST_ON_FILE[0], 'MOVE "Van" S'])
        self.send("SPLIT A NONE")
        self.assertEqual(self.play(), {"A": ("0101", 16), "B": ("0101", 2)})

    def test_recruiting_is_replaced_and_taken_back_by_place_and_type(self):
        self.send("RECRUIT 3 legion AT Roma\nRECRUIT 2 archers AT Roma")
        receipt = self.send("RECRUIT 2 legion AT Roma")
        self.assertEqual(listed(receipt), ["RECRUIT 2 archers AT Roma", "RECRUIT 2 legion AT Roma"])
        receipt = self.send("RECRUIT NONE archers AT Roma")
        self.assertEqual(listed(receipt), ["RECRUIT 0 archers AT Roma", "RECRUIT 2 legion AT Roma"])
        self.assertEqual(receipt.words.count("It costs"), 1)
        self.assertIn("It costs 36.", receipt.words)
        self.assertEqual(self.play()["Roma levy of red"], ("0101", 8))
        self.assertEqual(self.state()["sides"]["red"]["treasury"], 64)
