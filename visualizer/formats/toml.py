"""The project's own puzzle file."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from difflib import get_close_matches
from typing import Any, TypeVar

from visualizer import limits
from visualizer.errors import PuzzleError, printable
from visualizer.i18n import Localized, Message
from visualizer.kinds.bubbles import reader as bubbles
from visualizer.kinds.city import reader as city
from visualizer.kinds.maze import reader as maze
from visualizer.kinds.maze.rules import FLOOR, Maze
from visualizer.model.puzzle import Pause, Puzzle
from visualizer.search.events import EVENT_NAMES

from .grids import cells, check_size
from .source import Line, Source, narrow, quoted
from .toml_syntax import Route, offset_of, parse

VERSION = 1
COMMON_KEYS = ("format", "kind", "title", "note", "pause")
KEYS = {
    "graph": ("directed", "order", "start", "goal", "edges", "vertices"),
    "bubbles": ("board", "shot"),
    "city": ("map", "signals"),
    "maze": ("map", "goal", "diagonal"),
}
_PAUSE_KEYS = ("event", "node", "from", "phase", "name", "note")
_NAME = r""""(?:[^"\\\n]|\\.){1,200}+"|[0-9]++"""
_EDGE = rf"\[(?<!= \[) *+({_NAME}), *+({_NAME})[],]"
# Finding a place means scanning the file, so a flood of warnings is cut short.
_MOST_WARNINGS = 20

T = TypeVar("T")


class _Table:
    """A table of the file, whose keys are read in any case and whose errors have a place."""

    def __init__(self, source: Source, values: dict[str, Any], route: Route = ()) -> None:
        self.source = source
        self.values = {key.lower(): value for key, value in values.items()}
        self.route = route
        if len(self.values) < len(values):
            twice = next(key for key in values if key.lower() != key)
            raise self.error(Message("{key} is given twice. Keep one.", key=quoted(twice)), twice)

    def error(self, message: Message, *route: str | int) -> PuzzleError:
        return self.source.error(message, offset_of(self.source.text, self.route + route))

    def warn(self, message: Message, *route: str | int) -> None:
        if len(self.source.notes) < _MOST_WARNINGS:
            line = self.error(message, *route).line
            warning = Message("line {line}: {warning}", line=line, warning=message)
            self.source.notes[repr(self.route + route)] = warning

    @contextmanager
    def at(self, *route: str | int) -> Iterator[None]:
        try:
            yield
        except PuzzleError as error:
            raise self.error(error.message, *route) from None

    def warn_of_unknown(self, known: Sequence[str]) -> None:
        for key in [key for key in self.values if key not in known][:_MOST_WARNINGS]:
            if self.route and key in KEYS["graph"] + KEYS["bubbles"] + KEYS["city"] + KEYS["maze"]:
                self.warn(_misplaced(key), key)
                continue
            near = get_close_matches(key[:40], known, 1, 0)[0]
            message = Message(
                "the key {key} is unknown, and was ignored. The nearest is “{near}”.",
                key=quoted(key),
                near=near,
            )
            self.warn(message, key)

    def get(self, key: str, kind: type[T], example: str, default: T | None = None) -> T:
        """The value of a key, which is required unless it has a default."""
        value = self.values.get(key, default)
        if value is None:
            near = get_close_matches(key, [other[:40] for other in self.values], 1, 0.7)
            message = Message(
                "“{key}” is missing. Add a line such as {key} = {example}", key=key, example=example
            )
            raise self.error(message, *near)
        if not isinstance(value, kind):
            raise self.wrong(key, example)
        return value

    def wrong(self, key: str, example: str, *inside: str | int) -> PuzzleError:
        message = Message(
            "this value does not suit “{key}”. Write it like {example}", key=key, example=example
        )
        return self.error(message, key, *inside)

    def name(self, key: str) -> str | None:
        value = self.values.get(key)
        if value is not None and not _is_name(value):
            raise self.wrong(key, '"A"')
        return None if value is None else str(value)

    def text(self, key: str) -> Localized:
        value: Localized = self.values.get(key, "")
        if not all(
            isinstance(part, str) for part in (value.values() if isinstance(value, dict) else [value])
        ):
            raise self.wrong(key, '"…" / { en = "…", zh = "…" }')
        return value

    def cell(self, key: str) -> str:
        value = self.get(key, object, "[3, 3]")
        if isinstance(value, list) and len(value) == 2 and all(map(_is_name, value)):
            return f"{value[0]},{value[1]}"
        if not isinstance(value, str):
            raise self.wrong(key, "[3, 3]")
        return value

    def grid(self, key: str, reader: Callable[[list[Line]], T]) -> T:
        """What a reader makes of a multi-line string, with its errors moved to their place in the file."""
        texts = narrow(self.get(key, str, '"""…"""')).split("\n")
        lines = [Line(index, text) for index, text in enumerate(texts) if cells(Line(index, text))]
        try:
            check_size(len(lines), len(cells(lines[0])) if lines else 0, Line(0, ""))
            return reader(lines)
        except PuzzleError as error:
            start = offset_of(self.source.text, (key,))
            line, column = self.source.place(start)
            if self.source.text.startswith(('"""\n', "'''\n"), start):
                line, column = line + 1 + (error.line or 0), error.column or 1
            raise PuzzleError(error.message, line, column) from None


