"""Why a run ended early or showed no search, in words."""

import re
from pathlib import PurePath

from visualizer.i18n import Message

from . import limits
from .cpp.source import Source
from .python.solution import SolutionFile
from .trace import Failure, Trace

_ARRAY_QUEUE = re.compile(
    r"\b(head|front|rear|tail|hh|tt|f|r)\s*(\+\+|=)|\+\+\s*(head|front|rear|tail|hh|tt)\b"
)
_OTHER_CONTAINER = re.compile(r"\b(priority_queue|deque|list|stack)\s*<")


def explain_ending(trace: Trace, failure: Failure) -> Message:
    detail = failure.detail
    if failure.ending in ("no-example", "bad-example"):
        return _explain_example(SolutionFile(trace.files[0].text).wanted, failure)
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
        "cpp-crash": Message(
            "The program crashes after this line, the last that used the queue. {detail}", detail=detail
        ),
        "empty-queue": Message("The program takes from an empty queue here."),
        "no-compiler": Message(
            "Watching C++ needs a compiler, and neither g++ nor clang++ was found. "
            "Install one, and put it on the PATH."
        ),
        "compile": Message("The program does not compile. {detail}", detail=detail),
        "unwatchable": Message(
            "The program compiles, but not with the stand-in for std::queue that watches it. {detail}",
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
    if trace.language == "cpp":
        return _no_search_in_cpp(Source(trace.files[0].text))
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
    if trace.recursive_function:
        return Message(
            "No queue was found. “{function}” calls itself, as a depth-first search does: "
            "a breadth-first search takes its nodes from a queue.",
            function=trace.recursive_function,
        )
    if "heapq" in trace.files[0].text or "PriorityQueue" in trace.files[0].text:
        return Message("No plain queue was found. A priority queue gives another search than breadth-first.")
    return Message(
        "No queue was found: the program never takes an item from a list while it adds others to it. "
        "If its search is never called, start it with --call."
    )


def _no_search_in_cpp(source: Source) -> Message:
    code = "\n".join(source.lines)
    if source.has_queue:
        return Message("The program has a std::queue, but with this input it never takes anything from it.")
    is_hand_made = source.has_own_queue or _ARRAY_QUEUE.search(code)
    if not source.has_own_queue and (other := _OTHER_CONTAINER.search(code)):
        return Message(
            "Only std::queue can be followed in C++, and this program has a std::{name} in its place.",
            name=other[1],
        )
    if is_hand_made:
        return Message(
            "Only std::queue can be followed in C++, and this program's queue seems to be a hand-made array. "
            "Use a std::queue in its place to watch it."
        )
    return Message(
        "No std::queue was found. A hand-made array queue cannot be followed in C++, "
        "and a recursive search has no queue."
    )
