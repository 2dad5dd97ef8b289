"""Reads a maze with thin walls, drawn with `+--+`, `o---o` or `|_`. Each room is a vertex on its grid."""

import re
from collections.abc import Iterable
from itertools import islice, pairwise, product

from visualizer import limits
from visualizer.errors import Alternative, PuzzleError
from visualizer.formats.grids import MOST_TITLES, check_size
from visualizer.formats.legend import Alphabet
from visualizer.formats.options import OTHER_ENDS
from visualizer.formats.source import Case, Line, Source, read_case
from visualizer.i18n import Message
from visualizer.model.puzzle import Puzzle

from .builder import GraphBuilder

_BOX_DRAWING = str.maketrans(
    dict.fromkeys("┌┐└┘├┤┬┴┼╔╗╚╝╠╣╦╩╬┏┓┗┛┣┫┳┻╋╴╵╶╷", "+")
    | dict.fromkeys("─═━", "-")
    | dict.fromkeys("│║┃", "|")
)
_POSTS = "+o.*"
_OUTER_WALL = re.compile(rf"\s*(?P<post>[{_POSTS}])(?=.*-)(?:[-^ A-Za-np-z]+(?P=post))+\s*")
_UNDERSCORED = r"[ ._|]+"
_MARKS = Alphabet(wall="", floor="", start="SsA", goal="GEFTBge", certain="SG")
_AS_GRID = Alternative(Message("a grid of characters"), format="maze")
_TABLE = Message("this looks like a table, as no two of its boxes are joined. Save its cells as CSV.")
_MOST_LINES = 4 * limits.GRID_SIDE

Room = tuple[int, int]


def detect(source: Source) -> str | None:
    if source.options.wall is not None or not re.search("[|│║┃]", source.opening):
        return None
    top = [line.text for line in _with_posts(islice(source.lines(), MOST_TITLES + 10))]
    first = next((index for index, text in enumerate(top) if _OUTER_WALL.fullmatch(text)), None)
    if first is None or first > MOST_TITLES or "|" not in "".join(top[first:]):
        return None
    post = top[first].strip()[0]
    lines_of_posts = sum(text.count(post) > 1 for text in top[first:])
    has_wide_rooms = post + "--" in top[first]
    # A lone frame round a grid has no posts inside it.
    is_frame = top[first].count(post) == 2 or not has_wide_rooms
    return "rooms" if lines_of_posts > (2 if is_frame else 1) else None


def read(source: Source) -> list[Case]:
    lines = _with_posts(islice(source.lines(), _MOST_LINES))
    drawings = _drawings(source, lines)
    if not drawings:
        raise lines[0].error(Message("there are no rooms here. Draw their walls with +--+ and |."))
    return [read_case(_Plan(source, drawing).graph) for drawing in drawings]


def _with_posts(lines: Iterable[Line]) -> list[Line]:
    """Return the lines, with box-drawing characters and underscores redrawn as +--+."""
    lines = [line._replace(text=line.text.translate(_BOX_DRAWING)) for line in lines]
    if len(lines) < 2 or not all(re.fullmatch(_UNDERSCORED, line.text) for line in lines):
        return lines
    left = min(line.text.find("|") for line in lines if "|" in line.text or line is lines[-1])
    width = max(len(line.text.rstrip()) for line in lines)
    redrawn: list[Line] = []
    for number, text in lines if left >= 0 and not lines[0].text.strip(" ._") else ():
        text = text.ljust(width)[left:]
        if redrawn:
            redrawn.append(Line(number, "  ".join(wall if wall == "|" else " " for wall in text[::2])))
        redrawn.append(Line(number, "+" + "".join("--+" if wall == "_" else "  +" for wall in text[1::2])))
    return redrawn or lines


def _drawings(source: Source, lines: list[Line]) -> list[list[Line]]:
    """Return the lines of each maze, from its top wall to its bottom wall."""
    drawings: list[list[Line]] = []
    is_inside = False
    for line, following in pairwise([*lines, Line(0, "")]):
        is_outer_wall = _OUTER_WALL.fullmatch(line.text) is not None
        if is_inside:
            drawings[-1].append(line)
            goes_on = "|" in following.text or following.text.isspace()
            is_inside = not is_outer_wall or goes_on or _is_open_row(line, following)
        elif is_outer_wall:
            drawings.append([line])
            is_inside = True
        else:
            source.note_skipped(line, is_title=not drawings)
    if is_inside:
        raise drawings[-1][-1].error(Message("this maze has no wall below it. Close it with a line of +--+."))
    return drawings


