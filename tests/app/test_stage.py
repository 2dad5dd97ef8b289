"""The share of the window that the picture's pane takes, measured in the window's own pixels."""

import json

import pygame
import pytest

from tests.app.driver import Driver
from visualizer.formats import bundled_puzzles
from visualizer.ui.settings import settings_path


def pane(driver):
    """The bounds of all that has the stage's colour, in patches too large to be the edge of a letter."""
    shell = driver.app.shell
    mask = pygame.mask.from_threshold(shell.surface, shell.theme.stage, (1, 1, 1))
    patches = [patch.get_bounding_rects()[0] for patch in mask.connected_components(500)]
    return patches[0].unionall(patches)


def share(driver):
    (w, h), (window_w, window_h) = pane(driver).size, driver.app.shell.surface.size
    return w * h / (window_w * window_h)


@pytest.mark.parametrize("name", bundled_puzzles())
def test_the_pane_takes_its_share_as_a_puzzle_opens_and_with_h_and_in_full_screen(name):
    driver = Driver(name)
    assert share(driver) >= 0.45
    windowed = share(driver.press("h"))
    assert windowed >= 0.6
    assert share(driver.press("f11")) >= windowed + 0.05


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080), (1440, 900), (1024, 768)])
def test_a_file_with_a_line_of_notes_still_gets_the_share(size, tmp_path):
    (tmp_path / "edges.txt").write_text("a b\nb c\nc d\n")
    driver = Driver(tmp_path / "edges.txt", size)
    assert driver.opened.shows_notes
    assert share(driver) >= 0.45


def test_h_is_remembered_and_brings_the_panels_back():
    Driver("textbook").press("h")
    driver = Driver("maze")
    assert share(driver) >= 0.6
    assert not driver.app.shell.ui.named("code-panel")
    assert driver.press("h").app.shell.ui.named("code-panel")
    assert Driver("tree").app.shell.ui.named("table-panel")


@pytest.mark.parametrize("stored", [None, 7, "code", [["code"], {}], ["no such panel"]])
def test_a_damaged_list_of_hidden_panels_hides_none(stored):
    settings_path().parent.mkdir(parents=True)
    settings_path().write_text(json.dumps({"format": 1, "hidden_panels": stored}))
    assert Driver("textbook").app.shell.settings.hidden_panels == set()


@pytest.mark.parametrize("keys", [(), ("h",), ("f11",)])
def test_larger_text_leaves_the_pane_its_pixels(keys):
    driver = Driver("textbook").press(*keys, "right", "right")
    before, scale = pane(driver), driver.app.shell.ui.canvas.scale
    driver.press("ctrl+=", "ctrl+=")
    assert driver.app.shell.ui.canvas.scale > scale
    assert tuple(pane(driver)) == pytest.approx(tuple(before), abs=2)


@pytest.mark.parametrize("text_size", [1, 1.3])
@pytest.mark.parametrize("name", ["textbook", "big-drop", "metro"])
def test_no_note_or_result_moves_the_picture(name, text_size):
    driver = Driver(name)
    driver.app.shell.settings.text_size = text_size
    playback, boxes = driver.opened.playback, set()
    for step in (0, 1, *playback.track.notes, playback.track.steps):
        playback.go(step)
        driver.app.shell.invalidate()
        boxes.add(driver.settle().opened.view.box)
    assert len(boxes) == 1


def test_a_city_with_no_signal_can_be_stepped_through():
    driver = Driver().click("new", "empty-city").settle()
    driver.opened.change(driver.opened.puzzle.with_start(0))
    driver.app.play()
    assert driver.settle().press("right").settle().step == 1
