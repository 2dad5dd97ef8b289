"""No way of ending the program, exporting or using two windows loses anything."""

import shutil
import signal
import subprocess
import sys
import tracemalloc
from dataclasses import replace
from pathlib import Path

import pytest

import visualizer
from tests.app.driver import Driver
from visualizer.app import open_puzzle
from visualizer.ui.settings import Settings, settings_path

TEXT = '# Lesson 3\nkind = "graph"\nedges = [["a", "b"], ["b", "c"]]\n'

# The real loop, in which a title is typed before the program says that it is ready.
PROGRAM = """
import signal, sys, pygame
from visualizer.cli import main
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)  # the tests may run under nohup
def key(code):
    return [pygame.Event(kind, key=code, mod=0) for kind in (pygame.KEYDOWN, pygame.KEYUP)]
def frames():
    yield from [[]] * 30
    yield key(pygame.K_RIGHT) + key(pygame.K_n) + [pygame.Event(pygame.TEXTINPUT, text="Typed")]
    print("ready", flush=True)
    while True:
        yield []
pygame.event.get = frames().__next__
sys.exit(main(["mine.toml"]))
"""


@pytest.fixture
def mine():
    path = Path("mine.toml").absolute()
    path.write_text(TEXT)
    return path


def copies():
    return list(settings_path().parent.glob("recovery/*.toml"))


def changed(path):
    driver = Driver(path).press("e").click("texts").answer("Changed")
    driver.until(copies)
    return driver


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these signals to one process")
@pytest.mark.parametrize("names", [["SIGINT", "SIGINT"], ["SIGHUP"], ["SIGTERM"]])
def test_a_signal_leaves_a_copy_that_the_gallery_offers(mine, names):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", PROGRAM], **pipes) as program:
        try:
            assert program.stdout.readline() == "ready\n"
            for name in names[:-1]:
                program.send_signal(getattr(signal, name))
                assert "Answer in the window" in program.stderr.readline()
            program.send_signal(getattr(signal, names[-1]))
            assert program.wait(60) == 128 + getattr(signal, names[-1])
            assert "The gallery offers it" in program.stderr.read()
        finally:
            program.kill()
    assert mine.read_text() == TEXT
    assert Driver().click("recover-0").settle().opened.puzzle.pauses[0].note == "Typed"


def test_ctrl_c_asks_about_unsaved_work_and_else_ends_at_once(mine):
    driver = changed(mine)
    driver.app.interrupt()
    driver.wait(0)
    driver.click("cancel").press("ctrl+s").settle()
    driver.app.interrupt()
    with pytest.raises(KeyboardInterrupt):
        driver.wait(0)
    assert visualizer.load(mine).title == "Changed"


def crash(path):
    """Change the title in another process, which then ends with no clean-up at all."""
    program = f"""
import os
from pathlib import Path
from tests.app.test_keeping_work import changed
driver = changed(Path({str(path)!r}))
os._exit(0)
"""
    folder = Path(__file__).parents[2]
    subprocess.run([sys.executable, "-c", program], cwd=folder, check=True, timeout=60)


def test_the_gallery_recovers_work_after_a_crash_and_it_saves_to_its_own_file(mine):
    crash(mine)
    driver = Driver().click("recover-0").settle()
    assert (driver.opened.title, driver.opened.unsaved, len(copies())) == ("Changed", True, 1)
    driver.press("ctrl+s").settle()
    assert mine.read_text() == TEXT + 'title = "Changed"\n'
    assert not list(settings_path().parent.glob("recovery/*"))


def test_opening_a_file_offers_its_copy_until_that_is_recovered_or_discarded(mine):
    crash(mine)
    assert Driver(shutil.copy(mine, "other.toml")).top == "Player"
    assert Driver("mine.toml").click("cancel").opened.title == "mine.toml"
    driver = Driver("mine.toml").click("recover").settle()
    assert (driver.opened.title, driver.opened.own_path, driver.top) == ("Changed", mine, "Player")
    driver.press("ctrl+q").click("discard").app.end()

    crash(mine)
    assert Driver("mine.toml").click("discard").opened.title == "mine.toml"
    assert (copies(), mine.read_text()) == ([], TEXT)


def test_recovered_work_does_not_replace_a_file_that_has_changed_since_the_crash(mine):
    crash(mine)
    mine.write_text(TEXT + "# Later\n")
    driver = Driver(mine).click("recover").settle().press("ctrl+s").settle()
    assert "Another program has changed" in driver.app.shell.top.text
    assert mine.read_text() == TEXT + "# Later\n"


