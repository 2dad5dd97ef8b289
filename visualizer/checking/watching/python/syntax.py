"""Static analysis of the student's syntax tree."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, TypeVar

from ..trace import ProgramFunction

Syntax = TypeVar("Syntax", bound=ast.AST)

PUT_METHODS = frozenset(
    {"append", "appendleft", "insert", "add", "put", "put_nowait", "extend", "extendleft", "update"}
)
OWN_PUTS = frozenset({"enqueue", "push"})
TAKE_METHODS = frozenset({"pop", "popleft", "remove", "get", "get_nowait"})
LOOPS = (ast.For, ast.While)
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)

_CHANGING_METHODS = PUT_METHODS | OWN_PUTS | {"setdefault", "clear"}


def last_name(node: ast.AST) -> str:
    """Return the last name in an expression: `visited` for `self.visited[row][column]`."""
    while isinstance(node, ast.Subscript):
        node = node.value
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.id if isinstance(node, ast.Name) else ""


def find_all(tree: ast.AST, *types: type[Syntax]) -> Iterator[Syntax]:
    return (node for node in ast.walk(tree) if isinstance(node, types))


def identifiers(tree: ast.AST) -> set[str]:
    return set(map(last_name, ast.walk(tree))) - {""}


def called_names(tree: ast.AST) -> set[str]:
    return {last_name(call.func) for call in find_all(tree, ast.Call)}


def names_read(tree: ast.AST) -> set[str]:
    return {name.id for name in find_all(tree, ast.Name) if isinstance(name.ctx, ast.Load)}


def names_bound(tree: ast.AST) -> set[str]:
    """Return the names set by assignments, loops, parameters, definitions and imports, at any depth."""
    bound = {name.id for name in find_all(tree, ast.Name) if isinstance(name.ctx, ast.Store)}
    bound |= {parameter.arg for parameter in find_all(tree, ast.arg)}
    bound |= {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    return bound | {(alias.asname or alias.name).partition(".")[0] for alias in find_all(tree, ast.alias)}


def names_changed(tree: ast.AST) -> set[str]:
    """Return the variables whose contents are changed, as by `seen[v] = True` or `seen.add(v)`."""
    stores = [node for node in find_all(tree, ast.Subscript) if isinstance(node.ctx, ast.Store)]
    methods = [node for node in find_all(tree, ast.Attribute) if node.attr in _CHANGING_METHODS]
    return {*map(root_name, stores), *map(root_name, methods)}


def declared_global(tree: ast.AST) -> set[str]:
    return {name for statement in find_all(tree, ast.Global) for name in statement.names}


def globals_read(function: ast.AST) -> set[str]:
    return names_read(function) - (names_bound(function) - declared_global(function))


def assignments(tree: ast.AST) -> Iterator[tuple[ast.expr, ast.expr]]:
    """Yield each target with its value. `a, b = 1, 2` gives two."""
    for node in ast.walk(tree):
        if isinstance(node, ast.AnnAssign) and node.value:
            yield node.target, node.value
        for target in node.targets if isinstance(node, ast.Assign) else ():
            value = vars(node)["value"]
            if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
                yield from zip(target.elts, value.elts, strict=False)
            else:
                yield target, value


def literal(node: ast.AST | None) -> Any:
    """Return the value of a literal, even inside a call such as `set([1, 2])`. None for anything else."""
    match node:
        case ast.Call(func=function, args=[ast.List() as items]):
            is_flat = all(isinstance(each, ast.Constant) for each in items.elts)
            return set(literal(items)) if is_flat and last_name(function) == "set" else literal(items)
        case ast.Dict(keys=keys, values=values) if all(isinstance(key, ast.Constant) for key in keys):
            return {literal(key): literal(value) for key, value in zip(keys, values, strict=True)}
        case ast.expr():
            with suppress(ValueError, TypeError):
                return ast.literal_eval(node)
    return None


def is_queue_loop(statement: ast.AST) -> bool:
    """Whether it is a loop that takes and puts, or one whose inner loop changes what keeps it going."""
    if not isinstance(statement, LOOPS):
        return False
    calls = called_names(statement)
    if isinstance(statement, ast.While) and calls & TAKE_METHODS and calls & _CHANGING_METHODS:
        return True
    header = statement.test if isinstance(statement, ast.While) else statement.iter
    parts = (node for part in statement.body for node in ast.walk(part))
    has_inner_loop = any(isinstance(node, (*LOOPS, ast.comprehension)) for node in parts)
    return has_inner_loop and bool(names_read(header) & (names_changed(statement) | names_bound(statement)))


def is_variable(node: ast.AST) -> bool:
    """Whether it is a name or a chain of attributes, which can be evaluated twice without harm."""
    return isinstance(node, ast.Name) or (isinstance(node, ast.Attribute) and is_variable(node.value))


def constant(node: ast.AST | None) -> object:
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub) and constant(node.operand) == 1:
        return -1
    return node.value if isinstance(node, ast.Constant) else None


def own_nodes(statement: ast.AST) -> Iterator[ast.AST]:
    """Yield the parts of a statement, without the statements inside it."""
    for child in ast.iter_child_nodes(statement):
        if not isinstance(child, ast.stmt):
            yield child
            yield from own_nodes(child)


def names_in(node: ast.AST) -> tuple[str, ...]:
    """Return the variables that a function or a file mentions, without those of the functions inside it."""
    names: list[str] = []
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Name):
            names.append(child.id)
        elif isinstance(child, ast.arg):
            names.append(child.arg)
        elif not isinstance(child, (*FUNCTIONS, ast.ClassDef)):
            names += names_in(child)
    return tuple(dict.fromkeys(names))


def effects(statement: ast.stmt) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return the names that a statement assigns, and those together with the ones that it may change in
    place.
    """
    assigned: list[str] = []
    changed: list[str] = []
    for node in own_nodes(statement):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            assigned.append(node.id)
        elif isinstance(node, ast.Subscript | ast.Attribute) and not isinstance(node.ctx, ast.Load):
            changed += filter(None, [root_name(node)])
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            changed += filter(None, [root_name(node.func)])
    return tuple(dict.fromkeys(assigned)), tuple(dict.fromkeys(assigned + changed))


