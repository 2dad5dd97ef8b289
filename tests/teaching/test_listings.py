"""The listings are real programs, and what the panel says of them is what happens when they run."""

import io
import re
import shutil
import subprocess
import sys
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import replace
from functools import partial
from unittest.mock import patch

import pytest

import visualizer
from tests.kinds.samples import bundled, small_puzzles, task_puzzles
from visualizer import i18n
from visualizer.cli import main
from visualizer.formats.writing import SAVE_FORMATS
from visualizer.model.mistakes import comparisons_by_name, mistakes_by_name
from visualizer.model.puzzle import TASKS
from visualizer.search.events import BLACK, DEQUEUE, ENQUEUE, EXAMINE
from visualizer.search.state import State
from visualizer.teaching.pseudocode import listing_for, solution_of
from visualizer.teaching.story import story_of

EXAMPLES = {"graph": "textbook", "bubbles": "big-drop", "city": "lost-child", "maze": "maze"}
every_kind = pytest.mark.parametrize("kind", EXAMPLES)
every_language = pytest.mark.parametrize("language", ["python", "cpp"])


def command_for(source, language, folder):
    if language == "python":
        (folder / "solution.py").write_text(source, "utf-8")
        return [sys.executable, "-S", str(folder / "solution.py")]
    if not shutil.which("g++"):
        pytest.skip("g++ is not installed")
    (folder / "solution.cpp").write_text(source, "utf-8")
    flags = ["-std=c++11", "-Wall", "-Werror", "-O1"]
    subprocess.run(["g++", *flags, folder / "solution.cpp", "-o", folder / "solution.exe"], check=True)
    return [str(folder / "solution.exe")]


def output_of(command, text):
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout


def run_python(source, text, tracer=None):
    before = sys.gettrace()
    with patch("sys.stdin", io.StringIO(text)), redirect_stdout(io.StringIO()) as output:
        sys.settrace(tracer)
        try:
            exec(compile(source, "solution", "exec"), {"__name__": "__main__"})
        finally:
            sys.settrace(before)
    return output.getvalue()


def as_judged(puzzle, tmp_path):
    """The judge's input, and the puzzle that it holds, whose vertices are numbered from 1."""
    text = SAVE_FORMATS["judge"].write(puzzle)
    (tmp_path / "input.txt").write_text(text)
    return text, visualizer.load(tmp_path / "input.txt")


@every_kind
@every_language
def test_the_printed_program_passes_check(kind, language, tmp_path, capsys):
    assert main(["code", EXAMPLES[kind], "--code", language, "--lang", "zh"]) == 0
    source = capsys.readouterr().out
    assert "@" not in source
    command = command_for(source, language, tmp_path)
    statement = solution_of(story_of(bundled(EXAMPLES[kind]))).statement()
    assert output_of(command, statement.sample_input).strip() == statement.sample_output
    status = main(["check", "--run", subprocess.list2cmdline(command), "--kind", kind, "--time-limit", "120"])
    assert status == 0, capsys.readouterr().out


@every_kind
@every_language
def test_every_comment_is_in_the_language_of_the_window(kind, language):
    i18n.set_language("zh")
    comments = re.findall(r"(?:#|//) (.*)", listing_for(story_of(bundled(EXAMPLES[kind])), language).source)
    assert comments
    assert [comment for comment in comments if comment.isascii()] == []


def lines_run(source, text, numbers):
    """Each time that one of those lines has run: its number, and the variables after it."""
    runs, waiting = [], []

    def tracer(frame, event, _):
        if frame.f_code.co_filename != "solution" or frame.f_code.co_name != "bfs":
            return None
        if waiting:
            variables = deepcopy(dict(frame.f_locals))
            runs.append((waiting.pop(), frame.f_globals | variables))
        if event == "line" and frame.f_lineno in numbers:
            waiting.append(frame.f_lineno)
        return tracer

    run_python(source, text, tracer)
    return runs


