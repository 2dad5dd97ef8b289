"""Static analysis of a student's file: the code that could be a search, and the statements that prepare it.

Nothing here decides that code is a search. Only a traced run does.
"""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import takewhile
from pathlib import Path

from visualizer.i18n import Message

from ..watching.python import syntax
from ..watching.python.syntax import (
    LOOPS,
    assignments,
    find_all,
    last_name,
    names_bound,
    names_changed,
    names_read,
)

_BLOCKS = (ast.If, ast.For, ast.While, ast.With, ast.Try)
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
_INPUT_NAMES = {"input", "raw_input", "stdin", "readline"}
# Of several searches in one file, this is the one that the student wants checked.
_SAYS_BREADTH_FIRST = re.compile(r"bfs|breadth", re.IGNORECASE)


def reads_input(tree: ast.AST) -> bool:
    return bool(syntax.identifiers(tree) & _INPUT_NAMES)


@dataclass(frozen=True, eq=False)
class Routine:
    """A function, a method, or a loop that stands outside any function and so has no name."""

    node: ast.FunctionDef
    owner: ast.ClassDef | None = None
    before: tuple[ast.stmt, ...] = ()  # for a loop, the statements that lead to it

    @property
    def name(self) -> str:
        """The name by which it is called."""
        return self.owner.name if self.owner and self.is_constructor else self.node.name

    @property
    def title(self) -> Message | str:
        return self.name or Message("The search")

    @property
    def lines(self) -> range:
        return range(self.node.lineno, (self.node.end_lineno or 0) + 1)

    @property
    def is_constructor(self) -> bool:
        return self.node.name == "__init__"

    @cached_property
    def parameters(self) -> list[str]:
        """The routine's parameters, without `self`."""
        names = [parameter.arg for parameter in (*self.node.args.posonlyargs, *self.node.args.args)]
        is_static = "staticmethod" in map(last_name, self.node.decorator_list)
        return names[1:] if self.owner and not is_static else names

    @cached_property
    def defaults(self) -> dict[str, ast.expr]:
        return dict(zip(reversed(self.parameters), reversed(self.node.args.defaults), strict=False))

    @property
    def required(self) -> list[str]:
        return [name for name in self.parameters if name not in self.defaults]

    @cached_property
    def calls(self) -> set[str]:
        return syntax.called_names(self.node)

    @cached_property
    def has_queue_loop(self) -> bool:
        return any(map(syntax.is_queue_loop, ast.walk(self.node)))

    @property
    def says_breadth_first(self) -> bool:
        return bool(_SAYS_BREADTH_FIRST.search(self.name))

    def holds(self, other: "Routine") -> bool:
        """Whether the other is a loop that was taken out of this function."""
        return not other.name and other.node.body[0] in ast.walk(self.node)

    def arguments_in(self, call: ast.Call | None) -> dict[str, ast.expr]:
        """Return what a call of it gives for each parameter."""
        if call is None:
            return {}
        by_keyword = {keyword.arg: keyword.value for keyword in call.keywords if keyword.arg}
        return dict(zip(self.parameters, call.args, strict=False)) | by_keyword