def _is_name(value: object) -> bool:
    return isinstance(value, str) or (type(value) is int and abs(value) < 10**100)


def _misplaced(key: str) -> Message:
    return Message(
        "“{key}” was not read as a setting, since it is inside a table. Move it to the top.", key=key
    )


def read(source: Source) -> list[Puzzle]:
    if len(source.text) > limits.VERTICES:
        from .builder import check_marks  # imported on use, since a city must do without numpy

        check_marks(source, edge=_EDGE)
    top = _Table(source, parse(source))
    version = top.get("format", int, str(VERSION), VERSION)
    if version > VERSION:
        message = Message(
            "this file is in a newer format than {known}, the last that this bfsviz reads. Upgrade bfsviz.",
            known=VERSION,
        )
        raise top.error(message, "format")
    if version < 1:
        raise top.wrong("format", str(VERSION))
    kind = narrow(top.get("kind", str, '"graph"')).strip().lower()
    if kind not in KEYS:
        message = Message("there is no kind {kind}. Use graph, bubbles, city or maze.", kind=quoted(kind))
        raise top.error(message, "kind")
    top.warn_of_unknown(COMMON_KEYS + KEYS[kind])
    puzzle = {"graph": _graph, "bubbles": _bubbles, "city": _city, "maze": _maze}[kind](top)
    return [replace(puzzle, title=top.text("title"), note=top.text("note"), pauses=_pauses(top, puzzle))]


def _graph(top: _Table) -> Puzzle:
    from .builder import GraphBuilder, check_order, number

    builder = GraphBuilder(top.source)
    vertices = top.values.get("vertices", {})
    if isinstance(vertices, list) and all(map(_is_name, vertices)):
        vertices = {str(name): [] for name in vertices}
    if not isinstance(vertices, dict):
        raise top.wrong("vertices", "{ A = [0, 1], B = [] }")
    edges = top.get("edges", list, '[["A", "B"]]', [] if vertices else None)
    for name, place in vertices.items():
        numbers = isinstance(place, list) and all(type(part) is float or _is_name(part) for part in place)
        if not numbers or len(place) not in (0, 2) or None in map(number, place):
            if name in KEYS["graph"] + COMMON_KEYS:
                raise top.error(_misplaced(name), "vertices", name)
            raise top.wrong("vertices", "A = [0, 1] / B = []", name)
        with top.at("vertices", name):
            node = builder.vertex(name)
        if place:
            builder.place(node, *place)
    for index, edge in enumerate(edges):
        if not (isinstance(edge, list) and len(edge) in (2, 3) and all(map(_is_name, edge[:2]))):
            raise top.wrong("edges", '[["A", "B"], ["B", "C"]]', index)
        if len(edge) == 3:
            if type(edge[2]) not in (int, float):
                raise top.wrong("edges", '[["A", "B"], ["B", "C"]]', index, 2)
            top.source.note_weights()
        try:
            builder.edge(str(edge[0]), str(edge[1]))
        except PuzzleError as error:
            raise top.error(error.message, "edges", index) from None
    directed, order = top.get("directed", bool, "true", False), top.get("order", str, '"listed"', "ascending")
    with top.at("order"):
        order = check_order(order.lower())
    if not builder.nodes and top.source.options.unfinished:
        from visualizer.kinds.graph.rules import Graph

        return Graph.of([], directed=directed, order=order)
    with top.at("edges"):
        graph = builder.graph(directed, order=order)
    for key in ("start", "goal"):
        if (name := top.name(key)) is not None:
            with top.at(key):
                node = graph.find(name)
            graph = graph.with_start(node) if key == "start" else graph.with_goal(node)
    return graph


