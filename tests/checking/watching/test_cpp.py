"""C and C++ programs. Compiling is slow, so each sample in `cpp/` holds many searches and is built once."""

import subprocess
from pathlib import Path

import pytest

from tests.checking.watching.support import needs_compiler, watch_file
from visualizer.checking.watching import limits
from visualizer.checking.watching.cpp.compiler import build
from visualizer.checking.watching.request import WatchRequest
from visualizer.checking.watching.run import watch
from visualizer.checking.watching.trace import SourceFile
from visualizer.errors import PuzzleError

HAND_MADE = Path(__file__).with_name("cpp") / "hand_made_queues.c"
LIBRARY = HAND_MADE.with_name("library_queues.cpp")
MAZE = "3 4\n..#.\n...#\n#...\n"
INPUTS = {HAND_MADE: MAZE + "0 2\n0 1\n1 3\n2 3\n3 4\n", LIBRARY: MAZE + "0 1\n0 2\n1 3\n2 3\n"}
CELLS = [(0, 0), (0, 1), (1, 0), (1, 1), (1, 2), (2, 1), (2, 2), (2, 3)]
CLANG = {"CC": "clang", "CXX": "clang++ -stdlib=libc++"}

# It has taken 0, 1 and 2 when it comes to line 10.
ON_A_SQUARE = """\
#include <assert.h>
#include <stdio.h>
int adj[4][4] = {{0, 1, 1, 0}, {1, 0, 0, 1}, {1, 0, 0, 1}, {0, 1, 1, 0}}, q[9], seen[4];
int main() {
    int head = 0, tail = 0;
    q[head] = 0, tail++, seen[0] = 1;
    while (head < tail) {
        int u = q[head++];
        printf("%d ", u);
        if (u == 2) { STATEMENT }
        for (int v = 0; v < 4; v++)
            if (adj[u][v] && !seen[v]) seen[v] = 1, q[tail++] = v;
    }
}
"""

SOLUTION = """\
typedef pair<int, int> Node;
class Solution {
public:
    int farthest(vector<vector<char>>& field, int from) {
        queue<pair<Node, int>> q{{{{0, from}, 0}}};
        field[0][from] = '#';
        int last = 0;
        for (; !q.empty(); q.pop()) {
            auto [cell, far] = q.front();
            last = far;
            for (auto [down, right] : {Node(0, 1), Node(1, 0), Node(0, -1), Node(-1, 0)}) {
                int r = cell.first + down, c = cell.second + right;
                if (r < 0 || c < 0 || r >= field.size() || c >= field[0].size()) continue;
                if (field[r][c] == '.') field[r][c] = '#', q.push({{r, c}, far + 1});
            }
        }
        return last;
    }
};
"""

TAKES_SETS = """\
class Solution {
public:
    int count(vector<set<int>>& adj, unordered_set<int>& closed, vector<bool> seen, string name) {
        queue<int> q;
        int reached = 0;
        for (q.push(0); !q.empty(); q.pop(), reached++)
            for (int v : adj[q.front()])
                if (!seen[v] && !closed.count(v)) seen[v] = true, q.push(v);
        return reached + name.size();
    }
};
"""

# Each search is made twice, and stops at vertex 3 while 4 still waits.
CALLED_AGAIN = """\
#include <vector>
int adj[5][5] = {{0, 1, 1}, {1, 0, 0, 1}, {1, 0, 0, 1, 1}, {0, 1, 1}, {0, 0, 1}};
#define VISIT(put) \\
    if (u == 3) return; \\
    for (int v = 0; v < 5; v++) if (adj[u][v] && !seen[v]) seen[v] = 1, put;
void head_index(int s) {
    int seen[5] = {};
    std::vector<int> q;
    q.push_back(s), seen[s] = 1;
    for (int i = 0; i < q.size(); i++) { int u = q[i]; VISIT(q.push_back(v)) }
}
void levels(int s) {
    int seen[5] = {};
    std::vector<int> level = {s}, next;
    seen[s] = 1;
    while (!level.empty()) {
        next.clear();
        for (int u : level) { VISIT(next.push_back(v)) }
        level = next;
    }
}
void popped_from_the_back(int s) {
    int seen[5] = {};
    std::vector<int> q[2];
    q[0].push_back(s), seen[s] = 1;
    for (int now = 0; !q[now].empty(); now = 1 - now)
        while (!q[now].empty()) { int u = q[now].back(); q[now].pop_back(); VISIT(q[1 - now].push_back(v)) }
}
void shifted(int s) {
    int seen[5] = {}, q[9], size = 0;
    q[size++] = s, seen[s] = 1;
    while (size) {
        int u = q[0];
        for (int i = 1; i < size; i++) q[i - 1] = q[i];
        size--;
        VISIT(q[size++] = v)
    }
}
int main() {
    for (auto search : {head_index, levels, popped_from_the_back, shifted}) search(0), search(4);
}
"""

pytestmark = needs_compiler


