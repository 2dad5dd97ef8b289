"""Finds a program's answer among all that it returned, printed or stored, and learns what that answer means.

On a chain and on a tree, nearly every attempt at a search is right. So a value that is the right distances,
order or path there is meant as that, and can be held to it on harder graphs.
"""

import re
import reprlib
from collections import defaultdict
from collections.abc import Container, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from visualizer.i18n import Message
from visualizer.search.events import Node

from ..judges.graph import rebuilt
from ..watching.python.scripts import ScriptResult
from ..watching.watched import WatchedSearch
from .answer_types import (
    AnswerType,
    DistanceTable,
    GoalDistance,
    GoalPath,
    ParentTable,
    ReachedSet,
    ReferenceSolution,
    VisitOrder,
    YesOrNo,
)

Channel = Literal["returned", "printed", "stored"]
# The steps that lead to a part of a value. They are the same in every run of one program.
Selector = tuple[Hashable, ...]

_WORD = re.compile(r"(?<![\w-])-[0-9]+\b|[0-9]+(?:\.0\b)|\w+")
_NUMBER = re.compile(r"-?[0-9]{1,30}(\.0)?")
# A line such as "Dequeued B" is a log, and rightly shows a vertex that is then skipped.
_QUEUE_LOG = re.compile(r"dequeu|\bpop(ped|ping)?\b|remov", re.IGNORECASE)
_NO_VALUE = {"inf", "INF", "Infinity", "None"}
_MOST_COLUMNS = 4
_PATHS = [GoalPath(backwards, omits) for omits in (False, True) for backwards in (False, True)]


class OutputPart(NamedTuple):
    """A value that a program gives, or a part of one. Its selector begins with any line or variable."""

    channel: Channel
    selector: Selector = ()


class FoundAnswer(NamedTuple):
    part: OutputPart
    meaning: AnswerType


RETURNED = OutputPart("returned")


def outputs_of(
    result: ScriptResult, names: Container[str], channels: Container[Channel]
) -> dict[OutputPart, Any]:
    """Return everything in a run that could be its answer. `names` are those of the graph's vertices."""
    found = {OutputPart("returned", path): value for path, value in _parts(result.returned, names)}
    if "printed" in channels:
        found |= {OutputPart("printed", path): value for path, value in _printed(result.prints, names)}
    for name, variable in result.variables.items() if "stored" in channels else ():
        found |= {OutputPart("stored", (name, *path)): value for path, value in _parts(variable, names)}
    return found


def _parts(value: Any, names: Container[str], depth: int = 0) -> Iterator[tuple[Selector, Any]]:
    yield (), value
    if isinstance(value, str):
        yield ("words",), _words(value, names)
    if depth > 1 or not isinstance(value, dict | list | tuple):
        return
    for step, part in (*_members(value, names), *_columns(value)):
        yield from (((step, *path), inner) for path, inner in _parts(part, names, depth + 1))


def _members(value: Any, names: Container[str]) -> Iterator[tuple[Hashable, Any]]:
    """Yield the parts of a result such as `(dist, parent)` or `{"path": ..., "cost": ...}`."""
    if isinstance(value, dict) and not any(str(key) in names for key in value):
        yield from value.items()
    elif isinstance(value, tuple) or (isinstance(value, list) and len(value) <= _MOST_COLUMNS):
        yield from enumerate(value[:_MOST_COLUMNS])


def _columns(table: Any) -> Iterator[tuple[Hashable, Any]]:
    """Yield the parts of a table whose rows are records, pairs or levels."""
    rows = list(table.values()) if isinstance(table, dict) else table
    if not rows or not all(isinstance(row, dict | list | tuple | set) for row in rows):
        return
    yield "flattened", [item for row in rows for item in row]
    if isinstance(table, dict):  # such as the path to each vertex
        yield ("column", "length"), {key: len(row) for key, row in table.items()}
    records = [row if isinstance(row, dict) else dict(enumerate(row)) for row in rows]
    for field in list(records[0])[: 2 * _MOST_COLUMNS]:
        column = [record.get(field) for record in records]
        yield ("column", field), dict(zip(table, column, strict=True)) if isinstance(table, dict) else column
    if not isinstance(table, dict) and all(isinstance(row, tuple) and len(row) == 2 for row in rows):
        yield "pairs", {key: value for key, value in rows if isinstance(key, int | str)}


