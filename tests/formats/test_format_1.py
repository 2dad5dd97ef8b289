"""Puzzle files of format 1 open whole. Those in the folder were saved by bfsviz 1.0.0, and never change."""

from pathlib import Path

import pytest

from tests.formats.support import meaning, read
from visualizer.formats.writing import SAVE_FORMATS
from visualizer.kinds.bubbles.rules import Bubbles
from visualizer.kinds.city.rules import City
from visualizer.kinds.graph.rules import Graph
from visualizer.kinds.maze.rules import Maze
from visualizer.model.puzzle import Pause

FOLDER = Path(__file__).with_name("saved_by_1_0")
TEXTS = {"title": {"en": "Week 3", "zh": "第三周"}, "note": 'Say "why".\nThen go on.'}
PUZZLES = {
    "graph": Graph.of(
        [("A", "B"), ("A", "学校"), ("学校", "x y"), ("B", "7")],
        ["A", "alone"],
        directed=True,
        order="listed",
        start="B",
        goal="x y",
        positions={0: (0, -1.5)},
        pauses=(Pause("examine", {"en": "Why?", "zh": "为什么？"}, "7", "B"), Pause("black", "Done.")),
        **TEXTS,
    ),
    "bubbles": Bubbles(
        rows=("aaE", "ba", "bbz"),
        shot=(1, 1),
        pauses=(Pause("phase", "Now up.", "ceiling"), Pause("gray", "Again.", "2,1", None, "ceiling")),
        **TEXTS,
    ),
    "city": City(
        rows=("..X", "..."),
        home=(1, 1),
        signals=("NORTH", "WEST", "SOUTH", "EAST"),
        pauses=(Pause("gray", "Here.", "1,2 #1", "2,2 #0"),),
        **TEXTS,
    ),
    "maze": Maze(
        rows=("..#", "..."),
        start=(0, 0),
        goal=(1, 2),
        moves="diagonal",
        pauses=(Pause("dequeue", "Next.", "1,2"),),
        **TEXTS,
    ),
    "maze-goal-on-start": Maze(rows=("..",), start=(0, 1), goal=(0, 1)),
    "graph-unfinished": Graph.of([]),
    "bubbles-unfinished": Bubbles(rows=("ab", "c")),
    "city-unfinished": City(rows=(".X",)),
}


@pytest.mark.parametrize("name", PUZZLES)
def test_it_opens_whole_and_is_saved_as_it_was(name):
    text = (FOLDER / f"{name}.toml").read_text("utf-8")
    document = read(text, unfinished="unfinished" in name)
    assert meaning(document.puzzle()) == meaning(PUZZLES[name])
    assert document.notes == ()
    assert SAVE_FORMATS["toml"].draft(document.puzzle()).data.decode() == text
