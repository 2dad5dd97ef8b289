"""The input of a watched program, in the window."""

from tests.app.driver import Driver
from tests.checking.watching.test_command import SEARCH
from tests.checking.watching.test_examples import HOPS


def test_a_dropped_class_asks_for_its_example_which_can_be_changed(tmp_path):
    (tmp_path / "mine.py").write_text(HOPS)
    driver = Driver().drop(tmp_path / "mine.py").click("run").settle()
    assert driver.top == "Prompt"
    assert driver.answer("links = [[1").settle().top == "Prompt"
    driver.answer("Input: links = [[1],[2],[]], k = 1 Output: 2").settle()
    assert driver.app.screen.chapter.trace.returned == "2"
    driver.click("run", "run-example").answer("links = [[1],[2],[]], k = 2").settle()
    assert driver.app.screen.chapter.trace.returned == "3"


def test_a_program_that_writes_its_input_runs_once(tmp_path):
    given = tmp_path / "input.txt"
    given.write_text("A\n")
    (tmp_path / "mine.py").write_text(SEARCH + 'bfs(input())\nprint("ran", file=open("input.txt", "a"))')
    driver = Driver().drop(given, tmp_path / "mine.py").click("run").settle()
    for _ in range(4):
        driver.app.screen.watcher.tick(1)
        driver.settle()
    assert given.read_text() == "A\nran\n"
    given.write_text("E\n")
    driver.until(lambda: driver.app.screen.chapter.search.order[0] == "E")
