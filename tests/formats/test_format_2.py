"""Puzzle files of format 2 open whole. Those in the folder were saved by bfsviz 1.1.0, and never change."""

from dataclasses import replace
from pathlib import Path

import pytest

from tests.formats.support import meaning, read
from visualizer.formats.writing import SAVE_FORMATS
from visualizer.kinds.graph.rules import Graph
from visualizer.kinds.maze.rules import Maze
from visualizer.kinds.states.problems import RULES
from visualizer.kinds.states.rules import StateSpace
from visualizer.model.puzzle import Pause

FOLDER = Path(__file__).with_name("saved_by_1_1")
TEXTS = {"title": {"en": "Week 4", "zh": "第四周"}, "note": 'Say "why".\nThen go on.'}
GRAPH = Graph.of([("A", "B"), ("B", "学校"), ("x y", "7")], start="B", goal="7", **TEXTS)
MAZE = Maze(rows=("..#.", "....", ".#.."), start=(0, 0), goal=(2, 3), **TEXTS)


def space(rule, pauses=(), **values):
    return StateSpace(problem=RULES[rule].of(values), pauses=pauses, **TEXTS)


PUZZLES = {
    "graph-labels": GRAPH.with_edge_labels(["bus 7", "", "地铁"]),
    "graph-starts": replace(GRAPH, more_starts=(3,), stop_at_goal=True),
    "graph-distances": GRAPH.with_task("distances"),
    "graph-components": GRAPH.with_task("components"),
    "graph-bipartite": GRAPH.with_task("bipartite"),
    "maze-ends": MAZE.with_ends([(0, 0), (2, 0)], [(0, 3), (2, 3)]),
    "maze-knight": MAZE.with_moves("knight").with_stop_at_goal(False),
    "maze-components": MAZE.with_task("components"),
    "jugs": space("jugs", (Pause("examine", "Pour.", "0,3", "3,0"),), capacities=[3, 5], target=4),
    "words": space("words", start="hit", goal="cot", words=["hot", "cot"]),
    "tiles": space("tiles", start=[[1, 2], [3, 0]], goal=[[0, 1], [3, 2]]),
    "numbers": space("numbers", start=5, moves=["-1", "*2", "/2"], range=[-3, 40]),
}


@pytest.mark.parametrize("name", PUZZLES)
def test_it_opens_whole_and_is_saved_as_it_was(name):
    text = (FOLDER / f"{name}.toml").read_text("utf-8")
    assert text.startswith("format = 2\n")
    document = read(text)
    assert meaning(document.puzzle()) == meaning(PUZZLES[name])
    assert document.notes == ()
    assert SAVE_FORMATS["toml"].draft(document.puzzle()).data.decode() == text
