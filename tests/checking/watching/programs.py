"""Right and wrong Python programs, in the shapes that learners write.

A line that ends with `# fault` is where a finding belongs.
"""

from textwrap import dedent
from typing import NamedTuple


class Program(NamedTuple):
    source: str
    order: str | None  # of its first search, separated by spaces
    view: str = "graph"
    mistakes: tuple = ()
    stdin: str | None = None

    @property
    def fault_lines(self):
        return [number for number, line in enumerate(self.source.split("\n"), 1) if line.endswith("# fault")]


# A square with a tail. D can be reached in two ways, and F only by the long way round.
GRAPH = """\
from collections import deque
graph = {"A": ["B", "C"], "B": ["A", "D"], "C": ["A", "D"], "D": ["B", "C", "E"], "E": ["D"]}
"""
LEVELS = "A B C D E"

GRID = """\
from collections import deque
grid = ["..#", "...", "#.."]
MOVES = [(0, 1), (1, 0), (0, -1), (-1, 0)]
"""
WAVE = "0,0 0,1 1,0 1,1 1,2 2,1 2,2"

TREE = """\
from collections import deque
class Node:
    def __init__(self, val, left=None, right=None):
        self.val, self.left, self.right = val, left, right
root = Node(1, Node(2, Node(4), Node(2)), Node(3, None, Node(1)))
"""


def on_graph(body, order=LEVELS, *mistakes):
    return Program(GRAPH + dedent(body).strip() + "\n", order, "graph", mistakes)


def on_grid(body, order=WAVE, *mistakes):
    return Program(GRID + dedent(body).strip() + "\n", order, "grid", mistakes)


def on_tree(body, order="1 2 3 4 2 1"):
    return Program(TREE + dedent(body).strip() + "\n", order, "tree")


def whole(source, order, view="graph", *mistakes, stdin=None):
    return Program(dedent(source).strip() + "\n", order, view, mistakes, stdin)


def with_queue(make, more, take, put, before=""):
    """The usual search, with one way of keeping a queue."""
    search = f"""
        def bfs(graph, start):
            seen = {{start}}
            {make}
            while {more}:
                {take}
                for v in graph[u]:
                    if v not in seen:
                        seen.add(v)
                        {put}
        bfs(graph, "A")
    """
    return on_graph(dedent(before) + dedent(search))


LIST_CLASS = """
    class Line:
        def __init__(self): self.items = []
        def join(self, item): self.items.insert(0, item)
        def serve(self): return self.items.pop()
        def size(self): return len(self.items)
"""
SLICING_CLASS = """
    class Line:
        def __init__(self): self.items = []
        def join(self, item): self.items = self.items + [item]
        def serve(self):
            first = self.items[0]
            self.items = self.items[1:]
            return first
        def size(self): return len(self.items)
"""
LINKED_CLASS = """
    class Line:
        first = last = None
        def join(self, item):
            link = [item, None]
            if self.first: self.last[1] = link
            else: self.first = link
            self.last = link
        def serve(self):
            item, self.first = self.first
            return item
        def size(self): return 1 if self.first else 0
"""
TWO_STACKS_CLASS = """
    class Line:
        def __init__(self): self.back, self.front = [], []
        def join(self, item): self.back.append(item)
        def serve(self):
            if not self.front:
                while self.back: self.front.append(self.back.pop())
            return self.front.pop()
        def size(self): return len(self.back) + len(self.front)
"""
RING_CLASS = """
    class Line:
        def __init__(self): self.slots, self.head, self.tail, self.count = [None] * 3, 0, 0, 0
        def join(self, item):
            self.slots[self.tail] = item
            self.tail = (self.tail + 1) % 3
            self.count += 1
        def serve(self):
            item = self.slots[self.head]
            self.head = (self.head + 1) % 3
            self.count -= 1
            return item
        def size(self): return self.count
"""
OWN_CLASS = "q = Line(); q.join(start)", "q.size()", "u = q.serve()", "q.join(v)"
HELPERS = """
    waiting = []
    def enqueue(item): waiting.append(item)
    def dequeue(): return waiting.pop(0)
"""

