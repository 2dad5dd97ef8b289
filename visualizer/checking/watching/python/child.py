"""The child process in which a student's Python runs, for `watch` and for `check`.

For `watch` it runs the program as `python PROGRAM` would, and writes the Trace to a file.
For `check` it answers each ScriptRequest on standard input with a ScriptResult on standard output.
"""

import ast
import atexit
import builtins
import codecs
import gc
import io
import os
import pickle
import random
import signal
import sys
import threading
import time
import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from importlib.machinery import PathFinder
from math import inf
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any, NoReturn

from visualizer.collecting import without_collecting

from ...memory import own_bytes
from ...scratch import spare_old_files
from .. import limits
from ..example import ExampleError, read_example
from ..trace import Ending, Failure, Place
from . import scripts
from .scripts import Position, Returned, Script, ScriptRequest, ScriptResult
from .solution import SolutionFile
from .tracer import Stopped, Tracer

if sys.platform == "linux":
    import resource

IMPORT_SECONDS = 10.0

_LONGEST_ERROR = 300
_FRAMES_FOR_PROBES = 30
_SECONDS_BETWEEN_MEMORY_CHECKS = 0.05
_SECONDS_BETWEEN_TIME_CHECKS = 0.02
_NO_WORK_SECONDS = 0.0001
_STEPS_OF_A_SCRIPT = 10_000
# Past this, values are not even worded: printing a large queue at every step would take minutes.
_MOST_PRINTED = 3_000_000
_CALL_FILE = "<call>"
_START = (
    "import sys; sys.path[0] = sys.argv[1]; preloaded = set(sys.modules); "
    f"from {__name__} import main; main(preloaded, *sys.argv[2:])"
)


def start_arguments(command: str, *arguments: object) -> list[str]:
    """Return the arguments with which Python starts this process, for "watch" or for "check"."""
    package_folder = Path(__file__).parents[__name__.count(".")]
    return ["-c", _START, str(package_folder), command, *map(str, arguments)]


def main(preloaded: set[str], command: str, program: str, *arguments: str) -> None:
    """Run the child process. `preloaded` names the modules that Python had imported by itself."""
    if command == "watch":
        result, stdin, call, seconds = arguments
        session = WatchSession(Path(program), Path(result), Path(stdin) if stdin else None)
        session.run(call, int(seconds), preloaded)
    else:
        scratch, began = arguments
        spare_old_files(Path(scratch), float(began))
        CheckSession(Path(program)).serve(preloaded)


class ChildSession(ABC):
    """Puts the student's program in the place of the main one, and tells how it fails."""

    def __init__(self, program: Path) -> None:
        self.program = program
        self.tracer = Tracer(program.parent, self.stop)
        self.input_ended_at: int | None = None
        self._solution = SolutionFile(program.read_bytes())
        if self._solution.methods:
            self._solution.supply_names()
        self._hidden: dict[str, ModuleType] = {}
        self._finishing = threading.RLock()

    @abstractmethod
    def stop(self, ending: Ending, detail: str = "") -> NoReturn:
        """Report and end the process. No exception is raised, since the program could catch it."""

    @abstractmethod
    def read_input(self, size: int) -> bytes: ...

    @abstractmethod
    def note_print(self, text: str) -> None: ...

    def _become_the_program(self, preloaded: set[str], most_output: int) -> None:
        self._hide_modules(set(sys.modules) - preloaded)
        sys.argv = [str(self.program)]
        sys.path[0] = str(self.program.parent)
        sys.setrecursionlimit(sys.getrecursionlimit() + _FRAMES_FOR_PROBES)
        stdin = io.TextIOWrapper(io.BufferedReader(_Keyboard(self)), "utf-8-sig", "replace")
        screen = _LoggedStdout(self, most_output)
        stdout = io.TextIOWrapper(screen, "utf-8", "replace", newline="\n", write_through=True)
        vars(sys).update(stdin=stdin, __stdin__=stdin, stdout=stdout, __stdout__=stdout)

    def _hide_modules(self, names: set[str]) -> None:
        """Let the student's own queue.py or visualizer.py win over the one that the tracer has imported."""
        for name in names:
            package = name.partition(".")[0]
            own = PathFinder.find_spec(package, [str(self.program.parent)])
            if package == "visualizer" or (own and own.origin):
                self._hidden[name] = sys.modules.pop(name)

    def _new_main_module(self, is_traced: bool) -> dict[str, Any]:
        """Return the program's global variables, of which there are none yet."""
        if self.tracer in sys.meta_path:
            sys.meta_path.remove(self.tracer)
        if is_traced:
            sys.meta_path.insert(sys.meta_path.index(PathFinder), self.tracer)
        module = sys.modules["__main__"] = ModuleType("__main__")
        module.__file__ = str(self.program)
        return vars(module)

    def _innermost_place(self, frames: Iterable[tuple[FrameType, int]]) -> Place | None:
        places = (self.tracer.place_in(frame.f_code.co_filename, line) for frame, line in frames)
        return next(filter(None, places), None)

    def _failure(self, error: BaseException) -> Failure:
        _limit_allocations(None)
        name = type(error).__name__
        if isinstance(error, ExampleError):
            return Failure("bad-example", None, str(error))
        if isinstance(error, SyntaxError) and (
            place := self.tracer.place_in(error.filename, error.lineno or 1)
        ):
            return Failure("syntax", place, f"{name}: {error.msg}")
        place = self._innermost_place(reversed(list(traceback.walk_tb(error.__traceback__))))
        if isinstance(error, Stopped):
            return Failure("limit", place, str(_STEPS_OF_A_SCRIPT))
        if isinstance(error, SystemExit):
            return Failure("exit", place, repr(error.code)[:_LONGEST_ERROR])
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


