"""A word ladder: change one letter at a time. A state is a word."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from visualizer.i18n import Listing, Message, tr

from .problem import WORD, WORDS, BuiltInProblem, Parameter, ParameterError


def changed_place(before: str, after: str) -> int:
    """Return the index of the letter in which two neighbours differ."""
    return next(index for index, letter in enumerate(after) if letter != before[index])


@dataclass(frozen=True)
class WordLadder(BuiltInProblem):
    rule = "words"
    title = Message("Word ladder")
    statement = Message(
        "Turn one word into another. A move changes one letter, and must give a word of the list."
    )
    move_rule = Message("A move changes one letter, to make a word of the list.")
    parameters = (
        Parameter("start", Message("Start word"), WORD),
        Parameter("goal", Message("Goal word"), WORD, is_optional=True),
        Parameter("words", Message("Words"), WORDS),
    )

    start: str
    goal: str | None
    words: tuple[str, ...]

    def neighbours(self, word: str) -> Iterator[str]:
        for i, old in enumerate(word):
            head, tail = word[:i], word[i + 1 :]
            for new in self.alphabet:
                other = head + new + tail
                if new != old and other in self.listed:
                    yield other

    def __post_init__(self) -> None:
        if self.goal is not None and len(self.goal) != len(self.start):
            raise ParameterError("goal", Message("the goal must have as many letters as the start."))

    @classmethod
    def example(cls) -> Self:
        return cls("cold", "warm", ("cord", "card", "ward", "warm", "word", "worm", "bold", "corn"))

    @cached_property
    def listed(self) -> frozenset[str]:
        """The words that are as long as the start. No move leads to another."""
        return frozenset(word for word in self.words if len(word) == len(self.start))

    @cached_property
    def alphabet(self) -> list[str]:
        return sorted(set("".join(self.listed)))

    @property
    def most_states(self) -> int:
        return len(self.listed | {self.start})

    def move_name(self, before: str, after: str) -> str:
        place = changed_place(before, after)
        return f"{before[place]}→{after[place]}"

    def parse(self, name: str) -> str | None:
        return name if name == self.start or name in self.listed else None

    def conventions(self) -> list[str]:
        return [
            tr("A move changes one letter, to one of: {words}.", words=Listing(sorted(self.listed), most=40)),
            tr("Try the first letter first, and its replacements in alphabetical order."),
        ]

    def warnings(self) -> list[Message]:
        if self.goal is not None and self.parse(self.goal) is None:
            return [
                Message("the goal “{word}” is not among the words, so no move leads to it.", word=self.goal)
            ]
        return []
