"""Right searches in the shapes that learners write, each with what should be judged, and wrong ones."""

from textwrap import dedent, indent

from tests.checking.functions import edited

QUEUE = "its queue"
LETTERS = '{"A": ["B", "C"], "B": ["A", "D"], "C": ["A", "D"], "D": ["B", "C"]}'


def program(source):
    return "from collections import defaultdict, deque\n" + dedent(source).replace("LETTERS", LETTERS)


PRINTS = program("""
    graph = LETTERS
    visited = []
    queue = deque()
    def walk(visited, graph, node):
        visited.append(node)
        queue.append(node)
        while queue:
            u = queue.popleft()
            print(u, end=" ")
            for v in graph[u]:
                if v not in visited:
                    visited.append(v); queue.append(v)
    walk(visited, graph, input("Start at: "))
""")

CLASS = program("""
    class Network:
        def __init__(self, size):
            self.lists = [[] for _ in range(size)]
        def add_edge(self, a, b):
            self.lists[a].append(b); self.lists[b].append(a)
        def traverse(self, s):
            seen, order, queue = [False] * len(self.lists), [], deque([s])
            seen[s] = True
            while queue:
                u = queue.popleft()
                order.append(u)
                for v in self.lists[u]:
                    if not seen[v]:
                        seen[v] = True; queue.append(v)
            return order
    network = Network(int(input()))
""")

PATH = program("""
    def route(goal, start, graph):
        parent, queue = {start: None}, deque([start])
        while queue:
            u = queue.popleft()
            if u == goal:
                path = []
                while u is not None:
                    path.append(u); u = parent[u]
                return path[::-1]
            for v in graph[u]:
                if v not in parent:
                    parent[v] = u; queue.append(v)
""")

CONTEST = program("""
    import sys
    input = sys.stdin.readline
    n, m, first = map(int, input().split())
    adj = [[] for _ in range(n + 1)]
    for _ in range(m):
        a, b = map(int, input().split())
        adj[a].append(b)
    dist = [-1] * (n + 1)
    def bfs(x):
        dist[x] = 0
        queue = deque([x])
        while queue:
            u = queue.popleft()
            for v in adj[u]:
                if dist[v] == -1:
                    dist[v] = dist[u] + 1; queue.append(v)
    bfs(first)
    print(max(dist))
""")

MATRIX = program("""
    def levels(n, matrix, source):
        level, queue = [None] * n, deque([source])
        level[source] = 0
        while queue:
            u = queue.popleft()
            for v in range(n):
                if matrix[u][v] == 1 and level[v] is None:
                    level[v] = level[u] + 1; queue.append(v)
        return level
""")

SILENT = program("""
    def bfs(graph, start):
        seen, queue = {start}, deque([start])
        while queue:
            u = queue.popleft()
            for v in graph[u]:
                if v not in seen:
                    seen.add(v); queue.append(v)
""")

HOPS = program("""
    def hops(graph, start, goal):
        seen, queue = {start}, deque([(start, 0)])
        while queue:
            u, steps = queue.popleft()
            if u == goal:
                return steps
            for v in graph[u]:
                if v not in seen:
                    seen.add(v); queue.append((v, steps + 1))
        return -1
""")

SCRIPT = program("""
    graph = LETTERS
    queue, seen = deque(["B"]), {"B"}
    while queue:
        u = queue.popleft()
        print("Visiting", u)
        for v in graph[u]:
            if v not in seen:
                seen.add(v); queue.append(v)
""")

VERTEX_OBJECTS = program("""
    class Vertex:
        def __init__(self, name):
            self.name, self.links, self.distance = name, [], None
    class Graph:
        def __init__(self):
            self.vertices = {}
        def add_vertex(self, vertex):
            self.vertices[vertex.name] = vertex
        def add_edge(self, a, b):
            self.vertices[a].links.append(self.vertices[b])
        def bfs(self, source):
            source.distance, queue = 0, deque([source])
            while queue:
                u = queue.popleft()
                for v in u.links:
                    if v.distance is None:
                        v.distance = u.distance + 1; queue.append(v)
""")