@pytest.fixture(scope="module", params=["usual", "clang"])
def compilers(request):
    """The values of CC and CXX. Clang with libc++ is what macOS has."""
    if request.param == "usual":
        return {}
    command = f"{CLANG['CXX']} -E -x c++ -"
    if subprocess.run(command, shell=True, input=b"#include <queue>", capture_output=True).returncode:
        pytest.skip("no clang with libc++")
    return CLANG


def watch_sample(sample, compilers):
    with pytest.MonkeyPatch.context() as patch:
        for name, value in compilers.items():
            patch.setenv(name, value)
        watched = watch(WatchRequest(sample, INPUTS[sample].encode()))
    assert watched.error is None
    return watched


@pytest.fixture(scope="module")
def hand_made(compilers):
    return watch_sample(HAND_MADE, compilers)


@pytest.fixture(scope="module")
def library(compilers):
    return watch_sample(LIBRARY, compilers)


@pytest.fixture(scope="module")
def plain_outputs(tmp_path_factory):
    folder, outputs = tmp_path_factory.mktemp("plain"), {}
    for sample, stdin in INPUTS.items():
        built = build(SourceFile(str(sample), sample.read_text()), folder)
        outputs[sample] = subprocess.run([built.path], input=stdin, capture_output=True, text=True).stdout
    return outputs


def line_of(sample, word):
    return next(at for at, line in enumerate(sample.read_text().split("\n"), 1) if f"* {word} *" in line)


def variables_at(watched, sample, word):
    """The variables after each run of the line that has that word as its comment."""
    line, trace = line_of(sample, word), watched.trace
    return [watched.variables.at(step) for step in range(len(trace.steps)) if trace.place(step).line == line]


def test_a_program_prints_what_it_prints_plainly(hand_made, library, plain_outputs):
    assert hand_made.output == plain_outputs[HAND_MADE] == "5\n0 1 2 3 4 "
    assert library.output == plain_outputs[LIBRARY] == "maze\nABCD\n  1.5"


def test_every_array_queue_is_drawn_on_the_used_part_of_the_map(hand_made):
    searches = hand_made.searches[:4]
    assert [search.run.queue for search in searches] == ["q", "qr, qc", "q", "ring->cells"]
    for search in searches:
        assert search.order == [f"{r + 1},{c + 1}" for r, c in CELLS]
        assert search.as_json()["stored"] == [0, 1, 1, 2, 3, 3, 4, 5]
        drawn = search.picture.map
        assert (drawn.name, drawn.extent, drawn.walls) == ("map", (range(1, 4), range(1, 5)), {"#"})
    assert hand_made.findings == []


def test_a_linked_queue_is_drawn_on_its_linked_lists(hand_made):
    search = hand_made.searches[4]
    assert (search.view, search.order) == ("graph", list("01234"))
    assert search.picture.graph.adjacency == {(0,): [(1,), (2,)], (1,): [(3,)], (2,): [(3,)], (3,): [(4,)]}


def test_a_start_that_is_never_queued_counts(hand_made):
    seen = hand_made.searches[5].as_json()
    assert (seen["view"], seen["order"], seen["depth"]) == ("graph", list("1234"), [1, 1, 2, 3])


def test_every_container_and_item_is_drawn_on_the_maze(library):
    seen = [(search.view, search.order, search.findings) for search in library.searches[:9]]
    assert seen == [("grid", [f"{r},{c}" for r, c in CELLS], [])] * 9


def test_a_late_mark_is_found_and_a_skip_is_not_blamed(library):
    late, skips, levels = library.searches[9:12]
    assert [(each.mistake, each.line) for each in late.findings] == [("late-mark", line_of(LIBRARY, "late"))]
    assert (skips.findings, levels.findings) == ([], [])
    assert (late.order, levels.order) == (list("01233"), list("0123"))
    assert {search.view for search in (late, skips, levels)} == {"graph"}


def test_a_pointer_is_one_node_however_often_it_is_copied(library):
    (search,) = library.searches[12:]
    assert (search.view, search.order, search.findings) == ("graph", list("ABCD"), [])


def test_variables_are_shown_as_the_program_has_them(hand_made, library):
    assert variables_at(hand_made, HAND_MADE, "padded")[0]["u"] == "{row=1, column=1}"
    assert hand_made.searches[0].item_text(1, with_names=True) == "(row=1, column=2)"
    shown = variables_at(library, LIBRARY, "variables")[1]
    assert [shown[name] for name in ("u", "q", "seen")] == ["1", "{1, 2}", "{1, 0, 0, 0}"]
    assert shown["adj"] == "{{1, 2}, {0, 3}, {0, 3}, {1, 2}}"
    shown = variables_at(library, LIBRARY, "last")[-1]
    assert (shown["maze"], shown["widths"]) == ('{"..#.", "...#", "#..."}', "{1.5, 2.0}")


