"""Reads JSON value by value, so that every complaint names the file and the path of its cause."""

import difflib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path


class Refusal(Exception):
    """Bad input, with a text that a game master can act on."""


def suggestion(word: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(word, sorted(known), n=1)
    return f'; did you mean "{close[0]}"?' if close else ""


def read_text(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise Refusal(f"cannot read {file}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise Refusal(f"{file}: save this as UTF-8") from None


@dataclass(frozen=True)
class Node:
    """A JSON value and where it stands. A key that is absent has the value None."""

    value: object
    path: str

    @staticmethod
    def load(file: Path) -> "Node":
        try:
            return Node(json.loads(read_text(file)), f"{file}: ")
        except json.JSONDecodeError as error:
            raise Refusal(f"{file}:{error.lineno}: this is not JSON: {error.msg}") from None

    @property
    def given(self) -> bool:
        return self.value is not None

    def refusal(self, text: str) -> Refusal:
        return Refusal(f"{self.path.removesuffix(': ')}: {text}")

    def expected(self, what: str) -> Refusal:
        return self.refusal(f"expected {what}" if self.given else f"this is missing; give {what}")

    def _object(self) -> dict[str, object]:
        if self.given and not isinstance(self.value, dict):
            raise self.expected("an object")
        return self.value if isinstance(self.value, dict) else {}

    def __getitem__(self, key: str) -> "Node":
        return Node(self._object().get(key), f"{self.path}/{key}")

    def members(self) -> dict[str, "Node"]:
        return {key: self[key] for key in self._object()}

    def allow(self, *keys: str) -> None:
        """Refuses any other key, save "note", which stands in for JSON's missing comments."""
        for key in self._object():
            if key not in keys and key != "note":
                raise self[key].refusal("unknown key" + suggestion(key, keys))

    def items(self) -> list["Node"]:
        if not self.given:
            return []
        if not isinstance(self.value, list):
            raise self.expected("a list")
        return [Node(item, f"{self.path}/{i}") for i, item in enumerate(self.value)]

    def text(self, usual: str | None = None) -> str:
        value = self.value if self.given else usual
        if not isinstance(value, str):
            raise self.expected("a text in quotes")
        return value

    def mark(self) -> str:
        if not isinstance(self.value, str) or len(self.value) != 1 or self.value.isspace():
            raise self.expected("one character in quotes")
        return self.value

    def flag(self) -> bool:
        if self.given and not isinstance(self.value, bool):
            raise self.expected("true or false")
        return bool(self.value)

    def number(self, least: float, most: float, usual: float | None = None) -> float:
        value = self.value if self.given else usual
        if isinstance(value, bool) or not isinstance(value, int | float):
            raise self.expected("a number")
        if not least <= value <= most:
            raise self.expected(f"a number from {least:g} to {most:g}")
        return value
