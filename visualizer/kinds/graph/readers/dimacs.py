"""Reads the DIMACS challenges' files: `p edge n m` with `e u v`, or `p sp n m` with `a u v w`."""

from visualizer.formats.checks import check_counts, check_edge_count
from visualizer.formats.source import Source
from visualizer.formats.text import is_count, quoted
from visualizer.i18n import Message
from visualizer.model.puzzle import Puzzle

from .builder import NUMBERED_ROW, ONE_END, Bulk, GraphBuilder

_DIRECTED = ("sp", "max", "min", "asn")
_PLAIN_ROW = f"(?P<way>[ae]) ++{NUMBERED_ROW}"
_ONE_PROBLEM = Message("a DIMACS file has one problem line, above its edges. Write it like “p edge 4 3”.")


def read(source: Source) -> list[Puzzle]:
    problem, promised, ends = "", 0, dict[str, str]()
    with GraphBuilder(source) as builder:
        bulk = Bulk(builder, _PLAIN_ROW, builder.known, {"a": True}.get)
        for line in source.lines(fast_path=bulk.add):
            builder.line = line.number
            kind, *words = line.text.lower().split() or ["c"]
            if kind[0] in "c#%":
                continue
            if kind == "p":
                if problem or len(words) < 3 or not all(map(is_count, words[1:3])):
                    raise line.error(_ONE_PROBLEM)
                problem, promised = words[0], int(words[2])
                check_counts(int(words[1]), promised)
                builder.numbered(1, int(words[1]))
            elif not problem:
                if kind in ("e", "a", "n"):
                    raise line.error(_ONE_PROBLEM)
                source.note_title(line)
            elif kind in ("e", "a") or is_count(kind):
                words = words if kind in ("e", "a") else [kind, *words]
                if len(words) < 2:
                    raise line.error_after(ONE_END)
                tail, head = (builder.in_range(word, line) for word in words[:2])
                builder.edge(tail, head, True if kind == "a" else None)
                if words[2:]:
                    source.note_weights()
            elif kind == "n" and words[1:] in (["s"], ["t"]):
                ends[words[1]] = builder.in_range(words[0], line)
            elif kind == "v" and len(words) > 2:
                builder.place(builder.nodes[builder.in_range(words[0], line)], words[1], words[2], y_up=True)
            elif kind in ("n", "d", "x", "v"):
                message = Message(
                    "line {line} and those like it say nothing of edges, and were skipped.", line=line.number
                )
                source.note(message)
            else:
                raise line.error(
                    Message("DIMACS has no line that starts with {word}. Use e, a or c.", word=quoted(kind))
                )
        # Some files count an undirected edge once each way.
        if promised != 2 * len(builder.tails):
            check_edge_count(source, promised, len(builder.tails))
        return [builder.graph(problem in _DIRECTED, ends.get("s"), ends.get("t"))]
