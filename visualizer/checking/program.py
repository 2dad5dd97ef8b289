"""A whole program in any language, run as a judge runs it: through standard input and output."""

import os
import re
import shlex
import sys
import tempfile
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from visualizer.errors import PuzzleError
from visualizer.i18n import Message

from .exit_status import ended_badly
from .judge import Judge
from .outcome import Case, Outcome, stopped
from .process import Child
from .scratch import Scratch
from .windows import printed_text

_OUTPUT_BYTES = 1_000_000
_SHELL_WORDS = {"|", "||", "&&", ";", "<", ">", ">>", "&"}
_WINDOWS_WORD = re.compile(r'(?:"[^"]*"|\S)+')


class Program:
    """A command that runs in a scratch copy of the current folder, which `close` removes."""

    patience = 0.5

    def __init__(self, command: str, judge: Judge[Any]) -> None:
        self._judge = judge
        self._text = command
        words = _split(command)
        self._scratch = Scratch(Path(word) for word in map(_unquoted, words[1:]) if os.path.isfile(word))
        words = list(map(self._in_scratch, words))
        # A Windows program splits its command line itself.
        self._command = " ".join(words) if sys.platform == "win32" else words

    def _in_scratch(self, word: str) -> str:
        """A full path is changed to that of the copy, since a program may write beside its own file."""
        name = _unquoted(word)
        if not (os.path.isabs(name) and os.path.isfile(name)):
            return word
        return _quoted(str(self._scratch.copy_of(Path(name))))

    def close(self) -> None:
        self._scratch.close()

    def attempt(self, case: Case, seconds: float) -> Outcome:
        with ExitStack() as cleanup:
            # A file as on a judge, since quick readers ask for its size.
            stdin = cleanup.enter_context(tempfile.TemporaryFile())
            stdin.write(self._judge.input_text(case).encode())
            stdin.seek(0)
            try:
                child = Child(cleanup, self._command, stdin, _OUTPUT_BYTES, self._scratch.folder)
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
        return replace(judged(self._judge, case, output), errors=errors)


def judged(judge: Judge[Any], case: Case, output: str) -> Outcome:
    outcome = partial(Outcome, output=output, distances=judge.distances(case[0], output))
    if judge.tokens(output) == judge.tokens(judge.expected_output(case)):
        return outcome("right")
    if not output.strip():
        return outcome("wrong", Message("The program printed nothing."))
    return outcome("wrong", Message("The program printed a wrong answer."))


def _split(command: str) -> list[str]:
    """The words of a command. On Windows they keep their quotes."""
    if not command.strip():
        raise PuzzleError(Message('--run needs a command, such as --run "./a.out".'))
    if os.path.isfile(command):  # its name may hold spaces
        return [_quoted(os.path.abspath(command))]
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
    return _WINDOWS_WORD.findall(command) if sys.platform == "win32" else list(map(os.path.expanduser, words))


def _quoted(path: str) -> str:
    return f'"{path}"' if sys.platform == "win32" else path


def _unquoted(word: str) -> str:
    return word.strip('"') if sys.platform == "win32" else word
