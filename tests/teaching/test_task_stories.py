"""What is said, asked and shown of each task agrees with the events and with `solve`."""

import re
from itertools import count, pairwise
from random import Random

import pytest

from tests.kinds.samples import bundled, task_puzzles
from visualizer import i18n
from visualizer.kinds.graph.rules import Graph
from visualizer.model.mistakes import comparisons_by_name
from visualizer.model.puzzle import TASKS, trace_rows
from visualizer.search import arrays
from visualizer.search.events import BLACK, DEQUEUE, ENQUEUE, EXAMINE, GRAY, NOBODY, WHITE
from visualizer.search.recording import Recording
from visualizer.search.state import State
from visualizer.teaching.chapters import Breakpoints, timeline_marks
from visualizer.teaching.comparison import ComparedRun
from visualizer.teaching.contrast import comparison_of
from visualizer.teaching.pseudocode import listing_for
from visualizer.teaching.quiz import Quiz, WhatOutcome
from visualizer.teaching.story import story_of, why

THREE_PARTS = Graph.of(["ab", "bc", "de"], "abcdef", task="components")


def states(recording):
    return [State(recording, step) for step in range(recording.steps + 1)]


def compared(puzzle, name):
    comparison = comparison_of(
        puzzle, puzzle.record(), ComparedRun.of_mistake(comparisons_by_name()[name], puzzle)
    )
    while not comparison.finished:
        comparison.advance(1)
    return comparison


@pytest.mark.parametrize("task", ["path", "components"])
def test_each_state_equals_a_replay_while_the_recording_grows(task, monkeypatch):
    monkeypatch.setattr(arrays, "_LENGTH", 11)
    for puzzle in task_puzzles(task, 25):
        events = list(puzzle.events())
        recording = Recording(puzzle.size, iter(events))
        origin, sources, waiting, u = [-1] * puzzle.size, [], [], NOBODY
        for step, (kind, node, *found) in enumerate(events, 1):
            while recording.steps < step:
                recording.advance(0)
            if kind == GRAY and found[1] == NOBODY:
                origin[node], u = len(sources), NOBODY
                sources.append(node)
            elif kind == GRAY:
                origin[node] = origin[found[1]]
            elif kind == ENQUEUE:
                waiting.append(node)
            elif kind == DEQUEUE:
                assert node == waiting[0]
                u, waiting = node, [other for other in waiting if other != node]
            state = State(recording, step)
            assert (state.u, state.queue.tolist()) == (u, waiting)
            assert (state.sources.tolist(), state.origins().tolist()) == (sources, origin)


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("task", TASKS)
def test_every_step_has_a_sentence_and_a_line_that_a_breakpoint_stops_at(task, language):
    i18n.set_language(language)
    for puzzle in task_puzzles(task, 10):
        story, recording = story_of(puzzle), puzzle.record().finish()
        code = listing_for(story, "pseudo")
        for state in states(recording)[1:]:
            assert story.sentence(state).endswith((".", "。"))
            line = code.breakpoint_line(code.lit_lines(state)[0])
            breakpoints = Breakpoints(lines={line}, listing=code)
            assert breakpoints.first_hit(recording, state.step, state.step) == state.step
            word = {GRAY: "GRAY", ENQUEUE: "enqueue", DEQUEUE: "dequeue", EXAMINE: "if v.", BLACK: "BLACK"}
            assert re.search(f"{word[state.kind]}|same_side", code.code_of(code.lit_lines(state)))
        final = State.final(recording)
        assert story.verdict(final) and story.opening() and story.task() and story.conventions()
        assert all(why(story, final, node).sentences for node in range(puzzle.size))


