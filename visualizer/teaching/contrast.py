"""Depth-first search beside breadth-first search: another order and another tree, not a mistake."""

import numpy as np

from visualizer.i18n import plural, tr
from visualizer.limits import END
from visualizer.model.puzzle import Puzzle
from visualizer.search.events import BLACK, EXAMINE, GRAY, NOBODY, RETURN, UNREACHED, VISIT, WHITE, Node
from visualizer.search.recording import Recording
from visualizer.search.state import State

from .comparison import ComparedRun, Comparison
from .story import AnyStory, failure_of
from .watched_comparison import WatchedComparison

_MOST_IN_ORDER = 12


def comparison_of(puzzle: Puzzle, right: Recording, compared_run: ComparedRun) -> Comparison:
    if compared_run.is_beside_watched:
        return WatchedComparison(puzzle, right, compared_run)
    return (Contrast if compared_run.is_contrast else Comparison)(puzzle, right, compared_run)


class Contrast(Comparison):
    """A comparison in which `right` is the breadth-first search, and `wrong` the depth-first one."""

    @property
    def headings(self) -> tuple[str, str]:
        return tr("Breadth-first"), tr("Depth-first")

    def what_differs(self, story: AnyStory) -> str:
        return tr(
            "Depth-first search has no queue. It calls visit on each new node at once, "
            "and notes two times for it: discovery/finish."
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
            return tr("Here both found shortest paths, but only breadth-first search always does.")
        node = int(excess.argmax())
        return str(
            plural(
                int(np.count_nonzero(excess > 0)),
                "Depth-first search reached {name} by a path of length {depth:,}, but its distance is {d:,}.",
                "Depth-first search reached {n:,} nodes by a longer path than the shortest. "
                "Its path to {name} has length {depth:,}, but the distance is {d:,}.",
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
    ends_early = state.is_last and not state.is_at_limit
    if state.kind == GRAY and state.u == NOBODY:
        return tr("{v} is still {white}, so a new tree starts there. It turns {gray}.", **fields)
    if state.kind == GRAY:
        return tr("{u} calls visit on {v}, which turns {gray} and goes on top of the call stack.", **fields)
    if state.kind == VISIT and ends_early:
        return tr("{u} is the goal, so the search stops. The call stack is the path to it.", **fields)
    if state.kind == VISIT:
        time = state.times(state.u)[0]
        return tr("The visit of {u} begins. Its discovery time is {time:,}.", time=time, **fields)
    if state.kind == RETURN:
        return tr("The search backtracks to {u}, and goes on with its remaining neighbours.", **fields)
    if state.kind == BLACK:
        return tr(
            "{u} has no neighbour left, so it turns {black} and its call returns. "
            "Its finish time is {time:,}.",
            time=state.times(state.u)[1],
            **fields,
        )
    if state.kind != EXAMINE or ends_early:  # a phase, or the edge that closes an odd cycle
        return story.sentence(state)
    if state.colour(state.v) == WHITE:
        return tr("{u} examines {v}. It is {white}, so the search goes deeper.", **fields)
    if state.colour(state.v) == GRAY:
        return tr("{u} examines {v}. It is {gray}, so it is on the current path and is skipped.", **fields)
    return tr("{u} examines {v}. It is {black}, so it is finished and is left alone.", **fields)
