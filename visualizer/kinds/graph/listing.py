"""The problem that `solution.py` and `solution.cpp` solve, and their variables at each step."""

from visualizer.i18n import Message
from visualizer.model.puzzle import BIPARTITE, COMPONENTS
from visualizer.search.events import NOBODY
from visualizer.search.state import State
from visualizer.teaching.listing import Variables
from visualizer.teaching.solution import YES_OR_NO, ProblemStatement, Solution, is_visited

from .rules import Graph


class GraphSolution(Solution[Graph]):
    node_word = "vertex"

    def variants(self) -> list[str]:
        if self.puzzle.restarts:
            return [self.puzzle.task]
        if self.story.has_regions:
            return ["starts-goal" if self.stops_at_goal else "starts"]
        return ["goal"] if self.stops_at_goal else []

    def statement(self) -> ProblemStatement:
        """Return the problem statement. The sample is the path 1, 2, 3 and a vertex 4 with no edge."""
        if self.puzzle.directed or self.puzzle.restarts:
            edges, sample = Message("each edge as a b"), "4\n1 2\n2 3\n0 0"
        else:
            edges, sample = Message("each edge both as a b and as b a"), "4\n1 2\n2 1\n2 3\n3 2\n0 0"
        if self.story.has_regions:
            ends, sample = Message("the number of starts and the starts"), f"{sample}\n2\n1 2"
        else:
            ends, sample = Message("the start"), f"{sample}\n1"
        if self.stops_at_goal:
            ends, sample = Message("{starts}, then the goal", starts=ends), f"{sample}\n3"
        given = Message(
            "The number of vertices n, then {edges}, then 0 0, then {ends}. "
            "The program calls the vertices 1 to n.",
            edges=edges,
            ends=ends,
        )
        task, output, sample_output = self._question()
        return ProblemStatement(task, given, output, sample, sample_output)

    def _question(self) -> tuple[Message, Message, str]:
        """Return the task, the output, and the output for the sample."""
        if self.puzzle.task == COMPONENTS:
            task = Message("Count the connected components of a graph. Every edge counts in both directions.")
            return task, Message("The number of components."), "2"
        if self.puzzle.task == BIPARTITE:
            task = Message("Can the vertices be split into two sides, so that every edge joins the two?")
            return task, YES_OR_NO, "yes"
        several = self.story.has_regions
        start = Message("the nearest start") if several else Message("the start")
        if self.stops_at_goal:
            task = Message("Find a path with the fewest edges from {start} to the goal.", start=start)
            output = Message("The vertices of the path in order, or -1 if there is none.")
            return task, output, "2 3" if several else "1 2 3"
        task = Message("Find the fewest edges that lead from {start} to each vertex of a graph.", start=start)
        output = Message("The n distances in order, with -1 for a vertex that cannot be reached.")
        return task, output, "0 0 1 -1" if several else "0 1 2 -1"

    def variables(self, state: State) -> Variables:
        variables = super().variables(state)
        for name, node in (("u", state.u), ("v", state.v), ("start", state.v)):
            if node != NOBODY:
                variables |= {name: self.story.label(node), f"d[{name}]": state.d(node)}
        return variables | {"visited[v]": is_visited(state), "visited[start]": is_visited(state)}
