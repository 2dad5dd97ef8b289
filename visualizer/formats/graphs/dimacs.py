"""The DIMACS challenges' files: `p edge n m` with `e u v`, or `p sp n m` with `a u v w`."""

from visualizer.formats.builder import ONE_END, GraphBuilder, check_counts, out_of_range
from visualizer.formats.bulk import NUMBERED_ENDS, PLAIN_NUMBER, Bulk
from visualizer.formats.source import Line, Source
from visualizer.formats.text import is_count, quoted
from visualizer.i18n import Message
from visualizer.model.puzzle import Puzzle

_DIRECTED = ("sp", "max", "min", "asn")
_ONE_PROBLEM = Message("a DIMACS file has one problem line, above its edges. Write it like “p edge 4 3”.")


def read(source: Source) -> list[Puzzle]:
    problem, promised, ends = "", 0, dict[str, str]()
    with GraphBuilder(source) as builder:

        def vertex(line: Line, word: str) -> str:
            name = word if word in builder.nodes or not is_count(word) else str(int(word))
            if name not in builder.nodes:
                raise line.error(out_of_range(word, 1, len(builder.nodes)), word)
            return name

        row = rf"(?P<way>[ae]) ++{NUMBERED_ENDS}"
        plain, weighted = (
            Bulk(builder, row + rest, builder.known, {"a": True}.get)
            for rest in ("", rf"(?: ++{PLAIN_NUMBER})*+")
        )
        for line in source.lines(
            fast_path=lambda chunk: (weighted if source.weights_noted else plain).add(chunk)
        ):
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
                builder.edge(vertex(line, words[0]), vertex(line, words[1]), True if kind == "a" else None)
                if words[2:]:
                    source.note_weights()
            elif kind == "n" and words[1:] in (["s"], ["t"]):
                ends[words[1]] = vertex(line, words[0])
            elif kind == "v" and len(words) > 2:
                builder.place(builder.vertex(vertex(line, words[0])), words[1], words[2], y_up=True)
            elif kind in ("n", "d", "x", "v"):
                source.note(
                    Message(
                        "line {line} and those like it say nothing of edges, and were skipped.",
                        line=line.number,
                    )
                )
            else:
                raise line.error(
                    Message("DIMACS has no line that starts with {word}. Use e, a or c.", word=quoted(kind))
                )
        # Some files count an undirected edge once each way.
        if promised != 2 * len(builder.tails):
            builder.note_count(promised)
        return [builder.graph(problem in _DIRECTED, ends.get("s"), ends.get("t"))]
