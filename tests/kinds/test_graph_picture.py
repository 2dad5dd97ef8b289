"""What a graph's picture and tables show, read from the shapes that were drawn."""

import math
import random
from dataclasses import replace
from itertools import combinations, pairwise

import networkx as nx
import pytest

import visualizer
from tests.drawing.inspecting import InspectedCanvas, bounds
from visualizer.drawing.box import Box, between, clamp
from visualizer.drawing.page import draw_stage
from visualizer.drawing.panels.table import NodeTable
from visualizer.drawing.recording_canvas import Polygon, Polyline, Rectangle, flattened
from visualizer.drawing.scene import Scene
from visualizer.drawing.theme import THEMES
from visualizer.drawing.views import view_of
from visualizer.kinds.graph.rules import Graph
from visualizer.kinds.graph.story import EdgeKind, kinds_of
from visualizer.search.bfs import bfs
from visualizer.search.dfs import dfs
from visualizer.search.recording import Recording
from visualizer.search.state import State
from visualizer.teaching.exercises import exercise
from visualizer.teaching.story import story_of

THEME = THEMES["light"]
END = 10**9


class Picture:
    def __init__(self, graph, step=END, in_rows=False, theme=THEME, size=(870, 410), search=bfs, **marks):
        self.graph = visualizer.load(graph) if isinstance(graph, str) else graph
        recording = Recording(self.graph.size, self.graph.events(search)).finish()
        self.state = State(recording, min(step, recording.steps))
        self.scene = Scene(story_of(self.graph), self.state, **marks)
        self.view, self.canvas = view_of(self.graph), InspectedCanvas(theme)
        self.view.shows_variant = in_rows
        draw_stage(self.canvas, Box(0, 0, *size), self.view, self.scene)
        self.texts = self.canvas.texts(self.view.box)
        self.legend = [text.text for text in self.canvas.texts() if text not in self.texts]
        self.arrowheads = [shape for shape in flattened(self.canvas.shapes) if isinstance(shape, Polygon)]

    def spot(self, name):
        return self.view.spot(self.graph.find(name))

    def nearest(self, point):
        return min(self.graph.names, key=lambda name: math.dist(self.spot(name), point))

    def halo(self, name):
        return [fill for fill in self.canvas.fills_at(self.spot(name)) if fill in THEME.groups]


def random_graph(seed, **more):
    rng = random.Random(seed)
    size, prefix = rng.randint(3, 30), rng.choice(["", "Station "])
    names = [f"{prefix}{number}" for number in range(size)]
    edges = [rng.choices(names, k=2) for _ in range(rng.randint(size, 2 * size))]
    return Graph.of(edges, names, directed=rng.random() < 0.5, **more)


def gap(box, point):
    return math.dist(point, (clamp(point[0], box.x, box.right), clamp(point[1], box.y, box.bottom)))


def overlap(first, second):
    return max(first.x, second.x) < min(first.right, second.right) and max(first.y, second.y) < min(
        first.bottom, second.bottom
    )


@pytest.mark.parametrize("seed", range(16))
def test_no_label_or_badge_hides_a_vertex_an_arrowhead_or_another(seed):
    graph = random_graph(seed, goal=None).with_goal(1)
    graph = graph.with_edge_labels(f"e{index}" for index in range(len(graph.tails)))
    picture = Picture(graph, 15, in_rows=seed % 4 == 0, picked=[0, 1, 2])
    spots = [picture.view.spot(node) for node in range(graph.size)]
    outside = [text for text in picture.texts if all(math.dist(text.at, spot) > 1 for spot in spots)]
    boxes = [text.box.inset(0.5, text.box.h * 0.15) for text in outside if not text.text.startswith("level")]
    assert {"goal", "1", "2", "3"} <= {text.text for text in outside}
    assert min(gap(box, spot) for box in boxes for spot in spots) >= 0.72 * picture.view.radius  # a d's frame
    assert not any(overlap(*pair) for pair in combinations(boxes, 2))
    assert not any(box.holds(bounds(head).centre) for box in boxes for head in picture.arrowheads)


def test_only_a_directed_graph_has_arrowheads():
    assert Picture("textbook", 24).arrowheads == []
    assert Picture("out-of-reach", 24).arrowheads != []


@pytest.mark.parametrize("name", ["textbook", "two-stations", "friend-groups"])
def test_a_start_is_badged_s_and_never_v(name):
    for step in range(1, 40):
        picture = Picture(name, step)
        v = picture.state.v
        badges = {
            (text.text, picture.nearest(text.at)) for text in picture.texts if text.colour == THEME.card
        }
        if v >= 0 and picture.state.d(v) == 0:
            assert ("s", picture.graph.name(v)) in badges
            assert "v" not in dict(badges)


def test_a_start_is_badged_in_a_word_where_another_vertex_is_named_s():
    picture = Picture(Graph.of([("a", "s")], start="a"), 1)
    assert [picture.nearest(text.at) for text in picture.texts if text.text == "start"] == ["a"]


