"""The child process that holds a student's function. It is run as a script, and imports nothing of ours.

Each line of standard input asks for one call, in JSON, and one line of standard output replies.
The student's own code sees neither stream.
"""

import builtins
import io
import json
import math
import numbers
import os
import random
import reprlib
import sys
import threading
import traceback
from collections.abc import Iterable, Mapping
from contextlib import suppress
from types import FrameType, FunctionType, ModuleType
from typing import Any, NoReturn

Reply = dict[str, Any]


class Worker:
    def __init__(self, path: str) -> None:
        self.path = path
        self.module: ModuleType | None = None
        self.reads: list[object] = []
        self.printed_at: int | None = None
        self._request: Reply = {}
        self._place_of_fault: Reply = {}
        self._reads_left = 0
        self._places: dict[object, int] = {}
        self._requests = os.fdopen(os.dup(0), "rb")
        self._replies = os.fdopen(os.dup(1), "wb")
        self._replying = threading.Lock()

    def serve(self) -> None:
        self._take_over_streams()
        for line in self._requests:
            request = self._request = json.loads(line)
            alarm = threading.Timer(min(request["seconds"], threading.TIMEOUT_MAX), self.give_up, ["time"])
            alarm.start()
            reply = self._call(request)
            alarm.cancel()
            with self._replying:
                self._send(reply)

    def give_up(self, problem: str) -> NoReturn:
        """Reply and end at once, since the student's code could catch an exception."""
        with self._replying:
            self._send({"problem": problem, "line": self._running_line()})
            os._exit(0)

    def saw_read(self, vertex: object) -> None:
        if len(self.reads) < self._request["reads_kept"]:
            self.reads.append(vertex)
        self._reads_left -= 1
        if self._reads_left < 0:
            self.give_up("time")

    def saw_print(self) -> None:
        if self.printed_at is None:
            self.printed_at = self._running_line()

    def _take_over_streams(self) -> None:
        nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in (0, 1, 2):
            os.dup2(nowhere, stream)
        sys.stdin = io.TextIOWrapper(io.BufferedReader(_Keyboard(self)), "utf-8")
        sys.stdout = io.TextIOWrapper(_Screen(self), "utf-8", "replace", write_through=True)
        real_print = print

        def quiet_print(*values: object, file: Any = None, **options: Any) -> None:
            """Does not even word the values: printing a large queue at every step would take minutes."""
            if file in (None, sys.__stderr__) or file is screen:
                self.saw_print()
            else:
                real_print(*values, file=file, **options)

        screen = sys.stdout
        vars(builtins)["print"] = quiet_print

    def _call(self, request: Reply) -> Reply:
        vertices = request["vertices"]
        self._places = {vertex: place for place, vertex in enumerate(vertices)}
        graph = _Watched(zip(vertices, request["neighbours"], strict=True))
        self._reads_left = request["most_reads"]
        self.reads.clear()
        random.seed(0)
        try:
            if self.module is None or request["afresh"]:
                self._load()
            names = vars(self.module)
            if not callable(names.get("bfs")):
                own = (name for name, value in names.items() if self._is_own_function(value))
                return {"problem": "no-function", "functions": list(own)}
            return self._distances(names["bfs"](graph, request["start"]))
        except BaseException as error:
            return self._crash(error)

    def _load(self) -> None:
        self.module = None
        module = sys.modules["student"] = ModuleType("student")
        module.__file__ = self.path
        with open(self.path, "rb") as file:
            code = compile(file.read(), self.path, "exec")
        exec(code, vars(module))
        self.module = module

    def _is_own_function(self, value: object) -> bool:
        return isinstance(value, FunctionType) and value.__code__.co_filename == self.path

    def _distances(self, result: object) -> Reply:
        if not isinstance(result, Mapping):
            return {"problem": "not-a-dict", "value": reprlib.repr(result)}
        distances: list[int | str | None] = [None] * len(self._places)
        for vertex, value in result.items():
            if vertex in self._places:
                distances[self._places[vertex]] = _distance(value)
            elif _distance(value) is not None:
                return {"problem": "not-a-vertex", "value": reprlib.repr(vertex)}
        return {"distances": distances}

    def _crash(self, error: BaseException) -> Reply:
        line = self._own_line(reversed(list(traceback.walk_tb(error.__traceback__))))
        name = type(error).__name__
        if isinstance(error, SyntaxError) and line is None:
            return {"problem": "syntax", "line": error.lineno or None, "error": f"{name}: {error.msg}"}
        if isinstance(error, SystemExit):
            return {"problem": "exit", "line": line}
        if isinstance(error, TypeError) and error.__traceback__ and not error.__traceback__.tb_next:
            return {"problem": "signature", "error": str(error)}
        words = ""
        with suppress(Exception):
            words = str(error)[:300]
        return {"problem": "crash", "line": line, "error": f"{name}: {words}" if words else name}

    def _running_line(self) -> int | None:
        return self._own_line(traceback.walk_stack(sys._current_frames()[threading.main_thread().ident or 0]))

    def _own_line(self, frames: Iterable[tuple[FrameType, int]]) -> int | None:
        """The innermost line of the student's. The function that holds it and its caller are noted too."""
        own = [
            (frame.f_code.co_name, line) for frame, line in frames if frame.f_code.co_filename == self.path
        ]
        if not own:
            return None
        function = next((name for name, _ in own if name.isidentifier()), None)
        self._place_of_fault = {"function": function, "called_at": own[-1][1]}
        return own[0][1]

    def _send(self, reply: Reply) -> None:
        reads = [self._places.get(vertex, -1) for vertex in self.reads]
        reply |= {"reads": reads, "printed_at": self.printed_at, "loaded": self.module is not None}
        reply |= self._place_of_fault
        self._replies.write(json.dumps(reply).encode() + b"\n")
        self._replies.flush()


def _distance(value: object) -> int | str | None:
    """A whole number, None for any way to say "unreachable", or else how the value looks."""
    if value is None:
        return None
    if isinstance(value, numbers.Real) and not isinstance(value, bool):
        if value in (-1, math.inf):
            return None
        with suppress(OverflowError):
            if float(value).is_integer():
                return int(value if isinstance(value, int) else float(value))
    return reprlib.repr(value)


class _Watched(dict[object, Any]):
    """The graph, which tells whose neighbours are asked for."""

    def __getitem__(self, vertex: object) -> Any:
        neighbours = super().__getitem__(vertex)
        _worker.saw_read(vertex)
        return neighbours

    def get(self, vertex: object, default: Any = None) -> Any:
        return self[vertex] if vertex in self else default  # noqa: SIM401

    def pop(self, vertex: object, *default: Any) -> Any:
        self.get(vertex)
        return super().pop(vertex, *default)


_Watched.__name__ = "dict"  # as the student's error messages should call it


class _Stream(io.RawIOBase):
    name = "<stream>"

    def __init__(self, worker: Worker) -> None:
        self._worker = worker


class _Keyboard(_Stream):
    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._worker.give_up("input")


class _Screen(_Stream):
    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._worker.saw_print()
        return len(data)


if __name__ == "__main__":
    del sys.argv[0]
    _worker = Worker(sys.argv[0])
    sys.path.insert(0, os.path.dirname(_worker.path))
    _worker.serve()
    os._exit(0)  # a thread of the student's must not keep it alive
