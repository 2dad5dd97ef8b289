"""The problem that `solution.py` and `solution.cpp` solve, and their variables at each step."""

from visualizer.i18n import Message
from visualizer.model.grid import Cell
from visualizer.model.puzzle import BIPARTITE, COMPONENTS, DISTANCES, PATH
from visualizer.search.state import State
from visualizer.teaching.listing import ListingLine
from visualizer.teaching.solution import YES_OR_NO, GridSolution, ProblemStatement, offset_text

from .rules import MOVES, WALL, Maze

_OFFSETS_ON_A_LINE = 4
_MOVE_RULES = {
    "straight": Message("A move goes one cell up, down, left or right."),
    "diagonal": Message("A move goes to one of the eight cells around."),
    "octile": Message("A move goes to one of the eight cells around, but never past a wall's corner."),
    "knight": Message("A move is a knight's, and may jump over walls."),
}
# The task and the output of each variant of the program.
_QUESTIONS = {
    PATH: (
        Message("Find the fewest moves from a start to the goal."),
        Message("The number of moves, or -1 if the goal cannot be reached."),
    ),
    "farthest": (
        Message("Find how many moves it takes to reach every cell that can be reached from a start."),
        Message("The number of moves to the farthest cell."),
    ),
    DISTANCES: (
        Message("Find the fewest moves from a start to each cell."),
        Message("R rows of C distances, with -1 for a wall or a cell that cannot be reached."),
    ),
    COMPONENTS: (Message("Count the separate regions of floor."), Message("The number of components.")),
    BIPARTITE: (
        Message("Can the floor be split into two sides, so that every move changes side?"),
        YES_OR_NO,
    ),
}


class MazeSolution(GridSolution[Maze]):
    def neighbours_call(self, state: State) -> str:
        return "knight_moves" if self.puzzle.moves == "knight" else "open_cells"

    @property
    def _question(self) -> str:
        return "farthest" if self.puzzle.task == PATH and not self.stops_at_goal else self.puzzle.task

    def variants(self) -> list[str]:
        return [self._question, self.puzzle.moves]

    def statement(self) -> ProblemStatement:
        maze, (task, output) = self.puzzle, _QUESTIONS[self._question]
        goal, goal_mark = ((2, 3), "G") if self.stops_at_goal else (None, ".")
        sample = Maze(
            rows=("...#", ".#..", "...."), start=(0, 0), goal=goal, moves=maze.moves, task=maze.task
        )
        return ProblemStatement(
            Message(
                "A maze is a grid of walls and floor. {move} It must end on floor. {task}",
                move=_MOVE_RULES[maze.moves],
                task=task,
            ),
            Message("R C, then R rows of C characters: # is a wall, . is floor, S a start and G a goal."),
            output,
            f"3 4\nS..#\n.#..\n...{goal_mark}",
            sample.solve().text,
        )

    def lines(self, language: str) -> list[ListingLine]:
        """Return the program, with this maze's own moves in the table of offsets."""
        lines = []
        for line in super().lines(language):
            lines += self._table_lines(line, language) if "MOVES" in line.tags else [line]
        return lines

    def _table_lines(self, line: ListingLine, language: str) -> list[ListingLine]:
        entries = [offset_text(offset, language) + "," for offset in MOVES[self.puzzle.moves].values()]
        starts = range(0, len(entries), _OFFSETS_ON_A_LINE)
        rows = [" ".join(entries[start : start + _OFFSETS_ON_A_LINE]) for start in starts]
        return [line._replace(text=line.indent + row) for row in rows]

    def refusing_test(self, state: State, cell: Cell) -> str:
        return "wall" if self.puzzle.at(cell) == WALL else "corner"
