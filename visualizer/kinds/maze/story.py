"""The search in a maze, in words."""

from visualizer.i18n import Message, plural, tr
from visualizer.search.events import NOBODY, UNREACHED, Node
from visualizer.search.state import State
from visualizer.teaching.story import Story, Totals

from .rules import WALL, Maze


class MazeStory(Story[Maze]):
    untitled = Message("Maze")
    has_goal = True

    def neighbours_call(self, state: State) -> str:
        return "open_cells"

    def opening(self) -> str:
        return tr(
            "Every open cell is {white}. A wave will spread from S, one move at a time.",
            white=self.colours.white,
        )

    def task(self) -> str:
        if self.puzzle.goal is None:
            return tr("Search from S. Find the d of every open cell.")
        return tr("Search from S. Find the shortest walk to G.")

    def dequeued(self, state: State) -> str:
        if state.u == self.puzzle.goal_node:
            return tr(
                "The goal {u} leaves the queue, so the search stops. The parents lead back to S.",
                **self.fields(state),
            )
        return super().dequeued(state)

    def totals(self, state: State) -> Totals:
        rows = [
            (tr("Cells found"), f"{state.found:,}"),
            (tr("In the queue"), f"{len(state.queue):,}"),
            (tr("Moves to the wave front"), f"{state.ledger.d[state.found - 1]:,}" if state.found else "–"),
        ]
        if self.puzzle.goal is not None:
            d = state.d(self.puzzle.goal_node)
            rows.append((tr("Moves to the goal"), "∞" if d == UNREACHED else f"{d:,}"))
        return Totals(tr("The wave"), rows)

    def result(self, final: State) -> str:
        if self.puzzle.goal is None:
            far = int(final.ledger.d[: final.found].max())
            return tr("Cells reached: {n:,}. The farthest has d = {d:,}.", n=final.found, d=far)
        d = final.d(self.puzzle.goal_node)
        if d == UNREACHED:
            return tr("No walk leads from S to G.")
        return str(
            plural(d, "The shortest walk to G takes {n:,} move.", "The shortest walk to G takes {n:,} moves.")
        )

    def outcome(self, final: State) -> object:
        return None if self.puzzle.goal_node == NOBODY else final.d(self.puzzle.goal_node)

    def is_blocked(self, node: Node) -> bool:
        return self.puzzle.at(self.puzzle.cell(node)) == WALL

    def why_not(self, final: State, node: Node) -> list[str]:
        if self.is_blocked(node):
            return [tr("It is a wall, so it is nobody's neighbour.")]
        if final.u == self.puzzle.goal_node:
            return [tr("The search stopped at the goal without finding this cell.")]
        return [tr("Walls cut it off from S, so d stays ∞.")]


STORY = MazeStory
