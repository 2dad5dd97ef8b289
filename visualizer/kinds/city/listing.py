"""The problem that `solution.py` and `solution.cpp` solve, and their variables at each step."""

from typing import ClassVar

from visualizer.i18n import Message
from visualizer.model.grid import Cell
from visualizer.search.events import NOBODY
from visualizer.search.state import State
from visualizer.teaching.listing import Variables
from visualizer.teaching.solution import GridSolution, ProblemStatement, is_visited

from .rules import City


class CitySolution(GridSolution[City]):
    node_word = "state"
    changes: ClassVar = {"cell-only": {"[nc][nk]": "[nc][0]"}}

    def statement(self) -> ProblemStatement:
        return ProblemStatement(
            Message(
                "A child leaves home with a tracker that sends a compass direction at each turn. "
                "For each signal the child walks one cell or more that way, "
                "never into a building or off the map. Find every cell where the child can be now."
            ),
            Message(
                "R C, then R rows of C characters: . is a street, X a building and * home. "
                "Then N, and N signals, each NORTH, SOUTH, EAST or WEST."
            ),
            Message("The map, with * on just the cells where the child can be."),
            "3 4\n....\n.X..\n...*\n2\nNORTH\nWEST",
            "***.\n.X*.\n....",
        )

    def neighbours_call(self, state: State) -> str:
        return "go_on_or_turn"

    def entry_name(self, state: State, index: int) -> str:
        return f"moves[{self.puzzle.signal(state.v)}]"

    def refusing_test(self, state: State, cell: Cell) -> str:
        return "building"

    def variables(self, state: State) -> Variables:
        variables = super().variables(state)
        if state.u != NOBODY:
            variables["k"] = self.puzzle.signal(state.u)
        if state.v != NOBODY:
            variables |= {"nk": self.puzzle.signal(state.v), "visited[nr][nc][nk]": is_visited(state)}
            variables |= {"row": variables["nr"], "col": variables["nc"]}
            del variables["visited[nr][nc]"]  # here it is a whole list
        return variables
