"""A whole program in any language, run as a judge runs it: through standard input and output."""

import os
import re
import shlex
import sys
import tempfile
from contextlib import ExitStack
from dataclasses import replace
from functools import partial

from visualizer.errors import PuzzleError
from visualizer.formats.writing import write_judge
from visualizer.i18n import Message
from visualizer.kinds.city.rules import City
from visualizer.kinds.graph.rules import Graph
from visualizer.model.puzzle import Puzzle

from .exit_status import ended_badly
from .outcome import Case, Distances, Outcome, distances_of, stopped
from .process import Child
from .windows import printed_text

_OUTPUT_BYTES = 1_000_000
_SHELL_WORDS = {"|", "||", "&&", ";", "<", ">", ">>", "&"}
_NUMBER = re.compile(r"0|[1-9][0-9]{0,17}")


def input_text(case: Case) -> str:
    return "".join(map(write_judge, case))


def expected_output(case: Case) -> str:
    return "".join(f"{_answer(puzzle)}\n" for puzzle in case)


def _answer(puzzle: Puzzle) -> str:
    if isinstance(puzzle, Graph):
        return " ".join("-1" if d is None else str(d) for d in distances_of(puzzle))
    return puzzle.solve().text


def same_output(case: Case, one: str, other: str) -> bool:
    """White space only parts one number from the next, and in a map it does nothing."""
    gap = "" if isinstance(case[0], City) else " "
    return gap.join(one.split()) == gap.join(other.split())


class Program:
    patience = 0.5

    def __init__(self, command: str) -> None:
        self._text = command
        self._command = _split(command)

    def attempt(self, case: Case, seconds: float) -> Outcome:
        with ExitStack() as cleanup:
            # A file as on a judge, since quick readers ask for its size.
            stdin = cleanup.enter_context(tempfile.TemporaryFile())
            stdin.write(input_text(case).encode())
            stdin.seek(0)
            try:
                child = Child(cleanup, self._command, stdin, _OUTPUT_BYTES)
            except OSError as error:
                message = Message(
                    "“{command}” cannot be started ({reason}). "
                    'Give it as you would type it, such as --run "./a.out" or --run "python mine.py".',
                    command=self._text,
                    reason=error.strerror,
                )
                raise PuzzleError(message) from None
            overrun = child.wait(seconds)
        output = printed_text(bytes(child.output))
        errors = printed_text(child.errors)
        outcome = partial(Outcome, output=output, errors=errors)
        if overrun := "output" if child.flooded else overrun:
            return outcome("endless", stopped(overrun))
        if child.status:
            return outcome("crash", ended_badly(child.status))
        return replace(judged(case, output), errors=errors)


def judged(case: Case, output: str) -> Outcome:
    outcome = partial(Outcome, output=output, distances=_distances(case[0], output))
    if same_output(case, output, expected_output(case)):
        return outcome("right")
    if not output.strip():
        return outcome("wrong", Message("The program printed nothing."))
    return outcome("wrong", Message("The program printed a wrong answer."))


def _split(command: str) -> str | list[str]:
    if not command.strip():
        raise PuzzleError(Message('--run needs a command, such as --run "./a.out".'))
    if os.path.isfile(command):  # its name may hold spaces
        return [os.path.abspath(command)]
    try:
        words = shlex.split(command, posix=sys.platform != "win32")
    except ValueError:
        raise PuzzleError(
            Message("the command of --run has a quote that is never closed. Close it.")
        ) from None
    if word := next((word for word in words if word in _SHELL_WORDS), None):
        raise PuzzleError(
            Message(
                "--run starts one program without a shell, so “{word}” cannot be used. "
                "Compile first, then name only the program.",
                word=word,
            )
        )
    # A Windows program splits its command line itself.
    return command if sys.platform == "win32" else list(map(os.path.expanduser, words))


def _distances(puzzle: Puzzle, output: str) -> Distances | None:
    words = output.split()
    if not isinstance(puzzle, Graph) or len(words) != puzzle.size:
        return None
    return [None if word == "-1" else int(word) if _NUMBER.fullmatch(word) else word[:30] for word in words]
