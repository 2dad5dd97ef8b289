"""The files that hold a graph, and the reading options that apply to one."""

from dataclasses import replace
from typing import TYPE_CHECKING

from visualizer.formats.graphs.signatures import detect_first_word, detect_keyword
from visualizer.formats.registry import Detector, Evidence, Format, lazy
from visualizer.i18n import Message

if TYPE_CHECKING:
    from .rules import Graph  # it imports numpy, which the other kinds are solved without

_GRAPHS = "visualizer.formats.graphs"
_TABLES = "visualizer.formats.tables"

FORMATS = {
    "edges": Format(Message("edge list"), f"{_TABLES}.edges", is_loose=True),
    "counted": Format(Message("counted edge list"), f"{_TABLES}.counted", is_loose=True),
    "csv": Format(Message("CSV or TSV"), f"{_TABLES}.edges", is_loose=True),
    "adjacency": Format(Message("adjacency list"), f"{_TABLES}.adjacency", is_loose=True),
    "matrix": Format(Message("adjacency matrix"), f"{_TABLES}.matrix"),
    "classic": Format(Message("classic graph file"), f"{_TABLES}.counted", function="read_classic"),
    "literal": Format(Message("Python or JSON literal"), f"{_GRAPHS}.literal"),
    "json": Format(Message("node-link JSON"), f"{_GRAPHS}.node_link"),
    "dot": Format(Message("DOT"), f"{_GRAPHS}.dot"),
    "mermaid": Format(Message("Mermaid flowchart"), f"{_GRAPHS}.mermaid"),
    "graphml": Format(Message("GraphML"), f"{_GRAPHS}.graphml"),
    "gml": Format(Message("GML"), f"{_GRAPHS}.gml"),
    "pajek": Format(Message("Pajek"), f"{_GRAPHS}.pajek"),
    "dimacs": Format(Message("DIMACS"), f"{_GRAPHS}.dimacs"),
    "rooms": Format(Message("thin-wall maze"), f"{_GRAPHS}.rooms"),
}

DETECTORS = [
    Detector(Evidence.FIRST_WORD, detect_first_word),
    Detector(Evidence.KEYWORD, detect_keyword),
    Detector(Evidence.DRAWING, lazy(f"{_GRAPHS}.rooms", "detect")),
    Detector(Evidence.LAYOUT, lazy(f"{_TABLES}.detection", "detect_layout")),
    Detector(Evidence.ROWS, lazy(f"{_TABLES}.detection", "detect_rows")),
]


def _with_direction(graph: "Graph", directed: bool) -> "Graph":
    return replace(graph, directed=directed)


def _with_order(graph: "Graph", order: str) -> "Graph":
    from visualizer.formats.builder import check_order

    return replace(graph, order=check_order(order))


OPTIONS = {"directed": _with_direction, "order": _with_order}