def plain_puzzles(kind):
    """Small ones that the judge's format can hold."""
    puzzles = [puzzle for puzzle in small_puzzles(kind, 12) if puzzle.size < 60]
    covered = [puzzle for puzzle in puzzles if puzzle.task == "path"]
    return [puzzle for puzzle in covered if kind != "maze" or puzzle.goal != puzzle.start]


@every_kind
def test_the_lit_lines_and_their_values_are_those_of_a_real_run(kind, tmp_path):
    compared = 0
    for original in plain_puzzles(kind):
        text, puzzle = as_judged(original, tmp_path)
        listing, recording = listing_for(story_of(puzzle), "python"), puzzle.record().finish()
        states = [State(recording, step) for step in range(1, recording.steps + 1)]
        steps = [listing.at(state) for state in states if state.kind in (DEQUEUE, EXAMINE, ENQUEUE)]
        runs = lines_run(listing.source, text, {step.lines[0] for step in steps})
        assert [line for line, _ in runs] == [step.lines[0] for step in steps]
        for step, (_, variables) in zip(steps, runs, strict=True):
            assert step.values
            for name, value in step.values:
                if name != "queue":
                    assert str(eval(name, variables)) == value, name
                    compared += 1
    assert compared > 100


@pytest.mark.parametrize("kind", ["bubbles", "city", "maze"])
def test_each_refused_cell_is_shown_at_the_test_that_refuses_it(kind, tmp_path):
    refused = 0
    for original in plain_puzzles(kind):
        text, puzzle = as_judged(original, tmp_path)
        listing, recording = listing_for(story_of(puzzle), "python"), puzzle.record().finish()
        states = [State(recording, step) for step in range(1, recording.steps + 1)]
        steps = [listing.at(state) for state in states if state.kind in (EXAMINE, BLACK)]
        tests = {n for n, line in enumerate(listing.lines, 1) if line.strip() == "continue"}
        tests -= {n + 1 for n, line in enumerate(listing.lines, 1) if "nk > N" in line}
        real = [
            (line, "({nr},{nc})".format(**names)) for line, names in lines_run(listing.source, text, tests)
        ]
        assert [refusal for step in steps for refusal in step.refusals] == real
        assert sum(span.is_refused for step in steps for span in step.spans) == len(real)
        refused += len(real)
    assert refused > 10


@every_kind
def test_every_event_lights_a_line_in_every_language(kind):
    puzzle = bundled(EXAMPLES[kind])
    recording = puzzle.record().finish()
    for language in ("python", "cpp"):
        listing = listing_for(story_of(puzzle), language)
        assert all(listing.at(State(recording, step)).lines for step in range(1, recording.steps + 1))


@every_language
@pytest.mark.parametrize(
    ("name", "mistake"),
    [
        ("odd-even", "row-parity"),
        ("pair-stays", "pop-pairs"),
        ("same-corner", "cell-only"),
        ("detour", "stack"),
    ],
)
def test_a_changed_listing_makes_the_very_mistake(name, mistake, language, tmp_path):
    text, puzzle = as_judged(bundled(name), tmp_path)
    listing = listing_for(story_of(puzzle), language, mistakes_by_name()[mistake])
    assert listing.changed
    printed = output_of(command_for(listing.source, language, tmp_path), text).strip()
    wrong = mistakes_by_name()[mistake].solve(puzzle)
    assert wrong.text != puzzle.solve().text
    distances = wrong.data.get("distance")
    assert printed == (" ".join(map(str, distances.values())) if distances else wrong.text)


def test_a_listing_that_marks_late_dequeues_as_that_mistake_does(tmp_path):
    text, puzzle = as_judged(bundled("textbook"), tmp_path)
    mistake = mistakes_by_name()["late-mark"]
    listing = listing_for(story_of(puzzle), "python", mistake)
    taken = [str(names["u"]) for _, names in lines_run(listing.source, text, listing.tagged("dequeue")[:1])]
    assert taken == [puzzle.name(event[1]) for event in mistake.events(puzzle) if event[0] == DEQUEUE]
    assert len(taken) > puzzle.size


