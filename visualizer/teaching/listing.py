"""Code listings in which a comment such as `# @dequeue` tags a line, so that each step can light its own."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from visualizer.i18n import ENGLISH, localize, tr
from visualizer.search.arrays import Ints
from visualizer.search.events import (
    BLACK,
    ENQUEUE,
    EXAMINE,
    GRAY,
    NOBODY,
    PHASE,
    START,
    TRACE_NAMES,
    VISITS,
    Node,
)
from visualizer.search.recording import Recording
from visualizer.search.state import State

PSEUDO, PYTHON, CPP = CODE_LANGUAGES = "pseudo", "python", "cpp"


class Span(NamedTuple):
    """Some characters of a line, such as one entry of a table of offsets."""

    line: int
    start: int
    end: int
    is_refused: bool = False


class CodeStep(NamedTuple):
    """The lit lines and variables of a listing at one step. Lines count from 1."""

    lines: tuple[int, ...] = ()  # those that are lit
    values: tuple[tuple[str, str], ...] = ()  # each variable on them, with its value
    spans: tuple[Span, ...] = ()
    refusals: tuple[tuple[int, str], ...] = ()  # a line, and what was turned away there


class CodeListing:
    """A code listing that lights nothing. A subclass knows which line each step belongs to."""

    def __init__(self, source: str, language: str, title: str = "") -> None:
        self.source = source
        self.language = language
        self.title = title  # the name of a student's file, shown in place of the choice of languages
        self.text = source.replace("\r\n", "\n").expandtabs(4).removesuffix("\n")  # as it is drawn
        self.lines = self.text.split("\n")
        self.changed: Collection[int] = ()  # the lines that a mistake has changed, or that hold a fault
        self.main_loop = range(0)  # the lines to keep in sight if they fit
        self.value_rows = 2  # the room that the values need below the code
        self.note = ""  # why this is not the language that was asked for

    def during(self, state: State) -> "CodeListing":
        """Return the listing as it reads at this step. The pseudocode names each phase's own neighbours."""
        return self

    def at(self, state: State) -> CodeStep:
        return CodeStep()

    def breakpoint_line(self, line: int) -> int | None:
        """Return the line on which a click here puts a breakpoint, or None if playing could never
        stop there.
        """
        return None

    def matching_line(self, other: "CodeListing", line: int) -> int | None:
        """Return the line that does here what that line does in the other listing."""
        return line if other.source == self.source else None

    def runs(self, lines: Collection[int], recording: Recording, first: int, last: int) -> NDArray[np.bool_]:
        """Return, for each event of `recording.events(first, last)`, whether it runs one of these lines."""
        return np.zeros(len(recording.events(first, last)[0]), np.bool_)


FILE_NAMES = {PYTHON: "solution.py", CPP: "solution.cpp"}
VARIANTS = "variants.diff"
COMMENT = re.compile(r"(\s*(?:#|//) )(.+)")  # on a line of its own
_TAGS = re.compile(r"  (?:#|//) (@.*)$")
_HUNK = re.compile(r"^@@ (\w+) (.+)\n((?:[-+ ].*\n)+)", re.MULTILINE)

# A phase is tagged with its own name. Real code has no line that turns u black: it goes back to its "loop".
_EVENT_TAGS = {kind: name for kind, name in enumerate(TRACE_NAMES) if kind != START} | {BLACK: "loop"}
_SOURCE_TAGS = {GRAY: "source", ENQUEUE: "source-enqueue"}

# Each expression that a listing may hold, in any of its languages, and its value at one step.
Variables = dict[str, object]

_MOST_ITEMS = 3
_STARTS_A_NAME = r"(?<![\w.])"
_ENDS_A_NAME = r"(?!\w)"


class ListingLine(NamedTuple):
    text: str
    tags: frozenset[str] = frozenset()
    is_changed: bool = False

    @property
    def indent(self) -> str:
        return self.text.removesuffix(self.text.lstrip())

    def replaced(self, old: str, new: str) -> "ListingLine":
        if old not in self.text:
            return self
        return self._replace(text=self.text.replace(old, new), is_changed=True)

    def rewritten(self, by_tag: Mapping[str, str]) -> "ListingLine":
        """Return the line with its code replaced, if one of its tags is among those."""
        new = [code for tag, code in by_tag.items() if tag in self.tags]
        return self.replaced(self.text.strip(), new[0]) if new else self


def read_solution(kind: str, language: str, variants: Collection[str]) -> list[ListingLine]:
    """Return a kind's program with the hunks of those variants applied, and its comments translated."""
    folder = files(f"visualizer.kinds.{kind}")
    file = folder.joinpath(FILE_NAMES[language])
    if not file.is_file():
        return []
    text = file.read_text("utf-8")
    hunks = _HUNK.findall(folder.joinpath(VARIANTS).read_text("utf-8")) if variants else []
    for hunk_language, names, hunk in hunks:
        if hunk_language == language and not set(names.split()).isdisjoint(variants):
            old = "".join(line[1:] for line in hunk.splitlines(keepends=True) if line[0] != "+")
            new = "".join(line[1:] for line in hunk.splitlines(keepends=True) if line[0] != "-")
            assert text.count(old) == 1, hunk
            text = text.replace(old, new)
    return [_translated(line) for line in parsed(text)]


