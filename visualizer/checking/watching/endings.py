"""Explains in words why a run ended early or showed no search."""

from pathlib import PurePath

from visualizer.i18n import Message
from visualizer.search.events import NOBODY

from ..process import ended_badly
from . import limits
from .cpp.solution import SolutionClass
from .python.solution import SolutionFile
from .trace import Failure, Trace


def wanted_example(trace: Trace) -> str:
    """Return the form of the example, such as `grid = …`, if the program is a judge's `class Solution`."""
    if trace.language == "cpp":
        return SolutionClass(trace.files[0].text).wanted
    solution = SolutionFile(trace.files[0].text)
    return solution.wanted if solution.methods else ""


def explain_ending(trace: Trace, failure: Failure) -> Message:
    detail = failure.detail
    if failure.ending in ("no-example", "bad-example"):
        return _explain_example(wanted_example(trace), failure)
    if failure.ending == "cpp-crash":
        status, _, last_words = detail.partition(" ")
        cause = ended_badly(int(status))
        return Message("{cause} {detail}", cause=cause, detail=last_words) if last_words else cause
    return {
        "syntax": Message("Python cannot read this line. {detail}", detail=detail),
        "crash": Message("The program crashes here. {detail}", detail=detail),
        "call": Message("The call cannot be made. {detail}", detail=detail),
        "exit": Message("The program ends here with a failure: sys.exit({detail}).", detail=detail),
        "missing-module": Message(
            "This Python has no module “{detail}”. If another has it, name that one with --python PATH.",
            detail=detail,
        ),
        "no-input": Message(
            "The program waits for input here. Write that input in a file, and give it after the program: "
            "bfsviz watch {name} input.txt",
            name=PurePath(trace.files[0].path).name,
        ),
        "input-ended": Message("The program asks for more input here, but the input file has ended."),
        "endless": Message("The program seems to go round this loop for ever, so it was stopped."),
        "limit": Message(
            "The program was stopped here, at the limit of {steps:,} steps. "
            "If it is meant to take that long, watch it on a smaller input.",
            steps=int(detail or limits.STEPS) if failure.ending == "limit" else 0,
        ),
        "time": Message(
            "The program was still running after {seconds:,} seconds, so it was stopped.",
            seconds=int(detail or 0) if failure.ending == "time" else 0,
        ),
        "memory": Message("The program used too much memory, so it was stopped."),
        "killed": Message("The program ended so suddenly that its steps were lost. {detail}", detail=detail),
        "empty-queue": Message("The program takes from an empty queue here."),
        "no-compiler": Message(
            "Watching C or C++ needs a compiler, and none was found ({detail}). "
            "Install one and put it on the PATH, or name it in CC or CXX.",
            detail=detail,
        ),
        "compile": Message("The program does not compile. {detail}", detail=detail),
        "unwatchable": Message(
            "The program compiles, but it cannot be watched: the copy that logs its steps fails. {detail}",
            detail=detail,
        ),
    }[failure.ending]


def _explain_example(wanted: str, failure: Failure) -> Message:
    if failure.ending == "no-example":
        return Message(
            "This class needs an example from the problem's page as its input, in the form: {wanted}",
            wanted=wanted,
        )
    if failure.detail:
        return Message(
            "The example cannot be read at “{text}”. It should have the form: {wanted}",
            text=failure.detail,
            wanted=wanted,
        )
    return Message("The example does not fit the method. It should have the form: {wanted}", wanted=wanted)


def explain_no_search(trace: Trace) -> Message:
    if trace.unfollowed:
        return Message(
            "No search is shown, since a level at line {line} holds nodes that other code put there.",
            line=trace.unfollowed.line,
        )
    if trace.uncalled and trace.uncalled[0].endswith("()"):
        return Message(
            'The program never calls its search. Start it with --call "{call}".', call=trace.uncalled[0]
        )
    if trace.uncalled:
        return Message(
            'The program never calls its search. Start it with --call, such as --call "{call}" '
            "with values in place of the names.",
            call=trace.uncalled[0],
        )
    if recursive := _recursive_function(trace):
        return Message(
            "No queue was found. “{function}” calls itself, as a depth-first search does: "
            "a breadth-first search takes its nodes from a queue.",
            function=recursive,
        )
    if any(name in trace.files[0].text for name in ("heapq", "PriorityQueue", "priority_queue")):
        return Message("No plain queue was found. A priority queue gives another search than breadth-first.")
    if trace.language == "cpp":
        return Message("No queue was found: with this input, no loop takes the items that it has put.")
    return Message(
        "No queue was found: the program never takes an item from a list while it adds others to it. "
        "If its search is never called, start it with --call."
    )


def _recursive_function(trace: Trace) -> str | None:
    """Return the name of the last function that was seen to call itself."""
    for scope, caller in reversed(trace.callers.items()):
        function = trace.statement_at(scope).function
        if function.is_recursive and caller != NOBODY and trace.statement_at(caller).function is function:
            return function.name
    return None
