"""The README and the manual: their links hold, and their examples do what they say."""

import re
import shlex
import tempfile
import unittest
from pathlib import Path

from harness import galloper

ROOT = Path(__file__).resolve().parents[2]
README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^ *```\w*\n(.*?)^ *```", re.S | re.M)


def prose(page):
    return BLOCK.sub("", page.read_text())


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading).replace(" ", "-").lower() for heading in headings}


def links(page):
    """Each relative link, as its file and its anchor."""
    for link in re.findall(r'(?:\]\(|src=")([^)":]+)[)"]', prose(page)):
        name, _, anchor = link.partition("#")
        yield ((page.parent / name).resolve() if name else page), anchor


class Links(unittest.TestCase):
    def test_each_leads_to_a_heading_of_a_file_that_is_installed_with_the_manual(self):
        installed = {README, ROOT / "LICENSE", *(ROOT / "docs").rglob("*.*")}
        broken = [
            f"{page.name}: {file}#{anchor}"
            for page in PAGES
            for file, anchor in links(page)
            if file not in installed or (anchor and anchor not in anchors(file))
        ]
        self.assertEqual(broken, [])

    def test_each_page_is_linked_from_another(self):
        linked = {file for page in PAGES for file, _ in links(page) if file != page}
        self.assertEqual(set(PAGES) - linked - {README}, set())

    def test_each_page_that_a_message_or_a_comment_names_exists(self):
        named = {
            (str(file), name.decode())
            for folder in ("contrib", "etc", "schema", "src", "templates", "tests")
            for file in (ROOT / folder).rglob("*")
            if file.is_file() and "__pycache__" not in file.parts
            for name in re.findall(rb"docs/[a-z/-]+\.md", file.read_bytes())
        }
        self.assertGreater(len(named), 10)
        self.assertEqual([pair for pair in named if not (ROOT / pair[1]).exists()], [])


class Examples(unittest.TestCase):
    def setUp(self):
        self.home = self.enterContext(tempfile.TemporaryDirectory(prefix="galloper-"))

    def host(self, *words):
        return galloper("-d", self.home, *words).stdout

    def test_the_readmes_game_starts_and_its_orders_get_its_receipt(self):
        _, orders, receipt, game, *_ = BLOCK.findall(README.read_text())
        for program, *words in map(shlex.split, game.replace("\\\n", "").splitlines()):
            if program == "galloper":
                self.host(*words, *["--once"] * (words == ["serve"]))
        said = self.host("as", "one@example.org", *(f"CHECK {o}" for o in orders.splitlines()))
        self.assertNotIn("?.", said)
        parts = re.split(r"^[A-Z]+ +", receipt, flags=re.M)[1:]
        self.assertEqual(len(parts), 3)
        for part in parts:
            self.assertIn(" ".join(part.split()), " ".join(said.split()))

    def test_every_edit_and_rule_is_taken(self):
        self.host("init")
        for name, scenario in (("punic", "hannibal-218bc"), ("cadet", "civil-war-cadet")):
            self.host("new", name, "--scenario", scenario, "--gm", "gm@example.org")
        page = (ROOT / "docs/reference/edits.md").read_text()
        rows = "\n".join(re.findall(r"^\|.*", page, re.M))
        examples = re.findall(r"`((?:EDIT|RULE) [^`]+)`", rows)
        self.assertGreater(len(examples), 20)
        for line in examples:
            self.host("gm", "cadet" if re.search("TRACK|FORT|rally", line) else "punic", line)
