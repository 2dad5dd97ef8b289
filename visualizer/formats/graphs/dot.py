"""Graphviz's DOT language."""

import html
import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise, product
from typing import Any, NamedTuple

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from visualizer import limits
from visualizer.formats.builder import GraphBuilder, check_counts, check_marks, check_order
from visualizer.formats.source import Source
from visualizer.formats.text import narrow, quoted
from visualizer.i18n import Message
from visualizer.model.puzzle import Puzzle

_STRING = r'"(?:[^"\\]|\\[\s\S])*+"'
_HTML = r"<(?:[^<>]|<(?:[^<>]|<[^<>]*+>)*+>)*+>"
_COMMENT = r"\/\/.*|#.*|\/\*[\s\S]*?\*\/"
_WORD = r"-?[\w.\x80-\U0010ffff]++"
_STRINGS = rf"{_STRING}(?:\s*\+\s*{_STRING})*+"
_ID = f"{_WORD}|{_STRINGS}|{_HTML}"
_SPACE = rf"[ \t\n\f\v]++|{_COMMENT}"
_GAP = f"(?:{_SPACE})*+"
# A list of attributes is one token, since lists are most of a large file and few of them matter.
_GRAMMAR = rf"""
    start: graph+
    graph: _STRICT? (GRAPH | DIGRAPH) ID? OPEN (chain | defaults | setting | ";")* "}}" ";"?
    chain: (nodes | subgraph) (LINK (nodes | subgraph))* ATTRIBUTES*
    ?nodes: ID port? ("," ID port?)*
    port: ":" ID (":" ID)?
    subgraph: (_SUBGRAPH ID?)? OPEN (chain | defaults | setting | ";")* "}}"
    defaults: (GRAPH | NODE | EDGE) ATTRIBUTES+
    setting: ID "=" ID

    _STRICT: "strict"i
    _SUBGRAPH: "subgraph"i
    GRAPH: "graph"i
    DIGRAPH: "digraph"i
    NODE: "node"i
    EDGE: "edge"i
    OPEN: "{{"
    LINK: "->" | "--"
    ATTRIBUTES: /\[{_GAP}(?:(?:{_ID}){_GAP}(?:={_GAP}(?:{_ID}))?(?:[,;]|{_SPACE})*+)*+\]/
    ID: /{_ID}/i
    %ignore /{_SPACE}/
"""
_OUTSIDE_STRINGS = re.compile(
    rf"{_STRING}|{_HTML}|{_COMMENT}|(\{{)|(\}})|([\xa0\u200b\u3000\ufeff\uff01-\uff5e“”])|(\"|\/\*)"
)
_ATTRIBUTE = re.compile(rf"{_COMMENT}|({_ID})(?:{_GAP}={_GAP}({_ID}))?")
_EDGE_MARK = r'-[->] *+"?+([\w.][\w. ]*+(?=")|[\w.]++)'
_HTML_TAG = re.compile(r"<[^<>]*>")
_ESCAPED = {'"': '"', "\\": "\\", "\n": ""}
_LINE_BREAKS = {"n": "\n", "l": "\n", "r": "\r"}


class _Scope(NamedTuple):
    """The attributes of a graph or subgraph, those that its new vertices and edges get, and its vertices."""

    settings: dict[str, str]
    defaults: dict[str, str]
    edge_defaults: dict[str, str]
    members: dict[str, None]


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", lexer="basic", maybe_placeholders=False)


def read(source: Source) -> list[Puzzle]:
    check_marks(source, edge=_EDGE_MARK)
    try:
        tree = _parser().parse(_checked(source))
    except UnexpectedInput as error:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            raise source.error_at_end(
                Message("the graph is not finished. Close each bracket and brace.")
            ) from None
        offset = error.pos_in_stream or 0
        found = error.token if isinstance(error, UnexpectedToken) else source.text[offset]
        if found == "[":
            message = Message(
                'these attributes are not well-formed. Write them like [color=red, label="a b"].'
            )
            raise source.error(message, offset) from None
        message = Message(
            "DOT does not allow {text} here. Put it in quotes if it is part of a name, or else remove it.",
            text=quoted(found),
        )
        raise source.error(message, offset) from None
    return [_Reader(source).graph(graph) for graph in tree.children]


def _checked(source: Source) -> str:
    """The text with full-width signs narrowed outside its strings, if it is not nested too deep."""
    depth = 0

    def look_at(match: re.Match[str]) -> str:
        nonlocal depth
        depth += (match.lastindex == 1) - (match.lastindex == 2)
        if depth > limits.NESTING:
            raise source.too_deep(match.start())
        if match[4]:
            raise source.unclosed(match[4], "*/" if match[4] == "/*" else match[4], match.start())
        if not match[3]:
            return match[0]
        sign = '"' if match[3] in "“”" else narrow(match[3])
        return sign if sign in ' "{}[];,=:->0123456789' else match[3]

    return _OUTSIDE_STRINGS.sub(look_at, source.text)


def _text(token: str, escapes: dict[str, str] | None = None) -> str:
    """What an ID stands for. A label has further `escapes`."""
    if token[0] != '"':
        return token[1:-1] if _is_html(token) else str(token)
    if "\\" not in token and token.count('"') == 2:
        return token[1:-1]
    known = _ESCAPED | (escapes or {})
    joined = "".join(part[1:-1] for part in re.findall(_STRING, token))
    return re.sub(r"\\([\s\S])", lambda match: known.get(match[1], match[0]), joined)


