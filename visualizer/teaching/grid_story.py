"""What the stories of boards, cities and mazes have in common."""

from typing import TypeVar

from visualizer.i18n import tr
from visualizer.model.grid import GridPuzzle
from visualizer.search.events import Node
from visualizer.search.state import State

from .story import Story

G = TypeVar("G", bound=GridPuzzle)


class GridStory(Story[G]):
    def why_no_neighbour(self, state: State, x: Node) -> str:
        fields = self.fields(state) | {"x": self.label(x)}
        for candidate in self.candidates(state, state.u):
            if candidate.cell == self.puzzle.cell(x) and candidate.obstacle:
                return tr(
                    "{x} is no neighbour of {u}: it is {obstacle}.", obstacle=candidate.obstacle, **fields
                )
        return tr("{x} is no neighbour of {u}: no single move leads there.", **fields)

    def order_of_neighbours(self, order: str) -> str:
        return tr("A cell is (row,column). Examine its neighbours in this order: {order}", order=order)
