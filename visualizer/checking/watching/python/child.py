"""The child process: runs a program as `python PROGRAM` would, and writes its Trace to a file."""

import codecs
import gc
import io
import os
import pickle
import sys
import threading
import traceback
from contextlib import suppress
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from ..trace import Ending, Failure
from .tracer import Tracer

_LONGEST_ERROR = 300
_FRAMES_FOR_PROBES = 30
_CALL_FILE = "<call>"


class Session:
    def __init__(self, program: Path, result: Path, has_input: bool) -> None:
        self.program = program
        self.result = result
        self.has_input = has_input
        self.is_loading_for_call = False
        self.input_ended_at: int | None = None
        self.tracer = Tracer(program.parent, self.stop)
        self._finishing = threading.Lock()

    def run(self, call: str, seconds: int) -> NoReturn:
        module = self._become_the_program()
        alarm = threading.Timer(seconds, self.stop, ["time", str(seconds)])
        alarm.daemon = True
        alarm.start()
        try:
            if call:
                self._load_and_call(module, call)
            else:
                exec(self.tracer.compile(self.program), vars(module))
        except SystemExit:
            pass
        except BaseException as error:
            self.finish(self._failure(error))
        for thread in threading.enumerate():
            if not thread.daemon and thread is not threading.current_thread():
                thread.join()
        self.finish(None)

    def _become_the_program(self) -> ModuleType:
        folder = self.program.parent
        os.chdir(folder)
        sys.argv = [str(self.program)]
        sys.path[0] = str(folder)
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self.tracer)
        # The student's own queue.py must win over the one that the tracer has imported.
        if (folder / "queue.py").exists() and self.program.stem != "queue":
            del sys.modules["queue"]
        sys.setrecursionlimit(sys.getrecursionlimit() + _FRAMES_FOR_PROBES)
        sys.stdin = io.TextIOWrapper(io.BufferedReader(_Keyboard(self)), "utf-8-sig", "replace")
        sys.stdout = io.TextIOWrapper(_Screen(self), "utf-8", "replace", newline="\n", write_through=True)
        threading.excepthook = self._thread_failed
        gc.set_threshold(100_000)  # the trace only grows, so collecting often would be wasted
        module = sys.modules["__main__"] = ModuleType("__main__")
        module.__file__ = str(self.program)
        return module

    def _load_and_call(self, module: ModuleType, call: str) -> None:
        self.is_loading_for_call = True
        with suppress(EOFError, SystemExit):  # what was defined by then can still be called
            exec(self.tracer.compile(self.program), vars(module))
        self.is_loading_for_call = False
        self.tracer.forget_searches()
        try:
            code = compile(call, _CALL_FILE, "eval")
        except SyntaxError:
            code = compile(call, _CALL_FILE, "exec")
        result = eval(code, vars(module))
        if hasattr(result, "__next__"):  # a generator searches only when it is asked for its items
            list(result)

    def _thread_failed(self, arguments: Any) -> None:
        if not isinstance(arguments.exc_value, SystemExit):
            self.finish(self._failure(arguments.exc_value))

    def _failure(self, error: BaseException) -> Failure:
        name = type(error).__name__
        if isinstance(error, SyntaxError) and (
            place := self.tracer.place_in(error.filename, error.lineno or 1)
        ):
            return Failure("syntax", place, f"{name}: {error.msg}")
        frames = reversed(list(traceback.walk_tb(error.__traceback__)))
        places = (self.tracer.place_in(frame.f_code.co_filename, line) for frame, line in frames)
        place = next(filter(None, places), None)
        detail = name
        with suppress(Exception):
            detail = f"{name}: {str(error)[:_LONGEST_ERROR]}".removesuffix(": ")
        if place is None:
            return Failure("syntax" if isinstance(error, ValueError) else "call", None, detail)
        if isinstance(error, EOFError) or self.input_ended_at == self.tracer.steps.now:
            return Failure("input-ended", place, detail)
        return Failure("memory" if isinstance(error, MemoryError) else "crash", place, detail)

    def stop(self, ending: Ending, detail: str = "") -> NoReturn:
        self.finish(Failure(ending, self.tracer.place_now(), detail))

    def finish(self, failure: Failure | None) -> NoReturn:
        """Write the trace and end at once, since the program could catch an exception."""
        self._finishing.acquire()
        try:
            self.tracer.steps.on_next_line(self._finishing.acquire)  # holds any other thread still
            gc.disable()
            sys.setrecursionlimit(sys.getrecursionlimit() + 1000)
            with self.result.open("wb") as file:
                pickle.dump(self.tracer.trace(failure), file)
        except BaseException:
            traceback.print_exc(file=sys.__stderr__)
        os._exit(0)

    def read_input(self, size: int) -> bytes:
        if self.is_loading_for_call and not self.has_input:
            raise EOFError
        if not self.has_input:
            self.stop("no-input")
        data = os.read(0, size)
        if not data:
            self.input_ended_at = self.tracer.steps.now
        return data


class _Keyboard(io.RawIOBase):
    name = "<stdin>"

    def __init__(self, session: Session) -> None:
        self._session = session

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, buffer: Any) -> int:
        data = self._session.read_input(len(buffer))
        buffer[: len(data)] = data
        return len(data)


class _Screen(io.RawIOBase):
    name = "<stdout>"

    def __init__(self, session: Session) -> None:
        self._steps = session.tracer.steps
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def write(self, data: Any) -> int:
        self._steps.printed(self._decode(bytes(data)))
        return len(data)


def main(program: str, result: str, has_input: str, call: str, seconds: str) -> NoReturn:
    Session(Path(program), Path(result), bool(has_input)).run(call, int(seconds))
