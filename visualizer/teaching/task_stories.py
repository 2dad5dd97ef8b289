"""The narration of components and of the bipartite test. A kind mixes these into its own story."""

import numpy as np

from visualizer.i18n import Listing, Message, plural, tr
from visualizer.model.puzzle import BIPARTITE, COMPONENTS
from visualizer.model.tasks import odd_cycle
from visualizer.search.arrays import Ints
from visualizer.search.events import EXAMINE, NOBODY, UNREACHED, WHITE, Node
from visualizer.search.recording import Recording
from visualizer.search.state import Nodes, State

from .story import AnyStory, Forecast, Totals

_MOST_SIZES = 8


def restart_convention(story: AnyStory) -> str:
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


class ComponentsStory(AnyStory):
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
        return Totals.of({tr("Components so far"): state.source_count, tr("Nodes in this one"): latest})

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


SIDES = Message("even"), Message("odd")  # a node's side is the parity of its d
_SIDE_RULE = Message("A node's side is the parity of its d, and every edge must join the two sides.")


def _side(state: State, node: Node) -> Message:
    return SIDES[state.d(node) % 2]


def _is_within_a_side(state: State) -> bool:
    """Whether this step examines an edge whose ends are on one side."""
    if state.kind != EXAMINE or state.colour(state.v) == WHITE:
        return False
    return _side(state, state.u) is _side(state, state.v)


class BipartiteStory(AnyStory):
    wants_distances = False

    def groups(self, state: State, nodes: Nodes) -> Ints:
        d = state.distances(nodes)
        return np.where(d == UNREACHED, d, d % 2)

    def group_name(self, index: int) -> str:
        return str(SIDES[index])

    def group_legend(self) -> list[str]:
        return [tr("even side"), tr("odd side")]

    def _side_sizes(self, state: State) -> tuple[int, int]:
        found = int(np.count_nonzero(state.colours())) if state.has_repeats else state.found
        odd = state.found_at_odd_d
        return found - odd, odd

    def answer_path(self, final: State) -> list[Node]:
        if not _is_within_a_side(final):
            return []
        cycle = odd_cycle(final.path_to(final.u), final.path_to(final.v))
        return [*cycle, cycle[0]]

    def opening(self) -> str:
        return tr(
            "Can the nodes form two sides, with every edge between them? The search "
            "puts even d on one and odd d on the other."
        )

    def task(self) -> str:
        return tr("Is it bipartite? Give the two sides, or a cycle of odd length.")

    def conventions(self) -> list[str]:
        stop = tr(
            "A node's side is the parity of its d. Stop at the first edge between two nodes with the same d."
        )
        return [*super().conventions(), restart_convention(self), stop]

    def source_found(self, state: State) -> str:
        if not state.is_restart:
            return tr("{v} turns {gray} with d = 0, so it is on the even side.", **self.fields(state))
        return tr(
            "{v} is still {white}, so the search starts again there, with d = 0 on the even side.",
            **self.fields(state),
        )

    def enqueued(self, state: State) -> str:
        if state.u == NOBODY:
            return super().enqueued(state)
        return tr(
            "{v} joins the back of the queue. With d = {dv} it is on the {side} side, opposite {u}.",
            side=_side(state, state.v),
            **self.fields(state),
        )

    def examined(self, state: State) -> str:
        fields = self.fields(state)
        if state.colour(state.v) == WHITE:
            return super().examined(state)
        if state.v == state.u:
            return tr(
                "{u} has an edge to itself, which stays on one side. So there cannot be two sides.", **fields
            )
        fields["side"] = _side(state, state.v)
        if _is_within_a_side(state):
            return tr(
                "{u} examines {v}. Both ends are on the same side, so this edge closes an odd cycle.",
                **fields,
            )
        return tr(
            "{u} examines {v}. It has d = {dv}, on the {side} side, so this edge joins the two sides.",
            **fields,
        )

    def queue_emptied(self, state: State) -> str:
        return tr(
            "{u} turns {black}. The queue is empty, and every edge so far joins the two sides.",
            **self.fields(state),
        )

    def totals(self, state: State) -> Totals | None:
        if super().totals(state) is None:
            return None
        even, odd = self._side_sizes(state)
        return Totals.of({tr("On the even side"): even, tr("On the odd side"): odd})

    def result(self, final: State) -> str:
        cycle = self.answer_path(final)
        if not cycle:
            even, odd = self._side_sizes(final)
            return tr(
                "Bipartite: {even:,} on the even side, and {odd:,} on the odd side.", even=even, odd=odd
            )
        return str(
            plural(
                len(cycle) - 1,
                "Not bipartite: {cycle} is an odd cycle, of {n:,} edge.",
                "Not bipartite: {cycle} is an odd cycle, of {n:,} edges.",
                cycle=self.route(cycle),
            )
        )

    def outcome(self, final: State) -> object:
        return not _is_within_a_side(final)

    def forecast(self, recording: Recording) -> Forecast | None:
        final = State.final(recording)
        if _is_within_a_side(final):
            return self._forecast_of_the_end(final)
        return Forecast(
            step=min(recording.steps, 2),  # as the first source waits in the queue
            prompt=Message("Which nodes will be on the odd side?"),
            count_prompt=Message("How many nodes will be on the odd side?"),
            hint=Message("Each start is on the even side, and each edge leads to the other side."),
            nodes=np.flatnonzero(self.groups(final, slice(None)) == 1).tolist(),
            misunderstanding=_SIDE_RULE,
        )

    def _forecast_of_the_end(self, final: State) -> Forecast:
        last_turn_begins, _ = final.recording.turn_steps(0, final.turns - 1)
        neighbours = (candidate.node for candidate in self.candidates(final, final.u))
        u = self.label(final.u)
        return Forecast(
            step=last_turn_begins - 1,
            prompt=Message("{u} is next. Which of its neighbours are on its own side?", u=u),
            count_prompt=Message("{u} is next. How many of its neighbours are on its own side?", u=u),
            hint=Message("Look for a neighbour with the same d."),
            nodes=[v for v in neighbours if v != NOBODY and final.d(v) == final.d(final.u)],
            misunderstanding=_SIDE_RULE,
        )

    def why_found(self, final: State, node: Node) -> list[str]:
        sentences = [
            tr("It has d = {d:,}, so it is on the {side} side.", d=final.d(node), side=_side(final, node))
        ]
        if node in self.answer_path(final):
            sentences.append(tr("It lies on the odd cycle."))
        return [*sentences, *super().why_found(final, node)]

    def why_not(self, final: State, node: Node) -> list[str]:
        if self.is_blocked(node):
            return super().why_not(final, node)
        return [tr("The search stopped at the odd cycle without finding it.")]


def with_tasks(story: type[AnyStory]) -> dict[str, type[AnyStory]]:
    """Return the story of each task, with a kind's own story as its second base class."""
    tasks = {COMPONENTS: ComponentsStory, BIPARTITE: BipartiteStory}
    return {task: type(own.__name__, (own, story), {}) for task, own in tasks.items()}