SOLVER = program("""
    class BreadthFirst:
        def __init__(self, graph, start):
            self.graph, self.parent, self.queue = graph, {start: None}, deque([start])
        def run(self):
            while self.queue:
                u = self.queue.popleft()
                for v in self.graph[u]:
                    if v not in self.parent:
                        self.parent[v] = u; self.queue.append(v)
""")

LINKED = program("""
    class Person:
        def __init__(self, name):
            self.name, self.friends, self.met = name, [], False
    def bfs(person):
        person.met, queue = True, deque([person])
        while queue:
            u = queue.popleft()
            print(u.name)
            for v in u.friends:
                if not v.met:
                    v.met = True; queue.append(v)
""")

MAKES_VERTICES = edited(
    "def add_vertex(self, vertex):\n        self.vertices[vertex.name] = vertex",
    "def add_vertex(self, name):\n        return Vertex(name)",
    "self.vertices[a].links.append(self.vertices[b])",
    "a.links.append(b)",
    source=VERTEX_OBJECTS,
)
VERTICES_MADE_OUTSIDE = edited("add_vertex", "unused", source=MAKES_VERTICES)
READS_ITS_GRAPH = edited("graph, start, goal):", "start, goal):\n    graph = eval(input())", source=HOPS)
YES_OR_NO = edited("return steps", "return True", "return -1", "return False", source=HOPS)
SKIPS_START = edited(
    "{start}, deque([(start, 0)])",
    "{start, *graph[start]}, deque((v, 1) for v in set(graph[start]) - {start})",
    source=YES_OR_NO,
)
SIZED_BY_EDGES = edited(
    "[[] for _ in range(size)]",
    "defaultdict(list)",
    "self, size",
    "self",
    "; self.lists[b].append(a)",
    "",
    source=CLASS,
)
COUNTS_TURNS = program("""
    def hops(graph, start, goal):
        seen, queue, count = {start}, deque([start]), 0
        while queue:
            u = queue.popleft()
            if u == goal:
                return count
            count += 1
            for v in graph[u]:
                if v not in seen:
                    seen.add(v); queue.append(v)
""")
RETURNS_SET = SILENT + "    return seen\n"


def silent(*changes, after=""):
    return edited(*changes, source=SILENT) + after


def ordered(*changes, after=""):
    """A search that returns its order."""
    source = silent("    while", "    order = []\n    while", "popleft()", "popleft(); order.append(u)")
    return edited(*changes, source=source + "    return order\n") + after


# These have one `popleft`, so that each can be turned into a depth-first search.
WITH_A_QUEUE = {
    "prints": (PRINTS, "order of the vertices (printed)"),
    "class": (CLASS, "order of the vertices (returned)"),
    "path": (PATH, "path to the goal (returned)"),
    "contest": (CONTEST, "distances (in dist)"),
    "matrix": (MATRIX, "distances (returned)"),
    "silent": (SILENT, QUEUE),
    "hops": (HOPS, "distance to the goal (returned)"),
    "script": (SCRIPT, "order of the vertices (printed)"),
    "vertex objects": (VERTEX_OBJECTS, "distances (in nodes)"),
    "solver": (SOLVER, "parents (in solver.parent)"),
    "linked": (LINKED, "order of the vertices (printed)"),
    "yes or no": (YES_OR_NO, "whether the goal can be reached (returned) and"),
    "set": (RETURNS_SET, "vertices reached (returned) and"),
}