def test_a_restart_is_told_as_one_and_marked_on_the_timeline():
    story, recording = story_of(THREE_PARTS), THREE_PARTS.record().finish()
    restarts = [state for state in states(recording) if state.is_restart]
    assert [story.label(state.v) for state in restarts] == ["d", "f"]
    assert story.sentence(restarts[0]).endswith("It starts component 2, with d = 0.")
    assert story.sentence(State(recording, restarts[0].step - 1)).endswith("is complete, with 3 nodes.")
    marks = [step for step, label in timeline_marks(recording) if label.startswith("component")]
    assert marks == [state.step for state in restarts]
    assert story.verdict(State.final(recording)) == "There are 3 components, of sizes 3, 2 and 1."


def test_why_names_a_nearest_start():
    for puzzle in task_puzzles("distances", 25):
        story, final = story_of(puzzle), State.final(puzzle.record().finish())
        for node in final.found_nodes[len(puzzle.starts) :].tolist() if len(puzzle.starts) > 1 else ():
            start = puzzle.starts[story.groups(final, slice(None))[node]]
            assert why(story, final, node).sentences[0] == f"Its nearest start is {story.label(start)}."
            assert State.final(puzzle.with_start(start).record().finish()).d(node) == final.d(node)


def test_the_sides_and_the_cycle_on_show_are_those_of_solve():
    for puzzle in task_puzzles("bipartite", 40):
        story, final, data = story_of(puzzle), State.final(puzzle.record().finish()), puzzle.solve().data
        cycle, sides = story.answer_path(final), story.groups(final, slice(None))
        assert list(map(puzzle.as_json, cycle[:-1])) == data.get("odd_cycle", [])
        assert story.verdict(final).startswith("Bipartite" if data["bipartite"] else "Not bipartite")
        assert sum(sides[a] == sides[b] for a, b in pairwise(cycle)) == (not data["bipartite"])


@pytest.mark.parametrize("task", TASKS)
def test_a_quiz_asks_the_tasks_own_question_in_any_order_of_neighbours(task):
    dice = Random(0)
    for puzzle in task_puzzles(task, 20):
        quiz, outcomes = Quiz(story_of(puzzle)), []
        while question := quiz.ask():
            assert question.prompt() and question.hint() and question.explanation()
            if isinstance(question, WhatOutcome):
                outcomes.append(question.solution)
            assert quiz.answer(dice.sample(question.solution, len(question.solution))) is None
        assert quiz.score == quiz.total > 0
        assert len(outcomes) == puzzle.restarts
        if task == "components":
            assert outcomes == [[puzzle.solve().data["components"]]]


def recursive_search(puzzle):
    """The textbook's search. For each step: u, the call stack, the times, and what u has examined."""
    neighbours, stack, times, steps, clock = puzzle.neighbour_function(), [], {}, [], count(1)

    def step(u, examined):
        steps.append((u, stack.copy(), times.copy(), examined.copy()))

    def visit(u, caller, callers_examined):
        stack.append(u)
        step(caller, callers_examined)
        times[u], examined = (next(clock),), []
        step(u, examined)
        for v in neighbours(u):
            examined.append(v)
            step(u, examined)
            if v not in times:
                visit(v, u, examined)
                step(u, examined)
        times[u] += (next(clock),)
        stack.pop()
        steps.append((u, stack.copy(), times.copy(), None))

    for s in [*puzzle.starts, *(puzzle.all_nodes() if puzzle.restarts else ())]:
        if s not in times:
            visit(s, NOBODY, [])
    return steps


@pytest.mark.parametrize("task", ["distances", "components"])
def test_each_depth_first_state_is_that_of_the_recursive_search(task, monkeypatch):
    monkeypatch.setattr(arrays, "_LENGTH", 11)
    for puzzle in task_puzzles(task, 20):
        recording = Recording(puzzle.size, comparisons_by_name()["depth-first"].events(puzzle))
        steps = recursive_search(puzzle)
        for step, (u, stack, times, examined) in enumerate(steps, 1):
            while recording.steps < step:
                recording.advance(0)
            state = State(recording, step)
            assert (state.u, state.queue.tolist()) == (u, stack)
            assert {v: state.times(v) for v in range(puzzle.size) if state.times(v)} == times
            colours = [GRAY if v in stack else BLACK if v in times else WHITE for v in range(puzzle.size)]
            assert state.colours().tolist() == colours
            assert not stack or state.path_to(stack[-1]) == stack
            assert examined is None or state.examined.tolist() == examined
        assert recording.finish().steps == len(steps)