def edges_drawn(picture, colour):
    lines = [shape for shape in flattened(picture.canvas.shapes) if isinstance(shape, Polyline)]
    ends = [(line.points[0], line.points[-1]) for line in lines if line.colour == colour]
    return {tuple(map(picture.nearest, pair)) for pair in ends if picture.view.box.holds(pair[0])}


def test_a_depth_first_search_shows_its_gray_path():
    picture = Picture("textbook", 32, search=dfs)
    assert edges_drawn(picture, THEME.fills[1]) == set(pairwise("26347"))
    assert edges_drawn(picture, THEME.tree) == {*pairwise("26347"), *pairwise("215")}
    assert "8" not in {picture.nearest(text.at) for text in picture.texts if "/" in text.text}


@pytest.mark.parametrize("seed", range(8))
def test_a_depth_first_search_shows_the_tree_and_the_times_of_networkx(seed):
    graph = exercise("graph", "medium", seed)
    graph = replace(graph, directed=False, goal=None)
    oracle = nx.DiGraph((u, v) for u in range(graph.size) for v in graph.neighbours(u))
    walk = nx.dfs_labeled_edges(oracle, graph.starts[0])
    times, tree = {}, set()
    for time, (u, v, way) in enumerate((step for step in walk if step[2] != "nontree"), 1):
        times.setdefault(graph.names[v], []).append(str(time))
        if way == "forward" and u != v:
            tree.add((graph.names[u], graph.names[v]))
    picture = Picture(graph, search=dfs)
    assert {
        picture.nearest(text.at): text.text.split("/") for text in picture.texts if "/" in text.text
    } == times
    assert edges_drawn(picture, THEME.tree) == tree


def test_in_print_only_the_edge_being_examined_is_dashed():
    picture = Picture("textbook", 22, theme=THEMES["print"])
    lines = [shape for shape in flattened(picture.canvas.shapes) if isinstance(shape, Polyline)]
    thick = [line for line in lines if line.thickness > 4 and line.colour != THEMES["print"].stage]
    length = math.dist(picture.spot("6"), picture.spot("7")) - 2 * picture.view.radius
    short = [line for line in thick if math.dist(*line.points) < length / 4]
    assert len(short) >= 3
    assert {picture.nearest(line.points[0]) for line in short} == {"6", "7"}
    assert len(thick) - len(short) == picture.state.found - 1  # the tree's edges are whole
    assert "being examined" in picture.legend


