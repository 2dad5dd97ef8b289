"""The bundled solutions, when watched, give the generator's own order."""

import subprocess
import sys

import pytest

from tests.checking.watching.support import needs_compiler, watch_file
from visualizer import load
from visualizer.checking.watching.cpp.compiler import build
from visualizer.formats.writing import write_judge
from visualizer.search.events import DEQUEUE
from visualizer.teaching.listing import source_of
from visualizer.teaching.pseudocode import solution_of
from visualizer.teaching.story import story_of

VIEWS = {"textbook": "graph", "maze": "grid", "big-drop": "bubbles", "lost-child": "city"}


@pytest.mark.parametrize("language", ["python", pytest.param("cpp", marks=needs_compiler)])
@pytest.mark.parametrize("name", VIEWS)
def test_a_solution_gives_the_generators_order(name, language, tmp_path):
    puzzle = load(name)
    source = source_of(solution_of(story_of(puzzle)).lines(language))
    watched = watch_file(tmp_path, source, write_judge(puzzle), suffix=".cpp" if language == "cpp" else ".py")
    assert (watched.error, watched.findings) == (None, [])
    order = [puzzle.name(event[1]) for event in puzzle.events() if event[0] == DEQUEUE]
    assert [name for search in watched.searches for name in search.order] == order
    assert {search.view for search in watched.searches} == {VIEWS[name]}
    assert all(search.can_compare for search in watched.searches)
    drawn, moves = watched.searches[0].puzzle, watched.searches[0].picture.all_moves
    assert drawn.size == puzzle.size
    for u in range(puzzle.size):  # also where the search never comes
        neighbours = {puzzle.name(each.node) for each in puzzle.candidates(u) if not each.obstacle}
        assert set(map(drawn.name, moves(u))) == neighbours
    command = [sys.executable, tmp_path / "mine.py"]
    if language == "cpp":
        command = [build(watched.trace.files[0], tmp_path).path]
    assert watched.output == subprocess.check_output(command, input=write_judge(puzzle), text=True)
