"""`bfsviz check --against`: a program beside a reference solution."""

import json
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from visualizer.checking.outcome import Outcome
from visualizer.checking.reference import comparison
from visualizer.checking.reference.comparison import Difference, Findings, ReferenceCheck
from visualizer.checking.reference.programs import CompileError, prepare
from visualizer.checking.watching.request import WatchRequest, is_program
from visualizer.checking.watching.run import read_file, watch
from visualizer.errors import PuzzleError
from visualizer.formats import ReadOptions, standard_input
from visualizer.i18n import Message, tr
from visualizer.signals import unwinding_on_signals

from . import failing_input
from .reading import read_options, say


def check(args: Namespace, on_shrink: Callable[[], object]) -> int:
    _validate(args)
    if args.save:
        failing_input.check_target(args)
    with unwinding_on_signals():
        findings = _compare(args, on_shrink)
    program = args.code or args.run
    print(
        json.dumps(comparison.as_json(findings, program)) if args.json else comparison.as_text(findings),
        flush=True,
    )
    failing = findings.difference.input.encode() if findings.difference else b""
    if args.save and failing:
        failing_input.check_target(args)  # that file may have been made meanwhile
        failing_input.write(failing, Path(args.save))
    elif args.save:
        say(tr("There is no failing input, so nothing was saved."))
    if args.show and failing:
        _show(args, failing)
    elif args.show:
        say(tr("There is no failing input to show."))
    return int(findings.difference is not None)


def _show(args: Namespace, failing: bytes) -> None:
    from visualizer.app import Launch, launch

    request = WatchRequest(Path(args.code), failing, python=args.python, against=Path(args.against))
    with unwinding_on_signals():
        watched = watch(request)
    launch(Launch(watched=watched, request=request, language=args.lang))


def _validate(args: Namespace) -> None:
    problem, files = None, (args.code, args.against)
    if not (args.against and args.sample):
        problem = Message("--against and --sample go together: --against right.py --sample sample.txt.")
    elif (args.code is None) == (args.run is None):
        problem = Message("name one program to check: a .py, .c or .cpp file, or a command with --run.")
    elif args.file or args.kind or args.case or read_options(args) != ReadOptions():
        problem = Message("--against makes its inputs from --sample. Leave out FILE, its options and --kind.")
    elif args.show and not all(name and is_program(Path(name)) and Path(name).is_file() for name in files):
        problem = Message("--show watches both programs, so both must be .py, .c or .cpp files.")
    if problem:
        raise PuzzleError(problem)


def _compare(args: Namespace, on_shrink: Callable[[], object]) -> Findings:
    data = standard_input() if args.sample == "-" else read_file(Path(args.sample))
    encoding = "utf-16" if data.startswith(b"\xff\xfe") else "utf-8-sig"  # as PowerShell's > writes
    sample = data.decode(encoding, "replace").replace("\r\n", "\n")
    with ExitStack() as cleanup:
        reference = prepare(args.against, args.python, cleanup)
        try:
            mine = prepare(args.code or args.run, args.python, cleanup)
        except CompileError as error:
            actual = Outcome("unusable", error.message, error.line)
            return Findings(difference=Difference("", Outcome("right"), actual))
        return ReferenceCheck(mine, reference, sample, args.time_limit).run(args.against, on_shrink)
