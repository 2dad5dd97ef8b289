from dataclasses import replace
from random import Random

import networkx as nx
import pytest

from tests.kinds.oracles import as_networkx, popped_and_dropped
from tests.kinds.samples import cells_of, random_puzzles
from visualizer import limits
from visualizer.errors import PuzzleError
from visualizer.kinds.bubbles import rules as bubbles
from visualizer.kinds.bubbles.rules import Bubbles
from visualizer.kinds.city import tools as city
from visualizer.kinds.city.rules import City
from visualizer.kinds.graph import edits as graph
from visualizer.kinds.graph.rules import Graph
from visualizer.kinds.maze import tools as maze
from visualizer.kinds.maze.rules import Maze
from visualizer.model.puzzle import Pause

PATH = Graph.of(["AB", "BC"], goal="C", pauses=(Pause("examine", "look", "C", "B"),))
BOARD = Bubbles(rows=("abc", "aE"), shot=(1, 0))
CITY = City(rows=("..X", "..."), home=(1, 1), signals=("NORTH", "WEST", "SOUTH"))
MAZE = Maze(rows=("..#", "..."), start=(0, 0), goal=(1, 2))


def test_random_graph_edits_agree_with_networkx():
    dice = Random(0)
    for edited in random_puzzles("graph", 60):
        model = as_networkx(edited)
        for turn in range(15):
            if not edited.size:
                break
            u, v = dice.choices(range(edited.size), k=2)
            a, b, before, edit = edited.name(u), edited.name(v), edited, dice.randrange(6)
            unchanged = model.copy()
            if edit == 0:
                edited = graph.add_vertex(edited, (turn, 0))
                model.add_node(edited.names[-1])
                assert len(model) == before.size + 1
            elif edit == 1:
                edited = graph.delete_vertex(edited, u)
                model.remove_node(a)
            elif edit == 2:
                edited = graph.add_edge(edited, u, v)
                model.add_edge(a, b)
            elif edit == 3:
                edited = graph.delete_edge(edited, u, v)
                model.remove_edges_from([(a, b)])
            elif edit == 4:
                edited = graph.rename_vertex(edited, u, f"名{turn}")
                model = nx.relabel_nodes(model, {a: f"名{turn}"})
            elif edited.directed and model.has_edge(a, b) and not model.has_edge(b, a):
                edited = graph.reverse_edge(edited, u, v)
                model.remove_edge(a, b)
                model.add_edge(b, a)
            assert nx.utils.graphs_equal(as_networkx(edited), model)
            assert nx.utils.graphs_equal(as_networkx(before), unchanged)
            for node, name in enumerate(edited.names):
                assert set(map(edited.name, edited.neighbours(node))) == set(model[name])


@pytest.mark.parametrize(
    ("names", "new"),
    [("", "1"), ("A B D", "C"), ("0 1", "2"), ("v1 v2", "v3"), ("n08 n09", "n10"), ("Paris Rome", "1")],
)
def test_a_new_vertex_is_named_like_the_others(names, new):
    grown = graph.add_vertex(Graph.of([], names.split()), (1, 2))
    assert (grown.names[-1], grown.positions[grown.size - 1]) == (new, (1, 2))
    assert grown.missing_part() is None


def test_ends_positions_and_notes_follow_their_vertices():
    pinned = graph.move_vertex(graph.pinned(PATH, [(0, 0), (1, 0), (2, 0)]), 2, (2, 5))
    edited = graph.rename_vertex(graph.delete_vertex(pinned, 0), 1, " end ")
    assert edited.positions == {0: (1, 0), 1: (2, 5)}
    assert (edited.start, edited.name(edited.goal)) == (None, "end")
    assert "needs a start" in str(edited.missing_part())
    assert edited.pauses == (Pause("examine", "look", "end", "B"),)
    assert graph.delete_vertex(edited, 0).pauses == ()
    assert PATH.positions == {}


def test_switching_direction_there_and_back_loses_nothing():
    one_way = graph.set_directed(PATH, True)
    assert list(one_way.neighbours(1)) == [2]
    assert graph.set_directed(one_way, False) == PATH


def test_painting_and_resizing_a_board():
    assert bubbles.paint(BOARD, (1, 1), "z").rows == ("abc", "az")
    assert bubbles.paint(BOARD, (1, 0), "E").shot is None
    assert bubbles.place_shot(BOARD, (1, 1), "z") == Bubbles(rows=("abc", "az"), shot=(1, 1))
    assert bubbles.place_shot(BOARD, (0, 1), "z") == replace(BOARD, shot=(0, 1))
    assert BOARD.resized(3, 4) == replace(BOARD, rows=("abcE", "aEE", "EEEE"))
    assert BOARD.resized(1, 2) == Bubbles(rows=("ab",))


