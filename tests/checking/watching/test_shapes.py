"""Every shape of queue is found, no right program is faulted, and each fault is found at its line."""

import pytest

from tests.checking.watching.programs import RIGHT, WRONG
from tests.checking.watching.support import watch_here
from visualizer.search.recording import Recording
from visualizer.search.state import State

PROGRAMS = RIGHT | WRONG


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_program_is_read_as_it_is(name, tmp_path):
    program = PROGRAMS[name]
    watched = watch_here(tmp_path, program.source, program.stdin)
    search = watched.searches[0]
    assert program.order in (None, " ".join(search.order))
    assert search.view == program.view
    found = [(finding.mistake, finding.line) for finding in watched.findings]
    assert found == list(zip(program.mistakes, program.fault_lines, strict=True))
    assert len(watched.searches) == 1 + ("beside" in name)

    recording = Recording(search.puzzle.size, iter(search.replay.events)).finish()
    assert recording.steps == len(search.replay.steps)
    assert State(recording, recording.steps).turns > 0
