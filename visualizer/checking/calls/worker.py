"""The child process that holds a student's code.

Each line of standard input is a Request, and one line of standard output is its Reply.
The student's own code sees neither stream.
"""

import ast
import builtins
import copy
import io
import os
import random
import sys
import threading
import time
import traceback
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from types import CodeType, FrameType, ModuleType
from typing import Any, NoReturn

from visualizer.checking.watching import trace
from visualizer.checking.watching.python.tracer import Tracer

from .copy_on_write import spare_old_files
from .protocol import Failure, Override, Problem, Reply, Request, Script, Stage, decode, encode
from .results import drained, plain

_LONGEST_ERROR = 300
# Past this, values are not even worded: printing a large queue at every step would take minutes.
_MOST_PRINTED = 3_000_000
# Annotations are never evaluated, so a name that only they use need not exist.
_LAZY_ANNOTATIONS = "from __future__ import annotations"


class _Interrupted(BaseException):
    """Ends a statement that waits for input."""


class _Returned(BaseException):
    """Carries the value of a return statement that was taken out of its function."""


class _ReturnReplacer(ast.NodeTransformer):
    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.stmt:
        return node

    def visit_Return(self, node: ast.Return) -> ast.stmt:
        value = ast.Call(ast.Name("__returned__", ast.Load()), [node.value or ast.Constant(None)], [])
        return ast.fix_missing_locations(ast.copy_location(ast.Raise(value), node))


