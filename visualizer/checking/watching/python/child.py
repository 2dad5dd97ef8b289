"""The child process: runs a program as `python PROGRAM` would, and writes its Trace to a file."""

import atexit
import codecs
import gc
import io
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib.machinery import PathFinder
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any, NoReturn

from ...memory import own_bytes
from .. import limits
from ..collecting import without_collecting
from ..example import ExampleError, read_example
from ..trace import Ending, Failure
from .solution import SolutionFile
from .tracer import Tracer

if sys.platform == "linux":
    import resource

_LONGEST_ERROR = 300
_FRAMES_FOR_PROBES = 30
_SECONDS_BETWEEN_MEMORY_CHECKS = 0.05
_CALL_FILE = "<call>"


class Session:
    def __init__(self, program: Path, result: Path, stdin: Path | None) -> None:
        self.program = program
        self.result = result
        self.stdin = stdin
        self.is_loading_for_call = False
        self.input_ended_at: int | None = None
        self.tracer = Tracer(program.parent, self.stop)
        self._failed: Failure | None = None
        self._returned: str | None = None
        self._hidden: dict[str, ModuleType] = {}
        self._finishing = threading.RLock()

    def run(self, call: str, seconds: int, preloaded: set[str]) -> None:
        """Python then shuts down as usual: it waits for threads, runs exit handlers and closes files."""
        atexit.register(self._write_trace)  # the first to be registered is the last to run
        solution = SolutionFile(self.program.read_bytes())
        if solution.methods:
            solution.supply_names()
        self._set_limits(seconds)
        self._hide_modules(set(sys.modules) - preloaded)
        namespace = self._become_the_program()
        try:
            if call:
                self._load_and_call(namespace, partial(_evaluate, call, namespace))
            elif solution.methods and (not solution.has_driver or self._has_example_for(solution)):
                self._load_and_call(namespace, partial(self._call_solution, solution, namespace))
            else:
                exec(self.tracer.compile(self.program), namespace)
        except BaseException as error:
            self._failed = self._failure(error)

    def _set_limits(self, seconds: int) -> None:
        alarm = threading.Timer(seconds, self.stop, ["time", str(seconds)])
        alarm.daemon = True
        alarm.start()
        if sys.platform != "win32":  # a signal, unlike a thread, halts a line that goes on allocating
            signal.signal(signal.SIGPROF, self._check_memory)
            signal.setitimer(signal.ITIMER_PROF, *[_SECONDS_BETWEEN_MEMORY_CHECKS] * 2)
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy reserves memory for each thread
        _limit_allocations(limits.RESERVED_BYTES)

    def _check_memory(self, signal_number: int, frame: FrameType | None) -> None:
        if own_bytes() > limits.MEMORY_BYTES:
            if frame and self.tracer.place_in(frame.f_code.co_filename, frame.f_lineno):
                self.stop("memory")
            self.tracer.steps.on_next_line(partial(self.stop, "memory"))  # not halfway through a probe

    def _become_the_program(self) -> dict[str, Any]:
        folder = self.program.parent
        os.chdir(folder)
        sys.argv = [str(self.program)]
        sys.path[0] = str(folder)
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self.tracer)
        sys.setrecursionlimit(sys.getrecursionlimit() + _FRAMES_FOR_PROBES)
        stdin = io.TextIOWrapper(io.BufferedReader(_Keyboard(self)), "utf-8-sig", "replace")
        stdout = io.TextIOWrapper(_Screen(self), "utf-8", "replace", newline="\n", write_through=True)
        vars(sys).update(stdin=stdin, __stdin__=stdin, stdout=stdout, __stdout__=stdout)
        threading.excepthook = self._thread_failed
        gc.set_threshold(1_000_000)  # the trace only grows, so collecting often would be wasted
        module = sys.modules["__main__"] = ModuleType("__main__")
        module.__file__ = str(self.program)
        return vars(module)

    def _hide_modules(self, names: set[str]) -> None:
        """Let the student's own queue.py or visualizer.py win over the one that the tracer has imported."""
        for name in names:
            package = name.partition(".")[0]
            own = PathFinder.find_spec(package, [str(self.program.parent)])
            if package == "visualizer" or (own and own.origin):
                self._hidden[name] = sys.modules.pop(name)

    def _load_and_call(self, namespace: dict[str, Any], call: Callable[[], object]) -> None:
        self.is_loading_for_call = True
        with suppress(EOFError, SystemExit):  # what was defined by then can still be called
            exec(self.tracer.compile(self.program), namespace)
        self.is_loading_for_call = False
        self.tracer.forget_searches()
        result: Any = call()
        if hasattr(result, "__next__"):  # a generator searches only when it is asked for its items
            result = list(result)
        with suppress(Exception):  # a value that cannot be printed is no fault of the search
            self._returned = str(result)

    def _example(self) -> str:
        return self.stdin.read_text("utf-8", "replace") if self.stdin else ""

    def _has_example_for(self, solution: SolutionFile) -> bool:
        with suppress(ExampleError):
            return solution.method_named_by(read_example(self._example())) is not None
        return False

    def _call_solution(self, solution: SolutionFile, namespace: dict[str, Any]) -> object:
        if not self._example().strip():
            self.stop("no-example")
        return solution.call(namespace, read_example(self._example()))

    def _thread_failed(self, arguments: Any) -> None:
        if not isinstance(arguments.exc_value, SystemExit):
            self._end_at_once(self._failure(arguments.exc_value))

    def _failure(self, error: BaseException) -> Failure | None:
        _limit_allocations(None)
        name = type(error).__name__
        if isinstance(error, ExampleError):
            return Failure("bad-example", None, str(error))
        if isinstance(error, SyntaxError) and (
            place := self.tracer.place_in(error.filename, error.lineno or 1)
        ):
            return Failure("syntax", place, f"{name}: {error.msg}")
        frames = reversed(list(traceback.walk_tb(error.__traceback__)))
        places = (self.tracer.place_in(frame.f_code.co_filename, line) for frame, line in frames)
        place = next(filter(None, places), None)
        if isinstance(error, SystemExit):
            return (
                None if error.code in (None, 0) else Failure("exit", place, repr(error.code)[:_LONGEST_ERROR])
            )
        if isinstance(error, ModuleNotFoundError) and error.name:
            return Failure("missing-module", place, error.name)
        detail = name
        with suppress(Exception):
            detail = f"{name}: {str(error)[:_LONGEST_ERROR]}".removesuffix(": ")
        if place is None:
            return Failure("syntax" if isinstance(error, ValueError) else "call", None, detail)
        if isinstance(error, EOFError) or self.input_ended_at == self.tracer.steps.now:
            return Failure("input-ended", place, detail)
        return Failure("memory" if isinstance(error, MemoryError) else "crash", place, detail)

    def stop(self, ending: Ending, detail: str = "") -> NoReturn:
        self._end_at_once(Failure(ending, self.tracer.place_now(), detail))

    def _end_at_once(self, failure: Failure | None) -> NoReturn:
        """No exception is raised, since the program could catch it."""
        self._finishing.acquire()
        self._failed = self._failed or failure
        self._write_trace()
        os._exit(0)

    @without_collecting()
    def _write_trace(self) -> None:
        self._finishing.acquire()
        try:
            if sys.platform != "win32":
                signal.setitimer(signal.ITIMER_PROF, 0)
            self.tracer.steps.on_next_line(self._finishing.acquire)  # holds any other thread still
            _limit_allocations(None)
            sys.setrecursionlimit(sys.getrecursionlimit() + 1000)
            with suppress(Exception):  # the program may have wrapped it, or closed it
                io.TextIOWrapper.flush(sys.stdout)  # type: ignore[arg-type]
            sys.modules.update(self._hidden)  # pickle looks for its classes there
            trace = self.tracer.trace(self._failed)
            trace.returned = self._returned
            with self.result.open("wb") as file:
                pickle.dump(trace, file)
            self.tracer.reset()  # it holds the program's objects, such as a file that is still open
        except BaseException:
            traceback.print_exc(file=sys.__stderr__)

    def read_input(self, size: int) -> bytes:
        if self.is_loading_for_call and not self.stdin:
            raise EOFError
        if not self.stdin:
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