RIGHT = WITH_A_QUEUE | {
    "any tie": (ordered("graph[u]", "sorted(graph[u], key=lambda v: hash((u, v)))"), "order"),
    "weighted": (
        ordered("v in graph", "v, _ in graph", after='bfs({"A": [("B", 3)], "B": []}, "A")'),
        "order",
    ),
    "sets": (ordered("graph[u]", "graph[u] - seen"), "order"),
    "generator": (silent("popleft()", "popleft(); yield u"), "order of the vertices (returned)"),
    "counters in print": (
        silent("popleft()", "popleft(); print(len(seen), 'seen, at', u)"),
        "(printed)",
    ),
    "prints its queue": (silent("popleft()", "popleft(); print(list(queue))"), QUEUE),
    "prints a path": (edited("return path[::-1]", "return print(*path, sep=' <- ')", source=PATH), "path"),
    "path and count": (edited("path[::-1]", "path[::-1], len(parent)", source=PATH), "path"),
    "prints distances": (
        MATRIX.replace("return level", "for v in range(n): print(v, level[v])"),
        "distances",
    ),
    "counts from one": (
        edited("[-1]", "[0]", "x] = 0", "x] = 1", "== -1", "== 0", source=CONTEST),
        "distances",
    ),
    "skips, and prints its queue": (
        silent(
            "{start}",
            "set()",
            "u = queue.popleft()",
            "print(queue); u = queue.popleft()",
            "for v in graph[u]:",
            "for v in () if u in seen else seen.add(u) or graph[u]:",
            "seen.add(v); ",
            "",
        ),
        QUEUE,
    ),
    "first vertex": (ordered("graph, start):", "graph):\n    start = next(iter(graph))"), "order"),
    "edge list": (
        ordered("graph, start):", "edges, start):", "graph[u]", "[b for a, b in edges if a == u]"),
        "order",
    ),
    "imports late": (
        ordered().replace("from collections import defaultdict, deque", "")
        + "if __name__ == '__main__':\n    from collections import deque\n",
        "order",
    ),
    "endless menu": (ordered(after="while True:\n    print(bfs(eval(input()), 1))\n"), "order"),
    "missing plots": (ordered(after="import no_such_plots\nno_such_plots.show()\n"), "order"),
    "after a depth-first search": ("def dfs(graph, u): return [u]\n" + ordered(), "order"),
    "class from elsewhere": (ordered("graph[u]", "graph.adjacent_to(u)"), "order"),
    "calls map": (edited("return path[::-1]", "return print(*map(str, path[::-1]))", source=PATH), "path"),
    "callback": (silent("start):", "start, tell):", "popleft()", "popleft(); tell(u)"), "(printed)"),
    "imported graph": (
        "from elsewhere import roads\n" + ordered("graph, start", "start", "graph[u]", "roads[u]"),
        "order",
    ),
    "vertices made outside": (VERTICES_MADE_OUTSIDE, "distances (in nodes)"),
    "logs what it skips": (
        silent(
            "{start}",
            "set()",
            "popleft()",
            "popleft(); print('Dequeued', u)",
            "for v in graph[u]:",
            "for v in () if u in seen else seen.add(u) or graph[u]:",
            "seen.add(v); ",
            "",
        ),
        QUEUE,
    ),
    "slackens after its goal": (
        ordered(
            "start):",
            "start, goal):",
            "queue.append(v)",
            "queue.append(v)\n                if goal in seen: break",
        ),
        "order",
    ),
    "labelled vertices": (
        edited(
            "def traverse(self, s):",
            "labels = {}\n    def add_vertex_label(self, v, label):\n        self.labels[label] = v\n"
            "    def traverse(self, label):\n        s = self.labels[label]",
            source=CLASS,
        ),
        "order",
    ),
    "unused parameter": (ordered("start):", "m, start):"), "order"),
    "head first": (edited("self.lists[a].append(b); ", "", source=CLASS), "order"),
    "vertices that it makes": (MAKES_VERTICES, "distances (in nodes)"),
    "reads its own graph": (READS_ITS_GRAPH, "distance to the goal (returned)"),
    "loop over test cases": (
        "for _ in range(int(input())):\n    graph = eval(input())\n"
        + indent(SCRIPT.replace(f"graph = {LETTERS}", ""), "    ").replace('"B"', "1"),
        "order of the vertices (printed)",
    ),
    "a path to each": (
        silent(
            "{start}", "{start: [start]}", "seen.add(v)", "seen[v] = [*seen[u], v]", after="    return seen\n"
        ),
        "distances",
    ),
    "no distance for the start": (
        program("""
            def hops(graph, start):
                far, queue = {}, deque([start])
                while queue:
                    u = queue.popleft()
                    for v in graph[u]:
                        if v != start and v not in far:
                            far[v] = far.get(u, 0) + 1; queue.append(v)
                return far
        """),
        "distances",
    ),
    "five vertices": (
        edited("n, matrix", "matrix", "* n", "* 5", "range(n)", "range(5)", source=MATRIX),
        "distances",
    ),
}

