from functools import cache

from hypothesis import given
from hypothesis import strategies as st

import visualizer
from tests.export.reading import KINDS
from visualizer.export.context import select
from visualizer.model.puzzle import trace_rows


@cache
def searched(name):
    puzzle = visualizer.load(name)
    return puzzle.record().finish(), list(trace_rows(puzzle, puzzle.events()))


@given(st.sampled_from(KINDS), st.integers(12, 200), st.data())
def test_the_ends_and_the_milestones_stay_and_the_limit_holds(name, most, data):
    recording, events = searched(name)
    step = st.integers(0, recording.steps)
    first, last = sorted(data.draw(st.tuples(step, step)))
    steps, remark = select(recording, first, last, most, data.draw(st.sets(step)))
    assert list(steps) == sorted(set(steps))
    assert (steps[0], steps[-1]) == (first, last)
    assert len(steps) <= most
    assert (remark is None) == (len(steps) == last - first + 1)
    assert {e["step"] for e in events[first:last] if e["event"] in ("pop", "drop")} <= set(steps)


def test_dequeues_then_levels_then_some_levels():
    recording, events = searched("maze")
    d = {event["node"]: event["d"] for event in events if event["event"] == "gray"}
    dequeues = {event["step"]: d[event["node"]] for event in events if event["event"] == "dequeue"}
    levels = sorted({level: step for step, level in reversed(dequeues.items())}.values())
    for most, kept, words in ((100, dequeues, "dequeues"), (50, levels, "levels"), (22, levels[::2], "in 2")):
        steps, remark = select(recording, 0, recording.steps, most, [7])
        assert set(steps) == {0, 7, *kept, recording.steps}
        assert words in str(remark)