def test_recovered_work_from_another_format_is_saved_beside_its_file():
    edges = Path("edges.txt").absolute()
    edges.write_text("a b")
    crash(edges)
    Driver(edges).click("recover").settle().press("ctrl+s").press("enter").settle()
    assert (edges.read_text(), visualizer.load("edges.toml").title) == ("a b", "Changed")


@pytest.mark.parametrize("origin", [None, "{", '{"path": 3}'])
def test_a_copy_that_names_no_file_is_saved_under_a_new_name(origin):
    copy = settings_path().with_name("recovery") / "Week 3.0a1b2c3d.toml"
    copy.parent.mkdir(parents=True)
    copy.write_text(TEXT)
    if origin:
        copy.with_suffix(".json").write_text(origin)
    Driver().click("recover-0").settle().press("ctrl+s").answer("found").settle()
    assert (Path("found.toml").read_text(), copies()) == (TEXT, [])


def test_work_that_another_window_has_open_is_not_offered(mine):
    first = changed(mine)
    assert not Driver().app.shell.ui.named("recover-0")
    assert Driver(mine).top == "Player"
    assert first.opened.unsaved and copies()


def test_only_one_of_two_windows_recovers_a_copy(mine):
    crash(mine)
    first, second = Driver(), Driver()
    assert first.click("recover-0").settle().opened.title == "Changed"
    assert second.click("recover-0").settle().opened is None


def test_work_that_is_discarded_leaves_no_copy(mine):
    driver = changed(mine)
    assert not driver.press("e", "escape").app.shell.ui.named("recover-0")
    driver.press("ctrl+q").click("discard").app.end()
    assert not copies()


def test_closing_asks_when_the_open_file_has_been_deleted(mine):
    driver = Driver(mine)
    mine.unlink()
    assert driver.press("ctrl+q").app.running
    assert not driver.click("save").settle().app.running
    assert mine.read_text() == TEXT


def test_an_export_does_not_replace_the_open_file():
    Path("g.csv").write_bytes(b"a,b\r\n")
    for driver in (Driver("g.csv"), Driver().paste("a,b\n")):
        assert "own file" in driver.click("export", "whole-search", "csv").answer("./g").app.shell.top.text
        driver.click("rename").answer(f"other-{id(driver)}").settle()
        assert Path(f"other-{id(driver)}.csv").exists()
    assert Path("g.csv").read_text() == "a,b\n"


def test_an_export_does_not_replace_the_file_on_standard_input():
    Path("g.csv").write_text("a,b\n")
    command = [sys.executable, "-m", "visualizer", "export", "-", "-o", "g.csv"]
    with open("g.csv") as file:
        ran = subprocess.run(command, stdin=file, capture_output=True, text=True, timeout=60)
    assert (ran.returncode, Path("g.csv").read_text()) == (2, "a,b\n")
    assert "own file" in ran.stderr


def test_two_windows_keep_the_settings_and_recent_files_of_each_other(mine):
    first, second = Driver(), Driver()
    other = shutil.copy(mine, mine.with_name("other.toml"))
    first.drop(mine).click("view", "dark")
    second.drop(other).click("view", "text-1.15")
    settings = Settings()
    assert (settings.theme, settings.text_size, settings.recent) == ("dark", 1.15, [str(other), str(mine)])


def test_settings_written_by_version_1_open_whole():
    shutil.copytree(Path(__file__).with_name("format-1"), settings_path().parent)
    Settings().remember(later=1)
    settings = Settings()
    assert (settings.theme, settings.language, settings.text_size) == ("dark", "zh", 1.15)
    assert settings.window_size == (1400, 800)
    assert settings.recent == ["/lessons/迷宫.txt", "/lessons/week 3.toml"]


def test_undo_holds_no_more_memory_than_its_limit(monkeypatch):
    monkeypatch.setattr(open_puzzle, "MOST_UNDO_BYTES", 1_000_000)
    Path("path.txt").write_text("\n".join(f"{n} {n + 1}" for n in range(1000)))
    opened = Driver("path.txt").opened
    tracemalloc.start()
    try:
        for edit in range(30):  # each takes about 150 kB
            positions = {node: (node + 0.5, edit + node / 2) for node in range(1001)}
            opened.change(replace(opened.puzzle, positions=positions), same_search=True)
        assert tracemalloc.get_traced_memory()[0] < 1.5 * open_puzzle.MOST_UNDO_BYTES
    finally:
        tracemalloc.stop()
    opened.undo()
    opened.undo()
    assert opened.puzzle.positions[0] == (0.5, 27)
