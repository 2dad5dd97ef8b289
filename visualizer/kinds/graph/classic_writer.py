"""A graph as a judge would send it: the classic graph file."""

from array import array

from visualizer.formats.files import Writer, those_present
from visualizer.i18n import Message

from .losses import search_losses
from .rules import Graph


class ClassicWriter(Writer[Graph]):
    def write(self, puzzle: Graph) -> str:
        graph = self.keeps(puzzle)
        edges = (f"{tail + 1} {head + 1}" for tail, head in zip(graph.tails, graph.heads, strict=True))
        start = (graph.start or 0) + 1
        return "\n".join([str(graph.size), *edges, "0 0", str(start)]) + "\n"

    def loses(self, puzzle: Graph) -> list[Message]:
        is_numbered = set(puzzle.names) == set(_numbers(puzzle))
        of_the_graph = those_present(
            (not is_numbered, Message("the names (vertices become 1, 2, 3…)")),
            (not puzzle.directed, Message("being undirected (each edge is written both ways)")),
            (puzzle.goal is not None, Message("the goal")),
            (puzzle.positions, Message("the positions")),
            (puzzle.order != "ascending", Message("the order of neighbours")),
            (puzzle.edge_labels, Message("the labels of edges")),
        )
        return super().loses(puzzle) + of_the_graph + search_losses(puzzle)

    def keeps(self, puzzle: Graph) -> Graph:
        rank = {node: place for place, node in enumerate(puzzle.natural_order)}
        edges = [(rank[tail], rank[head]) for tail, head in zip(puzzle.tails, puzzle.heads, strict=True)]
        if not puzzle.directed:
            edges = list(dict.fromkeys(arc for edge in edges for arc in (edge, edge[::-1])))
        return Graph(
            names=_numbers(puzzle),
            tails=array("i", [tail for tail, _ in edges]),
            heads=array("i", [head for _, head in edges]),
            directed=True,
            start=0 if puzzle.start is None else rank[puzzle.start],
        )


def _numbers(graph: Graph) -> tuple[str, ...]:
    return tuple(str(number) for number in range(1, graph.size + 1))