class Outline:
    """The functions and classes of a file, with those that it imports from the files beside it."""

    def __init__(self, path: Path) -> None:
        """Raises SyntaxError or ValueError if the file is not Python."""
        self.tree = ast.parse(path.read_bytes(), str(path))
        compile(self.tree, path, "exec")  # some errors, such as a stray return, are only found here
        self.statements = list(_with_main_block(self.tree.body))
        definitions = [*_imported_definitions(self.statements, path.parent), *self.statements]
        self.classes = {node.name: node for node in definitions if isinstance(node, ast.ClassDef)}
        self.routines = _routines_in(definitions, None)
        self.routines += [each for owner in self.classes.values() for each in _routines_in(owner.body, owner)]
        self.reached_from = cache(self._reached_from)

    def methods(self, owner: ast.ClassDef) -> dict[str, Routine]:
        """Return the methods of a class, inherited ones too."""
        found = {each.node.name: each for each in self.routines if each.owner is owner}
        for base in map(last_name, owner.bases):
            if base in self.classes and self.classes[base].lineno < owner.lineno:
                found = self.methods(self.classes[base]) | found
        return found

    def _reached_from(self, tree: ast.AST) -> list[Routine]:
        """Return the functions that this code may call, directly or through others."""
        reached: list[Routine] = []
        names = syntax.called_names(tree)
        while more := [each for each in self.routines if each.name in names and each not in reached]:
            reached += more
            names = names.union(*(each.calls for each in more))
        return reached

    def code_of(self, routine: Routine) -> ast.Module:
        """Return the routine together with the functions that it calls."""
        helpers = [helper.node for helper in self.reached_from(routine.node) if helper is not routine]
        return ast.Module([routine.node, *helpers], [])

    def candidates(self) -> list[Routine]:
        """Return all the code that repeats, by a loop or by calling itself, in the order to try it."""
        found = [
            each
            for each in self.routines
            if each in self.reached_from(each.node) or any(find_all(self.code_of(each), *LOOPS))
        ]
        found += _loops_in(self.statements, [])
        found.sort(key=lambda each: (not each.says_breadth_first, not each.has_queue_loop))
        return [each for routine in found for each in (routine, *self._loops_inside(routine))]

    def _loops_inside(self, routine: Routine) -> Iterator[Routine]:
        """Yield the loops of a function that holds a whole program, which makes or reads its own graph."""
        reads_its_data = any(reads_input(value) for _, value in assignments(routine.node))
        if routine.name and not routine.owner and (reads_its_data or not routine.parameters):
            # Its parameters become variables whose values come from outside.
            parameters = ast.parse("\n".join(f"{name} = input()" for name in routine.parameters)).body
            yield from _loops_in(routine.node.body, [*self.statements, *parameters])


def _routines_in(statements: list[ast.stmt], owner: ast.ClassDef | None) -> list[Routine]:
    latest = {node.name: node for node in statements if isinstance(node, ast.FunctionDef)}
    return [Routine(node, owner) for node in latest.values()]


def _loops_in(statements: list[ast.stmt], outside: list[ast.stmt]) -> Iterator[Routine]:
    """Yield each loop that adds to what it consumes, together with what follows it up to the next one."""
    for place, loop in enumerate(statements):
        before = [*outside, *statements[:place]]
        if isinstance(loop, _BLOCKS) and reads_input(loop):
            yield from _loops_in(loop.body, before)  # such as a loop over test cases
        elif syntax.is_queue_loop(loop):
            rest = takewhile(lambda statement: not syntax.is_queue_loop(statement), statements[place + 1 :])
            node = next(find_all(ast.parse("def loop(): pass"), ast.FunctionDef))
            node.name, node.lineno = "", loop.lineno
            node.body = [loop, *(statement for statement in rest if not reads_input(statement))]
            later_definitions = [each for each in statements[place:] if isinstance(each, _DEFINITIONS)]
            yield Routine(node, before=(*before, *later_definitions))


def _with_main_block(statements: list[ast.stmt]) -> Iterator[ast.stmt]:
    for statement in statements:
        if isinstance(statement, ast.If) and "__name__" in names_read(statement.test):
            yield from statement.body
        else:
            yield statement


def _imported_definitions(statements: list[ast.stmt], folder: Path) -> Iterator[ast.stmt]:
    """Yield what `from module import name` takes from a file beside this one."""
    for statement in statements:
        if isinstance(statement, ast.ImportFrom) and statement.module:
            wanted = {alias.name for alias in statement.names if not alias.asname}
            with suppress(OSError, SyntaxError, ValueError):
                module = ast.parse((folder / f"{statement.module.replace('.', '/')}.py").read_bytes())
                yield from (node for node in module.body if wanted & {"*", getattr(node, "name", "")})


