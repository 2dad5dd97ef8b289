"""Adds probes to a file's syntax tree: calls that tell the tracer what happens, and change nothing.

    u = queue.pop(0)    becomes    line(7); u = method(3, queue, "pop")(0)

The file is not touched, and every line keeps its number.
"""

import ast
from dataclasses import dataclass
from typing import Any

from ..trace import CarriedDistance
from .syntax import (
    FUNCTIONS,
    LOOPS,
    PUT_METHODS,
    TAKE_METHODS,
    Function,
    Names,
    Statement,
    constant,
    describe_function,
    effects,
    is_variable,
    last_name,
    names_in,
    passed_on_without_front,
    relaxes,
)

_COPYING_CALLS = ("list", "tuple", "set", "sorted", "reversed")
_UNTOUCHED_FIELDS = ("annotation", "returns", "pattern", "decorator_list", "type_params")


@dataclass(eq=False, slots=True)
class Site:
    """A place in the code that may put to a queue, take from one, or store something about a node."""

    statement: Statement
    text: str
    is_tested: bool = False
    counts_moves: bool = False
    is_put: bool = False
    carried: CarriedDistance | None = None


def probe_name(name: str) -> str:
    """What a probe is called among the builtins."""
    return f"__watch_{name}__"


def _probe(name: str, *arguments: ast.expr | int | str | None) -> ast.Call:
    values = [each if isinstance(each, ast.expr) else ast.Constant(each) for each in arguments]
    return ast.Call(ast.Name(probe_name(name), ast.Load()), values, [])


def _read_again(node: ast.expr) -> ast.expr:
    return ast.parse(ast.unparse(node), mode="eval").body


def _must_come_first(node: ast.stmt) -> bool:
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_docstring or (isinstance(node, ast.ImportFrom) and node.module == "__future__")


