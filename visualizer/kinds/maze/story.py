"""The narration of the search in a maze."""

import numpy as np

from visualizer.i18n import Message, plural, tr
from visualizer.model.puzzle import DISTANCES
from visualizer.search.events import UNREACHED, Node
from visualizer.search.state import State
from visualizer.teaching.story import AnyStory, GridStory, Totals
from visualizer.teaching.task_stories import with_tasks

from .rules import Maze

_ARROWS = {"straight": "↑  ↓  ←  →", "knight": "↑↑←, ↑↑→, ↑←←, ↑→→, ↓←←, ↓→→, ↓↓←, ↓↓→"}
_EIGHT_ARROWS = "↑  ↓  ←  →  ↖  ↗  ↙  ↘"


class MazeStory(GridStory[Maze]):
    untitled = Message("Maze")
    has_goal = True

    def opening(self) -> str:
        white = self.colours.white
        if self.has_regions:
            return tr(
                "Every open cell is {white}. A wave will spread from each of {n:,} starts, all in one queue.",
                white=white,
                n=len(self.puzzle.starts),
            )
        if self.puzzle.moves == "knight":
            return tr("Every open cell is {white}. A knight will jump from S, over walls too.", white=white)
        return tr("Every open cell is {white}. A wave will spread from S, one move at a time.", white=white)

    def task(self) -> str:
        if self.has_regions and not self.puzzle.stops_at:
            return tr("Search from every S at once. Find how far each open cell is from its nearest S.")
        if self.has_regions:
            return tr("Search from every S at once. Find the shortest walk to G.")
        if not self.puzzle.stops_at:
            return tr("Search from S. Find the d of every open cell.")
        return tr("Search from S. Find the shortest walk to G.")

    def conventions(self) -> list[str]:
        maze = self.puzzle
        rules = [self.order_of_neighbours(_ARROWS.get(maze.moves, _EIGHT_ARROWS))]
        if maze.moves == "knight":
            rules.append(tr("A knight jumps over walls."))
        if maze.moves == "octile":
            rules.append(tr("A diagonal move needs both the cells beside it to be open."))
        if self.has_regions:
            rules.append(self.order_of_starts())
        if maze.stops_at:
            rules.append(tr("Stop when G leaves the queue."))
        return rules

    def dequeued(self, state: State) -> str:
        if state.u in self.puzzle.stops_at:
            return tr(
                "The goal {u} leaves the queue, so the search stops. The parents lead back to S.",
                **self.fields(state),
            )
        return super().dequeued(state)

    def _moves_to_goal(self, state: State) -> int:
        """Return the moves to the nearest goal that has been found, or UNREACHED."""
        if state.u in self.puzzle.stops_at:
            return state.d(state.u)
        d = state.distances(np.asarray(self.puzzle.goal_array))
        found = d[d != UNREACHED]
        return int(found.min()) if len(found) else UNREACHED

    def answer_path(self, final: State) -> list[Node]:
        return final.path_to(final.u) if final.u in self.puzzle.stops_at else []

    def totals(self, state: State) -> Totals | None:
        farthest = state.d(state.last_found) if state.found else 0
        return Totals.of({tr("Cells found"): state.found, tr("Greatest d so far"): farthest})

    def result(self, final: State) -> str:
        if not self.puzzle.stops_at:
            return self._how_far_it_spread(final)
        d = self._moves_to_goal(final)
        if d == UNREACHED:
            return tr("No walk leads from S to G.")
        return str(
            plural(d, "The shortest walk to G takes {n:,} move.", "The shortest walk to G takes {n:,} moves.")
        )

    def _how_far_it_spread(self, final: State) -> str:
        maze = self.puzzle
        reached = int(np.count_nonzero(final.colours()))
        deepest = int(final.distances().max())
        counts_the_rest = self.has_regions or maze.multi_source or maze.task == DISTANCES
        if counts_the_rest and reached < maze.open_cells:
            return tr(
                "Cells reached: {n:,}, and never reached: {rest:,}. The farthest has d = {d:,}.",
                n=reached,
                rest=maze.open_cells - reached,
                d=deepest,
            )
        return tr("Cells reached: {n:,}. The farthest has d = {d:,}.", n=reached, d=deepest)

    def outcome(self, final: State) -> object:
        return self._moves_to_goal(final) if self.puzzle.stops_at else None

    def why_not(self, final: State, node: Node) -> list[str]:
        if self.is_blocked(node):
            return [tr("It is a wall, so it is nobody's neighbour.")]
        if final.u in self.puzzle.stops_at:
            return [tr("The search stopped at the goal without finding this cell.")]
        if self.puzzle.moves == "knight":
            return [tr("No chain of jumps lands on it, so d stays ∞.")]
        return [tr("Walls cut it off from S, so d stays ∞.")]


TASK_STORIES: dict[str, type[AnyStory]] = with_tasks(MazeStory)