class Surroundings:
    """The code around a search: the statements that may prepare it, and the student's own call of it."""

    def __init__(self, outline: Outline, search: Routine) -> None:
        self.outline = outline
        self.search = search
        self.code = outline.code_of(search)
        self.call: ast.Call | None = None
        self.statements: list[ast.stmt] = []
        self.affected = cache(self._affected)
        self.setup = cache(self._setup)
        self._collect(outline.statements if search.name else list(search.before), entered=set())

    @cached_property
    def globals_written(self) -> set[str]:
        """The global variables that the search sets or changes."""
        written = names_changed(self.code) | syntax.declared_global(self.code)
        written |= set() if self.search.name else names_bound(self.search.node)
        return written & self.globals_needed_by(self.search.node)

    @cached_property
    def own_attributes(self) -> set[str]:
        """The attributes of `self` that the search uses."""
        return {each.attr for each in find_all(self.code, ast.Attribute) if last_name(each.value) == "self"}

    @property
    def answer_lines(self) -> list[int]:
        """The lines at which the search returns a value, or the code around it prints a variable."""
        around = ast.Module([each for each in self.statements if not isinstance(each, _DEFINITIONS)], [])
        prints = (call for call in find_all(around, ast.Call) if {"print"} < names_read(call))
        returns = find_all(self.search.node, ast.Return)
        values = (each.value for each in returns if each.value and ast.unparse(each.value) != "None")
        return [each.lineno for each in (*values, *prints)]

    def _collect(self, statements: list[ast.stmt], entered: set[Routine]) -> None:
        """Collect the setup statements, and look inside each block or main() that calls the search."""
        for statement in statements:
            callees = self.outline.reached_from(statement)
            if isinstance(statement, _DEFINITIONS):
                self.statements.append(statement)
            elif not any(each is self.search or each.holds(self.search) for each in callees):
                if not self._starts_another_demo(statement):
                    self.statements.append(statement)
            elif self.search.name:
                if isinstance(statement, _BLOCKS):
                    self._collect(statement.body, entered)
                self.call = self.call or self.call_of(self.search.name, [statement])
                for main in callees:
                    if not (main.parameters or main.owner or main is self.search or main in entered):
                        self._collect(main.node.body, entered | {main})

    def _starts_another_demo(self, statement: ast.stmt) -> bool:
        """Whether it comes after the first call, and uses the same variables for other things."""
        earlier = self.statements if self.call else []
        return any(self.affected(statement) & self.affected(each) for each in earlier)

    @staticmethod
    def call_of(name: str, statements: list[ast.stmt]) -> ast.Call | None:
        calls = (call for statement in statements for call in find_all(statement, ast.Call))
        return next((call for call in calls if last_name(call.func) == name), None)

    def value_of(self, expression: ast.expr | None) -> ast.expr | None:
        """Return what was last assigned to a variable. Any other expression is its own value."""
        if not isinstance(expression, ast.Name):
            return expression
        plain = (each for each in self.statements if isinstance(each, ast.Assign | ast.AnnAssign))
        pairs = (pair for statement in plain for pair in assignments(statement))
        values = [value for target, value in pairs if ast.unparse(target) == expression.id]
        return values[-1] if values else None

    def _setup(self, arguments: frozenset[str], graphs: frozenset[str]) -> list[ast.stmt]:
        """Return the definitions, and the statements on which the search and these arguments depend.

        No such statement reads input, or adds to one of the variables in `graphs`.
        """
        needed = {*arguments, "sys"}  # `sys` for its path and its recursion limit
        needed |= self.globals_needed_by(self.search.node)
        needed = needed.union(*map(syntax.globals_read, self.outline.classes.values())) - graphs
        runnable = [each for each in self.runnable if not (self.affected(each) - names_bound(each)) & graphs]
        kept: set[ast.stmt] = {each for each in self.statements if isinstance(each, _DEFINITIONS)}
        while more := [each for each in runnable if each not in kept and self.affected(each) & needed]:
            kept.update(more)
            needed = needed.union(*map(self.globals_needed_by, more)) - graphs
        return [statement for statement in self.statements if statement in kept]

    @cached_property
    def runnable(self) -> list[ast.stmt]:
        return [
            statement
            for statement in self.statements
            if not reads_input(statement)
            and not any(reads_input(each.node) for each in self.outline.reached_from(statement))
        ]

    def _affected(self, statement: ast.stmt) -> set[str]:
        """Return the global variables that a statement may set or change."""
        if isinstance(statement, _DEFINITIONS):
            return set()
        names = names_bound(statement) | names_changed(statement)
        names |= {syntax.root_name(target) for target, _ in assignments(statement)}
        if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call):
            names |= {
                syntax.root_name(each) for each in [statement.value.func] if isinstance(each, ast.Attribute)
            }
        for callee in self.outline.reached_from(statement):
            names |= syntax.declared_global(callee.node) | (
                names_changed(callee.node) & syntax.globals_read(callee.node)
            )
        return names

    def globals_needed_by(self, code: ast.stmt) -> set[str]:
        """Return the global names that a statement or a search reads, itself or in what it calls."""
        own = (
            syntax.globals_read(code) if isinstance(code, ast.FunctionDef) and code.name else names_read(code)
        )
        return own.union(*(syntax.globals_read(each.node) for each in self.outline.reached_from(code)))
