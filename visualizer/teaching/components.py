"""Counting components, in words. A kind mixes this into its own story."""

from typing import TypeVar

from visualizer.i18n import Listing, Message, plural, tr
from visualizer.model.puzzle import Puzzle
from visualizer.search.arrays import Ints
from visualizer.search.events import NOBODY, Node
from visualizer.search.recording import Recording
from visualizer.search.state import Nodes, State

from .story import Forecast, Story, Totals

P = TypeVar("P", bound=Puzzle)

_MOST_SIZES = 8


def restart_convention(story: Story[P]) -> str:
    if story.puzzle.starts:
        return tr(
            "Begin at {start}. "
            "Whenever the queue is empty, begin again at the first node that is still {white}.",
            start=story.labels(story.puzzle.starts),
            white=story.colours.white,
        )
    return tr(
        "Whenever the queue is empty, begin at the first node that is still {white}.",
        white=story.colours.white,
    )


class ComponentsStory(Story[P]):
    wants_distances = False

    def groups(self, state: State, nodes: Nodes) -> Ints:
        return state.origins(nodes)

    def group_name(self, index: int) -> str:
        return str(index + 1)

    def group_legend(self) -> list[str]:
        return [tr("#1: component 1")]

    def opening(self) -> str:
        return tr(
            "How many separate parts are there? "
            "Each time the queue is empty, a {white} node starts a new one.",
            white=self.colours.white,
        )

    def task(self) -> str:
        return tr("Count the components, and label each node with its component's number.")

    def conventions(self) -> list[str]:
        return [*super().conventions(), restart_convention(self)]

    def source_found(self, state: State) -> str:
        if not state.is_restart:
            return tr("{v} starts component 1, so it turns {gray} with d = 0.", **self.fields(state))
        return tr(
            "{v} is still {white}, so nothing found so far is joined to it. "
            "It starts component {number:,}, with d = 0.",
            number=state.source_count,
            **self.fields(state),
        )

    def enqueued(self, state: State) -> str:
        if state.u == NOBODY:
            return super().enqueued(state)
        return tr(
            "{v} is a neighbour of {u}, so it is in component {number:,} too. "
            "It joins the back of the queue.",
            number=state.source_count,
            **self.fields(state),
        )

    def queue_emptied(self, state: State) -> str:
        return str(
            plural(
                state.found_since_source,
                "{u} turns {black}. "
                "The queue is empty, so component {number:,} is complete, with {n:,} node.",
                "{u} turns {black}. "
                "The queue is empty, so component {number:,} is complete, with {n:,} nodes.",
                number=state.source_count,
                **self.fields(state),
            )
        )

    def totals(self, state: State) -> Totals | None:
        if super().totals(state) is None:
            return None
        latest = state.found_since_source
        return Totals.of({tr("Components so far"): state.source_count, tr("In the latest one"): latest})

    def result(self, final: State) -> str:
        count = final.source_count
        if count == 0:
            return tr("There is no node, so there are 0 components.")
        if count == 1:
            return tr("There is 1 component: every node is joined to every other.")
        sizes = [f"{size:,}" for size in final.group_sizes()[:_MOST_SIZES].tolist()]
        return tr(
            "There are {n:,} components, of sizes {sizes}.", n=count, sizes=Listing(sizes, count, _MOST_SIZES)
        )

    def outcome(self, final: State) -> object:
        return final.source_count

    def forecast(self, recording: Recording) -> Forecast | None:
        prompt = Message("How many components will the search count?")
        return Forecast(
            step=0,
            prompt=prompt,
            count_prompt=prompt,
            hint=Message("Count the parts that nothing joins. A node on its own is one too."),
            nodes=State.final(recording).sources.tolist(),
            misunderstanding=Message(
                "Each time the search has to start afresh, it has found one more component."
            ),
            count_only=True,
        )

    def why_found(self, final: State, node: Node) -> list[str]:
        number = final.origin(node) + 1
        if final.parent(node) == NOBODY:
            verdict = tr(
                "It starts component {number:,}: nothing found before it is joined to it.", number=number
            )
        else:
            start = self.label(self.nearest_start(final, node))
            verdict = tr(
                "It is in component {number:,}, which starts at {start}.", number=number, start=start
            )
        return [verdict, *super().why_found(final, node)]
