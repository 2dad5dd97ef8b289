"""The base classes of a kind's solution: its problem, its program, and its variables at each step."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import ClassVar, Generic, NamedTuple, TypeVar

from visualizer.i18n import Message
from visualizer.model.grid import Cell, GridPuzzle, cell_name
from visualizer.model.mistake import Mistake
from visualizer.model.puzzle import Candidate, Puzzle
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

Change = Callable[[list[ListingLine], str], list[ListingLine]]

# What the listings call a neighbour, and the same for the node that was dequeued.
_NAMES_OF_U = {"v": "u", "nr": "r", "nc": "c", "nk": "k"}
_ALWAYS = {PYTHON: "if True:", CPP: "if (true) {"}


def replacing(*pairs: tuple[str, str]) -> Change:
    def change(lines: list[ListingLine], language: str) -> list[ListingLine]:
        for old, new in pairs:
            lines = [line.replaced(old, new) for line in lines]
        return lines

    return change


def _mark_late(lines: list[ListingLine], language: str) -> list[ListingLine]:
    mark = [line for line in lines if "mark" in line.tags][-1].text.strip()
    mark = re.sub(r"\w+", lambda word: _NAMES_OF_U.get(word[0], word[0]), mark)
    last_of_dequeue = [line for line in lines if "dequeue" in line.tags][-1]
    changed = []
    for line in lines:
        changed.append(_commented_out(line, language) if "mark" in line.tags else line)
        if line is last_of_dequeue:
            changed.append(ListingLine(line.indent + mark, line.tags, is_changed=True))
    return changed


def _commented_out(line: ListingLine, language: str) -> ListingLine:
    sign = "# " if language == PYTHON else "// "
    return line.replaced(line.text, line.indent + sign + line.text.strip())


def _never_mark(lines: list[ListingLine], language: str) -> list[ListingLine]:
    return [
        line.replaced(line.text.strip(), _ALWAYS[language]) if "examine" in line.tags else line
        for line in lines
    ]


COMMON_CHANGES: dict[str, Change] = {
    "stack": replacing(
        ("popleft()", "pop()"), ("<queue>", "<stack>"), ("queue<", "stack<"), ("q.front()", "q.top()")
    ),
    "late-mark": _mark_late,
    "no-mark": _never_mark,
}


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
    changes: ClassVar[dict[str, Change]] = {}  # for the mistakes that only this kind has
    node_word: ClassVar[str]  # what the pseudocode calls a node
    colour_word: ClassVar[str] = "colour"  # and its being white, gray or black

    def __init__(self, story: Story[P]) -> None:
        self.story = story
        self.puzzle = story.puzzle

    @abstractmethod
    def statement(self) -> ProblemStatement: ...

    @property
    def stops_at_goal(self) -> bool:
        return False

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
        if not lines:
            return None
        if mistake is None:
            return SolutionListing(self, lines, language)
        change = (COMMON_CHANGES | self.changes).get(mistake.name)
        return SolutionListing(self, change(lines, language), language) if change else None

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
        if state.kind in (EXAMINE, BLACK):
            for candidate in candidates[previous + 1 : current]:
                step = self._with_refusal(listing, state, step, candidate)
        if state.kind == BLACK:
            return step
        offset = self._offset_text(listing, state, candidates[current])
        entry = self.entry_name(state, current), offset
        spans = self._spans(listing, state, offset, is_refused=False)
        return step._replace(values=(*step.values, entry), spans=step.spans + spans)

    def _with_refusal(
        self, listing: SolutionListing, state: State, step: CodeStep, candidate: Candidate
    ) -> CodeStep:
        assert candidate.cell
        test = self.refusing_test(state, candidate.cell) if self.puzzle.has(candidate.cell) else "edge"
        refusal = listing.tagged(test)[0], f"({cell_name(candidate.cell)})"
        spans = self._spans(listing, state, self._offset_text(listing, state, candidate), is_refused=True)
        return step._replace(refusals=(*step.refusals, refusal), spans=step.spans + spans)

    def _offset_text(self, listing: SolutionListing, state: State, candidate: Candidate) -> str:
        assert candidate.cell
        row, column = self.puzzle.cell(state.u)
        return offset_text((candidate.cell[0] - row, candidate.cell[1] - column), listing.language)

    def _spans(
        self, listing: SolutionListing, state: State, offset: str, is_refused: bool
    ) -> tuple[Span, ...]:
        starts = {line: listing.lines[line - 1].find(offset) for line in listing.tagged(self.table(state))}
        return tuple(
            Span(line, start, start + len(offset), is_refused) for line, start in starts.items() if start >= 0
        )