class _Screen(io.FileIO):
    """Standard output, which also notes the step at which each piece is written."""

    def __init__(self, session: Session) -> None:
        super().__init__(1, "w", closefd=False)
        self.name = "<stdout>"
        self._steps = session.tracer.steps
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        self._room = limits.OUTPUT_BYTES

    def write(self, data: Any) -> int:
        whole = bytes(data)
        if kept := whole[: self._room]:
            self._room -= len(kept)
            super().write(kept)
            self._steps.printed(self._decode(kept))
        return len(whole)


def _evaluate(call: str, namespace: dict[str, Any]) -> object:
    try:
        code = compile(call, _CALL_FILE, "eval")
    except SyntaxError:
        code = compile(call, _CALL_FILE, "exec")
    return eval(code, namespace)


def _limit_allocations(most_bytes: int | None) -> None:
    """Make one huge allocation raise MemoryError, since nothing can interrupt it. None lifts the limit."""
    if sys.platform == "linux":
        hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
        with suppress(ValueError):  # the system's own limit is lower
            resource.setrlimit(resource.RLIMIT_DATA, (most_bytes or hard, hard))


def main(preloaded: set[str], program: str, result: str, stdin: str, call: str, seconds: str) -> None:
    """`preloaded` names the modules that Python had imported by itself."""
    Session(Path(program), Path(result), Path(stdin) if stdin else None).run(call, int(seconds), preloaded)
