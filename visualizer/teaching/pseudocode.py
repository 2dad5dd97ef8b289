"""The pseudocode beside the picture, and which of its lines each event belongs to."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from visualizer.model.puzzle import BIPARTITE, COMPONENTS, Puzzle
from visualizer.search.events import BLACK, DEQUEUE, ENQUEUE, EXAMINE, GRAY, NOBODY, PHASE, WHITE
from visualizer.search.state import State

_BEFORE_THE_LOOP = {PHASE: (1,), GRAY: (2,), ENQUEUE: (3,)}
_IN_THE_LOOP = {DEQUEUE: (5,), EXAMINE: (7,), GRAY: (8, 9), ENQUEUE: (10,)}
_LOOP_HEADS = (1, 4, 6)
_MAIN_LOOP = 4
_TAKE = 5
_SIDE_TEST = 11


@dataclass(frozen=True)
class Pseudocode:
    """Lines 1 to 10 have the same job in every task, and the last line turns u black."""

    lines: tuple[str, ...]
    tests_sides: bool = False

    def lit_lines(self, state: State) -> tuple[int, ...]:
        if state.u == NOBODY:
            return _BEFORE_THE_LOOP.get(state.kind, ())
        if state.kind == BLACK:
            return (len(self.lines),)
        if self.tests_sides and state.kind == EXAMINE and state.colour(state.v) != WHITE:
            return (_SIDE_TEST,)
        return _IN_THE_LOOP[state.kind]

    def event_of_line(self, line: int) -> tuple[int, bool]:
        """The kind of event that a line yields, and whether it is inside the main loop."""
        if line >= len(self.lines):
            return BLACK, True
        if line == _SIDE_TEST:
            return EXAMINE, True
        if line in _LOOP_HEADS:  # it yields nothing, so it counts as the line below it
            line += 1
        in_loop = line > _MAIN_LOOP
        table = _IN_THE_LOOP if in_loop else _BEFORE_THE_LOOP
        return next(kind for kind, lines in table.items() if line in lines), in_loop

    def with_changes(self, changed: Mapping[int, str]) -> "Pseudocode":
        """With some lines replaced, by number. Each keeps its indentation."""
        if self.tests_sides and _TAKE in changed:  # in another order, one side holds several d at a time
            changed = {_SIDE_TEST: "elif even(v.d-u.d): return NO", **changed}
        lines = list(self.lines)
        for number, text in changed.items():
            old = lines[number - 1]
            lines[number - 1] = old.removesuffix(old.lstrip()) + text.lstrip()
        return replace(self, lines=tuple(lines))


PLAIN = Pseudocode(
    (
        "for s in sources:",
        "  s.colour = {gray}; s.d = 0",
        "  enqueue(Q, s)",
        "while Q is not empty:",
        "  u = dequeue(Q)",
        "  for v in {neighbours}(u):",
        "    if v.colour == {white}:",
        "      v.colour = {gray}",
        "      v.d = u.d+1; v.parent = u",
        "      enqueue(Q, v)",
        "  u.colour = {black}",
    )
)
STOPPING_AT_GOAL = PLAIN.with_changes({5: "u = dequeue(Q); stop if goal"})

_RESTART = "for each s that is still {white}:"
_NESTED_LOOP = tuple(f"  {line}" for line in PLAIN.lines[_MAIN_LOOP - 1 :])
_OF_TASK = {
    COMPONENTS: Pseudocode((_RESTART, PLAIN.lines[1], "  enqueue(Q, s); components += 1", *_NESTED_LOOP)),
    BIPARTITE: Pseudocode(
        (
            _RESTART,
            *PLAIN.lines[1:3],
            *_NESTED_LOOP[:-1],
            "      elif v.d == u.d: return NO",
            _NESTED_LOOP[-1],
        ),
        tests_sides=True,
    ),
}


def pseudocode_of(puzzle: Puzzle) -> Pseudocode:
    return _OF_TASK.get(puzzle.task, PLAIN)
