"""Reads Graphviz's DOT language, by recursive descent."""

import html
import re
from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

from visualizer import limits
from visualizer.errors import PuzzleError
from visualizer.formats.checks import check_counts, check_marks
from visualizer.formats.source import Source
from visualizer.formats.text import narrow, narrow_digits, quoted
from visualizer.i18n import Message
from visualizer.model.puzzle import Puzzle

from ..rules import check_order
from .builder import GraphBuilder

_STRING = r'"(?:[^"\\]|\\[\s\S])*+"'
_HTML = r"<(?:[^<>]|<(?:[^<>]|<[^<>]*+>)*+>)*+>"
_COMMENT = r"//.*|#.*|/\*[\s\S]*?\*/"
_ID = rf"-?[\w.\x80-\U0010ffff]++|{_STRING}(?:\s*\+\s*{_STRING})*+|{_HTML}"
_SPACE = rf"[ \t\n\f\v]++|{_COMMENT}"
_GAP = f"(?:{_SPACE})*+"
# A list of attributes is one token, since lists are most of a large file and few of them matter.
_TOKEN = re.compile(
    rf"{_GAP}(?:(?P<link>->|--)|(?P<setting>(?:{_ID}){_GAP}={_GAP}(?:{_ID}))|(?P<id>{_ID})"
    rf"|(?P<attributes>\[{_GAP}(?:(?:{_ID}){_GAP}(?:={_GAP}(?:{_ID}))?(?:[,;]|{_SPACE})*+)*+\])"
    r"|(?P<sign>/\*|.)|(?P<end>\Z))"
)
_KEYWORDS = ("strict", "graph", "digraph", "subgraph", "node", "edge")
_ATTRIBUTE = re.compile(rf"{_COMMENT}|({_ID})(?:{_GAP}={_GAP}({_ID}))?")
_OUTSIDE_STRINGS = re.compile(rf"{_STRING}|{_HTML}|{_COMMENT}|([\xa0\u200b\u3000\ufeff\uff01-\uff5e“”])")
_WIDE_SYNTAX = r"[｛｝]|－[－>＞]|-＞|［\w+ *[=＝]|[；，](\s|$)|[\w\"]］"
_EDGE_MARK = r'-[->] *+"?+([\w.][\w. ]*+(?=")|[\w.]++)'
_ESCAPED = {'"': '"', "\\": "\\", "\n": ""}
_LINE_BREAKS = {"n": "\n", "l": "\n", "r": "\r"}

Attributes = dict[str, str]  # the values are tokens, with their quotes


class _Scope(NamedTuple):
    """A graph or subgraph: its attributes, those that its new vertices and edges get, and its vertices."""

    graph: Attributes
    node: Attributes
    edge: Attributes
    members: dict[str, None]


def read(source: Source) -> Iterator[Puzzle]:
    check_marks(source, edge=_EDGE_MARK)
    parser = _DotParser(source)
    yield parser.graph()
    while parser.kind != "end":
        yield parser.graph()


def _tidy(text: str) -> str:
    """Narrow full-width signs if the syntax itself was typed in them. Otherwise they are part of a name."""
    if text.isascii():
        return text
    is_wide = re.search(_WIDE_SYNTAX, re.sub(f"{_STRING}|{_COMMENT}", '"', text))

    def plain(match: re.Match[str]) -> str:
        if not match[1]:
            return match[0]
        sign = '"' if match[1] in "“”" else narrow(match[1]) if is_wide else narrow_digits(match[1])
        return sign if sign in ' "{}[];,=:->0123456789' else match[1]

    return _OUTSIDE_STRINGS.sub(plain, text)


def _text(token: str, escapes: dict[str, str] | None = None) -> str:
    """Return what an ID stands for."""
    if token[0] != '"':
        return token[1:-1] if token[0] == "<" else token
    if "\\" not in token and token.count('"') == 2:
        return token[1:-1]
    known = _ESCAPED | (escapes or {})
    joined = "".join(part[1:-1] for part in re.findall(_STRING, token))
    return re.sub(r"\\([\s\S])", lambda match: known.get(match[1], match[0]), joined)


def _label(token: str, **escapes: str) -> str:
    """Return the text of a label, which may hold entities, escapes such as \\N, or HTML."""
    text = re.sub("<[^<>]*>", " ", token[1:-1]) if token[0] == "<" else _text(token, _LINE_BREAKS | escapes)
    return re.sub(r"&#?\w{1,32};", lambda entity: html.unescape(entity[0]), text) if "&" in text else text


def _attributes(text: str) -> Attributes:
    return {_text(key).lower(): value or "true" for key, value in _ATTRIBUTE.findall(text) if key}


