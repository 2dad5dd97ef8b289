"""Each classic mistake behaves as the wrong program that a student would write."""

from itertools import islice

import pytest

from tests.kinds.oracles import STEPS, as_networkx, popped_and_dropped
from tests.kinds.samples import bundled, cells_of, random_puzzles
from visualizer.errors import PuzzleError
from visualizer.model.mistakes import mistakes_by_name
from visualizer.search.events import DEQUEUE


def student(network, start, mistake):
    """The dequeues of a student's search, each with the d that the vertex has then."""
    queue, d, marked = [start], {start: 0}, {start} if mistake == "stack" else set()
    while queue:
        u = queue.pop(-1 if mistake == "stack" else 0)
        yield u, d[u]
        if mistake == "late-mark":
            marked.add(u)
        for v in sorted(set(network[u]) - marked, key=int):
            d[v] = d[u] + 1
            queue.append(v)
            if mistake == "stack":
                marked.add(v)


def dequeues(graph, mistake):
    d = {}
    for kind, node, *found in mistakes_by_name()[mistake].events(graph):
        if found:
            d[node] = found[0]
        elif kind == DEQUEUE:
            yield graph.name(node), d[node]


@pytest.mark.parametrize("mistake", ["stack", "late-mark", "no-mark"])
def test_wrong_searches(mistake):
    for graph in random_puzzles("graph", 100):
        expected = student(as_networkx(graph), graph.name(graph.start), mistake)
        assert list(islice(dequeues(graph, mistake), 60)) == list(islice(expected, 60))


@pytest.mark.parametrize(("mistake", "rule"), [("row-parity", {"shifted": 0}), ("pop-pairs", {"least": 1})])
def test_wrong_bubble_rules(mistake, rule):
    for board in random_puzzles("bubbles", 150):
        answer = board.answer(mistakes_by_name()[mistake].events(board)).data
        assert [answer["popped"], answer["dropped"]] == list(map(len, popped_and_dropped(board, **rule)))


def test_cell_only_enters_each_cell_once():
    for city in random_puzzles("city", 150):
        unvisited, queue = set(cells_of(city.rows, ".")) - {city.home}, [(city.home, 0)]
        for (r, c), k in queue:
            for signal in range(max(k, 1), min(k + 1, len(city.signals)) + 1):
                down, across = STEPS[city.signals[signal - 1]]
                if (cell := (r + down, c + across)) in unvisited:
                    unvisited.remove(cell)
                    queue.append((cell, signal))
        expected = sorted([r + 1, c + 1] for (r, c), k in queue if k == len(city.signals))
        assert city.answer(mistakes_by_name()["cell-only"].events(city)).data["positions"] == expected


def test_only_a_runaway_search_is_stopped():
    graph, said = bundled("textbook"), []
    assert len(list(mistakes_by_name()["stack"].bounded_events(graph, said.append))) == 52
    assert not said
    assert (
        len(list(mistakes_by_name()["no-mark"].bounded_events(graph, said.append)))
        == mistakes_by_name()["no-mark"].limit
    )
    assert "was stopped" in str(said[0])


def test_a_mistake_of_another_kind_names_those_that_fit():
    with pytest.raises(PuzzleError, match=r"stack, late-mark, no-mark, cell-only\."):
        mistakes_by_name()["pop-pairs"].events(bundled("town"))
