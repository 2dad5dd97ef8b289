"""Adds probes to a file's syntax tree: calls that tell the tracer what happens, and change nothing.

    u = queue.pop(0)    becomes    line(7); u = method(3, queue, "pop")(0)
    seen[r][c] = True   becomes    line(8); cells[5][seen, r, c] = True

The file is not touched, and every line keeps its number.
"""

import ast
from dataclasses import dataclass
from typing import Any

from visualizer.search.events import NOBODY

from ..trace import Place, ProgramFunction, Site, Statement
from .cells import CellRecorder
from .syntax import (
    FUNCTIONS,
    LOOPS,
    PUT_METHODS,
    TAKE_METHODS,
    NameUses,
    always_returns,
    constant,
    describe_function,
    effects,
    is_variable,
    last_name,
    names_in,
    passed_on_without_front,
)

_COPYING_CALLS = ("list", "tuple", "set", "sorted", "reversed")
_UNTOUCHED_FIELDS = ("annotation", "returns", "pattern", "decorator_list", "type_params")


@dataclass(eq=False, slots=True)
class QueueSite:
    """An expression that may put to a queue, or take from one."""

    statement: Statement
    text: str
    is_tested: bool = False
    is_put: bool = False
    is_discarded: bool = False  # its statement is an expression, whose value is not used
    cell_site: int = NOBODY  # for a method that may also read or write a cell, such as `seen.add`


def probe_name(name: str) -> str:
    """Return a probe's name among the builtins."""
    return f"__watch_{name}__"


def _probe(name: str, *arguments: ast.expr | int | str | None) -> ast.Call:
    values = [each if isinstance(each, ast.expr) else ast.Constant(each) for each in arguments]
    return ast.Call(ast.Name(probe_name(name), ast.Load()), values, [])


def _copy_as_load(node: ast.expr) -> ast.expr:
    return ast.parse(ast.unparse(node), mode="eval").body


def _must_come_first(node: ast.stmt) -> bool:
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_docstring or (isinstance(node, ast.ImportFrom) and node.module == "__future__")