@every_kind
@every_language
def test_every_mistake_changes_a_line(kind, language):
    puzzle = bundled(EXAMPLES[kind])
    for mistake in mistakes_by_name().values():
        if mistake.suits(puzzle):
            listing = listing_for(story_of(puzzle), language, mistake)
            assert (listing.language, bool(listing.changed)) == (language, True)


@pytest.mark.parametrize("moves", ["straight", "diagonal", "knight", "octile"])
def test_a_maze_is_stated_and_listed_with_its_own_moves(moves, tmp_path):
    story = story_of(bundled("maze").with_moves(moves))
    statement, listing = solution_of(story).statement(), listing_for(story, "python")
    (tmp_path / "sample.txt").write_text(statement.sample_input)
    assert visualizer.load(tmp_path / "sample.txt").with_moves(moves).solve().text == statement.sample_output
    assert run_python(listing.source, statement.sample_input).strip() == statement.sample_output


def test_a_search_with_no_listing_keeps_the_pseudocode_and_says_so():
    listing = listing_for(story_of(bundled("textbook")), "cpp", comparisons_by_name()["depth-first"])
    assert listing.language == "pseudo"
    assert "no C++ listing" in listing.note


def program_input(puzzle):
    """As the problem states it, with the vertices numbered in their natural order."""
    if puzzle.kind == "maze":
        rows = [list(row) for row in puzzle.rows]
        for mark, cells in (("G", puzzle.goal_cells), ("S", puzzle.start_cells)):
            for row, column in cells:
                rows[row][column] = mark
        return "\n".join([f"{puzzle.height} {puzzle.width}", *map("".join, rows)])
    number = {node: place for place, node in enumerate(puzzle.natural_order, 1)}
    edges = list(zip(puzzle.tails, puzzle.heads, strict=True))
    if not (puzzle.directed or puzzle.restarts):
        edges += [edge[::-1] for edge in edges]
    starts = [number[node] for node in puzzle.starts]
    ends = [len(starts), *starts] if len(starts) > 1 and not puzzle.restarts else starts[:1]
    ends += [number[node] for node in puzzle.stops_at]
    return " ".join(map(str, [puzzle.size, *(number[end] for edge in edges for end in edge), 0, 0, *ends]))


def expected_output(puzzle):
    answer = puzzle.solve()
    if puzzle.kind == "maze" or puzzle.restarts:
        return answer.text.replace("inf", "-1")
    if puzzle.stops_at:
        names = list(answer.data["distance"])
        return " ".join(str(names.index(name) + 1) for name in answer.data["path"] or ()) or "-1"
    return " ".join(str(-1 if d is None else d) for d in answer.data["distance"].values())


@every_language
@pytest.mark.parametrize("task", TASKS)
def test_the_program_of_each_search_gives_the_puzzles_answer(task, language, tmp_path):
    puzzles_of = {}
    for puzzle in task_puzzles(task, 60):
        is_maze = puzzle.kind == "maze"
        if is_maze and set(puzzle.start_cells) & set(puzzle.goal_cells):
            continue  # one character cannot say both
        if is_maze and language == "cpp" and puzzle.moves in ("diagonal", "knight"):
            continue  # only the table differs, and compiling is slow
        puzzle = puzzle if is_maze else replace(puzzle, order="ascending")
        listing = listing_for(story_of(puzzle), language)
        assert listing.language == language
        puzzles_of.setdefault(listing.source, []).append(puzzle)
    assert len(puzzles_of) >= 3
    for source, puzzles in puzzles_of.items():
        if language == "cpp":
            run = partial(output_of, command_for(source, language, tmp_path))
        else:
            run = partial(run_python, source)
        for puzzle in puzzles:
            statement = solution_of(story_of(puzzle)).statement()
            assert run(statement.sample_input).strip() == statement.sample_output
            assert run(program_input(puzzle)).strip() == expected_output(puzzle)