class WatchSession(ChildSession):
    """Runs the whole program once."""

    def __init__(self, program: Path, result: Path, stdin: Path | None) -> None:
        super().__init__(program)
        self.result = result
        self.stdin = stdin
        self.is_loading_for_call = False
        self._failed: Failure | None = None
        self._returned: str | None = None

    def run(self, call: str, seconds: int, preloaded: set[str]) -> None:
        """Run the program.

        Python then shuts down as usual: it waits for threads, runs exit handlers and closes files.
        """
        atexit.register(self._write_trace)  # the first to be registered is the last to run
        self._set_limits(seconds)
        os.chdir(self.program.parent)
        self._become_the_program(preloaded, limits.OUTPUT_BYTES)
        threading.excepthook = self._thread_failed
        gc.set_threshold(1_000_000)  # the trace only grows, so collecting often would be wasted
        namespace, solution = self._new_main_module(is_traced=True), self._solution
        try:
            if call:
                self._load_and_call(namespace, partial(_evaluate, call, namespace))
            elif solution.methods and (not solution.has_driver or self._has_example_for(solution)):
                self._load_and_call(namespace, partial(self._call_solution, solution, namespace))
            else:
                exec(self.tracer.compile(self.program), namespace)
        except BaseException as error:
            if not (isinstance(error, SystemExit) and error.code in (None, 0)):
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

    def stop(self, ending: Ending, detail: str = "") -> NoReturn:
        self._end_at_once(Failure(ending, self.tracer.place_now(), detail))

    def _end_at_once(self, failure: Failure) -> NoReturn:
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

    def note_print(self, text: str) -> None:
        self.tracer.steps.printed(text)


