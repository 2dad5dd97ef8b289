"""`bfsviz watch --json`, with real child processes: every way to begin, and every way to end."""

import json
import sys

import pytest

from tests.checking.watching.programs import GRAPH, RIGHT, WRONG
from tests.checking.watching.support import watch_file
from visualizer.cli import main

SEARCH = (
    GRAPH
    + """\
def bfs(start):
    q, seen = [start], {start}
    while q:
        u = q.pop(0)
        print(u, end=" ")
        for v in graph[u]:
            if v not in seen:
                seen.add(v)
                q.append(v)
"""
)
# The program cannot import the tracer's modules, so it reaches them through its caller.
LIMITS = "import sys; sys._getframe(1).f_globals['limits']"

TWO_LOOPS_A_LEVEL = """\
level, seen = [0], {0}
while level:
    following = []
    for u in level:
        if u < 9 and u + 3 not in seen: seen.add(u + 3); following.append(u + 3)
    for u in level:
        if u < 11 and u + 1 not in seen: seen.add(u + 1); following.append(u + 1)
    level = following
"""


@pytest.fixture
def command(tmp_path, capsys):
    def run(source, *arguments):
        (tmp_path / "mine.py").write_text(source, "utf-8")
        status = main(["watch", str(tmp_path / "mine.py"), *map(str, arguments), "--json"])
        return status, json.loads(capsys.readouterr().out)

    return run


def test_a_right_program(command):
    search = {"queue": "q", "view": "graph", "map": None, "layers": None, "order": list("ABCDE")}
    search |= {"depth": [0, 1, 1, 2, 3], "stored": [None] * 5, "findings": []}
    assert command(SEARCH + 'bfs("A")') == (
        0,
        {"searches": [search], "output": "A B C D E ", "returned": None, "error": None},
    )


def test_a_finding_has_its_mistake_and_line(command):
    program = WRONG["late mark"]
    status, seen = command(program.source)
    (finding,) = seen["searches"][0]["findings"]
    assert (status, finding["mistake"], [finding["line"]]) == (1, "late-mark", program.fault_lines)
    assert finding["message"].startswith("D is queued a second time")


def test_an_input_as_windows_saves_it(command, tmp_path):
    program = RIGHT["standard input"]
    (tmp_path / "input.txt").write_text(program.stdin, "utf-8-sig", newline="\r\n")
    status, seen = command(program.source, tmp_path / "input.txt")
    assert (status, " ".join(seen["searches"][0]["order"])) == (0, program.order)


def test_a_search_that_is_never_called(command):
    status, seen = command(SEARCH)
    assert (status, seen["searches"]) == (1, [])
    assert '--call "bfs(start)"' in seen["error"]["message"]
    without_parameters = SEARCH.replace("bfs(start):", "bfs():")
    assert command(without_parameters)[1]["error"]["message"].endswith('--call "bfs()".')
    status, seen = command(SEARCH + "bfs('A'); input()", "--call", "bfs('E')")
    assert (status, [search["order"] for search in seen["searches"]]) == (0, [list("EDBCA")])
    assert "NameError" in command(SEARCH, "--call", "bsf('E')")[1]["error"]["message"]


def test_modules_beside_the_program(command, tmp_path):
    (tmp_path / "searching.py").write_text(SEARCH)
    (tmp_path / "queue.py").write_text("MINE = 'my own'")
    status, seen = command(
        "import queue, searching\nsearching.bfs('A')\nsearching.bfs('E')\nprint(queue.MINE)"
    )
    assert (status, len(seen["searches"]), seen["output"]) == (0, 2, "A B C D E E D B C A my own\n")
    assert sorted(path.name for path in tmp_path.glob("*.py*")) == ["mine.py", "queue.py", "searching.py"]
    assert not (tmp_path / "__pycache__").exists()


@pytest.mark.parametrize(
    ("change", "order", "lines", "words"),
    [
        (("graph[u]:", "graph[u.replace('C', 'Z')]:"), "ABC", [8], "crashes here. KeyError: 'Z'"),
        (('print(u, end=" ")', "u == 'C' and input()"), "ABC", [7], "waits for input"),
        (("q.pop(0)", "q[0]"), "A", range(5, 12), "for ever"),
        (("seen.add(v)", "pass"), "ABC", range(5, 12), "for ever"),
    ],
    ids=["crash", "input", "never removes", "never marks"],
)
def test_an_early_end_keeps_the_steps(command, change, order, lines, words):
    status, seen = command(SEARCH.replace(*change) + 'bfs("A")')
    assert (status, seen["searches"][0]["order"][:3]) == (1, list(order))
    assert seen["error"]["line"] in lines
    assert words in seen["error"]["message"]


@pytest.mark.parametrize(
    ("source", "line", "words"),
    [
        ("x = 1\nprint x\n", 2, "cannot read this line"),
        (
            "way = []\ndef go(n):\n    way.append(n)\n    n < 3 and go(n + 1)\n    way.pop()\ngo(0)",
            None,
            "“go” calls",
        ),
        ("print(sum(range(9)))", None, "No queue was found"),
        (TWO_LOOPS_A_LEVEL, None, "a level at line 4"),
    ],
    ids=["syntax", "recursive", "no queue", "two loops fill each level"],
)
def test_a_program_without_a_search_is_told_so(command, source, line, words):
    status, seen = command(source)
    assert (status, seen["searches"], seen["error"]["line"]) == (1, [], line)
    assert words in seen["error"]["message"]


