"""What the views and panels draw, read from the back end that records its calls."""

from random import Random

import numpy as np
import pytest

import visualizer
from tests.drawing.inspecting import InspectedCanvas, bounds
from visualizer.drawing.box import Box
from visualizer.drawing.canvas import HEXAGON_HEIGHT, Symbol
from visualizer.drawing.page import draw_still
from visualizer.drawing.pixel_canvas import PixelCanvas
from visualizer.drawing.recording_canvas import flattened
from visualizer.drawing.scene import Scene
from visualizer.drawing.theme import THEMES
from visualizer.drawing.views import view_of
from visualizer.formats import bundled_puzzles
from visualizer.search.state import State
from visualizer.teaching.story import story_of

THEME = THEMES["light"]
RED = 255, 0, 0


def replayed(puzzle, step):
    """Each found node's colour, and the queue, from the public events alone."""
    colours, queue = {}, []
    for event in visualizer.events(puzzle):
        if event.step > step:
            break
        if event.kind == "phase":
            colours, queue = {}, []
        elif event.kind == "gray":
            colours[event.node] = 1
        elif event.kind == "black":
            colours[event.node] = 2
        elif event.kind == "enqueue":
            queue.append(event.node)
        elif event.kind == "dequeue":
            queue.remove(event.node)
    return colours, queue


def pages(name):
    puzzle = visualizer.load(name)
    recording, view = puzzle.record().finish(), view_of(puzzle)
    for step in Random(name).sample(range(1, recording.steps), min(3, recording.steps - 1)):
        canvas, scene = InspectedCanvas(THEME), Scene(story_of(puzzle), State(recording, step))
        yield canvas, view, scene, draw_still(canvas, view, scene)


@pytest.mark.parametrize("name", bundled_puzzles())
def test_each_found_node_is_drawn_in_the_colour_that_the_events_gave_it(name):
    for canvas, view, scene, _ in pages(name):
        for node_name, colour in replayed(view.puzzle, scene.state.step)[0].items():
            spot = view.spot(view.puzzle.find(node_name))
            fills = [fill for fill in canvas.fills_at(spot) if fill in [THEME.fills[1], *THEME.blacks]]
            is_shaded = view.is_shaded and colour == 2
            assert not view.box.inset(0, view.radius).holds(spot) or fills[0] in (
                THEME.blacks if is_shaded else [THEME.fills[colour]]
            )


@pytest.mark.parametrize("name", ["textbook", "tree", "big-drop"])
def test_the_queue_panel_lists_the_queue_from_its_front(name):
    for canvas, view, scene, page in pages(name):
        queue = replayed(view.puzzle, scene.state.step)[1]
        texts = [text.text for text in canvas.texts(page.queue)]
        in_hand = [view.puzzle.name(scene.state.u)] if scene.state.u >= 0 else []
        shown = [text for text in texts[texts.index("← front") :] if text in queue]
        assert shown in (queue, queue + in_hand) or "in all" in texts


def _hexagon(canvas):
    canvas.cell("hexagon", canvas.box.centre, canvas.box.w, RED)


@pytest.mark.parametrize(
    "draw",
    [
        lambda canvas: canvas.rounded(Box(10, 20, 60, 30), 8, None, RED, 4),
        lambda canvas: canvas.disc((50, 50), 20, RED, RED, 3),
        lambda canvas: canvas.cell("square", (50, 50), 40, RED),
        lambda canvas: canvas.icon("star", (50, 50), 60, RED),
        lambda canvas: canvas.arrowhead((50, 50), 90, 30, RED),
        lambda canvas: canvas.place(Symbol(_hexagon, (), 40, HEXAGON_HEIGHT), (40, 60)),
        lambda canvas: canvas.dots(np.array([[20.0, 30.0], [70.0, 60.0]]), 8, RED),
        lambda canvas: canvas.blocks(np.zeros((2, 3), np.uint8), [RED], Box(10, 10, 60, 40)),
    ],
)
def test_both_back_ends_put_a_shape_in_the_same_place(draw):
    pixels, recorded = PixelCanvas.blank((400, 400), THEME, 4), InspectedCanvas(THEME, (100, 100))
    pixels.surface.set_colorkey(THEME.background)
    draw(pixels)
    draw(recorded)
    boxes = [bounds(shape) for shape in flattened(recorded.shapes)]
    extent = Box.enclosing(corner for box in boxes for corner in (box[:2], (box.right, box.bottom)))
    assert [side / 4 for side in pixels.surface.get_bounding_rect()] == pytest.approx(extent, abs=1)
