"""What is said of a watched search is what the program itself read, wrote and carried."""

import random
from textwrap import dedent

import networkx as nx
import pytest

from tests.checking.watching.support import watch_here

ROWS = ["S.#.", "#k#.", "..D.", ".#.G"]
HEAD = f"""\
from collections import deque, namedtuple
rows = {ROWS}
MOVES = [(0, 1), (1, 0), (0, -1), (-1, 0)]
def around(r, c):
    return [(r + dr, c + dc) for dr, dc in MOVES if 0 <= r + dr < 4 and 0 <= c + dc < 4]
"""


@pytest.fixture
def search(tmp_path):
    def watch(body):
        watched = watch_here(tmp_path, HEAD + dedent(body))
        assert watched.error is None
        return watched.searches[0]

    return watch


def drawn(found):
    """Each layer's rows, with a wall's character in brackets and nothing off the map."""
    kinds, layers = found.picture.map.picture()
    texts = [f"[{kind.text}]" if kind.is_wall else kind.text or "·" for kind in kinds] + [" "]
    return [["".join(texts[code] for code in row) for row in layer.tolist()] for layer in layers]


def faults(found):
    lines = found.trace.files[0].text.split("\n")
    return [lines[finding.line - 1].strip() for finding in found.findings]


WALLED = [row.replace("#", "[#]") for row in ROWS]
OPEN_CELLS = nx.grid_2d_graph(4, 4).subgraph((r, c) for r in range(4) for c in range(4) if ROWS[r][c] != "#")
MOVES_TO = {f"{r},{c}": d for (r, c), d in nx.shortest_path_length(OPEN_CELLS, (0, 0)).items()}

# The start, how the item is taken apart, the item that is put, and the key of its mark.
ITEMS = {
    "pair": ("(0, 0)", "r, c = u", "(a, b)", "(a, b)"),
    "column first": ("(0, 0)", "c, r = u", "(b, a)", "(b, a)"),
    "distance first": ("(0, 0, 0)", "d, r, c = u", "(d + 1, a, b)", "(a, b)"),
    "nested, with a path": ("((0, 0), [])", "(r, c), way = u", "((a, b), way + [(r, c)])", "(a, b)"),
    "only a path": ("[(0, 0)]", "r, c = u[-1]", "u + [(a, b)]", "(a, b)"),
    "with the last move": ("(0, 0, 0)", "r, c, _ = u", "(a, b, a - r)", "(a, b)"),
    "one number": ("0", "r, c = divmod(u, 4)", "a * 4 + b", "a * 4 + b"),
    "complex": ("0j", "r, c = int(u.real), int(u.imag)", "complex(a, b)", "complex(a, b)"),
    "dict": ("dict(r=0, c=0)", "r, c = u['r'], u['c']", "dict(r=a, c=b)", "(a, b)"),
    "named tuple": ("Pair(0, 0)", "r, c = u.r, u.c", "Pair(a, b)", "Pair(a, b)"),
    "object": ("Step(0, 0, None)", "r, c = u.r, u.c", "Step(a, b, u)", "(a, b)"),
    "object with ==": ("Point(0, 0)", "r, c = u.r, u.c", "Point(a, b)", "Point(a, b)"),
    "marked by a string": ("(0, 0)", "r, c = u", "(a, b)", "f'{a} {b}'"),
}


@pytest.mark.parametrize("name", ITEMS)
def test_any_item_is_drawn_on_the_programs_own_map(search, name):
    start, apart, item, key = ITEMS[name]
    found = search(f"""
        Pair = namedtuple("Pair", "r c")
        class Step:
            def __init__(self, r, c, parent):
                self.r, self.c, self.parent = r, c, parent
        class Point:
            def __init__(self, r, c):
                self.r, self.c = r, c
            def __eq__(self, other):
                return (self.r, self.c) == (other.r, other.c)
            def __hash__(self):
                return self.r
        a = b = 0
        q, seen = deque([{start}]), {{{key}}}
        while q:
            u = q.popleft()
            {apart}
            for a, b in around(r, c):
                if rows[a][b] != "#" and {key} not in seen:
                    seen.add({key})
                    q.append({item})
    """)
    said = found.as_json()
    assert (said["map"], said["layers"], said["findings"]) == ("rows", 1, [])
    assert dict(zip(said["order"], said["depth"], strict=True)) == MOVES_TO
    assert drawn(found) == [WALLED]


