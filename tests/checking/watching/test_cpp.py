"""C++ programs. Compiling is slow, so one program holds many searches."""

import pytest

from tests.checking.watching.support import needs_compiler, watch_file

HEAD = """\
#include <cstdio>
#include <queue>
#include <string>
#include <tuple>
#include <vector>
using namespace std;
"""

ON_A_MAZE = (
    HEAD
    + r"""
int R, C, dr[] = {0, 1, 0, -1}, dc[] = {1, 0, -1, 0};
char map[9][9];
struct Plain { int r, c, d; };
struct Built { int c, r; Built(int r, int c) : c(c), r(r) {} };
struct Mixed { short r; long long c; string way; };
#define SEARCH(Item, first, r0, c0, next) { \
    bool seen[9][9] = {{true}}; queue<Item> q; q.push(first); \
    while (!q.empty()) { Item u = q.front(); q.pop(); \
        for (int k = 0; k < 4; k++) { int r = r0 + dr[k], c = c0 + dc[k]; \
            if (r < 0 || c < 0 || r >= R || c >= C || map[r][c] == '#' || seen[r][c]) continue; \
            seen[r][c] = true; next; } } }
typedef pair<int, int> Pair;
typedef tuple<int, int, int> Triple;
int main() {
    scanf("%d %d", &R, &C);
    for (int r = 0; r < R; r++) scanf("%s", map[r]);
    SEARCH(Pair, Pair(0, 0), u.first, u.second, q.emplace(r, c))
    SEARCH(int, 0, u / C, u % C, q.push(r * C + c))
    SEARCH(Triple, Triple(0, 0, 0), get<1>(u), get<2>(u), q.emplace(get<0>(u) + 1, r, c))
    SEARCH(Plain, Plain(), u.r, u.c, q.push({r, c, u.d + 1}))
    SEARCH(Built, Built(0, 0), u.r, u.c, q.push(Built(r, c)))
    SEARCH(Mixed, Mixed(), u.r, u.c, q.push({short(r), c, u.way + "RDLU"[k]}))
    puts("done");
}
"""
)

ON_A_GRAPH = (
    HEAD
    + r"""
vector<int> adj[9];
void late(int s) {
    queue<int> q; bool seen[9] = {};
    q.push(s);
    while (!q.empty()) {
        int u = q.front(); q.pop();
        seen[u] = true;
        for (int v : adj[u])
            if (!seen[v]) q.push(v);  // fault
    }
}
void skips(int s) {
    queue<int> q; bool seen[9] = {};
    q.push(s);
    while (q.size()) {
        int u = q.front(); q.pop();
        if (seen[u]) continue;
        seen[u] = true;
        for (int v : adj[u]) q.push(v);
    }
}
void levels(int s) {
    queue<int> q; bool seen[9] = {};
    q.push(s); seen[s] = true;
    while (!q.empty()) {
        queue<int> next;
        for (; !q.empty(); q.pop())
            for (int v : adj[q.front()])
                if (!seen[v]) { seen[v] = true; next.emplace(v); }
        swap(q, next);
    }
}
int main() {
    int n, m, a, b;
    scanf("%d %d", &n, &m);
    while (m-- && scanf("%d %d", &a, &b)) { adj[a - 1].push_back(b - 1); adj[b - 1].push_back(a - 1); }
    late(0); printf("1"); skips(0); printf("2"); levels(0);
    queue<int> none;
    none.pop();  // empty
}
"""
)


def line_of(source, ending):
    return next(number for number, line in enumerate(source.split("\n"), 1) if line.endswith(ending))


@needs_compiler
def test_every_kind_of_item_is_put_on_the_maze(tmp_path):
    watched = watch_file(tmp_path, ON_A_MAZE, "3 4\n..#.\n...#\n#...\n", ".cpp")
    assert (watched.error, watched.findings, watched.output) == (None, [], "done\n")
    seen = [(search.view, " ".join(search.order)) for search in watched.searches]
    assert seen == [("grid", "0,0 0,1 1,0 1,1 1,2 2,1 2,2 2,3")] * 6


@needs_compiler
def test_a_late_mark_is_found_and_a_skip_is_not_blamed(tmp_path):
    watched = watch_file(tmp_path, ON_A_GRAPH, "4 4\n1 2\n1 3\n2 4\n3 4\n", ".cpp")
    late, skips, levels = watched.searches
    assert [(each.mistake, each.line) for each in late.findings] == [
        ("late-mark", line_of(ON_A_GRAPH, "fault"))
    ]
    assert (skips.findings, levels.findings) == ([], [])
    assert (late.order, levels.order) == (list("01233"), list("0123"))
    assert {search.view for search in watched.searches} == {"graph"}
    assert (watched.error.line, watched.output) == (line_of(ON_A_GRAPH, "empty"), "12")
    assert "empty queue" in str(watched.error.message)


@needs_compiler
@pytest.mark.parametrize(
    ("source", "line", "words"),
    [
        ("int main() {\n  return x;\n}", 2, "does not compile"),
        (
            "int q[9], head, tail;\nint main() { q[tail++] = 1; while (head < tail) head++; }",
            None,
            "No queue was found",
        ),
        (
            HEAD + 'int main() {\n int s; queue<int> q;\n scanf("%d", &s);\n q.push(s); }',
            9,
            "waits for input",
        ),
    ],
    ids=["compile error", "array", "no input"],
)
def test_what_cannot_be_watched_is_explained(source, line, words, tmp_path):
    error = watch_file(tmp_path, source, suffix=".cpp").error
    assert error.line == line
    assert words in str(error.message)


def test_a_missing_compiler_is_explained(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "none was found (g++, clang++)" in str(
        watch_file(tmp_path, "int main() {}", suffix=".cpp").error.message
    )