# Each is right, within what it assumes.
ASSUMING = {
    "the goal is not the start": edited(
        "u == goal",
        "False",
        "if v not",
        "if v == goal: return steps + 1\n            if v not",
        source=HOPS,
    ),
    "the goal can be reached": edited("return -1", "raise ValueError", source=HOPS),
    "every vertex can be reached": edited("return level", "return [d or 0 for d in level]", source=MATRIX),
    "the graph is a tree": silent("v not in seen", "True", after='bfs({"A": ["B"], "B": []}, "A")'),
    "assumes that the graph is a tree": silent(
        "seen, queue = {start}, deque([start])",
        "queue = deque([(start, None)])",
        "u = queue",
        "u, parent = queue",
        "v not in seen",
        "v != parent",
        "seen.add(v); queue.append(v)",
        "queue.append((v, u))",
    ),
    "fewer than": edited("[None] * n", "[None] * 20", source=MATRIX),
    "is a tree": ordered("graph", "tree", "v not in seen", "True"),
    "an edge leaves every vertex": SIZED_BY_EDGES,
}

LATE = "seen.add(v); ", "", "popleft()", "popleft(); seen.add(u)"

# The source, the verdict, and the classic mistake.
WRONG = {
    **{
        f"stack, {name}": (edited("popleft", "pop", source=source), "wrong", "stack")
        for name, (source, _) in WITH_A_QUEUE.items()
    },
    "late mark, order": (ordered(*LATE), "wrong", "late-mark"),
    "late mark, silent": (silent(*LATE), "wrong", "late-mark"),
    "late mark, hops": (edited(*LATE, source=HOPS), "slow", "late-mark"),
    "no mark": (ordered("v not in seen", "True", "seen.add(v); ", ""), "endless", "no-mark"),
    "stack, marks sized by its edges": (edited("popleft", "pop", source=SIZED_BY_EDGES), "wrong", "stack"),
    "stack, begins with the neighbours": (edited("popleft", "pop", source=SKIPS_START), "wrong", "stack"),
    "start is unmarked": (edited("seen[s] = True", "pass", source=CLASS), "wrong", None),
    "returns in the loop": (ordered("    return order", "        return order"), "wrong", None),
    "marks before it asks": (ordered("if v not", "seen.add(v)\n            if v not"), "wrong", None),
    "skips the last": (edited("range(n)", "range(n - 1)", source=MATRIX), "wrong", None),
    "counts dequeues": (
        edited("level[u] + 1", "sum(d is not None for d in level)", source=MATRIX),
        "wrong",
        None,
    ),
    "stores no step": (edited("dist[u] + 1", "dist[u]", source=CONTEST), "wrong", None),
    "parent is overwritten": (
        edited("if v not in self.parent:", "if v not in self.parent or v in self.queue:", source=SOLVER),
        "wrong",
        None,
    ),
    "path lacks its goal": (edited("path[::-1]", "path[:0:-1]", source=PATH), "wrong", None),
    "always yes": (edited("return False", "return True", source=YES_OR_NO), "wrong", None),
    "misspelt": (edited("queue.append(v)", "qeue.append(v)", source=CLASS), "crash", None),
    "own call crashes": (ordered("deque([start])", "[start]", after='bfs({"A": []}, "A")'), "crash", None),
}

