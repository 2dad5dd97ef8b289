"""The files `solution.py` and `solution.cpp`, in which a comment such as `# @dequeue` tags a line."""

import re
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from visualizer.i18n import ENGLISH, localize
from visualizer.model.registry import KINDS

from ..listing import CPP, PYTHON

FILE_NAMES = {PYTHON: "solution.py", CPP: "solution.cpp"}
COMMENT = re.compile(r"(\s*(?:#|//) )(.+)")  # on a line of its own
_TAGS = re.compile(r"  (?:#|//) (@.*)$")


class Line(NamedTuple):
    text: str
    tags: frozenset[str] = frozenset()
    is_changed: bool = False

    @property
    def indent(self) -> str:
        return self.text.removesuffix(self.text.lstrip())

    def replaced(self, old: str, new: str) -> "Line":
        if old not in self.text:
            return self
        return self._replace(text=self.text.replace(old, new), is_changed=True)


def read_solution(kind: str, language: str) -> list[Line]:
    """With its comments in the current language."""
    return [_translated(line) for line in _read(kind, language)]


def source_of(lines: Iterable[Line]) -> str:
    return "".join(line.text + "\n" for line in lines)


@cache
def _read(kind: str, language: str) -> list[Line]:
    text = files(KINDS[kind]).joinpath(FILE_NAMES[language]).read_text("utf-8")
    return [_parsed(line) for line in text.splitlines()]


def _parsed(text: str) -> Line:
    tags = _TAGS.search(text)
    if tags is None:
        return Line(text)
    return Line(text[: tags.start()], frozenset(tags[1].replace("@", "").split()))


def _translated(line: Line) -> Line:
    comment = COMMENT.fullmatch(line.text)
    return line._replace(text=comment[1] + localize({ENGLISH: comment[2]})) if comment else line
