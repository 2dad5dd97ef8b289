"""Reads a C or C++ program's preprocessed source and its syntax tree."""

import os
import re
from collections.abc import Container, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import tree_sitter_c
import tree_sitter_cpp
from tree_sitter import Language, Node, Parser

from ..trace import Place, SourceFile

COPY_NAME = "bfsviz-copy"  # what the compiler's errors call the student's lines

_MARKER = re.compile(r'^# (\d+) "(.*)"([ \d]*)\n', re.MULTILINE)
_PLACEHOLDER = re.compile(r"^#pragma bfsviz (\d+)$", re.MULTILINE)

LOOPS = ("while_statement", "do_statement", "for_statement", "for_range_loop")
STRUCTS = ("struct_specifier", "class_specifier")

_SIDE_EFFECTS = ("call_expression", "update_expression", "assignment_expression", "new_expression")
_WORD = re.compile(r"[^\W\d]\w*")


class ExpandedSource:
    """The preprocessor's output.

    `text` is the student's code with its macros expanded, and a placeholder for each run of headers.
    """

    def __init__(self, output: bytes, main: SourceFile, supplied: Sequence[Path]) -> None:
        """The files in the `supplied` folders are bfsviz's own."""
        try:
            whole, self._encoding = output.decode(), "utf-8"
        except UnicodeDecodeError:
            whole, self._encoding = output.decode("latin-1"), "latin-1"
        self.files = [main]
        self.places: list[Place] = []  # of each line of `text`
        self._supplied = supplied
        self._headers: list[list[str]] = []
        numbers: dict[str, int | None] = {}
        lines: list[str] = []
        pieces = _MARKER.split(whole.replace("\r\n", "\n"))
        for line, name, flags, code in zip(*(pieces[at::4] for at in range(1, 5)), strict=True):
            if name not in numbers:
                numbers[name] = None if "3" in flags else self._number_of(name)
            if (file := numbers[name]) is not None:
                own = code.split("\n")[:-1]
                lines += own
                self.places += [Place(file, int(line) + offset) for offset in range(len(own))]
            elif code.strip():
                if not lines or not _PLACEHOLDER.match(lines[-1]):
                    lines.append(f"#pragma bfsviz {len(self._headers)}")
                    self.places.append(Place(0, 1))
                    self._headers.append([])
                self._headers[-1].append(f'# {line} "{name}" 3\n{code}')
        self.text = "\n".join(lines) + "\n"

    def _number_of(self, escaped: str) -> int | None:
        """Return a file's index in `files`, or None if it is not one of the student's."""
        name = escaped.encode(self._encoding).decode("unicode_escape").encode("latin-1")
        path = Path(os.fsdecode(name.decode(errors="replace")))
        if len(self.files) == 1 and not name.isascii() and not path.exists():  # in Windows' code page
            path = Path(self.files[0].path)
        if not os.path.isfile(path) or any(path.is_relative_to(folder) for folder in self._supplied):
            return None
        if path.samefile(self.files[0].path):
            return 0
        self.files.append(SourceFile(str(path.resolve()), path.read_bytes().decode("utf-8-sig", "replace")))
        return len(self.files) - 1

    def with_headers(self, before: str, rewritten: str) -> bytes:
        """Put the headers back in a rewritten `text`, whose lines keep their numbers."""

        def headers(placeholder: re.Match[str]) -> str:
            next_line = rewritten.count("\n", 0, placeholder.start()) + 2
            return "".join(self._headers[int(placeholder[1])]) + f'# {next_line} "{COPY_NAME}"'

        return f'{before}\n# 1 "{COPY_NAME}"\n{_PLACEHOLDER.sub(headers, rewritten)}'.encode(self._encoding)


def parse(source: str, is_c: bool) -> Node:
    grammar = tree_sitter_c if is_c else tree_sitter_cpp
    return Parser(Language(grammar.language())).parse(source.encode()).root_node


def text(node: Node | None) -> str:
    """Return a node's source on one line."""
    return (node.text or b"").decode().replace("\n", " ") if node else ""


def words(node: Node | None) -> list[str]:
    return _WORD.findall(text(node))


def part(node: Node, field: str) -> Node:
    """Return a child that the grammar requires, or the node itself where a syntax error has lost it."""
    return node.child_by_field_name(field) or node


def operator(node: Node) -> str:
    return text(node.child_by_field_name("operator"))


def descendants(root: Node, *types: str) -> Iterator[Node]:
    """Yield the nodes of those types under a node, itself included, in the order of the source."""
    waiting = [root]
    while waiting:
        node = waiting.pop()
        if node.type in types:
            yield node
        waiting += reversed(node.named_children)


def is_pure(node: Node) -> bool:
    """Whether an expression can safely be evaluated a second time."""
    return not any(descendants(node, *_SIDE_EFFECTS))


def is_misread(node: Node) -> bool:
    """Whether the parser failed on it. In a call's arguments, as on `long(x)`, that does no harm."""
    if not node.has_error or node.type == "argument_list":
        return False
    return node.is_error or node.is_missing or any(map(is_misread, node.children))


