import pygame
import pytest

import visualizer
from tests.app.driver import Driver
from visualizer.cli import arguments, main
from visualizer.drawing.box import Box
from visualizer.drawing.panels.code import draw_code, rows_of
from visualizer.drawing.recording_canvas import RecordingCanvas
from visualizer.drawing.scene import Scene
from visualizer.drawing.theme import THEMES
from visualizer.model.mistakes import mistakes_by_name
from visualizer.search.state import State
from visualizer.teaching.listing import CODE_LANGUAGES, CodeListing
from visualizer.teaching.pseudocode import listing_for
from visualizer.teaching.story import story_of


def listing_of(driver):
    return driver.app.screen.code.listing(driver.opened.story(driver.app.shell.theme))


def line_with(driver, words):
    return next(number for number, line in enumerate(listing_of(driver).lines, 1) if words in line)


def lines_in_sight(driver):
    names = [control.name for control in driver.app.shell.ui.controls]
    return [int(name.removeprefix("line-")) for name in names if name.startswith("line-")]


def first_step(name, kind):
    return next(event.step for event in visualizer.events(visualizer.load(name)) if event.kind == kind)


def test_the_language_is_remembered_but_the_option_is_not():
    Driver("textbook").click("code-cpp")
    assert listing_of(Driver("textbook", code="python")).language == "python"
    driver = Driver("big-drop")
    assert listing_of(driver).language == "cpp"
    assert listing_of(driver.press("k")).language == "pseudo"


@pytest.mark.parametrize("language", ["pseudo", "python", "cpp"])
def test_the_window_copies_what_the_command_prints(language, capsys):
    Driver("big-drop", code=language).click("copy-code")
    main(["code", "big-drop", "--code", language])
    assert pygame.scrap.get_text().strip().splitlines() == capsys.readouterr().out.strip().splitlines()


@pytest.mark.parametrize(("language", "words"), [("python", "popped = len"), ("cpp", "popped = group")])
def test_a_breakpoint_stops_at_the_test_for_three(language, words):
    driver = Driver("big-drop", code=language)
    driver.opened.playback.track.notes.clear()
    driver.press("g").answer(str(first_step("big-drop", "pop")))
    driver.settle().click(f"line-{line_with(driver, words)}").press("home", "space").wait(200)
    assert driver.step == first_step("big-drop", "pop")


def test_a_breakpoint_follows_a_change_of_language():
    driver = Driver("textbook").click("line-7", "code-cpp")
    assert driver.opened.playback.track.breakpoints.lines == {line_with(driver, "q.front()")}
    driver.press("space").wait(30)
    assert driver.step == first_step("textbook", "dequeue")


def test_the_wheel_scrolls_and_the_next_step_comes_back_to_the_lit_line():
    driver = Driver("lost-child", code="cpp").press("right", "right", "right").settle()
    dequeue = line_with(driver, "q.pop()")
    assert dequeue in lines_in_sight(driver)
    driver.hover("code-panel").send(*[pygame.Event(pygame.MOUSEWHEEL, y=-5)] * 3)
    assert dequeue not in lines_in_sight(driver)
    assert line_with(driver, "if (!visited") in lines_in_sight(driver.press("right").settle())


def test_the_panel_is_widened_by_its_button_or_its_edge():
    driver = Driver("maze", code="python")

    def width():
        return driver.app.shell.ui.named("code-panel").box.w

    usual = width()
    driver.click("widen-code")
    assert width() > usual + 100
    driver.click("widen-code")
    assert width() == usual
    x, y = driver.app.shell.ui.named("code-edge").box.centre
    driver.drag("code-edge", (x - 60, y))
    assert width() == pytest.approx(usual + 60, abs=4)


@pytest.mark.parametrize("name", ["textbook", "big-drop", "lost-child", "maze"])
def test_the_problem_is_one_click_away(name):
    driver = Driver(name).click("problem")
    assert driver.top == "ProblemDialog"
    assert driver.press("p").top == "Player"


@pytest.mark.parametrize("language", ["pseudo", "python", "cpp"])
def test_larger_text_enlarges_the_code(language):
    driver = Driver("textbook", code=language).press("right", "right", "right").settle()
    heights = []
    for _ in range(3):
        ui = driver.app.shell.ui
        heights.append(ui.named(f"line-{lines_in_sight(driver)[0]}").box.h * ui.canvas.scale)
        driver.press("ctrl+=").settle()
    assert heights[2] > heights[0] * 1.1


@pytest.mark.parametrize("language", ["pseudo", "python", "cpp"])
@pytest.mark.parametrize("box", [Box(0, 0, 300, 170), Box(0, 0, 460, 380)])
def test_the_lit_line_is_always_in_sight(language, box):
    puzzle = visualizer.load("pair-stays")
    story, recording = story_of(puzzle), puzzle.record().finish()
    listing = listing_for(story, language)
    for step in range(recording.steps + 1):
        scene = Scene(story, State(recording, step), listing=listing)
        places = draw_code(RecordingCanvas(THEMES["light"]), box, scene)
        assert set(listing.at(scene.state).lines[:1]) <= set(places)


@pytest.mark.parametrize(
    "source", ["", "\n\n", "\tx = '很长的一行' * 3  # " + "长" * 40, "a" * 99, '"""\nopen']
)
def test_wrapping_loses_no_character(source):
    listing = CodeListing(source, "python")
    rows = rows_of(listing.text, "python", 20)
    assert "".join(text for row in rows for text, _ in row.tokens) == "".join(map(str.lstrip, listing.lines))
    assert max(row.indent + row.end - row.start for row in rows) <= 21


def test_full_screen_shows_every_line_of_the_pseudocode():
    driver = Driver("textbook", size=(1920, 1080)).press("f11")
    driver.wait(5)
    assert lines_in_sight(driver) == list(range(1, 14))


@pytest.mark.parametrize("language", ["pseudo", "python", "cpp"])
@pytest.mark.parametrize("mistake", ["pop-pairs", "row-parity", "late-mark", "stack"])
def test_a_changed_line_is_in_sight_from_the_start(language, mistake):
    puzzle = visualizer.load("pair-stays")
    story, recording = story_of(puzzle), puzzle.record().finish()
    listing = listing_for(story, language, mistakes_by_name()[mistake])
    scene = Scene(story, State(recording, 0), listing=listing)
    assert set(listing.changed) & set(draw_code(RecordingCanvas(THEMES["light"]), Box(0, 0, 460, 200), scene))


def test_an_export_shows_the_code_that_was_asked_for(tmp_path):
    assert main(["export", "big-drop", "--code", "cpp", "--step", "10", "-o", "step.svg"]) == 0
    assert "EVEN[2]" in (tmp_path / "step.svg").read_text("utf-8")


def test_the_command_line_offers_every_language():
    assert arguments.CODE_LANGUAGES == CODE_LANGUAGES