@pytest.mark.parametrize("seed", range(60))
def test_each_d_clearly_belongs_to_one_vertex(seed):
    graph = exercise("graph", ["easy", "medium", "hard"][seed % 3], seed) if seed % 4 else random_graph(seed)
    graph = replace(graph, names=tuple(map(str, range(graph.size))))
    picture = Picture(graph, size=[(870, 410), (520, 330), (1240, 560)][seed // 4 % 3])
    shapes, radius = list(flattened(picture.canvas.shapes)), picture.view.radius
    worded = [text for text in picture.texts if text.text.startswith("d")]
    frames = [bounds(shape) for shape in shapes if isinstance(shape, Rectangle) and shape.radius == 2.5]
    frames = [frame for frame in frames if picture.view.box.holds(frame.centre)]
    lines = [shape for shape in shapes if isinstance(shape, Polyline) and shape.thickness != 1.5]
    segments = [pair for line in lines for pair in pairwise(line.points)]
    on_edges = [between(*pair, share / 40) for pair in segments for share in range(41)]
    owners = []
    for box in [text.box for text in worded] + frames:
        gaps = sorted((gap(box, picture.spot(name)) - radius, name) for name in graph.names)
        (own, name), (other, _) = gaps[:2]
        owners.append(name)
        if box in frames:
            assert own < 0 < other
        else:
            assert other > 1.5 * own
            nearest, second, *_ = sorted(math.dist(box.centre, picture.spot(each)) for each in graph.names)
            assert second > 1.45 * nearest
            assert not any(map(box.holds, on_edges))
        assert picture.canvas.texts(box)[0].text.lstrip("d =") == picture.scene.d_text(graph.find(name))
    assert sorted(owners) == sorted(graph.names)


def test_each_vertex_of_a_crowded_graph_has_its_d_in_a_frame():
    club = nx.karate_club_graph()
    picture = Picture(Graph.of(club.edges))
    tags = [text for text in picture.texts if text.colour == THEME.tree]
    wanted = {str(name): str(d) for name, d in nx.shortest_path_length(club, 0).items()}
    assert {picture.nearest(tag.at): tag.text for tag in tags} == wanted
    assert "distance d" in picture.legend


def test_u_and_v_are_spelt_out_where_vertices_have_those_names():
    picture = Picture(Graph.of([("s", "w"), ("w", "u"), ("u", "v")]), 4)
    badges = {text.text: picture.nearest(text.at) for text in picture.texts if text.colour == THEME.card}
    assert badges == {"s": "s", "current": "s", "neighbour": "w"}


def test_edge_labels_stand_by_their_edges():
    graph = Graph.of([("A", "B"), ("B", "C"), ("A", "B")]).with_edge_labels(["bus", "ferry", "tram"])
    picture = Picture(graph)
    at = {text.text: text.at for text in picture.texts}
    for label, ends in {"bus, tram": "AB", "ferry": "BC"}.items():
        middle = [sum(axis) / 2 for axis in zip(*map(picture.spot, ends), strict=True)]
        assert math.dist(at[label], middle) < 40


@pytest.mark.parametrize(
    ("name", "groups"),
    [
        ("two-stations", ["A B C F H", "D E I J K"]),
        ("friend-groups", ["1 2 6 7", "3 4 8 9 10", "5"]),
        ("two-teams", ["1 3 6 8", "2 4 5 7"]),
    ],
)
def test_each_group_has_its_colour(name, groups):
    picture = Picture(name)
    for index, names in enumerate(groups):
        assert all(set(picture.halo(name)) == {THEME.group_colour(index)} for name in names.split())
    assert not any(map(Picture(name, 0).halo, picture.graph.names))


def test_regions_are_rimmed_during_the_search_and_filled_at_its_end():
    during, after = Picture("two-stations", 40), Picture("two-stations")
    assert during.canvas.fills_at(during.spot("A"))[-1] == THEME.fills[2]
    assert [after.canvas.fills_at(after.spot(name))[-1] for name in "AK"] == list(THEME.groups[:2])


def test_each_component_has_its_number():
    picture = Picture("friend-groups")
    numbers = {text.text: picture.nearest(text.at) for text in picture.texts if text.text.startswith("#")}
    assert numbers == {"#1": "1", "#2": "3", "#3": "5"}


def test_two_sides_end_apart_and_not_before():
    def heights(picture):
        return [{picture.spot(name)[1] for name in side} for side in ("1368", "2457")]

    even, odd = heights(Picture("two-teams"))
    assert len(even) == len(odd) == 1 and even != odd
    assert len(heights(Picture("two-teams", 30))[0]) == 2


def test_the_odd_cycle_is_traced():
    picture = Picture("odd-cycle")
    lines = [shape for shape in flattened(picture.canvas.shapes) if isinstance(shape, Polyline)]
    traced = [line.points for line in lines if line.colour == THEME.path]
    ends = {frozenset(map(picture.nearest, (points[0], points[-1]))) for points in traced}
    assert ends == set(map(frozenset, ["23", "35", "56", "64", "42"]))


@pytest.mark.parametrize("seed", range(20))
def test_each_edge_is_of_the_kind_that_its_levels_give_and_why_says_so(seed):
    graph = random_graph(seed)
    other = nx.DiGraph() if graph.directed else nx.Graph()
    other.add_nodes_from(range(graph.size))
    other.add_edges_from(graph.edges.tolist())
    d = nx.shortest_path_length(other, graph.start)
    final, story = State.final(graph.record().finish()), story_of(graph)
    kinds = kinds_of(graph, final, *graph.edges.T)
    assert kinds.count(EdgeKind.TREE) == len(d) - 1
    for (u, v), kind in zip(graph.edges.tolist(), kinds, strict=True):
        why = story.why_edge(final, u, v)[0]
        if u not in d:
            assert kind is None and "never walks" in why
        elif d[u] == d[v]:
            assert kind is EdgeKind.SAME_LEVEL and ("loop" if u == v else "one level") in why
        elif d[v] < d[u] and graph.directed:
            assert kind is EdgeKind.BACK and "leads back" in why
        else:
            assert {EdgeKind.TREE: "tree edge", EdgeKind.NEXT_LEVEL: "next level"}[kind] in why


def test_the_legend_of_the_rows_names_the_kinds_that_are_there():
    assert {"same level", "next level", "back"} & set(Picture("textbook", in_rows=True).legend) == {
        "same level",
        "next level",
    }
    assert "back" in Picture("out-of-reach", in_rows=True).legend


def table_rows(picture, choice):
    canvas, table = InspectedCanvas(THEME), NodeTable(choice)
    places = table.draw(canvas, Box(0, 0, 368, 230), picture.scene)
    return canvas, {picture.graph.name(node): canvas.texts(row) for row, node in places}


def test_the_adjacency_list_and_matrix_light_the_entry_that_is_examined():
    picture = Picture("textbook", 22)
    assert [picture.graph.name(node) for node in (picture.state.u, picture.state.v)] == ["6", "7"]
    for choice, row in ((1, "6→237"), (2, "601100010")):
        canvas, rows = table_rows(picture, choice)
        assert "".join(text.text for text in rows["6"]) == row
        lit = [
            text for texts in rows.values() for text in texts if THEME.accent_ink in canvas.fills_at(text.at)
        ]
        assert lit == [rows["6"][-choice]]


@pytest.mark.parametrize("choice", [1, 2])
def test_the_examined_entry_stays_in_sight_in_a_long_row(choice):
    picture = Picture(Graph.of([(0, leaf) for leaf in range(1, 200)]), 451)
    canvas, rows = table_rows(picture, choice)
    assert picture.graph.name(picture.state.v) in {text.text for text in canvas.texts()}
    assert any(THEME.accent_ink in canvas.fills_at(text.at) for text in rows["0"])