FILLS_A_MATRIX = program("""
    n, m = map(int, input().split())
    joined = [[0] * (n + 1) for _ in range(n + 1)]
    for v in range(m):
        a, b = map(int, input().split())
        joined[a][b] = 1
    far = [-1] * (n + 1)
    far[1], queue = 0, deque([1])
    while queue:
        u = queue.popleft()
        for v in range(1, n + 1):
            if joined[u][v] and far[v] < 0:
                far[v] = far[u] + 1; queue.append(v)
""")

# Each has right steps and an answer that cannot be judged, with what should be said of that answer.
UNJUDGED = {
    "stored table": (
        silent(
            "def bfs", "far = [0] * 9\ndef bfs", "seen.add(v)", "seen.add(v); far[v] += 1", after="bfs({}, 0)"
        ),
        "in far",
    ),
    "stored parents": (
        silent(
            "def bfs", "came = {}\ndef bfs", "seen.add(v)", "seen.add(v); came[v], came[start] = start, None"
        ),
        "in came",
    ),
    "attribute of each vertex": (
        edited(
            "self.met = name, [], False",
            "self.met, self.far = name, [], False, 0",
            "print(u.name)",
            "pass",
            "v.met = True",
            "v.met, v.far = True, 1",
            source=LINKED,
        ),
        "in nodes",
    ),
    "printed after the call": (
        edited(
            "dist[u] + 1",
            "True",
            "[-1]",
            "[False]",
            "x] = 0",
            "x] = True",
            "== -1",
            "is False",
            "max",
            "sum",
            source=CONTEST,
        ),
        "no answer was obtained from line 20",
    ),
    "never returned": (
        edited("return -1", "", "return steps", "if steps < 0: return steps\n            break", source=HOPS),
        "no answer was obtained from line 8",
    ),
}

ON_A_GRID = program("""
    grid = [[0, 0], [1, 0]]
    def bfs(row, col):
        queue, seen = deque([(row, col)]), {(row, col)}
        while queue:
            r, c = queue.popleft()
            for cell in ((r + 1, c), (r, c + 1)):
                if max(cell) < len(grid) and not grid[cell[0]][cell[1]] and cell not in seen:
                    seen.add(cell); queue.append(cell)
        return len(seen)
    print(bfs(0, 0))
""")

# Right programs that are no plain search of a graph.
OTHERS = {
    "grid": ON_A_GRID,
    "grid and a cell": edited(
        "row, col):", "grid, start):\n    row, col = start", "0, 0))", "grid, (0, 0)))", source=ON_A_GRID
    ),
    "grid, without a site's imports": dedent("""
        class Solution:
            def spread(self, mat: List[List[int]]):
                queue = collections.deque([(0, 0)])
                while queue:
                    r, c = queue.popleft()
                    for a, b in ((r + 1, c), (r, c + 1)):
                        if a < len(mat) and b < len(mat[0]) and mat[a][b] == 0:
                            mat[a][b] = mat[r][c] + 1; queue.append((a, b))
                return mat
    """),
    "binary tree": silent("graph, start", "start", "graph[u]", "filter(None, (u.left, u.right))"),
    "unknown vertex class": silent("graph[u]", "graph.vertex(u).links()"),
    "depth limit": ordered(
        "start):", "start, k):", "if v not in seen", "if len(order) != k and v not in seen"
    ),
    "from both ends": program("""
        def meet(graph, start, goal):
            ahead, behind = deque([start]), deque([goal])
            side = {start: "ahead", goal: "behind"}
            while ahead and behind:
                for queue in (ahead, behind):
                    u = queue.popleft()
                    for v in graph[u]:
                        if v not in side:
                            side[v] = side[u]; queue.append(v)
                        elif side[v] != side[u]:
                            return True
                    if not queue and queue is ahead:
                        return False
                behind.append(goal)
    """),
    "two levels only": edited("if v not in seen", "if steps < 2 and v not in seen", source=HOPS),
    "no search": "print('hello')\n",
}
