"""What each view writes on a node is what the events said of it."""

import math
from collections import defaultdict

import pytest

import visualizer
from tests.drawing.inspecting import InspectedCanvas
from visualizer.drawing.page import draw_still
from visualizer.drawing.scene import Scene
from visualizer.drawing.theme import THEMES
from visualizer.drawing.views import view_of
from visualizer.search.state import State
from visualizer.teaching.story import story_of


class Picture:
    """A page, with the texts that were written on it and the d of each node by the events."""

    def __init__(self, name, step, variant=False):
        self.puzzle = visualizer.load(name)
        recording = self.puzzle.record().finish()
        self.state = State(recording, min(step, recording.steps))
        self.view = view_of(self.puzzle)
        self.view.shows_variant = variant
        canvas = InspectedCanvas(THEMES["light"])
        draw_still(canvas, self.view, Scene(story_of(self.puzzle), self.state))
        self.texts = [(text.text, text.at) for text in canvas.texts()]
        self.d = {}
        for event in visualizer.events(self.puzzle):
            if event.step <= step and event.kind == "phase":
                self.d.clear()
            elif event.step <= step and event.kind == "gray":
                self.d[event.node] = event.d

    def written_on(self, name):
        spot = self.view.spot(self.puzzle.find(name))
        return {text for text, at in self.texts if math.dist(at, spot) < 2}


@pytest.mark.parametrize("step", [60, 10_000])
@pytest.mark.parametrize("name", ["maze", "flood", "lost-child", "metro"])
def test_each_found_node_shows_its_d(name, step):
    picture = Picture(name, step)
    beyond_the_start = {node: d for node, d in picture.d.items() if d}
    assert len(beyond_the_start) > 5
    for node, d in beyond_the_start.items():
        assert picture.written_on(node) - {"G"} in ({str(d)}, {f"d={d}"})


@pytest.mark.parametrize("variant", [False, True])
def test_a_vertex_with_its_name_inside_has_its_d_beside_it(variant):
    picture = Picture("textbook", 30, variant)
    names = picture.puzzle.names
    beside = {}
    for text, at in picture.texts:
        if text.startswith("d = ") and picture.view.box.holds(at):
            beside[min(names, key=lambda name: math.dist(picture.view.spot(names.index(name)), at))] = text
    assert beside == {name: f"d = {picture.d.get(name, '∞')}" for name in names}
    assert all(picture.written_on(name) == {name} for name in names)


def test_the_merged_city_shows_the_signals_of_each_cell():
    picture = Picture("lost-child", 10_000, variant=True)
    signals = defaultdict(list)
    for state in picture.d:
        cell, signal = state.split()
        if signal != "#0":
            signals[cell].append(signal)
    for cell, found in signals.items():
        assert picture.written_on(cell) == {" ".join(sorted(found))}


@pytest.mark.parametrize("name", ["textbook", "big-drop", "lost-child", "maze"])
def test_the_queue_shows_the_d_of_each_node(name):
    picture = Picture(name, 20)
    tiles = [(text, x) for text, (x, y) in picture.texts if y > picture.view.box.bottom]
    assert len(picture.state.queue)
    for node in map(picture.puzzle.name, picture.state.queue.tolist()):
        x = [x for text, x in tiles if text == node][-1]
        assert (f"d = {picture.d[node]}", x) in tiles
