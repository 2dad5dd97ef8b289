from random import Random

import pytest

import visualizer
from visualizer.drawing import fonts
from visualizer.drawing.page import draw_still
from visualizer.drawing.pixel_canvas import PixelCanvas
from visualizer.drawing.scene import Scene
from visualizer.drawing.theme import THEMES
from visualizer.drawing.views import view_of
from visualizer.formats import bundled_puzzles
from visualizer.kinds.graph.rules import Graph
from visualizer.kinds.maze.rules import Maze
from visualizer.search.state import State
from visualizer.teaching.story import story_of

THEME = THEMES["light"]


def drawn(puzzle, step, view=None):
    canvas, view = PixelCanvas.blank((1280, 720), THEME), view or view_of(puzzle)
    recording = puzzle.record().finish()
    state = State(recording, min(step, recording.steps))
    draw_still(canvas, view, Scene(story_of(puzzle), state))
    return canvas, view, state


def colours_by_replay(puzzle, step):
    colours = {}
    for event in visualizer.events(puzzle):
        if event.step <= step and event.kind == "phase":
            colours.clear()
        elif event.step <= step and event.kind in ("gray", "black"):
            colours[event.node] = 1 + (event.kind == "black")
    return colours


def colours_around(canvas, view, node):
    (x, y), reach = view.spot(node), round(view.radius * 0.7) + 1
    offsets = range(-reach, reach + 1)
    return [canvas.surface.get_at((round(x) + dx, round(y) + dy))[:3] for dx in offsets for dy in offsets]


@pytest.mark.parametrize("name", ["textbook", "metro", "big-drop", "lost-child", "flood"])
def test_each_found_node_has_the_colour_that_the_events_gave_it(name):
    puzzle = visualizer.load(name)
    shades = {1: [THEME.fills[1]], 2: THEME.blacks if puzzle.kind == "maze" else [THEME.fills[2]]}
    looks = shades[1] + shades[2]
    for step in Random(1).sample(range(1, 50), 4):
        canvas, view, state = drawn(puzzle, step)
        for node_name, colour in colours_by_replay(puzzle, step).items():
            if (node := puzzle.find(node_name)) not in (state.u, state.v):
                seen = colours_around(canvas, view, node)
                is_start_token = puzzle.kind == "maze" and state.d(node) == 0
                assert is_start_token or max(looks, key=seen.count) in shades[colour]


@pytest.mark.parametrize("name", bundled_puzzles())
def test_a_click_on_a_node_finds_that_node(name):
    _, view, state = drawn(visualizer.load(name), 30)
    found = state.found_nodes.tolist()
    assert [view.node_at(view.spot(node), state) for node in found] == found


def test_opposite_edges_part_and_an_edge_bends_round_a_vertex_in_its_way():
    line = {node: (float(node), 0.0) for node in range(3)}
    _, view, _ = drawn(Graph.of(["ab", "ba", "ac", "cc"], directed=True, positions=line), 0)
    y = view.spot(0)[1]
    there, back, round_b = (view.viewport.shape(*edge)[7][1] - y for edge in ((0, 1), (1, 0), (0, 2)))
    assert there == pytest.approx(-back)
    assert abs(there) > 8
    assert abs(round_b) > view.radius * 1.3
    assert len(view.viewport.shape(2, 2)) > 10


def test_from_afar_the_wave_front_stands_out():
    maze = Maze(rows=("." * 300,) * 300, start=(150, 150))
    canvas, view, state = drawn(maze, 100_000)
    assert view.far
    assert THEME.wave in colours_around(canvas, view, int(state.queue[len(state.queue) // 2]))


@pytest.mark.parametrize("text", ["学校", "Αθήνα", "Москва", "∞ → ✓"])
def test_other_scripts_have_glyphs_of_their_own(text):
    def ink(text):
        return fonts.render(text, 20, "bold", (0, 0, 0), None)[0].get_buffer().raw

    assert ink(text) != ink("\U0010fff0" * len(text))


@pytest.mark.parametrize("text", ["word " * 40, "x" * 300, "结点入队，然后出队。" * 12])
def test_wrapped_text_fits_and_loses_nothing(text):
    lines = fonts.wrap(text, 18, "regular", 300)
    assert all(fonts.width(line, 18, "regular") <= 300 for line in lines)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert not any(line.startswith(("，", "。")) for line in lines)
