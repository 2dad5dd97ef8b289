from itertools import islice
from random import Random

import pytest

from tests.checking import functions
from tests.checking.test_examination import Solver
from visualizer.checking.examination import check_program
from visualizer.checking.judge import judge_of
from visualizer.checking.outcome import distances_of
from visualizer.checking.replay import program_run
from visualizer.kinds.graph import samples
from visualizer.kinds.graph.functions.check import check_function
from visualizer.kinds.graph.functions.function import Function
from visualizer.kinds.graph.functions.replay import function_run, rebuild
from visualizer.model.mistakes import MISTAKES
from visualizer.search.events import DEQUEUE, ENQUEUE
from visualizer.search.recording import Recording

GRAPH = samples.numbered(7, samples.both_ways([(1, 2), (1, 3), (2, 3), (2, 5), (3, 4), (4, 6), (5, 6)]))


@pytest.fixture
def scene(tmp_path):
    def scene(source):
        (tmp_path / "mine.py").write_text(source)
        with Function(str(tmp_path / "mine.py")) as function:
            report = check_function(function, GRAPH, 5)
            return function_run(function, report.case[0] if report.case else GRAPH, report, 5)

    return scene


@pytest.mark.parametrize("mistake", [None, "stack"])
def test_the_order_of_reads_gives_back_the_whole_search(mistake):
    for graph in samples.small_graphs(Random(2)):
        events = list(MISTAKES[mistake].events(graph) if mistake else graph.events())
        reads = [event[1] for event in events if event[0] == DEQUEUE]
        assert rebuild(graph, reads, distances_of(graph, events)) == events


@pytest.mark.parametrize("name", ["usual", "reversed", "pairs", "deep copy", "changes", "by index"])
def test_a_right_function_shows_no_difference(scene, name):
    graph, compared_run = scene(functions.RIGHT[name])
    assert list(compared_run.events()) == list(graph.events())


@pytest.mark.parametrize("name", ["stack", "late mark", "no mark"])
def test_a_classic_mistake_replays_as_itself(scene, name):
    graph, compared_run = scene(functions.WRONG[name][0])
    replayed = list(islice(compared_run.events(), compared_run.limit))
    assert replayed == list(islice(compared_run.mistake.events(graph), len(replayed)))
    assert Recording(graph.size, compared_run.events(), compared_run.limit).finish().cut_short == (
        name == "no mark"
    )


@pytest.mark.parametrize(
    "name", ["recursion", "stack of pairs", "pairs, no skip", "from one", "counts turns"]
)
def test_a_replay_dequeues_only_what_waits_and_ends_with_what_was_returned(scene, name):
    graph, compared_run = scene(functions.WRONG[name][0])
    waiting = []
    for kind, node, *_ in compared_run.events():
        if kind == ENQUEUE:
            waiting.append(node)
        elif kind == DEQUEUE:
            waiting.remove(node)
    assert distances_of(graph, compared_run.events()) == [
        compared_run.distances.get(node) for node in range(graph.size)
    ]


@pytest.mark.parametrize("copy", ["dict(graph)", "{u: list(graph[u]) for u in graph}"])
def test_a_copy_hides_the_steps_and_says_so(scene, copy):
    _, compared_run = scene(
        functions.edited("popleft", "pop", source=functions.starting_with(f"graph = {copy}"))
    )
    assert (compared_run.events, compared_run.mistake.name) == (None, "stack")
    assert compared_run.distances and "cannot be told" in str(compared_run.note)


def test_a_program_is_shown_by_its_mistake_or_its_distances():
    def shown(kind, flaw):
        return program_run(check_program(Solver(kind, flaw), judge_of(kind), 5), judge_of(kind))

    board, compared_run = shown("bubbles", "pop-pairs")
    assert board.answer(compared_run.events()) != board.solve()
    assert shown("graph", "unreached is 0")[1].distances == {0: 0, 1: 0}
    assert shown("city", "home stays")[1] is None
