"""Exports from the window show what the window shows."""

import pickle
import re
import time
from pathlib import Path

import pytest

import visualizer
from tests.app.driver import Driver
from tests.checking.watching.programs import WRONG
from tests.export.reading import pages
from visualizer.app import Launch
from visualizer.app.overlays import exporting
from visualizer.checking.watching.request import Request
from visualizer.checking.watching.run import watch
from visualizer.export import BackgroundExport, export
from visualizer.teaching.homework import sheets


class ExportAtOnce:
    """In place of the child process, which is slow to start."""

    done, progress, error = True, 1, None

    def __init__(self, request):
        self.notes = list(map(str, export(pickle.loads(pickle.dumps(request)))))


def finished_in_a_child(request):
    job = BackgroundExport(request)
    while not job.done:
        time.sleep(0.05)
    return job


@pytest.fixture(autouse=True)
def without_a_child_process(monkeypatch):
    monkeypatch.setattr(exporting, "BackgroundExport", ExportAtOnce)


def test_slides_follow_the_stride_the_panels_and_the_variant():
    driver = Driver("tree").press("l")
    driver.app.shell.preferences.toggle_panel("queue")
    driver.opened.playback.stride = "level"
    driver.click("export", "slides").answer("a")
    _, *slides, _ = pages(Path("a.pdf"))
    assert len(slides) < 10
    assert "level1" in slides[1]
    assert "←front" not in slides[1]


def test_a_figure_is_of_the_step_on_show():
    Driver("textbook").press("right").click("export", "figure-pdf").answer("a")
    (page,) = pages(Path("a.pdf"))
    assert page.count("d=∞") == 7


def test_a_comparison_is_exported_from_its_own_screen():
    Driver("detour").click("compare", "stack").click("compare", "svg").answer("a")
    assert {"Right", "Wrong"} <= set(re.findall(">([^<]+)</text>", Path("a.svg").read_text("utf-8")))


def test_a_worksheets_key_has_its_own_file_which_is_not_overwritten_unasked():
    Path("a-key.pdf").write_text("old")
    driver = Driver("textbook").click("export", "worksheet").answer("a")
    assert not Path("a.pdf").exists()
    driver.click("overwrite")
    assert "Answerkey" not in "".join(pages(Path("a.pdf")))
    assert "Answerkey" in pages(Path("a-key.pdf"))[0]


def test_the_seed_on_a_key_opens_its_puzzle_in_the_quiz():
    driver = Driver().click("quiz", "homework", "maze")
    driver.click("count").press("ctrl+a").type("2").click("seed").press("ctrl+a").type("5")
    driver.click("ok").answer("class")
    assert len(pages(Path("class-key.pdf"))) == 2
    number = re.findall(r"seed(\d+)", "".join(pages(Path("class-key.pdf"))))[-1]
    driver.click("quiz", "maze").click("seed").press("ctrl+a").type(number).click("ok").settle()
    *_, second = sheets("maze", "easy", 2, seed=5)
    assert "Quiz" in driver.top
    assert list(visualizer.events(driver.opened.puzzle)) == list(visualizer.events(second.puzzle))


@pytest.mark.parametrize("is_comparing", [False, True])
def test_a_watched_program_is_exported_with_its_own_code(monkeypatch, is_comparing):
    monkeypatch.setattr(exporting, "BackgroundExport", finished_in_a_child)
    Path("mine.py").write_text(WRONG["stack"].source, "utf-8")
    request, driver = Request(Path("mine.py")), Driver()
    driver.app.start_watching(Launch(watched=watch(request), request=request))
    driver.settle().press(*["c"] * is_comparing).click("export", "slides").answer("a")
    _, *slides, _ = pages(Path("a.pdf"))
    assert all("q.pop()" in slide and ("Yourprogram" in slide) == is_comparing for slide in slides)
    assert [match[1] for slide in slides if (match := re.search("(.)istakenfrom“q”", slide))] == list("ACDEB")
