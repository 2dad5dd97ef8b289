"""The narration of the two searches on a bubble board."""

from visualizer.i18n import Message, plural, tr
from visualizer.search.events import DROP, EXAMINE, GRAY, NOBODY, POP, Node
from visualizer.search.recording import Recording
from visualizer.search.state import State
from visualizer.teaching.story import Forecast, GridStory, Totals

from .rules import CEILING, MATCH, Bubbles


class BubbleStory(GridStory[Bubbles]):
    untitled = Message("Bubble board")
    start_label = Message("Shoot here")
    wants_distances = False

    def _letter(self, node: Node) -> str:
        return chr(self.puzzle.board[node])

    def _shot(self) -> Node:
        return self.puzzle.node(self.puzzle.shot or (0, 0))

    def opening(self) -> str:
        return tr(
            "A bubble of colour {letter} has just landed at {shot}. How many bubbles will go?",
            letter=self._letter(self._shot()),
            shot=self.label(self._shot()),
        )

    def task(self) -> str:
        return tr(
            "The shot has landed at {shot}. Find its colour group, then the bubbles that fall.",
            shot=self.label(self._shot()),
        )

    def conventions(self) -> list[str]:
        rules = tr(
            "Search 1 starts at the shot and keeps to its colour. A group of three or more bursts. "
            "Search 2 starts from all that is left in row 1, left to right. What it does not reach falls."
        )
        return [rules, self.order_of_neighbours("←  →  ↖  ↙  ↗  ↘")]

    def difference(self, right: State, wrong: State, mistake: str | None) -> str | None:
        if wrong.kind != POP or right.kind in (GRAY, EXAMINE):
            return None
        return tr(
            "The group has fewer than three bubbles and should stay, but the wrong search has erased it."
        )

    def milestone(self, state: State) -> str:
        white = self.colours.white
        if state.kind == POP and state.subject < Bubbles.smallest_pop:
            return tr("The group is erased, though it has fewer than three bubbles.")
        if state.kind == POP:
            return tr("The group has {n:,} bubbles, which is three or more, so it bursts.", n=state.subject)
        if state.kind == DROP:
            return str(
                plural(
                    state.subject,
                    "{n:,} bubble is still {white}: nothing joins it to the ceiling, so it falls.",
                    "{n:,} bubbles are still {white}: nothing joins them to the ceiling, so they fall.",
                    white=white,
                )
            )
        if state.phase == MATCH:
            return tr(
                "Search 1 of 2 starts at the shot, and goes only through colour {letter}.",
                letter=self._letter(self._shot()),
            )
        if len(state.removed(POP)):
            return tr(
                "Search 2 of 2: every bubble is {white} again. It starts at the ceiling, "
                "and goes through any colour.",
                white=white,
            )
        return str(
            plural(
                state.recording.found_count(MATCH),
                "One bubble does not pop. Every bubble turns {white} again, and search 2 "
                "starts at the ceiling.",
                "Two bubbles do not pop. Every bubble turns {white} again, and search 2 "
                "starts at the ceiling.",
                white=white,
            )
        )

    def source_found(self, state: State) -> str:
        if state.phase == MATCH:
            return tr("{v} is the shot, so it turns {gray} with d = 0.", **self.fields(state))
        return tr(
            "{v} is in row 1 and hangs from the ceiling, so it turns {gray} with d = 0.", **self.fields(state)
        )

    def enqueued(self, state: State) -> str:
        if state.u == NOBODY or state.has_repeats:
            return super().enqueued(state)
        if state.phase == CEILING:
            return tr(
                "{v} touches {u}, so the ceiling holds it too. It joins the back of the queue.",
                **self.fields(state),
            )
        return tr(
            "{v} is colour {letter} and touches {u}, so it joins the queue. The group is now {n:,}.",
            letter=self._letter(state.v),
            n=state.found,
            **self.fields(state),
        )

    def totals(self, state: State) -> Totals:
        popped, dropped = len(state.removed(POP)), len(state.removed(DROP))
        if state.phase == MATCH:
            return Totals.of({tr("Colour group (3 to pop)"): state.found, tr("Popped"): popped})
        return Totals.of({tr("Popped"): popped, tr("Hanging"): state.found, tr("Dropped"): dropped})

    def result(self, final: State) -> str:
        popped, dropped = len(final.removed(POP)), len(final.removed(DROP))
        return tr(
            "{popped:,} popped + {dropped:,} dropped = {total:,} removed.",
            popped=popped,
            dropped=dropped,
            total=popped + dropped,
        )

    def outcome(self, final: State) -> object:
        return len(final.removed(POP)) + len(final.removed(DROP))

    def forecast(self, recording: Recording) -> Forecast | None:
        return Forecast(
            recording.phase_start(recording.phases - 1),
            Message("Which bubbles will fall?"),
            Message("How many bubbles will fall?"),
            Message("A bubble stays only if a chain of bubbles, of any colours, joins it to row 1."),
            State.final(recording).removed(DROP).tolist(),
            Message("Any chain of bubbles to row 1 holds a bubble up."),
        )

    def why_found(self, final: State, node: Node) -> list[str]:
        if final.phase == CEILING:
            verdict = tr("It stays: a chain of bubbles joins it to the ceiling.")
        elif final.recording.removal_step(POP):
            verdict = tr("It bursts: it is in the shot's colour group.")
        else:
            verdict = tr("It is in the shot's colour group.")
        return [verdict, *super().why_found(final, node)]

    def why_not(self, final: State, node: Node) -> list[str]:
        letter, shot_letter = self._letter(node), self._letter(self._shot())
        if self.is_blocked(node):
            return [tr("This cell is empty, so it is nobody's neighbour.")]
        if node in final.removed(POP):
            return [tr("It has burst with the shot's colour group, so its cell is empty now.")]
        if final.phase == CEILING and len(final.removed(POP)):
            return [tr("It falls: with the group gone, no chain of bubbles joins it to row 1.")]
        if final.phase == CEILING:
            return [tr("It falls: no chain of bubbles joins it to row 1.")]
        if letter != shot_letter:
            return [
                tr(
                    "It is colour {letter}, and this search goes only through colour {shot}.",
                    letter=letter,
                    shot=shot_letter,
                )
            ]
        return [tr("It has the shot's colour, but no chain of that colour joins it to the shot.")]