def _is_open_row(wall: Line, following: Line) -> bool:
    """Whether a blank line between two walls is a row of rooms with no wall at either side."""
    return following.number == wall.number + 2 and " " in wall.text.strip() and "+" in following.text


class _Plan:
    """A drawing, with the columns and the lines that hold its posts."""

    def __init__(self, source: Source, lines: list[Line]) -> None:
        self.source, self.lines = source, lines
        post = lines[0].text.strip()[0]
        width = max(len(line.text) for line in lines)
        self.texts = [line.text.ljust(width) for line in lines]
        self.ys = [y for y, text in enumerate(self.texts) if "-" in text or text.count(post) > 1]
        self.xs = sorted({x for y in self.ys for x, char in enumerate(self.texts[y]) if char == post})
        check_size(len(self.ys) - 1, len(self.xs) - 1, lines[0])
        self.rooms = list(product(range(len(self.ys) - 1), range(len(self.xs) - 1)))

    def _check_walls(self) -> None:
        message = Message("this wall is not in line with the posts. Line the drawing up.")
        for line in self.lines:
            for wall in re.finditer(r"\|", line.text):
                if wall.start() not in self.xs:
                    raise PuzzleError(message, line.number, wall.end())
        if any(right - left < 2 for left, right in pairwise(self.xs)):
            raise self.lines[0].error(message)

    def _across(self, y: int, column: int) -> str:
        return self.texts[y][self.xs[column] + 1 : self.xs[column + 1]]

    def _wall_above(self, row: int, column: int) -> str:
        return self._across(self.ys[row], column)

    def _wall_left(self, row: int, column: int) -> str:
        return "".join(text[self.xs[column]] for text in self.texts[self.ys[row] + 1 : self.ys[row + 1]])

    def _outer_walls(self, room: Room) -> list[str]:
        row, column = room
        above = [self._wall_above(r, column) for r in (row, row + 1) if r in (0, len(self.ys) - 1)]
        beside = [self._wall_left(row, c) for c in (column, column + 1) if c in (0, len(self.xs) - 1)]
        return above + beside

    def _marks(self) -> dict[str, list[Room]]:
        """Return the rooms that hold each character.

        One in a gap of the outer wall marks the room behind it.
        """
        marks: dict[str, list[Room]] = {}
        for row, column in self.rooms:
            inside = [self._across(y, column) for y in range(self.ys[row] + 1, self.ys[row + 1])]
            for char in dict.fromkeys("".join(inside + self._outer_walls((row, column)))):
                if char not in " -|":
                    marks.setdefault(char, []).append((row, column))
        return marks

    def graph(self) -> Puzzle:
        self._check_walls()
        with GraphBuilder(self.source) as builder:
            builder.line = self.lines[0].number
            for row, column in self.rooms:
                builder.place(builder.vertex(_name((row, column))), column, row)
            for row, column in self.rooms:
                if column and _is_gap(self._wall_left(row, column)):
                    builder.edge(_name((row, column - 1)), _name((row, column)))
                if row and _is_gap(self._wall_above(row, column)):
                    builder.edge(_name((row - 1, column)), _name((row, column)))
            if not builder.tails and len(self._marks()) > len("SG"):
                raise PuzzleError(_TABLE)
            self.source.note(Message("each room between the thin walls was read as a vertex."), _AS_GRID)
            starts, goals = self._ends()
            graph = builder.graph(False, _name(starts[0]))
        if len(goals) > 1:
            self.source.note(Message("the nearest of the {n:,} goals was taken.", n=len(goals)), OTHER_ENDS)
            rank = {name: index for index, name in enumerate(graph.solve().data["order"])}
            goals.sort(key=lambda room: rank.get(_name(room), len(rank)))
        return graph.with_goal(graph.find(_name(goals[0]))) if goals else graph

    def _ends(self) -> tuple[list[Room], list[Room]]:
        marks = self._marks()
        roles = self.source.explain(marks, _MARKS).legend.roles
        starts, goals = (
            [room for mark in marks if roles[mark] == role for room in marks[mark]]
            for role in ("start", "goal")
        )
        doors = [room for room in self.rooms if any(map(_is_gap, self._outer_walls(room)))]
        doors = [room for room in doors if room not in starts + goals]
        if doors and not (starts and goals):
            self.source.note(Message("a gap in the outer wall was read as an end."), OTHER_ENDS)
            starts = starts or [doors.pop(0)]
            goals = goals or doors
        return starts or self.rooms[:1], goals


def _is_gap(wall: str) -> bool:
    return not any(char in wall for char in "-|#")


def _name(room: Room) -> str:
    return f"{room[0] + 1},{room[1] + 1}"
