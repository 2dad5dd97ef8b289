"""`bfsviz check`: a learner's function or whole program, tried until it fails."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from visualizer.checking import wording
from visualizer.checking.examination import check_program, program_run
from visualizer.checking.judges import JUDGES
from visualizer.checking.outcome import Report
from visualizer.checking.program import Program
from visualizer.errors import PuzzleError
from visualizer.formats import ReadOptions
from visualizer.i18n import Message, tr
from visualizer.kinds.graph.rules import Graph
from visualizer.signals import unwinding_on_signals

from . import failing_input
from .reading import load, read_options, say

FAULT = 1

OpenWindow = Callable[[], None]


def run(args: Namespace) -> int:
    if args.against is not None or args.sample is not None:
        from . import against

        return against.check(args, _announce_shrinking)
    _validate(args)
    if args.save:
        failing_input.check_target(args)
    with unwinding_on_signals():
        report, show = _check_function(args) if args.run is None else _check_program(args)
    if args.save and report.case:
        failing_input.check_target(args)  # that file may have been made meanwhile
        failing_input.save(report.case, Path(args.save), for_judge=args.run is not None)
    elif args.save:
        say(tr("There is no failing input, so nothing was saved."))
    if show:
        show()
    elif args.show:
        say(tr("There is no failing input to show."))
    return 0 if report.outcome.verdict == "right" else FAULT


def _validate(args: Namespace) -> None:
    problem = None
    if args.run is None and args.code is None:
        problem = Message(
            "name what to check: “bfsviz check mine.py”, or “bfsviz check --run ./a.out --kind bubbles”."
        )
    elif args.run is not None and args.code is not None:
        problem = Message(
            "--run makes its own inputs, so it takes no file. "
            'If “{word}” belongs to the command, put the whole command in quotes: --run "python mine.py".',
            word=args.code,
        )
    elif args.run is not None and args.python:
        problem = Message("{option} is for a Python file. Leave it out.", option="--python")
    elif args.run is not None and args.kind is None:
        problem = Message(
            "--run needs to know the puzzle. Add --kind with one of: {kinds}.",
            kinds=", ".join(JUDGES),
        )
    elif args.run is None and args.kind not in (None, Graph.kind):
        problem = Message(
            "a bfs function is checked on graphs. For --kind {kind}, check the whole program with --run.",
            kind=args.kind,
        )
    elif args.file is None and (args.case or read_options(args) != ReadOptions()):
        problem = Message(
            "the options for reading a file need a FILE. Name one after CODE.py, or leave them out."
        )
    if problem:
        raise PuzzleError(problem)


def _check_function(args: Namespace) -> tuple[Report, OpenWindow | None]:
    from visualizer.checking.functions.check import FunctionCheck  # on use: --run needs no tracer

    with closing(FunctionCheck(args.code, args.python)) as check:
        puzzle = None if args.file is None else _given_puzzle(args)
        report = check.run(puzzle, args.time_limit, _announce_shrinking)
        print(json.dumps(check.data(report)) if args.json else check.text(report), flush=True)
        for note in check.notes():
            say(note)
        watched = check.watched(report) if args.show else None
    if watched is None:
        return report, None
    from .watch import show

    return report, partial(show, watched, wording.in_brief(report), args.lang)


def _given_puzzle(args: Namespace) -> Graph:
    document, puzzle = load(args)
    if not isinstance(puzzle, Graph):
        message = Message(
            "this is not a graph, and a bfs function is checked on graphs. Name a graph, or no FILE."
        )
        raise PuzzleError(message, file=document.name)
    if missing := puzzle.missing_part():
        raise PuzzleError(missing, file=document.name)
    return puzzle


def _check_program(args: Namespace) -> tuple[Report, OpenWindow | None]:
    judge = JUDGES[args.kind]
    with closing(Program(args.run, judge)) as program:
        report = check_program(program, judge, args.time_limit, _announce_shrinking)
    if args.json:
        print(json.dumps(wording.program_data(report, judge, args.run, args.kind)), flush=True)
    else:
        print(wording.program_text(report, judge), flush=True)
    if not (args.show and report.case):
        return report, None
    from .window import show_fault

    puzzle, run = program_run(report, judge)
    return report, partial(show_fault, args, puzzle, run, wording.program_in_brief(report, judge))


def _announce_shrinking() -> None:
    if sys.stderr.isatty():
        say(tr("Found a fault. Looking for the smallest input that shows it…"))
