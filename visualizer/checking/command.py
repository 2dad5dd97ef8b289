"""Runs a whole program in any language as a judge does: through standard input and output."""

import os
import re
import shlex
import sys
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import IO

from visualizer.errors import PuzzleError
from visualizer.i18n import Message

from .outcome import Outcome, stopped
from .process import Child, Overrun, ended_badly, printed_text
from .scratch import Scratch

_OUTPUT_BYTES = 1_000_000
_SHELL_WORDS = {"|", "||", "&&", ";", "<", ">", ">>", "&"}
_WINDOWS_WORD = re.compile(r'(?:"[^"]*"|\S)+')


class Command:
    """A command that runs in a scratch copy of the current folder, which `close` removes."""

    def __init__(self, command: str | Sequence[str]) -> None:
        self._text = command
        words = _split(command) if isinstance(command, str) else list(map(_quoted, command))
        self._scratch = Scratch(Path(word) for word in map(_unquoted, words[1:]) if os.path.isfile(word))
        self._words = list(map(self._in_scratch, words))

    def _in_scratch(self, word: str) -> str:
        """Change a full path to that of its copy, since a program may write beside its own file."""
        name = _unquoted(word)
        if not (os.path.isabs(name) and os.path.isfile(name)):
            return word
        return _quoted(str(self._scratch.copy_of(Path(name))))

    def close(self) -> None:
        self._scratch.close()

    def run(self, text: str, seconds: float) -> Outcome:
        """Run it on that input. The verdict is "right" if it ends well, whatever it prints."""
        return self._run_on(text.encode(), seconds)

    def _run_on(self, data: bytes, seconds: float) -> Outcome:
        with ExitStack() as cleanup:
            # A file as on a judge, since quick readers ask for its size.
            stdin = cleanup.enter_context(tempfile.TemporaryFile())
            stdin.write(data)
            stdin.seek(0)
            child = self._start(cleanup, stdin)
            overrun = child.wait(seconds)
        return self._outcome(child, overrun, child.status)

    def run_quickly(self, text: str, seconds: float) -> Outcome:
        """Run like `run`, but perhaps by a short cut that leaves `errors` inexact."""
        return self.run(text, seconds)

    def _start(self, cleanup: ExitStack, stdin: IO[bytes] | int, *more_words: str) -> Child:
        words = [*self._words, *more_words]
        # A Windows program splits its command line itself.
        command = " ".join(words) if sys.platform == "win32" else words
        try:
            return Child(cleanup, command, stdin, _OUTPUT_BYTES, self._scratch.folder)
        except OSError as error:
            message = Message(
                "“{command}” cannot be started ({reason}). "
                'Give it as you would type it, such as --run "./a.out" or --run "python mine.py".',
                command=self._text,
                reason=error.strerror,
            )
            raise PuzzleError(message) from None

    def _outcome(self, child: Child, overrun: Overrun | None, status: int | None) -> Outcome:
        errors = printed_text(child.errors).replace(str(self._scratch.folder) + os.sep, "")
        outcome = partial(Outcome, output=printed_text(bytes(child.output)), errors=errors)
        if overrun := "output" if child.flooded else overrun:
            return outcome("endless", stopped(overrun))
        return outcome("crash", ended_badly(status)) if status else outcome("right")


def _split(command: str) -> list[str]:
    """Return the words of a command. On Windows they keep their quotes."""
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
