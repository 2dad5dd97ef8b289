"""Reads the puzzle that a command's arguments name, and prints its notes on standard error."""

import sys
from argparse import Namespace
from typing import TYPE_CHECKING

from visualizer.errors import printable
from visualizer.formats import Document, ReadOptions, read_source
from visualizer.model.puzzle import Puzzle

if TYPE_CHECKING:
    from visualizer.model.mistakes import Mistake


def say(message: object) -> None:
    print(printable(str(message)), file=sys.stderr, flush=True)


def read_options(args: Namespace) -> ReadOptions:
    return ReadOptions(
        format=args.format,
        encoding=args.encoding,
        directed=args.directed,
        start=args.start,
        goal=args.goal,
        order=args.order,
        wall=args.wall,
        start_on=args.start_on,
        goal_on=args.goal_on,
        diagonal=args.diagonal,
        moves=args.moves,
        add_start=tuple(args.add_start or ()),
        stop_at_goal=args.stop_at_goal,
        task=args.task,
    )


def read(args: Namespace) -> Document:
    document = read_source(args.file, read_options(args))
    remarks = [str(note) for note in document.notes if not note.alternatives]
    # Most files get an assumption or two, so these share one line.
    assumptions = "; ".join(str(note).rstrip(".。") for note in document.notes if note.alternatives)
    for line in filter(None, [*remarks, assumptions]):
        say(f"{document.name}: {line}")
    return document


def warn(document: Document, puzzle: Puzzle, case: int) -> None:
    place = document.name if document.cases == 1 else f"{document.name} #{case}"
    for warning in puzzle.warnings():
        say(f"{place}: {warning}")


def load(args: Namespace) -> tuple[Document, Puzzle]:
    """Return the one case that a command works on."""
    document = read(args)
    puzzle = document.puzzle(args.case or 1)
    warn(document, puzzle, args.case or 1)
    return document, puzzle


def named_mistake(args: Namespace) -> "Mistake":
    from visualizer.model.mistakes import comparisons_by_name  # on use, so that a plain `solve` starts sooner

    return comparisons_by_name()[args.mistake]