def test_depth_first_search_finishes_the_textbook_graph_from_the_bottom_up():
    graph = bundled("textbook")
    rows = list(trace_rows(graph, comparisons_by_name()["depth-first"].events(graph)))
    assert [row["node"] for row in rows if row["event"] == "visit"] == list("21563478")
    assert [row["node"] for row in rows if row["event"] == "black"] == list("51874362")
    assert sorted((row["from"], row["node"]) for row in rows if row["event"] == "examine") == sorted(
        (graph.name(u), graph.name(v)) for u in range(graph.size) for v in graph.neighbours(u)
    )


def test_depth_first_search_goes_deeper_than_pythons_recursion_limit():
    path = Graph.of(pairwise(range(20_000)))
    final = State.final(Recording(path.size, comparisons_by_name()["depth-first"].events(path)).finish())
    assert (final.times(0), final.times(19_999)) == ((1, 40_000), (20_000, 20_001))


def test_the_total_of_a_quiz_stays_whatever_order_the_student_chooses():
    dice, kept = Random(1), 0
    star = Graph.of([("s", name) for name in "abcdefg"], goal="g", stop_at_goal=True)
    for puzzle in [
        star,
        *map(bundled, ["textbook", "maze", "lost-child", "jugs"]),
        *task_puzzles("path", 20),
    ]:
        quiz, totals, steps = Quiz(story_of(puzzle)), set(), []
        while question := quiz.ask():
            totals.add(quiz.total)
            steps.append(question.state.step)
            kept += quiz.kept_usual_order
            assert question.state.recording is quiz.recording
            order = (
                question.solution[::-1]
                if puzzle is star
                else dice.sample(question.solution, len(question.solution))
            )
            assert quiz.answer(order) is None
        assert totals == {quiz.total} == {len(steps)}
        assert steps == sorted(steps)
    assert kept


def test_depth_first_search_is_a_contrast_and_not_a_mistake():
    graph = bundled("textbook")
    story, contrast = story_of(graph), compared(graph, "depth-first")
    title, lines = contrast.conclusion(story)
    assert lines[:2] == ["Breadth-first: 2, 1, 6, 5, 3, 7, 4, 8", "Depth-first: 2, 1, 5, 6, 3, 4, 7, 8"]
    assert "path to 7 has length 4, but the distance is 2" in lines[2]
    said = " ".join([title, *lines, *(contrast.sentence(story, step) for step in range(70))]).lower()
    assert not any(word in said for word in ("wrong", "mistake", "harm", "right search"))


@pytest.mark.parametrize("name", ["stack", "late-mark", "depth-first"])
@pytest.mark.parametrize("task", ["components", "bipartite"])
def test_the_order_does_not_change_the_components_or_the_verdict(task, name):
    for puzzle in task_puzzles(task, 8):
        story, comparison = story_of(puzzle), compared(puzzle, name)
        assert all(comparison.sentence(story, step) for step in range(min(comparison.wrong.steps, 200)))
        assert not any("Wrong answer" in line for line in comparison.conclusion(story)[1])


@pytest.mark.parametrize("name", ["jugs", "word-ladder", "maze", "corners"])
def test_solve_gives_the_depth_first_path_that_the_contrast_shows(name):
    puzzle = bundled(name)
    shown = story_of(puzzle).answer_path(State.final(compared(puzzle, "depth-first").wrong))
    assert comparisons_by_name()["depth-first"].solve(puzzle).data["length"] == len(shown) - 1
