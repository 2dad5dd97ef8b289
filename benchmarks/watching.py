"""How long a student waits for `bfsviz watch`, until the search is ready to be stepped through."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

from visualizer.checking.watching import limits
from visualizer.checking.watching.cpp.compiler import find_compiler

from .measure import BFSVIZ, Figure, run

_SEARCH = """\
from collections import deque

def bfs(grid, n):
    dist = [[-1] * n for _ in range(n)]
    dist[0][0] = 0
    queue = deque([(0, 0)])
    while queue:
        r, c = queue.popleft()
        for dr, dc in (0, 1), (1, 0), (0, -1), (-1, 0):
            nr, nc = r + dr, c + dc
            if 0 <= nr < n and 0 <= nc < n and grid[nr][nc] == "." and dist[nr][nc] < 0:
                dist[nr][nc] = dist[r][c] + 1
                queue.append((nr, nc))
    return dist

print(bfs(["." * {side}] * {side}, {side})[-1][-1])
"""

_SEARCH_IN_CPP = """\
#include <bits/stdc++.h>
using namespace std;

int dist[105][105], dr[] = {0, 1, 0, -1}, dc[] = {1, 0, -1, 0};

int main() {
    vector<string> grid(100, string(100, '.'));
    memset(dist, -1, sizeof dist);
    dist[0][0] = 0;
    queue<pair<int, int>> q;
    q.push({0, 0});
    while (!q.empty()) {
        auto [r, c] = q.front();
        q.pop();
        for (int k = 0; k < 4; k++) {
            int nr = r + dr[k], nc = c + dc[k];
            if (0 <= nr && nr < 100 && 0 <= nc && nc < 100 && grid[nr][nc] == '.' && dist[nr][nc] < 0) {
                dist[nr][nc] = dist[r][c] + 1;
                q.push({nr, nc});
            }
        }
    }
    cout << dist[99][99] << endl;
}
"""

# All that the command does before its first picture.
_GET_READY = """
import os, sys
from pathlib import Path
from visualizer.app.watching.open_chapter import OpenChapter
from visualizer.checking.watching.request import WatchRequest
from visualizer.checking.watching.run import watch

watched = watch(WatchRequest(Path(sys.argv[1])))
os._exit(bool(watched.error or watched.findings or not OpenChapter(None, watched, 0).recording.steps))
"""

# The least that any tracer of lines and variables must do.
_BARE_TRACER = """
import runpy, sys
def trace(frame, event, argument):
    if frame.f_code.co_filename != sys.argv[1]:
        return None
    if event == "line":
        dict(frame.f_locals)
    return trace
sys.settrace(trace)
runpy.run_path(sys.argv[1], run_name="__main__")
"""

_PATHS_ON_A_CHAIN = """\
from collections import deque

graph = {u: [v for v in (u - 1, u + 1) if 0 <= v < 7000] for u in range(7000)}
queue, seen = deque([[0]]), {0}
while queue:
    path = queue.popleft()
    for v in graph[path[-1]]:
        if v not in seen:
            seen.add(v)
            queue.append(path + [v])
"""

_ENDLESS_SEARCH = """\
queue, seen = [0], {0}
for n in queue:
    for m in range(n - 10, n + 2):
        if m not in seen:
            seen.add(m)
            queue.append(m)
"""


def figures(folder: Path) -> Iterator[Figure]:
    def seconds(side: int, repeats: int) -> float:
        program = folder / "mine.py"
        program.write_text(_SEARCH.format(side=side))
        return run(sys.executable, "-c", _GET_READY, program, repeats=repeats).seconds

    small, large = seconds(100, repeats=3), seconds(316, repeats=1)
    yield Figure("Watch a Python search of a 100×100 grid", small, "s", 3)
    yield Figure("The same with ten times the cells, as a multiple", large / small, "×", 15, f"{large:.1f} s")
    yield _beside_a_bare_tracer(folder)
    yield _beyond_compiling(folder)
    (folder / "paths.py").write_text(_PATHS_ON_A_CHAIN)
    cost = run(sys.executable, "-c", _GET_READY, folder / "paths.py")
    yield Figure("Watch paths in the queue, on a chain of 7,000 vertices", cost.megabytes, "MB", 300)
    yield _past_the_limit(folder)


def _beside_a_bare_tracer(folder: Path) -> Figure:
    program = folder / "mine.py"
    program.write_text(_SEARCH.format(side=200))
    own, bare = (run(sys.executable, "-c", code, program, repeats=3) for code in (_GET_READY, _BARE_TRACER))
    ratio = own.processor_seconds / bare.processor_seconds
    beside = f"{own.processor_seconds:.2f} s and {bare.processor_seconds:.2f} s of processor time"
    return Figure("Watch a 200×200 grid, as a multiple of a bare line tracer", ratio, "×", 6, beside)


def _beyond_compiling(folder: Path) -> Figure:
    program = folder / "mine.cpp"
    program.write_text(_SEARCH_IN_CPP)
    plain = run(*find_compiler("c++"), program, "-o", folder / "plain", repeats=3)
    watched = run(sys.executable, "-c", _GET_READY, program, repeats=3)
    beside = f"{watched.processor_seconds:.2f} s and {plain.processor_seconds:.2f} s of processor time"
    extra = watched.seconds - plain.seconds
    return Figure("Watch a C++ search of a 100×100 grid, beyond compiling it plainly", extra, "s", 3, beside)


def _past_the_limit(folder: Path) -> Figure:
    program = folder / "endless.py"
    program.write_text(_ENDLESS_SEARCH)
    cost = run(*BFSVIZ, "watch", program, "--json", "--lang", "en", status=1)
    seen = json.loads(cost.output)
    if f"at the limit of {limits.STEPS:,} steps" not in seen["error"]["message"]:
        raise RuntimeError(f"it was stopped for another reason: {seen['error']['message']}")
    kept = f"{len(seen['searches'][0]['order']):,} nodes kept"
    return Figure(
        f"Stop an endless search at {limits.STEPS:,} steps", cost.seconds, "s", limits.SECONDS, kept
    )
