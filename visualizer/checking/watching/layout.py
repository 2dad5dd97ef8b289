"""Works out what a node is, by matching the keys of the program's tables to the parts of its items.

`seen[a][b][keys]`, tested just before `(a, b, far, keys)` is put, says that the node is `(a, b, keys)`.
This is done once, on the largest search by one piece of code, and holds for all its searches.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from .items import MOVES, Digit, Path, QueueItems, is_inside, leaf_paths
from .tables import LEAD_UP, ProgramTable, TableKeying, TableLabel, tables_of
from .trace import Key, QueueRun, Reference, Trace, Turn, Value

_FIRST_TURNS, _LATER_TURNS = 25, 25  # that are sampled
_MOST_CHILDREN = 12
_NEAREST_KEYS = 3  # on each side of a put
_MOST_CANDIDATES = 8
_ENOUGH = 0.8  # the share of the sample that a keying must explain
_STEPS_TO_UNPACK = 12

_Access = tuple[int, bool, Key]  # the step, whether it writes, and the key


class _SampledTurn(NamedTuple):
    turn: Turn
    children: list[int]


class _Match(NamedTuple):
    """The scores of one way to key a table by the items. Each is a share of the sample."""

    of_puts: float  # the key is used in the turn that puts the item
    of_turns: float  # the key is used in the item's own turn
    of_writes: float  # a key that is written is that of an item of the turn


class ItemLayout:
    """Works out which parts of an item are the node, and how each table is keyed by them."""

    def __init__(self, trace: Trace, run: QueueRun) -> None:
        self._trace = trace
        self._run = run
        self._items = items = QueueItems(run, trace.objects)
        self.parts = items.parts()
        self.holds_objects = any(isinstance(items.column(part.path)[0], Reference) for part in self.parts)
        self.keyings: dict[TableLabel, TableKeying] = {}
        self.guards: set[TableLabel] = set()  # the tables that are used at a node before it is put
        self.marks: list[TableLabel] = []  # those that the search tests at a node, and then writes there
        self.has_unread_marks = False  # it has such a table, whose keys are not parts of the items
        self._samples = self._sample_turns()
        tables = tables_of(trace, run, self.holds_objects)
        matches = {table.label: match for table in tables if (match := self._read(table))}
        self._read_alike(tables)
        self._find_marks(tables)
        is_partial = any(max(matches.get(label, (1, 1))[:2]) < _ENOUGH for label in self.marks)
        self.node_paths = self._node_paths(is_partial)
        self.names = self._part_names() | {MOVES: "d"}
        may_be_timed = self.has_unread_marks or (run.is_set and not self.marks)
        if may_be_timed and len(self.node_paths) > 1 and self._goes_back():
            self.node_paths += (next((part.path for part in self.parts if part.role == "depth"), MOVES),)

    def _goes_back(self) -> bool:
        """Whether a node is queued again from itself or its child, as where time is part of a state."""
        nodes, entries = self._items.rows(self.node_paths), self._run.entries
        later = ((u, v) for u, v in self._items.links if self._items.depths[u] > 1)
        return any(nodes[v] in (nodes[u], nodes[entries[u].parent]) for u, v in later)

    def _sample_turns(self) -> list[_SampledTurn]:
        turns = self._run.turns
        later = turns[_FIRST_TURNS :: 1 + len(turns) // _LATER_TURNS]
        children = self._items.children
        return [
            _SampledTurn(turn, children.get(turn.entry, [])[:_MOST_CHILDREN])
            for turn in turns[:_FIRST_TURNS] + later
        ]

    def _accesses(self, table: ProgramTable, first: int, end: int) -> list[_Access]:
        """Return the step of each access in that span, whether it writes, and its key, in order."""
        accesses = []
        for log in table.logs:
            span = log.span(first, end)
            writes = log.site.action == "write"
            accesses += [
                (step, writes, key) for step, key in zip(log.steps[span], log.keys[span], strict=True)
            ]
        return sorted(accesses, key=lambda access: access[:2])

    def _read(self, table: ProgramTable) -> _Match | None:
        """Give the table the keying that explains it best, if one does."""
        by_turn = [self._accesses(table, each.turn.taken_at, each.turn.ends_at) for each in self._samples]
        begins = self._run.turns[0].taken_at
        lead_up = self._accesses(table, self._run.entries[0].put_at - LEAD_UP, begins)
        raw = [key for accesses in by_turn for _, _, key in accesses]
        if not raw or not table.depth or self._holds_the_items(table):
            return None
        if not table.is_written and _is_the_same_in_each_turn(by_turn):
            return None  # such as a table of moves, whose indexes may match the nodes by chance
        key_paths = tuple(leaf_paths(raw[:: 1 + len(raw) // 200], self._trace.objects, depth=4))
        for offset in (0, -1, 1):
            as_it_is = TableKeying(key_paths, (), offset)
            flat = [
                [(step, writes, key) for (step, writes, _), key in zip(each, keys, strict=True)]
                for each in [*by_turn, lead_up]
                for keys in [table.flatten([key for _, _, key in each], as_it_is)]
            ]
            for paths in ([part.path for part in self.parts if part.role != "parent"], self._digits(flat)):
                scored = [(self._match(each, flat), each) for each in self._candidates(paths, flat)]
                match, best = max(
                    scored, key=lambda pair: (max(pair[0]), sum(pair[0])), default=(_Match(0, 0, 0), ())
                )
                if self._is_convincing(table, match, best, offset):
                    self.keyings[table.label] = table.keying = TableKeying(key_paths, best, offset)
                    if match.of_puts >= _ENOUGH:
                        self.guards.add(table.label)
                    return match
        return None

    def _holds_the_items(self, table: ProgramTable) -> bool:
        """Whether it is the inside of a queue, whose indexes may match the nodes by chance."""
        written = [value for log in table.writes for value in log.values[-3:]]
        return len(written) > 1 and table.depth == 1 and written == self._items.whole[-len(written) :]

    def _is_convincing(
        self, table: ProgramTable, match: _Match, paths: tuple[Path, ...], offset: int
    ) -> bool:
        sampled = sum(len(each.children) for each in self._samples)
        is_indirect = offset or any(isinstance(step, Digit) for path in paths for step in path)
        if is_indirect:
            return sampled >= 3 and max(match.of_puts, match.of_turns) == 1
        expanded = sum(each.turn.is_expanded for each in self._samples)
        is_no_accident = expanded > 1 or len(paths) == 1 or table.is_written
        return max(match.of_puts, match.of_turns * is_no_accident, match.of_writes) >= _ENOUGH

    def _nearby(self, flat: list[list[_Access]]) -> Iterator[tuple[int, Key]]:
        """Yield each sampled entry with the keys that are used around its put, and as its turn begins."""
        for (turn, children), accesses in zip(self._samples, flat, strict=False):
            yield from ((turn.entry, key) for _, _, key in accesses[:_NEAREST_KEYS])
            for child in children:
                at = bisect_left(accesses, (self._run.entries[child].put_at + 1,))
                is_one_step = at > 0 and accesses[at - 1][0] == self._run.entries[child].put_at
                reach = _MOST_CHILDREN * 2 if is_one_step else _NEAREST_KEYS  # as in a comprehension
                yield from ((child, key) for _, _, key in accesses[max(0, at - reach) : at + _NEAREST_KEYS])
        yield from ((self._items.sources[-1], key) for _, _, key in flat[-1][-_NEAREST_KEYS:])

    def _candidates(self, paths: Sequence[Path], flat: list[list[_Access]]) -> list[tuple[Path, ...]]:
        """Return the likeliest ways to make a key of the parts of an item, in the order of the parts."""
        votes: Counter[tuple[int, ...]] = Counter()
        columns = list(enumerate(map(self._items.column, paths)))
        for entry, key in set(self._nearby(flat)) if paths else ():
            choices = [[at for at, column in columns if column[entry] == index] for index in key]
            votes.update(each for each in islice(product(*choices), 200) if len(set(each)) == len(each))
        best = sorted(votes, key=lambda each: (-votes[each], each))[:_MOST_CANDIDATES]
        return [tuple(paths[at] for at in each) for each in sorted(best)]

    def _digits(self, flat: list[list[_Access]]) -> list[Path]:
        """Return the row and the column in a part such as `row * width + column`, if the keys show one."""
        cells = [
            (child, before[-1])
            for (_, children), accesses in zip(self._samples, flat, strict=False)
            for child in children
            if (before := [key for step, _, key in accesses if step <= self._run.entries[child].put_at])
        ]
        cells = [(child, key) for child, key in cells if tuple(map(type, key)) == (int, int) and key[0] > 0]
        for part, first in product(self.parts if cells else (), (0, 1)):
            column = self._items.column(part.path)
            if all(type(column[child]) is int for child, _ in cells):
                widths = {(column[child] - first - across) / down for child, (down, across) in cells}
                if len(widths) == 1 and (width := widths.pop()) > 1 and width.is_integer():
                    return [(*part.path, Digit(int(width), first, place)) for place in (0, 1)]
        return []

    def _match(self, paths: tuple[Path, ...], flat: list[list[_Access]]) -> _Match:
        columns = list(map(self._items.column, paths))

        def key_of(entry: int) -> Key:
            return tuple([column[entry] for column in columns])

        puts, turns, writes = [], [], []
        before = {key for _, _, key in flat[-1]}
        for (turn, children), accesses in zip(self._samples, flat, strict=False):
            used, own = {key for _, _, key in accesses}, key_of(turn.entry)
            puts += [key_of(child) in used for child in children]
            if turn.is_expanded or len(self._samples) == 1:
                turns.append(own in used or (not self._items.links and own in before))
            if len(children) < _MOST_CHILDREN:
                expected = {own, *map(key_of, children)}
                writes += [key in expected for _, is_write, key in accesses if is_write]
        return _Match(*(sum(each) / max(len(each), 1) for each in (puts, turns, writes)))

    def _read_alike(self, tables: list[ProgramTable]) -> None:
        """Key a table like one that has the same indexes, as `grid[a][b]` and `seen[a][b]` do."""
        known = {log.site.indexes: table for table in tables if table.item_paths for log in table.reads}
        for table in tables:
            twin = next((known[log.site.indexes] for log in table.reads if log.site.indexes in known), None)
            if twin and not table.item_paths and twin.depth == table.depth > 1:
                self.keyings[table.label] = table.keying = twin.keying

    def _find_marks(self, tables: list[ProgramTable]) -> None:
        """Find the tables that mark visited nodes.

        A set that is only written counts where there is no other, since `graph[u] - seen` tests it.
        """
        written = [table for table in tables if table.is_written and table.depth]
        tested = [table for table in written if self._tests_first(table)]
        marks = [table for table in tested if table.item_paths]
        marks = marks or [table for table in written if table.item_paths and table.is_membership]
        self.marks = [table.label for table in marks]
        self.has_unread_marks = not marks and any(not self._holds_the_items(table) for table in tested)

    def _tests_first(self, table: ProgramTable) -> bool:
        """Whether most of the cells that the search writes were read before that, and are set only once."""
        accesses = self._accesses(table, self._run.turns[0].taken_at, self._run.turns[:200][-1].ends_at)
        first_writes: dict[Key, bool] = {}
        for _, writes, key in accesses:
            first_writes.setdefault(key, writes)
        tests = [not first_writes[key] for key in {key for _, writes, key in accesses if writes}]
        return 2 * sum(tests) >= len(tests) > 0

    def _node_paths(self, has_partial_marks: bool) -> tuple[Path, ...]:
        """Return the parts that make two items one node: those under which it is marked, at the least."""
        marked = {path for label in self.marks for path in self.keyings[label].item_paths}
        indexing = {path for keying in self.keyings.values() for path in keying.item_paths}
        if marked and not has_partial_marks and not self._expands_different_items(marked):
            return self._in_order(marked)
        counts = {part.path for part in self.parts if part.role == "depth"}
        known = marked or (indexing if len(indexing) > 1 else indexing - counts)
        # An object that only wraps the node is no part of it, and its attributes may be.
        wrappers = [part for part in self.parts if any(is_inside(path, part.path) for path in marked)]
        states = {
            part.path
            for part in self.parts
            if part.role == "state"
            and part not in wrappers
            and (not part.is_inner or any(is_inside(part.path, wrapper.path) for wrapper in wrappers))
        }
        objects = [path for path in states if isinstance(self._items.column(path)[0], Reference)]
        if (
            objects
            and objects[0] not in marked
            and len(set(self._items.column(objects[0]))) == len(self._items.whole)
        ):
            # As in a tree or a linked list, where no table is needed to tell the nodes apart.
            return (wrappers[-1].path if wrappers else objects[0],)
        ends = {part.path for part in self.parts if part.is_inner and part.path[-1] in (0, -1)}
        is_text = isinstance(self._items.whole[0], str)
        return self._in_order(known | states or (set() if is_text else ends) or {self.parts[0].path})

    def _expands_different_items(self, marked: set[Path]) -> bool:
        """Whether items with one mark are expanded in different states, as under `best[r][c] < fuel`."""
        states = [part.path for part in self.parts if part.role == "state" and part.path not in marked]
        others = [path for path in states if not any(is_inside(each, path) for each in marked)]
        if not others:
            return False
        keys, rests = self._items.rows(tuple(marked)), self._items.rows(tuple(others))
        first: dict[Key, Key] = {}
        expanded = (turn.entry for turn in self._run.turns if turn.is_expanded)
        return any(first.setdefault(keys[entry], rests[entry]) != rests[entry] for entry in expanded)

    def _in_order(self, paths: set[Path]) -> tuple[Path, ...]:
        """Sort paths as the item has them. A cell that is one number stays one part."""
        paths = {path[:-1] if path and isinstance(path[-1], Digit) else path for path in paths}
        lasting = {path for path in paths if isinstance(self._items.column(path)[0], Reference)}
        kept = (path for path in paths if not any(is_inside(path, outer) for outer in lasting))
        order = [part.path for part in self.parts]
        return tuple(sorted(kept, key=order.index))

    def _part_names(self) -> dict[Path, str]:
        """Name each part by its attribute, or else by the variable that gets it as the item is taken."""
        unpacked: list[dict[str, Value]] = []
        for turn, _ in self._samples:
            end = min(turn.taken_at + _STEPS_TO_UNPACK, turn.ends_at)
            values: dict[str, Value] = {}
            for _, name, value in self._trace.changes.between(turn.taken_at, end):
                values.setdefault(name, tuple(value) if isinstance(value, list) else value)
            unpacked.append(values)
        names: dict[Path, str] = {}
        for part in self.parts:
            own = [self._items.column(part.path)[turn.entry] for turn, _ in self._samples]
            holders = (
                name
                for name in dict.fromkeys(name for values in unpacked for name in values)
                if name not in names.values()
                and all(values.get(name, value) == value for values, value in zip(unpacked, own, strict=True))
            )
            field = part.path[-1] if part.path and isinstance(part.path[-1], str) else None
            is_own_name = field not in (None, "first", "second")  # those of C++'s `pair` say nothing
            indexes = "".join(f"[{step}]" for step in part.path)
            names[part.path] = str(field if is_own_name else next(holders, field or f"item{indexes}"))
        return names


def _is_the_same_in_each_turn(by_turn: list[list[_Access]]) -> bool:
    """Whether several turns use a table, each with the same keys in the same order, or the first of them."""
    used = [[key for _, _, key in accesses] for accesses in by_turn if accesses]
    longest = max(used, key=len)
    return len(used) > 1 and len(set(longest)) > 1 and all(keys == longest[: len(keys)] for keys in used)
