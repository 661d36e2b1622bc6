"""The source tree, and the fuzzer's build in it."""

import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent.parent
BUILD = ROOT / "build/fuzz"


def run(*command: str | Path, cwd: Path = ROOT) -> str:
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def sources(*patterns: str) -> list[Path]:
    return sorted(path for pattern in patterns for path in ROOT.glob(pattern) if path.is_file())


def texts_in(*patterns: str) -> Iterator[str]:
    """The texts of C files, with those that stand side by side joined."""
    literal = r'"(?:[^"\\\n]|\\.)*"'
    for path in sources(*patterns):
        code = re.sub(r"^#include.*|'\\?.'", "", path.read_text(), flags=re.M)
        for texts in re.findall(rf"(?:{literal}\s*)+", code):
            text = "".join(part[1:-1] for part in re.findall(literal, texts))
            yield text.replace("\\r", "\r").replace("\\n", "\n").replace('\\"', '"')
