"""Every step of every search can be put into words."""

import re

import pytest

from tests.kinds.samples import BUNDLED, KINDS, bundled, random_puzzles
from visualizer.model.mistakes import mistakes_by_name
from visualizer.search.recording import Recording
from visualizer.search.state import State
from visualizer.teaching.pseudocode import listing_for
from visualizer.teaching.story import story_of, why


def assert_told(puzzle, recording):
    story = story_of(puzzle)
    told = [story.title(), story.task()]
    for step in range(recording.steps + 1):
        state = State(recording, step)
        totals = story.totals(state)
        told += [story.sentence(state), story.tag(state), listing_for(story, "pseudo").during(state).source]
        told += [text for row in totals.rows for text in row] if totals else []
    told.append(story.result(state))
    told += [text for node in range(min(puzzle.size, 40)) for text in why(story, state, node).sentences]
    assert [text for text in told if not text or re.search(r"[{}]|None|-1\b|np\.", text)] == []


def assert_told_right_and_wrong(puzzle, limit):
    assert_told(puzzle, puzzle.record().finish())
    for mistake in mistakes_by_name().values():
        if mistake.suits(puzzle):
            assert_told(puzzle, Recording(puzzle.size, mistake.events(puzzle), limit).finish())


@pytest.mark.parametrize("name", BUNDLED)
def test_bundled_puzzles(name):
    assert_told_right_and_wrong(bundled(name), limit=300)


@pytest.mark.parametrize("kind", KINDS)
def test_random_puzzles(kind):
    for puzzle in random_puzzles(kind, 25):
        assert_told_right_and_wrong(puzzle, limit=100)


def test_the_moment_to_teach():
    graph = bundled("textbook")
    sentence = story_of(graph).sentence(State(graph.record().finish(), 34))
    assert sentence == "3 examines 7. It is gray, so it is already in the queue and keeps d = 2."
