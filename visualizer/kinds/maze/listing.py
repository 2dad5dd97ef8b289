"""The problem that `solution.py` and `solution.cpp` solve, and their variables at each step."""

from visualizer.i18n import Message
from visualizer.model.grid import Cell
from visualizer.model.puzzle import PATH
from visualizer.search.events import DEQUEUE
from visualizer.search.state import State
from visualizer.teaching.listing import CodeStep
from visualizer.teaching.listings.grid import GridSolution, offset_text
from visualizer.teaching.listings.solution import SolutionListing, Statement
from visualizer.teaching.listings.tagged import Line

from .rules import MOVES, Maze

_OFFSETS_ON_A_LINE = 4
# How each set of moves is stated, and the answer that it gives to the sample.
_MOVES = {
    "straight": (Message("A move goes one cell up, down, left or right."), "5"),
    "diagonal": (Message("A move goes to one of the eight cells around."), "3"),
    "octile": (Message("A move goes to one of the eight cells around, but never past a wall's corner."), "4"),
    "knight": (Message("A move is a knight's, and may jump over walls."), "3"),
}


class MazeSolution(GridSolution[Maze]):
    def statement(self) -> Statement:
        move, sample_output = _MOVES[self.puzzle.moves]
        return Statement(
            Message(
                "A maze is a grid of walls and floor. {move} It must end on floor. "
                "Find the fewest moves from the start to the goal.",
                move=move,
            ),
            Message("R C, then R rows of C characters: # is a wall, . is floor, S the start and G the goal."),
            Message("The number of moves, or -1 if the goal cannot be reached."),
            "3 4\nS..#\n.#..\n...G",
            sample_output,
        )

    def covers_the_search(self) -> bool:
        return self.puzzle.task == PATH and self.puzzle.moves != "octile"

    def lines(self, language: str) -> list[Line]:
        """With this maze's own moves in the table of offsets."""
        if not self.covers_the_search():
            return super().lines(language)
        lines = []
        for line in super().lines(language):
            lines += self._table_lines(line, language) if "MOVES" in line.tags else [line]
        return lines

    def _table_lines(self, line: Line, language: str) -> list[Line]:
        entries = [offset_text(offset, language) + "," for offset in MOVES[self.puzzle.moves].values()]
        starts = range(0, len(entries), _OFFSETS_ON_A_LINE)
        rows = [" ".join(entries[start : start + _OFFSETS_ON_A_LINE]) for start in starts]
        return [line._replace(text=line.indent + row) for row in rows]

    def refusing_test(self, state: State, cell: Cell) -> str:
        return "wall"

    def explain(self, listing: SolutionListing, state: State, step: CodeStep) -> CodeStep:
        if state.kind == DEQUEUE and state.u in self.puzzle.stops_at:
            return listing.lit(step.lines + listing.tagged("goal"), state)
        return super().explain(listing, state, step)


SOLUTION = MazeSolution
