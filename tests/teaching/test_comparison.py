from dataclasses import replace
from itertools import islice, zip_longest

import pytest

from tests.kinds.samples import KINDS, bundled, random_puzzles
from visualizer.i18n import Message
from visualizer.model.mistakes import mistakes_by_name
from visualizer.search import arrays
from visualizer.search.state import State
from visualizer.teaching.comparison import ComparedRun, Comparison
from visualizer.teaching.story import story_of, why

LIMIT = 2_000


def compared(puzzle, compared_run, limit=LIMIT):
    if isinstance(compared_run, str):
        compared_run = replace(ComparedRun.of_mistake(mistakes_by_name()[compared_run], puzzle), limit=limit)
    comparison = Comparison(puzzle, puzzle.record(limit), compared_run)
    while not comparison.finished:
        comparison.advance(0)
    return comparison


def result(puzzle, events):
    """What a marker would look at: not the parents, the order or the path."""
    data = puzzle.answer(events).data
    return [data.get(key) for key in ("distance", "total", "positions", "length")]


@pytest.mark.parametrize("kind", KINDS)
def test_the_first_difference_is_found_and_explained(kind, monkeypatch):
    monkeypatch.setattr(arrays, "_LENGTH", 100)
    for puzzle in random_puzzles(kind, 30):
        story, right = story_of(puzzle), list(puzzle.events())
        for name, mistake in mistakes_by_name().items():
            if not mistake.suits(puzzle):
                continue
            comparison, wrong = compared(puzzle, name), list(islice(mistake.events(puzzle), LIMIT))
            differing = (step for step, (a, b) in enumerate(zip_longest(right, wrong), 1) if a != b)
            assert comparison.first_difference == next(differing, None)
            if comparison.first_difference is None:
                assert comparison.cost(story) == []
                continue
            assert not comparison.what_differs(story).startswith("Here"), (name, puzzle)
            if result(puzzle, right) != result(puzzle, wrong):
                assert comparison.cost(story), (name, puzzle)


@pytest.mark.parametrize(
    ("mistake", "fault", "cost"),
    [
        ("stack", "B is at the front of the queue", "D has d = 4, not 2"),
        ("late-mark", "C is already gray", "Its queue grew to 3 nodes, while the right search needs only 2"),
        ("no-mark", "2 is already black", "stopped at the limit of 2,000 steps"),
        ("row-parity", "passes it over", "Right answer: 5 popped + 0 dropped"),
        ("pop-pairs", "should stay", "Wrong answer: 2 popped + 4 dropped"),
        ("cell-only", "under another signal", "Wrong answer: The child can only be at (2,1)"),
    ],
)
def test_each_mistake_has_a_bundled_puzzle_that_shows_it(mistake, fault, cost):
    puzzle = bundled(mistakes_by_name()[mistake].example)
    comparison = compared(puzzle, mistake)
    assert fault in comparison.what_differs(story_of(puzzle))
    assert cost in " ".join(comparison.cost(story_of(puzzle)))


def test_the_textbook_graph_hides_the_cost_of_a_stack():
    graph = bundled("textbook")
    comparison = compared(graph, "stack")
    assert (comparison.first_difference, comparison.cost(story_of(graph))) == (11, [])


def test_a_search_too_long_to_record_is_not_blamed():
    graph = bundled("detour")
    comparison = compared(graph, "stack", limit=20)
    assert "is not known" in comparison.cost(story_of(graph))[-1]
    assert not len(comparison.nodes_with_wrong_d(story_of(graph)))


def test_the_limit_is_never_given_as_the_length_of_the_right_search():
    graph = bundled("textbook")
    cost = " ".join(compared(graph, "no-mark", limit=40).cost(story_of(graph)))
    assert "The right search was stopped at the limit of 40 steps" in cost
    assert "takes" not in cost and "enough" not in cost


@pytest.mark.parametrize("name", ["textbook", "maze", "big-drop"])
def test_a_recording_that_met_its_limit_claims_no_result(name):
    puzzle = bundled(name)
    story, final = story_of(puzzle), State(puzzle.record(limit=9).finish(), 9)
    assert story.verdict(final) == "The recording stopped at its limit of 9 steps."
    white = next(v for v in range(puzzle.size) if final.d(v) < 0 and not story.is_blocked(v))
    assert "recorded so far" in why(story, final, white).sentences[0]


def test_a_program_that_stops_early_differs_where_it_stops():
    graph = bundled("textbook")
    comparison = compared(graph, ComparedRun(Message("Mine"), lambda: islice(graph.events(), 10)))
    assert comparison.first_difference == 11
    assert "one search is over" in comparison.what_differs(story_of(graph))


def test_a_program_with_no_steps_is_judged_by_its_distances():
    graph = bundled("textbook")
    claimed = {graph.find(name): d for name, d in zip("1234567", [1, 0, 2, 3, 2, 1, 2], strict=True)}
    comparison = compared(graph, ComparedRun(Message("Mine"), None, claimed))
    assert comparison.first_difference is None
    assert comparison.cost(story_of(graph)) == ["1 distance is wrong: 8 has d = ∞, not 3."]
