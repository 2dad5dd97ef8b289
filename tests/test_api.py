import doctest
import json

import pytest

import visualizer
from tests.kinds.samples import BUNDLED
from visualizer.cli import main


def test_the_example_in_the_docstring():
    assert tuple(doctest.testmod(visualizer)) == (0, 3)


def test_only_the_promised_names_are_offered():
    assert dir(visualizer) == ["Event", "Puzzle", "PuzzleError", "events", "explore", "load", "show", "solve"]
    assert all(hasattr(visualizer, name) for name in visualizer.__all__)
    assert not hasattr(visualizer, "ReadOptions")


@pytest.mark.parametrize("name", BUNDLED)
def test_the_api_agrees_with_the_commands(name, capsys):
    puzzle = visualizer.load(name)
    assert isinstance(puzzle, visualizer.Puzzle)
    main(["solve", name, "--json"])
    main(["trace", name])
    answer, *trace = map(json.loads, capsys.readouterr().out.splitlines())
    assert visualizer.solve(puzzle) == answer
    fields = {"event": "kind", "from": "origin"}
    expected = [visualizer.Event(**{fields.get(key, key): row[key] for key in row}) for row in trace]
    assert list(visualizer.events(puzzle)) == expected


def test_the_keywords_of_load(tmp_path):
    def solved(text, encoding="utf-8", **options):
        path = tmp_path / "puzzle.txt"
        path.write_text(text, encoding)
        return visualizer.solve(visualizer.load(path, encoding=encoding, **options))

    edges = "1 2\n1 3\n3 4\n"
    assert solved(edges, start=3, directed=True)["order"] == ["3", "4"]
    assert solved(edges, order="descending", directed=False)["order"] == list("1324")
    assert solved(edges, goal=4)["path"] == list("134")
    assert solved("北京 上海\n", "gbk", format="edges")["start"] == "北京"
    assert solved("S.#\n#.#\n#.G\n", diagonal=True)["length"] == 2
    assert solved("2 2 2 1\naa\na\n2 2 2 1\nab\na\n", case=2)["total"] == 0


def test_bad_input_raises_one_error_with_its_place(tmp_path):
    path = tmp_path / "board.txt"
    path.write_text("3 3 3 3\naaa\nbaa\nbba\n")
    with pytest.raises(visualizer.PuzzleError) as caught:
        visualizer.load(path)
    assert (caught.value.line, caught.value.column, caught.value.excerpt) == (3, 3, "baa")


@pytest.mark.parametrize(
    "options",
    [{"case": 0}, {"case": 2}, {"start": 9}, {"order": "random"}, {"format": "word"}, {"encoding": "morse"}],
)
def test_a_bad_keyword_raises_the_same_error(options):
    with pytest.raises(visualizer.PuzzleError):
        visualizer.load("textbook", **options)