class ProbeAdder(ast.NodeTransformer):
    """Appends to `statements` and `sites`, whose indices the probes pass to the tracer."""

    def __init__(self, tree: ast.Module, statements: list[Statement], sites: list[Site]) -> None:
        self._names = Names(tree)
        self._statements = statements
        self._sites = sites
        self._function = Function("", names_in(tree))
        self._class: str | None = None
        self._loop: Statement | None = None
        self._statement: Statement
        self._targets: set[str] = set()  # what the current statement gives a new value
        tree.body = self._block(tree.body)
        ast.fix_missing_locations(tree)

    def _site(self, node: ast.expr, counts_moves: bool = False, is_put: bool = False) -> int:
        is_tested = last_name(node) in self._names.tested
        self._sites.append(Site(self._statement, ast.unparse(node), is_tested, counts_moves, is_put))
        return len(self._sites) - 1

    def _block(self, nodes: list[ast.stmt]) -> list[ast.stmt]:
        probed: list[ast.stmt] = []
        for node in nodes:
            if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
                probed.append(self._definition(node))
            elif self._class or _must_come_first(node):
                probed.append(node)
            else:
                probed += self._probed(node)
        return probed

    def _definition(self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef) -> ast.stmt:
        outside = self._function, self._class, self._loop
        if isinstance(node, ast.ClassDef):
            self._class = node.name
        else:
            self._function, self._class, self._loop = describe_function(node, self._class), None, None
        node.body = self._block(node.body)
        self._function, self._class, self._loop = outside
        return node

    def _probed(self, node: ast.stmt) -> list[ast.stmt]:
        statement = Statement(len(self._statements), node, self._function, self._loop, *effects(node))
        statement.relaxes = isinstance(node, LOOPS) and relaxes(node)
        self._statements.append(statement)
        self._statement = statement
        self._targets = _assigned_texts(node) | passed_on_without_front(node, self._function)
        before = [ast.Expr(_probe("line", statement.number)), *self._deletions(node)]
        after = self._stores(node)
        if isinstance(node, ast.Assign) and (end := _unpacked_end(node)) is not None:
            before.append(ast.Expr(_probe("deleting", self._site(node.value), _read_again(node.value), end)))
            after.append(ast.Expr(_probe("unpacked", _read_again(node.value))))
        if isinstance(node, ast.For):
            node.iter = self._iterated(node.iter) or _probe("repeat", statement.number, self.visit(node.iter))
        elif isinstance(node, ast.While):
            before = [ast.Expr(_probe("enter", statement.number))]
            node.test = ast.BoolOp(ast.And(), [_probe("line", statement.number), self.visit(node.test)])
        else:
            self.visit(node)
        self._inner_blocks(statement)
        for added in before + after:
            for part in ast.walk(added):
                ast.copy_location(part, node)
        return [*before, node, *after]

    def _inner_blocks(self, statement: Statement) -> None:
        node: Any = statement.node
        for holder in (node, *getattr(node, "handlers", ()), *getattr(node, "cases", ())):
            for field in ("body", "orelse", "finalbody"):
                self._loop = statement if isinstance(node, LOOPS) and field == "body" else statement.loop
                if hasattr(holder, field):
                    setattr(holder, field, self._block(getattr(holder, field)))
        self._loop = statement.loop

    def generic_visit(self, node: ast.AST) -> ast.AST:
        """Visits a statement's own expressions only."""
        for field, value in ast.iter_fields(node):
            if field in _UNTOUCHED_FIELDS:
                continue
            if isinstance(value, ast.AST):
                setattr(node, field, self.visit(value))
            elif isinstance(value, list):
                value[:] = [self._visit_unless_statement(part) for part in value]
        return node

    def _visit_unless_statement(self, part: object) -> object:
        return self.visit(part) if isinstance(part, ast.AST) and not isinstance(part, ast.stmt) else part

    def _deletions(self, node: ast.stmt) -> list[ast.stmt]:
        """`del queue[0]`"""
        return [
            ast.Expr(_probe("deleting", self._site(target.value), _read_again(target.value), index))
            for target in (node.targets if isinstance(node, ast.Delete) else ())
            if isinstance(target, ast.Subscript) and is_variable(target.value)
            for index in (0, -1)
            if constant(target.slice) == index
        ]

    def _stores(self, node: ast.stmt) -> list[ast.stmt]:
        """After `table[key] = value` or `key.table = value`, the value is read back."""
        if isinstance(node, ast.AugAssign):
            targets, value = [node.target], ast.BinOp(node.target, node.op, node.value)
            return [probe for target in targets for probe in self._store(target, value)]
        if isinstance(node, ast.Assign):
            return [probe for target in node.targets for probe in self._store(target, node.value)]
        return []

    def _store(self, target: ast.expr, value: ast.expr) -> list[ast.stmt]:
        if isinstance(target, ast.Tuple):
            values = value.elts if isinstance(value, ast.Tuple) else [value] * len(target.elts)
            return [probe for pair in zip(target.elts, values, strict=False) for probe in self._store(*pair)]
        has_effects = any(isinstance(part, ast.Call | ast.NamedExpr | ast.Slice) for part in ast.walk(target))
        if has_effects or not isinstance(target, ast.Subscript | ast.Attribute):
            return []
        if self._names.is_array_put(target) and isinstance(target, ast.Subscript):
            site = self._site(target.value)
            probe = _probe("array_put", site, _read_again(target.value), _read_again(target))
        else:
            site = self._site(target, self._names.means_distance(target, value))
            self._sites[site].text = last_name(target)
            probe = _probe("store", site, _read_again(_key_of(target)), _read_again(target))
        ignore = ast.ExceptHandler(ast.Name("Exception", ast.Load()), None, [ast.Pass()])
        return [ast.Try([ast.Expr(probe)], [ignore], [], [])]

    def _iterated(self, node: ast.expr) -> ast.expr | None:
        """The probe for `for u in queue`, unless what is iterated cannot be a queue or a level."""
        function = last_name(node.func) if isinstance(node, ast.Call) else None
        inner = node.args[0] if isinstance(node, ast.Call) and node.args else node
        if isinstance(node, ast.Call) and function == "enumerate" and (probe := self._iterated(inner)):
            node.args[0] = probe
            return node
        if function == "copy" and isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            inner = node.func.value
        elif function is not None and function not in _COPYING_CALLS:
            return None
        if last_name(inner) not in self._names.growing:
            return None
        return _probe("iterate", self._site(inner), node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        if isinstance(node.ctx, ast.Load) and node.attr in PUT_METHODS | TAKE_METHODS:
            return _probe(
                "method",
                self._site(node.value, is_put=node.attr in PUT_METHODS),
                self.visit(node.value),
                node.attr,
            )
        node.value = self.visit(node.value)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        """A queue of the student's own class: `queue.any_name(item)` and `item = queue.any_name()`."""
        method, statement = node.func, self._statement.node
        if not (isinstance(method, ast.Attribute) and is_variable(method.value)) or node.keywords:
            return self.generic_visit(node)
        is_unused = isinstance(statement, ast.Expr) and statement.value is node
        may_put = is_unused and len(node.args) == 1
        if method.attr.startswith("__") or not (may_put or not node.args):
            return self.generic_visit(node)
        node.func = _probe(
            "method", self._site(method.value, is_put=method.attr in PUT_METHODS), method.value, method.attr
        )
        if may_put:
            self._sites[-1].carried = self._names.carried_distance(node.args[0], self._statement)
        node.args = [self.visit(argument) for argument in node.args]
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        queue, index = node.value, node.slice
        if not (isinstance(node.ctx, ast.Load) and is_variable(queue)):
            return self.generic_visit(node)
        if (end := self._dropped_end(node)) is not None:
            return _probe("without", self._site(queue), queue, end)
        if last_name(queue) in self._names.growing:
            if constant(index) == 0:
                return _probe("peek", self._site(queue), queue)
            is_top_of_stack = (last_name(queue), last_name(index)) in self._names.tails
            if self._may_be_head(index) and not is_top_of_stack:
                return _probe("index", self._site(queue), queue, index)
        return self.generic_visit(node)

    def _dropped_end(self, node: ast.Subscript) -> int | None:
        """0 for `queue = queue[1:]`, and -1 for `queue = queue[:-1]`."""
        cut = node.slice
        if not isinstance(cut, ast.Slice) or cut.step or ast.unparse(node.value) not in self._targets:
            return None
        if constant(cut.lower) == 1 and cut.upper is None:
            return 0
        return -1 if cut.lower is None and constant(cut.upper) == -1 else None

    def _may_be_head(self, index: ast.expr) -> bool:
        if isinstance(index, ast.BinOp) and constant(index.right) == 1:
            index = index.left
        if not (self._loop or self._function.name) or not is_variable(index):
            return False
        loop = self._loop.node if self._loop else None
        is_loop_index = isinstance(loop, ast.For) and last_name(loop.target) == last_name(index)
        return is_loop_index or last_name(index) in self._names.counters

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        """`queue = queue + [v]`"""
        for side, operand in enumerate((node.left, node.right)):
            is_slice = isinstance(operand, ast.Subscript) and isinstance(operand.slice, ast.Slice)
            queue = operand.value if is_slice and isinstance(operand, ast.Subscript) else operand
            if isinstance(node.op, ast.Add) and is_variable(queue) and ast.unparse(queue) in self._targets:
                return _probe(
                    "joined", self._site(queue), self.visit(node.left), self.visit(node.right), side
                )
        return self.generic_visit(node)

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        """`queue += [v]`"""
        self.generic_visit(node)
        is_number = isinstance(node.value, ast.Constant)
        if isinstance(node.op, ast.Add | ast.BitOr) and is_variable(node.target) and not is_number:
            node.value = _probe(
                "adding", self._site(node.target, is_put=True), _read_again(node.target), node.value
            )
        return node

    def visit_ListComp(self, node: ast.ListComp | ast.SetComp) -> ast.AST:
        """`level = [v for u in level for v in graph[u]]`"""
        first = node.generators[0]
        level = self._iterated(first.iter) if len(node.generators) > 1 and not first.is_async else None
        if level is None:
            return self.generic_visit(node)
        first.iter = level
        node.generators[1:] = map(self.visit, node.generators[1:])
        node.elt = _probe("element", self._site(ast.Name("", ast.Load())), node.elt)
        return node

    visit_SetComp = visit_ListComp

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        self.generic_visit(node)
        if node.ifs and not node.is_async:
            node.iter = _probe("filtering", ast.unparse(node.target), node.iter)
        return node


def _assigned_texts(node: ast.stmt) -> set[str]:
    targets = node.targets if isinstance(node, ast.Assign) else []
    parts = (part for target in targets for part in getattr(target, "elts", [target]))
    return {ast.unparse(part) for part in parts}


def _unpacked_end(node: ast.Assign) -> int | None:
    """0 for `u, *queue = queue`, and -1 for `*queue, u = queue`."""
    parts = [ast.unparse(part) for part in getattr(node.targets[0], "elts", ())]
    rest = f"*{ast.unparse(node.value)}" if len(parts) == 2 and is_variable(node.value) else None
    return {1: 0, 0: -1}[parts.index(rest)] if rest in parts else None


def _key_of(target: ast.Subscript | ast.Attribute) -> ast.expr:
    """`v` in `dist[v]`, `v.dist` and `nodes[v].dist`, and `(r, c)` in `dist[r][c]`."""
    if isinstance(target, ast.Attribute):
        return target.value
    indices: list[ast.expr] = []
    node: ast.expr = target
    while isinstance(node, ast.Subscript):
        indices.insert(0, node.slice)
        node = node.value
    return indices[0] if len(indices) == 1 else ast.Tuple(indices, ast.Load())
