"""Depth-first search beside breadth-first search: another order and another tree, not a mistake."""

import numpy as np

from visualizer.i18n import plural, tr
from visualizer.limits import END
from visualizer.model.puzzle import Puzzle
from visualizer.search.events import BLACK, DEQUEUE, ENQUEUE, EXAMINE, GRAY, NOBODY, UNREACHED, Node
from visualizer.search.recording import Recording
from visualizer.search.state import State

from .compared_run import ComparedRun
from .comparison import Comparison
from .story import AnyStory, failure_of
from .watched_comparison import WatchedComparison

_MOST_IN_ORDER = 12


def comparison_of(puzzle: Puzzle, right: Recording, compared_run: ComparedRun) -> Comparison:
    if compared_run.is_beside_watched:
        return WatchedComparison(puzzle, right, compared_run)
    return (Contrast if compared_run.is_contrast else Comparison)(puzzle, right, compared_run)


class Contrast(Comparison):
    """`right` is the breadth-first search, and `wrong` the depth-first one."""

    @property
    def headings(self) -> tuple[str, str]:
        return tr("Breadth-first"), tr("Depth-first")

    def what_differs(self, story: AnyStory) -> str:
        return tr(
            "Depth-first search takes the node that joined last. "
            "It pushes in reverse, so that the first neighbour lies on top."
        )

    def narrated(self, step: int) -> State:
        bfs, dfs = self.states(step)
        return bfs if dfs.step < step else dfs

    def sentence(self, story: AnyStory, step: int) -> str:
        bfs, dfs = self.states(step)
        if self.both_are_over(step):
            return tr(
                "Both searches are over. Breadth-first search says: {result}", result=story.verdict(bfs)
            )
        if step == self.first_difference:
            return self.what_differs(story)
        if self.first_difference is None or step < self.first_difference:
            return story.sentence(bfs)
        if dfs.step < step:
            return tr("Breadth-first: {sentence}", sentence=story.sentence(bfs))
        return tr("Depth-first: {sentence}", sentence=_depth_first_sentence(story, dfs))

    def faults(self, story: AnyStory) -> set[Node]:
        return set()

    def spoils_result(self, story: AnyStory) -> bool:
        """Whether this puzzle shows a difference."""
        bfs, dfs = (recording.visiting_order() for recording in (self.right, self.wrong))
        return not np.array_equal(bfs, dfs)

    def conclusion(self, story: AnyStory) -> tuple[str, list[str]]:
        return tr("Two orders, two trees"), self.cost(story)

    def cost(self, story: AnyStory) -> list[str]:
        orders = [
            tr("Breadth-first: {sentence}", sentence=_order(story, self.right)),
            tr("Depth-first: {sentence}", sentence=_order(story, self.wrong)),
        ]
        if not self.is_whole:
            stopped = self.right if self.right.cut_short else self.wrong
            limit = tr("A search was stopped at the limit of {steps:,} steps.", steps=stopped.steps)
            return [*orders, failure_of(stopped) or limit]
        return [*orders, self._what_it_shows(story)]

    def _what_it_shows(self, story: AnyStory) -> str:
        bfs, dfs = self.states(END)
        if not story.wants_distances:
            return tr("Both give the same answer: it does not depend on the order.")
        shortest, found = (len(story.answer_path(state)) - 1 for state in (bfs, dfs))
        if found > shortest:
            return tr(
                "The depth-first path to the goal has length {found:,}, and the shortest has {shortest:,}.",
                found=found,
                shortest=shortest,
            )
        distances, depths = bfs.distances(), dfs.distances()
        excess = np.where(distances == UNREACHED, 0, depths - distances)
        if excess.max() <= 0:
            return tr("Here each depth is the distance. Only breadth-first search promises that.")
        node = int(excess.argmax())
        return str(
            plural(
                int(np.count_nonzero(excess > 0)),
                "A depth is no distance: {name} lies at depth {depth:,}, but is {d:,} away.",
                "A depth is no distance: {n:,} nodes lie deeper. "
                "{name} is at depth {depth:,}, but is {d:,} away.",
                name=story.label(node),
                depth=int(depths[node]),
                d=int(distances[node]),
            )
        )


def _order(story: AnyStory, recording: Recording) -> str:
    order = recording.visiting_order()
    names = [story.label(node) for node in order[:_MOST_IN_ORDER].tolist()]
    return tr(", ").join(names) + ("…" if len(order) > _MOST_IN_ORDER else "")


def _depth_first_sentence(story: AnyStory, state: State) -> str:
    fields = story.fields(state)
    if state.kind == DEQUEUE:
        return tr("{u} is on top of the stack, so it is visited next, at depth {du}.", **fields)
    if state.kind == ENQUEUE:
        return tr("{v} goes on top of the stack.", **fields)
    if state.kind == GRAY and state.u == NOBODY:
        return tr("The search starts at {v}, with depth 0.", **fields)
    if state.kind == GRAY:
        return tr("{v} becomes a child of {u}, at depth {dv}. A later push would replace that.", **fields)
    if state.kind == EXAMINE and state.is_last and not state.is_at_limit:  # an odd cycle has ended it
        return story.sentence(state)
    if state.kind == EXAMINE and (state.colour(state.v) == BLACK or state.v == state.u):
        return tr("{u} examines {v}. It has been visited, so it is left alone.", **fields)
    if state.kind == EXAMINE and state.colour(state.v) == GRAY:
        return tr(
            "{u} examines {v}. It is on the stack but not yet visited, so it is pushed again.", **fields
        )
    if state.kind == EXAMINE:
        return tr("{u} examines {v}. It has not been visited, so it is pushed.", **fields)
    if state.kind == BLACK:
        return tr("{u} turns {black}: it has no neighbour left to examine.", **fields)
    return story.sentence(state)
