import pytest

from tests.kinds.samples import KINDS, bundled, small_puzzles
from visualizer.kinds.graph.rules import Graph
from visualizer.model.mistakes import mistakes_by_name
from visualizer.search.events import BLACK, GRAY, NOBODY
from visualizer.search.recording import Recording
from visualizer.search.state import State
from visualizer.teaching.story import story_of, why


def said(puzzle, name, recording=None):
    recording = recording or puzzle.record().finish()
    return " ".join(why(story_of(puzzle), State(recording, recording.steps), puzzle.find(name)).sentences)


@pytest.mark.parametrize("kind", KINDS)
def test_every_node_gets_its_steps_and_its_path(kind):
    for puzzle in small_puzzles(kind, 25):
        recording, story, events = puzzle.record().finish(), story_of(puzzle), list(puzzle.events())
        for phase in range(recording.phases):
            own = list(enumerate(events, 1))[recording.phase_start(phase) : recording.phase_end(phase)]
            steps = {event[:2]: step for step, event in own}
            parents = {event[1]: event[3] for _, event in own if event[0] == GRAY}
            for node in range(puzzle.size):
                reason = why(story, State(recording, recording.phase_start(phase)), node)
                assert reason.sentences and all(reason.sentences)
                assert (reason.gray_at, reason.black_at) == (
                    steps.get((GRAY, node)),
                    steps.get((BLACK, node)),
                )
                assert reason.path[-1:] == [node] * (node in parents)
                assert [parents[v] for v in reason.path] == [NOBODY, *reason.path][:-1]


@pytest.mark.parametrize(
    ("puzzle", "name", "words"),
    [
        (bundled("textbook"), "7", "Found by 6 at step 23, so d = 1 + 1 = 2. 2 → 6 → 7"),
        (Graph.of([(1, 2), (3, 1)], directed=True), "3", "cannot be walked backwards"),
        (Graph.of([(1, 2), (3, 4)]), "3", "only incoming edges are from 4"),
        (bundled("big-drop"), "6,4", "It falls"),
        (bundled("big-drop"), "5,7", "It has burst"),
        (bundled("lost-child"), "3,3 #3", "The child can be here"),
        (bundled("lost-child"), "1,3 #3", "no longer under signal 3"),
        (bundled("maze"), "1,1", "a wall"),
    ],
)
def test_the_reason(puzzle, name, words):
    assert words in said(puzzle, name)


def test_a_search_that_is_not_over_calls_nothing_unreachable():
    graph = bundled("textbook")
    runaway = Recording(graph.size, mistakes_by_name()["no-mark"].events(graph), 20).finish()
    assert "recorded so far" in said(graph, "8", graph.record())
    assert "recorded so far" in said(graph, "8", runaway)
