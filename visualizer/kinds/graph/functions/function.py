"""A student's `bfs(graph, start)`, called in a child process."""

import json
import re
import subprocess
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any, Self

from visualizer import checking, limits
from visualizer.checking.outcome import Case, Outcome, Verdict, distances_of, stopped
from visualizer.checking.process import Child
from visualizer.errors import PuzzleError
from visualizer.i18n import Listing, Message
from visualizer.kinds.graph.rules import Graph

from ..judge import JUDGE, distances_text

_WORKER = Path(checking.__file__).with_name("worker.py")
_PLAIN_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,17}")
# The worker keeps the time itself, so as to tell the line. This is for when it cannot.
_GRACE_SECONDS = 2.0
# No search that ends reads a small graph this often, so there is no need to wait for the clock.
_RUNAWAY_READS = 300_000
READS_KEPT = 5_000


def as_dict(graph: Graph) -> tuple[dict[Any, list[Any]], Any]:
    """The two arguments that the function gets."""
    keys = vertex_keys(graph)
    lists = {keys[u]: [keys[v] for v in graph.neighbours(u)] for u in range(graph.size)}
    return lists, keys[graph.start or 0]


def vertex_keys(graph: Graph) -> list[int] | list[str]:
    if all(map(_PLAIN_INTEGER.fullmatch, graph.names)):
        return list(map(int, graph.names))
    return list(graph.names)


class Function:
    """One process serves call after call, and another is started when it had to be stopped."""

    patience = 0.25

    def __init__(self, file: str) -> None:
        self.source = _read(file)
        self.printed_at: int | None = None
        self.afresh = False  # whether the file is loaded again for each call
        self._path = Path(file).resolve()
        self._cleanup = ExitStack()
        self._child: Child | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        self._child = None
        self._cleanup.close()

    def attempt(self, case: Case, seconds: float) -> Outcome:
        (graph,) = case
        assert isinstance(graph, Graph)
        lists, start = as_dict(graph)
        reply = self._ask(
            vertices=list(lists),
            neighbours=list(lists.values()),
            start=start,
            seconds=seconds,
            reads_kept=READS_KEPT,
            most_reads=sys.maxsize if JUDGE.is_large(case) else _RUNAWAY_READS,
            afresh=self.afresh,
        )
        self.printed_at = self.printed_at or reply.get("printed_at")
        reads = reply.get("reads", [])
        if "problem" in reply:
            return Outcome(*_explain(reply), line=reply.get("line"), reads=reads)
        distances = reply["distances"]
        outcome = partial(Outcome, distances=distances, reads=reads, output=distances_text(distances))
        if distances == distances_of(graph):
            return outcome("right")
        return outcome("wrong", Message("bfs returned a wrong distance."))

    def _ask(self, **request: Any) -> dict[str, Any]:
        if self._child is None:
            command = [sys.executable, "-B", "-P", str(_WORKER), str(self._path)]
            self._child = Child(self._cleanup, command, subprocess.PIPE, limits.FILE_BYTES)
        child = self._child
        child.output.clear()
        child.send(json.dumps(request).encode() + b"\n")
        overrun = child.wait(request["seconds"] + _GRACE_SECONDS, for_line=True)
        if overrun or child.status is not None:
            self.stop()  # which also collects its last words
        try:
            reply = dict(json.loads(child.output))
        except ValueError:
            reply = {"problem": overrun or "died"}
        if reply.get("problem") in ("time", "input", "died"):
            self.stop()
        return reply


def _read(file: str) -> list[str]:
    """The lines of the student's file, to quote from."""
    if Path(file).suffix.lower() not in (".py", ".pyw"):
        message = Message(
            "this is not a Python file. Name a .py file that defines bfs(graph, start), "
            "or check a whole program with --run COMMAND --kind KIND."
        )
        raise PuzzleError(message, file=file)
    try:
        with open(file, "rb") as stream:
            return [
                line.decode("utf-8-sig", "replace") for line in stream.read(limits.FILE_BYTES).splitlines()
            ]
    except OSError as error:
        message = Message("this file cannot be read ({reason}). Check its name.", reason=error.strerror)
        raise PuzzleError(message, file=file) from None


def _explain(reply: dict[str, Any]) -> tuple[Verdict, Message]:
    problem, error = reply["problem"], reply.get("error")
    if problem == "syntax":
        return "unusable", Message("Python cannot read the file: {error}", error=error)
    if not reply.get("loaded", True) and reply.get("function"):
        return "unusable", _explain_own_call(problem, error, reply["function"], reply["called_at"])
    if not reply.get("loaded", True):
        return "unusable", _explain_loading(problem, error)
    match problem:
        case "no-function" if reply["functions"]:
            return "unusable", Message(
                "The file has no function named bfs, only {names}. Name yours bfs(graph, start).",
                names=Listing(reply["functions"]),
            )
        case "no-function":
            return "unusable", Message(
                "The file has no function named bfs. Write def bfs(graph, start): outside any class."
            )
        case "signature":
            return "unusable", Message("bfs must take two arguments, graph and start: {error}", error=error)
        case "input":
            return "unusable", Message(
                "bfs waits for input, but nobody will type any. Use its arguments, graph and start."
            )
        case "not-a-dict" if reply["value"] == "None":
            return "wrong", Message("bfs returned nothing. Let it return the dict of distances.")
        case "not-a-dict":
            return "wrong", Message(
                "bfs returned {value}. Return one dict, from each vertex to its distance.",
                value=reply["value"],
            )
        case "not-a-vertex":
            return "wrong", Message(
                "bfs returned a distance for {value}, which is not a vertex of the graph.",
                value=reply["value"],
            )
        case "crash":
            return "crash", Message("bfs raised {error}", error=error)
        case "exit" | "died":
            return "crash", Message("Python ended before bfs had returned. Use return, not exit().")
    return "endless", stopped(problem)


def _explain_own_call(problem: str, error: str | None, function: str, line: int) -> Message:
    if problem == "crash":
        what = Message("{function} raised {error}", function=function, error=error)
    elif problem == "input":
        what = Message("{function} waits for input, but nobody will type any.", function=function)
    elif problem == "exit":
        what = Message("{function} ended Python. Use return, not exit().", function=function)
    else:
        what = Message("{function} ran on and on. Look for a loop that never ends.", function=function)
    return Message("In your own call on line {line}, {what}", line=line, what=what)


def _explain_loading(problem: str, error: str | None) -> Message:
    if problem == "crash":
        return Message(
            "Before bfs could be called, the code outside your functions raised {error}. "
            'Fix that line, or move it under if __name__ == "__main__":',
            error=error,
        )
    if problem == "input":
        return Message(
            "The code outside your functions waits for input, but nobody will type any. "
            'Move it under if __name__ == "__main__":, or check the whole program with --run.'
        )
    if problem == "exit":
        return Message(
            "The code outside your functions ends Python before bfs can be called. "
            'Move it under if __name__ == "__main__":'
        )
    return Message(
        "The code outside your functions ran on and on, so bfs could not be checked. "
        'Move it under if __name__ == "__main__":'
    )
