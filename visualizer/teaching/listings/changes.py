"""The mistakes that any search can make, as changes to a real program. The changed program still runs."""

import re
from collections.abc import Callable

from ..listing import CPP, PYTHON
from .tagged import Line

Change = Callable[[list[Line], str], list[Line]]

# What the listings call a neighbour, and the same for the node that was dequeued.
_NAMES_OF_U = {"v": "u", "nr": "r", "nc": "c", "nk": "k"}
_ALWAYS = {PYTHON: "if True:", CPP: "if (true) {"}


def replacing(*pairs: tuple[str, str]) -> Change:
    def change(lines: list[Line], language: str) -> list[Line]:
        for old, new in pairs:
            lines = [line.replaced(old, new) for line in lines]
        return lines

    return change


def _mark_late(lines: list[Line], language: str) -> list[Line]:
    mark = [line for line in lines if "mark" in line.tags][-1].text.strip()
    mark = re.sub(r"\w+", lambda word: _NAMES_OF_U.get(word[0], word[0]), mark)
    last_of_dequeue = [line for line in lines if "dequeue" in line.tags][-1]
    changed = []
    for line in lines:
        changed.append(_commented_out(line, language) if "mark" in line.tags else line)
        if line is last_of_dequeue:
            changed.append(Line(line.indent + mark, line.tags, is_changed=True))
    return changed


def _commented_out(line: Line, language: str) -> Line:
    sign = "# " if language == PYTHON else "// "
    return line.replaced(line.text, line.indent + sign + line.text.strip())


def _never_mark(lines: list[Line], language: str) -> list[Line]:
    return [
        line.replaced(line.text.strip(), _ALWAYS[language]) if "examine" in line.tags else line
        for line in lines
    ]


COMMON_CHANGES: dict[str, Change] = {
    "stack": replacing(
        ("popleft()", "pop()"), ("<queue>", "<stack>"), ("queue<", "stack<"), ("q.front()", "q.top()")
    ),
    "late-mark": _mark_late,
    "no-mark": _never_mark,
}
