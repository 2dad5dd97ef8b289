import json
import os
import sys
from pathlib import Path

import pytest

import visualizer
from tests.app.driver import Driver
from visualizer import i18n
from visualizer.app.parts.reading import reading_of
from visualizer.ui import files
from visualizer.ui.settings import settings_path


def written(text, name="graph.txt"):
    path = Path(name).absolute()
    before = path.stat().st_mtime_ns if path.exists() else 0
    path.write_text(text, "utf-8")
    os.utime(path, ns=(before + 10**9,) * 2)  # a file system's clock may be too coarse to tell
    return path


def test_a_dropped_file_opens_says_how_it_was_read_and_becomes_recent():
    driver = Driver().drop(written("a b\nb c"))
    assert reading_of(driver.opened) == "edge list, undirected, 3 vertices, 2 edges"
    assert Driver().click("recent-0").settle().opened.puzzle.names == ("a", "b", "c")


def test_pasted_text_or_a_pasted_path_opens():
    driver = Driver().paste("graph = [[1,2],[0,2],[0,1]]")
    assert driver.opened.puzzle.size == 3
    assert driver.paste(written("S.\n#G").as_uri()).opened.puzzle.kind == "maze"


def test_the_open_dialog_gives_its_file(monkeypatch):
    answer = json.dumps(str(written("学校,医院")))
    monkeypatch.setattr(files, "DIALOG_COMMAND", [sys.executable, "-c", f"print({answer!r})"])
    driver = Driver().press("ctrl+o")
    driver.until(lambda: driver.opened)
    assert driver.opened.puzzle.names == ("学校", "医院")


def test_a_path_is_typed_where_there_is_no_tkinter(monkeypatch):
    monkeypatch.setattr(files, "DIALOG_COMMAND", [sys.executable, "-c", "raise ImportError"])
    driver = Driver().click("open")
    driver.until(lambda: driver.top == "Prompt")
    assert driver.answer(written("a b").name).settle().opened.puzzle.size == 2


def test_a_bad_file_is_shown_with_its_place_and_the_open_puzzle_stays():
    driver = Driver("textbook").press("right").drop(written("3 3 3 3\naaa\nbaa\nbba"))
    error = driver.app.shell.top.error
    assert (error.line, error.column, error.excerpt) == (3, 3, "baa")
    assert (driver.press("escape").top, driver.opened.title, driver.step) == ("Player", "Textbook graph", 1)


def test_read_as_changes_the_direction_and_the_format():
    driver = Driver(written("1 2\n2 3\n3 1"))
    assert visualizer.solve(driver.click("read-as", "directed-true").opened.puzzle)["distance"]["3"] == 2
    driver.click("read-as", "formats", "adjacency").settle()
    assert reading_of(driver.opened).startswith("adjacency list, directed")


def test_each_case_of_a_file_can_be_picked():
    driver = Driver(written("2 2 2 1\naa\na\n3 3 3 3\naaa\nba\nbba\n3 3 3 3\naaa\nEa\naab"))
    assert visualizer.solve(driver.click("next-case").settle().opened.puzzle)["total"] == 8
    assert visualizer.solve(driver.click("case").answer("3").settle().opened.puzzle)["total"] == 0


def test_a_file_saved_elsewhere_is_read_again_unless_it_is_bad():
    driver = Driver(written("a b")).press("right")
    written("a b\nb c")
    driver.until(lambda: driver.opened.puzzle.size == 3)
    assert driver.step == 1
    written("digraph { a -> ")
    driver.until(lambda: driver.top == "BadFile")
    assert driver.opened.puzzle.size == 3
    written("a b\nb c\nc d")
    driver.until(lambda: driver.top == "Player")
    assert driver.opened.puzzle.size == 4


def test_theme_language_and_text_size_change_at_once_and_are_remembered():
    driver = Driver().click("view", "dark", "zh", "text-1.15")
    assert i18n.tr("Open") != "Open"
    assert driver.app.shell.surface.get_at((1, 1))[:3] == driver.app.shell.theme.background
    again = Driver().app.shell.settings
    assert (again.theme, again.language, again.text_size) == ("dark", "zh", 1.15)


@pytest.mark.parametrize(
    "damage",
    [b"{", b"[]", b"\xff\xfe\x00", b'{"theme": [], "text_size": 9, "recent": [1], "window_size": "x"}'],
)
def test_damaged_settings_give_the_defaults(damage):
    settings_path().parent.mkdir()
    settings_path().write_bytes(damage)
    app = Driver().app
    assert (
        app.shell.settings.theme,
        app.shell.settings.text_size,
        app.shell.settings.window_size,
    ) == ("light", 1, (1280, 720))


def test_settings_that_cannot_be_written_stop_nothing():
    settings_path().parent.write_text("a file where the folder should be")
    assert Driver().click("view", "dark").app.shell.settings.theme == "dark"


def test_settings_of_format_1_open_whole_and_unknown_keys_are_kept():
    stored = {"format": 1, "theme": "print", "language": "zh", "text_size": 1.3, "window_size": [1400, 800]}
    settings_path().parent.mkdir()
    settings_path().write_text(json.dumps(stored | {"later": 1}))
    settings = Driver().app.shell.settings
    assert (settings.theme, settings.language, settings.text_size) == ("print", "zh", 1.3)
    assert settings.window_size == (1400, 800)
    settings.remember(theme="dark")
    assert json.loads(settings_path().read_text())["later"] == 1


def test_a_clicked_start_and_a_direction_outlast_a_reload_unless_undone():
    driver = Driver(written("a b\nb c"))
    driver.click(driver.spot("b")).click("start-here", "read-as", "directed-true").press("ctrl+z")
    written("x a\na b\nb c")
    driver.until(lambda: driver.opened.puzzle.size == 4)
    answer = visualizer.solve(driver.opened.puzzle)
    assert (answer["start"], answer["directed"]) == ("b", False)


def test_of_two_equal_readings_the_user_picks_one():
    driver = Driver().paste("a,b,friend\nb,c,enemy")
    assert driver.click("reading-2").settle().opened.puzzle.size == 5


def test_a_drop_closes_a_menu_that_was_about_the_last_puzzle():
    assert Driver("textbook").press("c").drop(written("a b")).top == "Player"