class CheckSession(ChildSession):
    """Runs script after script. The student's code sees neither the requests nor the results."""

    def __init__(self, program: Path) -> None:
        super().__init__(program)
        self.tracer.add_file(program)
        self._compiler = scripts.StatementCompiler(program, self.tracer.compile_tree)
        self._clock = _WorkClock(partial(self.stop, "time"))
        self._request = ScriptRequest(None, 0, False)
        self._result = ScriptResult()
        self._globals: dict[str, Any] = {}
        self._printed = 0
        self._requests = os.fdopen(os.dup(0), "rb")
        self._results = os.fdopen(os.dup(1), "wb")

    def serve(self, preloaded: set[str]) -> NoReturn:
        for stream in (0, 1, 2):
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        self._become_the_program(preloaded, sys.maxsize)
        vars(builtins).update(print=partial(self._print, print), __returned__=Returned)
        vars(time)["sleep"] = lambda seconds: None  # an animation is no reason to be called slow
        for line in self._requests:
            sys.modules.update(self._hidden)  # pickle looks for its classes there
            self._request, self._result = scripts.decode(line), ScriptResult()
            self._result.seconds = -self._clock.seconds
            try:
                self._run(self._request.script)
            except Returned as returned:
                self._result.returned = scripts.plain(returned.args[0])
            except BaseException as error:
                self._result.failure = self._failure(error)
            self._clock.allow(inf)
            with self._finishing:
                self._send()
        os._exit(0)  # a thread of the student's must not keep it alive

    def _run(self, script: Script | None) -> None:
        random.seed(0)
        self._printed = 0
        self.tracer.reset()
        self.tracer.raise_after(inf)
        self._clock.allow(self._request.seconds)
        is_fresh = self._request.reloads or not self._globals
        if is_fresh:
            for name in [*self._hidden, *self._own_modules()]:
                sys.modules.pop(name, None)
            self._globals = self._new_main_module(self._request.is_traced)
        if script is None:
            self._begin_search()
            exec(self.tracer.compile(self.program), self._globals)
            return
        given = self._prepare(script, is_fresh)
        before = self._variables(script, given) if self._request.is_traced else {}
        try:
            self._search(script, given)
        finally:
            after = self._result.variables = self._variables(script, given)
            self._result.unchanged = {name for name in before if before[name] == after.get(name)}

    def _own_modules(self) -> list[str]:
        """Return the names of the imported modules that lie beside the program."""
        own = {file.path for file in self.tracer.files}
        modules = sys.modules.items() if len(own) > 1 else ()
        return [name for name, module in modules if getattr(module, "__file__", None) in own]

    def _prepare(self, script: Script, is_fresh: bool) -> dict[str, Any]:
        """Run the setup with our values in its variables. Return the names that we add to the student's."""
        given = dict(script.data)
        exec(script.empty_tables, given)
        overrides = scripts.evaluated(script.overrides, given)
        for position in script.setup if is_fresh else ():
            self._globals.update(overrides)
            self._try_statement(position)
        self._globals.update(overrides)
        names = self._globals | given
        built = dict(names)
        exec(script.building, built)
        self._globals.update(scripts.evaluated(script.overrides, built) | overrides)
        return given | {name: value for name, value in built.items() if names.get(name) is not value}

    def _search(self, script: Script, given: dict[str, Any]) -> None:
        if script.call:
            self.tracer.reset()
            self._begin_search()
            self._result.returned = scripts.plain(scripts.drained(eval(script.call, self._globals | given)))
            return
        self._begin_search()
        exec(self._compiler.code(script.loop[0], self._request.is_traced), self._globals)
        for position in script.loop[1:]:
            self._try_statement(position)

    def _begin_search(self) -> None:
        self._result.has_begun = True
        self.tracer.raise_after(_STEPS_OF_A_SCRIPT)

    def _try_statement(self, position: Position) -> None:
        """Run a statement that may fail, as by asking for a vertex that only the student's own graph has."""
        is_import = isinstance(self._compiler.statements[position], ast.Import | ast.ImportFrom)
        began = self._clock.seconds
        self._clock.allow(IMPORT_SECONDS if is_import else self._request.seconds)
        with suppress(Exception, SystemExit):
            exec(self._compiler.code(position, self._request.is_traced), self._globals)
        if is_import:
            self._result.seconds -= self._clock.seconds - began
        self._clock.allow(self._request.seconds)

    def _variables(self, script: Script, given: dict[str, Any]) -> dict[str, Any]:
        values = scripts.evaluated({name: name for name in script.variables}, self._globals | given)
        return {name: scripts.plain(value) for name, value in values.items()}

    def stop(self, ending: Ending, detail: str = "") -> NoReturn:
        self._finishing.acquire()
        self.tracer.steps.on_next_line(self._finishing.acquire)  # holds the student's code still
        self._result.failure = Failure(ending, self._running_place(), detail)
        self._send()
        os._exit(0)

    def _running_place(self) -> Place | None:
        frame = sys._current_frames()[threading.main_thread().ident or 0]
        return self._innermost_place(traceback.walk_stack(frame))

    def _send(self) -> None:
        sys.modules.update(self._hidden)
        if self._request.is_traced:
            self._result.trace = self.tracer.trace(self._result.failure)
        self._result.seconds += self._clock.seconds
        self._results.write(scripts.encode(self._result))
        self._results.flush()

    def read_input(self, size: int) -> bytes:
        raise EOFError

    def _print(self, real_print: Any, *values: object, file: Any = None, **options: Any) -> None:
        """Replace `print` with one that keeps all the values of a call together."""
        if file not in (None, sys.__stdout__):
            real_print(*values, file=file, **options)
        elif self._printed < _MOST_PRINTED:
            text = io.StringIO()
            real_print(*values, file=text, **options)
            self.note_print(text.getvalue())

    def note_print(self, text: str) -> None:
        if self._result.has_begun and self._printed < _MOST_PRINTED:
            self._printed += len(text) + 1
            place = self._running_place()
            self._result.prints.append((self.tracer.steps.now, place.line if place else 0, text))
            if self._request.is_traced:
                self.tracer.steps.printed(text)


class _WorkClock:
    """Counts the time that this process computes or is blocked, but not its waits for a busy processor."""

    def __init__(self, on_time_out: Callable[[], object]) -> None:
        self._on_time_out = on_time_out
        self._blocked = 0.0
        self._deadline = inf
        threading.Thread(target=self._keep_time, daemon=True).start()

    @property
    def seconds(self) -> float:
        return time.process_time() + self._blocked

    def allow(self, seconds: float) -> None:
        self._deadline = self.seconds + seconds

    def _keep_time(self) -> None:
        while self.seconds < self._deadline:
            others = time.process_time() - time.thread_time()
            threading.Event().wait(_SECONDS_BETWEEN_TIME_CHECKS)
            if time.process_time() - time.thread_time() - others < _NO_WORK_SECONDS:
                self._blocked += _SECONDS_BETWEEN_TIME_CHECKS
        self._on_time_out()


class _Keyboard(io.RawIOBase):
    name = "<stdin>"

    def __init__(self, session: ChildSession) -> None:
        self._session = session

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, buffer: Any) -> int:
        data = self._session.read_input(len(buffer))
        buffer[: len(data)] = data
        return len(data)


class _LoggedStdout(io.FileIO):
    """Standard output, which also tells the session of each piece."""

    def __init__(self, session: ChildSession, most_bytes: int) -> None:
        super().__init__(1, "w", closefd=False)
        self.name = "<stdout>"
        self._session = session
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        self._room = most_bytes

    def write(self, data: Any) -> int:
        whole = bytes(data)
        if kept := whole[: self._room]:
            self._room -= len(kept)
            super().write(kept)
            self._session.note_print(self._decode(kept))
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
