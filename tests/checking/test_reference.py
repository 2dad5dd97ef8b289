"""`check --against`: variations keep the sample's form, and verdicts are true."""

import json
import re
from pathlib import Path
from random import Random

import pytest

from tests.checking.test_command import python
from visualizer.checking.reference import comparison
from visualizer.checking.reference.reading import read_sample
from visualizer.checking.watching.cpp.compiler import find_compiler
from visualizer.cli import main

RIGHT = """
from collections import deque
h, w = map(int, input().split())
rows = [input() for _ in range(h)]
far, todo = {(0, 0): 0}, deque([(0, 0)])
while todo:
    r, c = todo.popleft()
    for a, b in ((r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1)):
        if 0 <= a < h and 0 <= b < w and rows[a][b] == "." and (a, b) not in far:
            far[a, b] = far[r, c] + 1
            todo.append((a, b))
print(sum(far.values()))
"""
NEVER_UP = RIGHT.replace("(r - 1, c), ", "")
SAMPLE = "3 4\n..#.\n#...\n##..\n"
SOLUTION = """
class Solution:
    def total(self, grid: List[List[int]], k: int) -> List[int]:
        print("thinking")
        return [k * sum(row) for row in grid]
"""
EXAMPLE = "Input: grid = [[0,1,1],[1,1,0]], k = 1\nOutput: [2,2]\n"


def inputs(text, has_cases=False):
    """Variations of a sample, and the smaller inputs that shrinking may try."""
    sample = read_sample(text, lambda given: ["1"] * (1 + (has_cases and given != text)))
    assert sample.text(sample.input).split() == text.split()
    rng = Random(1)
    varied = [sample.variation(rng) for _ in range(100)]
    smaller = [cases for cases in sample.smaller(varied[0]) if sample.allows(cases)]
    texts = {sample.text(cases) for cases in varied + smaller}
    assert len(texts) > 50
    return texts


def numbers(line):
    return [int(word) for word in line.split()]


def test_a_maze_keeps_its_header_border_and_markers():
    heights = set()
    for text in inputs("6 4\n######\n#S.#G#\n#....#\n######\n"):
        header, *rows = text.splitlines()
        width, height = numbers(header)
        assert [len(row) for row in rows] == [width] * height
        assert set(rows[0] + rows[-1] + "".join(row[0] + row[-1] for row in rows)) == {"#"}
        assert sorted(re.sub("[#.]", "", "".join(rows))) == ["G", "S"]
        heights.add(height)
    assert min(heights) < 4 < max(heights)


def test_coordinates_keep_pointing_at_floor():
    for text in inputs("4 5\n2 2\n3 4\n#####\n#..##\n#...#\n#####\n"):
        _, start, goal, *rows = text.splitlines()
        assert [rows[r - 1][c - 1] for r, c in map(numbers, (start, goal))] == [".", "."]


def test_cases_of_three_dimensions_keep_their_blank_lines_and_their_closing_line():
    two_layers, one_layer = "2 3 4\nS...\n.##.\n....\n\n####\n#..#\n...E\n\n", "1 3 3\nS##\n#E#\n###\n\n"
    for text in inputs(two_layers + one_layer + "0 0 0\n", has_cases=True):
        lines = iter(text.splitlines())
        while (header := numbers(next(lines))) != [0, 0, 0]:
            layers, height, width = header
            cells = [next(lines) for _ in range(layers * (height + 1))]
            assert list(map(len, cells)) == ([width] * height + [0]) * layers
            assert "".join(cells).count("S") == "".join(cells).count("E") == 1
        assert not list(lines)


def test_counted_cases_keep_their_coordinates_in_range():
    for text in inputs("2\n8\n0 0\n7 1\n10\n1 1\n1 1\n", has_cases=True):
        (count,), *lines = map(numbers, text.splitlines())
        assert len(lines) == 3 * count
        for (size,), start, goal in zip(lines[::3], lines[1::3], lines[2::3], strict=True):
            assert all(0 <= number < size for number in start + goal)


def test_a_first_1_is_no_count_unless_the_reference_takes_it_for_one():
    texts = inputs("1\n3 2\n0 0 1\n1 0 0\n")
    assert all(len(text.splitlines()) == 2 + numbers(text.splitlines()[1])[1] for text in texts)


