"""The code around a search: what prepares it, and how the student calls it."""

import ast
from collections.abc import Iterator

from . import syntax
from .outline import Function, Outline
from .protocol import Script
from .syntax import find_all


class Demo:
    def __init__(self, outline: Outline, search: Function) -> None:
        self._outline = outline
        self._search = search
        self.call: ast.Call | None = None  # the student's first call of the search
        self.statements: list[ast.stmt] = []  # all else that stands outside the search, in order
        if search.is_script:
            self.statements = [
                each for each in search.before if _defines(each) or not self._searches_too(each)
            ]
        else:
            self._collect(outline.statements, entered=set())

    def arguments(self, function: Function, call: ast.AST | None) -> dict[str, ast.expr]:
        """What a call gives for each parameter."""
        if not isinstance(call, ast.Call):
            return {}
        by_keyword = {keyword.arg: keyword.value for keyword in call.keywords if keyword.arg}
        return dict(zip(function.parameters, call.args, strict=False)) | by_keyword

    def value_of(self, expression: ast.expr | None) -> ast.expr | None:
        """For a variable, what was last assigned to it. Anything else is its own value."""
        if not isinstance(expression, ast.Name):
            return expression
        assignments = (pair for statement in self.statements for pair in syntax.assignments(statement))
        values = [value for target, value in assignments if ast.unparse(target) == expression.id]
        return values[-1] if values else None

    def construction(self, owner: ast.ClassDef) -> ast.Call | None:
        """The student's own call of a class."""
        code = [*self.statements, *([self.call] if self.call else [])]
        calls = (call for part in code for call in find_all(part, ast.Call))
        return next((call for call in calls if syntax.last_name(call.func) == owner.name), None)

    def setup(self, needed: set[str]) -> list[ast.stmt]:
        """The definitions, and the statements that those variables depend on. None of them reads input."""
        needed = needed | {"sys"}  # for sys.path and the recursion limit
        runnable = [each for each in self.statements if not self._reads_input(each)]
        kept = {statement for statement in self.statements if _defines(statement)}
        while more := [each for each in runnable if each not in kept and self.affected(each) & needed]:
            kept.update(more)
            needed = needed.union(*map(self.dependencies, more))
        return [statement for statement in self.statements if statement in kept]

    def script(self) -> Script | None:
        """The student's own call, just as it is, unless it needs input."""
        if self.call is None or self._needs_input or syntax.reads_input(self.call):
            return None
        needed = syntax.names_read(self._outline.tree)
        return Script([*self.setup(needed)], call=ast.unparse(self.call))

    @property
    def _needs_input(self) -> bool:
        return any(self._reads_input(statement) for statement in self.statements if not _defines(statement))

    def _collect(self, statements: list[ast.stmt], entered: set[Function]) -> None:
        """Look inside each block and each main() that leads to the search, and keep what does not."""
        for statement in statements:
            if _defines(statement) or not self._leads_to_search(statement):
                if not self._belongs_to_later_demo(statement):
                    self.statements.append(statement)
            elif isinstance(statement, syntax.BLOCKS):
                self._note_call(getattr(statement, "test", None) or getattr(statement, "iter", None))
                self._collect([*statement.body, *getattr(statement, "orelse", [])], entered)
            else:
                self._note_call(statement)
                for main in set(self._mains(statement)) - entered:
                    self._collect(main.node.body, entered | {main})

    def _mains(self, statement: ast.stmt) -> Iterator[Function]:
        for function in self._outline.functions:
            is_called = function.name in syntax.called_names(statement)
            if is_called and function is not self._search and not (function.parameters or function.owner):
                yield function

    def _note_call(self, code: ast.AST | None) -> None:
        for call in find_all(code, ast.Call) if code else ():
            if self.call is None and syntax.last_name(call.func) == self._search.called_as:
                self.call = call

    def _leads_to_search(self, statement: ast.stmt) -> bool:
        return self._search in self._outline.reached_from(statement)

    def _belongs_to_later_demo(self, statement: ast.stmt) -> bool:
        """A second demo may use the same variables for other things."""
        if self.call is None or _defines(statement):
            return False
        earlier = set().union(*(self.affected(each) for each in self.statements if not _defines(each)))
        return bool(self.affected(statement) & earlier)

    def _searches_too(self, statement: ast.stmt) -> bool:
        """Whether it calls the function that a script was taken from."""
        return any(function.holds(self._search) for function in self._outline.reached_from(statement))

    def _reads_input(self, statement: ast.stmt) -> bool:
        callees = (function.node for function in self._outline.reached_from(statement))
        return any(map(syntax.reads_input, (statement, *callees)))

    def affected(self, statement: ast.stmt) -> set[str]:
        """The global variables that a statement may set or change."""
        names = syntax.names_bound(statement) | syntax.names_changed(statement)
        if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call):
            names.add(syntax.root_name(statement.value.func))
        for function in self._outline.reached_from(statement):
            names |= syntax.declared_global(function.node)
            names |= syntax.names_changed(function.node) & syntax.globals_read(function.node)
        return names - {"print"}

    def dependencies(self, statement: ast.stmt) -> set[str]:
        callees = self._outline.reached_from(statement)
        variables = syntax.names_read(statement).union(*(syntax.globals_read(each.node) for each in callees))
        return variables - {function.name for function in self._outline.functions}


def _defines(statement: ast.stmt) -> bool:
    return isinstance(statement, syntax.DEFINITIONS)