@pytest.mark.parametrize("name", ["textbook", "two-stations", "friend-groups", "odd-cycle", "stop-early"])
def test_a_graphs_program_keeps_the_parents_of_the_table(name):
    puzzle = bundled(name)
    listing = listing_for(story_of(puzzle), "python")
    _, variables = lines_run(listing.source, program_input(puzzle), listing.tagged("enqueue"))[-1]
    names = [puzzle.name(node) for node in puzzle.natural_order]
    parents = [parent and names[parent - 1] for parent in variables["parent"][1:]]
    assert parents == list(puzzle.solve().data["parent"].values())


def lit_code(name, step, language="pseudo"):
    puzzle = bundled(name)
    recording = puzzle.record().finish()
    state = State(recording, min(step, recording.steps))
    listing = listing_for(story_of(puzzle), language).during(state)
    return [listing.lines[line - 1].strip() for line in listing.at(state).lines]


def test_the_pseudocode_for_one_start_is_the_textbooks():
    assert lit_code("textbook", 0) == ["for each vertex u:", "u.colour = WHITE", "u.d = ∞; u.parent = NIL"]
    assert listing_for(story_of(bundled("textbook")), "pseudo").lines[3:6] == [
        "s.colour = GRAY; s.d = 0",
        "enqueue(Q, s)",
        "while Q is not empty:",
    ]
    assert "for each start s:" in listing_for(story_of(bundled("two-stations")), "pseudo").lines


@pytest.mark.parametrize("language", ["pseudo", "python", "cpp"])
def test_the_test_that_ends_a_search_is_lit(language):
    assert "goal" in " ".join(lit_code("stop-early", 10_000, language))
    assert "same_side" in lit_code("odd-cycle", 10_000, language)[0]


def test_on_a_bubble_board_colour_means_only_the_bubbles_own():
    source = listing_for(story_of(bundled("big-drop")), "pseudo").source
    assert re.findall(r"\w*colour", source) == ["same_colour"]


def test_the_problem_of_an_undirected_graph_has_no_directed_edges():
    statement = solution_of(story_of(bundled("metro"))).statement()
    assert not re.search("directed|numbered", f"{statement.task} {statement.input}")
    assert "both as a b and as b a" in str(statement.input)


def doubled_or_one_less(n):
    if n < 20:
        yield 2 * n
    yield n - 1


def test_a_state_space_lights_the_line_of_its_rule_that_gave_v():
    puzzle = visualizer.explore(3, doubled_or_one_less, goal=10)
    listing, recording = listing_for(story_of(puzzle), "python"), puzzle.record().finish()
    states = [State(recording, step) for step in range(recording.steps)]
    examined = [state for state in states if state.kind == EXAMINE]
    assert len(examined) > 5
    for state in examined:
        u, v, step = puzzle.state(state.u), puzzle.state(state.v), listing.at(state)
        assert listing.lines[step.lines[0] - 1].strip() == ("yield 2 * n" if v == 2 * u else "yield n - 1")
        assert step.values == (("n", str(u)),)


def test_a_state_space_has_its_rule_in_words_under_pseudo_and_as_code_under_python():
    pseudo, python = (listing_for(story_of(bundled("jugs")), name).source for name in ("pseudo", "python"))
    assert "fills a jug" in pseudo and "permutations" not in pseudo
    assert "permutations(jugs, 2)" in python


def test_a_rule_with_no_source_keeps_the_pseudocode():
    listing = listing_for(story_of(visualizer.explore(1, eval("lambda n: [n % 5 + 1]"))), "python")
    assert (listing.language, bool(listing.note)) == ("pseudo", True)
