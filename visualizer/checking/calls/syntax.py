"""Small questions about a piece of Python, answered without running it."""

import ast
from collections.abc import Iterator
from typing import Any, TypeVar

LOOPS = (ast.While, ast.For)
BLOCKS = (ast.If, ast.For, ast.While, ast.With, ast.Try)
DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
CHANGING_METHODS = {
    "add",
    "append",
    "appendleft",
    "extend",
    "insert",
    "update",
    "setdefault",
    "put",
    "clear",
}
_INPUT_NAMES = {"input", "raw_input", "stdin", "readline"}

Syntax = TypeVar("Syntax", bound=ast.AST)


def find_all(tree: ast.AST, *types: type[Syntax]) -> Iterator[Syntax]:
    return (node for node in ast.walk(tree) if isinstance(node, types))


def last_name(node: ast.AST | None) -> str:
    """The b of `b` or of `a.b`."""
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.id if isinstance(node, ast.Name) else ""


def root_name(node: ast.AST) -> str:
    """The a of `a`, `a.b` or `a[i][j]`."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return last_name(node)


def identifiers(tree: ast.AST) -> set[str]:
    return set(map(last_name, ast.walk(tree))) - {""}


def called_names(tree: ast.AST) -> set[str]:
    return {last_name(call.func) for call in find_all(tree, ast.Call)}


def names_read(tree: ast.AST) -> set[str]:
    return {name.id for name in find_all(tree, ast.Name) if isinstance(name.ctx, ast.Load)}


def names_bound(tree: ast.AST) -> set[str]:
    """By assignments, loops, parameters, definitions and imports, at any depth."""
    bound = {name.id for name in find_all(tree, ast.Name) if isinstance(name.ctx, ast.Store)}
    bound |= {parameter.arg for parameter in find_all(tree, ast.arg)}
    bound |= {function.name for function in find_all(tree, ast.FunctionDef)}
    bound |= {definition.name for definition in find_all(tree, ast.ClassDef)}
    return bound | {(alias.asname or alias.name).partition(".")[0] for alias in find_all(tree, ast.alias)}


def variables_assigned(statement: ast.stmt) -> set[str]:
    """By this very statement, as `a` and `b` are by `a, b = pair`."""
    if isinstance(statement, ast.AnnAssign):
        return names_bound(statement.target)
    return set().union(*map(names_bound, statement.targets)) if isinstance(statement, ast.Assign) else set()


def names_changed(tree: ast.AST) -> set[str]:
    """The variables whose contents it changes, as in `seen[v] = True` or `seen.add(v)`."""
    parts = (node for node in ast.walk(tree) if isinstance(node, ast.Attribute | ast.Subscript))
    return {
        root_name(part)
        for part in parts
        if isinstance(part.ctx, ast.Store) or last_name(part) in CHANGING_METHODS
    }


def declared_global(tree: ast.AST) -> set[str]:
    return {name for statement in find_all(tree, ast.Global) for name in statement.names}


def globals_read(function: ast.AST) -> set[str]:
    local = names_bound(function) - declared_global(function)
    return names_read(function) - local


def reads_input(tree: ast.AST) -> bool:
    return bool(identifiers(tree) & _INPUT_NAMES)


def constants(tree: ast.AST) -> list[Any]:
    return [constant.value for constant in find_all(tree, ast.Constant)]


def literal(node: ast.AST | None) -> Any:
    """The value of a literal, which may hold `set([...])` too. None for anything else."""
    match node:
        case ast.Call(func=ast.Name(id="set"), args=arguments):
            items = literal(arguments[0]) if arguments else []
            return set(items) if isinstance(items, list) and list not in map(type, items) else None
        case ast.Dict(keys=keys, values=values) if all(isinstance(key, ast.Constant) for key in keys):
            return {literal(key): literal(value) for key, value in zip(keys, values, strict=True)}
        case ast.expr():
            try:
                return ast.literal_eval(node)
            except (ValueError, TypeError):
                return None
    return None


def assignments(statement: ast.AST) -> Iterator[tuple[ast.expr, ast.expr]]:
    """Each target with its value. `a, b = 1, 2` gives two."""
    if isinstance(statement, ast.AnnAssign) and statement.value:
        yield statement.target, statement.value
    if isinstance(statement, ast.Assign):
        for target in statement.targets:
            if isinstance(target, ast.Tuple) and isinstance(statement.value, ast.Tuple):
                yield from zip(target.elts, statement.value.elts, strict=False)
            else:
                yield target, statement.value
