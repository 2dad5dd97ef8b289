"""What a file's text alone says about its names and statements."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from ..trace import CarriedDistance

PUT_METHODS = frozenset(
    {"append", "appendleft", "insert", "add", "put", "put_nowait", "extend", "extendleft", "update"}
)
OWN_PUTS = frozenset({"enqueue", "push"})
TAKE_METHODS = frozenset({"pop", "popleft", "remove", "get", "get_nowait"})
LOOPS = (ast.For, ast.While)
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)

_DISTANCE_NAME = re.compile(r"dist(?!inct|r)|depth|level|layer|hops|^(dis|lvl)$", re.IGNORECASE)
_FILTERS = ("filter", "filterfalse", "difference", "intersection")
_SMALL_STEPS = (1, 2)  # adding any more for each move is taken for the length of an edge


@dataclass(eq=False)
class Function:
    """A function, or the top level of a file."""

    name: str
    names: tuple[str, ...]  # the variables that it mentions
    is_recursive: bool = False
    call: str | None = None  # how it is called, if it seems to search


@dataclass(eq=False, slots=True)
class Statement:
    number: int
    node: ast.stmt
    function: Function
    loop: "Statement | None"  # the innermost one around it, within its function
    assigned: tuple[str, ...]
    changed: tuple[str, ...]  # assigned, or perhaps changed in place
    relaxes: bool = False

    def enclosing_loops(self) -> Iterator["Statement"]:
        """From the innermost outwards."""
        loop = self.loop
        while loop:
            yield loop
            loop = loop.loop

    def is_within(self, outer: "Statement") -> bool:
        return self is outer or outer in self.enclosing_loops()


def last_name(node: ast.AST) -> str:
    """`visited` for `self.visited[row][column]`."""
    while isinstance(node, ast.Subscript):
        node = node.value
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.id if isinstance(node, ast.Name) else ""


def is_variable(node: ast.AST) -> bool:
    """Whether it is a name or a chain of attributes, which can be evaluated twice without harm."""
    return isinstance(node, ast.Name) or (isinstance(node, ast.Attribute) and is_variable(node.value))


def constant(node: ast.AST | None) -> object:
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub) and constant(node.operand) == 1:
        return -1
    return node.value if isinstance(node, ast.Constant) else None


def own_nodes(statement: ast.AST) -> Iterator[ast.AST]:
    """The parts of a statement, without the statements inside it."""
    for child in ast.iter_child_nodes(statement):
        if not isinstance(child, ast.stmt):
            yield child
            yield from own_nodes(child)


def names_in(node: ast.AST) -> tuple[str, ...]:
    """The variables that a function or a file mentions, without those of the functions inside it."""
    names: list[str] = []
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Name):
            names.append(child.id)
        elif isinstance(child, ast.arg):
            names.append(child.arg)
        elif not isinstance(child, (*FUNCTIONS, ast.ClassDef)):
            names += names_in(child)
    return tuple(dict.fromkeys(names))


@cache
def names_used(statement: ast.stmt) -> frozenset[str]:
    return frozenset(node.id for node in own_nodes(statement) if isinstance(node, ast.Name))


def effects(statement: ast.stmt) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The names that a statement assigns, and those together with the ones that it may change in place."""
    assigned: list[str] = []
    changed: list[str] = []
    for node in own_nodes(statement):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            assigned.append(node.id)
        elif isinstance(node, ast.Subscript | ast.Attribute) and not isinstance(node.ctx, ast.Load):
            changed += _root_name(node)
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            changed += _root_name(node.func)
    return tuple(dict.fromkeys(assigned)), tuple(dict.fromkeys(assigned + changed))


def _root_name(node: ast.expr) -> list[str]:
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    return [node.id] if isinstance(node, ast.Name) else []


def relaxes(loop: ast.stmt) -> bool:
    """Whether a loop compares what a table holds with a new value before it replaces it and queues."""
    parts = list(ast.walk(loop))
    guard_no_put = [part.test for part in parts if isinstance(part, ast.If) and _only_stores(part)]
    entries = [part for part in parts if isinstance(part, ast.Subscript | ast.Attribute)]
    stored = {last_name(entry) for entry in entries if isinstance(entry.ctx, ast.Store)}
    for test in parts:
        if isinstance(test, ast.Compare) and isinstance(test.ops[0], ast.Lt | ast.Gt | ast.LtE | ast.GtE):
            sides = [test.left, *test.comparators]
            names = set(map(_table_read, sides))
            has_constant = any(constant(side) is not None for side in sides)
            if stored & names and not has_constant and test not in guard_no_put:
                return True
    return False


def _only_stores(branch: ast.If) -> bool:
    return len(branch.body) == 1 and isinstance(branch.body[0], ast.Assign) and not branch.orelse