class ProbeAdder(ast.NodeTransformer):
    """Adds the probes.

    It appends to `statements` and `sites`, whose indices the probes pass to the tracer.
    """

    def __init__(
        self,
        tree: ast.Module,
        file: int,
        statements: list[Statement],
        sites: list[QueueSite],
        cells: CellRecorder,
    ) -> None:
        self._names = NameUses(tree)
        self._file = file
        self._statements = statements
        self._sites = sites
        self._cells = cells
        self._function = ProgramFunction("", names_in(tree))
        self._class: str | None = None
        self._loops: dict[int, ast.For | ast.While] = {}  # by their numbers, from the innermost outwards
        self._node: ast.stmt
        self._statement: Statement
        self._targets: set[str] = set()  # what the current statement gives a new value
        self._looped_over: ast.expr | None = None  # what the current statement, a `for`, goes through
        tree.body = self._block(tree.body)
        ast.fix_missing_locations(tree)

    def _site(self, node: ast.expr, is_put: bool = False) -> int:
        is_tested = last_name(node) in self._names.tested
        self._sites.append(
            QueueSite(self._statement, ast.unparse(node), is_tested, is_put, isinstance(self._node, ast.Expr))
        )
        return len(self._sites) - 1

    def _cell_site(self, action: Any, table: ast.expr | None, indexes: list[ast.expr], **more: Any) -> int:
        texts = tuple(map(ast.unparse, indexes))
        site = Site(self._statement.number, action, ast.unparse(table) if table else "", texts, **more)
        return self._cells.add_site(site, self._statement)

    def _method(self, node: ast.Attribute) -> ast.expr:
        site = self._site(node.value, is_put=node.attr in PUT_METHODS)
        action = "read" if node.attr == "get" else "write"
        self._sites[site].cell_site = self._cell_site(action, node.value, [ast.Name("…")])
        return _probe("method", site, self.visit(node.value), node.attr)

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
        outside = self._function, self._class, self._loops
        if isinstance(node, ast.ClassDef):
            self._class = node.name
        else:
            self._function, self._class, self._loops = describe_function(node, self._class), None, {}
        node.body = self._block(node.body)
        self._function, self._class, self._loops = outside
        return node

    def _begin_statement(self, node: ast.stmt) -> Statement:
        loop = next(iter(self._loops.values()), None)
        self._node = node
        self._statement = Statement(
            len(self._statements),
            Place(self._file, node.lineno),
            self._function,
            tuple(self._loops),
            "while" if isinstance(node, ast.While) else "for" if isinstance(node, ast.For) else None,
            isinstance(node, ast.Break | ast.Return),
            loop is not None and always_returns(node, loop),
            *effects(node),
        )
        self._statements.append(self._statement)
        return self._statement

    def _probed(self, node: ast.stmt) -> list[ast.stmt]:
        statement = self._begin_statement(node)
        self._targets = _assigned_texts(node) | passed_on_without_front(node, self._function)
        before = [ast.Expr(_probe("line", statement.number)), *self._deletions(node)]
        after = self._array_puts(node)
        self._looped_over = _looped_over(node)
        if isinstance(node, ast.Assign) and (end := _unpacked_end(node)) is not None:
            before.append(
                ast.Expr(_probe("deleting", self._site(node.value), _copy_as_load(node.value), end))
            )
            after.append(ast.Expr(_probe("unpacked", _copy_as_load(node.value))))
        if isinstance(node, ast.For):
            node.iter = self._iterated(node.iter) or _probe("repeat", statement.number, self.visit(node.iter))
        elif isinstance(node, ast.While):
            before = [ast.Expr(_probe("enter", statement.number))]
            node.test = ast.BoolOp(ast.And(), [_probe("line", statement.number), self.visit(node.test)])
        else:
            self.visit(node)
        self._inner_blocks(node, statement.number)
        if names := _bound_names(node):
            note = ast.Expr(
                _probe("assigned", ast.Constant(names), *(ast.Name(name, ast.Load()) for name in names))
            )
            (node.body if isinstance(node, ast.For) else after).insert(0, ast.copy_location(note, node))
        for added in before + after:
            for part in ast.walk(added):
                ast.copy_location(part, node)
        return [*before, node, *after]

    def _inner_blocks(self, node: ast.stmt, number: int) -> None:
        around = self._loops
        for holder in (node, *getattr(node, "handlers", ()), *getattr(node, "cases", ())):
            for field in ("body", "orelse", "finalbody"):
                self._loops = (
                    {number: node} | around if isinstance(node, LOOPS) and field == "body" else around
                )
                if hasattr(holder, field):
                    setattr(holder, field, self._block(getattr(holder, field)))

    def generic_visit(self, node: ast.AST) -> ast.AST:
        """Visit a statement's own expressions only."""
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
        """Return the probes for `del queue[0]`."""
        return [
            ast.Expr(_probe("deleting", self._site(target.value), _copy_as_load(target.value), index))
            for target in (node.targets if isinstance(node, ast.Delete) else ())
            if isinstance(target, ast.Subscript) and is_variable(target.value)
            for index in (0, -1)
            if constant(target.slice) == index
        ]

    def _array_puts(self, node: ast.stmt) -> list[ast.stmt]:
        """Return the probes for `queue[tail] = item`, which read the item back."""
        targets = (
            part for target in getattr(node, "targets", ()) for part in getattr(target, "elts", [target])
        )
        puts = [
            ast.Expr(
                _probe("array_put", self._site(target.value), *map(_copy_as_load, (target.value, target)))
            )
            for target in (targets if isinstance(node, ast.Assign) else ())
            if isinstance(target, ast.Subscript) and self._names.is_array_put(target)
        ]
        ignore = ast.ExceptHandler(ast.Name("Exception", ast.Load()), None, [ast.Pass()])
        return [ast.Try([put], [ignore], [], []) for put in puts]

    def _iterated(self, node: ast.expr) -> ast.expr | None:
        """Return the probe for `for u in queue`, unless what is iterated cannot be a queue or a level."""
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
        return _probe("iterate", self._site(inner), self.visit(node))

    def visit_Name(self, node: ast.Name) -> ast.expr:
        """Probe a name: `for a, b in edges` reads the whole table."""
        return self._cell(node, node, []) if node is self._looped_over else node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if isinstance(node.ctx, ast.Load) and node.attr in PUT_METHODS | TAKE_METHODS | {"discard"}:
            return self._method(node)
        if node.attr.startswith("__") or isinstance(node.ctx, ast.Del):
            return self.generic_visit(node)
        return self._cell(node, *_split_subscripts(node.value), node.attr)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        """Probe a call, such as `queue.any_name(item)` or `item = queue.any_name()` on the student's own
        class.
        """
        method, statement = node.func, self._node
        if isinstance(method, ast.Name) and method.id == "len":  # a row that is measured is not read
            return node
        if not isinstance(method, ast.Attribute) or method.attr in PUT_METHODS | TAKE_METHODS | {"discard"}:
            return self.generic_visit(node)
        count = len(node.args) + len(node.keywords)
        discarded = (
            getattr(statement.value, "elt", statement.value) if isinstance(statement, ast.Expr) else None
        )
        may_put = node is discarded and count == 1
        if is_variable(method.value) and not method.attr.startswith("__") and (may_put or not count):
            node.func = self._method(method)
        else:
            method.value = self.visit(method.value)
        node.args = list(map(self.visit, node.args))
        node.keywords = list(map(self.visit, node.keywords))
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        """Probe `v in seen`."""
        table = node.comparators[0]
        if len(node.ops) > 1 or not isinstance(node.ops[0], ast.In | ast.NotIn) or not is_variable(table):
            return self.generic_visit(node)
        test = _probe("holds", self._cell_site("test", table, [node.left]), self.visit(node.left), table)
        return ast.copy_location(
            test if isinstance(node.ops[0], ast.In) else ast.UnaryOp(ast.Not(), test), node
        )

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        queue, index = node.value, node.slice
        is_read = isinstance(node.ctx, ast.Load)
        if is_read and is_variable(queue) and (end := self._dropped_end(node)) is not None:
            return _probe("without", self._site(queue), queue, end)
        if isinstance(index, ast.Slice) and node is self._looped_over:
            table, indexes = _split_subscripts(queue)
            return self._cell(node, table, [*indexes, index])
        table, indexes = _split_subscripts(node)
        is_fixed = is_read and node is not self._looped_over and None not in map(constant, indexes)
        if is_fixed and is_variable(queue):
            node.slice = self._first_index(queue, index)
            return node
        if is_fixed or not indexes or isinstance(node.ctx, ast.Del):
            return self.generic_visit(node)
        if len(indexes) > 1 and isinstance(field := constant(index), str):
            return self._cell(node, table, indexes[:-1], field)
        return self._cell(node, table, indexes)

    def _cell(self, node: Any, table: ast.expr, indexes: list[ast.expr], field: str = "") -> ast.expr:
        """Return the probe for a cell that is read or written. A field with no indexes is `table.field`."""
        is_read, is_attribute = isinstance(node.ctx, ast.Load), isinstance(node, ast.Attribute)
        written = getattr(self._node, "value", None)
        details: dict[str, Any] = {
            "field": field,
            "is_iterated": node is self._looped_over,
            "writes_literal": isinstance(self._node, ast.Assign) and constant(written) is not None,
        }
        holder, keys = (None, [table]) if field and not indexes else (table, indexes)
        site = self._cell_site("read" if is_read else "write", holder, keys, **details)
        self._cells.probes[site].is_attribute = is_attribute
        operands = [table if table is node or (is_variable(table) and indexes) else self.visit(table)]
        for index in indexes:
            is_first = len(operands) == 1 and is_read and is_variable(table)
            operands.append(self._first_index(table, index) if is_first else self.visit(index))
        probe = ast.Subscript(ast.Name(probe_name("cells"), ast.Load()), ast.Constant(site), ast.Load())
        return ast.copy_location(ast.Subscript(probe, ast.Tuple(operands, ast.Load()), node.ctx), node)

    def _first_index(self, queue: ast.expr, index: ast.expr) -> ast.expr:
        """Probe `queue[0]` and `queue[head]`, which may be takes."""
        if last_name(queue) in self._names.growing:
            if constant(index) == 0:
                return _probe("peek", self._site(queue), _copy_as_load(queue))
            if self._may_be_head(index) and (last_name(queue), last_name(index)) not in self._names.tails:
                return _probe("index", self._site(queue), _copy_as_load(queue), index)
        visited: ast.expr = self.visit(index)
        return visited

    def _dropped_end(self, node: ast.Subscript) -> int | None:
        """Return 0 for `queue = queue[1:]`, and -1 for `queue = queue[:-1]`."""
        cut = node.slice
        if not isinstance(cut, ast.Slice) or cut.step or ast.unparse(node.value) not in self._targets:
            return None
        if constant(cut.lower) == 1 and cut.upper is None:
            return 0
        return -1 if cut.lower is None and constant(cut.upper) == -1 else None

    def _may_be_head(self, index: ast.expr) -> bool:
        if isinstance(index, ast.BinOp) and constant(index.right) == 1:
            index = index.left
        if not (self._loops or self._function.name) or not is_variable(index):
            return False
        loop = next(iter(self._loops.values()), None)
        is_loop_index = isinstance(loop, ast.For) and last_name(loop.target) == last_name(index)
        return is_loop_index or last_name(index) in self._names.counters

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        """Probe `queue = queue + [v]`."""
        for side, operand in enumerate((node.left, node.right)):
            is_slice = isinstance(operand, ast.Subscript) and isinstance(operand.slice, ast.Slice)
            queue = operand.value if is_slice and isinstance(operand, ast.Subscript) else operand
            if isinstance(node.op, ast.Add) and is_variable(queue) and ast.unparse(queue) in self._targets:
                return _probe(
                    "joined", self._site(queue), self.visit(node.left), self.visit(node.right), side
                )
        return self.generic_visit(node)

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        """Probe `queue += [v]`."""
        target, is_number = node.target, isinstance(node.value, ast.Constant)
        self.generic_visit(node)
        if isinstance(node.op, ast.Add | ast.BitOr) and is_variable(target) and not is_number:
            site = self._site(target, is_put=True)
            self._sites[site].cell_site = self._cell_site("write", target, [ast.Name("…")])
            node.value = _probe("adding", site, _copy_as_load(target), node.value)
        return node

    def visit_ListComp(self, node: ast.ListComp | ast.SetComp) -> ast.AST:
        """Probe `level = [v for u in level for v in graph[u]]`."""
        first = node.generators[0]
        level = self._iterated(first.iter) if len(node.generators) > 1 and not first.is_async else None
        if level is None:
            return self.generic_visit(node)
        first.iter = level
        node.generators[1:] = map(self.visit, node.generators[1:])
        node.elt = _probe("element", self._site(ast.Name("", ast.Load())), self.visit(node.elt))
        return node

    visit_SetComp = visit_ListComp


