"""The gallery: the bundled course, and a lesson of the user's own files."""

from pathlib import Path

import pygame
import pytest

from tests.app.driver import Driver
from visualizer.app.window import Window
from visualizer.cli import main
from visualizer.formats import bundled_puzzles

FILES = {
    "1 path.txt": "a b",
    "2 maze.txt": "S.\n#G",
    "3 bad.dot": "digraph { a -> ",
    "10 last.txt": "x y\ny z",
}


@pytest.fixture
def folder():
    folder = Path("week 3").absolute()
    (folder / "inner").mkdir(parents=True)
    for name, text in (FILES | {".hidden": "a b"}).items():
        (folder / name).write_text(text)
    return folder


def titles(driver):
    return [[entry.title for entry in topic.entries] for topic in driver.app.screen.shelf.topics]


@pytest.fixture
def launched(monkeypatch):
    """What the command's window shows first."""
    seen = []

    def look(window):
        while window.frame(0.1) or window.app.shell.overlays:
            pass
        seen.append(window.app)

    monkeypatch.setattr(Window, "run", look)
    return seen


def test_a_folder_is_a_gallery_in_the_order_of_its_names(folder):
    driver = Driver().drop(folder)
    assert titles(driver) == [["1 path.txt", "2 maze.txt", "10 last.txt"], ["3 bad.dot"]]
    assert driver.click("close-lesson").app.shell.ui.named("textbook")
    assert titles(driver.click("recent-0").settle())[0][0] == "1 path.txt"


def test_the_remote_goes_through_a_lesson_and_back(folder):
    driver = Driver().drop(folder).press("pagedown", ".").settle()
    seen = []
    for _ in range(200):
        seen.append((driver.opened.title, driver.step))
        driver.press("pagedown").until(lambda: driver.top == "Player")
    assert [title for title, step in seen if not step] == ["1 path.txt", "2 maze.txt", "10 last.txt"]
    assert driver.app.shell.message == "This is the last puzzle of the lesson."
    driver.press("home", "pageup").settle()
    assert (driver.opened.title, driver.opened.state().is_last) == ("2 maze.txt", True)
    assert driver.press("escape").app.shell.ui.focus == "file-2"


def test_a_key_that_is_held_stops_at_the_last_step(folder):
    driver = Driver().drop(folder).click("file-1").settle()
    driver.send(*[pygame.Event(pygame.KEYDOWN, key=pygame.K_RIGHT, mod=0)] * 30)
    assert (driver.settle().opened.title, driver.opened.state().is_last) == ("1 path.txt", True)


def test_the_place_in_a_lesson_outlasts_another_reading_but_not_another_file(folder):
    driver = Driver().drop(folder / "10 last.txt", folder / "1 path.txt", folder / "2 maze.txt")
    driver.click("file-1").settle().click("read-as", "formats", "adjacency").settle()
    assert driver.press("end", "right").settle().opened.title == "1 path.txt"
    assert driver.paste("p q").press("end", "right").settle().opened.title == "Pasted text"


def test_the_command_opens_several_files_in_the_order_given(folder, launched):
    assert main(["maze", "--theme", "dark", str(folder / "1 path.txt"), "textbook"]) == 0
    assert [entry.source.name for entry in launched[0].opener.lesson.entries][::2] == ["maze", "textbook"]
    assert main([str(folder), "--step", "2"]) == 0
    assert (launched[1].opened.title, launched[1].opened.playback.step) == ("1 path.txt", 2)


def test_a_lesson_with_a_missing_file_or_with_none_is_refused(folder, monkeypatch, capsys):
    monkeypatch.setattr("visualizer.app.window._READING_SECONDS", 60)
    assert (main(["textbook", "nowhere.txt"]), main([str(folder / "inner")])) == (2, 2)
    missing, empty = capsys.readouterr().err.splitlines()
    assert missing.startswith("nowhere.txt: there is no such file")
    assert "no file in this folder" in empty


def test_the_remote_reaches_every_bundled_puzzle_with_its_card_in_full_sight():
    driver = Driver(size=(1024, 600))
    ui, reached = driver.app.shell.ui, {}
    for _ in bundled_puzzles():
        driver.press("pagedown")
        reached[ui.focus] = round(ui.named(ui.focus).box.h)
    assert set(reached) == set(bundled_puzzles())
    assert len(set(reached.values())) == 1


def test_the_contents_the_wheel_and_the_scrollbar_bring_a_topic_into_sight():
    driver = Driver()
    ui, topics = driver.app.shell.ui, driver.app.screen.shelf.topics
    last = topics[-1].entries[0].name
    assert not ui.named(last)
    assert driver.click(f"topic-{len(topics)}").app.shell.ui.named(last)
    driver.hover(last).send(*[pygame.Event(pygame.MOUSEWHEEL, y=5)] * 20)
    assert ui.named("textbook")
    assert driver.drag("scrollbar", (1270, 900)).app.shell.ui.named(last)
