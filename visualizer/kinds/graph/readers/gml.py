"""Reads the Graph Modelling Language: keys with values, and lists of those in brackets."""

import html
import re
from collections.abc import Iterator

from visualizer import limits
from visualizer.errors import PuzzleError
from visualizer.formats.checks import check_counts, check_marks
from visualizer.formats.source import Source
from visualizer.formats.text import narrow, quoted
from visualizer.i18n import Message
from visualizer.model.puzzle import Puzzle

from .builder import GraphBuilder

_SPACE = r"(?:[\s\u200b]+|#.*)*+"
_PAIR = re.compile(
    rf"""{_SPACE}(?:(?P<close>[\]］])|(?P<key>[^\W\d][\w.-]*+){_SPACE}"""
    rf"""(?:(?P<open>[\[［])|"(?P<string>[^"]*+)"|(?P<word>[^\s\[\]［］"]+))|(?P<stray>\S+)|\Z)"""
)
# The keys that are used, by the path to them from a node or an edge.
_Block = dict[str, str]


def read(source: Source) -> Iterator[Puzzle]:
    check_marks(source, vertex=r"node\s*\[", edge=r"edge\s*\[")
    builder, edges, has_graph = GraphBuilder(source), [], False
    for kind, block, offset in _blocks(source):
        with builder:
            builder.offset = offset
            if kind == "node":
                # A node that no edge names may do without an id.
                label = block.get("label") or block.get("labelgraphics.text") or block.get("name")
                node = builder.declare(block.get("id") or f"#{len(builder.nodes) + 1}", label)
                drawn = "graphics.x" in block
                x, y = (block.get(f"graphics.{axis}" if drawn else axis) for axis in "xy")
                # yEd's y goes down, and that of Gephi and igraph up.
                builder.place(node, x, y, y_up="yfiles" not in source.text[:200].lower())
            elif kind == "edge":
                directed = _truth(block["directed"]) if "directed" in block else None
                edges.append((offset, _required(block, "source"), _required(block, "target"), directed))
                check_counts(0, len(edges))
                if "weight" in block or "value" in block:
                    source.note_weights()
            else:
                for builder.offset, tail, head, directed in edges:
                    builder.edge(builder.known(tail), builder.known(head), directed)
                yield builder.graph(_truth(block.get("directed", "0")))
                builder, edges, has_graph = GraphBuilder(source), [], True
    if not has_graph:
        raise source.error_at_end(
            Message("there is no graph in this file. Add “graph [ … ]” round the nodes and edges.")
        )


def _truth(value: str) -> bool:
    return value.lower() not in ("0", "false")


def _required(block: _Block, key: str) -> str:
    if key not in block:
        raise PuzzleError(Message("this has no “{key}”. Add it.", key=key))
    return block[key]


def _blocks(source: Source) -> Iterator[tuple[str, _Block, int]]:
    """Yield each node, edge and graph as it closes.

    The keys of a list inside it are written as `graphics.x`.
    """
    stack: list[tuple[str, _Block, int]] = [("", {}, 0)]
    for match in _PAIR.finditer(source.text):
        kind = match.lastgroup
        if kind == "open":
            if len(stack) > limits.NESTING:
                raise source.too_deep(match.start("open"))
            stack.append((match["key"].lower(), {}, match.start("key")))
        elif kind in ("string", "word"):
            value = html.unescape(match[kind]) if kind == "string" else narrow(match[kind])
            key = match["key"].lower()
            if kind == "word" and value[0] in "+-0" and re.fullmatch(r"[-+]?[0-9]{1,18}", value):
                value = str(int(value))
            if key in ("id", "source", "target") and key in stack[-1][1] and stack[-1][0] in ("node", "edge"):
                raise source.error(
                    Message("{key} is given twice. Keep one.", key=quoted(key)), match.start("key")
                )
            stack[-1][1].setdefault(key, value)
        elif kind == "close" and len(stack) > 1:
            key, block, offset = stack.pop()
            if (key, stack[-1][0]) in (("node", "graph"), ("edge", "graph"), ("graph", "")):
                yield key, block, offset
            elif key in ("node", "edge"):
                message = Message(
                    "this {key} is not directly inside the graph. Check the brackets before it.", key=key
                )
                raise source.error(message, offset)
            elif key in ("graphics", "labelgraphics", "center"):
                prefix = "" if key == "center" else f"{key}."
                stack[-1][1].update({prefix + inner: value for inner, value in block.items()})
        elif kind is not None:
            message = Message(
                "GML wants a key and its value here, not {text}. Check the quotes and brackets.",
                text=quoted(match[kind]),
            )
            raise source.error(message, match.start(kind))
    if len(stack) > 1:
        raise source.unclosed("[", "]", stack[-1][2])
