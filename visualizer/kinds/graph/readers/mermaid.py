"""Reads Mermaid's flowcharts, alone or fenced in Markdown, where each is a case."""

import html
import re
from itertools import product

from visualizer.errors import PuzzleError
from visualizer.formats.checks import check_counts
from visualizer.formats.signatures import MERMAID_FENCE
from visualizer.formats.source import Case, Line, Source, read_case
from visualizer.formats.text import narrow, quoted
from visualizer.i18n import Message
from visualizer.model.puzzle import Puzzle

from .builder import GraphBuilder

_BLOCK = re.compile(rf"{MERMAID_FENCE}((?s:.*?))(?:^[ \t>]*(?:```|~~~|:::)|\Z)", re.IGNORECASE | re.MULTILINE)
_GAP = re.compile(r"(?:[\s;,]++|%%\{(?s:.*?)\}%%|%%.*)*+")
_TITLES_ABOVE = re.compile(r"((?!---|%%).*\n\s*){1,5}?(?=(?:graph|flowchart) )")
_FRONT_MATTER = re.compile(r"---[ \t]*\n((?s:.*?))\n\s*---")
_TITLE = re.compile(r"""^\s*title: *["']?(.*?)["']?\s*$""", re.MULTILINE)
_HEADER = re.compile(
    r"(?:graph|flowchart)(?:-elk)?(?: +(?:TB|TD|BT|LR|RL|[<>^v])(?![^\s;])|(?= *[;\n]))", re.IGNORECASE
)
_END_OF_STATEMENT = re.compile(r"[^\S\n]*+(?:;|\n|%%.*|\Z)")
_SUBGRAPH = re.compile(r'subgraph\b *([^\s\[;]*)(?:"[^"]*"|[^\n;])*')
_STYLING = re.compile(
    r"(?:style|classDef|class|linkStyle|click|direction) +[^\s&=.-](?:\"[^\"]*\"|[^\n;])*"
    r"|accDescr\s*\{[^}]*\}|acc(?:Title|Descr)\s*:.*|end(?![^\s;])"
)

_ID = re.compile(r"""(?:[^\s\[\](){}<>|&@;:"=~-]|-(?![-.>])|:(?!::))++""")
_TEXT = r'(?:"[^"]*+"|[^"\[\](){}])*+'
# Any run of opening brackets, or the > of a flag. Slashes inside square brackets slant the shape.
_SHAPE = re.compile(rf" *+(?:[\[({{]{{1,3}}+|>)({_TEXT})[\])}}]{{1,3}}+")
_SETTINGS = re.compile(r'@\{((?:"[^"]*+"|[^"}])*+)\}')
_LABEL = re.compile(r"""\blabel\s*:\s*("[^"]*"|'[^']*'|[^,\n]*)""")
_CLASS = re.compile(r":::\w+(?:-\w+)*")
_AMPERSAND = re.compile(r"[^\S\n]*+&[^\S\n]*+")

# Each kind of line, bare or with a text in its middle.
_SOLID = r'-{2,}+[>xo]|-{3,}+|--(?: *"[^"]*" *|[^\n]+?)(?:-{2,}+[>xo]|-{3,}+)'
_THICK = _SOLID.replace("-", "=")
_DOTTED = r"-?\.++-[>xo]?|-\.[^\n]+?\.-[>xo]?"
_LINK = re.compile(
    rf"\s*+(?:(?P<id>\w++)@)?(?P<line>[<xo]?(?:{_SOLID}|{_THICK}|{_DOTTED})|~{{3,}}+)"
    r'\s*+(?:\|(?:"[^"]*+"|[^|"])*+\|\s*+)?'
)
_HEADS = ">xo"
_TAILS = "<xo"


def read(source: Source) -> list[Case]:
    blocks = [block.span(1) for block in _BLOCK.finditer(source.text)] or [(0, len(source.text))]
    # Labels keep their own punctuation, and stand at the same offsets.
    syntax = "".join(part if part in "【】" else narrow(part) for part in re.split("([【】])", source.text))
    syntax = syntax.replace("\t", " ")
    charts = [_Flowchart(source, syntax, start, end) for start, end in blocks]
    flowcharts = [chart for chart in charts if chart.read_header()]
    if not flowcharts:
        message = Message("this Mermaid diagram is no flowchart. Start one with a line such as “graph LR”.")
        raise source.error(message, charts[0].offset)
    if len(flowcharts) < len(charts):
        source.note(Message("the diagrams that are no flowcharts were skipped."))
    return [read_case(chart.read_graph) for chart in flowcharts]