class _DotParser:
    """Parses DOT. It stands at one token, whose `kind` is a group of `_TOKEN`, a keyword or a sign."""

    def __init__(self, source: Source) -> None:
        self.source, self._tokens = source, _TOKEN.finditer(_tidy(source.text))
        self._advance()

    def _advance(self) -> None:
        match = next(self._tokens)
        group = match.lastgroup or "end"
        self.text, self.offset = match[group], match.start(group)
        self.kind = self.text.lower() if group == "sign" or self.text.lower() in _KEYWORDS else group

    def _accept(self, *kinds: str) -> str:
        """Pass the token and return its text, if it is of such a kind."""
        text = self.text if self.kind in kinds else ""
        if text:
            self._advance()
        return text

    def _expect(self, *kinds: str) -> str:
        if text := self._accept(*kinds):
            return text
        raise self._unexpected()

    def _unexpected(self) -> PuzzleError:
        if self.kind == "end":
            return self.source.error_at_end(
                Message("the graph is not finished. Close each bracket and brace.")
            )
        if self.kind in ('"', "/*"):
            return self.source.unclosed(self.kind, self.kind[::-1], self.offset)
        message = Message(
            "DOT does not allow {text} here. Put it in quotes if it is part of a name, or else remove it.",
            text=quoted(self.text),
        )
        if self.kind == "[":
            message = Message(
                'these attributes are not well-formed. Write them like [color=red, label="a b"].'
            )
        return self.source.error(message, self.offset)

    def graph(self) -> Puzzle:
        self._builder, self._vertices = GraphBuilder(self.source), dict[str, Attributes]()
        self._subgraphs: dict[str, dict[str, None]] = {}
        scope, offset = _Scope({}, {}, {}, {}), self.offset
        with self._builder as builder:
            self._accept("strict")
            self._directed = self._expect("graph", "digraph").lower() == "digraph"
            self._accept("id")
            self._block(scope, 1)
            self._accept(";")
            for name, attributes in self._vertices.items():
                self._describe(name, attributes)
            builder.offset = offset
            said = {key: value for key, value in scope.graph.items() if value[0] != "<"}
            start, goal = (_text(said[key]) if key in said else None for key in ("bfs_start", "bfs_goal"))
            order = check_order(_text(said.get("bfs_order", "ascending")))
            title, note = _label(said.get("label", '""')), _text(said.get("comment", '""'), _LINE_BREAKS)
            return builder.graph(self._directed, start, goal, order=order, title=title, note=note)

    def _block(self, scope: _Scope, depth: int) -> None:
        if depth > limits.NESTING:
            raise self.source.too_deep(self.offset)
        self._expect("{")
        while not self._accept("}"):
            if keyword := self._accept("graph", "node", "edge"):
                defaults = _attributes(self._expect("attributes")) | self._more_attributes()
                getattr(scope, keyword.lower()).update(defaults)
            elif setting := self._accept("setting"):
                scope.graph.update(_attributes(setting))
            elif not self._accept(";"):
                self._chain(scope, depth)

    def _more_attributes(self) -> Attributes:
        attributes: Attributes = {}
        while text := self._accept("attributes"):
            attributes |= _attributes(text)
        return attributes

    def _chain(self, scope: _Scope, depth: int) -> None:
        builder, is_subgraph = self._builder, self.kind != "id"
        ends, links = [self._end(scope, depth)], []
        while link := self._accept("link"):
            links.append(link)
            ends.append(self._end(scope, depth))
        attributes = self._more_attributes()
        if not links:
            for name in () if is_subgraph else ends[0]:
                self._vertices[name].update(attributes)
            return
        attributes = scope.edge | attributes
        if "weight" in attributes:
            self.source.note_weights()
        if "dir" in attributes and _text(attributes["dir"]) != ("forward" if self._directed else "none"):
            self.source.note(Message("“dir” only changes how Graphviz draws an arrow, so it is ignored."))
        label = attributes.get("label") or attributes.get("xlabel")
        for link, (tails, heads) in zip(links, pairwise(ends), strict=True):
            check_counts(0, len(builder.tails) + len(tails) * len(heads))
            for tail, head in product(tails, heads):
                if label:
                    builder.edge_labels[len(builder.tails)] = _label(
                        label, T=tail, H=head, E=tail + link + head
                    )
                builder.edge(tail, head, link == "->")

    def _end(self, scope: _Scope, depth: int) -> list[str]:
        """Read the vertices on one side of a link: a subgraph, or names between commas."""
        members: dict[str, None] = {}
        if self.kind in ("subgraph", "{"):
            if self._accept("subgraph") and (name := self._accept("id")):
                members = self._subgraphs.setdefault(_text(name), {})  # it may be opened again
            self._block(_Scope({}, dict(scope.node), dict(scope.edge), members), depth + 1)
        else:
            while not members or self._accept(","):
                self._builder.offset, name = self.offset, _text(self._expect("id"))
                if name not in self._vertices:
                    self._builder.vertex(name)
                    self._vertices[name] = dict(scope.node)
                members[name] = None
                while self._accept(":"):
                    self._expect("id")  # a port
        scope.members.update(members)
        return list(members)

    def _describe(self, name: str, attributes: Attributes) -> None:
        label = None
        if token := attributes.get("label"):
            label, is_record = _label(token, N=name), "record" in attributes.get("shape", "").lower()
            label = "" if token[0] == "<" or (is_record and re.search("[|{<]", label)) else label
        x, y, *_ = *_text(attributes.get("pos", '""')).rstrip("!").split(","), None
        self._builder.place(self._builder.vertex(name, label), x, y, y_up=True)