def _bound_names(node: ast.stmt) -> Any:
    """Return the variables that an assignment or a `for` is sure to have set."""
    if not isinstance(node, ast.Assign | ast.AugAssign | ast.AnnAssign | ast.For) or not getattr(
        node, "value", True
    ):
        return ()
    parts = (
        part
        for target in getattr(node, "targets", None) or [getattr(node, "target", node)]
        for part in ast.walk(target)
    )
    return tuple(part.id for part in parts if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store))


def _assigned_texts(node: ast.stmt) -> set[str]:
    targets = node.targets if isinstance(node, ast.Assign) else []
    parts = (part for target in targets for part in getattr(target, "elts", [target]))
    return {ast.unparse(part) for part in parts}


def _unpacked_end(node: ast.Assign) -> int | None:
    """Return 0 for `u, *queue = queue`, and -1 for `*queue, u = queue`."""
    parts = [ast.unparse(part) for part in getattr(node.targets[0], "elts", ())]
    rest = f"*{ast.unparse(node.value)}" if len(parts) == 2 and is_variable(node.value) else None
    return {1: 0, 0: -1}[parts.index(rest)] if rest in parts else None


def _split_subscripts(node: ast.expr) -> tuple[ast.expr, list[ast.expr]]:
    """Return `dist` and `r, c` for `dist[r][c]`. A slice ends the chain."""
    indexes: list[ast.expr] = []
    while isinstance(node, ast.Subscript) and not _has_slice(node.slice):
        indexes.insert(0, node.slice)
        node = node.value
    return node, indexes


def _has_slice(index: ast.expr) -> bool:
    return any(isinstance(part, ast.Slice) for part in getattr(index, "elts", [index]))


def _looped_over(node: ast.stmt) -> ast.expr | None:
    """Return what a `for` goes through whole, as `graph[u]` in `for v in sorted(graph[u])`."""
    items = node.iter if isinstance(node, ast.For) else None
    while isinstance(items, ast.Call) and items.args and last_name(items.func) in _COPYING_CALLS:
        items = items.args[0]
    return items
