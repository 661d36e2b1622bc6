"""The first inputs of each target, made from the project's cases, samples and manual."""

import gzip
import json
import re
import subprocess
import tempfile
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from fuzzlib.tree import BUILD, ROOT, run, sources, texts_in

CASES = ROOT / "tests/cases"
SCENARIOS = ROOT / "etc/scenarios"

TIMES = """2031-03-01T20:00Z|2031-10-26 02:30 +01:00|1 March 2032 8pm|tomorrow 8pm|in 3 days
Fri 20:00 CET|1 day 12 hours|36h|week|Tue Fri 20:00 Europe/Berlin|Mon-Fri 07:30 new york
tuesdays and fridays at 8pm|daily 20:00 UTC+03:30|1 Aug 2031|29 February"""

# The cases that are seeded with every order, edit and house rule, each with its ruleset.
SAMPLES = {
    "city/occupied": "ancient",
    "civil-war/rail-ride": "civil-war",
    "imperial/army-group": "imperial",
    "medieval/dismount": "medieval",
}

# Where the mails of a scripted conversation find the campaign, if it is not simply running.
STAGES = {"tabletop": "adjourned tabletop/club", "review": "withheld", "setting-up": "forming"}

Seeds = Iterator[str | bytes]


def cases() -> Iterator[tuple[str, dict[str, Any]]]:
    for path in sources("tests/cases/**/*.json"):
        yield str(path.relative_to(CASES).with_suffix("")), json.loads(path.read_text())


def files(named: dict[str, str]) -> str:
    return "".join(f"== {name}\n{text.rstrip()}\n" for name, text in named.items())


def mail_seeds() -> Seeds:
    yield from (path.read_bytes() for path in sources("tests/mail/samples/*.eml"))
    for text in texts_in("tests/mail/read/*.c"):
        if "</" in text and "Content-Type" not in text:
            yield f"From: a@example.org\nContent-Type: text/html\n\n{text}"
        elif "\n" in text:
            yield text if re.match(r"[\w-]+: ", text) else f"From: a@example.org\n\n{text}"


def usage_seeds(name: str, case: dict[str, Any]) -> Seeds:
    """Each order as its usage has it, with the case's own names."""
    force = case["forces"][0]
    unit = force["units"][0].get("id", force["units"][0]["type"])
    names = {"force": f'"{force["id"]}"', "cell": force["at"], "spot": "7-5", "direction": "N"}
    names |= {"brigade": unit, "units": unit, "step": "S\nE", "segment": "2", "MP": "2"}
    for usage in texts_in("src/orders/forms.c"):
        if re.match(r"[A-Z]{3,} ", usage):
            words = re.findall(r"([\w-]+)(?:\|[\w|-]+)?", usage)
            yield f"== {name} {force['side']}\n{' '.join(names.get(w, w) for w in words)}\n"


def order_seeds() -> Seeds:
    for name, case in cases():
        if name in SAMPLES:
            yield from usage_seeds(name, case)
        for side in sorted({side for turn in case["turns"] for side in turn.get("orders", {})}):
            mails = (turn.get("orders", {}).get(side) for turn in case["turns"][:2])
            yield "".join(f"== {name} {side}\n" + "\n".join(mail) + "\n" for mail in mails if mail)
    for turn in json.loads((ROOT / "etc/demo.json").read_text())["turns"]:
        yield from (f"== tutorial {side}\n{text}\n" for side, text in turn["mail"].items())


def leaves(path: str, data: Any) -> Iterator[tuple[str, Any]]:
    if not isinstance(data, dict):
        yield path, data
        return
    for key, value in data.items():
        yield from leaves(f"{path}.{key}", value)


def edit_seeds(name: str, case: dict[str, Any]) -> Seeds:
    """Each form of EDIT with the case's own names, and the keys that it gives its forces."""
    side, force = case["sides"][0]["id"], case["forces"][0]
    who, at, kind = force["id"], force["at"], force["units"][0]["type"]
    edits = [
        f"FORCE {who} ADD 2 {kind}\nEDIT FORCE {who} at {at}\nEDIT FORCE {who} attrition 9",
        f"FORCE {who} REMOVE\nEDIT NEW FORCE Home Guard {side} {at} 3 {kind}\nEDIT UNDO",
        f"DEPOT {at} {side} 200\nEDIT DEPOT {at} supply +50\nEDIT DEPOT {at} REMOVE",
        f"TRACK {at} WRECK\nEDIT TRACK {at} REPAIR\nEDIT TRACK {at} OWNER {side}",
        f"FORT {at} 7-4 N {side} 2\nEDIT FORT {at} 7-4 N REMOVE",
        f"SIDE {side} treasury +40\nEDIT MORALE {side} political -5",
        f"RELATION {side} {case['sides'][-1]['id']} allied",
    ]
    edits += [f"PLACE {place['id']} OWNER {side}" for place in case.get("places", [])[:2]]
    for unit in [unit for force in case["forces"] for unit in force["units"] if "id" in unit][:2]:
        changes = [f"{key} {value}" for key, value in unit.items()] + [f"force {who}", "REMOVE"]
        edits.append("\nEDIT ".join(f"UNIT {unit['id']} {change}" for change in changes))
    yield from (f"== gm running {name}\nEDIT {edit}\n" for edit in edits)


