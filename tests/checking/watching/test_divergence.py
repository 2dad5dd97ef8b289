"""`watch --against`: the first node at which two programs part, and the line to blame."""

import json

import pytest

from visualizer.cli import main

RIGHT = """\
from collections import deque
h, w = map(int, input().split())
rows = [input() for _ in range(h)]
seen, todo, answer = {(0, 0, 1)}, deque([(0, 0, 1, 0)]), -1
while todo:
    r, c, left, far = todo.popleft()
    if (r, c) == (h - 1, w - 1):
        answer = far
        break
    for a, b in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
        if a < 0 or b < 0 or a >= h or b >= w:
            continue
        now = left - (rows[a][b] == "#")
        if now < 0:
            continue
        if (a, b, now) not in seen:
            seen.add((a, b, now))
            todo.append((a, b, now, far + 1))
print(answer)
"""
MARKS_THE_CELL = RIGHT.replace("(a, b, now) not in seen", "(a, b, 0) not in seen and (a, b, 1) not in seen")
GRID = "3 4\n.#..\n..#.\n##..\n"
PLAIN = RIGHT.replace("(0, 0, 1", "(0, 0, 0")
OPEN_GRID = "3 4\n....\n..#.\n#...\n"
FROM_ONE_COLUMN_FIRST = """\
h, w = map(int, input().split())
wall = {(x, y): c == "#" for y in range(1, h + 1) for x, c in enumerate(input(), 1)}
far, todo = {}, [(1, 1, 0)]
while todo:
    x, y, moves = todo.pop(0)
    if (x, y) in far or wall.get((x, y), True):
        continue
    far[x, y] = moves
    for dx, dy in ((1, 0), (-1, 0), (0, -1), (0, 1)):
        todo.append((x + dx, y + dy, moves + 1))
print(far[w, h])
"""


@pytest.fixture
def beside(tmp_path, capsys):
    def run(mine, right=RIGHT, text=GRID):
        files = [tmp_path / name for name in ("mine.py", "input.txt", "right.py")]
        for file, content in zip(files, (mine, text, right), strict=True):
            file.write_text(content)
        status = main(["watch", str(files[0]), str(files[1]), "--against", str(files[2]), "--json"])
        out, err = capsys.readouterr()
        return status, json.loads(out)["against"] if out else err

    return run


def test_a_state_that_is_turned_away_has_its_line(beside):
    status, found = beside(MARKS_THE_CELL)
    assert (status, found["line"]) == (1, 16)
    assert found["message"].startswith("The reference reaches 0,0 left=0 in 2 moves. Coming from 0,1")


def test_of_two_tests_side_by_side_the_one_that_read_the_mark_is_blamed(beside):
    mine = MARKS_THE_CELL.replace("print(answer)", "        if far > 99:\n            break\nprint(answer)")
    assert beside(mine)[1]["line"] == 16


def test_a_wrong_bound_is_blamed_though_no_table_is_read(beside):
    _, found = beside(PLAIN.replace("b >= w", "b >= w - 1"), PLAIN, OPEN_GRID)
    assert found["line"] == 11
    assert found["message"] == (
        "The reference reaches 0,3 in 3 moves. Coming from 0,2, your program turns it away here."
    )


def test_a_move_that_is_never_tried_is_not_said_to_be_turned_away(beside):
    _, found = beside(PLAIN.replace("(r + 1, c), ", ""), PLAIN, OPEN_GRID)
    assert found["line"] == 6 and "1,0 in 1 move" in found["message"] and "does not go" in found["message"]


def test_a_node_that_only_the_student_reaches_is_shown_at_its_put(beside):
    _, found = beside(PLAIN.replace("(r, c + 1)", "(r, c + 1), (r + 1, c + 1)"), PLAIN, OPEN_GRID)
    assert found["line"] == 18
    assert found["message"] == "Your program reaches 1,1 here, in 1 move. The reference takes 2."


def test_the_same_search_puts_the_fault_after_it(beside):
    status, found = beside(RIGHT.replace("print(answer)", "print(answer + 1)"))
    assert (status, found["line"], found["same_answer"]) == (1, None, False)
    assert "after the search" in found["message"]


def test_a_search_that_stops_too_soon_is_not_called_the_same(beside):
    _, found = beside(PLAIN.replace("(r, c) == (h - 1, w - 1)", "r == h - 1"), PLAIN, OPEN_GRID)
    assert found["message"] == "The searches are the same until yours stops at 2,1. The reference does not."


def test_an_unmarked_start_is_shown_where_it_is_queued_again(beside):
    right = PLAIN.replace("print(answer)", "print(answer, len(seen), turns)").replace(
        "while todo:", "turns = 0\nwhile todo:\n    turns += 1"
    )
    _, found = beside(right.replace("{(0, 0, 0)}", "set()"), right, OPEN_GRID)
    assert found["line"] == 20 and "comes back to 0,0" in found["message"]


@pytest.mark.parametrize(
    "pair",
    [
        (PLAIN.replace("(r + 1, c), (r - 1, c), (r, c + 1)", "(r, c + 1), (r + 1, c), (r - 1, c)"), PLAIN),
        (PLAIN.replace("        break\n", ""), PLAIN),
        (FROM_ONE_COLUMN_FIRST, PLAIN),
        (PLAIN, FROM_ONE_COLUMN_FIRST),
    ],
    ids=["another order", "no early end", "another style", "a reference in another style"],
)
def test_harmless_changes_are_no_difference(beside, pair):
    status, found = beside(*pair, OPEN_GRID)
    assert (status, found["line"], found["same_answer"]) == (0, None, True)


def test_a_reference_that_fails_is_bad_usage(beside):
    status, error = beside(RIGHT, "1 / 0")
    assert status == 2 and "right.py:1:" in error


def test_a_reference_with_no_search_is_said_to_have_none(beside):
    assert "1 in your program, 0 in the reference" in beside(RIGHT, "print(5)")[1]["message"]
