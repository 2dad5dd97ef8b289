"""The narration of the search of a state space."""

import re
from collections.abc import Sequence
from itertools import pairwise

from visualizer.i18n import Message, localize, plural, tr
from visualizer.search.events import NOBODY, WHITE, Node
from visualizer.search.recording import Recording
from visualizer.search.state import State
from visualizer.teaching.story import Story, Totals

from .rules import StateSpace

_STATES_IN_THUMBNAIL = 4
_LONGEST_NAME = 40
_MOST_MOVES_NAMED = 8
_PLAIN_NAME = re.compile(r"[^\s,，;；、]+")
_COMMA = re.compile(r"\s*[,，]\s*")
_NAME_WITH_COMMAS = re.compile(r"[({][^(){}]*[)}]|[^\s;；、(){},][^\s;；、(){}]*")  # in brackets, or bare


def reached_goal(puzzle: StateSpace, state: State) -> Node:
    """Return the goal at which the search has stopped, or NOBODY."""
    has_ended = state.is_last and not state.recording.cut_short
    return state.u if has_ended and state.u != NOBODY and puzzle.is_goal(state.u) else NOBODY


class StatesStory(Story[StateSpace]):
    untitled = Message("State space")

    @property
    def offers_start(self) -> bool:
        return self.puzzle.can_change("start")

    @property
    def offers_goal(self) -> bool:
        return self.puzzle.can_change("goal")

    def thumbnail_step(self, recording: Recording) -> int:
        """Return an early step, at which the states are few enough to be drawn large."""
        final = State.final(recording)
        last_shown = final.found_nodes[:_STATES_IN_THUMBNAIL][-1]
        return final.found_step(int(last_shown)) or 0

    def title(self) -> str:
        return localize(self.puzzle.title) or str(self.puzzle.problem.title)

    def label(self, node: Node) -> str:
        name = self.puzzle.name(node)
        if len(name) > _LONGEST_NAME:
            name = name[: _LONGEST_NAME - 1] + "…"
        needs_brackets = "," in name and name[0] not in "([{"
        return f"({name})" if needs_brackets else name

    def opening(self) -> str:
        return tr(
            "The graph is not given. The search knows only {start}, and a rule for the next states.",
            start=self.label(0),
        )

    def task(self) -> str:
        goal = self.puzzle.problem.goal_text
        if goal is None:
            return tr("Search from {start}. Find the d of every state.", start=self.label(0))
        return tr("Find the fewest moves from {start} to {goal}.", start=self.label(0), goal=goal)

    def dequeued(self, state: State) -> str:
        if reached_goal(self.puzzle, state) == NOBODY:
            return super().dequeued(state)
        return tr(
            "{u} leaves the queue. It is a goal, so the search stops, and the parents give the moves.",
            **self.fields(state),
        )

    def examined(self, state: State) -> str:
        move = self.puzzle.move_name(state.u, state.v)
        fields = self.fields(state)
        fields["move"] = tr("“{name}”", name=move) if move else tr("one move")
        if state.colour(state.v) == WHITE:
            return tr("From {u}, {move} leads to {v}. This state has not been seen before.", **fields)
        return tr(
            "From {u}, {move} leads to {v}. It was seen already, with d = {dv}, so it is left alone.",
            **fields,
        )

    def totals(self, state: State) -> Totals:
        return Totals.of({tr("States found"): state.found, tr("In the queue"): len(state.queue)})

    def result(self, final: State) -> str:
        if self.puzzle.problem.goal_text is None:
            return tr("States reached: {n:,}. The farthest has d = {d:,}.", n=final.found, d=final.d(final.u))
        goal = reached_goal(self.puzzle, final)
        if goal == NOBODY:
            return tr("No moves lead to the goal. States reached: {n:,}.", n=final.found)
        return self._solution(final.path_to(goal), final.found)

    def _solution(self, path: Sequence[Node], found: int) -> str:
        count = plural(len(path) - 1, "{n:,} move", "{n:,} moves")
        moves = [self.puzzle.move_name(u, v) for u, v in pairwise(path[: _MOST_MOVES_NAMED + 1])]
        if len(moves) == len(path) - 1 and any(moves):
            return tr("Solved in {count}: {moves}.", count=count, moves=tr(", ").join(moves))
        return tr("Solved in {count}. States found on the way: {n:,}.", count=count, n=found)

    def outcome(self, final: State) -> object:
        goal = reached_goal(self.puzzle, final)
        return None if goal == NOBODY else final.d(goal)

    def answer_path(self, final: State) -> list[Node]:
        goal = reached_goal(self.puzzle, final)
        return [] if goal == NOBODY else final.path_to(goal)

    def conventions(self) -> list[str]:
        problem = self.puzzle.problem
        if problem.goal_text is None:
            return problem.conventions()
        return [*problem.conventions(), tr("Stop when a goal leaves the queue.")]

    def why_found(self, final: State, node: Node) -> list[str]:
        sentences = super().why_found(final, node)
        parent = final.parent(node)
        if parent != NOBODY and (move := self.puzzle.move_name(parent, node)):
            sentences.append(tr("The move was “{name}”.", name=move))
        return sentences

    def why_not(self, final: State, node: Node) -> list[str]:
        if final.recording.cut_short or reached_goal(self.puzzle, final) != NOBODY:
            return [tr("The search stopped before it found this state.")]
        return [tr("No moves lead to it from {start}, so d stays ∞.", start=self.label(0))]

    def typed_names(self, text: str) -> list[str]:
        """Split typed text into names.

        A name may hold commas, so only brackets, spaces and semicolons separate names.
        """
        if "," not in self.puzzle.name(0):
            return _PLAIN_NAME.findall(text)
        tight = _COMMA.sub(",", text)
        return _NAME_WITH_COMMAS.findall(tight)
