"""`bfsviz check`: tries a student's function or whole program until it fails."""

from __future__ import annotations

import json
import sys
from argparse import Namespace
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from visualizer.checking import wording
from visualizer.checking.judges import JUDGES
from visualizer.checking.outcome import Report
from visualizer.checking.program import Program, check_program, program_run
from visualizer.checking.watching.request import WatchRequest, is_program
from visualizer.errors import PuzzleError
from visualizer.formats import ReadOptions, standard_input
from visualizer.formats.document import decode
from visualizer.i18n import Message, tr
from visualizer.kinds.graph.rules import Graph
from visualizer.signals import unwinding_on_signals

from . import failing_input
from .reading import load, read_options, say

# The window, the tracer and numpy are imported on use, since a check by --run needs none of them.
if TYPE_CHECKING:
    from visualizer.app import Launch

FAULT = 1


def run(args: Namespace) -> int:
    has_reference = args.against is not None or args.sample is not None
    if problem := _misuse_with_reference(args) if has_reference else _misuse(args):
        raise PuzzleError(problem)
    if args.save:
        failing_input.check_target(args)
    check = _check_function if args.run is None else _check_program
    with unwinding_on_signals():
        report, window = _check_against(args) if has_reference else check(args)
    if args.save:
        failing_input.save(report, args)
    if window:
        from visualizer.app import launch

        launch(replace(window, language=args.lang))
    elif args.show:
        say(tr("There is no failing input to show."))
    return 0 if report.has_passed else FAULT


def _misuse(args: Namespace) -> Message | None:
    if args.run is None and args.code is None:
        return Message(
            "name what to check: “bfsviz check mine.py”, or “bfsviz check --run ./a.out --kind bubbles”."
        )
    if args.run is not None and args.code is not None:
        return Message(
            "--run makes its own inputs, so it takes no file. "
            'If “{word}” belongs to the command, put the whole command in quotes: --run "python mine.py".',
            word=args.code,
        )
    if args.run is not None and args.python:
        return Message("{option} is for a Python file. Leave it out.", option="--python")
    if args.run is not None and args.kind is None:
        return Message(
            "--run needs to know the puzzle. Add --kind with one of: {kinds}.", kinds=", ".join(JUDGES)
        )
    if args.run is None and args.kind not in (None, Graph.kind):
        return Message(
            "a bfs function is checked on graphs. For --kind {kind}, check the whole program with --run.",
            kind=args.kind,
        )
    if args.file is None and (args.case or read_options(args) != ReadOptions()):
        return Message(
            "the options for reading a file need a FILE. Name one after CODE.py, or leave them out."
        )
    return None


def _misuse_with_reference(args: Namespace) -> Message | None:
    files = args.code, args.against
    if not (args.against and args.sample):
        return Message("--against and --sample go together: --against right.py --sample sample.txt.")
    if (args.code is None) == (args.run is None):
        return Message("name one program to check: a .py, .c or .cpp file, or a command with --run.")
    if args.file or args.kind or args.case or read_options(args) != ReadOptions():
        return Message("--against makes its inputs from --sample. Leave out FILE, its options and --kind.")
    if args.show and not all(name and is_program(Path(name)) and Path(name).is_file() for name in files):
        return Message("--show watches both programs, so both must be .py, .c or .cpp files.")
    return None


def _check_function(args: Namespace) -> tuple[Report, Launch | None]:
    from visualizer.checking.functions.check import FunctionCheck

    with closing(FunctionCheck(args.code, args.python)) as check:
        puzzle = None if args.file is None else _given_puzzle(args)
        report = check.run(puzzle, args.time_limit, _announce_shrinking)
        print(json.dumps(check.data(report)) if args.json else check.text(report), flush=True)
        for note in check.notes():
            say(note)
        watched = check.watched(report) if args.show else None
    if watched is None:
        return report, None
    from visualizer.app import Launch

    return report, Launch(watched=watched, remark=wording.in_brief(report))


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


def _check_program(args: Namespace) -> tuple[Report, Launch | None]:
    judge = JUDGES[args.kind]
    with closing(Program(args.run, judge)) as program:
        report = check_program(program, judge, args.time_limit, _announce_shrinking)
    _print_on_program(report, args)
    if not (args.show and report.case):
        return report, None
    from visualizer.app import Launch

    puzzle, run = program_run(report, judge)
    verdict = wording.in_brief(report)
    return report, Launch(puzzle=puzzle, compared_run=run and replace(run, verdict=verdict), remark=verdict)


def _check_against(args: Namespace) -> tuple[Report, Launch | None]:
    from visualizer.checking.reference.comparison import check_against
    from visualizer.checking.watching.run import read_file, watch

    sample = _sample_text(
        standard_input() if args.sample == "-" else read_file(Path(args.sample)), args.sample
    )
    program = args.code or args.run
    report = check_against(program, args.against, sample, args.time_limit, args.python, _announce_shrinking)
    _print_on_program(report, args)
    if not (args.show and report.failing_input):
        return report, None
    from visualizer.app import Launch

    stdin = report.failing_input.text.encode()
    request = WatchRequest(Path(args.code), stdin, python=args.python, against=Path(args.against))
    return report, Launch(watched=watch(request), request=request)


def _sample_text(data: bytes, file: str) -> str:
    try:
        text, _ = decode(data, None)
    except PuzzleError:
        raise PuzzleError(
            Message("this is not a text file. Save the sample as plain text."), file=file
        ) from None
    return text.replace("\r\n", "\n")


def _print_on_program(report: Report, args: Namespace) -> None:
    if args.json:
        print(json.dumps(wording.report_data(report, args.code or args.run, args.kind)), flush=True)
    else:
        print(wording.program_text(report, has_reference=bool(args.against)), flush=True)


def _announce_shrinking() -> None:
    if sys.stderr.isatty():
        say(tr("Found a fault. Looking for the smallest input that shows it…"))
