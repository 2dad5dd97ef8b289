"""GraphML, with the labels and positions of yEd and Gephi."""

from dataclasses import dataclass, field
from xml.parsers.expat import errors

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from visualizer import limits
from visualizer.errors import PuzzleError
from visualizer.formats.builder import GraphBuilder, check_counts, check_marks
from visualizer.formats.source import CHUNK, Source
from visualizer.formats.text import quoted
from visualizer.i18n import Message
from visualizer.model.puzzle import Puzzle

_DEFAULTS = {"directed": True, "undirected": False}
_TRUTH = {"true": True, "1": True, "false": False, "0": False}


@dataclass
class _Vertex:
    id: str
    data: dict[str, str] = field(default_factory=dict)


def read(source: Source) -> list[Puzzle]:
    check_marks(source, vertex=r"<node\s", edge=r"<edge\s")
    reader = _Reader(source)
    text = source.text.lstrip()  # XML allows nothing before its declaration, but people paste blank lines
    try:
        for start in range(0, len(text), CHUNK):
            # Spaces from a web page or a Chinese keyboard are no spaces to XML.
            reader.parser.feed(text[start : start + CHUNK].replace("\xa0", " ").replace("\u3000", " "))
        reader.parser.close()
    except ParseError as error:
        message = Message(
            "this is not well-formed XML ({cause}). Check the tags and quotes here.",
            cause=errors.messages[error.code],
        )
        raise PuzzleError(message, *reader.place(*error.position)) from None
    except DefusedXmlException:
        message = Message(
            "XML entities are not allowed, since they can fetch files or grow without end. Remove them."
        )
        raise source.error(message, max(source.text.find("<!ENTITY"), 0)) from None
    if not reader.graphs:
        raise source.error_at_end(
            Message("there is no <graph> in this file. Add one, with its nodes and edges.")
        )
    return reader.graphs


class _Reader:
    """The parser's target. Nested graphs are flattened, and each outer one is a case."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.parser = DefusedXMLParser(target=self)
        self.expat = self.parser.parser
        self.graphs: list[Puzzle] = []
        self.first_line, self.first_column = source.place(len(source.text) - len(source.text.lstrip()))
        self.keys: dict[str, str] = {}
        self.open: list[tuple[str, dict[str, str]]] = []
        self.text: list[str] = []
        self.directions: list[bool | None] = []
        self.vertices: list[_Vertex] = []
        self.builder = GraphBuilder(source)
        self.edges: list[tuple[str, str, bool | None, tuple[int, int]]] = []

    def place(self, line: int, column: int) -> tuple[int, int]:
        return line + self.first_line - 1, column + (self.first_column if line == 1 else 1)

    def _here(self) -> tuple[int, int]:
        return self.place(self.expat.CurrentLineNumber, self.expat.CurrentColumnNumber)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition("}")[2].lower()
        attributes = {key.lower(): value for key, value in attributes.items()}
        parent = self.open[-1][0] if self.open else None
        self.open.append((tag, attributes))
        if tag in ("data", "nodelabel", "label.text"):
            self.text = []
        try:
            if len(self.open) > limits.NESTING:
                raise PuzzleError(self.source.too_deep(0).message)
            self._start(tag, attributes, parent)
        except PuzzleError as error:
            raise PuzzleError(error.message, *self._here()) from None

    def _start(self, tag: str, attributes: dict[str, str], parent: str | None) -> None:
        def required(name: str) -> str:
            if name not in attributes:
                raise PuzzleError(Message("this <{tag}> has no “{name}”. Add it.", tag=tag, name=name))
            return attributes[name]

        if parent is None and tag not in ("graphml", "graph"):
            raise PuzzleError(
                Message("this is {tag}, not GraphML. Export the graph as GraphML.", tag=quoted(f"<{tag}>"))
            )
        if tag == "key":
            self.keys[attributes.get("id", "")] = attributes.get(
                "attr.name", attributes.get("id", "")
            ).lower()
        elif tag == "graph":
            self.directions.append(_DEFAULTS.get(attributes.get("edgedefault", "").lower()))
        elif tag in ("node", "edge", "hyperedge") and not self.directions:
            if parent == "graphml":
                raise PuzzleError(Message("this <{tag}> is outside any <graph>. Move it inside.", tag=tag))
        elif tag == "node" and parent == "graph":
            self.builder.declare(required("id"))
            self.vertices.append(_Vertex(attributes["id"]))
        elif tag == "edge":
            directed = _TRUTH.get(attributes.get("directed", "").lower(), self.directions[-1])
            self.edges.append((required("source"), required("target"), directed, self._here()))
            check_counts(0, len(self.edges))
        elif tag == "hyperedge":
            raise PuzzleError(
                Message("a hyperedge has no place in this search. Write it as edges of two ends.")
            )
        elif self.vertices and tag in ("geometry", "rectd") and self._owner() == "node":
            for axis, extent in (("x", "width"), ("y", "height")):
                try:
                    middle = float(attributes.get(axis, "")) + float(attributes.get(extent, 0)) / 2
                except ValueError:
                    return
                self.vertices[-1].data.setdefault(f"drawn {axis}", str(middle))

    def _owner(self) -> str | None:
        return next((tag for tag, _ in reversed(self.open) if tag in ("node", "edge", "graph")), None)

    def data(self, text: str) -> None:
        self.text.append(text)

    def end(self, _: str) -> None:
        tag, attributes = self.open.pop()
        parent = self.open[-1][0] if self.open else None
        if tag in ("data", "nodelabel", "label.text"):
            key = self.keys.get(attributes.get("key", ""), attributes.get("key", "").lower())
            text = "".join(self.text).strip()
            if self._owner() == "node" and self.vertices and text:
                self.vertices[-1].data.setdefault(key if tag == "data" else "drawn label", text)
            elif parent == "edge" and key == "weight":
                self.source.note_weights()
        elif tag == "node" and parent == "graph":
            self._describe(self.vertices.pop())
        elif tag == "graph":
            directed = self.directions.pop()
            if not self.directions:
                self._finish(directed)

    def _describe(self, vertex: _Vertex) -> None:
        data = vertex.data
        node = self.builder.vertex(
            vertex.id, data.get("drawn label") or data.get("label") or data.get("name")
        )
        self.builder.place(node, data.get("x"), data.get("y"), y_up=True)
        self.builder.place(node, data.get("drawn x"), data.get("drawn y"))

    def _finish(self, directed: bool | None) -> None:
        builder, place = self.builder, self._here()
        listed = bool(builder.nodes)
        is_marked = any(edge[2] for edge in self.edges)
        try:
            for tail, head, one_way, place in self.edges:  # noqa: B007
                if listed:
                    tail, head = builder.known(tail), builder.known(head)
                # Beside edges that are marked as directed, an unmarked one goes both ways.
                builder.edge(tail, head, bool(one_way) if is_marked else one_way)
            self.graphs.append(builder.graph(builder.direction(directed, False)))
        except PuzzleError as error:
            raise PuzzleError(error.message, *place) from None
        self.builder, self.edges = GraphBuilder(self.source), []

    def close(self) -> None:
        """The parser asks for a result, but `graphs` holds it."""
