"""The formats that can be read, and which of them a text is in. Each kind supplies its own."""

import re
from collections.abc import Callable, Iterable
from enum import IntEnum, auto
from functools import cache
from operator import attrgetter
from typing import NamedTuple

from visualizer.errors import PuzzleError
from visualizer.i18n import Message
from visualizer.model.kind import kinds

from .checks import SECTIONS
from .source import Case, Source

_TOML_KEY = r"""^ *(format *= *["\d]|["']?kind["']? *= *["'“a-z]|(board|map) *= *("{3}|'{3}))"""
_TOML_TABLE = r"^ *(\[vertices\]|\[\[pause\]\])"

# The patterns that give a graph format away. They are matched below the comments at the top of a file.
_DOT = r'(strict\s+)?(digraph( +\w+)? *$|(di)?graph\b\s*("[^"]*"|[\w.-]+)?\s*(/[/*].*\s*)?\{)'
_GRAPHML = r"<(\?xml|!--|!doctype|(\w+:)?(graphml|graph|gexf)[\s/>])"
_FRONT_MATTER = r"(---\s(?s:.*?)\n\s*---\s+)?(%%\{(?s:.*?)\}%%\s*|%%.*\s+)*+"
_FLOWCHART = r"(graph|flowchart)(-elk)?( +(TB|TD|BT|LR|RL|[<>^v])(?![^\s;])| *;?\s*$(?!\s*[\[{]))"
_OTHER_DIAGRAM = r"(?-i:(sequence|state|class|er|requirement)Diagram\b|(gitGraph|mindmap|gantt) *$)"
_MERMAID = f"{_FRONT_MATTER}({_FLOWCHART}|{_OTHER_DIAGRAM})"
_TITLED_FLOWCHART = r"(.*\n\s*){1,3}(graph|flowchart) +(TB|TD|BT|LR|RL) *[;\n]"
_FIRST_WORDS = {"dot": _DOT, "graphml": _GRAPHML, "mermaid": _MERMAID}
MERMAID_FENCE = r"^[ \t>]*(?:`{3,}|~{3,}|:{3,}) *\{?mermaid\b.*\n"

_JSON_LIST = r"""\b(nodes|links|edges|elements)["']?\s*:\s*[\[{]"""
_JSON_EDGE = r"""\b(source|from)["']?\s*:\s*["'\d]"""
_DIMACS_PROBLEM = r"^ *p +(edges?|col|sp|max|min|asn|mat|tw) +\d+( +\d+| *$)"
_DIMACS_EDGE = r"\A((c\b.*|p +\d+ +\d+ *)\n\s*)+[ea] +\d+ +\d"
_BARE_LITERAL = r"(^(input|输入) *:\s*|\A(\d+ *\n\s*)*+)(?!\([^()]*\) *[-:=→<])[\[({]"
_ASSIGNED_LITERAL = r"^[\w :,.<>=*&\[\]+-]{1,120}=\s*(new\b[\w\[\], <>]*|vec!|[\w.]+\((\w+, *)?)?\s*[\[({]"
CALL_WITH_TABLE = r"""\((?:\s*\d+,){0,2}\s*[\[{]\s*[\[{("']"""
_CALLED_LITERAL = rf"\w{CALL_WITH_TABLE}|= *dict\(|> *\w+ *\{{\s*\{{"
_LITERAL = f"{_BARE_LITERAL}|{_ASSIGNED_LITERAL}|{_CALLED_LITERAL}"
_KEYWORDS = {
    "json": rf"\A([\w ]+= *)?[\[{{](?s:.*?)({_JSON_LIST}|{_JSON_EDGE})",
    "gml": r'(^| )graph\s*\[\s*(#|\]\s*\Z|\Z|\w+\s*\[\s*[a-z]|\w+\s+[-\d"])',
    "pajek": r"^ *\* ?(vertices|network|arcs|edges|arcslist|edgeslist)\b",
    "dimacs": f"{_DIMACS_PROBLEM}|{_DIMACS_EDGE}",
    "literal": _LITERAL,
}

# What these values of --format say of a literal.
LITERAL_SHAPES = {"maze": "grid", "matrix": "matrix", "edges": "edges", "adjacency": "lists"}