def test_each_set_of_keys_is_a_layer_and_a_door_is_no_wall(search):
    found = search("""
        rows = ["S.#.", "k.#.", "..D.", ".##G"]
        seen = [[[False] * 64 for _ in range(4)] for _ in range(4)]
        seen[0][0][0] = True
        q = deque([(0, 0, 1, 0)])
        while q:
            r, c, far, keys = q.popleft()
            for a, b in around(r, c):
                now = keys | (rows[a][b] == "k")
                if rows[a][b] != "#" and (keys or rows[a][b] != "D") and not seen[a][b][now]:
                    seen[a][b][now] = True
                    q.append((a, b, far + 1, now))
    """)
    said, own = found.as_json(), found.picture.map
    assert list(map(own.layer_name, own.layers)) == ["keys = 0", "keys = 1"]
    assert drawn(found) == [["S.[#].", "k.[#].", "..D.", ".[#][#]G"]] * 2
    assert len(set(said["order"])) == len(said["order"]) and "0,0 keys=1" in said["order"]
    assert said["stored"] == [depth + 1 for depth in said["depth"]]
    assert (found.item_text(1), found.can_compare, found.findings) == ("(0, 1, 2, 0)", False, [])


def test_the_best_budget_at_each_cell_is_a_layer_and_no_repeat(search):
    found = search("""
        best = [[-1] * 4 for _ in range(4)]
        best[0][0] = 1
        q = deque([(0, 0, 1)])
        while q:
            r, c, spare = q.popleft()
            for a, b in around(r, c):
                left = spare - (rows[a][b] == "#")
                if left > best[a][b]:
                    best[a][b] = left
                    q.append((a, b, left))
    """)
    assert (drawn(found), found.findings) == ([ROWS] * 2, [])


@pytest.mark.parametrize(
    "body",
    [
        """
        q, seen = deque([(0, 0, 0)]), {(0, 0, 0)}
        while q:
            r, c, t = q.popleft()
            for a, b in around(r, c):
                if rows[a][b] != "#" and (a, b, (t + 1) % 3) not in seen:
                    seen.add((a, b, (t + 1) % 3))
                    q.append((a, b, t + 1))
        """,
        """
        now = {(0, 0)}
        for minute in range(5):
            later = set()
            for r, c in now:
                for a, b in around(r, c):
                    if rows[a][b] != "#":
                        later.add((a, b))
            now = later
        """,
    ],
    ids=["marked by its phase", "a set for each minute"],
)
def test_each_time_is_a_layer(search, body):
    found = search(body)
    assert len(set(found.order)) == len(found.order)
    assert (len(found.picture.map.layers), found.findings) == (max(found.seen.depths) + 1, [])


def test_getters_and_setters_are_no_queue_and_parents_are_no_distances(search):
    found = search("""
        class Vertex:
            def __init__(self, name):
                self.name, self.next, self.far = name, [], None
            def set_far(self, far):
                self.far = far
            def get_far(self):
                return self.far
        a, b, c, d = map(Vertex, "abcd")
        a.next, b.next, c.next = [b, c], [d, a], [d]
        a.set_far(0)
        q = deque([a])
        while q:
            u = q.popleft()
            for v in u.next:
                if v.get_far() is None:
                    v.set_far(u.get_far() + 1)
                    q.append(v)
    """)
    assert (found.order, found.view, found.as_json()["stored"]) == (list("abcd"), "graph", [0, 1, 1, 2])
    found = search("""
        room, parent, q = [[0, 3, 2, 0], [0, 0, 0, 0], [0, 0, 0, 3], [0] * 4], [0, -1, -1, -1], [0]
        for u in q:
            for v in range(4):
                if parent[v] < 0 and room[u][v]:
                    parent[v] = u
                    q.append(v)
    """)
    assert (found.stored, found.findings) == (None, [])


def test_a_cube_has_a_map_for_each_floor(search):
    found = search("""
        cube = [["..", "#."], ["##", "x."]]
        q, seen = deque([(0, 0, 0)]), {(0, 0, 0)}
        while q:
            z, r, c = q.popleft()
            for v in (1 - z, r, c), (z, 1 - r, c), (z, r, 1 - c):
                if cube[v[0]][v[1]][v[2]] != "#" and v not in seen:
                    seen.add(v)
                    q.append(v)
    """)
    assert drawn(found) == [["..", "[#]."], ["[#][#]", "x."]]


FLOOD = """
    far = [[-1] * 4 for _ in range(4)]
    far[0][0] = {first}
    q, turns = deque([(0, 0)]), 0
    while q:
        r, c = q.popleft()
        turns += 1
        for a, b in around(r, c):
            if rows[a][b] != "#" and far[a][b] == -1:
                far[a][b] = {value}
                q.append((a, b))
    result = far
"""


