"""Reads GraphML, with the labels and positions of yEd and Gephi. Nested graphs are flattened."""

import re
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers.expat import errors

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from visualizer import limits
from visualizer.errors import PuzzleError
from visualizer.formats.checks import check_marks
from visualizer.formats.source import CHUNK, Case, Source, read_case
from visualizer.formats.text import quoted
from visualizer.i18n import Message
from visualizer.model.puzzle import Puzzle

from .builder import GraphBuilder, number

_DEFAULTS = {"directed": True, "undirected": False}
_TRUTH = {"true": True, "1": True, "false": False, "0": False}
# XML allows nothing before its declaration, but people paste blank lines there.
_DECLARATION = r"\A\s*<\?xml[^>]*>"


class _PlacedTree(TreeBuilder):
    """Builds a tree with lower-case names and no namespaces, and keeps the place of each element."""

    def __init__(self, source: Source) -> None:
        super().__init__()
        self.source, self.places, self._depth = source, dict[Element, tuple[int, int]](), 0
        self.parser = DefusedXMLParser(target=self)

    def start(self, tag: Any, attributes: dict[Any, Any], /) -> Element:
        lower_case = {key.lower(): value for key, value in attributes.items()}
        element = super().start(tag.rpartition("}")[2].lower(), lower_case)
        self.places[element] = (
            self.parser.parser.CurrentLineNumber,
            self.parser.parser.CurrentColumnNumber + 1,
        )
        self._depth += 1
        if self._depth > limits.NESTING:
            raise self.error(self.source.too_deep(0).message, element)
        return element

    def end(self, tag: str, /) -> Element:
        self._depth -= 1
        return super().end(tag.rpartition("}")[2].lower())

    def error(self, message: Message, element: Element) -> PuzzleError:
        return PuzzleError(message, *self.places[element])

    def required(self, element: Element, name: str) -> str:
        if name not in element.attrib:
            raise self.error(
                Message("this <{tag}> has no “{name}”. Add it.", tag=element.tag, name=name), element
            )
        return element.attrib[name]

    def parse(self) -> Element:
        text = re.sub(_DECLARATION, lambda found: re.sub(".", " ", found[0]), self.source.text)
        try:
            for start in range(0, len(text), CHUNK):
                # Spaces from a web page or a Chinese keyboard are no spaces to XML.
                self.parser.feed(text[start : start + CHUNK].replace("\xa0", " ").replace("\u3000", " "))
            root: Element = self.parser.close()
        except ParseError as error:
            cause, (line, column) = errors.messages[error.code], error.position
            message = Message(
                "this is not well-formed XML ({cause}). Check the tags and quotes here.", cause=cause
            )
            raise PuzzleError(message, line, column + 1) from None
        except DefusedXmlException:
            message = Message(
                "XML entities are not allowed, since they can fetch files or grow without end. Remove them."
            )
            raise self.source.error(message, max(text.find("<!ENTITY"), 0)) from None
        return root


def read(source: Source) -> list[Case]:
    check_marks(source, vertex=r"<node\s", edge=r"<edge\s")
    tree = _PlacedTree(source)
    root = tree.parse()
    if root.tag not in ("graphml", "graph"):
        message = Message(
            "this is {tag}, not GraphML. Export the graph as GraphML.", tag=quoted(f"<{root.tag}>")
        )
        raise tree.error(message, root)
    for stray in root if root.tag == "graphml" else ():
        if stray.tag in ("node", "edge"):
            raise tree.error(
                Message("this <{tag}> is outside any <graph>. Move it inside.", tag=stray.tag), stray
            )
    for stray in root.iter("hyperedge"):
        raise tree.error(
            Message("a hyperedge has no place in this search. Write it as edges of two ends."), stray
        )
    graphs = [root] if root.tag == "graph" else root.findall("graph")
    if not graphs:
        raise source.error_at_end(
            Message("there is no <graph> in this file. Add one, with its nodes and edges.")
        )
    keys = {key.get("id", ""): key.get("attr.name", key.get("id", "")) for key in root.iter("key")}
    return [read_case(_graph, tree, graph, keys) for graph in graphs]


def _graph(tree: _PlacedTree, top: Element, keys: dict[str, str]) -> Puzzle:
    defaults = {graph: _DEFAULTS.get(graph.get("edgedefault", "").lower()) for graph in top.iter("graph")}
    edges = {
        edge: _TRUTH.get(edge.get("directed", "").lower(), default)
        for graph, default in defaults.items()
        for edge in graph.findall("edge")
    }
    with GraphBuilder(tree.source) as builder:
        for node in (node for graph in defaults for node in graph.findall("node")):
            builder.line, builder.column = tree.places[node]
            _add_vertex(builder, tree.required(node, "id"), node, _data(node, keys))
        name, is_marked = builder.known if builder.nodes else str, any(edges.values())
        for edge, one_way in edges.items():
            builder.line, builder.column = tree.places[edge]
            tail, head = tree.required(edge, "source"), tree.required(edge, "target")
            # Beside edges that are marked as directed, an unmarked one goes both ways.
            builder.edge(name(tail), name(head), bool(one_way) if is_marked else one_way)
            if len(edge) and "weight" in _data(edge, keys):
                tree.source.note_weights()
        builder.line, builder.column = tree.places[top]
        return builder.graph(builder.direction(defaults[top], False))


def _data(element: Element, keys: dict[str, str]) -> dict[str, str]:
    fields = {data.get("key", ""): (data.text or "").strip() for data in element.findall("data")}
    return {keys.get(key, key).lower(): text for key, text in fields.items()}


def _add_vertex(builder: GraphBuilder, name: str, node: Element, data: dict[str, str]) -> None:
    drawn = [part for field in node.findall("data") for part in field.iter()]
    labels = ["".join(part.itertext()).strip() for part in drawn if part.tag in ("nodelabel", "label.text")]
    vertex = builder.declare(name, next(filter(None, [*labels, data.get("label"), data.get("name")]), None))
    builder.place(vertex, data.get("x"), data.get("y"), y_up=True)
    for box in [part for part in drawn if part.tag in ("geometry", "rectd")][:1]:
        x, y, width, height = (number(box.get(key)) or 0 for key in ("x", "y", "width", "height"))
        builder.place(vertex, x + width / 2, y + height / 2)