_NOT_READ = {
    "UCINET DL": r"dl[\s,]+(n[rcm]?|format) *=",
    "YAML": r"\w+: *\n +- \w",
    "GDF": "nodedef>",
    "LEDA": r"leda\.graph\s",
    "TGF": r"[01] +[^\d\s].*\n(\d+( .*)?\n)*+#\s*\n\d+ \d",
    "draw.io": r"(<\?xml.*\s*)?<(mxfile|mxGraphModel)\b",
    "PlantUML": "@startuml",
}
_HEADING = r"^[ \[]*({})[] :]*\n\s*"
_VERTEX_HEADING, _EDGE_HEADING = _HEADING.format("nodes|vertices"), _HEADING.format("edges|links|arcs")
_SECTIONS = rf"\A(?>(?s:.*?){_VERTEX_HEADING})\S(?s:.*?)(?P<edges>{_EDGE_HEADING})[\w(]"
_FLAGS = re.IGNORECASE | re.MULTILINE


class Format(NamedTuple):
    """A file format. `reader` gives the cases of a text.

    A loose format has no word of its own, so a file that it fails on may be no puzzle at all.
    """

    label: Message
    reader: Callable[[Source], Iterable[Case]]
    is_loose: bool = False

    def read(self, source: Source) -> list[Case]:
        """Read the cases. An error that stops the reader stands as the last of them."""
        cases: list[Case] = []
        try:
            for case in self.reader(source):
                cases.append(case)
        except PuzzleError as error:
            cases.append(error)
        return cases


class FormatSign(IntEnum):
    """The signs by which a format is recognised, in the order in which they are looked for."""

    OPTIONS = auto()  # --wall, --start-on or --goal-on, which say that the file is a grid
    JUDGE = auto()  # a judge's file, which must be solved without slow imports
    FIRST_WORD = auto()  # such as `digraph`
    KEYWORD = auto()  # such as `*Vertices`, anywhere near the top
    DRAWING = auto()  # walls and floor
    LAYOUT = auto()  # a table with a header, or a square one
    CELLS = auto()  # rows of a few repeated values
    ROWS = auto()  # rows of names


class Detector(NamedTuple):
    """Recognises a format. `detect` gives the key of a format, or None."""

    sign: FormatSign
    detect: Callable[[Source], str | None]


def _read_puzzle_file(source: Source) -> Iterable[Case]:
    from .files import read_puzzle_file  # on use, so that a judge's file is solved without tomllib

    return read_puzzle_file(source)


@cache
def all_formats() -> dict[str, Format]:
    """Return the formats by the name that --format takes.

    >>> print(all_formats()["dot"].label)
    DOT
    """
    formats = {"toml": Format(Message("puzzle file"), _read_puzzle_file)}
    for kind in kinds().values():
        formats |= kind.formats()
    return formats


def detect(source: Source) -> str:
    """Return the key of the text's format.

    The last detector, for rows of names, refuses what it cannot read.
    """
    detectors = [Detector(FormatSign.KEYWORD, lambda source: "toml" if _is_toml(source) else None)]
    for kind in kinds().values():
        detectors += kind.detectors()
    if not source.options.names_characters or _is_toml(source):
        detectors = [detector for detector in detectors if detector.sign != FormatSign.OPTIONS]
    elif is_literal(source):
        return "literal"
    found = (detector.detect(source) for detector in sorted(detectors, key=attrgetter("sign")))
    return next(filter(None, found))


def _is_toml(source: Source) -> bool:
    is_named_so = source.name.lower().endswith(".toml") and "=" in source.opening
    return is_named_so or bool(re.search(f"{_TOML_KEY}|{_TOML_TABLE}", source.opening, _FLAGS))


def detect_first_word(source: Source) -> str | None:
    if re.search(MERMAID_FENCE, source.text[: source.OPENING], _FLAGS):
        return "mermaid"
    for name, signature in _NOT_READ.items():
        if re.match(signature, source.opening, _FLAGS):
            message = Message(
                "this is {name}, which bfsviz does not read. Export the graph as GraphML or CSV.", name=name
            )
            raise source.error(message, source.opening_offset)
    # A directive of several lines starts like a comment, so only its end is in the opening.
    if re.match(_TITLED_FLOWCHART, source.opening) or re.search(
        rf"\}}%%\s*{_FLOWCHART}", source.opening, _FLAGS
    ):
        return "mermaid"
    return next((key for key, word in _FIRST_WORDS.items() if re.match(word, source.opening, _FLAGS)), None)


def detect_keyword(source: Source) -> str | None:
    if sections := re.search(_SECTIONS, source.opening, _FLAGS):
        raise source.error(SECTIONS, source.opening_offset + sections.start("edges"))
    return next((key for key, word in _KEYWORDS.items() if re.search(word, source.opening, _FLAGS)), None)


def is_literal(source: Source) -> bool:
    return re.search(_LITERAL, source.opening, _FLAGS) is not None