@pytest.mark.parametrize(
    ("first", "value", "is_marked", "is_a_fault"),
    [
        ("0", "far[r][c] + 1", False, False),
        ("1", "far[r][c] + 1", False, False),
        ("0", "far[r][c] + 1 + a", True, False),
        ("0", "far[r][c]", True, True),
        ("0", "turns", True, True),
    ],
    ids=["from 0", "from 1", "weights", "never grows", "counts turns"],
)
def test_the_number_on_a_node_is_the_programs_own(search, first, value, is_marked, is_a_fault):
    body = FLOOD.format(first=first, value=value)
    found, plain = search(body), {}
    exec(HEAD + dedent(body), plain)
    said, last = found.as_json(), len(found.trace.steps)
    assert said["stored"] == [plain["far"][int(name[0])][int(name[2])] for name in said["order"]]
    shown = [found.shown_values[0].at(node, entry, last) for entry, node in enumerate(found.picture.nodes)]
    assert [each.text for each in shown] == list(map(str, said["stored"]))
    assert any(each.moves for each in shown) == is_marked
    assert all(each.moves in (None, MOVES_TO[name]) for each, name in zip(shown, said["order"], strict=True))
    assert faults(found) == [f"far[a][b] = {value}"] * is_a_fault


@pytest.mark.parametrize(
    ("first", "value"), [("len(rows) - 4", "far[r][c]"), ("0", "1"), ("0", "len(q) * 0 + a")]
)
def test_a_label_is_not_taken_for_a_distance(search, first, value):
    found = search(FLOOD.format(first=first, value=value))
    assert (set(found.as_json()["stored"]), found.findings) == ({None}, [])
    assert str(found.shown_values[0].name) == "moves from the start"


def test_a_cell_changes_at_the_line_that_writes_it(search):
    found = search(FLOOD.format(first="0", value="far[r][c] + 1"))
    far, lines = found.shown_values[0], found.trace.files[0].text.split("\n")
    for entry, node in enumerate(found.picture.nodes):
        step = far.written_at(node, entry, len(found.trace.steps))
        assert (
            lines[found.trace.place(step).line - 1]
            .strip()
            .startswith("far[a][b] =" if entry else "far[0][0] =")
        )
        assert [far.at(node, entry, at).text for at in (step - 1, step)] == [
            "-1",
            str(found.seen.depths[entry]),
        ]


@pytest.mark.parametrize(
    ("moves", "loop", "fault"),
    [
        ("dr, dc = [0, 1, 0, -1], [1, 0, -1, 0]", "range(3)", "(-1, 0)"),
        ("dr, dc = [0, 1, 0, -1], [1, 0, -1, 0]", "range(1, 4)", "(0, 1)"),
        ("dr, dc = [0, 1, 0, 1], [1, 0, -1, 0]", "range(4)", "(-1, 0)"),
        ("dr, dc = [0, 0, 1, 0, -1], [0, 1, 0, -1, 0]", "range(1, 5)", None),
        ("dr, dc = [0, 1, 0, -1, 1, 1, -1, -1], [1, 0, -1, 0, 1, -1, 1, -1]", "range(4)", None),
        ("dr, dc = [0, 1, 0], [1, 0, -1]", "range(3)", None),
    ],
    ids=["last", "first", "typo", "counted from 1", "four of eight", "never upwards"],
)
def test_a_move_that_is_never_tried(search, moves, loop, fault):
    found = search(f"""
        {moves}
        q, seen = deque([(2, 1)]), {{(2, 1)}}
        while q:
            r, c = q.popleft()
            for i in {loop}:
                a, b = r + dr[i], c + dc[i]
                if 0 <= a < 4 and 0 <= b < 4 and rows[a][b] != "#" and (a, b) not in seen:
                    seen.add((a, b))
                    q.append((a, b))
    """)
    assert [fault in str(finding.message) for finding in found.findings] == [True] * bool(fault)


def test_a_rule_that_the_map_does_not_show_leaves_no_right_search(search):
    climbing = """
        heights = ["abcd", "bzde", "cdef", "aaaz"]
        q, seen = deque([(0, 0)]), {(0, 0)}
        while q:
            r, c = q.popleft()
            for a, b in around(r, c):
                if ord(heights[a][b]) <= ord(heights[r][c]) + 1 and (a, b) not in seen:
                    seen.add((a, b))
                    q.append((a, b))
    """
    found = search(climbing)
    assert (drawn(found), found.can_compare) == ([["abcd", "b[z]de", "cdef", "aaa[z]"]], False)
    assert search(FLOOD.format(first="0", value="far[r][c] + 1")).can_compare


def test_only_the_used_part_of_an_oversized_table_is_the_map(search):
    found = search("""
        field = [[0] * 105 for _ in range(105)]
        field[1][1] = field[1][2] = field[2][2] = 1
        q = [(1, 1)]
        field[1][1] = 2
        for r, c in q:
            for dr, dc in MOVES:
                if field[r + dr][c + dc] == 1:
                    field[r + dr][c + dc] = 2
                    q.append((r + dr, c + dc))
    """)
    assert (found.picture.map.extent, drawn(found)) == ((range(1, 3), range(1, 3)), [["21", "[0]1"]])


