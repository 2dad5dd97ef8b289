"""The base classes of a kind's solution: its problem, its program, and its variables at each step."""

import re
from abc import ABC, abstractmethod
from typing import ClassVar, Generic, NamedTuple, TypeVar

from visualizer.i18n import Message
from visualizer.model.grid import Cell, GridPuzzle, cell_name
from visualizer.model.mistakes import Mistake
from visualizer.model.puzzle import Puzzle
from visualizer.search.events import BLACK, EXAMINE, NOBODY, WHITE
from visualizer.search.state import State

from .listing import (
    CPP,
    FILE_NAMES,
    PYTHON,
    CodeListing,
    CodeStep,
    EventListing,
    ListingLine,
    Span,
    Variables,
    list_of,
    read_solution,
    values_on,
)
from .story import Story

# What the listings call a neighbour, and the same for the node that was dequeued.
_NAMES_OF_U = {"v": "u", "nr": "r", "nc": "c", "nk": "k"}
_ALWAYS = {PYTHON: "if True:", CPP: "if (true) {"}
_AS_A_STACK = {"popleft()": "pop()", "<queue>": "<stack>", "queue<": "stack<", "q.front()": "q.top()"}


def _mark_late(lines: list[ListingLine], language: str) -> list[ListingLine]:
    mark = [line for line in lines if "mark" in line.tags][-1].text.strip()
    mark = re.sub(r"\w+", lambda word: _NAMES_OF_U.get(word[0], word[0]), mark)
    last_of_dequeue = [line for line in lines if "dequeue" in line.tags][-1]
    sign = "# " if language == PYTHON else "// "
    changed = []
    for line in lines:
        commented_out = line.replaced(line.text, line.indent + sign + line.text.strip())
        changed.append(commented_out if "mark" in line.tags else line)
        if line is last_of_dequeue:
            changed.append(ListingLine(line.indent + mark, line.tags, is_changed=True))
    return changed


P = TypeVar("P", bound=Puzzle)

YES_OR_NO = Message("One word: yes or no.")


class ProblemStatement(NamedTuple):
    """The problem that a solution solves."""

    task: Message
    input: Message
    output: Message
    sample_input: str = ""
    sample_output: str = ""


class Solution(ABC, Generic[P]):
    changes: ClassVar[dict[str, dict[str, str]]] = {}  # what each of this kind's own mistakes replaces
    node_word: ClassVar[str] = "node"  # what the pseudocode calls a node
    colour_word: ClassVar[str] = "colour"  # and its being white, gray or black

    def __init__(self, story: Story[P]) -> None:
        self.story = story
        self.puzzle = story.puzzle

    @abstractmethod
    def statement(self) -> ProblemStatement: ...

    @property
    def stops_at_goal(self) -> bool:
        return bool(self.puzzle.stops_at)

    def choice_of_start(self, state: State) -> str:
        """Return the line of pseudocode that gives s, unless there is just one start."""
        return "for each start s:" if len(self.puzzle.starts) > 1 else ""

    def neighbours_call(self, state: State) -> str:
        return "neighbours"

    def rule_in_words(self) -> str:
        """Return a comment for the pseudocode, where the picture does not show what the neighbours are."""
        return ""

    def variants(self) -> list[str]:
        """Return the changes in the kind's `variants.diff` that fit the program to this puzzle."""
        return []

    def lines(self, language: str) -> list[ListingLine]:
        """Return the program, or nothing if there is none in that language."""
        return read_solution(self.puzzle.kind, language, self.variants()) if language in FILE_NAMES else []

    def listing(self, language: str, mistake: Mistake | None = None) -> CodeListing | None:
        lines = self.lines(language)
        if lines and mistake:
            lines = self._with_mistake(lines, language, mistake.name)
        return SolutionListing(self, lines, language) if lines else None

    def _with_mistake(self, lines: list[ListingLine], language: str, name: str) -> list[ListingLine]:
        """Return the program with that mistake in it, or nothing if it cannot be made there."""
        if name == "late-mark":
            return _mark_late(lines, language)
        if name == "no-mark":
            return [line.rewritten({"examine": _ALWAYS[language]}) for line in lines]
        changes = _AS_A_STACK if name == "stack" else self.changes.get(name, {})
        for old, new in changes.items():
            lines = [line.replaced(old, new) for line in lines]
        return lines if changes else []

    def variables(self, state: State) -> Variables:
        queue = list_of(state.queue, self.story.label)
        return {"queue": queue, "q": queue}

    def explain(self, listing: "SolutionListing", state: State, step: CodeStep) -> CodeStep:
        """Add to the lit lines and their values whatever else this kind shows."""
        return step


