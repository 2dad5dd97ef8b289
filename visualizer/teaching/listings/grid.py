"""What the solutions on a grid share: rows and columns, a table of offsets, and tests that refuse a cell."""

from abc import abstractmethod
from typing import TypeVar

from visualizer.model.grid import Cell, GridPuzzle, cell_name
from visualizer.model.puzzle import Candidate
from visualizer.search.events import BLACK, EXAMINE, NOBODY
from visualizer.search.state import State

from ..listing import PYTHON, CodeStep, Span
from .solution import Solution, SolutionListing, is_visited
from .tagged import Variables

G = TypeVar("G", bound=GridPuzzle)


def offset_text(offset: Cell, language: str) -> str:
    """As a table of offsets has it."""
    inside = f"{offset[0]}, {offset[1]}"
    return f"({inside})" if language == PYTHON else f"{{{inside}}}"


class GridSolution(Solution[G]):
    node_word = "cell"

    def table(self, state: State) -> str:
        """The name of the table of offsets that u uses, which is also the tag of its lines."""
        return "MOVES"

    def entry_name(self, state: State, index: int) -> str:
        """The entry of that table for one of u's candidates."""
        return f"{self.table(state)}[{index}]"

    @abstractmethod
    def refusing_test(self, state: State, cell: Cell) -> str:
        """The tag of the line that turns away a cell that is on the grid."""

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
        """A refused candidate has no event, so it is shown at the event that follows it."""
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