@pytest.mark.parametrize(
    "before",
    [
        "for v in links[0]:\n            far[v] = 1; q.append(v)",
        "far[1] = far[2] = 1; q += [1, 2]",
    ],
    ids=["from its row", "by hand"],
)
def test_a_start_that_is_never_queued_is_the_root(search, before):
    found = search(f"""
        links, far, q = [[1, 2], [3], [3], [4], []], [None] * 5, []
        far[0] = 0
        {before}
        while q:
            u = q.pop(0)
            for v in links[u]:
                if far[v] is None:
                    far[v] = far[u] + 1
                    q.append(v)
    """)
    said = found.as_json()
    assert (said["order"], said["depth"], said["stored"]) == (list("1234"), [1, 1, 2, 3], [1, 1, 2, 3])


def test_a_subclass_of_deque_and_a_put_by_keyword(search):
    found = search("""
        import queue
        class Line(deque):
            def append(self, item):
                super().append(item)
        links = {1: [2, 3], 2: [4], 3: [4], 4: []}
        q, seen = Line([1]), {1}
        while q:
            for v in links[q.popleft()]:
                if v not in seen:
                    seen.add(v)
                    q.append(item=v)
    """)
    assert (found.order, found.view) == (list("1234"), "graph")


def test_long_paths_are_shortened_and_still_followed(search):
    found = search("""
        q, seen = deque([(0, [0])]), {0}
        while q:
            u, path = q.popleft()
            for v in (u - 1, u + 1):
                if 0 <= v < 700 and v not in seen:
                    seen.add(v)
                    longer = list(path)
                    longer.append(v)
                    q.append((v, longer))
    """)
    assert found.order == list(map(str, range(700)))
    assert found.item_text(699) == "(699, (…, 692, 693, 694, 695, 696, 697, 698, 699))"


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.parametrize("layout", ["lists", "matrix"])
def test_a_random_graph_is_drawn_as_it_is_and_never_faulted(search, seed, layout):
    """Small graphs are where an index matches a node by chance."""
    chance = random.Random(seed)
    graph = nx.gnp_random_graph(chance.randint(3, 7), 0.45, seed, directed=seed % 2)
    graph.add_edge(0, chance.randrange(1, len(graph)))
    rows = [
        [int(graph.has_edge(u, v)) for v in graph] if layout == "matrix" else list(graph[u]) for u in graph
    ]
    loop, test = ("range(len(g))", "g[u][v] and ") if layout == "matrix" else ("g[u]", "")
    found = search(f"""
        g = {rows}
        seen, parent, count = [False] * len(g), [-1] * len(g), [0] * 9
        q, seen[0] = [(0, 0)], True
        while q:
            u, d = q.pop(0)
            count[d] += 1
            for v in {loop}:
                if {test}not seen[v]:
                    seen[v], parent[v] = True, u
                    q.append((v, d + 1))
    """)
    said, distances = found.as_json(), nx.shortest_path_length(graph, 0)
    assert (said["view"], said["findings"]) == ("graph", [])
    assert dict(zip(map(int, said["order"]), said["stored"], strict=True)) == distances
    edges = {(u, v) for (u,), row in found.picture.graph.adjacency.items() for (v,) in row}
    assert edges == set(graph.to_directed().edges)


@pytest.mark.parametrize("seed", range(60))
def test_a_random_small_maze_is_drawn_as_it_is_and_never_faulted(search, seed):
    chance = random.Random(seed)
    height, width = chance.randint(1, 4), chance.randint(2, 4)
    maze = [[int(chance.random() < 0.3) for _ in range(width)] for _ in range(height)]
    maze[0][:2] = 0, 0
    found = search(f"""
        maze, dx, dy = {maze}, [1, -1, 0, 0], [0, 0, 1, -1]
        seen = [[[0, 0] for _ in row] for row in maze]
        q, seen[0][0][0] = deque([(0, 0, 0)]), 1
        while q:
            x, y, broken = q.popleft()
            for i in range(4):
                nx, ny = x + dx[i], y + dy[i]
                if 0 <= nx < {height} and 0 <= ny < {width} and (k := broken + maze[nx][ny]) < {1 + seed % 2}:
                    if not seen[nx][ny][k]:
                        seen[nx][ny][k] = seen[x][y][broken] + 1
                        q.append((nx, ny, k))
    """)
    said = found.as_json()
    assert (said["map"], said["findings"], said["stored"]) == ("maze", [], [d + 1 for d in said["depth"]])
    assert [row.replace("[1]", "1") for row in drawn(found)[0]] == ["".join(map(str, row)) for row in maze]
    assert [own[:2] for own in found.seen.items.whole] == found.picture.map.cells
