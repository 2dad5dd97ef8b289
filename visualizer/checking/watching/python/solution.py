"""Does for a `class Solution` what a judge's site does: supplies names, builds trees and calls the method."""

import ast
import builtins
import re
from contextlib import suppress
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

from ..example import Argument, ExampleError, bind

# A site imports these, and everything in them. Of two with the same name, the later wins.
_MODULES = (
    *("typing", "string", "re", "datetime", "collections", "heapq", "bisect", "copy", "math", "random"),
    *("itertools", "functools", "operator", "io", "sys", "json"),
)


@dataclass(eq=False)
class TreeNode:
    val: Any = 0
    left: Any = None
    right: Any = None


@dataclass(eq=False)
class _LinkedTreeNode(TreeNode):
    next: Any = None


@dataclass(eq=False)
class _NaryNode:
    val: Any = None
    children: Any = field(default_factory=list)


@dataclass(eq=False)
class _GraphNode:
    val: Any = 0
    neighbors: Any = field(default_factory=list)


class SolutionFile:
    """A file's `class Solution`, read without running it. `methods` is empty if it has none."""

    def __init__(self, source: str | bytes) -> None:
        tree = ast.Module([], [])
        with suppress(SyntaxError, ValueError):  # running it will tell the student
            tree = ast.parse(source)
        classes = [node for node in tree.body if isinstance(node, ast.ClassDef) and node.name == "Solution"]
        members = classes[-1].body if classes else []
        self._attributes = {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
        outside = (
            node for statement in tree.body if statement not in classes for node in ast.walk(statement)
        )
        self.has_driver = any(isinstance(node, ast.Name) and node.id == "Solution" for node in outside)
        functions = {node.name: node for node in members if isinstance(node, ast.FunctionDef)}
        methods = [each for name, each in functions.items() if _parameters(each) and name != "__init__"]
        helpers = {
            node.attr
            for method in methods
            for node in ast.walk(method)
            if isinstance(node, ast.Attribute) and node.attr != method.name
        }
        self.methods = sorted(methods, key=lambda method: method.name in helpers)

    @property
    def wanted(self) -> str:
        """The form that an example should have, such as `grid = …, k = …`."""
        return ", ".join(f"{name} = …" for name in _parameters(self.methods[0]))

    def supply_names(self) -> None:
        """Supply a site's names as built-in ones, so that they are not shown among the program's
        variables.
        """
        modules = {name: import_module(name) for name in _MODULES}
        names: dict[str, Any] = {}
        for module in modules.values():
            public = getattr(module, "__all__", [name for name in vars(module) if name[0] != "_"])
            names |= {name: getattr(module, name) for name in public}
        names |= modules | {"TreeNode": TreeNode, "Node": self._node_class()}
        vars(builtins).update(names | vars(builtins))

    def _node_class(self) -> Any:
        """Return the class that the site calls `Node`, which depends on the problem."""
        if "neighbors" in self._attributes:
            return _GraphNode
        return _NaryNode if "children" in self._attributes else _LinkedTreeNode

    def method_named_by(self, example: list[Argument]) -> ast.FunctionDef | None:
        names = {argument.name for argument in example}
        return next((method for method in self.methods if set(_parameters(method)) == names), None)

    def call(self, namespace: dict[str, Any], example: list[Argument]) -> Any:
        """Call the method on the example.

        `namespace` holds the program's globals, which may have node classes of their own.
        """
        method = self.method_named_by(example) or self.methods[0]
        arguments = bind(example, list(_parameters(method)))
        classes = vars(builtins) | namespace
        nodes: list[Any] = []
        for name, hint in _parameters(method).items():
            value = arguments[name]
            if not re.search(r"(?<!ist\[)\b(Tree)?Node\b", hint) and (hint or name not in ("root", "node")):
                continue
            if not isinstance(value, list):  # a node of an earlier tree, given by its value
                arguments[name] = next((node for node in nodes if node.val == value), value)
                continue
            shape = self._node_class()
            is_tree_node = "TreeNode" in hint or (not hint and shape is _LinkedTreeNode)
            make = classes["TreeNode" if is_tree_node else "Node"]
            build = {_GraphNode: _graph, _NaryNode: _nary_tree}.get(shape, _binary_tree)
            try:
                nodes = (_binary_tree if is_tree_node else build)(value, make)
            except (LookupError, TypeError):
                raise ExampleError(name) from None
            arguments[name] = nodes[0] if nodes else None
        return getattr(namespace["Solution"](), method.name)(*arguments.values())


def _parameters(method: ast.FunctionDef) -> dict[str, str]:
    """Return the parameters that need a value, each with its type from its annotation or `:type root:
    TreeNode`.
    """
    documented = dict(re.findall(r":type (\w+):(.*)", ast.get_docstring(method) or ""))
    is_static = "staticmethod" in map(ast.unparse, method.decorator_list)
    required = method.args.args[0 if is_static else 1 : len(method.args.args) - len(method.args.defaults)]
    return {
        each.arg: ast.unparse(each.annotation) if each.annotation else documented.get(each.arg, "")
        for each in required
    }


def _binary_tree(values: list[Any], make: Any) -> list[Any]:
    """Return the nodes of a tree in level order, where None stands for a missing child."""
    nodes = [make(value) for value in values[:1] if value is not None]
    for position, value in enumerate(values[1:]):
        if value is not None:
            parent = nodes[position // 2]
            nodes.append(make(value))
            setattr(parent, "right" if position % 2 else "left", nodes[-1])
    return nodes


def _nary_tree(values: list[Any], make: Any) -> list[Any]:
    """Return the nodes of a tree in level order, where None begins the children of the next node."""
    nodes: list[Any] = []
    parent = -1
    for value in values:
        if value is None:
            parent += 1
            continue
        nodes.append(make(value, []))
        if parent >= 0:
            nodes[parent].children.append(nodes[-1])
    return nodes


def _graph(adjacency: list[Any], make: Any) -> list[Any]:
    """Return the nodes of a graph whose vertices are numbered from 1."""
    nodes = {number: make(number, []) for number in range(1, len(adjacency) + 1)}
    for node, neighbours in zip(nodes.values(), adjacency, strict=True):
        node.neighbors = [nodes[number] for number in neighbours]
    return list(nodes.values())
