"""The formats that can be read. Each is a module with `read(source) -> list[Puzzle]`, imported on use."""

from importlib import import_module
from typing import NamedTuple

from visualizer.errors import PuzzleError
from visualizer.i18n import Message
from visualizer.model.puzzle import Puzzle

from .source import Source


class Format(NamedTuple):
    """`signature` is a pattern that gives the format away near the top of a file, if there is one."""

    label: Message
    module: str
    signature: str = ""

    def read(self, source: Source) -> list[Puzzle]:
        return list(import_module(f".{self.module}", __package__).read(source))


_DOT = r'\A(strict\s+)?(digraph( +\w+)? *$|(di)?graph\b\s*("[^"]*"|[\w.-]+)?\s*(/[/*].*\s*)?\{)'
_GRAPHML = r"\A<(\?xml|!--|!doctype|(\w+:)?(graphml|graph|gexf|html|svg)[\s/>])"
_TOML = (
    r"""^ *(format *= *["\d]|["']?kind["']? *= *["'“a-z]"""
    r"""|\[vertices\]|\[\[pause\]\]|(board|map) *= *("{3}|'{3}))"""
)
_GML = r'(^| )graph\s*\[\s*(#|\]\s*\Z|\Z|\w+\s*\[\s*[a-z]|\w+\s+[-\d"])'
_PAJEK = r"^ *\* ?(vertices|network|arcs|edges|arcslist|edgeslist)\b"
_DIMACS = (
    r"^ *p +(edges?|col|sp|max|min|asn|mat|tw) +\d+( +\d+| *$)|\A((c\b.*|p +\d+ +\d+ *)\n\s*)+[ea] +\d+ +\d"
)
_JSON = (
    r"""\A([\w ]+= *)?[\[{](?s:.*?)(\b(nodes|links|edges|elements)["']?\s*:\s*[\[{]"""
    r"""|\b(source|from)["']?\s*:\s*["'\d])"""
)
_LITERAL = (
    r"\A((input|输入) *: *|(\d+ *\n\s*)++)?[\[({]|^[\w :,.<>=\[\]]{1,120}=\s*([\w.]+\((\w+, *)?)?[\[({]"
    r"|^ *(\w+\.)?(array|add_edges_from)\(\[|= *dict\("
)
_MOVINGAI = r"\A(type +\w+\s+)?(height|width) +\d+\s+(height|width) +\d|^ *type +octile *$"

# Signatures are tried in this order.
FORMATS = {
    "dot": Format(Message("DOT"), "graphs.dot", _DOT),
    "graphml": Format(Message("GraphML"), "graphs.graphml", _GRAPHML),
    "toml": Format(Message("puzzle file"), "toml.reading", _TOML),
    "json": Format(Message("node-link JSON"), "graphs.node_link", _JSON),
    "gml": Format(Message("GML"), "graphs.gml", _GML),
    "pajek": Format(Message("Pajek"), "graphs.pajek", _PAJEK),
    "dimacs": Format(Message("DIMACS"), "graphs.dimacs", _DIMACS),
    "literal": Format(Message("Python or JSON literal"), "graphs.literal", _LITERAL),
    "maze": Format(Message("maze"), ".kinds.maze.reader", _MOVINGAI),
    "classic": Format(Message("classic graph file"), "tables.classic"),
    "bubbles": Format(Message("bubble board"), ".kinds.bubbles.reader"),
    "city": Format(Message("city map"), ".kinds.city.reader"),
    "edges": Format(Message("edge list"), "tables.edges"),
    "counted": Format(Message("counted edge list"), "tables.counted"),
    "csv": Format(Message("CSV or TSV"), "tables.edges"),
    "adjacency": Format(Message("adjacency list"), "tables.adjacency"),
    "matrix": Format(Message("adjacency matrix"), "tables.matrix"),
}


class AmbiguousFormat(PuzzleError):
    """Two readings are equally likely. `choices` are their keys in FORMATS."""

    def __init__(self, first: str, second: str, line: int) -> None:
        message = Message(
            "this file has two readings. Pick one: --format {first} ({first_label}) "
            "or --format {second} ({second_label}).",
            first=first,
            first_label=FORMATS[first].label,
            second=second,
            second_label=FORMATS[second].label,
        )
        super().__init__(message, line, 1)
        self.choices: tuple[str, ...] = first, second