def rule_seeds(name: str) -> Seeds:
    """Each section of the case's ruleset removed, and some of its keys set."""
    ruleset = json.loads((ROOT / f"etc/rules/{SAMPLES[name]}.json").read_text())
    for section, rules in ruleset.items():
        lines = [f"RULE {key} {one_line(value)}" for key, value in leaves(section, rules)]
        for line in [f"RULE {section} NONE", *lines[::20]]:
            yield f"== gm running {name}\n{line}\n"


def command_seeds() -> Seeds:
    for name, case in cases():
        if name in SAMPLES:
            yield from edit_seeds(name, case)
            yield from rule_seeds(name)
            yield f"== ann running {name}\nRULES\nREPORT 1\n== gm\nPREVIEW\nROLLBACK 1\n"
        for results in case["turns"][0].get("results", {}).values():
            for result in [results] if isinstance(results, str) else results:
                yield f"== gm adjourned {name}\nRESULT 1 {result}\nRESULT 2 {result}\nBRIEF\n"
    for path in sources("etc/rules/rally/*.json"):
        yield f"== gm running civil-war/rout\nRULE rally {path.stem}\n"
    yield "== gm adjourned medieval/fords\nRESULT 1 WINNER red, LOSS blue 30%\nROLL 1\n"
    for path in sources("tests/mail/conversations/*.txt"):
        stage = STAGES.get(path.stem, "running")
        steps = re.findall(r"^== (\w+) (?:writes|replies).*\n((?: .*\n)+)", path.read_text(), re.M)
        for sender, text in steps:
            text = re.sub(r"(?m)^PASSWORD.*\n", "", textwrap.dedent(text))
            yield f"== {sender} {stage}\n{text}"
    for path in sources("docs/*.md"):
        for example in re.findall(r"`((?:EDIT|RULE|RESULT|SET|DEADLINE) [^`]+)`", path.read_text()):
            yield f"== gm {STAGES['tabletop'] if 'RESULT' in example else 'running'}\n{example}\n"
    for usage in texts_in("src/host/commands/table.c"):
        if re.match(r"[A-Z]{3}", usage) and not usage.endswith("."):
            yield from (f"== {who}\n{usage}\n" for who in ("gm forming", "gm", "ann", "ann ended"))
    for time in re.split(r"[|\n]", TIMES):
        yield f"== clock\n{time}\n"
        yield f"== gm\nDEADLINE {time}\nEXTEND {time}\nHOLIDAY {time}\nSET GRACE {time}\n"


def template_seeds() -> Seeds:
    """Each template, with data that has all the names in it."""
    for path in sources("templates/**/*.mustache"):
        text = path.read_text()
        data: dict[str, Any] = dict.fromkeys(re.findall(r"{{(\w+)", text), "<é>")
        data |= dict.fromkeys(re.findall(r"{{#(\w+)", text), [1.5, {"a": None}])
        yield text + "\n" + files({"data.json": json.dumps(data)})
    partial = files({"p": "a\n {{>q}}\n{{&a.b}}", "q": "{{{.}}}", "data.json": '{"a":{"b":[1]}}'})
    for text in texts_in("tests/report/mustache_test.c"):
        if "{{" in text:
            yield f"{text}\n {{{{>p}}}}\n{partial}"


def one_line(data: Any) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def scenario_seeds() -> Seeds:
    for folder in [*sorted(SCENARIOS.iterdir()), ROOT / "tests/mail/conversations/ford"]:
        named = {path.name: path.read_text() for path in folder.glob("*.[jct]*")}
        yield files(named | {"scenario.json": one_line(json.loads(named["scenario.json"]))})
    for number, (_, case) in enumerate(cases()):
        extra = {0: "adjudicate", 4: "rulebook", 8: "pictures"}.get(number % 12)
        if extra != "adjudicate":
            case.pop("covers", None)
            case["turns"] = [{"orders": turn.get("orders", {})} for turn in case["turns"]]
        yield files({"scenario.json": one_line(case)} | ({extra: ""} if extra else {}))


def archive_seeds() -> Seeds:
    """A short campaign of the first case in each folder."""
    firsts = {name.split("/")[0]: (name, case) for name, case in reversed(list(cases()))}
    for name, case in firsts.values():
        with tempfile.TemporaryDirectory() as folder:
            galloper = (BUILD / "galloper", "-d", folder)
            run(*galloper, "init")
            path = CASES / f"{name}.json"
            run(*galloper, "new", "c", "--scenario", path, "--gm", "g@example.org")
            commands = ["REPORTS TEXT", "DEADLINE Tue 20:00", "HOLIDAY 2099-01-01", "START"]
            commands += [f"BOT {case['sides'][0]['id']}", "RULE intel.range 2"]
            for side, lines in case["turns"][0].get("orders", {}).items():
                commands += [f"ORDER {side} {line}" for line in lines]
            # A command that the case's rules refuse only makes a plainer seed.
            subprocess.run([*galloper, "gm", "c", *commands], capture_output=True)
            run(*galloper, "turn", "c")
            run(*galloper, "export", "c", f"{folder}/archive")
            yield gzip.decompress(Path(folder, "archive").read_bytes())
