"""The examples in the manual load, and mean what it says."""

import re
from pathlib import Path

import pytest

from tests.formats.support import read
from visualizer import limits
from visualizer.formats import all_formats
from visualizer.formats.files import files_of
from visualizer.formats.toml.table import COMMON_KEYS
from visualizer.kinds import KINDS

DOCS = Path(__file__).parents[2] / "docs"
FORMATS_PAGE, PUZZLES_PAGE = ((DOCS / name).read_text("utf-8") for name in ("formats.md", "puzzle-files.md"))
EXAMPLES = {
    name: text.replace(" ⏎ ", "\n").replace("\\|", "|")
    for name, text in re.findall(r"^\| `(\w+)` \| `(.*?)` \|", FORMATS_PAGE, re.MULTILINE)
}
PUZZLES = [read(text) for text in re.findall(r"```\w*\n(.*?)```", PUZZLES_PAGE, re.DOTALL)]


def test_every_format_has_an_example():
    assert {*EXAMPLES, *(document.format for document in PUZZLES)} == set(all_formats())


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_is_a_path_of_two_steps(name):
    document = read(EXAMPLES[name])
    answer = document.puzzle().solve().data
    assert document.format == name
    assert all(note.alternatives for note in document.notes)  # nothing is skipped
    assert answer["length"] == 2 if name == "maze" else sorted(answer["distance"].values()) == [0, 1, 2]


def test_the_puzzle_files_give_their_answers():
    assert not any(document.notes for document in PUZZLES)
    graph, bubbles, city, maze, classic, *judged = (document.puzzle().solve().data for document in PUZZLES)
    assert (graph["path"], graph["distance"]["E"], maze["length"]) == (["A", "B", "D"], None, 3)
    assert (bubbles["total"], city["positions"]) == (8, [[2, 1], [2, 3], [3, 1], [3, 3]])
    assert list(classic["distance"].values()) == [0, 1, 2, None]
    assert judged == [bubbles, city]


def test_every_key_and_limit_is_given():
    keys = [*COMMON_KEYS, *(key for kind in KINDS for key in files_of(kind).keys)]
    pages = PUZZLES_PAGE + (DOCS / "state-spaces.md").read_text("utf-8")
    assert [key for key in keys if f"`{key}`" not in pages] == []
    numbers = [limits.VERTICES, limits.EDGES, limits.GRID_SIDE, limits.SIGNALS, limits.CITY_STATES]
    assert [number for number in numbers if f" {number:,} " not in FORMATS_PAGE] == []
