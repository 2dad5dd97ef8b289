"""Runs scripts on a student's file, in a child process and a scratch copy of its folder."""

import pickle
import subprocess
from contextlib import ExitStack
from pathlib import Path

from visualizer import limits
from visualizer.checking.process import Child, find_python
from visualizer.checking.scratch import Scratch

from .protocol import Failure, Reply, Request, Script, decode, encode

# The worker keeps the time itself, so as to tell the line. This is for when it cannot.
_GRACE_SECONDS = 3.0
_PACKAGE_FOLDER = Path(limits.__file__).parent.parent
_START_WORKER = (
    "import sys; sys.path[0] = sys.argv[1]; "
    "from visualizer.checking.calls.worker import main; main(*sys.argv[2:])"
)
_SURVIVED = ("crash", "exit", "input")


class Runner:
    """One process serves call after call, and another is started when it had to be stopped."""

    def __init__(self, path: Path, python: str | None = None) -> None:
        self._python = find_python(python)
        self._scratch = Scratch([path])
        self._path = self._scratch.copy_of(path)
        self._cleanup = ExitStack()
        self._child: Child | None = None

    def close(self) -> None:
        self.stop()
        self._scratch.close()

    def stop(self) -> None:
        self._child = None
        self._cleanup.close()

    def run(self, script: Script, seconds: float, is_traced: bool, reloads: bool = True) -> Reply:
        if self._child is None:
            scratch = self._scratch
            arguments = _PACKAGE_FOLDER, self._path, scratch.root, scratch.began
            command = [self._python, "-B", "-c", _START_WORKER, *map(str, arguments)]
            self._child = Child(self._cleanup, command, subprocess.PIPE, limits.FILE_BYTES, scratch.folder)
        child = self._child
        child.output.clear()
        child.send(encode(Request(script, seconds, is_traced, reloads)))
        overrun = child.wait(seconds + _GRACE_SECONDS, for_line=True)
        if overrun or child.status is not None:
            self.stop()  # which also collects the rest of its output
        try:
            reply: Reply = decode(child.output)
        except (ValueError, EOFError, pickle.UnpicklingError):
            reply = Reply(failure=Failure(overrun or "died"))
        if reply.failure and reply.failure.problem not in _SURVIVED:
            self.stop()
        return reply
