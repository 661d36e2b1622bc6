"""One test for each file in tests/mail/conversations."""

from conversation import Conversation
from harness import TESTS


class Conversations(Conversation):
    pass


def player_of(path):
    return lambda self: self.play(path)


for script in sorted((TESTS / "mail/conversations").glob("*.txt")):
    setattr(Conversations, f"test_{script.stem.replace('-', '_')}", player_of(script))