def is_visited(state: State) -> bool:
    return state.v != NOBODY and state.colour(state.v) != WHITE


class SolutionListing(EventListing):
    def __init__(self, solution: Solution[P], lines: list[ListingLine], language: str) -> None:
        super().__init__(lines, language, solution.puzzle.phases)
        self._solution = solution
        if self.changed:
            self.value_rows = 0  # a solution knows only the values of the right program
        self.main_loop = range(self.tagged("loop")[0], self.tagged("enqueue")[-1] + 1)

    def at(self, state: State) -> CodeStep:
        lines = self.lit_lines(state)
        if self.changed or state.step == 0:
            return CodeStep(lines)
        values = values_on(self.code_of(lines), self._solution.variables(state), self.language)
        return self._solution.explain(self, state, CodeStep(lines, values))


G = TypeVar("G", bound=GridPuzzle)


def offset_text(offset: Cell, language: str) -> str:
    """Format an offset as a table of offsets has it."""
    inside = f"{offset[0]}, {offset[1]}"
    return f"({inside})" if language == PYTHON else f"{{{inside}}}"


class GridSolution(Solution[G]):
    node_word = "cell"

    def table(self, state: State) -> str:
        """Return the name of the table of offsets that u uses, which is also the tag of its lines."""
        return "MOVES"

    def entry_name(self, state: State, index: int) -> str:
        """Return the entry of that table for one of u's candidates."""
        return f"{self.table(state)}[{index}]"

    @abstractmethod
    def refusing_test(self, state: State, cell: Cell) -> str:
        """Return the tag of the line that turns away a cell that is on the grid."""

    def variables(self, state: State) -> Variables:
        variables = super().variables(state)
        # Before the main loop, r and c are a source.
        if (node := state.v if state.u == NOBODY else state.u) != NOBODY:
            row, column = self.puzzle.cell(node)
            variables |= {"r": row + 1, "c": column + 1, "d[r, c]": state.d(node), "d[r][c]": state.d(node)}
        if state.v != NOBODY:
            row, column = self.puzzle.cell(state.v)
            d, visited = state.d(state.v), is_visited(state)
            variables |= {"nr": row + 1, "nc": column + 1, "d[nr, nc]": d, "d[nr][nc]": d}
            variables |= {"visited[nr][nc]": visited, "(nr, nc) not in visited": not visited}
        return variables

    def explain(self, listing: SolutionListing, state: State, step: CodeStep) -> CodeStep:
        """Add the refused candidates to a step.

        They have no event, so each is shown at the event that follows it.
        """
        if state.u == NOBODY or (state.v == NOBODY and state.kind != BLACK):
            return step
        candidates = self.story.candidates(state, state.u)
        accepted = [index for index, candidate in enumerate(candidates) if candidate.node != NOBODY]
        bounds = [-1, *accepted, len(candidates)]
        turn = len(state.examined)
        if state.kind == BLACK:  # past the last neighbour
            turn += 1
        if turn >= len(bounds):
            return step  # a student's search may examine what the right one would not
        previous, current = bounds[turn - 1], bounds[turn]
        refused = candidates[previous + 1 : current] if state.kind in (EXAMINE, BLACK) else []
        row, column = self.puzzle.cell(state.u)
        values, spans, refusals = list(step.values), [], []
        for candidate in refused if state.kind == BLACK else [*refused, candidates[current]]:
            assert candidate.cell
            cell, is_refused = candidate.cell, candidate.node == NOBODY
            offset = offset_text((cell[0] - row, cell[1] - column), listing.language)
            for line in listing.tagged(self.table(state)):
                if (start := listing.lines[line - 1].find(offset)) >= 0:
                    spans.append(Span(line, start, start + len(offset), is_refused))
            if is_refused:
                test = self.refusing_test(state, cell) if self.puzzle.has(cell) else "edge"
                refusals.append((listing.tagged(test)[0], f"({cell_name(cell)})"))
            else:
                values.append((self.entry_name(state, current), offset))
        return CodeStep(step.lines, tuple(values), tuple(spans), tuple(refusals))
