"""Several starts, components and other moves, in the window."""

import tomllib

import pytest

import visualizer
from tests.app.driver import Driver


def test_a_start_is_added_from_the_why_card():
    driver = Driver("textbook")
    driver.click(driver.spot("8"), "add-start").settle()
    assert visualizer.solve(driver.opened.puzzle)["starts"] == ["2", "8"]


def test_a_goal_is_not_offered_where_it_would_be_ignored():
    driver = Driver("islands")
    driver.click(driver.spot("1,1"))
    assert driver.app.shell.ui.named("start-here")
    assert not driver.app.shell.ui.named("goal-here")


def test_the_editor_paints_and_erases_starts_and_saves_the_task(tmp_path):
    path = tmp_path / "maze.toml"
    path.write_text('kind = "maze"\n# mine\ndiagonal = true\nmap = """\n..S\n.#.\n...\n"""\n')
    driver = Driver(path).press("e").settle().click("brush-add-start")
    driver.click(driver.spot("1,1"), driver.spot("3,3")).click(driver.spot("1,3"), button=3)
    driver.click("knight", "distances").press("ctrl+s").settle()
    assert "# mine" in path.read_text()
    assert tomllib.loads(path.read_text()) == {
        "format": 2,
        "kind": "maze",
        "moves": "knight",
        "task": "distances",
        "map": "S..\n.#.\n..S\n",
    }


@pytest.mark.parametrize("keys", ["end", "space", "q", "e", "] [", "c"])
def test_a_grid_with_no_open_cell_has_no_component_to_show(tmp_path, keys):
    path = tmp_path / "sea.toml"
    path.write_text('format = 2\nkind = "maze"\ntask = "components"\nmap = """\n##\n##\n"""\n')
    driver = Driver(path).press(*keys.split()).settle()
    assert driver.opened.recording.steps == 0


def test_depth_first_search_is_shown_as_a_contrast():
    driver = Driver("textbook").click("compare", "depth-first").settle().press("end")
    assert driver.app.screen.comparison.headings == ("Breadth-first", "Depth-first")
    assert not driver.app.shell.ui.named("example")
