"""The formats of a graph, each with its reader, and the detectors that recognise them."""

from typing import TYPE_CHECKING

from visualizer.formats.registry import Detector, Format, FormatSign
from visualizer.formats.signatures import detect_first_word, detect_keyword
from visualizer.i18n import Message
from visualizer.model.kind import lazy_modules

if TYPE_CHECKING:
    from . import (
        adjacency,
        counted,
        detection,
        dimacs,
        dot,
        edges,
        gml,
        graphml,
        literal,
        matrix,
        mermaid,
        node_link,
        pajek,
        rooms,
    )
else:
    adjacency, counted, detection, edges, matrix = lazy_modules(
        __name__, "adjacency counted detection edges matrix"
    )
    dimacs, dot, gml, graphml, literal = lazy_modules(__name__, "dimacs dot gml graphml literal")
    mermaid, node_link, pajek, rooms = lazy_modules(__name__, "mermaid node_link pajek rooms")

FORMATS: dict[str, Format] = {
    "edges": Format(Message("edge list"), lambda source: edges.read(source), is_loose=True),
    "counted": Format(Message("counted edge list"), lambda source: counted.read(source), is_loose=True),
    "csv": Format(Message("CSV or TSV"), lambda source: edges.read(source), is_loose=True),
    "adjacency": Format(Message("adjacency list"), lambda source: adjacency.read(source), is_loose=True),
    "matrix": Format(Message("adjacency matrix"), lambda source: matrix.read(source)),
    "classic": Format(Message("classic graph file"), lambda source: counted.read_classic(source)),
    "literal": Format(Message("Python or JSON literal"), lambda source: literal.read(source)),
    "json": Format(Message("node-link JSON"), lambda source: node_link.read(source)),
    "dot": Format(Message("DOT"), lambda source: dot.read(source)),
    "mermaid": Format(Message("Mermaid flowchart"), lambda source: mermaid.read(source)),
    "graphml": Format(Message("GraphML"), lambda source: graphml.read(source)),
    "gml": Format(Message("GML"), lambda source: gml.read(source)),
    "pajek": Format(Message("Pajek"), lambda source: pajek.read(source)),
    "dimacs": Format(Message("DIMACS"), lambda source: dimacs.read(source)),
    "rooms": Format(Message("thin-wall maze"), lambda source: rooms.read(source)),
}

DETECTORS: list[Detector] = [
    Detector(FormatSign.OPTIONS, lambda source: rooms.detect(source)),
    Detector(FormatSign.FIRST_WORD, detect_first_word),
    Detector(FormatSign.KEYWORD, detect_keyword),
    Detector(FormatSign.DRAWING, lambda source: rooms.detect(source)),
    Detector(FormatSign.LAYOUT, lambda source: detection.detect_layout(source)),
    Detector(FormatSign.ROWS, lambda source: detection.detect_rows(source)),
]
