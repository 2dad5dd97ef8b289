"""Recognises a format by its own words, such as `digraph` or `*Vertices`."""

import re

from visualizer.i18n import Message

from .checks import SECTIONS
from .source import Source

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

# The shape of literal that each of these values of --format asks for.
LITERAL_SHAPES = {"maze": "grid", "matrix": "matrix", "edges": "edges", "adjacency": "lists"}

_UNSUPPORTED = {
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


def is_toml(source: Source) -> bool:
    is_named_so = source.name.lower().endswith(".toml") and "=" in source.opening
    return is_named_so or bool(re.search(f"{_TOML_KEY}|{_TOML_TABLE}", source.opening, _FLAGS))


def detect_first_word(source: Source) -> str | None:
    if re.search(MERMAID_FENCE, source.text[: source.OPENING], _FLAGS):
        return "mermaid"
    for name, signature in _UNSUPPORTED.items():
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
