"""A maze in a puzzle file, and in the judge's file."""

from collections.abc import Mapping
from dataclasses import replace
from typing import ClassVar

from visualizer.formats.files import Files, Writer, those_present
from visualizer.formats.grid_writing import as_drawing, as_lines, cell_text, cell_value, marked_rows
from visualizer.formats.source import Line
from visualizer.formats.toml.spelling import STALE, Values
from visualizer.formats.toml.table import Table
from visualizer.i18n import Message

from . import reader
from .rules import FLOOR, Maze


class JudgeWriter(Writer[Maze]):
    def write(self, puzzle: Maze) -> str:
        size = f"{puzzle.height} {puzzle.width}"
        if _is_goal_hidden(puzzle):
            return as_lines([size, cell_text(puzzle.start), cell_text(puzzle.goal), *puzzle.rows])
        return as_lines([size, *_rows_with_ends(puzzle)])

    def loses(self, puzzle: Maze) -> list[Message]:
        return super().loses(puzzle) + those_present((puzzle.diagonal, Message("diagonal moves")))

    def keeps(self, puzzle: Maze) -> Maze:
        return replace(super().keeps(puzzle), diagonal=False)


class MazeFiles(Files[Maze]):
    keys = ("map", "goal", "diagonal")
    writers: ClassVar = {"judge": JudgeWriter()}

    def read(self, top: Table) -> Maze:
        maze = top.grid("map", lambda lines: _drawn_maze(lines, top.may_be_unfinished))
        if "goal" in top.values:
            goal = top.cell("goal")
            with top.at("goal"):
                maze = maze.with_goal(maze.find(goal))
        return replace(maze, diagonal=top.get("diagonal", bool, "true", False))

    def values(self, puzzle: Maze) -> Values:
        return {
            "map": as_drawing(_rows_with_ends(puzzle)),
            "goal": cell_value(puzzle.goal) if _is_goal_hidden(puzzle) else None,
            "diagonal": puzzle.diagonal,
        }

    def align(self, puzzle: Maze, old: Values, new: Values, written: Mapping[str, list[str]]) -> None:
        """A `goal` key overrules the drawing, so the two are written anew together."""
        if "goal" in written and any(old.get(key) != new.get(key) for key in ("map", "goal")):
            old |= {"map": STALE, "goal": STALE}

    def is_same(self, saved: Maze, read: Maze) -> bool:
        if saved.start is None:
            read = replace(read, start=None)  # reading gives it the default start
        return saved == read


def _drawn_maze(lines: list[Line], may_be_unfinished: bool) -> Maze:
    maze = reader.drawing(lines)
    if may_be_unfinished and FLOOR not in "".join(maze.rows):
        return maze
    return reader.with_default_start(maze, lines[0])


def _is_goal_hidden(maze: Maze) -> bool:
    return maze.goal is not None and maze.goal == maze.start


def _rows_with_ends(maze: Maze) -> list[str]:
    return marked_rows(maze.rows, [(maze.goal, reader.GOAL), (maze.start, reader.START)])


FILES = MazeFiles()
