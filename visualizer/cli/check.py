"""`bfsviz check`: a learner's function or whole program, tried until it fails."""

import json
import sys
from argparse import Namespace
from pathlib import Path

from visualizer.checking import wording
from visualizer.checking.examination import check_function, check_program
from visualizer.checking.function import Function
from visualizer.checking.outcome import Report
from visualizer.checking.process import on_ending_signals
from visualizer.checking.program import Program
from visualizer.checking.replay import function_rival, program_rival
from visualizer.errors import PuzzleError
from visualizer.formats import ReadOptions
from visualizer.i18n import Message, tr
from visualizer.kinds.graph.rules import Graph
from visualizer.model.puzzle import Puzzle
from visualizer.teaching.compared_run import ComparedRun

from . import failing_input
from .reading import load, read_options, say

FAULT = 1

Scene = tuple[Puzzle, ComparedRun | None]


def run(args: Namespace) -> int:
    _validate(args)
    if args.save:
        failing_input.check_target(args)
    with on_ending_signals(lambda number: sys.exit(128 + number)):
        report, scene = _function(args) if args.run is None else _program(args)
    if args.save and report.case:
        failing_input.check_target(args)  # the program may have made that file meanwhile
        failing_input.save(report.case, Path(args.save), for_judge=args.run is not None)
    elif args.save:
        say(tr("There is no failing input, so nothing was saved."))
    if scene:
        from .window import show_fault

        show_fault(args, *scene, wording.in_brief(report))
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
    elif args.run is not None and args.kind is None:
        problem = Message("--run needs to know the puzzle. Add --kind graph, --kind bubbles or --kind city.")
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


def _function(args: Namespace) -> tuple[Report, Scene | None]:
    with Function(args.code) as function:
        graph = None if args.file is None else _graph(args)
        report = check_function(function, graph, args.time_limit, _announce_shrinking)
        ran = report.outcome.verdict != "unusable"
        notes = []
        if ran and (line := function.printed_at):
            notes.append(
                Message(
                    "{file}:{line}: this line prints. That was ignored, since only what bfs returns counts.",
                    file=args.code,
                    line=line,
                )
            )
        if args.json:
            print(json.dumps(wording.function_data(report, args.code, notes)), flush=True)
        else:
            print(wording.function_text(report, args.code, function.source), flush=True)
        for note in notes:
            say(note)
        shown = report.case[0] if report.case else graph
        if args.show and ran and isinstance(shown, Graph):
            return report, function_rival(function, shown, report, args.time_limit)
    return report, None


def _graph(args: Namespace) -> Graph:
    document, puzzle = load(args)
    if not isinstance(puzzle, Graph):
        message = Message(
            "this is not a graph, and a bfs function is checked on graphs. Name a graph, or no FILE."
        )
        raise PuzzleError(message, file=document.name)
    if lack := puzzle.missing_part():
        raise PuzzleError(lack, file=document.name)
    return puzzle


def _program(args: Namespace) -> tuple[Report, Scene | None]:
    report = check_program(Program(args.run), args.kind, args.time_limit, _announce_shrinking)
    if args.json:
        print(json.dumps(wording.program_data(report, args.run, args.kind)), flush=True)
    else:
        print(wording.program_text(report), flush=True)
    return report, program_rival(report) if args.show and report.case else None


def _announce_shrinking() -> None:
    if sys.stderr.isatty():
        say(tr("Found a fault. Looking for the smallest input that shows it…"))
