from random import Random

import pytest

from tests.kinds.oracles import child_positions, popped_and_dropped
from tests.kinds.samples import KINDS, bundled, small_puzzles
from visualizer.errors import PuzzleError
from visualizer.kinds.graph.rules import Graph
from visualizer.search.events import BLACK, DEQUEUE, GRAY
from visualizer.search.state import State
from visualizer.teaching.quiz import (
    FIRST_IN_FIRST_OUT,
    Quiz,
    WhatDistance,
    WhatOutcome,
    WhoJoins,
    WhoLeaves,
    WhoseChild,
)
from visualizer.teaching.story import story_of


def asked_until(puzzle, kind, u=None):
    quiz = Quiz(story_of(puzzle))
    while not isinstance(question := quiz.ask(), kind) or (u and puzzle.name(question.state.u) != u):
        quiz.give_up()
    return quiz


def what_happens(puzzle, recording, question):
    """The answer, as the rest of the search gives it."""
    later = [recording.event(step) for step in range(question.state.step + 1, recording.steps + 1)]
    final = State(recording, recording.phase_end(question.state.phase))
    if isinstance(question, WhoLeaves):
        return [next(node for kind, node in later if kind == DEQUEUE)]
    if isinstance(question, WhoJoins):
        return [node for kind, node in later[: later.index((BLACK, question.state.u))] if kind == GRAY]
    if isinstance(question, WhatDistance):
        return [final.d(question.subject)]
    if isinstance(question, WhoseChild):
        return [final.parent(question.subject)]
    if puzzle.kind == "bubbles":
        nodes = [puzzle.node(cell) for cell in popped_and_dropped(puzzle)[1]]
    else:
        nodes = [puzzle.state(cell, len(puzzle.signals)) for cell in child_positions(puzzle)[-1]]
    return sorted(nodes) if question.form == "nodes" else [len(nodes)]


@pytest.mark.parametrize("kind", KINDS)
def test_the_search_goes_on_in_the_order_that_the_student_chose(kind):
    dice = Random(0)
    for puzzle in small_puzzles(kind, 30):
        if puzzle.restarts:
            continue  # test_task_stories.py has their own questions
        quiz, given = Quiz(story_of(puzzle)), []
        while question := quiz.ask():
            assert question.prompt() and question.hint() and question.explanation()
            answer = dice.sample(question.solution, len(question.solution))
            spelt = map(str if question.form == "number" else quiz.story.label, answer)
            assert quiz.understand(", ".join(spelt)) == answer
            assert quiz.answer(answer) is None
            given.append((question, sorted(answer) if isinstance(question, WhatOutcome) else answer))
        assert quiz.score == quiz.asked == quiz.total == len(given) > 0
        steps = [question.state.step for question, _ in given]
        assert steps == sorted(steps)
        assert any(isinstance(question, WhatOutcome) for question, _ in given) == (
            kind in ("bubbles", "city")
        )
        for question, answer in given:
            assert answer == what_happens(puzzle, quiz.recording, question)


@pytest.mark.parametrize("kind", KINDS)
def test_every_wrong_answer_gets_a_reason(kind):
    dice = Random(0)
    for puzzle in small_puzzles(kind, 12):
        quiz = Quiz(story_of(puzzle))
        while question := quiz.ask():
            picks = {
                question.node_for_click(x) for x in dice.sample(range(puzzle.size), min(puzzle.size, 25))
            }
            kept = question.solution if question.form == "nodes" else []
            for wrong in [[*kept, x] for x in picks - set(question.solution)] + [kept[1:]] * bool(kept):
                assert quiz.answer(wrong).reason.endswith(".")
                assert quiz.question is question
            quiz.give_up()
        assert quiz.score == 0


@pytest.mark.parametrize(
    ("puzzle", "kind", "u", "typed", "reason"),
    [
        (bundled("textbook"), WhoJoins, "3", "4 7", "7 is gray, so it is already in the queue."),
        (bundled("textbook"), WhoJoins, "3", "6", "6 is black"),
        (bundled("textbook"), WhoJoins, "3", "8", "no edge joins them"),
        (bundled("textbook"), WhoJoins, "6", "3", "left out one white neighbour of 6"),
        (bundled("textbook"), WhatDistance, "6", "1", "Too small"),
        (bundled("textbook"), WhoseChild, None, "3", "3 is white itself"),
        (Graph.of([(1, 2), (3, 1)], directed=True), WhoJoins, "1", "2, 3", "cannot be walked backwards"),
        (bundled("maze"), WhoJoins, "2,2", "1,2", "it is a wall"),
        (bundled("lost-child"), WhoJoins, "3,4 #0", "2,4 #2", "the wrong signal"),
        (bundled("lost-child"), WhatOutcome, None, "2,2", "a building"),
        (bundled("big-drop"), WhatOutcome, None, "2,1", "It stays"),
    ],
)
def test_the_reason_is_about_this_very_state(puzzle, kind, u, typed, reason):
    quiz = asked_until(puzzle, kind, u)
    assert reason in quiz.answer(quiz.understand(typed)).reason


def test_only_a_first_try_scores_and_misunderstandings_are_counted():
    quiz = asked_until(bundled("textbook"), WhoLeaves)
    faults = [quiz.answer(quiz.understand(typed)) for typed in "182"]
    assert [fault is None for fault in faults] == [False, False, True]
    quiz.ask()
    assert quiz.answer(quiz.understand("6，1")) is None
    assert (quiz.asked, quiz.score, quiz.misunderstandings) == (2, 1, {FIRST_IN_FIRST_OUT: 2})


@pytest.mark.parametrize(
    ("kind", "typed"), [(WhoLeaves, ""), (WhoLeaves, "1 2"), (WhoJoins, "zebra"), (WhatDistance, "one")]
)
def test_what_is_no_answer_at_all_costs_nothing(kind, typed):
    quiz = asked_until(bundled("textbook"), kind)
    with pytest.raises(PuzzleError):
        quiz.understand(typed)
    assert quiz.answer(quiz.question.solution) is None
    assert quiz.score == 1