def parsed(source: str) -> list[ListingLine]:
    lines = []
    for text in source.splitlines():
        code, *tags = _TAGS.split(text)
        lines.append(ListingLine(code, frozenset("".join(tags).replace("@", "").split())))
    return lines


def source_of(lines: Iterable[ListingLine]) -> str:
    return "".join(line.text + "\n" for line in lines)


def _translated(line: ListingLine) -> ListingLine:
    comment = COMMENT.fullmatch(line.text)
    return line._replace(text=comment[1] + localize({ENGLISH: comment[2]})) if comment else line


class EventListing(CodeListing):
    """A listing whose lines are tagged with the events that they yield."""

    def __init__(self, lines: Sequence[ListingLine], language: str, phases: tuple[str, ...]) -> None:
        super().__init__(source_of(lines), language)
        self.phases = phases
        self._tags = {number: line.tags for number, line in enumerate(lines, 1)}
        known = {*_SOURCE_TAGS.values(), *_EVENT_TAGS.values(), *phases}
        self.events = {number: tag for number, tags in self._tags.items() for tag in tags & known}
        self.changed = {number for number, line in enumerate(lines, 1) if line.is_changed}

    def tagged(self, tag: str) -> tuple[int, ...]:
        return tuple(number for number, tags in self._tags.items() if tag in tags)

    def code_of(self, lines: Iterable[int]) -> str:
        return " ".join(self.lines[number - 1] for number in lines)

    def lit_lines(self, state: State) -> tuple[int, ...]:
        if state.kind == START:
            return self.tagged("init")
        if state.kind == PHASE:
            return self.tagged(self.phases[state.subject]) or self.tagged("init")
        if state.u == NOBODY and state.kind in _SOURCE_TAGS:
            return self.tagged(_SOURCE_TAGS[state.kind])
        lines = self.tagged(_EVENT_TAGS[state.kind])
        ends_here = state.is_last and not state.is_at_limit
        if ends_here and state.kind == EXAMINE:
            return self.tagged("sides")
        return lines + self.tagged("goal") if ends_here and state.kind in VISITS else lines

    def breakpoint_line(self, line: int) -> int | None:
        """Return a breakpoint's line.

        As in a debugger, a line of the loop that yields nothing passes its breakpoint down.
        """
        if line in self.events:
            return line
        later = (other for other in self.main_loop if other > line and other in self.events)
        return next(later, None) if line in self.main_loop else None

    def matching_line(self, other: CodeListing, line: int) -> int | None:
        tag = other.events.get(line) if isinstance(other, EventListing) else None
        if self.events.get(line) == tag and self.language == other.language:
            return line
        return next((number for number in self.events if self.events[number] == tag), None)

    def runs(self, lines: Collection[int], recording: Recording, first: int, last: int) -> NDArray[np.bool_]:
        kinds, subjects = recording.events(first, last)
        is_source = _is_about_a_source(recording, first, len(kinds))
        wanted = {self.events.get(line) for line in lines}
        hit = np.isin(kinds, [kind for kind, tag in _SOURCE_TAGS.items() if tag in wanted]) & is_source
        hit |= np.isin(kinds, [kind for kind, tag in _EVENT_TAGS.items() if tag in wanted]) & ~is_source
        for phase, name in enumerate(self.phases):
            if name in wanted:
                hit |= (kinds == PHASE) & (subjects == phase)
        return hit


def _is_about_a_source(recording: Recording, first: int, count: int) -> NDArray[np.bool_]:
    """Return, for each of those steps, whether a source turns gray or is enqueued there."""
    grays = np.concatenate([recording.source_steps(phase) for phase in range(recording.phases)])
    grays = grays[(grays >= first - 1) & (grays < first + count)]
    return np.isin(np.arange(first, first + count), np.concatenate([grays, grays + 1]))


def values_on(code: str, variables: Mapping[str, object], language: str) -> tuple[tuple[str, str], ...]:
    """Return the variables that this code mentions: plain names first, then in the order of the code."""
    places = {}
    for name in variables:
        if found := re.search(_STARTS_A_NAME + re.escape(name) + _ENDS_A_NAME, code):
            is_a_list = str(variables[name]).startswith("[")  # these are long, so they go last
            places[name] = is_a_list, not name.isidentifier(), found.start()
    return tuple(
        (name, _written(variables[name], language)) for name in sorted(places, key=places.__getitem__)
    )


def list_of(nodes: Sequence[Node] | Ints, label: Callable[[Node], str]) -> str:
    items = [label(int(node)) for node in nodes[:_MOST_ITEMS]]
    if len(nodes) > _MOST_ITEMS:
        items.append(f"… +{len(nodes) - _MOST_ITEMS:,}")
    return f"[{', '.join(items)}]"


def _written(value: object, language: str) -> str:
    if value in ("s", "u", "v"):  # a vertex that is named like a variable
        return tr("vertex {name}", name=value)
    return str(value).lower() if language == CPP and isinstance(value, bool) else str(value)