def test_edges_stay_in_range_with_no_loop_or_repeat():
    for text in inputs("4 5 1\n1 2\n1 3\n1 4\n2 4\n3 4\n"):
        (n, m, start), *edges = map(numbers, text.splitlines())
        assert len({frozenset(edge) for edge in edges if len(set(edge)) == 2}) == len(edges) == m
        assert all(1 <= vertex <= n for edge in edges for vertex in [start, *edge])


def test_a_small_number_in_the_header_is_not_taken_for_the_count_of_edges():
    for text in inputs("5 4 2 1\n1 2\n1 3\n2 3\n2 5\n"):
        (_, m, _, _), *edges = map(numbers, text.splitlines())
        assert len(edges) == m


def test_a_tree_stays_a_tree():
    for text in inputs("7\n1 6\n6 3\n3 5\n4 1\n2 4\n4 7\n"):
        (n,), *edges = map(numbers, text.splitlines())
        reached = {1}
        for edge in edges * n:
            reached |= set(edge) if reached & set(edge) else set()
        assert (len(edges), reached) == (n - 1, set(range(1, n + 1)))


def test_a_cell_in_an_example_stays_on_its_grid():
    for text in inputs('maze = [["+","+",".","+"],[".",".",".","+"],["+","+","+","."]], entrance = [1,2]'):
        maze, (row, column) = map(json.loads, text.removeprefix("maze = ").split(", entrance = "))
        assert maze[row][column] == "."


def test_words_keep_their_length_and_letters():
    for text in inputs('first = "hit", last = "cog", words = ["hot","dot","dog","cog"]'):
        first, last, *words = re.findall('"(.*?)"', text)
        assert all(re.fullmatch("[hitcogd]{3}", word) for word in [first, last, *words])
        assert first != last and len(set(words)) == len(words)


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(comparison, "VARIATIONS", 40)
    monkeypatch.setattr(comparison, "_SECONDS_TO_VARY", 600)

    def check(mine, *words, right=RIGHT, sample=SAMPLE, name="mine.py"):
        for file, text in ((name, mine), ("right.py", right), ("sample.txt", sample)):
            Path(file).write_text(text, "utf-8")
        program = [] if "--run" in words else [name]
        status = main(["check", *program, "--against", "right.py", "--sample", "sample.txt", *words])
        out, err = capsys.readouterr()
        return status, json.loads(out) if "--json" in words else out + err

    return check


def test_another_order_of_neighbours_agrees_and_is_no_proof(check):
    status, out = check(RIGHT.replace("(r + 1, c), (r, c + 1)", "(r, c + 1), (r + 1, c)"))
    assert (status, out) == (0, "Agrees. It gave the reference's answer on 41 inputs. That is no proof.\n")


def test_a_difference_is_shrunk_and_saved(check):
    status, data = check(NEVER_UP, "--json", "--save", "small.txt")
    assert (status, data["verdict"], data["ok"]) == (1, "differs", False)
    assert data["input"] == Path("small.txt").read_text() == "2 3\n.#.\n...\n"
    assert (data["expected"].strip(), data["actual"].strip()) == ("10", "6")
    assert "break a rule" in data["notes"][-2] and "several right answers" in data["notes"][-1]


def test_a_crash_has_its_line_and_none_of_our_frames(check):
    status, data = check(RIGHT.replace("0 <= b < w", "0 <= b"), "--json")
    assert (status, data["verdict"], data["line"], data["input"]) == (1, "crash", 9, "1 1\n.\n")
    assert re.findall('File "(.*)"', data["stderr"]) == ["mine.py"]


def test_an_endless_run_is_stopped_and_the_next_input_still_runs(check, monkeypatch):
    monkeypatch.setattr(comparison, "_TIME_MARGIN", 1)
    status, data = check(RIGHT + "while h > 3: pass", "--json", "--time-limit", "1")
    assert (status, data["verdict"], data["input"]) == (1, "endless", "4 1\n.\n.\n.\n.\n")


def test_a_run_that_stalls_once_is_given_a_second_chance(check, tmp_path):
    mark = str(tmp_path / "stalled")
    stall = f"import os, time\nif h != 3 and not os.path.exists({mark!r}): os.mkdir({mark!r}); time.sleep(60)"
    assert check(RIGHT + stall, "--json")[1]["verdict"] == "agrees"
    assert Path(mark).exists()