@cache
def filters_neighbours(loop: ast.stmt) -> bool:
    """Whether a loop narrows a collection down without a variable for each member."""
    return any(_is_set_operation(part) or _is_call_of(part, _FILTERS) for part in ast.walk(loop))


@cache
def tests_membership(loop: ast.stmt) -> bool:
    """Whether a loop may ask if a node is in some collection, such as the path so far."""
    has_in = any(isinstance(part, ast.In | ast.NotIn) for part in ast.walk(loop))
    return has_in or filters_neighbours(loop)


def _is_set_operation(node: ast.AST) -> bool:
    is_narrowing = isinstance(getattr(node, "op", None), ast.Sub | ast.BitAnd)
    return is_narrowing and isinstance(node, ast.BinOp) and constant(node.right) is None


def _is_call_of(node: ast.AST, names: Sequence[str]) -> bool:
    return isinstance(node, ast.Call) and last_name(node.func) in names


def counts_rounds(loop: ast.stmt) -> bool:
    """`for step in range(k)`, also once it has a probe."""
    return isinstance(loop, ast.For) and any(_is_call_of(part, ["range"]) for part in ast.walk(loop.iter))


def passed_on_without_front(statement: ast.stmt, function: Function) -> set[str]:
    """`queue` in the recursive call `bfs(queue[1:] + children)`."""
    calls = (node for node in own_nodes(statement) if _is_call_of(node, [function.name]))
    parts = (part for call in calls for part in ast.walk(call) if isinstance(part, ast.Subscript))
    return {ast.unparse(part.value) for part in parts if ast.unparse(part.slice) == "1:"}


def _table_read(node: ast.expr) -> str:
    """`dist` for `dist[v]` and for `dist.get(v)`."""
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        return last_name(node.func.value)
    return last_name(node)


def describe_function(node: ast.FunctionDef | ast.AsyncFunctionDef, owner: str | None) -> Function:
    """`owner` is the class of a method."""
    parts = list(ast.walk(node))
    called = {last_name(part.func) for part in parts if isinstance(part, ast.Call)}
    function = Function(node.name, names_in(node), is_recursive=node.name in called)
    has_loop = any(isinstance(part, LOOPS) for part in parts)
    has_while = any(isinstance(part, ast.While) for part in parts)
    if (has_while and called & (PUT_METHODS | OWN_PUTS)) or (has_loop and "bfs" in node.name.lower()):
        parameters = ", ".join(argument.arg for argument in node.args.args if argument.arg != "self")
        function.call = f"{owner}()." * bool(owner) + f"{node.name}({parameters})"
    return function


