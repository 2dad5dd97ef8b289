"""The pseudocode as a listing."""

from visualizer.model.mistakes import Mistake
from visualizer.search.events import NOBODY
from visualizer.search.recording import Recording
from visualizer.search.state import State

from ..listing import PSEUDO, PYTHON, CodeListing, CodeStep
from ..pseudocode import Pseudocode
from ..story import AnyStory
from .events import EVENT_TAGS, SOURCE_TAGS, EventListing
from .values import Variables, list_of, values_on


class PseudocodeListing(EventListing):
    """`rule` is the source of a state space's neighbours, which goes below the search."""

    def __init__(
        self, story: AnyStory, mistake: Mistake | None, rule: str, state: State | None = None
    ) -> None:
        self._story, self._mistake, self._rule = story, mistake, rule
        changes = mistake.changed_lines if mistake else {}
        lines = story.code(state or _before_any_search(), changes)
        numbers = range(1, len(lines) + 1)
        source = "\n".join(lines) + (f"\n\n{rule}" if rule else "")
        events = {number: _tag_of(story.pseudocode, number) for number in numbers}
        super().__init__(source, PYTHON if rule else PSEUDO, events, story.puzzle.phases)
        self.changed = changes.keys()
        self.main_loop = numbers
        self.value_rows = 0 if mistake else 1

    def during(self, state: State) -> CodeListing:
        listing = PseudocodeListing(self._story, self._mistake, self._rule, state)
        listing.note = self.note
        return listing

    def at(self, state: State) -> CodeStep:
        lit = self._story.pseudocode.lit_lines(state)
        code = " ".join(self.lines[number - 1] for number in lit)
        return CodeStep(lit, values_on(code, self._variables(state), PSEUDO))

    def _variables(self, state: State) -> Variables:
        label = self._story.label
        variables: Variables = {"Q": list_of(state.queue, label)}
        for name, node in (("u", state.u), ("v", state.v), ("s", state.v)):
            if node != NOBODY:
                variables[name] = label(node)
                variables[f"{name}.d"] = state.d(node)
                variables[f"{name}.colour"] = self._story.colours[state.colour(node)].template.upper()
        return variables


def _before_any_search() -> State:
    return State(Recording(1, iter(()), 1), 0)


def _tag_of(pseudocode: Pseudocode, line: int) -> str:
    kind, in_loop = pseudocode.event_of_line(line)
    return (EVENT_TAGS if in_loop else SOURCE_TAGS)[kind]