def test_quick_input_and_output_of_contest_programs_agree(check):
    start = "import atexit, io, sys\nsys.stdout = io.StringIO()\n"
    start += "input = iter(open(0).read().split('\\n')).__next__\n"
    end = "out = open(1, 'w')\natexit.register(lambda: out.write(sys.stdout.getvalue()))\nsys.exit()"
    status, data = check(RIGHT, "--json", right=start + RIGHT + end)
    assert (status, data["tried"], data["notes"]) == (0, 41, [])


def test_inputs_that_the_reference_refuses_are_skipped(check):
    status, out = check(RIGHT + "if h > 4: print('more')", right=RIGHT + "assert h <= 4")
    assert status == 0 and "were skipped" in out


def test_a_form_that_is_not_understood_says_how_little_was_tried(check):
    echo = "print(open(0).read())"
    status, out = check(echo, right=echo, sample="5\n2 2 3\n1 4\n0\n3 1 2 3\n1 1\n")
    assert status == 0 and "the sample alone" in out and "No size was varied" in out


def test_a_solution_is_judged_by_what_it_returns(check):
    assert check(SOLUTION.replace("thinking", "other"), right=SOLUTION, sample=EXAMPLE)[0] == 0
    _, data = check(SOLUTION.replace("k * ", ""), "--json", right=SOLUTION, sample=EXAMPLE)
    assert data["verdict"] == "differs" and data["input"].endswith("k = 2\n")


needs_compiler = pytest.mark.skipif(not find_compiler("c++"), reason="no C++ compiler")


@needs_compiler
def test_a_cpp_solution_is_compared_with_a_python_one(check):
    method = "vector<int> total(vector<vector<int>>& grid, int k)"
    body = "vector<int> all; for (auto row : grid) all.push_back(count(row.begin(), row.end(), 1));"
    mine = f"class Solution {{ public: {method} {{ cout << 7; {body} return all; }} }};"
    _, data = check(mine, "--json", right=SOLUTION, sample=EXAMPLE, name="mine.cpp")
    assert data["input"].endswith("k = 2\n")
    assert [2 * count for count in json.loads(data["actual"])] == json.loads(data["expected"])


@needs_compiler
def test_a_c_file_that_does_not_compile_has_its_line(check):
    status, data = check("int main() {\n  return nothing;\n}\n", "--json", name="mine.c")
    assert (status, data["verdict"], data["line"]) == (1, "unusable", 2)


def test_a_command_writes_only_to_the_copy(check):
    status, out = check("open('sample.txt', 'w')\nprint(-5)", "--run", python("mine.py"))
    assert (status, out[:8], Path("sample.txt").read_text()) == (1, "Differs.", SAMPLE)


@pytest.mark.parametrize(
    ("words", "right", "said"),
    [
        ([], "1 / 0", "right.py: the reference fails on the sample: ZeroDivisionError"),
        ([], "", "right.py: the reference prints nothing"),
        (["--kind", "maze"], RIGHT, "Leave out FILE"),
        (["--against", "./right", "--show"], RIGHT, "both must be .py"),
        (["--sample", "none.txt"], RIGHT, "none.txt: this file cannot be read"),
        (["--against", "none.py"], RIGHT, "none.py: there is no such file"),
        (["--save", "sample.txt", "--force"], RIGHT, "not even --force"),
        (["--save", "right.py", "--force"], RIGHT, "not even --force"),
    ],
)
def test_bad_usage(check, words, right, said):
    status, out = check(RIGHT, *words, right=right)
    assert status == 2 and said in out


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_sample_saved_on_windows_gives_the_same_report(check, encoding):
    Path("saved.txt").write_text(SAMPLE, encoding, newline="\r\n")
    clean = check("print(-5)", "--json")
    assert check("print(-5)", "--json", "--sample", "saved.txt") == clean
    assert clean[1]["verdict"] == "differs"


def test_a_sample_that_is_no_text_is_refused(check):
    Path("sample.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)))
    status, out = check(RIGHT, "--sample", "sample.png")
    assert status == 2 and "sample.png: this is not a text file" in out
