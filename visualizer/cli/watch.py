"""`bfsviz watch PROGRAM [INPUT]`: step through the search of a student's own program."""

import json
import sys
from argparse import Namespace
from pathlib import Path

from visualizer.checking.watching.divergence import first_divergence, have_one_answer
from visualizer.checking.watching.request import WatchRequest
from visualizer.checking.watching.run import watch
from visualizer.checking.watching.trace import Place
from visualizer.checking.watching.watched import WatchedRun
from visualizer.errors import PuzzleError
from visualizer.formats import standard_input
from visualizer.i18n import Message
from visualizer.signals import unwinding_on_signals


def run(args: Namespace) -> int:
    stdin = standard_input() if args.input == "-" else args.input and Path(args.input)
    against = Path(args.against) if args.against else None
    request = WatchRequest(Path(args.program), stdin, args.call, python=args.python, against=against)
    with unwinding_on_signals():
        watched = watch(request)
    data = watched.as_json() if args.json else {}
    problems = _problems(watched)
    if reference := watched.reference:
        found, agrees = first_divergence(watched, reference), have_one_answer(watched, reference)
        line = found.place and found.place.line
        data["against"] = {"same_answer": agrees, "line": line, "message": str(found.message)}
        problems += [(found.place, found.message)] if found.place or not agrees else []
    if args.json:
        print(json.dumps(data, ensure_ascii=False))
    else:
        for place, message in problems:  # as `file:line: message`, which an editor can jump to
            name = Path(watched.trace.files[place.file if place else 0].path).name
            print(PuzzleError(message, place.line if place else None, file=name), file=sys.stderr, flush=True)
        _open_window(watched, request, args)
    return int(bool(problems))


def _problems(watched: WatchedRun) -> list[tuple[Place | None, Message]]:
    """Return the first fault of each kind on each line, and why the run ended early."""
    firsts = {(finding.place, finding.message.template): finding for finding in reversed(watched.findings)}
    faults = [(finding.place, finding.message) for finding in reversed(firsts.values())]
    return [*faults, *filter(None, [watched.error])]


def _open_window(watched: WatchedRun, request: WatchRequest, args: Namespace) -> None:
    from visualizer.app import Launch, launch

    options = {name: getattr(args, name) for name in ("speed", "size", "theme")}
    launch(Launch(watched=watched, request=request, step=args.step or 0, language=args.lang, **options))
