"""Students' functions, right and wrong, as the text of their files."""

USUAL = """\
from collections import deque

def bfs(graph, start):
    dist = {start: 0}
    queue = deque([start])
    while queue:
        u = queue.popleft()
        for v in graph[u]:
            if v not in dist:
                dist[v] = dist[u] + 1
                queue.append(v)
    return dist
"""

PAIRS = """\
def bfs(graph, start):
    dist, queue = {}, [(start, 0)]
    while queue:
        u, d = queue.pop(0)
        if u in dist: continue
        dist[u] = d
        queue += [(v, d + 1) for v in graph.get(u, []) if v not in dist]
    return dist
"""

LEVELS = """\
def bfs(graph, start):
    dist, level, d = {}, {start}, 0
    while level:
        dist.update(dict.fromkeys(level, d))
        level = {v for u in level for v in graph[u] if v not in dist}
        d += 1
    return dist
"""

RECURSIVE = """\
def bfs(graph, start):
    dist = {}
    def visit(u, d):
        dist[u] = d
        for v in graph[u]:
            if v not in dist:
                visit(v, d + 1)
    visit(start, 0)
    return dist
"""


def edited(*changes, source=USUAL):
    """The source with each old text, and then its new one."""
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    return source


def starting_with(line):
    return edited("    dist = {", f"    {line}\n    dist = {{")


def unreached_as(value):
    return edited("return dist", f"return {{v: dist.get(v, {value}) for v in graph}}")


LATE_MARK = edited(
    "dist = {start: 0}", "dist, done = {start: 0}, set()",
    "u = queue.popleft()", "u = queue.popleft(); done.add(u)",
    "not in dist", "not in done",
)  # fmt: skip

RIGHT = {
    "usual": USUAL,
    "reversed": edited("graph[u]", "reversed(graph[u])"),
    "never popped": edited(
        "deque([start])", "[start]", "while queue", "for u in queue", "u = queue.popleft()", ""
    ),
    "levels": LEVELS,
    "pairs": PAIRS,
    "appendleft": edited("popleft", "pop", "append", "appendleft"),
    "copies": starting_with("graph = {u: list(graph[u]) for u in graph}"),
    "deep copy": starting_with("import copy; graph = copy.deepcopy(graph)"),
    "changes": edited("graph[u]", "graph.pop(u)"),
    "by index": edited("graph[u]:", "[graph[u][i] for i in range(len(graph[u]))]:"),
    "none": unreached_as(None),
    "minus one": unreached_as(-1),
    "infinity": edited("{start: 0}", "{start: 0.0}", source=unreached_as("float('inf')")),
    "large": unreached_as(10**9),
    "another name": edited("def bfs", "def search"),
    "assigned": edited("def bfs", "def f") + "bfs = lambda graph, start: f(graph, start)\n",
    "demo that reads": USUAL + "import sys; n = int(input()); sys.stdin.buffer.read()\n",
    "demo that ends": USUAL + "exit()\n",
    "guarded demo": USUAL + "if __name__ == '__main__':\n    print(bfs(eval(input()), 1))\n",
}

# The source, the verdict, the classic mistake, and the size of the smallest graph that shows it.
WRONG = {
    "stack": (edited("popleft", "pop"), "wrong", "stack", 5),
    "stack, reversed": (edited("popleft", "pop", "graph[u]", "graph[u][::-1]"), "wrong", "stack", 5),
    "stack of pairs": (edited("pop(0)", "pop()", source=PAIRS), "wrong", "stack", 3),
    "recursion": (RECURSIVE, "wrong", "stack", 3),
    "late mark": (LATE_MARK, "wrong", "late-mark", 3),
    "pairs, no skip": (edited("if u in dist: continue", "", source=PAIRS), "wrong", "late-mark", 3),
    "no mark": (edited("v not in dist", "True"), "endless", "no-mark", 1),
    "from one": (edited("start: 0", "start: 1"), "wrong", None, 1),
    "start is unmarked": (edited("v not in dist", "not dist.get(v)"), "wrong", None, 1),
    "unreached is 0": (unreached_as(0), "wrong", None, 2),
    "counts turns": (edited("dist[u] + 1", "len(dist)"), "wrong", None, 3),
    "both ways": (edited("graph[u]:", "graph[u] + [w for w in graph if u in graph[w]]:"), "wrong", None, 2),
    "first vertex": (starting_with("start = min(graph)"), "wrong", None, 2),
    "breaks": (edited("if v not in dist:", "if v in dist: break\n            else:"), "wrong", None, 2),
    "skips vertex 0": (edited("if v not", "if v and v not"), "wrong", None, 2),
    "ten levels": (edited("not in dist", "not in dist and dist[u] < 10"), "wrong", None, 12),
    "a list": (edited("return dist", "return list(dist.values())"), "wrong", None, 2),
    "a stranger": (edited("return dist", "return dist | {'x': 1}"), "wrong", None, 1),
    "text": (edited("return dist", "return {v: str(d) for v, d in dist.items()}"), "wrong", None, 1),
    "key error": (edited("v not in dist", "dist[v] is None"), "crash", None, 2),
    "exits": (starting_with("raise SystemExit"), "crash", None, 1),
    "dies": (starting_with("import os; os._exit(3)"), "crash", None, 1),
}