def test_what_one_search_leaves_waiting_is_no_part_of_the_next(tmp_path):
    watched = watch_file(tmp_path, CALLED_AGAIN, suffix=".cpp")
    moves = [
        dict(zip("01234", [0, 1, 1, 2, 2], strict=True)),
        dict(zip("01234", [2, 3, 1, 2, 0], strict=True)),
    ]
    assert (len(watched.searches), watched.findings) == (8, [])
    for search, true_moves in zip(watched.searches, moves * 4, strict=True):
        said = search.as_json()
        assert (said["view"], said["order"][-1], search.run.discipline) == ("graph", "3", "queue")
        assert said["depth"] == [true_moves[name] for name in said["order"]]


def test_a_solution_class_runs_as_pasted(tmp_path):
    example = 'Input: field = [[".",".","#"],["#",".","."]], from = 0\nOutput: 3'
    watched = watch_file(tmp_path, SOLUTION, example, ".cpp")
    assert (watched.error, watched.findings, watched.trace.returned) == (None, [], "3")
    assert [search.order for search in watched.searches] == [["0,0", "0,1", "1,1", "1,2"]]
    assert "field = …, from = …" in str(watch_file(tmp_path, SOLUTION, suffix=".cpp").error.message)


def test_a_list_in_the_example_fills_any_container(compilers, tmp_path, monkeypatch):
    for name, value in compilers.items():
        monkeypatch.setenv(name, value)
    example = (
        'adj = [[3,2,1],[0],[4],[0],[2]], closed = [3], seen = [true,false,false,false,false], name = "ab"'
    )
    watched = watch_file(tmp_path, TAKES_SETS, example, ".cpp")
    assert (watched.error, watched.findings, watched.trace.returned) == (None, [], "6")
    assert [search.order for search in watched.searches] == [list("0124")]


@pytest.mark.parametrize(
    ("statement", "suffix", "words"),
    [
        ("*(volatile int *)0 = 1;", ".c", "memory that is not its own"),
        ("assert(u != 2);", ".c", "u != 2"),
        ("throw 1;", ".cpp", "uncaught exception"),
        ('scanf("%d", &u);', ".c", "waits for input"),
        ("while (head) u = 2;", ".c", "for ever"),
    ],
    ids=["crash", "assert", "exception", "no input", "endless"],
)
def test_an_early_end_keeps_the_steps_and_names_the_line(statement, suffix, words, tmp_path):
    watched = watch_file(tmp_path, ON_A_SQUARE.replace("STATEMENT", statement), suffix=suffix)
    assert ([search.order for search in watched.searches], watched.output) == ([list("012")], "0 1 2 ")
    assert watched.error.line == 10
    assert words in str(watched.error.message)


@pytest.mark.parametrize(("limit", "ending"), [("STEPS", "limit"), ("LOG_BYTES", "memory")])
def test_a_limit_keeps_the_steps(limit, ending, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, limit, 20_000)
    watched = watch_file(tmp_path, ON_A_SQUARE.replace("STATEMENT", "for (;;) u++;"), suffix=".c")
    assert (watched.trace.failure.ending, watched.error.line) == (ending, 10)
    assert watched.searches[0].order == list("012")


def test_an_index_outside_its_array_is_a_finding(tmp_path):
    watched = watch_file(tmp_path, ON_A_SQUARE.replace("STATEMENT", "int new = seen[u + 2];"), suffix=".c")
    (finding,) = watched.findings
    assert (finding.line, watched.error) == (10, None)
    assert "index 4 is outside “seen”" in str(finding.message)


def test_a_take_from_an_empty_queue_is_explained(tmp_path):
    source = "#include <queue>\nint main() {\n  std::queue<int> none;\n  none.pop();\n}"
    error = watch_file(tmp_path, source, suffix=".cpp").error
    assert (error.line, str(error.message)) == (4, "The program takes from an empty queue here.")


@pytest.mark.parametrize(
    ("source", "line", "words"),
    [
        ("int main() {\n  return x;\n}", 2, "does not compile"),
        ("int main() {\n  int bv_step = 0;\n  return bv_step;\n}", 3, "compiles, but it cannot be watched"),
        ("int q[9], a, b;\nint main() { q[b++] = 1; while (a < b) a++; }", None, "No queue was found"),
    ],
    ids=["compile error", "only the copy fails", "no search"],
)
def test_what_cannot_be_watched_is_explained(source, line, words, tmp_path):
    error = watch_file(tmp_path, source, suffix=".c").error
    assert error.line == line
    assert words in str(error.message)
    assert (tmp_path / "mine.c").read_text() == source


@pytest.mark.parametrize(("suffix", "variable"), [(".c", "CC"), (".cpp", "CXX")])
def test_a_missing_compiler_is_named(suffix, variable, tmp_path, monkeypatch):
    monkeypatch.setenv(variable, "absent-compiler")
    error = watch_file(tmp_path, "int main() {}", suffix=suffix).error
    assert "none was found (absent-compiler)" in str(error.message)


def test_java_is_pointed_to_check(tmp_path):
    with pytest.raises(PuzzleError, match="check --run"):
        watch_file(tmp_path, "class Main {}", suffix=".java")