def _is_html(token: str) -> bool:
    return token[0] == "<"


def _edge_label(token: str, tail: str, link: str, head: str) -> str:
    if _is_html(token):
        return html.unescape(_HTML_TAG.sub(" ", _text(token)))
    return _text(token, _LINE_BREAKS | {"T": tail, "H": head, "E": tail + link + head})


def _is_subgraph(end: Any) -> bool:
    return isinstance(end, Tree) and end.data == "subgraph"


def _attributes(lists: list[Token]) -> dict[str, str]:
    pairs = (pair for text in lists for pair in _ATTRIBUTE.findall(text))
    return {_text(key).lower(): value or "true" for key, value in pairs if key}


class _Reader:
    def __init__(self, source: Source) -> None:
        self.builder = GraphBuilder(source)
        self.attributes: dict[str, dict[str, str]] = {}
        self.subgraphs: dict[str, dict[str, None]] = {}
        self.directed = False

    def graph(self, tree: Any) -> Puzzle:
        keyword = tree.children[0]
        self.directed = keyword.type == "DIGRAPH"
        with self.builder as builder:
            scope = _Scope({}, {}, {}, {})
            self._statements(tree, scope)
            self._describe_vertices()
            builder.offset = keyword.start_pos
            said = {
                key: _text(value, _LINE_BREAKS)
                for key, value in scope.settings.items()
                if not _is_html(value)
            }
            start, goal = (
                _text(scope.settings[key]) if key in said else None for key in ("bfs_start", "bfs_goal")
            )
            order = check_order(said.get("bfs_order", "ascending"))
            return builder.graph(
                self.directed,
                start,
                goal,
                order=order,
                title=said.get("label", ""),
                note=said.get("comment", ""),
            )

    def _statements(self, tree: Any, scope: _Scope) -> None:
        for statement in tree.children:
            if not isinstance(statement, Tree):
                continue
            parts: list[Any] = statement.children
            if statement.data == "chain":
                self._chain(parts, scope)
            elif statement.data == "setting":
                scope.settings[_text(parts[0]).lower()] = parts[1]
            elif parts[0].type == "EDGE":
                scope.edge_defaults.update(_attributes(parts[1:]))
                self._note_edge(scope.edge_defaults)
            else:
                (scope.defaults if parts[0].type == "NODE" else scope.settings).update(_attributes(parts[1:]))

    def _chain(self, parts: list[Any], scope: _Scope) -> None:
        last = max(index for index, part in enumerate(parts) if isinstance(part, Tree) or part.type == "ID")
        parts, attributes = parts[: last + 1], _attributes(parts[last + 1 :])
        ends = [list(self._members(end, scope)) for end in parts[::2]]
        if len(ends) == 1:
            for name in ends[0] if not _is_subgraph(parts[0]) else ():
                self.attributes[name].update(attributes)
            return
        self._note_edge(attributes)
        attributes = scope.edge_defaults | attributes
        label = attributes.get("label") or attributes.get("xlabel")
        for link, (tails, heads) in zip(parts[1::2], pairwise(ends), strict=True):
            self.builder.offset = link.start_pos
            check_counts(0, len(self.builder.tails) + len(tails) * len(heads))
            for tail, head in product(tails, heads):
                if label:
                    self.builder.edge_labels[len(self.builder.tails)] = _edge_label(label, tail, link, head)
                self.builder.edge(tail, head, link == "->")

    def _members(self, end: Any, scope: _Scope) -> Iterator[str]:
        if _is_subgraph(end):
            # A subgraph that is opened again still has its earlier vertices.
            name = end.children[0]
            members = {} if name.type == "OPEN" else self.subgraphs.setdefault(_text(name), {})
            self._statements(end, _Scope({}, dict(scope.defaults), dict(scope.edge_defaults), members))
            scope.members.update(members)
            yield from members
            return
        for token in end.children if isinstance(end, Tree) else [end]:
            if isinstance(token, Token):
                name = _text(token)
                if name not in self.attributes:
                    self.builder.offset = token.start_pos or 0
                    self.builder.vertex(name)
                    self.attributes[name] = dict(scope.defaults)
                scope.members[name] = None
                yield name

    def _note_edge(self, attributes: dict[str, str]) -> None:
        if "weight" in attributes:
            self.builder.source.note_weights()
        if "dir" in attributes and _text(attributes["dir"]) != ("forward" if self.directed else "none"):
            self.builder.source.note(
                Message("“dir” only changes how Graphviz draws an arrow, so it is ignored.")
            )

    def _describe_vertices(self) -> None:
        for name, attributes in self.attributes.items():
            label = None
            if token := attributes.get("label"):
                record = "shape" in attributes and _text(attributes["shape"]).lower().endswith("record")
                text = _text(token, _LINE_BREAKS | {"N": name})
                label = "" if _is_html(token) or (record and re.search("[|{<]", text)) else text
            node = self.builder.vertex(name, label)
            place = _text(attributes["pos"]).rstrip("!").split(",") if "pos" in attributes else []
            if len(place) > 1:
                self.builder.place(node, place[0], place[1], y_up=True)
