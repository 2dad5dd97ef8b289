"""How long a large file takes to load, and one past a limit to be refused, each as a whole process."""

import json
import random
import sys
from collections.abc import Iterator
from pathlib import Path

from .measure import BFSVIZ, Figure, run

_LOAD = "import sys, visualizer.formats as f; print(len(f.read_source(sys.argv[1]).puzzle().tails))"
_LOAD_WITH_NETWORKX = (
    "import json, sys, networkx as nx; nx.node_link_graph(json.load(open(sys.argv[1])), edges='links')"
)

# The text above the graph, a vertex, an edge, and the text below.
_TABLES = {
    "an edge list": ("", "", "{} {}\n", ""),
    "an edge list with arrows": ("", "", "v{} -> v{}\n", ""),
    "a counted edge list": ("100000 1000000\n", "", "{} {}\n", ""),
    "CSV": ("Source,Target,Type,Weight\n", "", "{},{},Directed,1.0\n", ""),
    "quoted CSV in Chinese": ("起点;终点\n", "", '"站 {}";"站 {}"\n', ""),
}
_NESTED = {
    "DOT": ("digraph {\n", 'n{0} [label="v{0}"];\n', "n{} -> n{} [weight=2];\n", "}\n"),
    "GraphML": (
        '<graphml><key id="d" attr.name="label"/><graph>\n',
        '<node id="n{0}"><data key="d">v{0}</data></node>\n',
        '<edge source="n{}" target="n{}"/>\n',
        "</graph></graphml>\n",
    ),
    "GML": ("graph [\n", 'node [ id {0} label "v{0}" ]\n', "edge [ source {} target {} ]\n", "]\n"),
}


def random_edges(count: int) -> list[tuple[int, int]]:
    """Edges between vertices numbered from 1, ten for each vertex."""
    ends = random.Random(0).choices(range(1, count // 10 + 1), k=2 * count)
    return list(zip(ends[::2], ends[1::2], strict=True))


def _text(layout: tuple[str, str, str, str], edges: list[tuple[int, int]]) -> str:
    above, vertex, edge, below = layout
    vertices = (vertex.format(name) for name in range(1, len(edges) // 10 + 1))
    return "".join([above, *vertices, *(edge.format(*ends) for ends in edges), below])


def figures(folder: Path) -> Iterator[Figure]:
    file = folder / "large.txt"
    for layouts, count in ((_TABLES, 1_000_000), (_NESTED, 30_000)):
        edges = random_edges(count)
        for name, layout in layouts.items():
            file.write_text(_text(layout, edges), "utf-8")
            cost = run(sys.executable, "-c", _LOAD, file)
            if int(cost.output) != count:
                raise RuntimeError(f"edges were lost from {name}")
            yield Figure(f"Load {count:,} edges as {name}: time", cost.seconds, "s", 5)
            if layouts is _TABLES:
                yield Figure(f"Load {count:,} edges as {name}: memory", cost.megabytes, "MB", 500)
    yield from _node_link_json(file)
    for name, text in _past_the_limits():
        file.write_text(text, "utf-8")
        yield Figure(f"Refuse {name}", run(*BFSVIZ, "solve", file, status=2).seconds, "s", 2)


def _node_link_json(file: Path) -> Iterator[Figure]:
    count = 500_000
    nodes = [{"id": name} for name in range(1, count // 10 + 1)]
    links = [{"source": tail, "target": head} for tail, head in random_edges(count)]
    graph = {"directed": False, "multigraph": False, "graph": {}, "nodes": nodes, "links": links}
    file.write_text(json.dumps(graph), "utf-8")
    ours, theirs = (run(sys.executable, "-c", code, file, repeats=3) for code in (_LOAD, _LOAD_WITH_NETWORKX))
    if int(ours.output) != count:
        raise RuntimeError("edges were lost from node-link JSON")
    work = f"Load {count:,} edges as node-link JSON"
    seconds, baseline = ours.processor_seconds, theirs.processor_seconds
    beside = f"{seconds:.2f} s; networkx {baseline:.2f} s"
    yield Figure(f"{work}: processor time", seconds / baseline, "×", 0.7, beside)
    beside = f"networkx {theirs.megabytes:.0f} MB"
    yield Figure(f"{work}: memory", ours.megabytes, "MB", theirs.megabytes, beside)


def _past_the_limits() -> Iterator[tuple[str, str]]:
    edges = random_edges(1_000_001)
    yield "a file of 51 MB", "a b\n" * 12_750_000
    yield "1,000,001 edges as an edge list", _text(_TABLES["an edge list"], edges)
    yield "1,000,001 edges as DOT", _text(_NESTED["DOT"], edges)
    yield "1,000,001 edges as GML", _text(_NESTED["GML"], edges)
    yield "100,001 vertices", "".join(f"{k} {k + 1}\n" for k in range(100_000))
    yield "a count of a billion vertices", "1000000000 1\n1 2\n"
    yield "a maze of 5,000×5,000", (".#" * 2_500 + "\n") * 5_000
    yield "brackets nested a million deep", "[" * 1_000_000
