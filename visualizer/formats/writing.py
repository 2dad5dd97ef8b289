"""Puzzles to files. A text is read back and compared with its puzzle before anyone may write it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields, replace
from typing import Any, NamedTuple

from visualizer import limits
from visualizer.errors import PuzzleError
from visualizer.i18n import Message
from visualizer.kinds.graph.rules import Graph
from visualizer.kinds.maze.rules import Maze
from visualizer.model.puzzle import Puzzle

from .document import Document, read_bytes
from .dot_writing import dot_keeps, dot_loses, write_dot
from .judge_writing import judge_keeps, judge_loses, write_judge
from .source import ReadOptions
from .toml_outline import comments
from .toml_writing import rewrite_toml, toml_keeps, toml_loses, write_toml

__all__ = ["SAVE_FORMATS", "Draft", "NotSaved", "SaveFormat", "write_judge"]

_MEGABYTE = 1_000_000
_READ_BACK = ReadOptions(unfinished=True, encoding="utf-8")


class NotSaved(PuzzleError):
    """The file would not open again as the same puzzle."""


class Draft(NamedTuple):
    """The bytes of a file that is ready to be written, and what they read back as."""

    data: bytes
    document: Document
    lost_comments: bool = False


class SaveFormat(NamedTuple):
    """`keeps` gives the puzzle without what `loses` names."""

    label: Message
    suffix: str
    loses: Callable[[Puzzle], list[Message]]
    keeps: Callable[[Puzzle], Puzzle]
    write: Callable[[Puzzle], str]
    rewrite: Callable[[Puzzle, Document], str] | None = None
    kind: type = Puzzle

    def suits(self, puzzle: Puzzle) -> bool:
        return isinstance(puzzle, self.kind)

    def draft(self, puzzle: Puzzle, original: Document | None = None) -> Draft:
        """`original` is the puzzle file that the puzzle came from, whose comments a puzzle file keeps."""
        if not (original and self.rewrite):
            return self._checked(puzzle, self.write(puzzle))
        with suppress(NotSaved):
            draft = self._checked(puzzle, self.rewrite(puzzle, original))
            if len(comments(draft.document.text)) == len(comments(original.text)):
                return draft
        return self.draft(puzzle)._replace(lost_comments=True)

    def _checked(self, puzzle: Puzzle, text: str) -> Draft:
        data = text.encode(errors="replace")
        if len(data) > limits.FILE_BYTES:
            raise NotSaved(_too_large(len(data)))
        try:
            document = read_bytes(data, f"puzzle{self.suffix}", _READ_BACK)
        except PuzzleError as error:
            message = Message("the file would not open again: {cause}", cause=error.message)
            raise NotSaved(message) from None
        if document.cases != 1 or not _is_same(self.keeps(puzzle), document.puzzle()):
            raise NotSaved(Message("the file would open as a different puzzle."))
        return Draft(data, document)


SAVE_FORMATS = {
    "toml": SaveFormat(Message("puzzle file"), ".toml", toml_loses, toml_keeps, write_toml, rewrite_toml),
    "judge": SaveFormat(Message("judge's file"), ".txt", judge_loses, judge_keeps, write_judge),
    "dot": SaveFormat(Message("DOT"), ".dot", dot_loses, dot_keeps, write_dot, kind=Graph),
}


def can_hold(form: SaveFormat, puzzle: Puzzle) -> bool:
    """Whether a file in that format would open again. This takes as long as saving does."""
    if not form.suits(puzzle):
        return False
    try:
        form.draft(puzzle)
    except NotSaved:
        return False
    return True


def _too_large(size: int) -> Message:
    return Message(
        "the file would take {size:,.1f} MB, and one past the limit of {limit} MB cannot be opened.",
        size=size / _MEGABYTE,
        limit=limits.FILE_BYTES // _MEGABYTE,
    )


def _is_same(saved: Puzzle, read: Puzzle) -> bool:
    if isinstance(saved, Graph) and isinstance(read, Graph):
        return _is_same_graph(saved, read)
    if isinstance(saved, Maze) and isinstance(read, Maze) and saved.start is None:
        read = replace(read, start=None)  # reading gives it the default start
    return saved == read


def _is_same_graph(saved: Graph, read: Graph) -> bool:
    if saved.start is None:
        read = replace(read, start=None)  # reading gives it the default start
    return _by_name(saved) == _by_name(read)


def _by_name(graph: Graph) -> dict[str, Any]:
    """Every field of the graph, whatever numbers its vertices have."""
    names = graph.names
    return {field.name: getattr(graph, field.name) for field in fields(graph)} | {
        "names": set(names),
        "ids": (),
        "tails": [names[node] for node in graph.tails],
        "heads": [names[node] for node in graph.heads],
        "start": None if graph.start is None else names[graph.start],
        "goal": None if graph.goal is None else names[graph.goal],
        "positions": {names[node]: point for node, point in graph.positions.items()},
    }
