"""The steps worth going to: dequeues, levels, phases, pinned notes and breakpoints."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from visualizer.errors import PuzzleError
from visualizer.i18n import tr
from visualizer.model.puzzle import Pause, Puzzle
from visualizer.search.arrays import Ints
from visualizer.search.events import DEQUEUE, DROP, EVENT_NAMES, GRAY, NOBODY, PHASE, POP, Node
from visualizer.search.recording import Recording
from visualizer.search.state import State

from .listing import CodeListing

_MOST_MARKS = 60
_MOST_RESTARTS_AMONG_LEVELS = 2


def dequeues(recording: Recording) -> list[Ints]:
    """Return each dequeue, pop, drop and new phase, as ascending arrays that are too long to join."""
    return [*map(recording.dequeue_steps, range(recording.phases)), milestones(recording)]


def chapters(recording: Recording) -> list[Ints]:
    """Return the step at which each level and each phase begins. A restart stands for its level 0."""
    levels = [_levels(recording, phase)[0] for phase in range(recording.phases)]
    return [*levels, recording.restart_steps, milestones(recording)]


def milestones(recording: Recording) -> Ints:
    """Return the steps of the pop, the drop and each new phase."""
    removals = filter(None, map(recording.removal_step, (POP, DROP)))
    new_phases = map(recording.phase_start, range(1, recording.phases))
    return np.array(sorted([*removals, *new_phases]), np.int32)


def timeline_marks(recording: Recording) -> Iterator[tuple[int, str]]:
    """Yield the steps to mark, each with its label. The most important come first, to get room for theirs."""
    for kind, word in ((POP, tr("pop")), (DROP, tr("drop"))):
        if step := recording.removal_step(kind):
            yield step, word
    if recording.phases > 1:
        for phase in range(recording.phases):
            yield recording.phase_start(phase), tr("search {number}", number=phase + 1)
    restarts = recording.restart_steps
    for number in _thinned(len(restarts) + 2):
        if number >= 2:  # the first restart begins component 2
            yield int(restarts[number - 2]), tr("component {number:,}", number=number)
    if len(restarts) > _MOST_RESTARTS_AMONG_LEVELS:
        return  # the restarts would be lost among their levels
    for phase in range(recording.phases):
        steps, depths = _levels(recording, phase)
        for index in _thinned(len(steps)):
            yield int(steps[index]), f"d = {depths[index]}"


def _levels(recording: Recording, phase: int) -> tuple[Ints, Ints]:
    steps, depths = recording.levels(phase)
    kept = depths > 0
    kept[:1] = True
    return steps[kept], depths[kept]


def _thinned(count: int) -> range:
    """Return every index, or every tenth, hundredth and so on."""
    if count <= _MOST_MARKS:
        return range(count)
    digits = len(str(count // _MOST_MARKS))
    return range(0, count, 10**digits)


def after(stops: Iterable[Ints], step: int, otherwise: int) -> int:
    later = (steps[steps.searchsorted(np.int32(step), "right") :] for steps in stops)
    return min((int(steps[0]) for steps in later if len(steps)), default=otherwise)


def before(stops: Iterable[Ints], step: int) -> int:
    earlier = (steps[: steps.searchsorted(np.int32(step))] for steps in stops)
    return max((int(steps[-1]) for steps in earlier if len(steps)), default=0)


def pinned_notes(puzzle: Puzzle, recording: Recording) -> dict[int, Pause]:
    """Return the teacher's notes by step. One whose event does not happen in this search is left out."""
    placed = {}
    for pause in reversed(puzzle.pauses):
        with suppress(PuzzleError):
            if step := _step_of(pause, puzzle, recording):
                placed[step] = pause
    return placed


def _step_of(pause: Pause, puzzle: Puzzle, recording: Recording) -> int | None:
    kind = EVENT_NAMES.index(pause.event)
    if kind in (POP, DROP):
        return recording.removal_step(kind)
    if kind == PHASE:
        phases = _phases_named(pause.node, puzzle, recording) if puzzle.phases else []
        return max(recording.phase_start(phases[0]), 1) if phases else None
    if pause.node is None:
        return None
    node = puzzle.find(pause.node)
    u = NOBODY if pause.origin is None else puzzle.find(pause.origin)
    phases = _phases_named(pause.phase, puzzle, recording)
    steps = filter(None, (recording.step_of(phase, kind, node, u) for phase in phases))
    return next((step for step in steps if u in (NOBODY, State(recording, step).u)), None)


def _phases_named(name: str | None, puzzle: Puzzle, recording: Recording) -> list[int]:
    """Return the phases of that name that have begun. With no name, return all of them."""
    if not name:
        return list(range(recording.phases))
    return [phase for phase, known in enumerate(puzzle.phases[: recording.phases]) if known == name]


def pin(puzzle: Puzzle, state: State, note: str) -> Pause:
    """Return a note pinned to the event of this step. Step 0 has none, so there it goes on the first."""
    if state.step == 0:
        state = State(state.recording, 1)
    event = EVENT_NAMES[state.kind]
    if state.kind == PHASE:
        return Pause(event, note, puzzle.phases[state.subject])
    if state.kind in (POP, DROP):
        return Pause(event, note)
    origin = puzzle.name(state.u) if event == "examine" else None
    pause = Pause(event, note, puzzle.name(state.subject), origin)
    if puzzle.phases and _step_of(pause, puzzle, state.recording) != state.step:
        return pause._replace(phase=puzzle.phases[state.phase])
    return pause


@dataclass
class Breakpoints:
    """The breakpoints.

    Playing stops when one of these nodes is found or dequeued, or one of these lines runs.
    """

    nodes: set[Node] = field(default_factory=set)
    lines: set[int] = field(default_factory=set)
    listing: CodeListing | None = None  # whose lines they are

    def move_to(self, listing: CodeListing) -> None:
        """Put each on the line that does the same in another listing, if there is one."""
        if self.listing and self.listing is not listing:
            matches = [listing.matching_line(self.listing, line) for line in self.lines]
            self.lines.clear()
            self.lines.update(line for line in matches if line)
        self.listing = listing

    def first_hit(self, recording: Recording, first: int, last: int) -> int | None:
        if not (self.nodes or self.lines):
            return None
        kinds, nodes = recording.events(first, last)
        hit = np.isin(kinds, (GRAY, DEQUEUE)) & np.isin(nodes, list(self.nodes))
        if self.listing and self.lines:
            hit |= self.listing.runs(self.lines, recording, first, last)
        return first + int(hit.argmax()) if hit.any() else None
