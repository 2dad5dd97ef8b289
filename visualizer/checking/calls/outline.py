"""What a Python file defines, and which of its functions are searches."""

import ast
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from pathlib import Path

from . import syntax
from .syntax import find_all

_SEARCH_NAME = re.compile(r"bfs|bre[a]?d?th|bft|largeur|anchura|largura", re.IGNORECASE)
_OTHER_ALGORITHM = re.compile(
    r"dfs|dls|depth_?(first|limit)|dijk|ucs|uniform|a_?star|greedy|best|prim(s|_|$)|topo", re.IGNORECASE
)
# A search with one of these is ordered by something other than distance.
_OTHER_ORDER = re.compile(r"heap|priority|heuristic|in_?deg", re.IGNORECASE)
_ANY_LOOP = (*syntax.LOOPS, ast.comprehension)
_TAKES = {"pop", "popleft", "get", "dequeue", "deque", "remove"}
_PUTS = {"append", "appendleft", "put", "enqueue", "extend", "insert", "push", "add"}


@dataclass(frozen=True, eq=False)
class Function:
    """A function or a method. A search that stands outside any function is one too, with no name."""

    node: ast.FunctionDef
    owner: ast.ClassDef | None = None
    before: tuple[ast.stmt, ...] = ()  # for a search outside any function, the statements that lead to it

    @property
    def name(self) -> str:
        return self.node.name

    @property
    def is_script(self) -> bool:
        return not self.name

    @property
    def called_as(self) -> str:
        return self.owner.name if self.owner and self.name == "__init__" else self.name

    @cached_property
    def parameters(self) -> list[str]:
        """Without `self`."""
        names = [parameter.arg for parameter in (*self.node.args.posonlyargs, *self.node.args.args)]
        is_static = "staticmethod" in map(syntax.last_name, self.node.decorator_list)
        return names[1:] if self.owner and not is_static else names

    @cached_property
    def defaults(self) -> dict[str, ast.expr]:
        return dict(zip(reversed(self.parameters), reversed(self.node.args.defaults), strict=False))

    @property
    def required(self) -> list[str]:
        return [name for name in self.parameters if name not in self.defaults]

    def holds(self, search: "Function") -> bool:
        """Whether that search is a loop which was taken out of this function."""
        return search.is_script and search.node.body[0] in ast.walk(self.node)

    @property
    def signature(self) -> str:
        return f"{self.called_as}({', '.join(self.parameters)})"


class Outline:
    def __init__(self, path: Path) -> None:
        """Raises SyntaxError or ValueError if the file is not Python."""
        self.tree = ast.parse(path.read_bytes(), str(path))
        compile(self.tree, path, "exec")  # some errors, such as a stray return, are only found here
        self.statements = list(_with_main_block(self.tree.body))
        definitions = [*_imported_definitions(self.statements, path.parent), *self.statements]
        self.classes = {node.name: node for node in definitions if isinstance(node, ast.ClassDef)}
        plain = {node.name: Function(node) for node in definitions if isinstance(node, ast.FunctionDef)}
        if "bfs" not in plain and any(map(_makes_bfs, self.statements)):
            plain["bfs"] = Function(_stand_in("def bfs(graph, start): pass"))
        methods = [method for owner in self.classes.values() for method in _own_methods(owner)]
        self.functions = [*plain.values(), *methods]

    def methods(self, owner: ast.ClassDef) -> dict[str, Function]:
        """Inherited ones too."""
        found = {method.name: method for method in self.functions if method.owner is owner}
        for base in map(syntax.last_name, owner.bases):
            if base in self.classes and self.classes[base].lineno < owner.lineno:
                found = self.methods(self.classes[base]) | found
        return found

    def members(self, owner: ast.ClassDef) -> set[str]:
        """The names of its methods and attributes."""
        methods = self.methods(owner)
        attributes = (
            each.attr for method in methods.values() for each in find_all(method.node, ast.Attribute)
        )
        return {*methods, *attributes}

    def reached_from(self, tree: ast.AST) -> list[Function]:
        """The functions that this code may call, directly or through others."""
        reached: list[Function] = []
        names = syntax.called_names(tree)
        while more := [each for each in self.functions if each.called_as in names and each not in reached]:
            reached += more
            names = names.union(*(syntax.called_names(function.node) for function in more))
        return reached

    def code_of(self, function: Function) -> ast.Module:
        """The function, together with those that it calls."""
        helpers = [helper.node for helper in self.reached_from(function.node) if helper is not function]
        return ast.Module([function.node, *helpers], [])

    def searches(self) -> list[Function]:
        """What might be the search, the likeliest first. If some are named for it, only those are."""
        plausible = [function for function in self.functions if not self._is_other_algorithm(function)]
        named = [function for function in plausible if _is_named_search(function)]
        looping = [function for function in plausible if _has_queue_loop(function.node)]
        if any(map(_is_named_search, self.functions)):
            found = sorted(named, key=lambda function: (function.name != "bfs", function not in looping))
        else:
            found = [*looping, *_scripts(self.statements, [])]
            found.sort(key=lambda function: not _takes_from_front(function.node))
        mains = [function for function in found if function.name and not function.owner]
        return [*found, *(script for main in mains for script in self._scripts_in(main))]

    def _scripts_in(self, function: Function) -> Iterator[Function]:
        """A function may hold a whole program, which makes or reads its own graph."""
        reads_data = any(map(syntax.reads_input, find_all(function.node, ast.Assign)))
        if function.parameters and not reads_data:
            return
        # Its parameters become variables whose values come from outside.
        parameters = ast.parse("\n".join(f"{name} = input()" for name in function.parameters)).body
        yield from _scripts(function.node.body, [*self.statements, *parameters])

    def callers(self, search: Function) -> list[Function]:
        """The functions that start the search, and may do its preparations."""
        others = (each for each in self.functions if each is not search and each.parameters)
        calling = [each for each in others if search.called_as in syntax.called_names(each.node)]
        return [function for function in calling if not self._is_other_algorithm(function)]

    def _is_other_algorithm(self, function: Function) -> bool:
        if _OTHER_ALGORITHM.search(function.name) and not re.match("bfs", function.name, re.IGNORECASE):
            return True
        is_named_bfs = function.name == "bfs" and "heuristic" not in ast.unparse(function.node)
        return _has_other_order(function.node) and not (is_named_bfs and len(function.parameters) == 2)