def _words(text: str, names: Container[str]) -> list[Any]:
    """Return the vertices and the numbers in a text."""
    words: list[Any] = []
    for word in _WORD.findall(text):
        if _NUMBER.fullmatch(word):
            words.append(int(word.removesuffix(".0")))
        elif word in names or word in _NO_VALUE:
            words.append(word if word in names else None)
    return words


def _printed(prints: list[tuple[int, int, str]], names: Container[str]) -> Iterator[tuple[Selector, Any]]:
    """Yield what each line printed, which keeps an answer apart from labels and counters."""
    by_line: defaultdict[int | None, list[list[Any]]] = defaultdict(list)
    for _, line, text in prints:
        yield (line, "ran"), True
        if not _QUEUE_LOG.search(text) and (words := _words(text, names)):
            by_line[line].append(words)
            by_line[None].append(words)
    for place, rows in by_line.items():
        everything = [word for row in rows for word in row]
        yield (place, "all"), everything
        yield (place, "vertices"), [word for word in everything if str(word) in names]
        if place is None:
            continue
        yield (place, "pairs"), dict(zip(everything[::2], everything[1::2], strict=False))
        for skipped in range(_MOST_COLUMNS):  # such as the two ends in "from A to F: A, C, F"
            yield (place, "last", skipped), rows[-1][skipped:]
        # A line that prints more and more is showing the queue or the marks, not an answer.
        is_regular = len(set(map(len, rows))) == 1
        for column in (0, 1, 2, -1) if is_regular else ():
            yield (place, "column", column), [row[column] for row in rows if len(row) > column]
            if len(rows) == 1 and len(rows[0]) > column:
                yield (place, "number", column), rows[0][column]
        for key in (0, 1):
            yield (place, "table", key), {row[key]: row[key + 1] for row in rows if len(row) > key + 1}


@dataclass
class TrialRun:
    """One traced run on an easy graph, with the search of that graph that it showed, if any."""

    result: ScriptResult
    solution: ReferenceSolution
    search: WatchedSearch | None
    vertices: list[Node]  # of each entry in the queue

    @cached_property
    def outputs(self) -> dict[OutputPart, Any]:
        """The program's outputs. What the search did not write, such as the graph itself, is left out."""
        everything = outputs_of(self.result, self.solution.nodes, ("printed", "stored")).items()
        unchanged = self.result.unchanged
        return {
            part: value
            for part, value in everything
            if part.channel != "stored" or part.selector[0] not in unchanged
        }

    def passes(
        self, part: OutputPart, meaning: AnswerType, solution: ReferenceSolution | None = None
    ) -> bool:
        value = self.outputs.get(part)
        return value is not None and meaning.fault(value, solution or self.solution) is None

    def table(self, part: OutputPart) -> dict[Node, Any]:
        return self.solution.as_table(self.outputs.get(part)) or {}

    @property
    def steps(self) -> Sequence[int]:
        return self.result.trace.steps if self.result.trace else ()

    @property
    def covers_graph(self) -> bool:
        """Whether it came to its end, having found every vertex that it had to."""
        found = {self.solution.start, *self.vertices}
        return not self.result.failure and found.issuperset(self.solution.must_visit)

    @cached_property
    def as_searched(self) -> ReferenceSolution:
        """The right answers from where the search began, on only those edges that it went along."""
        links = self.search.seen.items.links if self.search else []
        edges = [(self.vertices[u], self.vertices[v]) for u, v in links]
        start = self.vertices[0] if self.vertices else self.solution.start
        return ReferenceSolution(replace(rebuilt(self.solution.graph, edges), start=start))

    @property
    def closing_prints(self) -> list[tuple[int, str]]:
        """The line and text of what was printed as the search ended, by lines that did not log its turns."""
        ends = self.search.run.turns[-1].taken_at if self.search else 0
        logging = {line for step, line, _ in self.result.prints if step < ends}
        return [(line, text) for _, line, text in self.result.prints if line not in logging and text.strip()]


