"""The "Read as" menu, the line of notes, and the ways forward from a refusal."""

import re
from pathlib import Path

import pytest

import visualizer
from tests.app.driver import Driver
from visualizer import i18n
from visualizer.app.parts.reading import reading_of
from visualizer.app.puzzle_source import PuzzleSource
from visualizer.errors import PuzzleError
from visualizer.ui.dialog import sentence

TRIANGLE_AND_PAIR = "a b\nb c\nc a\nx y"
ORANGES = "[[2,1,1],[1,1,0],[0,1,1]]"


def pasted(text):
    return Driver().paste(text)


def answer(driver):
    return visualizer.solve(driver.settle().opened.puzzle)


def names(driver):
    return [control.name for control in driver.app.shell.ui.controls]


@pytest.mark.parametrize(
    ("source", "control", "options"),
    [
        ("textbook", "task-components", {"task": "components"}),
        ("textbook", "task-bipartite", {"task": "bipartite"}),
        ("textbook", "order-descending", {"order": "descending"}),
        ("metro", "stop_at_goal-true", {"stop_at_goal": True}),
        ("maze", "task-distances", {"task": "distances"}),
        ("maze", "moves-knight", {"moves": "knight"}),
        ("flood", "moves-octile", {"moves": "octile"}),
    ],
)
def test_a_choice_in_the_menu_is_the_option_of_the_command(source, control, options):
    driver = Driver(source).click("read-as", control).settle()
    assert driver.opened.puzzle == visualizer.load(source, **options) != visualizer.load(source)
    assert driver.press("ctrl+z").opened.puzzle == visualizer.load(source)


def test_starts_and_the_goal_are_typed():
    driver = Driver("textbook").click("read-as", "choose-start").answer("nowhere")
    assert "no vertex" in driver.app.shell.top.refusal
    driver.answer("1").click("read-as", "choose-add_start").answer("8").click("read-as", "choose-goal")
    assert answer(driver.answer("4"))["path"] == ["8", "4"]
    assert answer(driver)["starts"] == ["1", "8"]
    assert "goal" not in answer(driver.click("read-as", "no-goal"))


def test_a_note_is_one_click_from_the_other_reading():
    driver = pasted(TRIANGLE_AND_PAIR)
    assert "undirected" in str(driver.opened.notes[0].message)
    assert answer(driver.click("with-directed-true"))["distance"]["c"] == 2
    assert "notes" not in names(driver)


def test_a_note_goes_when_the_menu_settles_it_but_not_when_the_start_changes():
    driver = pasted(TRIANGLE_AND_PAIR).click("read-as", "choose-start").answer("b")
    assert "notes" in names(driver)
    assert "notes" not in names(driver.click("read-as", "directed-false"))
    assert "notes" in names(driver.press("ctrl+z"))


def test_a_hidden_note_gives_back_its_room_and_stays_in_the_menu():
    driver = pasted(TRIANGLE_AND_PAIR)
    before = driver.opened.view.box
    assert driver.click("hide-notes").opened.view.box.y < before.y
    assert answer(driver.click("read-as", "about", "with-directed-true"))["directed"]


def test_a_refused_grid_is_read_once_its_characters_are_explained():
    driver = pasted("?~~~?\n?~?~c\n?~~~?")
    assert driver.top == "BadFile"
    driver.click("characters", "wall-?", "floor-~", "start-c", "ok").settle()
    assert (driver.top, answer(driver)["length"]) == ("Player", 5)


def test_the_menu_lists_the_characters_and_a_task_outlasts_a_change_of_role():
    driver = pasted("11000\n11000\n00100\n00011").click("cancel", "read-as", "task-components").settle()
    assert answer(driver)["components"] == 2
    driver.click("read-as", "character-1", "floor-1", "wall-0", "ok")
    assert answer(driver)["components"] == 3


@pytest.mark.parametrize(
    ("key", "kind", "rows"), [("1", "graph", None), ("2", "maze", "##."), ("3", "maze", "..#")]
)
def test_the_plausible_readings_of_a_square_are_pictures_to_choose_from(key, kind, rows):
    driver = pasted("1 1 0\n0 1 0\n0 1 1")
    assert names(driver) == ["reading-1", "reading-2", "reading-3", "cancel"]
    puzzle = driver.press(key).settle().opened.puzzle
    assert (puzzle.kind, getattr(puzzle, "rows", [None])[0], driver.top) == (kind, rows, "Player")


def test_rotting_oranges_is_answered_with_the_mouse():
    driver = pasted(ORANGES)
    driver.click("characters", "wall-0", "floor-1", "start-2", "ok")
    assert answer(driver)["length"] == 4


def test_a_grid_of_many_characters_has_pages():
    Path("letters.txt").write_text("abcde\nfghij")
    driver = Driver()
    driver.app.opener.open(PuzzleSource("letters.txt").read_with(wall=""))
    driver.settle().click("read-as", "characters", "wall-b", "floor-g", "more", "goal-h", "ok")
    assert answer(driver)["path"] == [[1, 1], [2, 1], [2, 2], [2, 3]]


def test_a_thin_wall_maze_stays_one_when_a_mark_gets_a_role():
    driver = pasted("+--+--+\n|S  K |\n+--+--+").click("read-as", "character-K", "goal-K", "ok").settle()
    assert reading_of(driver.opened).startswith("thin-wall maze")
    assert len(answer(driver)["path"]) == 2


@pytest.mark.parametrize("language", i18n.languages())
def test_the_window_names_no_option(language):
    i18n.set_language(language)
    for source, options in [
        ("maze", {"directed": True}),
        ("big-drop", {"task": "components"}),
        ("textbook", {"wall": "#"}),
        ("no such file anywhere", {}),
    ]:
        with pytest.raises(PuzzleError) as refusal:
            visualizer.load(source, **options)
        assert re.search("--|bfsviz list", str(refusal.value))
        assert not re.search("--|bfsviz list", sentence(refusal.value.message))
