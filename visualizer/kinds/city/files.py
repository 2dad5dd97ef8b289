"""Reads and writes a city in a puzzle file, and writes the judge's file."""

from dataclasses import replace
from typing import ClassVar

from visualizer.formats.files import Files, Writer, as_drawing, as_lines
from visualizer.formats.grids import cells
from visualizer.formats.source import Line
from visualizer.formats.toml.spelling import Values
from visualizer.formats.toml.table import TomlTable

from . import reader
from .rules import City

_SIGNALS_EXAMPLE = '["NORTH", "WEST"]'


class CityJudgeWriter(Writer[City]):
    def write(self, puzzle: City) -> str:
        size = f"{puzzle.height} {puzzle.width}"
        return as_lines([size, *puzzle.drawing(), str(len(puzzle.signals)), *puzzle.signals])


class CityFiles(Files[City]):
    keys = ("map", "signals")
    writers: ClassVar = {"judge": CityJudgeWriter()}

    def read(self, top: TomlTable) -> City:
        needs_home = not top.may_be_unfinished
        city = top.grid("map", lambda lines: reader.town(lines, len(cells(lines[0])), needs_home))
        words = top.get("signals", list, _SIGNALS_EXAMPLE, [])
        with top.at("signals"):
            reader.check_signals(city, len(words), Line(0, ""))
        signals = top.each("signals", _SIGNALS_EXAMPLE, lambda word: isinstance(word, str), reader.direction)
        return replace(city, signals=tuple(signals))

    def values(self, puzzle: City) -> Values:
        return {"map": as_drawing(puzzle.drawing()), "signals": list(puzzle.signals)}