@dataclass
class AnswerFinder:
    """Finds the answer among a function's outputs.

    `apart` is a run on a graph with a part that cannot be reached.
    """

    chain: TrialRun
    tree: TrialRun
    apart: TrialRun

    @cached_property
    def answers(self) -> list[FoundAnswer]:
        """The most direct answers: those returned, or else those printed and stored."""
        known = [FoundAnswer(*each) for each in dict([*self.confirmed, *self._suspected()]).items()]
        returned = [each for each in known if each.part.channel == "returned"]
        return returned if any(each.meaning.proves_breadth_first for each in returned) else known

    @cached_property
    def confirmed(self) -> list[FoundAnswer]:
        """The answers that are right on both the chain and the tree."""
        found = []
        for part in self.chain.outputs:
            right = (each for each in self._meanings(part) if self.chain.passes(part, each))
            right = (each for each in right if self.tree.passes(part, each) and self._is_telling(part, each))
            if meaning := next(right, None):
                found.append(FoundAnswer(part, meaning))
        return found

    def _meanings(self, part: OutputPart) -> list[AnswerType]:
        """Return what that part could mean, the strongest meaning first."""
        meanings: list[AnswerType] = [*self._distance_tables(part), ParentTable()]
        if part.channel != "stored" or not self._is_queue_or_marks(part):
            meanings.append(VisitOrder())
        if part.channel != "stored":
            meanings += [*_PATHS, GoalDistance(0), GoalDistance(1), DistanceTable(omits_start=True)]
        if part == RETURNED or (part.channel != "stored" and self.chain.outputs[part] is True):
            meanings.append(YesOrNo())
        if part.channel == "returned":
            meanings += [ReachedSet(), ReachedSet(is_table=True)]
        has_goal = self.chain.solution.graph.goal is not None
        return [meaning for meaning in meanings if has_goal or not meaning.needs_goal]

    def _distance_tables(self, part: OutputPart) -> list[DistanceTable]:
        # A table that is returned must tell an unreachable vertex from the start.
        usual = DistanceTable(zero_is_blank=part.channel != "returned")
        second = self.chain.table(part).get(list(self.chain.solution.distances)[1])
        is_scaled = type(second) is int and second > 2
        # Marks that double as distances count from 1, since 0 means "not seen".
        may_count_from_one = part != RETURNED or 0 in self.apart.table(part).values()
        tables = [usual, replace(usual, start_distance=1)] if may_count_from_one else [usual]
        return [*tables, replace(usual, edge_length=second)] if is_scaled and second else tables

    def _is_queue_or_marks(self, part: OutputPart) -> bool:
        seen = self.tree.search and self.tree.search.seen
        names = [seen.run.queue, *(table.name for table in seen.marks)] if seen else []
        return str(part.selector[0]).rpartition(".")[2] in {name.rpartition(".")[2] for name in names}

    def _is_telling(self, part: OutputPart, meaning: AnswerType) -> bool:
        """Whether the part tells anything.

        A list of all the vertices is no set of those reached, and a line that always prints is no yes.
        """
        needs_a_no = isinstance(meaning, ReachedSet) or (isinstance(meaning, YesOrNo) and part != RETURNED)
        return not needs_a_no or meaning.fault(self.apart.outputs.get(part), self.apart.solution) is None

    def _suspected(self) -> Iterator[FoundAnswer]:
        """Yield the answers that are wrong even on the easy graphs, but whose form shows their meaning."""
        proven = {each.part for each in self.confirmed if each.meaning.proves_breadth_first}
        explained = set(map(_origin, proven))
        closing = {line for line, _ in self.chain.closing_prints}
        for part in self.chain.outputs:
            is_log = part.channel == "printed" and part.selector[0] not in closing
            meaning = None if is_log else self._suspected_meaning(part)
            # Beside another answer, a number may be any count, and a list any order.
            is_extra_table = isinstance(meaning, DistanceTable) and part.channel == "returned"
            is_extra_table &= not any(isinstance(each.meaning, DistanceTable) for each in self.confirmed)
            if meaning and part not in proven and (_origin(part) not in explained or is_extra_table):
                explained.add(_origin(part))
                yield FoundAnswer(part, meaning)

    def _suspected_meaning(self, part: OutputPart) -> AnswerType | None:
        chain, tree = self.chain, self.tree
        meanings = [each for each in self._meanings(part) if each.proves_breadth_first]
        if part.channel == "stored":  # a table that merely counts is judged by the findings of `watch`
            return next((each for each in meanings if tree.passes(part, each)), None)
        path = tree.solution.as_sequence(tree.outputs.get(part)) or []
        neighbours = tree.solution.graph.neighbours
        for is_backwards, steps in enumerate((path, path[::-1])):
            is_path = len(path) > 1 and all(v in neighbours(u) for u, v in pairwise(steps))
            if is_path and GoalPath() in meanings:
                return GoalPath(bool(is_backwards))
        for meaning in meanings:
            is_of_its_search = not meaning.needs_goal and len(part.selector) <= (part != RETURNED)
            is_of_its_search &= all(run.passes(part, meaning, run.as_searched) for run in (chain, tree))
            if chain.passes(part, meaning) or is_of_its_search:
                return meaning
        is_table = tree.passes(part, DistanceTable()) or self._looks_like_distances()
        return DistanceTable() if part == RETURNED and is_table else None

    def _looks_like_distances(self) -> bool:
        """Whether it returns the distances, but in the wrong places, as text, or each one too large."""
        numbers = sorted(map(str, self.tree.table(RETURNED).values()))
        distances = self.tree.solution.distances.values()
        return any(numbers == sorted(str(d + first) for d in distances) for first in (0, 1))

    def unjudged(self) -> Message | None:
        """Return, in words, an answer of the program's that has no known meaning."""
        channels = {each.part.channel for each in self.answers}
        # On finding a goal, a number beside a mere order or a yes may be the real answer.
        has_length = any(each.meaning.gives_length and each.part.channel != "stored" for each in self.answers)
        minds_numbers = self.tree.solution.graph.goal is not None and not has_length
        for returned in (self.tree.result.returned, self.apart.result.returned):
            has_number = minds_numbers and isinstance(returned, tuple) and int in map(type, returned)
            if has_number or (returned not in (None, "") and "returned" not in channels):
                return Message("it returned {value}", value=reprlib.repr(returned))
        judged = {each.part.selector[:1] for each in self.answers if each.meaning.proves_breadth_first}
        for line, text in self.tree.closing_prints:
            numbers = map(self.tree.solution.node_of, _words(text, ()))
            ends = {self.tree.solution.start, self.tree.solution.graph.goal}
            has_number = minds_numbers and (line,) not in judged and not ends.issuperset(numbers)
            if has_number or not channels & {"returned", "printed"}:
                return Message("line {line} printed {value}", line=line, value=reprlib.repr(text.strip()))
        for part, value in self.tree.outputs.items() if "returned" not in channels else ():
            if part.channel == "stored" and self._is_unjudged_table(part):
                return Message("it left {value} in {name}", value=reprlib.repr(value), name=part.selector[0])
        return None

    def _is_unjudged_table(self, part: OutputPart) -> bool:
        """Whether the part holds a number or another vertex for each vertex, and is no answer or mark."""
        is_table = len(part.selector) == (2 if part.selector[0] == "nodes" else 1)  # objects have columns
        table, node_of = self.tree.table(part), self.tree.solution.node_of
        if not is_table or len(set(map(repr, table.values()))) < 2 or self._is_queue_or_marks(part):
            return False
        others = (cell for node, cell in table.items() if node_of(cell) != node)
        has_results = any(type(cell) in (int, float) or node_of(cell) is not None for cell in others)
        return has_results and all(table != self.tree.table(each.part) for each in self.answers)


def _origin(part: OutputPart) -> Hashable:
    """Return the variable that a part is of. All that is returned, or printed, has one origin."""
    return part.selector[0] if part.channel == "stored" else part.channel
