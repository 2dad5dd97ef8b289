"""A State read from the recording equals a naive replay of the events, and keeps the search's invariants."""

from itertools import islice

import networkx as nx
import pytest

from benchmarks.inputs import one_colour_board
from tests.kinds.samples import KINDS, bundled, random_puzzles
from visualizer.model.mistakes import mistakes_by_name
from visualizer.search import arrays
from visualizer.search.events import (
    BLACK,
    DEQUEUE,
    DROP,
    ENQUEUE,
    EXAMINE,
    GRAY,
    NOBODY,
    PHASE,
    POP,
    UNREACHED,
    WHITE,
)
from visualizer.search.recording import Recording
from visualizer.search.state import State


def replayed(size, events, from_back=False):
    """What there is to see at each step from 0."""
    colour, d, parent = [WHITE] * size, [UNREACHED] * size, [NOBODY] * size
    queue, examined, removed, u, phase = [], [], {POP: [], DROP: []}, NOBODY, 0
    latest, working = {}, None  # a node that is queued again is gray until its latest entry is done
    for step, (kind, subject, *more) in enumerate([(WHITE, 0), *events]):
        if kind >= PHASE:
            u, examined = NOBODY, []
        if kind == PHASE:
            colour, d, parent, phase = [WHITE] * size, [UNREACHED] * size, [NOBODY] * size, subject
        elif kind in removed:
            removed[kind] = list(more[0])
        elif kind == GRAY:
            colour[subject], (d[subject], parent[subject]), latest[subject] = GRAY, more, step
        elif kind == ENQUEUE:
            queue.append((subject, latest[subject]))
        elif kind == DEQUEUE:
            (u, working), examined = queue.pop(-1 if from_back else 0), []
        elif kind == EXAMINE:
            examined.append(subject)
        elif kind == BLACK and latest[subject] == working:
            colour[subject] = BLACK
        yield colour, d, parent, [node for node, _ in queue], u, examined, phase, removed


def seen(state):
    nodes = range(state.recording.size)
    colours = [state.colour(node) for node in nodes]
    assert state.colours().tolist() == colours
    return (
        colours,
        [state.d(node) for node in nodes],
        [state.parent(node) for node in nodes],
        state.queue.tolist(),
        state.u,
        state.examined.tolist(),
        state.phase,
        {kind: state.removed(kind).tolist() for kind in (POP, DROP)},
    )


@pytest.fixture
def short_batches(monkeypatch):
    monkeypatch.setattr(arrays, "_LENGTH", 7)


@pytest.mark.parametrize("mistake", [None, *mistakes_by_name()])
def test_every_step_equals_a_replay(mistake, short_batches):
    wrong = mistakes_by_name().get(mistake)
    for kind in [wrong.kind] if wrong and wrong.kind else KINDS:
        for puzzle in random_puzzles(kind, 15):
            events = list(islice(wrong.events(puzzle) if wrong else puzzle.events(), 150))
            recording = Recording(puzzle.size, iter(events)).finish()
            assert recording.steps == len(events)
            for step, expected in enumerate(replayed(puzzle.size, events, mistake == "stack")):
                assert seen(State(recording, step)) == expected, (puzzle, step)


@pytest.mark.parametrize("kind", KINDS)
def test_a_recording_can_be_read_while_it_grows(kind, short_batches):
    for puzzle in random_puzzles(kind, 15):
        growing, whole = puzzle.record(), puzzle.record().finish()
        while not growing.finished:
            assert seen(State(growing, growing.steps)) == seen(State(whole, growing.steps))
            assert not State(growing, growing.steps).is_last
            growing.advance(0)
        assert State(growing, whole.steps).is_last


@pytest.mark.parametrize("kind", KINDS)
def test_the_invariants_hold_at_every_step(kind):
    for puzzle in random_puzzles(kind, 20):
        recording = puzzle.record().finish()
        for history in recording.histories:
            final = State(recording, recording.phase_end(history.phase))
            moves = nx.empty_graph(puzzle.size, nx.DiGraph)
            for u in range(puzzle.size):
                looks = puzzle.candidates(u, history.phase, final.removed(POP))
                moves.add_edges_from((u, look.node) for look in looks if look.node != NOBODY)
            sources = [node for node in moves if final.d(node) == 0]
            truth = nx.multi_source_dijkstra_path_length(moves, sources) if sources else {}
            assert not history.repeats
            before = State(recording, history.begins_at).colours()
            assert not before.any()
            for step in range(history.begins_at, final.step + 1):
                state = State(recording, step)
                waiting, colours = [state.d(node) for node in state.queue], state.colours()
                assert waiting == sorted(waiting)
                assert not waiting or waiting[-1] - waiting[0] <= 1
                assert set(colours - before) <= {0, 1}
                for node in colours.nonzero()[0].tolist():
                    assert state.d(node) == truth[node]
                    assert node in sources or state.d(node) == state.d(state.parent(node)) + 1
                    assert colours[node] != BLACK or all(colours[v] != WHITE for v in moves[node])
                before = colours


@pytest.mark.parametrize("kind", KINDS)
def test_steps_are_found_by_what_happens_in_them(kind):
    for puzzle in random_puzzles(kind, 20):
        recording = puzzle.record().finish()
        levels = {}
        for step in range(1, recording.steps + 1):
            state = State(recording, step)
            if state.kind < PHASE:
                assert recording.step_of(state.phase, state.kind, state.subject, state.u) == step
            if state.kind == DEQUEUE:
                levels.setdefault((state.phase, state.d(state.u)), step)
        assert [step for history in recording.histories for step in history.level_at] == list(levels.values())


@pytest.mark.parametrize(
    ("limit", "steps", "cut"), [(51, 51, True), (52, 52, False), (53, 52, False), (49, 49, True)]
)
def test_a_limit_keeps_what_was_recorded(limit, steps, cut, short_batches):
    recording = bundled("textbook").record(limit).finish()
    assert (recording.steps, recording.cut_short) == (steps, cut)


def test_a_long_recording_keeps_every_event():
    board = one_colour_board(50)
    recording = board.record().finish()
    kinds, nodes = recording.events(1, recording.steps + 10)
    assert list(zip(kinds.tolist(), nodes.tolist(), strict=True)) == [event[:2] for event in board.events()]
    assert recording.steps > 20_000


def test_a_path_leads_from_the_source():
    graph = bundled("textbook")
    recording = graph.record().finish()
    assert [graph.name(node) for node in State(recording, 52).path_to(graph.find("8"))] == list("2678")
    assert State(recording, 10).path_to(graph.find("8")) == []
