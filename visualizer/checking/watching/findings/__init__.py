"""What went wrong in a search. Each test claims a fault only where no right program would do the same."""

import re

from visualizer.i18n import Message

from ..trace import QueueRun, Trace
from .distances import wrong_distance
from .evidence import Evidence, Finding
from .neighbours import missed_neighbour
from .repeats import expands_twice

__all__ = ["Evidence", "Finding", "findings_of", "is_meant_as_depth_first"]

# Students name their functions in their own languages.
_SAYS_DEPTH_FIRST = re.compile(r"dfs|depth_?first|^(dls|ids)$|prof[ou]nd|tiefen|glubin|深度", re.IGNORECASE)
_SAYS_BREADTH_FIRST = re.compile(r"bfs|breadth", re.IGNORECASE)


def findings_of(evidence: Evidence) -> list[Finding]:
    if evidence.run.discipline == "other" or is_meant_as_depth_first(evidence.trace, evidence.run):
        return []
    tests = (
        _takes_from_the_back,
        expands_twice,
        missed_neighbour,
        wrong_distance,
        _leaves_the_grid,
        _returns_too_soon,
    )
    return sorted(filter(None, (test(evidence) for test in tests)), key=lambda finding: finding.step)


def is_meant_as_depth_first(trace: Trace, run: QueueRun) -> bool:
    """Whether a stack is on purpose: its function says so, or the program also searches with a queue."""
    if run.discipline != "stack" or _SAYS_BREADTH_FIRST.search(run.function):
        return False
    if _SAYS_DEPTH_FIRST.search(run.function):
        return True
    others = (other for other in trace.runs if (other.function, other.queue) != (run.function, run.queue))
    return any(other.discipline == "queue" for other in others)


def _takes_from_the_back(evidence: Evidence) -> Finding | None:
    run = evidence.run
    taken: set[int] = set()
    front = 0
    for turn in run.turns if run.discipline == "stack" else ():
        while front in taken:
            front += 1
        taken.add(turn.entry)
        if evidence.states[turn.entry] != evidence.states[front]:
            message = Message(
                "{u} is taken from the back of “{queue}”, while {front} has waited longer. "
                "That makes it a stack, and the search depth-first. Take from the other end.",
                u=evidence.entry_name(turn.entry),
                front=evidence.entry_name(front),
                queue=run.queue,
            )
            return evidence.finding(turn.taken_at, evidence.nodes[turn.entry], message, "stack")
    return None


def _leaves_the_grid(evidence: Evidence) -> Finding | None:
    for entry in sorted({parent for parent, _ in evidence.items.links}):
        if evidence.picture.is_outside(evidence.placement.values[entry]):
            message = Message(
                "{v} is outside the grid, but it is queued and expanded: "
                "Python reads a negative index from the far end. Check that both numbers are 0 or more.",
                v=evidence.entry_name(entry),
            )
            return evidence.finding(evidence.run.entries[entry].put_at, evidence.nodes[entry], message)
    return None


def _returns_too_soon(evidence: Evidence) -> Finding | None:
    if evidence.run.leaves_loop_at is None or not evidence.items.links:
        return None
    _, waiting = evidence.items.links[0]
    message = Message(
        "This “return” is inside the loop, so the search ends after one node, with {v} still waiting.",
        v=evidence.entry_name(waiting),
    )
    return evidence.finding(evidence.run.leaves_loop_at, evidence.nodes[waiting], message)