def _scripts(statements: list[ast.stmt], outside: list[ast.stmt]) -> Iterator[Function]:
    """Each queue loop among these statements, together with what follows it up to the next one."""
    for place, loop in enumerate(statements):
        before = [*outside, *statements[:place]]
        if isinstance(loop, syntax.BLOCKS) and syntax.reads_input(loop):
            yield from _scripts(loop.body, before)  # such as a loop over test cases
        elif _is_queue_loop(loop) and not _has_other_order(loop):
            rest = takewhile(lambda statement: not _is_queue_loop(statement), statements[place + 1 :])
            node = _stand_in("def script(): pass")
            node.name, node.lineno = "", loop.lineno
            node.body = [loop, *(statement for statement in rest if not syntax.reads_input(statement))]
            later_definitions = [each for each in statements[place:] if isinstance(each, syntax.DEFINITIONS)]
            yield Function(node, before=(*before, *later_definitions))


def _makes_bfs(statement: ast.stmt) -> bool:
    """Whether `bfs` is a function that is made in some other way than by a plain def."""
    if isinstance(statement, ast.Assign):
        is_data = not isinstance(statement.value, ast.Lambda | ast.Name | ast.Attribute)
        if is_data and not syntax.called_names(statement) & {"partial", "cache"}:
            return False
    is_block = isinstance(statement, ast.If | ast.Try) and any(
        find_all(statement, ast.FunctionDef, ast.alias)
    )
    return (is_block or isinstance(statement, ast.Assign | ast.ImportFrom)) and "bfs" in syntax.names_bound(
        statement
    )


def _stand_in(definition: str) -> ast.FunctionDef:
    return next(find_all(ast.parse(definition), ast.FunctionDef))


def _is_queue_loop(statement: ast.stmt) -> bool:
    return isinstance(statement, syntax.LOOPS) and _has_queue_loop(statement)


def _with_main_block(statements: list[ast.stmt]) -> Iterator[ast.stmt]:
    for statement in statements:
        if isinstance(statement, ast.If) and "__name__" in syntax.names_read(statement.test):
            yield from statement.body
        else:
            yield statement


def _own_methods(owner: ast.ClassDef) -> Iterable[Function]:
    return {
        node.name: Function(node, owner) for node in owner.body if isinstance(node, ast.FunctionDef)
    }.values()


def _imported_definitions(statements: list[ast.stmt], folder: Path) -> Iterator[ast.stmt]:
    """What `from module import name` takes from a file beside this one."""
    for statement in statements:
        if isinstance(statement, ast.ImportFrom) and statement.module:
            wanted = {alias.name for alias in statement.names if not alias.asname}
            with suppress(OSError, SyntaxError, ValueError):
                module = ast.parse((folder / f"{statement.module.replace('.', '/')}.py").read_bytes())
                yield from (node for node in module.body if wanted & {"*", getattr(node, "name", "")})


def _is_named_search(function: Function) -> bool:
    in_search_class = bool(function.owner and _SEARCH_NAME.search(function.owner.name))
    return bool(_SEARCH_NAME.search(function.name)) or (in_search_class and _has_queue_loop(function.node))


def _has_other_order(tree: ast.AST) -> bool:
    return any(map(_OTHER_ORDER.search, syntax.identifiers(tree)))


def _has_queue_loop(tree: ast.AST) -> bool:
    """Whether a loop adds to the very thing that keeps it going, or takes and puts."""
    for loop in ast.walk(tree):
        if not isinstance(loop, syntax.LOOPS):
            continue
        fuel = syntax.names_read(loop.test if isinstance(loop, ast.While) else loop.iter)
        calls = syntax.called_names(loop)
        has_inner_loop = any(isinstance(node, _ANY_LOOP) for part in loop.body for node in ast.walk(part))
        if has_inner_loop and fuel & (syntax.names_changed(loop) | syntax.names_bound(loop)):
            return True
        if isinstance(loop, ast.While) and calls & _TAKES and calls & _PUTS:
            return True
    return False


def _takes_from_front(tree: ast.AST) -> bool:
    return any(front in ast.unparse(tree) for front in ("popleft", "pop(0)", ".get()", "dequeue"))
