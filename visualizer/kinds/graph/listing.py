"""The problem that `solution.py` and `solution.cpp` solve, and their variables at each step."""

from visualizer.i18n import Message
from visualizer.search.events import NOBODY
from visualizer.search.state import State
from visualizer.teaching.listings.solution import Solution, Statement, is_visited
from visualizer.teaching.listings.values import Variables

from .rules import Graph


class GraphSolution(Solution[Graph]):
    def statement(self) -> Statement:
        return Statement(
            Message(
                "A graph has n vertices, numbered from 1, and directed edges. "
                "Find the fewest edges that lead from the start to each vertex."
            ),
            Message("n, then each edge as two vertices a b, then 0 0, then the start."),
            Message("The n distances in order, with -1 for a vertex that cannot be reached."),
            "4\n1 2\n2 3\n4 1\n0 0\n1",
            "0 1 2 -1",
        )

    def covers_the_search(self) -> bool:
        graph = self.puzzle
        return len(graph.starts) <= 1 and not graph.restarts and not graph.stops_at

    def variables(self, state: State) -> Variables:
        variables = super().variables(state)
        for name, node in (("u", state.u), ("v", state.v), ("start", state.v)):
            if node != NOBODY:
                variables |= {name: self.story.label(node), f"d[{name}]": state.d(node)}
        return variables | {"visited[v]": is_visited(state), "visited[start]": is_visited(state)}


SOLUTION = GraphSolution
