from dataclasses import replace

import pytest

from tests.kinds.samples import BUNDLED, KINDS, bundled, random_puzzles
from visualizer.model.puzzle import Pause, trace_rows
from visualizer.search.state import State
from visualizer.teaching.chapters import Breakpoints, after, before, chapters, dequeues, pin, pinned_notes
from visualizer.teaching.pseudocode import listing_for
from visualizer.teaching.story import story_of

# The lines of pseudocode whose breakpoint stops at an event, before the main loop and inside it.
LINES = {
    ("gray", False): ["s.d = 0"],
    ("enqueue", False): ["enqueue(Q, s)"],
    ("dequeue", True): ["while Q", "dequeue(Q)"],
    ("examine", True): ["for v in", "if v."],
    ("gray", True): ["v.d = u.d+1"],
    ("enqueue", True): ["enqueue(Q, v)"],
    ("black", True): ["BLACK"],
}


def trace(puzzle):
    return list(trace_rows(puzzle, puzzle.events()))


@pytest.mark.parametrize("kind", KINDS)
def test_jumps_land_on_dequeues_levels_and_phases(kind):
    for puzzle in random_puzzles(kind, 20):
        recording, turns, levels, d, deepest = puzzle.record().finish(), [], [], {}, -1
        for row in trace(puzzle):
            if row["event"] == "gray":
                d[row["node"]] = row["d"]
            elif row["event"] == "dequeue":
                turns.append(row["step"])
                levels += [row["step"]] * (d[row["node"]] > deepest)
                deepest = d[row["node"]]
            elif row["event"] in ("phase", "pop", "drop") and row["step"] > 1:
                turns.append(row["step"])
                levels.append(row["step"])
                deepest = -1
        for stops, expected in ((dequeues(recording), turns), (chapters(recording), levels)):
            for step in range(recording.steps + 1):
                assert after(stops, step, -1) == min((s for s in expected if s > step), default=-1)
                assert before(stops, step) == max((s for s in expected if s < step), default=0)


@pytest.mark.parametrize("name", BUNDLED)
def test_every_bundled_note_finds_its_step(name):
    puzzle = bundled(name)
    notes, rows = pinned_notes(puzzle, puzzle.record().finish()), trace(puzzle)
    assert len(notes) == len(puzzle.pauses)
    for step, pause in notes.items():
        row = rows[step - 1]
        assert (row["event"], row.get("node", row.get("name"))) == (pause.event, pause.node)


@pytest.mark.parametrize("name", ["textbook", "big-drop", "pair-stays", "lost-child"])
def test_a_note_pinned_to_a_step_comes_back_at_that_step(name):
    puzzle = bundled(name)
    recording = puzzle.record().finish()
    for step in range(recording.steps + 1):
        pause = pin(puzzle, State(recording, step), "look")
        assert pinned_notes(replace(puzzle, pauses=(pause,)), recording) == {max(step, 1): pause}


@pytest.mark.parametrize(
    "pause",
    [
        Pause("gray", "no such vertex", "99"),
        Pause("examine", "no such edge", "8", "1"),
        Pause("gray", "its parent is 6", "7", "3"),
        Pause("pop", "no bubbles"),
        Pause("phase", "no phases", "ceiling"),
    ],
)
def test_a_note_on_what_never_happens_is_left_out(pause):
    puzzle = replace(bundled("textbook"), pauses=(pause,))
    assert pinned_notes(puzzle, puzzle.record().finish()) == {}


def hits(breakpoints, recording):
    found = [0]
    while step := breakpoints.first_hit(recording, found[-1] + 1, recording.steps):
        found.append(step)
    return found[1:]


@pytest.mark.parametrize("kind", KINDS)
def test_breakpoints_stop_at_their_node_or_line(kind):
    for puzzle in random_puzzles(kind, 8):
        recording, rows = puzzle.record().finish(), trace(puzzle)
        listing, in_loop = listing_for(story_of(puzzle), "pseudo"), False
        by_line = {code: [] for codes in LINES.values() for code in codes}
        for row in rows:
            in_loop = row["event"] == "dequeue" or (in_loop and row["event"] != "phase")
            for code in LINES.get((row["event"], in_loop), ()):
                by_line[code].append(row["step"])
        for code, steps in by_line.items():
            clicked = next(number for number, line in enumerate(listing.lines, 1) if code in line)
            assert hits(Breakpoints(set(), {listing.breakpoint_line(clicked)}, listing), recording) == steps
        for node in range(puzzle.size):
            wanted = {("gray", puzzle.name(node)), ("dequeue", puzzle.name(node))}
            expected = [row["step"] for row in rows if (row["event"], row.get("node")) in wanted]
            assert hits(Breakpoints(nodes={node}), recording) == expected
