"""Runs scripts on a student's file, in a child process and a scratch copy of its folder."""

import pickle
import subprocess
from contextlib import ExitStack
from pathlib import Path

from visualizer import limits

from ...process import Child, find_python
from ...scratch import Scratch
from ..trace import Failure
from .child import IMPORT_SECONDS, start_arguments
from .scripts import ScriptRequest, ScriptResult, decode, encode

# The child counts its own processor time. The wall clock is only for when it is stuck inside one operation.
_WALL_CLOCK_MARGIN = 4


class ScriptRunner:
    """Runs scripts in a child process, and starts another when that one had to be stopped."""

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

    def run(self, request: ScriptRequest) -> ScriptResult:
        if self._child is None:
            scratch = self._scratch
            command = [self._python, "-B", *start_arguments("check", self._path, scratch.root, scratch.began)]
            self._child = Child(self._cleanup, command, subprocess.PIPE, limits.FILE_BYTES, scratch.folder)
        child = self._child
        child.output.clear()
        child.send(encode(request))
        overrun = child.wait(_WALL_CLOCK_MARGIN * request.seconds + IMPORT_SECONDS, for_line=True)
        if overrun or child.status is not None:
            self.stop()  # which also collects the rest of its output
        try:
            result: ScriptResult = decode(child.output)
        except (ValueError, EOFError, pickle.UnpicklingError):
            failure = Failure(overrun if overrun in ("time", "memory") else "killed", None)
            result = ScriptResult(has_begun=True, failure=failure, seconds=request.seconds)
        if result.failure and result.failure.ending in ("time", "memory", "endless", "killed"):
            self.stop()
        return result