class _Flowchart:
    def __init__(self, source: Source, syntax: str, start: int, end: int) -> None:
        self.source, self._syntax = source, syntax
        self.offset, self._end = start, end
        self._builder = GraphBuilder(source)
        self._title = ""
        self._labels: dict[str, str] = {}
        self._link_ids: set[str] = set()
        self._subgraphs: set[str] = set()

    def _take(self, pattern: re.Pattern[str], as_written: bool = False) -> re.Match[str] | None:
        match = pattern.match(self.source.text if as_written else self._syntax, self.offset, self._end)
        if match:
            self.offset = match.end()
        return match

    def _written(self, match: re.Match[str]) -> str:
        return self.source.text[match.start(1) : match.end(1)]

    def read_header(self) -> bool:
        self._take(_GAP)
        if not _HEADER.match(self._syntax, self.offset) and (titles := self._take(_TITLES_ABOVE)):
            self.source.note_title(Line(self.source.place(titles.start())[0], titles[0].partition("\n")[0]))
        if (front := self._take(_FRONT_MATTER)) and (title := _TITLE.search(self._written(front))):
            self._title = title[1]
        self._take(_GAP)
        return self._take(_HEADER) is not None

    def read_graph(self) -> Puzzle:
        with self._builder as builder:
            builder.offset = self.offset
            while self._take(_GAP) and self.offset < self._end:
                builder.offset = self.offset
                self._statement()
            for name in builder.nodes if self._labels else ():
                builder.vertex(name, self._labels.get(name, name))
            if not self._subgraphs.isdisjoint(builder.nodes):
                self.source.note(Message("a subgraph that has a link was read as one more vertex."))
            return builder.graph(directed=False, title=self._title)

    def _statement(self) -> None:
        if subgraph := self._take(_SUBGRAPH):
            self._subgraphs.add(subgraph[1])
        elif not self._take(_STYLING):
            self._chain()
        if not self._take(_END_OF_STATEMENT):
            raise self._unexpected()

    def _chain(self) -> None:
        tails = self._nodes()
        while link := self._take(_LINK):
            heads = self._nodes()
            self._link_ids.add(link["id"])
            self._join(tails, link["line"], heads)
            tails = heads

    def _join(self, tails: list[str], line: str, heads: list[str]) -> None:
        if line.startswith("~"):
            return  # an invisible link only moves the nodes
        is_one_way = line[-1] in _HEADS and line[0] not in _TAILS
        check_counts(0, len(self._builder.tails) + len(tails) * len(heads))
        for tail, head in product(tails, heads):
            self._builder.edge(tail, head, is_one_way)

    def _nodes(self) -> list[str]:
        names = [self._node()]
        while self._take(_AMPERSAND):
            names.append(self._node())
        return names

    def _node(self) -> str:
        match = self._take(_ID)
        if not match:
            raise self._unexpected()
        name = match[0]
        if shape := self._take(_SHAPE, as_written=True) or self._take(_SHAPE):
            self._labels[name] = _plain(self._written(shape))
        self._take(_CLASS)
        if (settings := self._take(_SETTINGS)) and (label := _LABEL.search(self._written(settings))):
            self._labels[name] = _plain(label[1].strip("'"))
        if name not in self._link_ids:
            self._builder.vertex(name)
        return name

    def _unexpected(self) -> PuzzleError:
        rest = self.source.text[self.offset : self._end].partition("\n")[0]
        if not rest.strip():
            return self.source.error(Message("this link lacks a vertex on one side. Add one."), self.offset)
        message = Message(
            "Mermaid does not allow {text} here. Write a link like “a --> b” or “a --- b”, "
            "and put a label with brackets in quotes.",
            text=quoted(rest.strip()),
        )
        return self.source.error(message, self.offset + len(rest) - len(rest.lstrip()))


def _plain(label: str) -> str:
    """Return a label without its quotes, markup and icons."""
    text = label.strip().strip("/\\").strip()
    if text.startswith('"`'):
        text = re.sub(r"[`*]|\b_|_\b", "", text)
    text = re.sub(r"<br\s*/?>", " ", text.strip('"'), flags=re.IGNORECASE)
    text = re.sub(r"</?[a-z]+[^<>]*>|\bfa[bklrs]?:fa-[\w-]+", "", text)
    text = re.sub(r"(?<!&)#(\d{1,7});", r"&#\1;", text)
    return html.unescape(re.sub(r"(?<!&)#([a-z]+);", r"&\1;", text))
