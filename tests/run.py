"""Runs every test, as `make check` does, and ends with one line of totals.

usage: run.py BUILD [PATTERN]

Each unit suite, shell script and end-to-end class is a job, and PATTERN picks jobs by name. Several
run at once (TEST_JOBS says how many), and each one's output is shown when it ends, with its cost.
A unit test that cannot run here passes, after printing one line that starts with "skipped: ".
"""

import multiprocessing
import os
import re
import subprocess
import sys
import tempfile
import time
import unittest
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, as_completed
from functools import partial
from pathlib import Path

TESTS = Path(__file__).resolve().parent
CHECK_TOTALS = re.compile(r"^\d+%: Checks: (\d+), Failures: (\d+), Errors: (\d+)$", re.M)

# The longest jobs begin first, so that none is left to run alone at the end.
LONGEST = re.compile(r"Limits|Conversations|ClockChanges|test_live_|mail/transport/|layers")

# Filled before the workers are forked, so that a name is all that they need be sent.
jobs: dict[str, Callable[[], Counter[str]]] = {}


def run(*command: str | Path, **environment: str) -> tuple[str, bool]:
    """Shows a command's output; returns it, and whether the command succeeded."""
    done = subprocess.run(
        command,
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    print(done.stdout, end="")
    return done.stdout, done.returncode == 0


def lines_starting(start: str, output: str) -> int:
    return sum(line.startswith(start) for line in output.splitlines())


def tally(passed: int, failed: int, skipped: int, succeeded: bool) -> Counter[str]:
    """A run that crashed, or found no test, is a failure even if it reported none."""
    if not succeeded or passed + skipped == 0:
        failed = max(failed, 1)
    return Counter(passed=passed, failed=failed, skipped=skipped)


def unit_tests(program: Path, suite: str) -> Counter[str]:
    output, succeeded = run(program, CK_RUN_SUITE=suite)
    totals = CHECK_TOTALS.findall(output)
    checks, failures, errors = map(int, totals[-1] if totals else (0, 0, 0))
    skipped = lines_starting("skipped: ", output)
    return tally(checks - failures - errors - skipped, failures + errors, skipped, succeeded)


def shell_tests(name: str) -> Counter[str]:
    output, succeeded = run("sh", TESTS / name)
    return tally(lines_starting("ok ", output), lines_starting("not ok ", output), 0, succeeded)


class Result(unittest.TextTestResult):
    """Counts passes, which cannot be worked out once subtests or class fixtures have failed."""

    passed = 0

    def addSuccess(self, test: unittest.TestCase) -> None:
        super().addSuccess(test)
        self.passed += 1


def end_to_end_tests(suite: unittest.TestSuite) -> Counter[str]:
    result = unittest.TextTestRunner(sys.stdout, verbosity=2, resultclass=Result).run(suite)
    assert isinstance(result, Result)
    failed = len(result.failures) + len(result.errors)
    return tally(result.passed, failed, len(result.skipped), result.wasSuccessful())


def cases_in(suite: unittest.TestSuite) -> Iterator[unittest.TestCase]:
    for test in suite:
        yield from cases_in(test) if isinstance(test, unittest.TestSuite) else [test]


def find_jobs(build: Path) -> None:
    classes: dict[str, unittest.TestSuite] = defaultdict(unittest.TestSuite)
    for case in cases_in(unittest.defaultTestLoader.discover(str(TESTS / "e2e"))):
        classes[f"{type(case).__module__}.{type(case).__name__}"].addTest(case)
    unit = build / "tests/unit"
    suites = subprocess.check_output([unit, "--list"], text=True).splitlines()
    if not classes or not suites:
        sys.exit("run.py: the unit or the end-to-end tests are missing")
    jobs.update({name: partial(end_to_end_tests, suite) for name, suite in classes.items()})
    jobs.update({name: partial(unit_tests, unit, name) for name in suites})
    jobs.update({name: partial(shell_tests, name) for name in ("layers.sh", "manifest.sh")})


def processor_seconds() -> float:
    return sum(os.times()[:4])


def work(name: str) -> tuple[str, Counter[str]]:
    """Does a job in a worker. Returns all that it and its children printed, and its totals."""
    began, used = time.monotonic(), processor_seconds()
    with tempfile.TemporaryFile("w+", errors="replace") as output:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(output.fileno(), stream.fileno())
        totals = jobs[name]()
        sys.stdout.flush()
        output.seek(0)
        cost = f"{time.monotonic() - began:.1f} s, {processor_seconds() - used:.1f} s of CPU"
        return f"== {name} ({cost})\n{output.read()}", totals


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    build = Path(sys.argv[1]).resolve()
    os.environ["GALLOPER"] = str(build / "galloper")
    os.environ.setdefault("MAILRIG_ROOT", str(TESTS.parent / "build/servers"))
    find_jobs(build)
    names = [name for name in jobs if re.search("".join(sys.argv[2:]), name)]
    if not names:
        sys.exit(f"run.py: no job is named like {sys.argv[2]}")
    names.sort(key=lambda name: not LONGEST.search(name))

    # More than there are processors, since many tests only wait.
    workers = int(os.environ.get("TEST_JOBS") or len(os.sched_getaffinity(0)) + 2)
    totals: Counter[str] = Counter()
    failed = []
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("fork"))
    try:
        begun = {pool.submit(work, name): name for name in names}
        for job in as_completed(begun):
            output, counts = job.result()
            print(output, flush=True)
            totals += counts
            if counts["failed"]:
                failed.append(begun[job])
    finally:
        pool.shutdown(cancel_futures=True)
    for name in failed:
        print(f"failed: {name}")
    print(f"{totals['passed']} passed, {totals['failed']} failed, {totals['skipped']} skipped")
    sys.exit(1 if totals["failed"] else 0)


if __name__ == "__main__":
    main()
