"""Finds the faults in a watched search.

Each test claims one only where no right program would do the same.
"""

import re

from visualizer.i18n import Message

from ..moves import are_paired, tried_moves
from ..trace import QueueRun, Trace
from .distances import wrong_distance
from .evidence import Evidence, Finding
from .neighbours import index_outside, missed_neighbour, negative_index, untried_move
from .repeats import expands_twice

__all__ = ["Evidence", "Finding", "checks_of", "findings_of", "is_meant_as_depth_first"]

# Students name their functions in their own languages.
_SAYS_DEPTH_FIRST = re.compile(r"dfs|depth_?first|^(dls|ids)$|prof[ou]nd|tiefen|glubin|深度", re.IGNORECASE)
_SAYS_BREADTH_FIRST = re.compile(r"bfs|breadth", re.IGNORECASE)


def _is_judged(evidence: Evidence) -> bool:
    return evidence.run.discipline != "other" and not is_meant_as_depth_first(evidence.trace, evidence.run)


def checks_of(evidence: Evidence) -> list[Message]:
    """Return what this run lets the tests look at, each as a few words."""
    picture, stored = evidence.picture, evidence.stored
    moves = tried_moves(evidence.seen, picture.map.table) if picture.map else []
    checks = [
        (True, Message("the order of the queue")),
        (evidence.seen.marks, Message("the marks")),
        (picture.graph and picture.graph.is_gone_through, Message("that no neighbour is skipped")),
        (are_paired(moves), Message("that each of {n:,} moves has its opposite", n=len(moves))),
        (stored and not stored.differing, Message("the distances in “{name}”", name=stored and stored.name)),
    ]
    return [words for is_seen, words in checks if is_seen and _is_judged(evidence)]


def findings_of(evidence: Evidence) -> list[Finding]:
    tests = (
        _takes_from_the_back,
        expands_twice,
        missed_neighbour,
        untried_move,
        wrong_distance,
        negative_index,
        _returns_too_soon,
    )
    found = (test(evidence) for test in (index_outside, *(tests if _is_judged(evidence) else ())))
    return sorted(filter(None, found), key=lambda finding: finding.step)


def is_meant_as_depth_first(trace: Trace, run: QueueRun) -> bool:
    """Whether a stack is on purpose: its function says so, or the program also searches with a queue."""
    if run.discipline != "stack" or _SAYS_BREADTH_FIRST.search(run.function):
        return False
    if _SAYS_DEPTH_FIRST.search(run.function):
        return True
    others = (other for other in trace.runs if (other.function, other.queue) != (run.function, run.queue))
    return any(other.discipline == "queue" for other in others)


def _takes_from_the_back(evidence: Evidence) -> Finding | None:
    run, nodes = evidence.run, evidence.seen.nodes
    taken: set[int] = set()
    front = 0
    for turn in run.turns if run.discipline == "stack" else ():
        while front in taken:
            front += 1
        taken.add(turn.entry)
        if nodes[turn.entry] != nodes[front]:
            message = Message(
                "{u} is taken from the back of “{queue}”, while {front} has waited longer. "
                "That makes it a stack, and the search depth-first. Take from the other end.",
                u=evidence.name(turn.entry),
                front=evidence.name(front),
                queue=run.queue,
            )
            return evidence.finding(turn.taken_at, turn.entry, message, "stack")
    return None


def _returns_too_soon(evidence: Evidence) -> Finding | None:
    run, trace = evidence.run, evidence.trace
    if len(run.turns) > 1 or not evidence.seen.items.links:
        return None
    turn = run.turns[0]
    last = turn.ends_at - 1
    is_in_the_loop = trace.scopes[last] == min(trace.scopes[turn.taken_at : turn.ends_at])
    if not (is_in_the_loop and trace.statements[trace.steps[last]].always_returns):
        return None
    _, waiting = evidence.seen.items.links[0]
    message = Message(
        "This “return” is inside the loop, so the search ends after one node, with {v} still waiting.",
        v=evidence.name(waiting),
    )
    return evidence.finding(last, waiting, message)
