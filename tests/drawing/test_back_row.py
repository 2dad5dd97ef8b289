"""From the back row: the picture fills its pane, its text can be read, and each kind shows what matters."""

from itertools import pairwise

import pytest

import visualizer
from tests.app.driver import Driver
from tests.drawing.inspecting import InspectedCanvas, bounds
from visualizer import i18n
from visualizer.drawing.box import Box
from visualizer.drawing.recording_canvas import Text, flattened
from visualizer.drawing.scene import Scene
from visualizer.drawing.theme import THEMES
from visualizer.drawing.views import view_of
from visualizer.formats import bundled_puzzles
from visualizer.kinds.city.rules import City
from visualizer.search.events import DROP, POP
from visualizer.search.state import State
from visualizer.teaching.story import story_of

THEME = THEMES["light"]
PANE = Box(0, 0, 820, 440)


def drawn(puzzle, step=None, box=PANE, view=None, **marks):
    puzzle = visualizer.load(puzzle) if isinstance(puzzle, str) else puzzle
    recording, view, canvas = puzzle.record().finish(), view or view_of(puzzle), InspectedCanvas(THEME)
    state = State(recording, recording.steps if step is None else step)
    view.draw(canvas, box, Scene(story_of(puzzle), state, **marks))
    return canvas, view, state


def is_within(inner, outer):
    outer = outer.inset(-0.5)
    return outer.holds((inner.x, inner.y)) and outer.holds((inner.right, inner.bottom))


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", bundled_puzzles())
def test_in_full_screen_at_720p_the_text_is_large_and_whole(name, language):
    i18n.set_language(language)
    driver = Driver(name).press("f11").settle()
    pane, scale = driver.opened.view.box, driver.app.shell.ui.canvas.scale
    puzzle, steps = driver.opened.puzzle, driver.opened.recording.steps
    view = view_of(puzzle)
    for step in range(0, steps + 1, steps // 12):
        canvas, _, _ = drawn(puzzle, step if steps - step >= steps // 12 else steps, pane, view)
        assert [(text.text, text.size) for text in canvas.texts() if text.size * scale < 15.5] == []
        assert [text.text for text in canvas.texts() if not is_within(text.box, pane)] == []
        assert not any("…" in text.text for text in canvas.texts())


@pytest.mark.parametrize("pane", [PANE, Box(0, 0, 1230, 560), Box(0, 0, 400, 380)])
@pytest.mark.parametrize("name", bundled_puzzles())
def test_the_drawing_meets_its_pane_and_no_text_leaves_it(name, pane):
    canvas, _, _ = drawn(name, box=pane)
    boxes = [bounds(shape) for shape in flattened(canvas.shapes) if bounds(shape) != pane]
    whole = Box.enclosing(corner for box in boxes for corner in ((box.x, box.y), (box.right, box.bottom)))
    assert max(whole.w / pane.w, whole.h / pane.h) > 0.8
    assert [text.text for text in canvas.texts() if not is_within(text.box, pane)] == []


def large_signal(canvas):
    headings = [text for text in canvas.texts() if text.text.startswith("#")]
    return int(max(headings, key=lambda text: text.size).text[1:].split()[0])


@pytest.mark.parametrize("name", ["lost-child", "town"])
def test_the_large_map_is_that_of_the_signal_of_u(name):
    city = visualizer.load(name)
    for step in range(0, 54, 3) if name == "lost-child" else range(0, 430, 17):
        canvas, view, state = drawn(city, step)
        assert large_signal(canvas) == max(city.signal(state.u), 1)
        assert not any("#0" in text.text for text in canvas.texts())
        assert all(PANE.holds(view.spot(node)) for node in state.found_nodes.tolist())


def test_the_large_map_stays_during_fast_play_and_catches_up_after_it():
    driver, signals = Driver("town"), []
    city, view, playback = driver.opened.puzzle, driver.opened.view, driver.opened.playback
    for step in range(400):
        playback.go(step)
        driver.app.shell.invalidate()
        driver.send(seconds=1 / 8)
        signals.append((view.current + 1, city.signal(driver.opened.state().u)))
    of_map, of_u = (sum(a != b for a, b in pairwise(each)) for each in zip(*signals, strict=True))
    assert of_map <= 2 * len(city.signals) < of_u / 3
    assert driver.settle().opened.view.current + 1 == signals[-1][1]


def test_a_selected_state_of_a_city_with_many_signals_is_on_the_large_map():
    city = City(rows=("." * 4,) * 4, home=(2, 2), signals=("NORTH", "EAST", "SOUTH", "WEST") * 20)
    node = city.state((1, 1), 40)
    canvas, view, state = drawn(city, selected=node)
    assert large_signal(canvas) == 40
    assert view.node_at(view.spot(node), state) == node


def test_a_bubble_that_is_refused_says_why():
    board = visualizer.load("big-drop")
    step = next(event.step for event in visualizer.events(board) if event.kind == "dequeue")
    canvas, view, _ = drawn(board, step)

    def written_at(name):
        return {
            text.text for text in canvas.texts(Box.around(view.spot(board.find(name)), 30, view.radius * 2))
        }

    assert (written_at("5,6"), written_at("5,8")) == ({"c", "not a"}, {"empty"})
    assert "not a" not in [text.text for text in drawn(board, step, explained=False)[0].texts()]


def test_popped_and_dropped_bubbles_leave_traces_of_different_shapes():
    canvas, view, state = drawn("big-drop")
    shapes = [shape for shape in flattened(canvas.shapes) if not isinstance(shape, Text)]

    def parts_at(node):
        around = Box.around(view.spot(node), view.radius * 1.4, view.radius * 1.4)
        return sum(is_within(bounds(shape), around) for shape in shapes)

    popped, dropped = (set(map(parts_at, state.removed(kind).tolist())) for kind in (POP, DROP))
    assert 0 not in popped | dropped
    assert not popped & dropped


@pytest.mark.parametrize("name", ["jugs", "word-ladder", "catch-the-cow", "eight-puzzle"])
def test_a_state_space_ends_with_its_whole_solution_in_view(name):
    _, view, state = drawn(name)
    path = story_of(view.puzzle).answer_path(state)
    assert len(path) > 4
    assert all(PANE.inset(view.radius).holds(view.spot(node)) for node in path)
    assert [view.node_at(view.spot(node), state) for node in path] == path
