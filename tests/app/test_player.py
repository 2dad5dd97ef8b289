import pygame
import pytest

import visualizer
from tests.app.driver import Driver
from visualizer.drawing.pixel_canvas import PixelCanvas
from visualizer.formats import bundled_puzzles
from visualizer.search.events import NOBODY

EVENTS = list(visualizer.events(visualizer.load("textbook")))
DEQUEUES = [event.step for event in EVENTS if event.kind == "dequeue"]


@pytest.fixture
def driver():
    return Driver("textbook")


def step_of(kind, node):
    return next(event.step for event in EVENTS if (event.kind, event.node) == (kind, node))


@pytest.mark.parametrize("size", [(1024, 600), (1280, 720), (1366, 768), (1920, 1080)])
def test_the_gallery_comes_to_rest(size):
    assert not Driver(size=size).settle().wait(1)


def test_it_opens_paused_at_step_0_and_then_draws_nothing(driver):
    assert (driver.top, driver.step) == ("Player", 0)
    assert not driver.wait(3)


@pytest.mark.parametrize(
    ("keys", "step"),
    [
        ("right right right left", 2),
        ("pagedown pagedown pageup", 1),
        ("left", 0),
        ("end right", 52),
        ("end home", 0),
        ("shift+right shift+right", DEQUEUES[1]),
        ("end shift+left", DEQUEUES[-1]),
        ("] ] ]", step_of("dequeue", "5")),
        ("end [", step_of("dequeue", "4")),
    ],
)
def test_keys_move_at_once(driver, keys, step):
    assert driver.press(*keys.split()).step == step


@pytest.mark.parametrize(
    ("controls", "step"),
    [
        ("next next previous", 1),
        ("last", 52),
        ("last first", 0),
        ("timeline", 26),
        ("stride stride-dequeue next next", DEQUEUES[1]),
        ("stride stride-level last previous", step_of("dequeue", "4")),
    ],
)
def test_the_mouse_does_what_the_keys_do(driver, controls, step):
    assert driver.click(*controls.split()).step == step


def test_the_timeline_is_dragged_past_its_ends(driver):
    assert driver.drag("timeline", (2000, 0)).step == 52
    assert driver.drag("timeline", (0, 0)).step == 0


def test_a_step_is_reached_by_its_number(driver):
    assert driver.click("go-to").answer("99").top == "Prompt"
    assert driver.answer("24").step == 24


def test_playing_keeps_its_speed_pauses_at_the_note_and_stops_at_the_end(driver):
    driver.click("play").wait(5)
    assert driver.step == 10
    driver.press("up", "up").wait(20)
    assert (EVENTS[driver.step - 1].origin, EVENTS[driver.step - 1].node) == ("3", "7")
    driver.press("space").wait(20)
    assert (driver.step, driver.opened.playback.playing) == (52, False)


def test_speed_runs_from_half_a_step_a_second(driver):
    assert driver.press(*["down"] * 9).opened.playback.speed == 0.5
    assert driver.click("speed", "speed-8").opened.playback.speed == 8


@pytest.mark.parametrize("name", ["textbook", "big-drop", "lost-child", "town", "maze"])
def test_stepping_back_shows_exactly_what_stepping_forward_showed(name):
    driver = Driver(name, size=(1024, 600))
    pictures = []
    while not driver.opened.state().is_last:
        pictures.append((driver.step, driver.settle().picture()))
        driver.press("]", "right")
    assert len({picture for _, picture in pictures}) == len(pictures) > 2
    for step, picture in reversed(pictures[:12]):
        driver.opened.playback.go(step + 1)
        assert driver.press("left").settle().picture() == picture


@pytest.mark.parametrize("name", bundled_puzzles())
def test_every_bundled_puzzle_opens_from_the_gallery_and_plays_to_its_end(name):
    driver = Driver(size=(1024, 600))
    driver.app.screen.shelf.reveal(name)
    driver.hover((0, 0)).click(name).settle()
    driver.press(*["up"] * 9)
    for _ in range(len(driver.opened.puzzle.pauses) + 1):
        driver.press("space").until(lambda: not driver.opened.playback.playing)
        if driver.opened.state().is_last:
            break
    assert driver.step == sum(1 for _ in visualizer.events(visualizer.load(name)))
    assert driver.press("escape").top == "Gallery"


def test_why_explains_a_node_and_jumps_to_its_steps(driver):
    driver.click(driver.spot("4"))
    reason = driver.app.screen.why.reason(driver.opened.story(driver.app.shell.theme), driver.opened.state())
    assert [driver.opened.puzzle.name(node) for node in reason.path] == ["2", "6", "3", "4"]
    assert driver.click("to-gray").step == step_of("gray", "4")
    assert driver.click("to-black").step == step_of("black", "4")
    assert driver.press("escape").app.screen.why.node == NOBODY
    assert driver.top == "Player"


def test_breakpoints_stop_on_a_node_and_on_a_line(driver):
    driver.press("w").answer("5").click("breakpoint").press("escape", "space").wait(30)
    assert driver.step == step_of("gray", "5")
    driver.click("line-13").press("space").wait(30)
    assert driver.step == step_of("black", "1")


def test_a_click_sets_the_start_or_the_goal_and_leaves_nothing_to_save(driver):
    driver.click(driver.spot("8")).click("start-here").click(driver.spot("5"), button=3)
    assert visualizer.solve(driver.opened.puzzle)["path"] == ["8", "7", "6", "2", "1", "5"]
    driver.click(driver.spot("1")).click(driver.spot("1"), pause=0)
    assert visualizer.solve(driver.opened.puzzle)["start"] == "1"
    assert not driver.press("ctrl+q").app.running