class Names:
    """How a file uses each name. It spares the probes that could never see a queue."""

    def __init__(self, tree: ast.Module) -> None:
        self.tested: set[str] = set()  # in a condition
        self.counters: set[str] = set()  # go up by one
        self.growing: set[str] = set()  # are put to, or replaced in a loop
        self.tails: set[tuple[str, str]] = set()  # the two names in `queue[tail] = …`
        self._definitions: defaultdict[str, list[ast.expr]] = defaultdict(list)
        self._stored: defaultdict[str, list[ast.expr]] = defaultdict(list)
        for node in ast.walk(tree):
            self._note_tests(node)
            self._note_definitions(node)
            self._note_growth(node)
        for node in ast.walk(tree):
            target = node.targets[0] if isinstance(node, ast.Assign) else None
            if isinstance(target, ast.Subscript) and self.is_array_put(target):
                self.growing.add(last_name(target))
                self.tails.add((last_name(target), last_name(target.slice)))
        self._define_unpacked(tree)

    def _define_unpacked(self, tree: ast.Module) -> None:
        """In `u, d = queue.pop(0)`, d is whatever some tuple that is put has in that place."""
        calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
        items = [
            node
            for call in calls
            if last_name(call.func) in PUT_METHODS | OWN_PUTS
            for node in ast.walk(call)
        ]
        tuples = [
            item.elts
            for item in items
            if isinstance(item, ast.Tuple | ast.List) and isinstance(item.ctx, ast.Load)
        ]
        for node in ast.walk(tree):
            if isinstance(node, ast.Assign) and isinstance(node.value, ast.Call | ast.Subscript):
                names = getattr(node.targets[0], "elts", ())
                for parts in (parts for parts in tuples if len(parts) == len(names)):
                    for name, part in zip(names, parts, strict=True):
                        self._definitions[last_name(name)].append(part)

    def is_array_put(self, target: ast.expr) -> bool:
        """`queue[tail] = …`"""
        if not isinstance(target, ast.Subscript):
            return False
        return (
            is_variable(target.value)
            and is_variable(target.slice)
            and last_name(target.slice) in self.counters
        )

    def _note_tests(self, node: ast.AST) -> None:
        tests: list[ast.expr] = []
        if isinstance(node, ast.If | ast.IfExp):
            tests = [node.test]
        elif isinstance(node, ast.comprehension):
            tests = node.ifs
        elif isinstance(node, ast.Compare):
            tests = [node]
        elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Sub):  # neighbours - visited
            tests = [node.right]
        elif isinstance(node, FUNCTIONS) and isinstance(node.body[-1], ast.Return) and len(node.body) == 1:
            tests = list(filter(None, [node.body[-1].value]))  # such as is_visited()
        self.tested.update(last_name(part) for test in tests for part in ast.walk(test))

    def _note_definitions(self, node: ast.AST) -> None:
        if isinstance(node, ast.AugAssign):
            target, value = node.target, ast.BinOp(node.target, node.op, node.value)
            self._define(target, value)
        elif isinstance(node, ast.Assign):
            for assigned in node.targets:
                self._define(assigned, node.value)

    def _define(self, target: ast.expr, value: ast.expr) -> None:
        if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
            for part, its_value in zip(target.elts, value.elts, strict=False):
                self._define(part, its_value)
        if isinstance(target, ast.Subscript | ast.Attribute) and constant(value) is None:
            self._stored[last_name(target)].append(value)
        if is_variable(target):
            name = last_name(target)
            self._definitions[name].append(value)
            if any(_adds_one(part) and last_name(part.left) == name for part in _sums(value)):
                self.counters.add(name)

    def _note_growth(self, node: ast.AST) -> None:
        if isinstance(node, ast.Attribute) and node.attr in PUT_METHODS and is_variable(node.value):
            self.growing.add(last_name(node.value))
        elif isinstance(node, LOOPS):
            stored = (part for part in ast.walk(node) if isinstance(getattr(part, "ctx", None), ast.Store))
            self.growing.update(last_name(part) for part in stored if is_variable(part))
        elif isinstance(node, FUNCTIONS) and describe_function(node, None).is_recursive:
            self.growing.update(argument.arg for argument in node.args.args)

    def means_distance(self, target: ast.expr, value: ast.expr) -> bool:
        """Whether `target = value` is meant as a number of moves, rather than a cost, a count or a label."""
        table = last_name(target)
        reads = [each for each in self._stored[table] if last_name(getattr(each, "left", each)) == table]
        increments = {constant(getattr(each, "right", None)) for each in reads}
        if constant(value) is not None or len(increments) > 1:  # some moves cost more than others
            return False
        is_one_more = isinstance(value, ast.BinOp) and _adds_one(value) and last_name(value.left) == table
        is_counter = isinstance(value, ast.BinOp) and ast.unparse(value.left) == ast.unparse(target)
        is_named = bool(_DISTANCE_NAME.search(table))
        costs = (each for each in reads if not self._counts_moves(each, table))
        return (
            (is_named or (is_one_more and not is_counter))
            and self._counts_moves(value, table)
            and not any(costs)
        )

    def carried_distance(self, item: ast.expr, put: Statement) -> CarriedDistance | None:
        """Which part of `(v, steps + 1)` is a number of moves, going by its name when it is taken."""
        parts = getattr(item, "elts", ())
        loop = next((each for each in put.enclosing_loops() if isinstance(each.node, ast.While)), None)
        assignments = (node for node in (ast.walk(loop.node) if loop else ()) if isinstance(node, ast.Assign))
        taken: Sequence[ast.expr] = next((getattr(node.targets[0], "elts", ()) for node in assignments), ())
        for position, (part, name) in enumerate(zip(parts, map(last_name, taken), strict=False)):
            is_named = _DISTANCE_NAME.search(name) or name in ("steps", "moves")
            if (
                is_named
                and len(parts) == len(taken)
                and constant(part) is None
                and self._counts_moves(part, name)
            ):
                return CarriedDistance(position, name)
        return None

    def _counts_moves(self, value: ast.expr, table: str, seen: frozenset[str] = frozenset()) -> bool:
        if isinstance(value, ast.BinOp):
            is_small_step = isinstance(value.op, ast.Add) and constant(value.right) in _SMALL_STEPS
            return is_small_step and self._counts_moves(value.left, table, seen)
        if isinstance(value, ast.Name):
            definitions = self._definitions[value.id]
            counts = (self._counts_moves(each, table, seen | {value.id}) for each in definitions)
            return value.id in seen or (bool(definitions) and all(counts))
        return isinstance(value, ast.Constant) or last_name(value) == table


def _sums(value: ast.expr) -> Iterator[ast.BinOp]:
    return (part for part in ast.walk(value) if isinstance(part, ast.BinOp))


def _adds_one(value: ast.BinOp) -> bool:
    return isinstance(value.op, ast.Add) and constant(value.right) == 1
