"""What Save keeps, what it does when it cannot write the puzzle, and reloading beside a writer."""

import tomllib
from pathlib import Path

import pytest

import visualizer
from tests.app.driver import Driver
from visualizer import limits
from visualizer.formats.writing import SAVE_FORMATS

MINE = '# Lesson 3\nkind = "graph"\nedges = [["A", "B"], ["B", "C"]]\n'


@pytest.fixture
def edited():
    Path("mine.toml").write_text(MINE)
    return Driver("mine.toml").press("e").click("directed").settle()


def break_toml(monkeypatch, **parts):
    monkeypatch.setitem(SAVE_FORMATS, "toml", SAVE_FORMATS["toml"]._replace(**parts))


def test_a_save_that_reads_back_wrong_replaces_nothing(edited, monkeypatch):
    break_toml(monkeypatch, rewrite=lambda *_: MINE)
    monkeypatch.setattr(type(SAVE_FORMATS["toml"]), "write", lambda *_: MINE)
    assert "different puzzle" in edited.press("ctrl+s").settle().app.shell.top.text
    assert (Path("mine.toml").read_text(), edited.opened.unsaved) == (MINE, True)


def test_it_asks_before_it_drops_the_comments(edited, monkeypatch):
    break_toml(monkeypatch, rewrite=lambda *_: "edges = [")
    assert "comments" in edited.press("ctrl+s").settle().app.shell.top.title
    assert Path("mine.toml").read_text() == MINE
    edited.press("enter").settle()
    assert visualizer.solve(visualizer.load("mine.toml"))["directed"]
    assert not edited.opened.unsaved


def test_a_file_past_the_limit_is_not_written_and_a_format_that_fits_is_offered(edited, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 40)
    assert "past the limit" in edited.press("ctrl+s").settle().app.shell.top.text
    assert Path("mine.toml").read_text() == MINE
    assert not edited.app.shell.ui.named("dot")
    edited.click("judge").click("proceed").answer("small").settle()
    assert visualizer.solve(visualizer.load("small.txt"))["distance"] == {"1": 0, "2": 1, "3": 2}


def test_the_old_file_is_whole_until_the_new_one_takes_its_place(edited, monkeypatch):
    seen = []
    monkeypatch.setattr("os.fsync", lambda _: seen.append(Path("mine.toml").read_text()))
    edited.press("ctrl+s").settle()
    assert seen[0] == MINE != Path("mine.toml").read_text()


def test_a_file_is_not_read_again_while_another_program_is_still_writing_it():
    path = Path("edges.txt")
    path.write_text("0 1\n")
    driver = Driver(path)
    for last in range(2, 8):
        with path.open("a") as file:
            file.write(f"0 {last}\n")
        driver.send(seconds=5)  # one look at the file
        assert (driver.top, driver.opened.puzzle.size) == ("Player", 2)
    driver.until(lambda: driver.opened.puzzle.size == 8)


WEIGHTED = """\
kind = "graph"
teacher = "unknown key"
edges = [
    ["A", "B", 2.50],  # the bridge
    ["B", "C", 7],
    ["C", "D", nan],
]

[vertices]
B = [1, 0]  # in the middle

[[pause]]
event = "dequeue"
node = "B"
note = "Look."
minutes = 3
"""


@pytest.fixture
def weighted():
    Path("mine.toml").write_text(WEIGHTED)
    return Driver("mine.toml").press("e").settle()


def saved(driver):
    assert not driver.press("ctrl+s").settle().opened.unsaved
    return Path("mine.toml").read_text()


def test_undo_and_save_give_the_file_back_all_that_it_had(weighted):
    without_b = saved(weighted.click(weighted.spot("B"), "delete"))
    assert '"B"' not in without_b
    without_d = saved(weighted.click(weighted.spot("D"), "delete"))
    assert saved(weighted.press("ctrl+z")) == without_b
    assert saved(weighted.press("ctrl+z")) == WEIGHTED
    assert saved(weighted.press("ctrl+y", "ctrl+y")) == without_d


def test_a_weight_stays_with_its_own_edge(weighted):
    for old, new in ("AX", "BY"):
        weighted.click(weighted.spot(old), "rename").answer(new)
    weighted.click(weighted.spot("D"), "delete").click(weighted.spot("C"), "join").answer("X")
    assert tomllib.loads(saved(weighted))["edges"] == [["X", "Y", 2.5], ["Y", "C", 7], ["C", "X"]]


def test_another_format_is_said_to_lose_the_weights(weighted):
    assert "weights" in weighted.click("save-as", "dot").app.shell.top.text
    weighted.click("proceed").answer("out").settle()
    assert visualizer.load("out.dot").size == 4
