"""Reads and writes a maze in a puzzle file, and writes the judge's file."""

from dataclasses import replace
from typing import ClassVar

from visualizer.formats.files import (
    Files,
    Writer,
    as_drawing,
    as_lines,
    cell_text,
    cell_value,
    those_present,
)
from visualizer.formats.source import Line
from visualizer.formats.toml.spelling import STALE, Values
from visualizer.formats.toml.table import TomlTable, is_cell, name_of
from visualizer.i18n import Message
from visualizer.model.puzzle import PATH

from . import reader
from .rules import Maze

_MOVES_OF_FORMAT_1 = ("straight", "diagonal")
_STARTS_EXAMPLE = "[[1, 1], [3, 4]]"


class MazeJudgeWriter(Writer[Maze]):
    def write(self, puzzle: Maze) -> str:
        maze, size = self.keeps(puzzle), f"{puzzle.height} {puzzle.width}"
        if _is_goal_hidden(maze):
            return as_lines([size, cell_text(maze.start), cell_text(maze.goal), *maze.rows])
        return as_lines([size, *maze.drawing()])

    def loses(self, puzzle: Maze) -> list[Message]:
        return super().loses(puzzle) + those_present(
            (puzzle.moves == "diagonal", Message("diagonal moves")),
            (puzzle.moves not in _MOVES_OF_FORMAT_1, Message("the choice of moves")),
            (puzzle.task != PATH, Message("the task")),
            (not _can_draw_starts(puzzle), Message("every start and goal but the first")),
        )

    def keeps(self, puzzle: Maze) -> Maze:
        maze = replace(super().keeps(puzzle), moves="straight", task=PATH)
        return maze if _can_draw_starts(maze) else maze.with_ends(maze.start_cells[:1], maze.goal_cells[:1])


class MazeFiles(Files[Maze]):
    keys = ("map", "starts", "goal", "diagonal", "moves", "task", "stop_at_goal")
    format_2_keys = ("starts", "moves", "task")
    writers: ClassVar = {"judge": MazeJudgeWriter()}

    def read(self, top: TomlTable) -> Maze:
        task = top.get("task", str, '"components"', PATH).lower()

        def drawn(lines: list[Line]) -> Maze:
            maze = reader.drawing(lines)
            needs_no_start = top.values.get("starts") or (top.may_be_unfinished and not maze.open_cells)
            return maze if needs_no_start else reader.with_default_start(maze, lines[0], task)

        maze = top.grid("map", drawn)
        maze = _with_listed_starts(maze, top)
        if "goal" in top.values:
            goal = top.cell("goal")
            with top.at("goal"):
                maze = maze.with_goal(maze.find(goal))
        usual_moves = "diagonal" if top.get("diagonal", bool, "true", False) else "straight"
        maze = top.setting("moves", "knight", usual_moves, maze.with_moves)
        return top.setting("task", "components", PATH, maze.with_task)

    def values(self, puzzle: Maze) -> Values:
        is_drawn, has_new_moves = _can_draw_starts(puzzle), puzzle.moves not in _MOVES_OF_FORMAT_1
        drawn = puzzle if is_drawn else puzzle.with_ends([], puzzle.goal_cells)
        return {
            "map": as_drawing(drawn.drawing()),
            "starts": None if is_drawn else list(map(cell_value, puzzle.start_cells)),
            "goal": cell_value(drawn.goal) if _is_goal_hidden(drawn) else None,
            "diagonal": None if has_new_moves else puzzle.moves == "diagonal",
            "moves": puzzle.moves if has_new_moves else None,
            "task": None if puzzle.task == PATH else puzzle.task,
        }

    def format(self, puzzle: Maze, values: Values) -> int:
        return 2 if puzzle.more_starts or puzzle.more_goals else super().format(puzzle, values)

    def align(self, puzzle: Maze, old: Values, new: Values, written: Values) -> None:
        """Have a key that overrules another written anew together with it."""
        for keys in (("goal", "map"), ("starts", "map"), ("moves", "diagonal")):
            if keys[0] in written and any(old.get(key) != new.get(key) for key in keys):
                old |= {key: STALE for key in keys if key in written}

    def is_same(self, saved: Maze, read: Maze) -> bool:
        if saved.start is None:
            read = replace(read, start=None)  # reading gives it the default start
        if set(saved.goal_cells) == set(read.goal_cells):  # their order means nothing
            read = read.with_ends(read.start_cells, saved.goal_cells)
        return saved == read


def _with_listed_starts(maze: Maze, top: TomlTable) -> Maze:
    """Add the starts of the `starts` key, after any that are drawn."""
    starts = top.each(
        "starts", _STARTS_EXAMPLE, is_cell, lambda cell: maze.open_cell(maze.find(name_of(cell)))
    )
    return maze.with_ends([*maze.start_cells, *starts], maze.goal_cells)


def _can_draw_starts(maze: Maze) -> bool:
    """Whether the map can show the starts.

    A drawing has its starts row by row, and one letter in a cell. A lone goal has a key to hide in.
    """
    if not (maze.more_starts or maze.more_goals):
        return True
    is_row_by_row = list(maze.start_cells) == sorted(maze.start_cells)
    return is_row_by_row and set(maze.start_cells).isdisjoint(maze.goal_cells)


def _is_goal_hidden(maze: Maze) -> bool:
    return maze.goal is not None and maze.goal == maze.start
