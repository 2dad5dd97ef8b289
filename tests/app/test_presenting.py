"""A lecture in full screen, with a remote that has PageUp, PageDown and a button that sends "." or B."""

from pathlib import Path

import visualizer
from tests.app.driver import Driver


def test_the_remote_stops_at_a_pinned_note_whatever_the_stride():
    driver = Driver("textbook").click("stride", "stride-dequeue")
    events = list(visualizer.events(visualizer.load("textbook")))
    dequeues = {event.step for event in events if event.kind == "dequeue"}
    notes = set(driver.opened.playback.track.notes)
    assert notes - dequeues
    stops = sorted(dequeues | notes)
    assert [driver.press("pagedown").step for _ in stops] == stops
    assert [driver.press("pageup").step for _ in stops] == [*stops[-2::-1], 0]


def test_the_remote_answers_the_question_about_unsaved_work():
    Path("mine.toml").write_text('kind = "graph"\nedges = [["a", "b"]]\n')
    driver = Driver("mine.toml").press("right", "n").answer("Look").press("escape")
    driver.press("pagedown", ".", "pagedown", ".")
    assert (driver.top, driver.opened.unsaved) == ("Gallery", True)
    driver.press("pagedown", ".", "b").settle()
    assert (driver.opened.title, "Look" in Path("mine.toml").read_text()) == ("Textbook graph", True)
    driver.press("right", "n").answer("Other").press("escape", "pagedown", ".", "pageup", ".").settle()
    assert (driver.top, driver.opened.unsaved) == ("Player", False)


def test_only_a_menu_that_a_key_opens_has_its_first_item_selected():
    driver = Driver("textbook")
    assert not driver.click("compare").app.shell.ui.focus
    assert driver.press("escape", "c", "enter").top == "CompareScreen"


def test_the_controls_of_compare_fade_in_full_screen():
    driver = Driver("textbook").press("c", "enter", "f11")
    driver.wait(5)
    assert not any(map(driver.app.shell.ui.named, ["play", "back", "view", "zoom-in"]))
    assert driver.hover((500, 300)).click("more", "back").top == "Player"
