"""The problem that `solution.py` and `solution.cpp` solve, and their variables at each step."""

from typing import ClassVar

from visualizer.i18n import Message
from visualizer.model.grid import Cell
from visualizer.search.events import DROP, NOBODY, PHASE, POP
from visualizer.search.state import State
from visualizer.teaching.listing import CodeStep, Variables, list_of
from visualizer.teaching.solution import GridSolution, ProblemStatement, SolutionListing, is_visited

from .rules import CEILING, EMPTY, MATCH, Bubbles


class BubblesSolution(GridSolution[Bubbles]):
    node_word = "bubble"
    colour_word = "status"  # a bubble has a colour of its own
    changes: ClassVar = {"row-parity": {"r % 2 == 1": "r % 2 == 0"}, "pop-pairs": {">= 3": ">= 1"}}

    def statement(self) -> ProblemStatement:
        return ProblemStatement(
            Message(
                "A bubble has just landed on a hexagonal board. "
                "If it is in a connected group of three or more of one colour, the group pops. "
                "Then every bubble that no longer hangs from row 1 falls. Count the bubbles that go."
            ),
            Message(
                "Any number of boards. Each is H W, the shot's row and column, and H rows. "
                "Odd rows have W cells. Even rows have one fewer, and sit half a cell to the right. "
                "The letters a to z are colours, and E is empty."
            ),
            Message("For each board, the number of bubbles that pop or fall."),
            "3 3 3 2\nbaa\nEa\nEac",
            "5",
        )

    def choice_of_start(self, state: State) -> str:
        return "s = the shot" if state.phase == MATCH else "for each bubble s in row 1:"

    def neighbours_call(self, state: State) -> str:
        return "same_colour" if state.phase == MATCH else "touching"

    def table(self, state: State) -> str:
        row = self.puzzle.cell(state.u)[0] + 1
        return "ODD" if row % 2 == 1 else "EVEN"

    def refusing_test(self, state: State, cell: Cell) -> str:
        return "colour" if state.phase == MATCH and self.puzzle.at(cell) != EMPTY else "empty"

    def variables(self, state: State) -> Variables:
        if state.kind in (PHASE, POP, DROP):
            return self._variables_of_shoot(state)
        variables = super().variables(state)
        if state.v != NOBODY:
            variables |= {"s": self.story.label(state.v), "visited.count({nr, nc})": int(is_visited(state))}
        return variables

    def _variables_of_shoot(self, state: State) -> Variables:
        board, label = self.puzzle, self.story.label
        assert board.shot
        popped, dropped = state.removed(POP), state.removed(DROP)
        variables: Variables = {"popped": len(popped), "dropped": len(dropped)}
        variables |= {"shot": label(board.node(board.shot))}
        variables |= dict.fromkeys(("colour", "board[shot]"), repr(board.at(board.shot)))
        variables |= dict.fromkeys(("len(group)", "group.size()"), len(popped))
        if state.phase == CEILING:
            gone = set(popped[popped < board.width].tolist())
            top = [node for node, letter in enumerate(board.rows[0]) if letter != EMPTY and node not in gone]
            left = state.found + len(dropped)
            variables |= {"top": list_of(top, label), "len(board)": left, "bubbles": left + len(popped)}
            variables |= dict.fromkeys(("len(held)", "held.size()"), state.found)
        return variables

    def explain(self, listing: SolutionListing, state: State, step: CodeStep) -> CodeStep:
        has_stayed = state.kind == PHASE and state.phase == CEILING and not len(state.removed(POP))
        if has_stayed:
            too_few = f"{state.recording.found_count(MATCH)} < {self.puzzle.smallest_pop}"
            return step._replace(refusals=((listing.tagged("pop")[0], too_few),))
        return super().explain(listing, state, step)
