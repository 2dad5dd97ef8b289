"""Reads and writes a bubble board in a puzzle file, and writes the judge's file."""

from typing import ClassVar

from visualizer.formats.files import Files, Writer, as_drawing, as_lines, cell_text, cell_value
from visualizer.formats.grids import cells
from visualizer.formats.source import Line
from visualizer.formats.toml.spelling import Values
from visualizer.formats.toml.table import TomlTable

from . import reader
from .rules import Bubbles


class BubblesJudgeWriter(Writer[Bubbles]):
    def write(self, puzzle: Bubbles) -> str:
        return as_lines([f"{puzzle.height} {puzzle.width} {cell_text(puzzle.shot)}", *puzzle.rows])


class BubblesFiles(Files[Bubbles]):
    keys = ("board", "shot")
    writers: ClassVar = {"judge": BubblesJudgeWriter()}

    def read(self, top: TomlTable) -> Bubbles:
        board = top.grid("board", lambda lines: _board(lines, top.values["board"]))
        if top.values.get("shot") == [] and top.may_be_unfinished:
            return board
        shot = top.cell("shot")
        with top.at("shot"):
            return board.with_start(board.find(shot))

    def values(self, puzzle: Bubbles) -> Values:
        return {"board": as_drawing(puzzle.rows), "shot": cell_value(puzzle.shot)}


def _board(lines: list[Line], text: str) -> Bubbles:
    width, height = len(cells(lines[0])), len(lines)
    if width == 1:  # its even rows are blank lines
        ends_in_even_row = text.endswith("\n\n")
        height = 2 * height if ends_in_even_row else 2 * height - 1
    return reader.board(lines, width, height)
