"""The window on a program beside a reference."""

import pytest

import visualizer.app
from tests.app.driver import Driver
from tests.checking.test_reference import NEVER_UP, RIGHT, SAMPLE
from tests.checking.watching import test_divergence as programs
from visualizer.cli import main


@pytest.fixture
def window(tmp_path, monkeypatch):
    def start(command, mine, right, text):
        driver = Driver()
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(visualizer.app, "launch", driver.app.start_watching)
        for name, content in (("mine.py", mine), ("right.py", right), ("input.txt", text)):
            (tmp_path / name).write_text(content)
        main([*command.split(), "--against", "right.py"])
        return driver.settle()

    return start


def test_playing_stops_at_the_node_that_is_turned_away_and_the_end_has_both_answers(window):
    driver = window("check mine.py --sample input.txt --show", NEVER_UP, RIGHT, SAMPLE)
    screen = driver.app.screen
    driver.press("space")
    driver.until(lambda: not screen.playback.playing)
    reference, own = screen.lanes()
    assert (reference.heading.text, own.heading.text) == ("The reference", "Your program")
    assert screen.banner().is_lit and "reaches 0,2 in 4 moves" in screen.banner().text
    assert len(reference.scene.path) == 5
    driver.press("end")
    assert screen.words(screen.playback.step)[1] == "The reference's answer is “10”, and yours is “6”."


def test_programs_of_different_styles_keep_to_one_level(window):
    other = programs.FROM_ONE_COLUMN_FIRST
    driver = window("watch mine.py input.txt", programs.PLAIN, other, programs.OPEN_GRID)
    for level in range(5):
        driver.press("right")
        states = [lane.scene.state for lane in driver.app.screen.lanes()]
        assert [state.d(state.u) for state in states] == [level, level]


def test_a_reference_with_no_search_leaves_the_program_alone(window):
    screen = window("watch mine.py input.txt", RIGHT, "print(1)", SAMPLE).app.screen
    assert len(screen.lanes()) == 1 and "0 in the reference" in screen.banner().text
