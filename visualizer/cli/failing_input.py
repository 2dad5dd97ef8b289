"""`check --save`: writes the failing input to a file, and never over the student's work."""

import os
import shlex
import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from visualizer.atomic import replacing
from visualizer.checking.outcome import Case, Report
from visualizer.errors import PuzzleError
from visualizer.formats.writing import SAVE_FORMATS
from visualizer.i18n import Message, tr

from .reading import say


def check_target(args: Namespace) -> None:
    """Refuse a --save that would replace a file, or that has no folder to go into."""
    if not os.path.lexists(args.save):
        if os.path.isdir(Path(args.save).parent):
            return
        problem = Message("its folder does not exist. Create the folder, or choose another.")
    elif not os.path.isfile(args.save):
        problem = Message("this is a folder, or something else that is no file. Choose another name.")
    elif _is_an_input(args):
        problem = Message("this file is being checked, so not even --force replaces it. Choose another name.")
    elif args.force:
        return
    else:
        problem = Message("this file exists. Choose another name for --save, or add --force to replace it.")
    raise PuzzleError(problem, file=args.save)


def _is_an_input(args: Namespace) -> bool:
    target = os.stat(args.save)
    in_commands = [*_names_in(args.run or ""), *_names_in(args.against or "")]
    for name in filter(None, (args.code, args.file, args.sample, *in_commands)):
        with suppress(OSError, ValueError):
            is_stdin = name == "-" and sys.stdin
            found = os.fstat(sys.stdin.fileno()) if is_stdin else os.stat(os.path.expanduser(name))
            if os.path.samestat(found, target):
                return True
    return False


def _names_in(command: str) -> list[str]:
    """Return whatever in a command could name a file, such as the end of --input=board.txt."""
    words = [command]
    with suppress(ValueError):  # an open quote, which is reported when the command is started
        words += [word.strip("\"'") for word in shlex.split(command, posix=sys.platform != "win32")]
    return words + [word.partition("=")[2] for word in words]


def save(report: Report, args: Namespace) -> None:
    path = Path(args.save)
    if report.case:
        data = _as_file(report.case, path, for_judge=args.run is not None)
    elif report.failing_input:
        data = report.failing_input.text.encode()
    else:
        say(tr("There is no failing input, so nothing was saved."))
        return
    check_target(args)  # that file may have been made meanwhile
    try:
        with replacing(path) as file:
            file.write(data)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        message = Message(
            "the failing input cannot be saved here ({reason}). Choose another place.", reason=reason
        )
        raise PuzzleError(message, file=str(path)) from None
    say(tr("The failing input is saved in {file}.", file=path))


def _as_file(case: Case, path: Path, for_judge: bool) -> bytes:
    """Return the input in the format that the name asks for, if that can hold it."""
    chosen = SAVE_FORMATS["judge" if for_judge else "toml"]
    for form in SAVE_FORMATS.values():
        if form.suffix == path.suffix.lower() and form.suits(case[0]) and not form.loses(case[0]):
            chosen = form if len(case) == 1 else chosen
    return b"".join(chosen.draft(puzzle).data for puzzle in case)
