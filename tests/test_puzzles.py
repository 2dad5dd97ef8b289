"""Each bundled puzzle makes the point that its note promises."""

from dataclasses import replace

import networkx as nx
import pytest

from visualizer.formats import read_source
from visualizer.kinds import KINDS
from visualizer.model.mistakes import mistakes_by_name
from visualizer.resources import bundled
from visualizer.search.events import BLACK, DEQUEUE, ENQUEUE, EVENT_NAMES, EXAMINE, GRAY, PHASE

NAMES = [path.stem.partition("-")[2] for path in sorted(bundled("puzzles").glob("*.toml"))]


def load(name):
    return read_source(name).puzzle()


def solved(name):
    return load(name).solve().data


def mistaken(name, mistake):
    puzzle = load(name)
    return puzzle.answer(mistakes_by_name()[mistake].events(puzzle)).data


def happenings(puzzle):
    """Each event as a pause names it, with the names in the queue after it."""
    queue, u = [], None
    for kind, subject, *_ in puzzle.events():
        name = puzzle.phases[subject] if kind == PHASE else puzzle.name(subject) if kind < PHASE else None
        if kind == ENQUEUE:
            queue.append(name)
        elif kind == DEQUEUE:
            u = queue.pop(0)
        yield (EVENT_NAMES[kind], name, u if kind in (EXAMINE, GRAY) else None), list(queue)


def queues_at_pauses(name):
    """The queue at each moment on which a note is pinned."""
    puzzle = load(name)
    return [
        queue
        for pause in puzzle.pauses
        for (event, node, origin), queue in happenings(puzzle)
        if (event, node) == (pause.event, pause.node) and pause.origin in (None, origin)
    ]


def as_networkx(graph):
    edges = [(graph.names[tail], graph.names[head]) for tail, head in graph.edges]
    return nx.DiGraph(edges) if graph.directed else nx.Graph(edges)


def test_the_gallery_opens_with_the_textbook_and_has_every_kind():
    assert NAMES[0] == "textbook"
    assert len(set(NAMES)) == len(NAMES) >= 12
    assert {load(name).kind for name in NAMES} == set(KINDS)


@pytest.mark.parametrize("name", NAMES)
def test_is_complete_in_both_languages(name):
    puzzle = load(name)
    assert puzzle.missing_part() is None
    assert puzzle.warnings() == []
    assert len(puzzle.title["en"]) <= 22
    assert len(puzzle.note["en"]) <= 70
    for text in (puzzle.title, puzzle.note, *(pause.note for pause in puzzle.pauses)):
        assert text["en"]
        assert not text["zh"].isascii()
    if puzzle.kind == "graph":
        assert len(set(puzzle.positions.values())) == puzzle.size


@pytest.mark.parametrize("name", NAMES)
def test_each_pause_happens_once_and_in_the_order_written(name):
    puzzle = load(name)
    met = [
        pause
        for (event, node, origin), _ in happenings(puzzle)
        for pause in puzzle.pauses
        if (event, node) == (pause.event, pause.node) and pause.origin in (None, origin)
    ]
    assert met == list(puzzle.pauses)
    assert 1 <= len(met) <= 3


def test_textbook():
    answer = solved("textbook")
    assert len(list(load("textbook").events())) == 52
    assert answer["order"] == list("21653748")
    assert list(answer["distance"].values()) == [1, 0, 2, 3, 2, 1, 2, 3]
    assert answer["parent"]["7"] == "6"
    assert "7" in queues_at_pauses("textbook")[0]


def test_out_of_reach():
    graph = as_networkx(load("out-of-reach"))
    assert [name for name, d in solved("out-of-reach")["distance"].items() if d is None] == ["G"]
    assert graph.in_degree("G") == 0 < graph.out_degree("G")
    assert {("F", "F"), ("B", "C"), ("C", "B")} <= set(graph.edges)
    assert queues_at_pauses("out-of-reach")[-1] == []


def test_two_ways():
    puzzle = load("two-ways")
    paths = [replace(puzzle, order=order).solve().data["path"] for order in ("ascending", "descending")]
    assert paths == sorted(nx.all_shortest_paths(as_networkx(puzzle), "A", "F"))


def test_tree():
    assert nx.is_tree(as_networkx(load("tree")))
    assert queues_at_pauses("tree") == [["4", "5", "6"], ["5", "6", "7", "8", "9", "10"]]


def test_grid():
    assert nx.is_isomorphic(as_networkx(load("grid")), nx.grid_2d_graph(3, 6))
    distance = solved("grid")["distance"]
    for d, queue in enumerate(queues_at_pauses("grid"), 1):
        assert set(queue) == {name for name in distance if distance[name] == d}


def test_metro_has_fewer_stops_on_the_longer_track():
    assert solved("metro")["path"] == ["Harbour", "Market", "Park", "Arena", "Airport"]
    straight = ["Harbour", "Market", "Museum", "Bridge", "Tower", "Airport"]
    assert nx.is_path(as_networkx(load("metro")), straight)


@pytest.mark.parametrize(("mistake", "vertex", "wrong"), [("stack", "D", 4), ("late-mark", "C", 2)])
def test_detour(mistake, vertex, wrong):
    assert solved("detour")["distance"][vertex] < mistaken("detour", mistake)["distance"][vertex] == wrong


def test_big_drop():
    answer = solved("big-drop")
    assert answer["dropped"] >= 2 * answer["popped"] > 0


def test_pair_stays():
    assert solved("pair-stays")["total"] == 0
    wrong = mistaken("pair-stays", "pop-pairs")
    assert (wrong["popped"], wrong["dropped"]) == (2, 4)
    assert queues_at_pauses("pair-stays")[0] == []


def test_odd_even():
    assert mistaken("odd-even", "row-parity")["total"] != solved("odd-even")["total"]
    board = load("odd-even")
    wrong_group = next(
        event[2] for event in mistakes_by_name()["row-parity"].events(board) if event[0] > PHASE
    )
    assert board.find("2,6") in wrong_group
    assert board.find("2,4") not in wrong_group


def test_lost_child():
    assert load("lost-child").solve().text.split() == [".....", "*X*..", "*.*.X", "X.X.."]


def test_same_corner():
    city = load("same-corner")
    assert {"1,3 #2", "1,3 #3"} <= {city.name(event[1]) for event in city.events() if event[0] == BLACK}
    assert [3, 1] in solved("same-corner")["positions"]
    assert [3, 1] not in mistaken("same-corner", "cell-only")["positions"]


def test_town_is_searched_in_several_layers_at_once():
    assert len(load("town").signals) == 5
    assert solved("town")["positions"]
    assert any(name.endswith("#1") for name in queues_at_pauses("town")[-1])


def test_maze():
    assert solved("maze")["path"][-1] == [10, 20]
    assert queues_at_pauses("maze")[0] == ["3,2", "2,3"]


def test_flood_needs_its_diagonals_to_pass_the_wall():
    flood = load("flood").with_goal(load("flood").find("5,12"))
    assert flood.solve().data["length"] == 7
    assert replace(flood, moves="straight").solve().data["length"] is None