def without_parentheses(node: Node) -> Node:
    while node.type == "parenthesized_expression" and node.named_child_count == 1:
        node = node.named_children[0]
    return node


class Declared(NamedTuple):
    name: str
    rank: int  # how many indexes it has, if it is an array
    is_function: bool
    has_value: bool


def declared_by(declaration: Node, variables: Container[str] = ()) -> Iterator[Declared]:
    """Yield what a declaration, a parameter or the head of a range `for` declares.

    `vector<int> d(n)` reads as a function, unless `n` is among the variables.
    """
    for node in declaration.children_by_field_name("declarator"):
        arguments = words(node.child_by_field_name("parameters"))
        is_constructed = bool(arguments) and arguments[0] in variables
        has_value, around = is_constructed or node.type == "init_declarator", []
        while node.type.endswith("declarator") and node.type != "structured_binding_declarator":
            if not node.named_children:  # it has no name
                break
            around.append(node.type)
            node = node.child_by_field_name("declarator") or node.named_children[-1]
        rank = next(
            (at for at, each in enumerate(reversed(around)) if each != "array_declarator"), len(around)
        )
        for name in node.named_children if node.type == "structured_binding_declarator" else [node]:
            if name.type in ("identifier", "field_identifier"):
                is_function = around[-1:] == ["function_declarator"] and not is_constructed
                yield Declared(text(name), rank, is_function, has_value)


def has_specifier(declaration: Node, *keywords: str) -> bool:
    return any(text(child) in keywords for child in declaration.children if child.child_count <= 1)


def parameters(function: Node) -> list[Node]:
    lists = descendants(function.child_by_field_name("declarator") or function, "parameter_list")
    found = next(lists, None) if function.child_by_field_name("declarator") else None
    return [each for each in found.named_children if "variadic" not in each.type] if found else []


def function_name(function: Node) -> str:
    declarator = next(descendants(part(function, "declarator"), "function_declarator"), None)
    return text(declarator and part(declarator, "declarator")).rpartition("::")[2].strip()


def method_call(node: Node) -> tuple[Node, str, list[Node]] | None:
    """Return the object, the method and the arguments of a call such as `q.push(v)`."""
    function = part(node, "function")
    if node.type != "call_expression" or function.type != "field_expression":
        return None
    return part(function, "argument"), text(part(function, "field")), part(node, "arguments").named_children


class Cell(NamedTuple):
    """`table[a][b].field` taken apart. `table->field` has no indexes."""

    table: Node
    rows: list[Node]  # what each index is applied to: `table`, `table[a]`
    indexes: list[Node]
    field: str


def cell_of(node: Node) -> Cell | None:
    field = ""
    if node.type == "field_expression":
        field, is_arrow, node = text(part(node, "field")), operator(node) == "->", part(node, "argument")
        if is_arrow:
            return None if node.type == "this" else Cell(node, [], [], field)
    rows: list[Node] = []
    indexes: list[Node] = []
    while subscript := _subscript(node):
        node, index = subscript
        rows.insert(0, node)
        indexes.insert(0, index)
    is_table = is_pure(node) and node.type in ("identifier", "field_expression", "parenthesized_expression")
    return Cell(node, rows, indexes, field) if indexes and is_table else None


def _subscript(node: Node) -> tuple[Node, Node] | None:
    if node.type == "subscript_expression":
        index = node.child_by_field_name("index")  # as the grammar of C has it
        indexes = [index] if index else part(node, "indices").named_children
        return (part(node, "argument"), indexes[0]) if len(indexes) == 1 else None
    call = method_call(node)
    is_at = call and call[1] == "at" and len(call[2]) == 1 and operator(part(node, "function")) == "."
    return (call[0], call[2][0]) if call and is_at else None


def root_name(node: Node) -> str:
    """Return the variable that holds `a[i].x`, or nothing if it is reached through a pointer."""
    while node.type == "subscript_expression" or (node.type == "field_expression" and operator(node) == "."):
        node = part(node, "argument")
    return text(node) if node.type == "identifier" else ""


class Counters(NamedTuple):
    """The names that the program steps outside the head of a `for`, as it does the ends of a queue."""

    rising: set[str]
    falling: set[str]


def counters(root: Node) -> Counters:
    heads = (loop.child_by_field_name("update") for loop in descendants(root, "for_statement"))
    changes = ("update_expression", "assignment_expression")
    in_heads = {node.id for head in heads if head for node in descendants(head, *changes)}
    found = Counters(set(), set())
    for node in descendants(root, *changes):
        target = words(node.child_by_field_name("argument") or node.child_by_field_name("left"))[-1:]
        sign = operator(node)[:1]
        if sign == "=" and target:  # rear = (rear + 1) % SIZE
            step = re.search(rf"\b{target[0]}\W*?([-+])\s*1\b", text(part(node, "right")))
            sign = step[1] if step else ""
        elif node.type == "assignment_expression" and text(part(node, "right")) != "1":
            continue
        if node.id not in in_heads and sign in ("+", "-"):
            (found.rising if sign == "+" else found.falling).update(target)
    return found
