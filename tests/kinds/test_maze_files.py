"""A maze with any starts, goals, moves and task is saved, in the oldest format that holds it."""

import tomllib

import pytest

import visualizer
from tests.kinds.samples import any_maze
from visualizer.formats.writing import SAVE_FORMATS
from visualizer.model.puzzle import TASKS


def loaded(tmp_path, text, name="maze.toml"):
    (tmp_path / name).write_text(text, "utf-8")
    return visualizer.load(tmp_path / name)


@pytest.mark.parametrize("task", TASKS)
def test_a_puzzle_file_gives_the_same_events(tmp_path, task):
    for maze in (any_maze(seed).with_task(task) for seed in range(40)):
        text = SAVE_FORMATS["toml"].draft(maze).data.decode()
        assert list(loaded(tmp_path, text).events()) == list(maze.events())
        is_old = task == "path" and maze.moves in ("straight", "diagonal")
        is_old = is_old and len(maze.start_cells) == 1 and len(maze.goal_cells) <= 1
        assert tomllib.loads(text)["format"] == (1 if is_old else 2)


def test_a_judges_file_gives_the_same_events_or_says_what_it_loses(tmp_path):
    for maze in map(any_maze, range(100)):
        text = SAVE_FORMATS["judge"].draft(maze).data.decode()
        is_same = list(loaded(tmp_path, text, "maze.txt").events()) == list(maze.events())
        assert is_same or SAVE_FORMATS["judge"].loses(maze)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('moves = "rook"', "Choose one of straight, diagonal, octile, knight"),
        ('task = "colour"', "Choose one of path, distances"),
        ("starts = [[1, 2]]", "cell 1,2 is a wall"),
        ("starts = [[9, 9]]", "outside this grid"),
        ("starts = [1, 1]", "[[1, 1], [3, 4]]"),
    ],
)
def test_a_bad_key_is_refused_at_its_line(tmp_path, line, cause):
    with pytest.raises(visualizer.PuzzleError) as refusal:
        loaded(tmp_path, f'kind = "maze"\n{line}\nmap = """\n.#\n..\n"""\n')
    assert (refusal.value.line, cause in str(refusal.value)) == (2, True)