RIGHT = {
    "a stack that is named depth-first in another language": on_graph("""
        def busca_em_profundidade(start):
            q, seen = [start], {start}
            while q:
                for v in graph[q.pop()]:
                    if v not in seen:
                        seen.add(v)
                        q.append(v)
        busca_em_profundidade("A")
    """, "A C D E B"),
    "a record for each vertex": whole("""
        graph = {u: {"to": list(row), "seen": False} for u, row in dict(A="BC", B="D", C="D", D="A").items()}
        q = ["A"]
        graph["A"]["seen"] = True
        for u in q:
            for v in graph[u]["to"]:
                if not graph[v]["seen"]:
                    graph[v]["seen"] = True
                    q.append(v)
    """, "A B C D"),
    "deque": with_queue("q = deque([start])", "q", "u = q.popleft()", "q.append(v)"),
    "deque backwards": with_queue("q = deque([start])", "q", "u = q.pop()", "q.appendleft(v)"),
    "list": with_queue("q = []; q.append(start)", "len(q) > 0", "u = q.pop(0)", "q.append(v)"),
    "list backwards": with_queue("q = [start]", "q", "u = q.pop()", "q.insert(0, v)"),
    "plus equals": with_queue("q = [start]", "q", "u = q[0]; del q[0]", "q += [v]"),
    "slices": with_queue("q = [start]", "q", "u, q = q[0], q[1:]", "q = q + [v]"),
    "star": with_queue("q = [start]", "q", "u, *q = q", "q.append(v)"),
    "remove": with_queue("q = [start]", "q", "u = q[0]; q.remove(u)", "q.extend([v])"),
    "aliases": with_queue("q = deque([start]); pop, put = q.popleft, q.append", "q", "u = pop()", "put(v)"),
    "Queue": with_queue("q = Queue(); q.put(start)", "not q.empty()", "u = q.get()", "q.put(v)",
                        "from queue import Queue"),
    "head index": with_queue("q, i = [start], 0", "i < len(q)", "u = q[i]; i += 1", "q.append(v)"),
    "array": with_queue("q, h, t = [start] + [0] * 9, 0, 1", "h < t", "u = q[h]; h += 1", "q[t] = v; t += 1"),
    "helpers": with_queue("enqueue(start)", "waiting", "u = dequeue()", "enqueue(v)", HELPERS),
    "class with a list": with_queue(*OWN_CLASS, LIST_CLASS),
    "class that slices": with_queue(*OWN_CLASS, SLICING_CLASS),
    "linked class": with_queue(*OWN_CLASS, LINKED_CLASS),
    "class of two stacks": with_queue(*OWN_CLASS, TWO_STACKS_CLASS),
    "class filled by a comprehension": with_queue("q = Line(); [q.join(s) for s in [start]]", *OWN_CLASS[1:],
                                                  TWO_STACKS_CLASS),
    "ring class": with_queue(*OWN_CLASS, RING_CLASS),
    "for u in queue": on_graph("""
        order = ["A"]
        for u in order:
            for v in graph[u]:
                if v not in order:
                    order.append(v)
    """),
    "a list for each level": on_graph("""
        level, frontier, i = {"A": 0}, ["A"], 1
        while frontier:
            following = []
            for u in frontier:
                for v in graph[u]:
                    if v not in level:
                        level[v] = i
                        following.append(v)
            frontier = following
            i += 1
    """),
    "levels copied": on_graph("""
        seen, q = ["A"], deque("A")
        while q:
            following = []
            for _ in range(len(q)):
                u = q.popleft()
                for v in graph[u]:
                    if v not in seen:
                        seen.append(v)
                        following.append(v)
            q.extend(following)
    """),
    "levels popped from the back": on_graph("""
        seen, level = {"A"}, ["A"]
        while level:
            following = []
            while level:
                for v in graph[level.pop()]:
                    if v not in seen:
                        seen.add(v)
                        following.append(v)
            level = following
    """, "A C B D E"),
    "levels by comprehension": on_graph("""
        seen, level = set(), ["A"]
        while level:
            seen.update(level)
            level = sorted({v for u in level for v in graph[u] if v not in seen})
    """),
    "recursive": on_graph("""
        def bfs(q, seen):
            if not q:
                return
            for v in graph[q.popleft()]:
                if v not in seen:
                    seen.add(v)
                    q.append(v)
            bfs(q, seen)
        bfs(deque("A"), {"A"})
    """),
    "removed at the end": on_graph("""
        q, seen = ["A"], ["A"]
        while q:
            for v in graph[q[0]]:
                if v not in seen:
                    seen.append(v)
                    q.append(v)
            q.pop(0)
    """),
    "marks on dequeue and skips": on_graph("""
        q, seen = deque([("A", 0)]), {}
        while q:
            u, d = q.popleft()
            if u in seen:
                continue
            seen[u] = d
            q.extend((v, d + 1) for v in graph[u] if v not in seen)
    """, "A B C D D E"),
    "paths to a goal": on_graph("""
        def bfs(start, goal):
            q, seen = [[start]], set()
            while q:
                path = q.pop(0)
                if path[-1] == goal:
                    return path
                if path[-1] not in seen:
                    seen.add(path[-1])
                    for v in reversed(graph[path[-1]]):
                        q.append(path + [v])
        print(bfs("A", "D"))
    """, "A C B D"),
    "all paths": on_graph("""
        q = [("A", ["A"])]
        while q:
            u, path = q.pop(0)
            for v in graph[u]:
                if v not in path:
                    q.append((v, path + [v]))
    """, "A B C D D C E B E"),
    "breaks at the goal": on_graph("""
        q, seen, goal = ["A"], {"A"}, "B"
        while q:
            for v in graph[q.pop(0)]:
                if v == goal:
                    break
                if v not in seen:
                    seen.add(v)
                    q.append(v)
    """, "A"),
    "avoids a node": on_graph("""
        q, dist = ["A"], {"A": 0}
        while q:
            u = q.pop(0)
            for v in [w for w in graph[u] if w != "B"]:
                if v not in dist:
                    dist[v] = dist[u] + 1
                    q.append(v)
    """, "A C D E"),
    "beside a depth-first search": on_graph("""
        def visit(start, waiting, end):
            seen = {start}
        def first(start):
            q, seen = [start], {start}
            while q:
                for v in graph[q.pop(0)]:
                    if v not in seen:
                        seen.add(v); q.append(v)
        def second(start):
            stack, seen = [start], {start}
            while stack:
                for v in graph[stack.pop()]:
                    if v not in seen:
                        seen.add(v); stack.append(v)
        first("A"); second("A")
    """),
    "matrix in a class": whole("""
        class Graph:
            def __init__(self, n):
                self.m = [[0] * n for _ in range(n)]
            def add(self, a, b):
                self.m[a][b] = self.m[b][a] = 1
            def bfs(self, s):
                seen, q = [False] * len(self.m), [s]
                seen[s] = True
                while q:
                    u = q.pop(0)
                    for i in range(len(self.m)):
                        if self.m[u][i] and not seen[i]:
                            seen[i] = True
                            q.append(i)
        g = Graph(4)
        g.add(0, 1); g.add(0, 3); g.add(1, 2)
        g.bfs(0)
    """, "0 1 3 2"),
    "vertex objects": whole("""
        class Vertex:
            def __init__(self, name):
                self.name, self.next, self.seen, self.distance = name, [], False, 0
        a, b, c = map(Vertex, "abc")
        a.next, b.next, c.next = [b, c], [c], [a]
        q, a.seen = [a], True
        while q:
            u = q.pop(0)
            for v in u.next:
                if not v.seen:
                    v.seen, v.distance = True, u.distance + 1
                    q.append(v)
    """, "a b c"),
    "standard input": whole("""
        import sys
        n, m = map(int, input().split())
        adj = [[] for _ in range(n + 1)]
        for line in sys.stdin:
            a, b = map(int, line.split())
            adj[a].append(b); adj[b].append(a)
        dist, q = [0] * (n + 1), [1]
        dist[1] = 1
        while q:
            u = q.pop(0)
            for v in adj[u]:
                if not dist[v]:
                    dist[v] = dist[u] + 1
                    q.append(v)
    """, "1 3 2 4", stdin="4 3\n1 3\n1 2\n3 4\n"),
    "weights, queued again when better": whole("""
        graph = {0: [(1, 9), (2, 1)], 1: [(3, 1)], 2: [(1, 1)], 3: []}
        dist, q = [0, 99, 99, 99], [0]
        while q:
            u = q.pop(0)
            for v, w in graph[u]:
                if dist[u] + w < dist[v]:
                    dist[v] = dist[u] + w
                    q.append(v)
    """, "0 1 2 3 1 3"),
    "weights carried": whole("""
        graph = {0: [(1, 9), (2, 1)], 1: [], 2: [(3, 5)], 3: []}
        dist, q = {}, [(0, 0)]
        while q:
            u, d = q.pop(0)
            dist[u] = d
            for v, w in graph[u]:
                q.append((v, d + w))
    """, "0 1 2 3"),
    "every shortest path": on_graph("""
        level, seen = [["A"]], {"A"}
        while level:
            following = []
            for path in level:
                following += [path + [v] for v in graph[path[-1]] if v not in seen]
            seen.update(path[-1] for path in following)
            level = following
    """, "A B C D D E E"),
    "several starts, put at the front": on_graph("""
        q, seen = [], set("AE")
        for start in "AE":
            q.insert(0, start)
        while q:
            for v in graph[q.pop()]:
                if v not in seen:
                    seen.add(v)
                    q.insert(0, v)
    """, "A E B C D"),
    "topological order": whole("""
        graph, entering = [[1, 2], [2], [3], []], [0, 1, 2, 1]
        level, q = [0] * 4, [0]
        while q:
            u = q.pop(0)
            for v in graph[u]:
                entering[v] -= 1
                level[v] = level[u] + 1
                if entering[v] == 0:
                    q.append(v)
    """, "0 1 2 3"),
    "grid": on_grid("""
        q, dist = deque([(0, 0)]), [[0, -1, -1], [-1] * 3, [-1] * 3]
        while q:
            r, c = q.popleft()
            for dr, dc in MOVES:
                nr, nc = r + dr, c + dc
                if 0 <= nr < 3 and 0 <= nc < 3 and grid[nr][nc] != "#" and dist[nr][nc] < 0:
                    dist[nr][nc] = dist[r][c] + 1
                    q.append((nr, nc))
    """),
    "grid with two queues": on_grid("""
        rows, columns, seen = [0], [0], {(0, 0)}
        while rows:
            r = rows.pop(0)
            c = columns.pop(0)
            for dr, dc in MOVES:
                y, x = r + dr, c + dc
                if 0 <= y < 3 and 0 <= x < 3 and grid[y][x] == "." and (y, x) not in seen:
                    seen.add((y, x))
                    rows.append(y)
                    columns.append(x)
    """),
    "grid checked on dequeue": on_grid("""
        q, seen = deque([[0, 0, 0]]), set()
        while q:
            r, c, d = q.popleft()
            if not (0 <= r < 3 and 0 <= c < 3) or grid[r][c] == "#" or (r, c) in seen:
                continue
            seen.add((r, c))
            for dr, dc in MOVES:
                q.append([r + dr, c + dc, d + 1])
    """, None),
    "grid, only right and down": on_grid("""
        q, seen = deque([(1, 1)]), {(1, 1)}
        while q:
            r, c = q.popleft()
            for cell in (r, c + 1), (r + 1, c):
                if max(cell) < 3 and cell not in seen:
                    seen.add(cell)
                    q.append(cell)
    """, "1,1 1,2 2,1 2,2"),
    "grid with a wall to break": on_grid("""
        q, seen = deque([(0, 0, 0)]), {(0, 0, 0)}
        while q:
            r, c, broken = q.popleft()
            for dr, dc in MOVES:
                if 0 <= r + dr < 3 and 0 <= c + dc < 3:
                    state = r + dr, c + dc, broken + (grid[r + dr][c + dc] == "#")
                    if state[2] < 2 and state not in seen:
                        seen.add(state)
                        q.append(state)
    """, None),
    "tree": on_tree("""
        q = deque([root])
        while q:
            node = q.popleft()
            if node.left: q.append(node.left)
            if node.right: q.append(node.right)
    """),
    "tree with empty children": on_tree("""
        q = [(root, 0)]
        for node, depth in q:
            if node:
                q += [(node.left, depth + 1), (node.right, depth + 1)]
    """, None),
    "tree by levels": on_tree("""
        level = [root]
        while level:
            level = [child for node in level for child in (node.left, node.right) if child]
    """),
    "states in objects": whole("""
        class Step:
            def __init__(self, state, parent, move):
                self.state, self.parent, self.move = state, parent, move
        q, seen = [Step(1, None, "")], {1}
        while q:
            step = q.pop(0)
            for move, n in ("+1", step.state + 1), ("*2", step.state * 2):
                if n < 7 and n not in seen:
                    seen.add(n)
                    q.append(Step(n, step, move))
    """, "1 2 3 4 6 5", "tree"),
    "counts sums": whole("""
        q = [(0, 0)]
        while q:
            total, used = q.pop(0)
            if used < 3:
                q.append((total + 1, used + 1))
                q.append((total - 1, used + 1))
    """, None, "tree"),
    "a list of levels": on_graph("""
        levels, seen, depth = [["A"]], {"A"}, 0
        while levels[depth]:
            depth += 1
            levels.append([])
            for u in levels[depth - 1]:
                for v in graph[u]:
                    if v not in seen:
                        seen.add(v)
                        levels[depth].append(v)
    """),
    "a queue of levels": on_graph("""
        q, seen = deque([["A"]]), {"A"}
        while q:
            level, below = q.popleft(), []
            for u in level:
                for v in graph[u]:
                    if v not in seen:
                        seen.add(v)
                        below.append(v)
            if below:
                q.append(below)
    """),
    "levels collected, then queued in another order": on_graph("""
        q, seen = deque("A"), {"A"}
        while q:
            below = []
            for _ in range(len(q)):
                for v in graph[q.popleft()]:
                    if v not in seen:
                        seen.add(v)
                        below.append(v)
            for v in reversed(below):
                q.append(v)
    """, "A C B D E"),
    "a marker after each level": on_graph("""
        q, seen = deque(["A", "$"]), {"A"}
        while len(q) > 1:
            u = q.popleft()
            if u == "$":
                q.append("$")
                continue
            for v in graph[u]:
                if v not in seen:
                    seen.add(v)
                    q.append(v)
    """),
    "recursive, with slices": on_graph("""
        def bfs(q, seen):
            if q:
                found = [v for v in graph[q[0]] if v not in seen]
                bfs(q[1:] + found, seen + found)
        bfs(["A"], ["A"])
    """),
    "neighbours narrowed by a set": on_graph("""
        q, seen = ["A"], {"A"}
        while q:
            for v in set(graph[q.pop(0)]) & set("ACDE"):
                if v not in seen:
                    seen.add(v)
                    q.append(v)
    """, "A C D E"),
    "neighbours narrowed by filter": on_graph("""
        q, seen = ["A"], {"A"}
        while q:
            for v in filter(lambda v: v != "B", graph[q.pop(0)]):
                if v not in seen:
                    seen.add(v)
                    q.append(v)
    """, "A C D E"),
    "walks of a fixed length": on_graph("""
        ends = ["A"]
        for _ in range(5):
            longer = []
            for u in ends:
                for v in graph[u]:
                    longer.append(v)
            ends = longer
    """, None),
    "a set of places for each minute": on_graph("""
        places, minute = {"A"}, 0
        while minute < 5:
            later = set()
            for u in places:
                for v in graph[u]:
                    later.add(v)
            places, minute = later, minute + 1
    """, None),
    "two lengths of move": on_graph("""
        q, dist = ["A"], {"A": 0}
        while q:
            u = q.pop(0)
            for v in graph[u]:
                if v not in dist:
                    q.append(v)
                    if v == "D":
                        dist[v] = dist[u] + 2
                    else:
                        dist[v] = dist[u] + 1
    """),
    "a stack that is no search": on_graph("""
        sums = [0]
        for number in 1, 2, 3:
            sums.append(number)
            sums.append(sums.pop() + 10)
        q = ["A"]
        for u in q:
            q += [v for v in graph[u] if v not in q]
    """),
    "matrix with names": whole("""
        names, matrix = ["x", "y", "z"], [[0, 0, 1], [0, 0, 1], [1, 1, 0]]
        q = ["x"]
        for u in q:
            for v, is_edge in zip(names, matrix[names.index(u)]):
                if is_edge and v not in q:
                    q.append(v)
    """, "x z y", "tree"),
    "linked lists of neighbours": whole("""
        class Link:
            def __init__(self, to, next=None):
                self.to, self.next = to, next
        heads = [Link(2, Link(1)), Link(3), Link(3), None]
        q = [0]
        for u in q:
            link = heads[u]
            while link:
                if link.to not in q:
                    q.append(link.to)
                link = link.next
    """, "0 2 1 3"),
    "starts outside the grid": on_grid("""
        q = [(-1, 0)]
        for r, c in q:
            for dr, dc in MOVES:
                v = r + dr, c + dc
                if -1 <= v[0] < 2 and 0 <= v[1] < 2 and v not in q:
                    q.append(v)
    """, None),
}  # fmt: skip