def test_a_program_that_sleeps_is_stopped_with_its_steps(tmp_path):
    watched = watch_file(tmp_path, SEARCH + 'bfs("A")\nimport time; time.sleep(99)', seconds=1)
    assert (watched.searches[0].order, watched.error.line) == (list("ABCDE"), 13)


def test_the_limit_of_steps_keeps_what_there_is(tmp_path):
    lower_it = LIMITS + ".STEPS = 1\n"
    counting = "q = [0]\nfor n in q:\n    q.append(n + 1)\n"
    watched = watch_file(tmp_path, lower_it + counting)
    assert "at the limit of" in str(watched.error.message)
    assert watched.searches[0].order[0] == "0"


def never_removing_with_memory_limit(tmp_path, megabytes):
    lower_it = f"{LIMITS}.MEMORY_BYTES = {megabytes}e6\n"
    return watch_file(tmp_path, lower_it + SEARCH.replace("q.pop(0)", "q[0]") + 'bfs("A")')


@pytest.mark.skipif(sys.platform == "win32", reason="memory is not measured on Windows")
def test_the_limit_of_memory_keeps_what_there_is(tmp_path):
    watched = never_removing_with_memory_limit(tmp_path, 1)
    assert "too much memory" in str(watched.error.message)
    assert watched.searches[0].order == ["A"]


def test_the_memory_of_the_window_does_not_count_against_the_program(tmp_path):
    held_by_the_window = b"x" * 200_000_000
    watched = never_removing_with_memory_limit(tmp_path, len(held_by_the_window) / 1e6)
    assert "for ever" in str(watched.error.message)


def test_the_probes_change_nothing(tmp_path):
    source = '''
        """A docstring."""
        from __future__ import annotations
        import enum, threading
        class Way(enum.Enum):
            UP = 1
        class Pile(list):
            def add(self, item: Undefined):
                "Its own docstring."
                super().append(item)
                self.__last = item
                return self.__last
        def countdown(n):
            while (n := n - 1):
                yield n
            else:
                yield "end"
        def main():
            pile = Pile()
            text = "ab"
            text += "c"
            match {"way": Way.UP}:
                case {"way": Way.UP} if pile.add(1):
                    pile += [n for n in countdown(3) if n != 1]
            print(__doc__, Pile.add.__doc__, pile, text[0], {}.get(1, 2), f"{len(pile)=}", __name__)
        threading.Thread(target=main).start()
    '''
    expected = "A docstring. Its own docstring. [1, 2, 'end'] a 2 len(pile)=3 __main__\n"
    assert watch_file(tmp_path, source).output == expected


def test_a_file_that_is_no_program_is_refused(tmp_path, capsys):
    assert main(["watch", str(tmp_path / "notes.txt"), "--json"]) == 2
    assert main(["watch", str(tmp_path / "absent.py"), "--json"]) == 2
    first, second = capsys.readouterr().err.splitlines()
    assert "only a .py, a .c or a .cpp" in first
    assert "absent.py: this file cannot be read" in second


READS_CASES = """
    import sys
    for case in sys.stdin.read().split("-"):
        floor = {(r, c) for r, row in enumerate(case.split()) for c, cell in enumerate(row) if cell == "."}
        q = [(0, 0)]
        for r, c in q:
            q += [v for v in [(r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c)] if v in floor and v not in q]
"""


def test_each_case_of_the_input_is_drawn_on_its_own_grid(tmp_path):
    watched = watch_file(tmp_path, READS_CASES, "...\n...\n-\n..\n..\n..\n")
    assert [search.puzzle.rows for search in watched.searches] == [("...",) * 2, ("..",) * 3]


def test_the_floors_of_a_building_are_not_taken_for_one_grid(tmp_path):
    source = """
        import sys
        height = len(sys.stdin.readlines()) // 2
        q = [(0, 0, 0)]
        for z, r, c in q:
            for v in (z + 1, r, c), (z, r + 1, c), (z, r, c + 1):
                if v[0] < 2 and v[1] < height and v[2] < 3 and v not in q:
                    q.append(v)
    """
    assert watch_file(tmp_path, source, "...\n" * 4).searches[0].view == "tree"


def test_a_search_by_levels_from_both_ends_is_two_searches(command):
    source = """\
near, far, seen = {0}, {19}, {0, 19}
while near:
    following = set()
    for u in near:
        for v in (u - 1, u + 1):
            if 0 <= v < 20 and v not in seen: seen.add(v); following.add(v)
    near, far = far, following
"""
    first, second = command(source)[1]["searches"]
    assert (first["order"][:3], second["order"][:3]) == (["0", "1", "2"], ["19", "18", "17"])
    assert first["depth"][:3] == second["depth"][:3] == [0, 1, 2]