def test_the_next_shot_is_taken_on_what_the_last_one_left():
    for board in random_puzzles("bubbles", 60):
        left = bubbles.after_shot(board)
        assert set(cells_of(left.rows, "E")) == set(cells_of(board.rows, "E")).union(
            *popped_and_dropped(board)
        )
        assert left.shot is None


def test_editing_a_city():
    assert city.paint(CITY, (0, 0), True).rows == ("X.X", "...")
    assert city.move_home(CITY, (0, 2)) == replace(CITY, rows=("...", "..."), home=(0, 2))
    assert CITY.resized(1, 4) == replace(CITY, rows=("..X.",), home=None)
    assert city.add_signal(CITY, "EAST").signals == (*CITY.signals, "EAST")


def test_a_note_follows_its_signal():
    noted = replace(CITY, pauses=(Pause("gray", "here", "1,1 #2"),))
    moved, removed = city.move_signal(noted, 1, 9), city.remove_signal(noted, 0)
    assert (moved.signals, moved.pauses[0].node) == (("NORTH", "SOUTH", "WEST"), "1,1 #3")
    assert (removed.signals, removed.pauses[0].node) == (("WEST", "SOUTH"), "1,1 #1")
    assert city.remove_signal(noted, 1).pauses == city.paint(noted, (0, 0), True).pauses == ()
    assert noted.resized(5, 5).pauses == noted.pauses


def test_editing_a_maze():
    assert maze.paint(maze.paint(MAZE, (0, 1), True), (1, 0), True).solve().text == "inf"
    assert maze.move_start(MAZE, (0, 2)).solve().text == "1"
    assert maze.move_goal(MAZE, (0, 2)).solve().text == "2"
    assert maze.move_goal(MAZE, None).goal is None
    assert MAZE.resized(3, 2) == Maze(rows=("..",) * 3, start=(0, 0))


@pytest.mark.parametrize(
    ("edit", "puzzle", "arguments"),
    [
        (graph.add_edge, PATH, (1, 0)),
        (graph.delete_edge, PATH, (0, 2)),
        (graph.rename_vertex, PATH, (0, "A")),
        (graph.set_directed, PATH, (False,)),
        (bubbles.paint, BOARD, ((1, 2), "a")),
        (Bubbles.resized, BOARD, (2, 3)),
        (city.paint, CITY, ((1, 1), True)),
        (city.move_home, CITY, ((-1, 0),)),
        (city.move_signal, CITY, (0, -1)),
        (maze.paint, MAZE, ((1, 2), True)),
        (maze.move_goal, MAZE, ((9, 9),)),
    ],
)
def test_an_edit_that_changes_nothing_gives_the_same_puzzle(edit, puzzle, arguments):
    assert edit(puzzle, *arguments) is puzzle


@pytest.mark.parametrize(
    ("edit", "puzzle", "arguments", "complaint"),
    [
        (graph.rename_vertex, PATH, (0, "B"), "already"),
        (graph.rename_vertex, PATH, (0, " "), "needs a name"),
        (graph.rename_vertex, PATH, (0, "a\nb"), "line break"),
        (graph.reverse_edge, PATH, (0, 1), "directed first"),
        (graph.reverse_edge, Graph.of(["AB", "BA"], directed=True), (0, 1), "already"),
        (bubbles.paint, BOARD, ((0, 0), "A"), "not a colour"),
        (Bubbles.resized, BOARD, (3, 1), "cannot be 3×1"),
        (bubbles.after_shot, replace(BOARD, shot=None), (), "no shot"),
        (city.add_signal, CITY, ("UP",), "not a direction"),
        (city.add_signal, replace(CITY, signals=("EAST",) * limits.SIGNALS), ("WEST",), "at most"),
        (City.resized, replace(CITY, signals=("EAST",) * 30), (1000, 1000), "at most"),
        (Maze.resized, MAZE, (limits.GRID_SIDE + 1, 1), "cannot be"),
        (maze.move_start, MAZE, ((1, 2),), "share a cell"),
    ],
)
def test_a_refused_edit_says_why(edit, puzzle, arguments, complaint):
    with pytest.raises(PuzzleError, match=complaint):
        edit(puzzle, *arguments)