WRONG = {
    "late mark, in a class's own table": whole("""
        class Town:
            def __init__(self, roads):
                self.roads, self.hops, self.done = roads, 99, False
        class Atlas:
            towns = {}
            def spread(self, first):
                self.towns[first].hops = 0
                q = [first]
                while q:
                    here = self.towns[q.pop(0)]
                    here.done = True
                    for name in here.roads:
                        there = self.towns[name]
                        if not there.done:
                            q.append(name)  # fault
                            if there.hops > here.hops + 1:
                                there.hops = here.hops + 1
        for name, roads in dict(A="BC", B="AD", C="AD", D="BCE", E="D").items():
            Atlas.towns[name] = Town(list(roads))
        Atlas().spread("A")
    """, "A B C D D E E", "graph", "late-mark"),
    "paths to a goal, never marked": whole("""
        graph = {1: [2, 3], 2: [4], 3: [4], 4: [5], 5: [6], 6: []}
        q = [[1]]
        while q:
            path = q.pop(0)
            if path[-1] == 6:
                break
            for v in graph[path[-1]]:
                q.append(path + [v])  # fault
    """, "1 2 3 4 4 5 5 6", "graph", "no-mark"),
    "stack": on_graph("""
        q, seen = ["A"], {"A"}
        while q:
            u = q.pop()  # fault
            for v in graph[u]:
                if v not in seen:
                    seen.add(v)
                    q.append(v)
    """, "A C D E B", "stack"),
    "stack at the front": on_graph("""
        q, seen = deque("A"), {"A"}
        while q:
            u = q.popleft()  # fault
            for v in graph[u]:
                if v not in seen:
                    seen.add(v)
                    q.appendleft(v)
    """, "A C D E B", "stack"),
    "late mark": on_graph("""
        q, seen = ["A"], []
        while q:
            u = q.pop(0)
            seen.append(u)
            for v in graph[u]:
                if v not in seen:
                    q.append(v)  # fault
    """, "A B C D D E E", "late-mark"),
    "late mark with paths": on_graph("""
        q, seen = [["A"]], set()
        while q:
            path = q.pop(0)
            seen.add(path[-1])
            q.extend(path + [v] for v in graph[path[-1]] if v not in seen)  # fault
    """, "A B C D D E E", "late-mark"),
    "no mark": on_graph("""
        q, seen = deque("A"), set()
        while q:
            u = q.popleft()
            if u == "E":
                break
            for v in graph[u]:
                if v not in seen:
                    q.append(v)  # fault
    """, None, "no-mark"),
    "start not marked": on_graph("""
        q, seen = ["A"], set()
        while q:
            for v in graph[q.pop(0)]:
                if v not in seen:
                    seen.add(v)
                    q.append(v)  # fault
    """, "A B C A D E", None),
    "skips a neighbour": on_graph("""
        q, seen = ["A"], {"A"}
        while q:
            u = q.pop(0)
            for v in graph[u][:2]:  # fault
                if v not in seen:
                    seen.add(v)
                    q.append(v)
    """, "A B C D", None),
    "breaks after one": on_graph("""
        q, seen = ["A"], {"A"}
        while q:
            u = q.pop(0)
            for v in graph[u]:  # fault
                if v not in seen:
                    seen.add(v)
                    q.append(v)
                    break
    """, "A B D C", None),
    "counts dequeues as levels": on_graph("""
        q, dist, level = ["A"], {"A": 0}, 0
        while q:
            u = q.pop(0)
            level += 1
            for v in graph[u]:
                if v not in dist:
                    dist[v] = level  # fault
                    q.append(v)
    """, LEVELS, None),
    "carries a count of dequeues": on_graph("""
        q, seen, steps = [("A", 0)], {"A"}, 0
        while q:
            u, distance = q.pop(0)
            steps += 1
            for v in graph[u]:
                if v not in seen:
                    seen.add(v)
                    q.append((v, steps))  # fault
    """, LEVELS, None),
    "forgets to add one": on_graph("""
        q, dist = ["A"], {"A": 0}
        while q:
            u = q.pop(0)
            for v in graph[u]:
                if v not in dist:
                    dist[v] = dist[u]  # fault
                    q.append(v)
    """, LEVELS, None),
    "adds two": on_graph("""
        q, dist = ["A"], {"A": 0}
        while q:
            u = q.pop(0)
            for v in graph[u]:
                if v not in dist:
                    dist[v] = dist[u] + 2  # fault
                    q.append(v)
    """, LEVELS, None),
    "overwrites a distance": on_graph("""
        q, seen, d = ["A"], {"A"}, {"A": 0}
        while q:
            u = q.pop(0)
            for v in graph[u]:
                d[v] = d[u] + 1  # fault
                if v not in seen:
                    seen.add(v)
                    q.append(v)
    """, LEVELS, None),
    "returns inside the loop": on_graph("""
        def bfs(start):
            q, seen = [start], [start]
            while q:
                for v in graph[q.pop(0)]:
                    if v not in seen:
                        seen.append(v)
                        q.append(v)
                return seen  # fault
        bfs("A")
    """, "A", None),
    "grid, late mark": on_grid("""
        q, seen = deque([(0, 0, 0)]), [[False] * 3 for _ in range(3)]
        while q:
            r, c, d = q.popleft()
            seen[r][c] = True
            for dr, dc in MOVES:
                nr, nc = r + dr, c + dc
                if 0 <= nr < 3 and 0 <= nc < 3 and grid[nr][nc] == "." and not seen[nr][nc]:
                    q.append((nr, nc, d + 1))  # fault
    """, None, "late-mark"),
    "grid, a direction missing": on_grid("""
        q, seen = deque([(1, 1)]), {(1, 1)}
        while q:
            r, c = q.popleft()
            for dr, dc in MOVES[:3]:  # fault
                nr, nc = r + dr, c + dc
                if 0 <= nr < 3 and 0 <= nc < 3 and grid[nr][nc] == "." and (nr, nc) not in seen:
                    seen.add((nr, nc))
                    q.append((nr, nc))
    """, None, None),
    "grid, negative index": on_grid("""
        q, seen = deque([(0, 0)]), [[False] * 3 for _ in range(3)]
        seen[0][0] = True
        while q:
            r, c = q.popleft()
            for dr, dc in MOVES:
                nr, nc = r + dr, c + dc
                if nr < 3 and nc < 3 and grid[nr][nc] == "." and not seen[nr][nc]:  # fault
                    seen[nr][nc] = True
                    q.append((nr, nc))
    """, None, None),
    "states never marked": whole("""
        q = [(0, 0)]
        while q:
            n, moves = q.pop(0)
            if n == 4:
                break
            for m in n + 1, n - 1:
                q.append((m, moves + 1))  # fault
    """, None, "tree", "no-mark"),
}  # fmt: skip
