"""The narration of the search for the lost child."""

from collections.abc import Sequence

import numpy as np

from visualizer.i18n import Message, plural, tr
from visualizer.model.grid import cell_name
from visualizer.search.arrays import Ints
from visualizer.search.events import GRAY, WHITE, Node
from visualizer.search.recording import Recording
from visualizer.search.state import State
from visualizer.teaching.story import Forecast, GridStory, Totals

from .mistakes import CELL_ONLY
from .rules import BUILDING, COMPASS, SIGNAL_WORDS, City

_MOST_PLACES_NAMED = 6


class CityStory(GridStory[City]):
    untitled = Message("City")
    start_label = Message("Home here")
    wants_distances = False

    def label(self, node: Node) -> str:
        return f"{self._place(node)}\N{NO-BREAK SPACE}#{self.puzzle.signal(node)}"

    def _place(self, node: Node) -> str:
        return f"({cell_name(self.puzzle.cell(node), self.puzzle.first_number)})"

    def _word(self, signal: int) -> Message:
        return SIGNAL_WORDS[self.puzzle.signals[signal - 1]]

    def visits(self, state: State, node: Node) -> list[int]:
        """Return the signals under which that node's cell has been found."""
        cells = self.puzzle.cells
        return list(np.flatnonzero(state.colours(slice(node % cells, None, cells))).tolist())

    def positions(self, state: State) -> Ints:
        """Return the states under the last signal, which are where the child can be."""
        city = self.puzzle
        last_layer = city.size - city.cells
        if state.is_last and state.recording.cut_short and not state.has_repeats:
            is_found = np.frombuffer(city.sweep.digits(len(city.signals)), np.uint8) == ord("1")
        else:
            is_found = state.colours(slice(last_layer, None)) != WHITE
        return (last_layer + np.flatnonzero(is_found)).astype(np.int32)

    def knows_result(self, recording: Recording) -> bool:
        # The sweep gives the right search's answer, however little of it was recorded.
        return super().knows_result(recording) or (recording.cut_short and not recording.has_repeats)

    def opening(self) -> str:
        return tr(
            "For each signal the child walks one cell or more in its direction, "
            "so a node is a cell and a signal."
        )

    def task(self) -> str:
        return tr(
            "For each signal the child walks one cell or more. Find every cell where the child can be now."
        )

    def conventions(self) -> list[str]:
        numbers = range(1, len(self.puzzle.signals) + 1)
        signals = (f"#{k}\N{NO-BREAK SPACE}{self._word(k)}" for k in numbers)
        return [
            tr(
                "A state is (row,column) #signal, and home is under #0. From a state, first go on one cell "
                "under the same signal, then take the next signal for one cell."
            ),
            tr("The signals: {signals}", signals=tr(", ").join(signals) or "–"),
        ]

    def why_no_neighbour(self, state: State, x: Node) -> str:
        open_cells = [way.cell for way in self.candidates(state, state.u) if not way.obstacle]
        if self.puzzle.cell(x) in open_cells:
            return tr("{x} is the right cell under the wrong signal.", x=self.label(x))
        return super().why_no_neighbour(state, x)

    def difference(self, right: State, wrong: State, mistake: str | None) -> str | None:
        if right.kind != GRAY or mistake != CELL_ONLY.name:
            return None
        return tr(
            "{new} is a new state, but the wrong search skips it: "
            "it has seen that cell under another signal.",
            new=self.label(right.v),
        )

    def source_found(self, state: State) -> str:
        return tr(
            "The child is at home before any signal. That state, {v}, turns {gray} with d = 0.",
            **self.fields(state),
        )

    def examined(self, state: State) -> str:
        if state.colour(state.v) != WHITE:
            return super().examined(state)
        signal = self.puzzle.signal(state.v)
        fields = self.fields(state) | {"word": self._word(signal)}
        if signal == self.puzzle.signal(state.u):
            return tr(
                "From {u} the child can go on {word} to {v}. That state is {white}, so it is new.", **fields
            )
        return tr(
            "From {u} the child can take the next signal, {word}, to {v}. "
            "That state is {white}, so it is new.",
            **fields,
        )

    def enqueued(self, state: State) -> str:
        signal = self.puzzle.signal(state.v)
        others = [k for k in self.visits(state, state.v) if k != signal]
        if not others or state.has_repeats:
            return super().enqueued(state)
        return tr(
            "{cell} is queued again: it was seen under signal {before}, "
            "but under signal {now} it is a new state.",
            cell=self._place(state.v),
            before=others[-1],
            now=signal,
        )

    def totals(self, state: State) -> Totals:
        last_layer = state.colours(slice(self.puzzle.size - self.puzzle.cells, None))
        positions = int(np.count_nonzero(last_layer))
        return Totals.of({tr("States found"): state.found, tr("Possible positions"): positions})

    def result(self, final: State) -> str:
        positions = self.positions(final)
        if len(positions):
            places = tr(", ").join(map(self._place, positions[:_MOST_PLACES_NAMED].tolist()))
            if len(positions) > _MOST_PLACES_NAMED:
                places += "…"
            return str(
                plural(
                    len(positions),
                    "The child can only be at {places}.",
                    "The child can be in {n:,} places: {places}",
                    places=places,
                )
            )
        if signal := self.puzzle.sweep.first_impossible():
            return tr(
                "No place fits: signal {k} ({word}) cannot be followed from anywhere.",
                k=signal,
                word=self._word(signal),
            )
        return tr("No place was found.")

    def outcome(self, final: State) -> object:
        return self.positions(final).tolist()

    def forecast(self, recording: Recording) -> Forecast | None:
        city, final = self.puzzle, State.final(recording)
        positions = self.positions(final)
        under_last_signal = final.found_nodes >= city.size - city.cells
        first = final.found_nodes[under_last_signal][:1].tolist()
        first_found = (final.found_step(first[0]) if first else None) or recording.steps
        return Forecast(
            first_found - 1,
            Message("Where can the child be after the last signal?"),
            Message("In how many places can the child be after the last signal?"),
            Message("Follow the signals one by one. Each moves the child one cell or more, never none."),
            positions.tolist(),
            Message("Each signal moves the child at least one cell, and never through a building."),
            lambda node: city.state(city.cell(node), len(city.signals)),
        )

    def typed_node(self, name: str, likely: Sequence[Node]) -> Node:
        node = self.puzzle.find(name)
        if "#" in name:
            return node
        return next((other for other in likely if other % self.puzzle.cells == node), node)

    def why_found(self, final: State, node: Node) -> list[str]:
        found = super().why_found(final, node)
        if self.puzzle.signal(node) == len(self.puzzle.signals):
            return [tr("The child can be here. The line shows a walk that fits the signals."), *found]
        return found

    def why_not(self, final: State, node: Node) -> list[str]:
        city = self.puzzle
        cell, signal = city.cell(node), city.signal(node)
        if self.is_blocked(node):
            return [tr("It is a building, so the child never enters it.")]
        if city.sweep.reaches(cell, signal):
            return [tr("It can be reached, but not within the steps that were recorded.")]
        if signal == 0:
            return [tr("Before the first signal the child can only be at home.")]
        last = next((k for k in reversed(range(signal)) if city.sweep.reaches(cell, k)), None)
        if last is None:
            verdict = tr("No walk gets here under any signal up to {k}.", k=signal)
        else:
            verdict = tr(
                "The child could be here under signal {last}, but no longer under signal {k}.",
                last=last,
                k=last + 1,
            )
            signal = last + 1
        down, across = COMPASS[city.signals[signal - 1]]
        behind = cell[0] - down, cell[1] - across
        fields = {"word": self._word(signal), "cell": f"({cell_name(behind)})"}
        if not city.has(behind):
            return [verdict, tr("Walking {word}, the child would come from off the map.", **fields)]
        if city.at(behind) == BUILDING:
            return [
                verdict,
                tr("Walking {word}, the child would come out of the building at {cell}.", **fields),
            ]
        return [
            verdict,
            tr(
                "Walking {word}, the child would come from {cell}, where the child cannot be at that time.",
                **fields,
            ),
        ]
