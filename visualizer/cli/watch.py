"""`bfsviz watch PROGRAM [INPUT]`: step through the search of a student's own program."""

import json
import sys
from argparse import Namespace
from pathlib import Path

from visualizer.checking.watching.request import Request
from visualizer.checking.watching.run import watch
from visualizer.checking.watching.watched import WatchedRun
from visualizer.errors import PuzzleError
from visualizer.formats import standard_input
from visualizer.i18n import Message
from visualizer.signals import unwinding_on_signals


def run(args: Namespace) -> int:
    stdin = standard_input() if args.input == "-" else args.input and Path(args.input)
    request = Request(Path(args.program), stdin, args.call, python=args.python)
    with unwinding_on_signals():
        watched = watch(request)
    if args.json:
        print(json.dumps(watched.as_json(), ensure_ascii=False))
    else:
        _tell_the_terminal(watched)
        _open_window(watched, request, args)
    return int(bool(watched.error or watched.findings))


def _tell_the_terminal(watched: WatchedRun) -> None:
    """Each fault as `file:line: message`, which an editor can jump to."""
    firsts = {(finding.place, finding.message.template): finding for finding in reversed(watched.findings)}
    problems = [(finding.place, finding.message) for finding in reversed(firsts.values())]
    for place, message in [*problems, *filter(None, [watched.error])]:
        name = Path(watched.trace.files[place.file if place else 0].path).name
        print(PuzzleError(message, place.line if place else None, file=name), file=sys.stderr, flush=True)


def _open_window(watched: WatchedRun, request: Request, args: Namespace) -> None:
    from visualizer.app import Launch, launch

    options = {name: getattr(args, name) for name in ("speed", "size", "theme")}
    launch(Launch(watched=watched, request=request, step=args.step or 0, language=args.lang, **options))


def show(watched: WatchedRun, remark: Message, language: str | None = None) -> None:
    """Open the window on a run that was made elsewhere."""
    from visualizer.app import Launch, launch

    sys.stdout.flush()
    launch(Launch(watched=watched, remark=remark, language=language))
