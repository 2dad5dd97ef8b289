"""What is said of a graph's search, and what its file and its edits keep of the search that is asked for."""

import tomllib

import pytest

import visualizer
from tests.formats.support import read, refusal
from visualizer.errors import PuzzleError
from visualizer.formats.writing import SAVE_FORMATS
from visualizer.kinds.graph import edits
from visualizer.kinds.graph.rules import Graph
from visualizer.search.state import State
from visualizer.teaching.story import story_of

FILE = 'kind = "graph"\nedges = [["A", "B"], ["B", "C"], ["C", "D"]]\n'


def told(graph):
    return story_of(graph), State.final(graph.record().finish())


def test_the_unreached_are_all_listed_in_order_if_they_fit():
    story, final = told(Graph.of([(1, 2)], [10, 6, 3, 9, 4], start=1))
    assert story.result(final).startswith("3, 4, 6, 9 and 10 cannot be reached from 1")
    story, final = told(Graph.of([(1, 2)], range(60, 2, -1), start=1))
    assert story.result(final).startswith("3, 4, 5, … (58 in all) cannot be reached")


def test_stopping_at_the_goal_says_what_it_saved():
    graph = visualizer.load("stop-early")
    story, final = told(graph)
    whole, short = (
        [event.kind for event in visualizer.events(g)] for g in (graph.with_stop_at_goal(False), graph)
    )
    dequeues, checks = (whole.count(kind) - short.count(kind) for kind in ("dequeue", "examine"))
    saved = f"saved {dequeues} of {whole.count('dequeue')} dequeues, and {checks} edge checks"
    assert saved in story.result(final)
    assert "stops here" in story.sentence(final)
    assert "stopped at the goal" in story.why_not(final, graph.find("10"))[0]


def test_several_starts_are_all_named():
    story, _ = told(visualizer.load("two-stations"))
    assert "A and K" in story.opening() and "A and K" in story.task()


@pytest.mark.parametrize("text", ["New York-Rome", "rome new york", "New York -> Rome", "Rome, New York"])
def test_an_edge_can_be_typed(text):
    story = story_of(Graph.of([("New York", "Rome"), ("Rome", "A-B")], directed=True))
    assert story.typed_edge(text) == (0, 1)
    assert story.typed_edge("A-B") is None
    with pytest.raises(PuzzleError, match="no edge joins"):
        story.typed_edge("New York A-B")


@pytest.mark.parametrize(
    "line",
    ['starts = ["D", "A"]', 'task = "components"', 'task = "bipartite"', 'goal = "B"\nstop_at_goal = true'],
)
def test_a_file_says_format_2_only_while_it_needs_it(line):
    toml, plain = SAVE_FORMATS["toml"], read(FILE).puzzle()
    graph = read(FILE + line).puzzle()
    for original in (None, read("format = 1\n" + FILE)):
        saved = toml.draft(graph, original).document
        assert tomllib.loads(saved.text).items() >= (tomllib.loads(line) | {"format": 2}).items()
        assert tomllib.loads(toml.draft(plain, saved).document.text)["format"] == 1
    for key in ("judge", "dot"):
        assert len(SAVE_FORMATS[key].loses(graph)) > len(SAVE_FORMATS[key].loses(plain))
        assert SAVE_FORMATS[key].draft(graph).document.puzzle().task == "path"


@pytest.mark.parametrize(
    ("line", "column", "cause"),
    [('starts = ["A", "Q"]', 16, "no vertex"), ('starts = "A"', 10, "suit"), ('task = "sort"', 8, "no task")],
)
def test_a_wrong_value_is_refused_at_its_place(line, column, cause):
    error = refusal(FILE + line)
    assert (error.line, error.column, cause in str(error)) == (3, column, True)


def test_starts_and_labels_follow_the_edits():
    graph = read(FILE + 'starts = ["A", "D", "C"]').puzzle().with_edge_labels(["ab", "bc", "cd"])
    graph = edits.add_edge(edits.delete_vertex(graph, 0), 0, 2)
    assert [graph.name(node) for node in graph.starts] == ["D", "C"]
    labels = {graph.name(u) + graph.name(v): text for (u, v), text in graph.labels_by_edge.items()}
    assert labels == {"BC": "bc", "CD": "cd"}


def test_the_labels_of_edges_are_read_from_dot_and_saved():
    text = r"""digraph {
        a -> b [label="go\non"]; b -> c
        { edge [label="\T to \H"]; c -> a; c -> d [label=<<b>x &lt; 1</b>>] }
        d -> a [xlabel="back"]; d -> b
    }"""
    graph = read(text).puzzle()
    assert graph.edge_labels == ("go on", "", "c to a", "x < 1", "back", "")
    for key in ("toml", "dot"):
        assert read(SAVE_FORMATS[key].draft(graph).data).puzzle().edge_labels == graph.edge_labels
