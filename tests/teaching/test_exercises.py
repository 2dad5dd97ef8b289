import hashlib

import networkx as nx
import pytest

from tests.kinds.oracles import (
    as_networkx,
    child_positions,
    maze_network,
    popped_and_dropped,
    touching_bubbles,
    unheld,
)
from tests.kinds.samples import KINDS
from visualizer.teaching.exercises import DIFFICULTIES, exercise, templates

SEEDS = range(12)


@pytest.mark.parametrize("seed", SEEDS)
def test_graphs_keep_the_promise_of_their_difficulty(seed):
    easy, medium, hard = (exercise("graph", difficulty, seed) for difficulty in DIFFICULTIES)
    assert (easy.size, medium.size) == (6, 10)
    assert nx.is_tree(as_networkx(easy))

    network = as_networkx(medium)
    assert nx.is_connected(network) and nx.cycle_basis(network)
    assert any(len(parents) > 1 for parents in nx.predecessor(network, medium.name(medium.start)).values())

    network = as_networkx(hard)
    assert any(not network.has_edge(head, tail) for tail, head in network.edges)
    assert 6 <= len(nx.descendants(network, hard.name(hard.start))) < hard.size - 1


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_no_answer_is_trivial(difficulty):
    for seed in SEEDS:
        board, city, maze = (exercise(kind, difficulty, seed) for kind in KINDS[1:])
        popped, dropped = popped_and_dropped(board)
        touching = touching_bubbles(board.rows)
        assert popped and dropped and set(touching) - popped - dropped
        touching.remove_node(board.shot)
        assert not unheld(touching)

        assert len(child_positions(city)[-1]) >= 2
        assert not city.warnings()

        as_the_crow_flies = sum(abs(a - b) for a, b in zip(maze.start, maze.goal, strict=True))
        assert nx.shortest_path_length(maze_network(maze), maze.start, maze.goal) > as_the_crow_flies


@pytest.mark.parametrize("kind", KINDS)
def test_puzzles_grow_with_difficulty_and_differ_by_seed(kind):
    easy, medium, hard = (exercise(kind, difficulty, 1) for difficulty in DIFFICULTIES)
    assert easy.size < medium.size < hard.size
    assert medium == exercise(kind, "medium", 1) != exercise(kind, "medium", 2)


def test_a_seed_gives_the_same_puzzle_on_every_machine_and_in_every_release():
    answers = [exercise(kind, level, 2024).solve().text for kind in KINDS for level in DIFFICULTIES]
    assert hashlib.sha256("".join(answers).encode()).hexdigest()[:12] == "34b68bf92030"


@pytest.mark.parametrize("name", templates())
def test_a_template_is_empty_or_ready_to_search(name):
    for seed in range(4):
        puzzle = templates()[name].make(seed)
        assert puzzle == templates()[name].make(seed)
        assert not puzzle.warnings() or puzzle.missing_part()
        assert (puzzle.missing_part() is not None) == name.startswith("empty")
        assert (puzzle.record().finish().steps > 40) != name.startswith("empty")
