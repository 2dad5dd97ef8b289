"""The picture gets the room, at any shape of window, and nothing on it hides anything else."""

import math
from itertools import combinations

import pytest

import visualizer
from tests.app.driver import Driver
from tests.drawing.inspecting import InspectedCanvas
from visualizer.drawing import fonts
from visualizer.drawing.box import Box
from visualizer.drawing.page import Page, PanelSizes, draw_body, draw_still
from visualizer.drawing.scene import Scene
from visualizer.drawing.theme import THEMES
from visualizer.drawing.views import view_of
from visualizer.search.state import State
from visualizer.teaching.story import story_of

THEME = THEMES["light"]
PANELS = ("code", "table", "queue", "sentence")


def drawn(name, step, note="", **marks):
    puzzle = visualizer.load(name)
    recording, view, canvas = puzzle.record().finish(), view_of(puzzle), InspectedCanvas(THEME)
    scene = Scene(story_of(puzzle), State(recording, min(step, recording.steps)), **marks)
    page = draw_still(canvas, view, scene, note)
    return canvas, view, scene, page


def texts_in(canvas, box):
    return [text.text for text in canvas.texts(box)]


def overlap(a, b):
    return min(a.right, b.right) - max(a.x, b.x) > 0.01 and min(a.bottom, b.bottom) - max(a.y, b.y) > 0.01


@pytest.mark.parametrize("size", [(1248, 584), (1076, 695), (848, 420), (968, 1640)])
@pytest.mark.parametrize("rows", [None, 3, 8, 5000])
def test_the_parts_of_a_page_never_overlap_and_the_stage_is_the_largest(size, rows):
    body = Box(0, 0, *size)
    for count in range(len(PANELS) + 1):
        for hidden in combinations(PANELS, count):
            page = Page.divide(body, hidden, PanelSizes(rows))
            assert [name for name in PANELS if getattr(page, name) is None] == list(hidden)
            parts = list(filter(None, page))
            assert all(part.w > 0 and part.h > 0 and body.inset(-1).holds(part.centre) for part in parts)
            assert not any(overlap(*pair) for pair in combinations(parts, 2))
    page = Page.divide(body, (), PanelSizes(rows))
    assert max(page, key=lambda part: part.w * part.h) is page.stage


def test_full_screen_shows_every_row_of_the_textbooks_table():
    driver = Driver("textbook", (1920, 1080)).press("f11", "end").settle()
    table = driver.app.shell.ui.named("table-panel").box
    clicked = set()
    for y in range(int(table.y), int(table.bottom), 10):
        driver.click((table.cx, y))
        if (node := driver.app.screen.why.node) >= 0:
            clicked.add(driver.opened.puzzle.name(node))
            driver.press("escape")
    assert clicked == set("12345678")


@pytest.mark.parametrize("words", [2, 25, 60])
def test_a_note_is_shown_whole_and_leaves_the_picture_where_it_was(words):
    note = " ".join(f"word{number}" for number in range(words))
    canvas, view, _, page = drawn("textbook", 34, note)
    assert note in " ".join(texts_in(canvas, page.stage))
    assert view.box == drawn("textbook", 34)[1].box


def test_both_kinds_of_bubble_row_have_column_numbers():
    canvas, view, _, _ = drawn("odd-even", 1)
    board = view.puzzle
    for row, band in (
        (0, (view.box.y, view.spot(0)[1])),
        (1, (view.spot(board.size - 2)[1], view.box.bottom)),
    ):
        for column in range(len(board.rows[row])):
            x, _ = view.spot(board.node((row, column)))
            assert str(column + 1) in texts_in(canvas, Box(x - 1, band[0], 2, band[1] - band[0]))


def test_a_finished_maze_is_shaded_by_distance():
    canvas, view, scene, _ = drawn("flood", 10**6)
    shades = {}
    for node in scene.state.found_nodes.tolist():
        fill = next(fill for fill in canvas.fills_at(view.spot(node)) if fill in THEME.blacks)
        shades.setdefault(scene.state.d(node), set()).add(fill)
    assert all(len(fills) == 1 for fills in shades.values())
    assert all(shades[d] != shades[d + 1] for d in range(max(shades)))
    assert shades[0] == {THEME.fills[2]}


@pytest.mark.parametrize(("name", "content"), [("odd-even", 0.34), ("maze", 0.4)])
def test_a_badge_on_a_grid_hides_nothing_that_a_cell_holds(name, content):
    _, view, scene, _ = drawn(name, 40)
    zoom = view.radius * 2
    nodes = scene.state.found_nodes.tolist()
    view.backdrop(InspectedCanvas(THEME))
    badges = [view.badge_spot(node, (1, -1)) for node in nodes] + [view.badge_spot(nodes[0], (1, -1))]
    cells = [view.spot(node) for node in range(view.puzzle.size)]
    assert view.badge_size > 0
    assert (
        min(math.dist(badge, cell) for badge in badges for cell in cells) >= view.badge_size + content * zoom
    )
    assert min(math.dist(*pair) for pair in combinations(badges, 2)) >= 2 * view.badge_size


@pytest.mark.parametrize("char", "ᵣᵢₙᵀ′♞")
def test_a_rare_letter_is_not_drawn_as_a_box(char):
    def pixels(text):
        return bytes(fonts.render(text, 30, "regular", (0, 0, 0), None)[0].get_buffer())

    assert pixels(char) != pixels("\U0010fffd")


@pytest.mark.parametrize(("name", "step"), [("metro", 30), ("eight-puzzle", 100)])
def test_a_narrow_page_still_shows_the_front_of_the_queue_and_all_three_colours(name, step):
    _, view, scene, _ = drawn(name, step)
    canvas, box, queue = InspectedCanvas(THEME), Box(0, 0, 360, 500), scene.state.queue
    draw_body(canvas, Page.divide(box, {"code", "table", "sentence"}, PanelSizes()), view, scene)
    texts = texts_in(canvas, box.cut_bottom(120)[0])
    assert {f"Queue ({len(queue)})", scene.story.puzzle.name(int(queue[0]))} <= set(texts)
    assert {"not seen", "found", "finished"} <= set(texts)