def test_zoom_keeps_the_point_under_the_mouse_and_fit_undoes_it(driver):
    before = driver.spot("3"), driver.spot("1")
    driver.hover(before[0]).send(pygame.Event(pygame.MOUSEWHEEL, y=3))
    assert driver.spot("3") == pytest.approx(before[0], abs=1)
    assert driver.spot("1")[0] < before[1][0] - 100
    driver.drag((400, 250), (450, 280))
    assert driver.spot("3") == pytest.approx((before[0][0] + 50, before[0][1] + 30), abs=1)
    driver.press("0").settle()
    assert (driver.spot("3"), driver.spot("1")) == before


def test_the_camera_follows_the_search(driver):
    driver.press("+", "+", "+", "+", "f", "end").settle()
    assert driver.opened.view.box.holds(driver.spot("8"))
    assert not driver.opened.view.box.holds(driver.spot("1"))


def test_a_graph_glides_into_rows_by_distance_and_back(driver):
    before = driver.spot("4")
    driver.press("l").settle()
    heights = {name: driver.spot(name)[1] for name in "12345678"}
    rows = sorted(set(heights.values()))
    assert {name: rows.index(y) for name, y in heights.items()} == visualizer.solve(driver.opened.puzzle)[
        "distance"
    ]
    assert driver.click("variant").settle().spot("4") == before


def test_the_city_merges_into_one_map():
    driver = Driver("lost-child")
    assert driver.spot("2,3 #2") != driver.spot("2,3 #3")
    driver.press("m").settle()
    assert driver.spot("2,3 #2") == driver.spot("2,3 #3")


def test_a_hidden_panel_gives_its_room_to_the_picture(driver):
    before = driver.opened.view.box
    driver.click("view", "code", "table", "queue").press("escape")
    after = driver.opened.view.box
    assert after.w > before.w + 300
    assert after.h > before.h + 60


def test_presenting_fades_the_controls_until_the_mouse_moves(driver):
    driver.press("f11", "pagedown").wait(5)
    assert not driver.app.shell.ui.named("play")
    assert driver.press("pagedown").step == 2
    assert driver.hover((500, 300)).app.shell.ui.named("play")
    assert not driver.press("escape").app.shell.settings.presenting


def test_every_button_is_reached_by_tab_and_has_room_of_its_own(driver):
    driver.resize((1024, 600)).press("ctrl+=", "ctrl+=")
    reached = {driver.press("tab").app.shell.ui.focus for _ in range(50)}
    buttons = [control for control in driver.app.shell.ui.controls if control.act]
    assert reached == {control.name for control in buttons}
    rects = [pygame.FRect(control.box.inset(0.5)) for control in buttons]
    assert all(len(rect.collidelistall(rects)) == 1 for rect in rects)
    assert all(pygame.FRect(driver.app.shell.ui.canvas.box).contains(rect) for rect in rects)


def test_a_tooltip_and_the_help_come_and_go(driver):
    plain = driver.hover("play").picture()
    driver.wait(1)
    assert driver.picture() != plain
    assert driver.press("f1").top == "Help"
    assert driver.press("escape").top == "Player"


def test_a_long_search_plays_while_it_is_being_recorded(tmp_path):
    (tmp_path / "city.txt").write_text(
        "40 40\n*" + "." * 39 + f"\n{'.' * 40}" * 39 + "\n400\n" + "E S W N " * 100
    )
    driver = Driver()
    driver.send(pygame.Event(pygame.DROPFILE, file="city.txt"))
    driver.until(lambda: driver.opened)
    assert not driver.opened.recording.finished
    assert driver.press("right").step == 1
    driver.press("end").settle()
    assert driver.opened.state().is_last
    assert driver.opened.playback.speeds[-1] * 10 >= driver.step > 1_000_000


def test_an_unexpected_error_is_shown_and_the_puzzle_stays_open(driver, monkeypatch):
    monkeypatch.setattr(driver.opened.view, "paint", lambda *_: 1 / 0)
    driver.app.frame([pygame.Event(pygame.WINDOWEXPOSED)], 0)
    driver.app.frame([], 0)
    assert [type(fault) for fault in driver.app.faults] == [ZeroDivisionError]
    assert (driver.top, driver.app.running) == ("Dialog", True)
    assert driver.opened


def test_only_the_levels_in_sight_are_labelled(tmp_path, monkeypatch):
    (tmp_path / "path.txt").write_text("".join(f"v{number} v{number + 1}\n" for number in range(2000)))
    driver = Driver(tmp_path / "path.txt").press("l").settle().press("right", "f").settle()
    texts, write = [], PixelCanvas.text
    monkeypatch.setattr(
        PixelCanvas, "text", lambda *args, **options: texts.append(args[1]) or write(*args, **options)
    )
    driver.press("right")
    assert "level 1" in texts
    assert "level 100" not in texts


@pytest.mark.parametrize("hidden", [["queue"], ["queue", "sentence"]])
def test_a_note_leaves_no_trace_below_the_stage_when_the_queue_is_hidden(driver, hidden):
    driver.click("view", *hidden).press("escape")
    driver.opened.playback.go(min(driver.opened.playback.track.notes) - 1)
    for _ in range(2):  # on to the note, and past it
        kept = driver.press("right").settle().picture()
        driver.send(pygame.Event(pygame.WINDOWEXPOSED))
        assert driver.picture() == kept


def test_a_neighbour_fades_in_its_card_as_it_does_in_the_picture(driver):
    driver.click("tables", "table-3").hover((0, 0))
    driver.opened.playback.go(step_of("gray", "1") - 1)
    driver.press("right").wait(0.1)
    kept = driver.picture()
    driver.send(pygame.Event(pygame.WINDOWEXPOSED))
    assert driver.picture() == kept