def _bubbles(top: _Table) -> Puzzle:
    def board(lines: list[Line]) -> Puzzle:
        width = len(cells(lines[0]))
        # The even rows of a board one cell wide are blank lines.
        height = len(lines) if width > 1 else 2 * len(lines) - (not top.values["board"].endswith("\n\n"))
        return bubbles.board(lines, width, height)

    puzzle = top.grid("board", board)
    if top.values.get("shot") == [] and top.source.options.unfinished:
        return puzzle
    shot = top.cell("shot")
    with top.at("shot"):
        return puzzle.with_start(puzzle.find(shot))


def _city(top: _Table) -> Puzzle:
    needs_home = not top.source.options.unfinished
    town = top.grid("map", lambda lines: city.town(lines, len(cells(lines[0])), needs_home))
    words = top.get("signals", list, '["NORTH", "WEST"]', [])
    with top.at("signals"):
        city.check_signals(town, len(words), Line(0, ""))
    signals = []
    for index, word in enumerate(words):
        if not isinstance(word, str):
            raise top.wrong("signals", '["NORTH", "WEST"]', index)
        with top.at("signals", index):
            signals.append(city.direction(narrow(word).strip()))
    return replace(town, signals=tuple(signals))


def _maze(top: _Table) -> Puzzle:
    def drawing(lines: list[Line]) -> Maze:
        drawn = maze.drawing(lines)
        may_wait = top.source.options.unfinished and FLOOR not in "".join(drawn.rows)
        return drawn if may_wait else maze.with_default_start(drawn, lines[0])

    puzzle = top.grid("map", drawing)
    if "goal" in top.values:
        goal = top.cell("goal")
        with top.at("goal"):
            puzzle = puzzle.with_goal(puzzle.find(goal))
    return replace(puzzle, diagonal=top.get("diagonal", bool, "true", False))


def _pauses(top: _Table, puzzle: Puzzle) -> tuple[Pause, ...]:
    pauses = []
    for index, values in enumerate(top.get("pause", list, "[[pause]]", [])):
        if not isinstance(values, dict):
            raise top.wrong("pause", "[[pause]]", index)
        table = _Table(top.source, values, ("pause", index))
        table.warn_of_unknown(_PAUSE_KEYS)
        event = table.get("event", str, '"dequeue"').lower()
        if event not in EVENT_NAMES:
            message = Message(
                "there is no event {name}. Choose one of {known}.",
                name=quoted(event),
                known=", ".join(EVENT_NAMES),
            )
            raise table.error(message, "event")
        node = _pinned(table, "name" if "name" in table.values else "node", puzzle, event)
        origin, phase = _pinned(table, "from", puzzle, event), _pinned(table, "phase", puzzle, "phase")
        pauses.append(Pause(event, table.text("note"), node, origin, phase))
    return tuple(pauses)


def _pinned(table: _Table, key: str, puzzle: Puzzle, event: str) -> str | None:
    """The name that a pause is pinned to, as the puzzle spells it."""
    name = table.cell(key) if isinstance(table.values.get(key), list) else table.name(key)
    if name is None:
        return None
    if event == "phase" and name.lower() in puzzle.phases:
        return name.lower()
    if event != "phase" and len(table.source.notes) < _MOST_WARNINGS:
        try:
            return puzzle.name(puzzle.find(name))
        except PuzzleError:
            pass
    table.warn(
        Message("this pause will never be shown, since the puzzle has no {name}.", name=quoted(name)), key
    )
    return printable(name)