def root_name(node: ast.AST) -> str:
    """Return the first name in an expression: `a` for `a.b[i]`."""
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    return last_name(node)


def always_returns(statement: ast.stmt, loop: ast.For | ast.While) -> bool:
    """Whether it is a `return` right in the body of that loop, which has no `continue`."""
    return (
        isinstance(statement, ast.Return) and statement in loop.body and not any(find_all(loop, ast.Continue))
    )


def passed_on_without_front(statement: ast.stmt, function: ProgramFunction) -> set[str]:
    """Return the names passed on without their front, as `queue` is in `bfs(queue[1:] + children)`."""
    calls = (node for node in own_nodes(statement) if isinstance(node, ast.Call))
    recursive = (call for call in calls if last_name(call.func) == function.name)
    parts = (part for call in recursive for part in find_all(call, ast.Subscript))
    return {ast.unparse(part.value) for part in parts if ast.unparse(part.slice) == "1:"}


def describe_function(node: ast.FunctionDef | ast.AsyncFunctionDef, owner: str | None) -> ProgramFunction:
    """Describe a function. `owner` is the class of a method."""
    function = ProgramFunction(node.name, names_in(node), is_recursive=node.name in called_names(node))
    if any(map(is_queue_loop, ast.walk(node))):
        parameters = ", ".join(argument.arg for argument in node.args.args if argument.arg != "self")
        function.call = f"{owner}()." * bool(owner) + f"{node.name}({parameters})"
    return function


class NameUses:
    """Records how a file uses each name, so that names which cannot be queues get no probes."""

    def __init__(self, tree: ast.Module) -> None:
        self.tested: set[str] = set()  # are asked whether they hold something
        self.counters: set[str] = set()  # go up by one
        self.growing: set[str] = set()  # are put to, or replaced in a loop
        self.tails: set[tuple[str, str]] = set()  # the two names in `queue[tail] = …`
        for node in ast.walk(tree):
            self._note_test(node)
            self._note_counter(node)
            self._note_growth(node)
        for node in ast.walk(tree):
            target = node.targets[0] if isinstance(node, ast.Assign) else None
            if isinstance(target, ast.Subscript) and self.is_array_put(target):
                self.growing.add(last_name(target))
                self.tails.add((last_name(target), last_name(target.slice)))

    def is_array_put(self, target: ast.Subscript) -> bool:
        """Whether it is like `queue[tail]`."""
        is_counter = is_variable(target.slice) and last_name(target.slice) in self.counters
        return is_counter and is_variable(target.value)

    def _note_test(self, node: ast.AST) -> None:
        if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.In | ast.NotIn):
            self.tested.add(last_name(node.comparators[0]))
        elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Sub):  # neighbours - visited
            self.tested.add(last_name(node.right))

    def _note_counter(self, node: ast.AST) -> None:
        if isinstance(node, ast.AugAssign):
            node = ast.BinOp(node.target, node.op, node.value)
        elif not isinstance(node, ast.Assign):
            return
        assigned = getattr(node, "targets", None) or [getattr(node, "left", node)]
        names = {last_name(part) for target in assigned for part in getattr(target, "elts", [target])}
        sums = (part for part in ast.walk(node) if isinstance(part, ast.BinOp) and _adds_one(part))
        self.counters |= names & {last_name(part.left) for part in sums if is_variable(part.left)}

    def _note_growth(self, node: ast.AST) -> None:
        if isinstance(node, ast.Attribute) and node.attr in PUT_METHODS and is_variable(node.value):
            self.growing.add(last_name(node.value))
        elif isinstance(node, LOOPS):
            stored = (part for part in ast.walk(node) if isinstance(getattr(part, "ctx", None), ast.Store))
            self.growing.update(last_name(part) for part in stored if is_variable(part))
        elif isinstance(node, FUNCTIONS) and node.name in called_names(node):
            self.growing.update(argument.arg for argument in node.args.args)


def _adds_one(value: ast.BinOp) -> bool:
    return isinstance(value.op, ast.Add) and constant(value.right) == 1
