from collections import deque

import networkx as nx
import pytest
from pypdf import PdfReader

import visualizer
from benchmarks.inputs import one_colour_board
from tests.export.reading import KINDS, LANGUAGES, exported, pages, squeezed
from visualizer import i18n
from visualizer.errors import PuzzleError
from visualizer.kinds.graph.rules import Graph
from visualizer.kinds.maze.rules import Maze
from visualizer.search.state import State
from visualizer.teaching.story import story_of


def exercise_and_key(puzzle, folder, **options):
    paths = folder / "a.pdf", folder / "key.pdf"
    exported(puzzle, paths[0], worksheet=True, key=paths[1], **options)
    return ["".join(pages(path)) for path in paths]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", KINDS)
def test_the_answer_is_only_in_the_key(tmp_path, name, language):
    exercise, key = exercise_and_key(name, tmp_path, language=language)
    i18n.set_language(language)
    puzzle = visualizer.load(name)
    story, recording = story_of(puzzle), puzzle.record().finish()
    verdict = squeezed(story.verdict(State(recording, recording.steps)))
    assert squeezed(puzzle.title[language]) in exercise
    assert squeezed(story.task()) in exercise
    assert verdict in key
    assert verdict not in exercise
    for page in PdfReader(tmp_path / "a.pdf").pages:
        assert [round(side / 72 * 25.4) for side in page.mediabox[2:]] == [210, 297]


def test_the_key_agrees_with_networkx_and_the_exercise_is_empty(tmp_path):
    edges = [("A", "C"), ("A", "B"), ("B", "D"), ("C", "D"), ("C", "E"), ("X", "Y")]
    exercise, key = exercise_and_key(Graph.of(edges), tmp_path)

    tree = nx.bfs_tree(nx.Graph(edges), "A", sort_neighbors=sorted)
    d, queue, table = nx.shortest_path_length(tree, "A"), deque("A"), "start–––A"
    for turn in range(1, len(tree) + 1):
        u = queue.popleft()
        queue.extend(tree[u])
        table += f"{turn}{u}{d[u]}{next(tree.predecessors(u), '–')}{','.join(queue) or 'empty'}"
    assert key.endswith(table + "–X∞–neverqueued–Y∞–neverqueued")
    assert exercise.endswith("start–––12345678910")


def test_a_long_table_runs_on_to_the_next_page(tmp_path):
    assert exported(Graph.of(nx.balanced_tree(2, 4).edges), tmp_path / "a.pdf", worksheet=True) == []
    texts = pages(tmp_path / "a.pdf")
    assert len(texts) > 1
    assert all("dequeuedu" in text for text in texts)


def test_a_long_search_is_only_begun_in_the_table(tmp_path):
    (note,) = exported("maze", tmp_path / "a.pdf", worksheet=True)
    (exercise,) = pages(tmp_path / "a.pdf")
    assert "first 8 dequeues" in note
    assert squeezed(note) in exercise


@pytest.mark.parametrize("puzzle", [one_colour_board(30), Maze(rows=("." * 200,), start=(0, 0), goal=(0, 1))])
def test_too_much_to_do_or_too_small_to_read_is_refused(tmp_path, puzzle):
    with pytest.raises(PuzzleError, match="too large to work by hand"):
        exported(puzzle, tmp_path / "a.pdf", worksheet=True)
    assert not list(tmp_path.iterdir())


def test_the_listed_order_is_spelt_out():
    (rule,) = story_of(Graph.of([("a", "c"), ("a", "b")], order="listed", directed=True)).conventions()
    assert rule.endswith("a → c, b")


@pytest.mark.parametrize("name", ["big-drop", "maze", "flood"])
def test_the_arrows_are_in_the_order_of_the_search(name):
    words = ("left", "right", "up", "down", "up-left", "up-right", "down-left", "down-right")
    arrows, puzzle = dict(zip(words, "←→↑↓↖↗↙↘", strict=True)), visualizer.load(name)
    order = "".join(arrows[candidate.direction] for candidate in puzzle.candidates(0))
    assert any(squeezed(rule).endswith(f":{order}") for rule in story_of(puzzle).conventions())


def test_the_key_can_have_a_file_of_its_own(tmp_path):
    exported("metro", tmp_path / "a.pdf", worksheet=True, key=tmp_path / "key.pdf")
    assert "Answerkey" not in "".join(pages(tmp_path / "a.pdf"))
    assert all("Answerkey" in text for text in pages(tmp_path / "key.pdf"))


@pytest.mark.parametrize("name", ["textbook", "metro"])
def test_no_d_is_filled_in_for_the_student(tmp_path, name):
    exported(name, tmp_path / "a.pdf", worksheet=True, key=tmp_path / "key.pdf")
    assert "∞" not in "".join(pages(tmp_path / "a.pdf"))


@pytest.mark.parametrize(
    ("key", "words"),
    [("a.pdf", "a file of its own"), ("gone/key.pdf", "folder"), ("key.png", "End the name")],
)
def test_a_key_that_cannot_be_written_spares_the_old_worksheet(tmp_path, key, words):
    (tmp_path / "a.pdf").write_text("old")
    with pytest.raises(PuzzleError, match=words) as caught:
        exported("metro", tmp_path / "a.pdf", worksheet=True, key=tmp_path / key)
    assert caught.value.file == str(tmp_path / key)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a.pdf": "old"}


def test_only_the_key_shows_where_a_search_restarts(tmp_path):
    graph = Graph.of([("A", "B"), ("X", "Y")]).with_task("components")
    exercise, key = exercise_and_key(graph, tmp_path)
    assert key.endswith("start–––A1A0–B2B1Aemptyrestart–––X3X0–Y4Y1Xempty")
    assert exercise.endswith("start–––")


def test_the_key_shows_a_deep_tree_of_states_whole(tmp_path):
    _, key = exercise_and_key("eight-puzzle", tmp_path)
    assert all(f"d={d}" in key for d in range(7))


def test_the_key_has_the_vertices_that_an_early_stop_leaves_in_the_queue(tmp_path):
    (tmp_path / "a.txt").write_text("A B\nA C\nC D")
    graph = visualizer.load(tmp_path / "a.txt", goal="B", stop_at_goal=True)
    _, key = exercise_and_key(graph, tmp_path)
    assert key.endswith("2B1AC–C1Astillinthequeue–D∞–neverqueued")


@pytest.mark.parametrize(
    ("name", "rule"),
    [
        ("jugs", "Try the moves in this order: fill A, empty A, fill B, empty B, pour A→B, pour B→A."),
        ("word-ladder", "Stop when a goal leaves the queue."),
        ("two-stations", "The starts join the queue in this order: A and K"),
    ],
)
def test_the_rules_leave_one_right_table(name, rule):
    assert rule in story_of(visualizer.load(name)).conventions()
