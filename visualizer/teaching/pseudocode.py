"""The code that is shown beside a search: the pseudocode, or a kind's whole solution in Python or C++."""

from textwrap import indent, wrap
from typing import Any

from visualizer.i18n import tr
from visualizer.model.kind import kinds
from visualizer.model.mistakes import Mistake
from visualizer.model.puzzle import BIPARTITE, COMPONENTS
from visualizer.search.events import NOBODY
from visualizer.search.recording import Recording
from visualizer.search.state import State

from .listing import (
    PSEUDO,
    CodeListing,
    CodeStep,
    EventListing,
    ListingLine,
    Variables,
    list_of,
    parsed,
    values_on,
)
from .solution import Solution
from .story import AnyStory

_RULE_WIDTH = 33  # in columns, of which a Chinese character takes two

_INITIALISE = """\
for each {node} u:  # @init
  u.{colour} = {white}  # @init
  u.d = ∞; u.parent = NIL  # @init
"""
_START = """\
count += 1  # @source @count
s.{colour} = {gray}; s.d = 0  # @source
enqueue(Q, s)  # @source-enqueue
"""
_MAIN_LOOP = """\
while Q is not empty:
  u = dequeue(Q)  # @dequeue
  if u is the goal: stop  # @goal
  for v in {neighbours}(u):  # @neighbours
    if same_side(u, v): return NO  # @sides
    if v.{colour} == {white}:  # @examine
      v.{colour} = {gray}  # @gray
      v.d = u.d+1; v.parent = u  # @gray
      enqueue(Q, v)  # @enqueue
  u.{colour} = {black}  # @loop
"""
_INITIALISE_TIME = """\
for each {node} u:  # @init
  u.{colour} = {white}  # @init
time = 0  # @init
"""
_FIRST_CALL = """\
count += 1  # @source @count
visit(s)  # @source
"""
_VISIT = """\

visit(u):
  u.{colour} = {gray}  # @visit
  time += 1; u.discovery = time  # @visit
  if u is the goal: stop  # @goal
  for v in {neighbours}(u):  # @return
    if same_side(u, v): return NO  # @sides
    if v.{colour} == {white}:  # @examine
      v.parent = u; visit(v)  # @gray
  u.{colour} = {black}  # @loop
  time += 1; u.finish = time  # @loop
"""


def _template(solution: Solution[Any], state: State, is_depth_first: bool) -> str:
    def for_each_start(body: str) -> str:
        head = "for each {white} {node} s:" if solution.puzzle.restarts else solution.choice_of_start(state)
        if not head.startswith("for"):
            return f"{head}\n{body}" if head else body
        if is_depth_first and not solution.puzzle.restarts:
            body = "if s.{colour} == {white}:\n" + indent(body, "  ")
        return f"{head}\n{indent(body, '  ')}"

    if is_depth_first:
        return _INITIALISE_TIME + for_each_start(_FIRST_CALL) + _VISIT
    if solution.puzzle.restarts:
        return _INITIALISE + for_each_start(_START + _MAIN_LOOP)
    return _INITIALISE + for_each_start(_START) + _MAIN_LOOP


def _pseudocode(solution: Solution[Any], state: State, mistake: Mistake | None) -> list[ListingLine]:
    task = solution.puzzle.task
    optional = {"goal": solution.stops_at_goal, "count": task == COMPONENTS, "sides": task == BIPARTITE}
    words = {name: word.template.upper() for name, word in solution.story.colours._asdict().items()}
    words |= {"node": solution.node_word, "colour": solution.colour_word}
    words["neighbours"] = solution.neighbours_call(state)
    changes = {tag: code.format(**words) for tag, code in mistake.changed_lines.items()} if mistake else {}
    lines = []
    for line in parsed(_template(solution, state, bool(mistake and mistake.is_contrast))):
        if all(optional.get(tag, True) for tag in line.tags):
            lines.append(line._replace(text=line.text.format(**words)).rewritten(changes))
    rule = solution.rule_in_words()
    width = _RULE_WIDTH if rule.isascii() else _RULE_WIDTH // 2
    return [ListingLine(f"# {row}") for row in wrap(rule, width)] + lines


class PseudocodeListing(EventListing):
    def __init__(self, solution: Solution[Any], mistake: Mistake | None, state: State | None = None) -> None:
        self._solution, self._mistake = solution, mistake
        state = state or State(Recording(1, iter(()), 1), 0)  # before any search
        super().__init__(_pseudocode(solution, state, mistake), PSEUDO, solution.puzzle.phases)
        self.main_loop = range(1, len(self.lines) + 1)
        self.value_rows = 0 if mistake else 1

    def during(self, state: State) -> CodeListing:
        listing = PseudocodeListing(self._solution, self._mistake, state)
        listing.note = self.note
        return listing

    def at(self, state: State) -> CodeStep:
        story = self._solution.story
        variables: Variables = {"Q": list_of(state.queue, story.label), "count": state.source_count}
        for name, node in (("u", state.u), ("v", state.v), ("s", state.v)):
            if node != NOBODY:
                colour = story.colours[state.colour(node)].template.upper()
                variables[name] = story.label(node)
                variables |= {f"{name}.d": state.d(node), f"{name}.{self._solution.colour_word}": colour}
        lines = self.lit_lines(state)
        return CodeStep(lines, values_on(self.code_of(lines), variables, PSEUDO))


LANGUAGE_NAMES = {"python": "Python", "cpp": "C++"}


def solution_of(story: AnyStory) -> Solution[Any]:
    return kinds()[story.puzzle.kind].solution()(story)


def listing_for(story: AnyStory, language: str, mistake: Mistake | None = None) -> CodeListing:
    """Return the listing in that language.

    A search with no listing in that language keeps the pseudocode, with a note that says so.
    """
    solution = solution_of(story)
    if listing := solution.listing(language, mistake):
        return listing
    listing = PseudocodeListing(solution, mistake)
    if language != PSEUDO:
        listing.note = tr(
            "This search has no {language} listing, so here is the pseudocode.",
            language=LANGUAGE_NAMES[language],
        )
    return listing