class Worker:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._tracer = Tracer(path.parent, lambda _: self._give_up("steps"))
        self._compiled: dict[tuple[int, int, bool], CodeType] = {}
        self._module: ModuleType | None = None
        self._request = Request(Script([]), 0, False, True)
        self._reply = Reply()
        self._stage: Stage = "setup"
        self._printed = 0
        self._requests = os.fdopen(os.dup(0), "rb")
        self._replies = os.fdopen(os.dup(1), "wb")
        self._replying = threading.Lock()

    def serve(self) -> None:
        self._become_the_program()
        for line in self._requests:
            self._request, self._reply = decode(line), Reply()
            seconds = min(self._request.seconds, threading.TIMEOUT_MAX)
            alarm = threading.Timer(seconds, self._give_up, ["time"])
            alarm.start()
            try:
                self._run(self._request.script)
            except BaseException as error:
                self._reply.failure = self._failure(error)
            alarm.cancel()
            with self._replying:
                self._send()

    def _run(self, script: Script) -> None:
        random.seed(0)
        self._stage, self._printed = "setup", 0
        self._tracer.reset()
        if self._module is None or self._request.reloads:
            self._module = self._load(script)
        self._stage = "graph"
        names = self._given(script, self._module)
        before = _values(script.variables, names) if self._request.is_traced else {}
        self._stage = "search"
        if script.body:
            self._run_body(script.body, self._module)
        else:
            self._tracer.reset()
            self._reply.result = plain(drained(eval(script.call, names)))
        after = _values(script.global_variables, vars(self._module)) | _values(script.variables, names)
        self._reply.variables = after
        self._reply.unchanged = {name for name in before if before[name] == after.get(name)}

    def _load(self, script: Script) -> ModuleType:
        module = sys.modules["student"] = ModuleType("student")
        module.__file__ = str(self._path)
        for step in script.setup:
            if isinstance(step, Override):
                with suppress(Exception):  # a class that it needs may come later, and then it is repeated
                    setattr(module, step.name, eval(step.value, self._given(script, module)))
            else:
                self._try(step, module)
        return module

    def _given(self, script: Script, module: ModuleType) -> dict[str, Any]:
        names = dict(vars(module))
        exec(_compile_given(script.given), names)
        return names

    def _run_body(self, body: list[ast.stmt], module: ModuleType) -> None:
        loop, *rest = body
        vars(module)["__returned__"] = _Returned
        try:
            exec(self._compile(loop), vars(module))
            for statement in rest:  # which may ask about vertices that only the student's own graph has
                self._try(statement, module)
        except _Returned as returned:
            self._reply.result = plain(returned.args[0])

    def _try(self, statement: ast.stmt, module: ModuleType) -> None:
        try:
            exec(self._compile(statement), vars(module))
        except _Returned:
            raise
        except BaseException as error:
            self._reply.skipped.append(self._failure(error))

    def _compile(self, statement: ast.stmt) -> CodeType:
        is_traced = self._request.is_traced
        key = statement.lineno, statement.col_offset, is_traced
        if key not in self._compiled:
            tree = ast.parse(_LAZY_ANNOTATIONS)
            tree.body.append(_ReturnReplacer().visit(copy.deepcopy(statement)))
            if is_traced:
                self._compiled[key] = self._tracer.compile_tree(tree, self._path)
            else:
                self._compiled[key] = compile(tree, self._path, "exec")
        return self._compiled[key]

    def _failure(self, error: BaseException) -> Failure:
        line = self._own_line(reversed(list(traceback.walk_tb(error.__traceback__))))
        if isinstance(error, SystemExit | _Interrupted):
            return Failure("exit" if isinstance(error, SystemExit) else "input", self._stage, line)
        text = type(error).__name__
        with suppress(Exception):
            text = f"{text}: {str(error)[:_LONGEST_ERROR]}".removesuffix(": ")
        return Failure("crash", self._stage, line, text)

    def _give_up(self, problem: Problem) -> NoReturn:
        """Reply and end at once, since the student's code could catch an exception."""
        with self._replying:
            self._tracer.steps.on_next_line(self._replying.acquire)  # holds the student's code still
            self._reply.failure = Failure(problem, self._stage, self._running_line())
            self._send()
            os._exit(0)

    def _send(self) -> None:
        if self._request.is_traced:
            self._reply.trace = self._tracer.trace(self._ending())
        self._replies.write(encode(self._reply))
        self._replies.flush()

    def _ending(self) -> trace.Failure | None:
        failure = self._reply.failure
        if failure is None or failure.problem == "exit":
            return None
        place = self._tracer.place_in(str(self._path), failure.line)
        return trace.Failure("crash" if failure.error else "endless", place, failure.error)

    def _running_line(self) -> int | None:
        return self._own_line(traceback.walk_stack(sys._current_frames()[threading.main_thread().ident or 0]))

    def _own_line(self, frames: Iterable[tuple[FrameType, int]]) -> int | None:
        return next((line for frame, line in frames if frame.f_code.co_filename == str(self._path)), None)

    def _become_the_program(self) -> None:
        sys.argv = [str(self._path)]
        sys.path.insert(0, str(self._path.parent))
        nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in (0, 1, 2):
            os.dup2(nowhere, stream)
        sys.stdin = io.TextIOWrapper(io.BufferedReader(_Keyboard()), "utf-8")
        sys.stdout = screen = io.TextIOWrapper(_Screen(self), "utf-8", "replace", write_through=True)
        real_print = print

        def recorded_print(*values: object, file: Any = None, **options: Any) -> None:
            if file not in (None, screen, sys.__stderr__):
                real_print(*values, file=file, **options)
            elif self._printed < _MOST_PRINTED:
                text = io.StringIO()
                real_print(*values, file=text, **options)
                self.record_print(text.getvalue())

        vars(builtins)["print"] = recorded_print
        vars(time)["sleep"] = lambda seconds: None  # an animation is no reason to be called slow

    def record_print(self, text: str) -> None:
        if self._stage == "search" and self._printed < _MOST_PRINTED:
            self._printed += len(text) + 1
            self._reply.prints.append((self._running_line() or 0, text))
            if self._request.is_traced:
                self._tracer.steps.printed(text)


@lru_cache(maxsize=1)
def _compile_given(source: str) -> CodeType:
    """Once for each graph: compiling a large one again and again would use up the student's time."""
    return compile(source, "<graph>", "exec")


def _values(variables: list[str], names: dict[str, Any]) -> dict[str, Any]:
    """Those of the variables that exist."""
    values = {}
    for variable in variables:
        with suppress(Exception):
            values[variable] = plain(eval(variable, names))
    return values


class _Keyboard(io.RawIOBase):
    name = "<stdin>"

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        raise _Interrupted


class _Screen(io.RawIOBase):
    name = "<stdout>"

    def __init__(self, worker: Worker) -> None:
        self._worker = worker

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._worker.record_print(bytes(data).decode(errors="replace"))
        return len(data)


def main(path: str, scratch: str, began: str) -> NoReturn:
    spare_old_files(Path(scratch), float(began))
    Worker(Path(path)).serve()
    os._exit(0)  # a thread of the student's must not keep it alive
