"""Exports from the window show what the window shows."""

import pickle
import re
import time
from functools import cache
from pathlib import Path
from random import Random
from threading import Lock

import pytest

import visualizer
from tests.app.driver import Driver
from tests.checking.watching.programs import WRONG
from tests.export.reading import pages, rows
from visualizer.app import Launch
from visualizer.app.overlays import exporting
from visualizer.checking.watching.request import WatchRequest
from visualizer.checking.watching.run import watch
from visualizer.export import BackgroundExport, ExportRequest, export
from visualizer.model.mistakes import comparisons_by_name
from visualizer.teaching.comparison import ComparedRun
from visualizer.teaching.exercises import sheets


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
    driver.app.shell.settings.toggle_panel("queue")
    driver.opened.playback.stride = "level"
    driver.click("export", "whole-search", "slides").answer("a")
    _, *slides, _ = pages(Path("a.pdf"))
    assert len(slides) < 10
    assert "level1" in slides[1]
    assert "←front" not in slides[1]


def test_a_figure_is_of_the_step_on_show():
    Driver("textbook").press("right").click("export", "this-step", "figure-pdf").answer("a")
    (page,) = pages(Path("a.pdf"))
    assert page.count("d=∞") == 7


def test_a_series_has_a_panel_for_each_level_whatever_the_stride():
    Driver("textbook").click("export", "whole-search", "series").answer("a")
    (page,) = pages(Path("a.pdf"))
    assert "(d)" in page
    assert "(h)" not in page


def test_a_comparison_is_exported_from_its_own_screen():
    Driver("detour").click("compare", "stack").click("export", "this-step", "svg").answer("a")
    assert {"Right", "Wrong"} <= set(re.findall(">([^<]+)</text>", Path("a.svg").read_text("utf-8")))


def test_a_worksheets_key_has_its_own_file_which_is_not_overwritten_unasked():
    Path("a-key.pdf").write_text("old")
    driver = Driver("textbook").click("export", "on-paper", "worksheet").answer("a")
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
    request, driver = WatchRequest(Path("mine.py")), Driver()
    driver.app.start_watching(Launch(watched=watch(request), request=request))
    driver.settle().press(*["c"] * is_comparing).click("export", "whole-search", "slides").answer("a")
    _, *slides, _ = pages(Path("a.pdf"))
    assert all("q.pop()" in slide and ("Yourprogram" in slide) == is_comparing for slide in slides)
    assert [match[1] for slide in slides if (match := re.search("(.)istakenfrom“q”", slide))] == list("ACDEB")


def choose_homework(driver):
    driver.press("escape").click("quiz", "homework").click("count").press("ctrl+a").type("1").click("ok")


@pytest.mark.parametrize(
    ("choose", "existing"),
    [
        (lambda driver: driver.click("export", "whole-search", "csv"), ["a.csv"]),
        (lambda driver: driver.click("export", "on-paper", "worksheet"), ["a-key.pdf"]),
        (lambda driver: driver.click("export", "on-paper", "worksheet"), ["a.pdf", "a-key.pdf"]),
        (choose_homework, ["a-key.pdf"]),
        (choose_homework, ["a.pdf", "a-key.pdf"]),
    ],
)
def test_no_file_is_replaced_until_the_user_has_agreed_to_each(choose, existing):
    def export_and_agree_to(names):
        driver = Driver("textbook")
        choose(driver)
        driver.answer("a")
        for name in names:
            assert name in driver.app.shell.top.text
            driver.click("overwrite")
        return driver.settle()

    for name in existing:
        Path(name).write_text("mine")
    export_and_agree_to(existing[:-1]).press("enter").settle()
    assert {path.name: path.read_bytes() for path in Path().glob("a*")} == dict.fromkeys(existing, b"mine")
    export_and_agree_to(existing)
    assert all(Path(name).read_bytes() != b"mine" for name in existing)


def a_set(word):
    return {(word + letter)[-2:] for letter in "abcde"}


def shuffled(word, dice=Random(0), lock=Lock()):  # noqa: B008
    with lock:
        return {f"add {letter}": (word + letter)[-2:] for letter in dice.sample("abcde", 5)}


def fails(word):
    return [word + "a", word + "b"] if word != "aba" else {}[word]


@pytest.mark.parametrize("rule", [a_set, cache(lambda word: a_set(word)), shuffled, fails])
def test_the_export_of_a_teachers_rule_is_the_search_on_screen(monkeypatch, rule):
    monkeypatch.setattr(exporting, "BackgroundExport", finished_in_a_child)
    driver = Driver()
    driver.app.opener.create(visualizer.explore("a", rule, "ee"), driver.app.play)
    driver.settle().press("right", "n").answer("A note")
    recording, puzzle = driver.opened.recording, driver.opened.puzzle
    on_screen = [puzzle.name(recording.event(step)[1]) for step in range(1, recording.steps + 1)]
    driver.click("export", "whole-search", "csv").answer("a").wait(0)
    heading, *table = rows(Path("a.csv"))
    assert [row[heading.index("node")] for row in table if row[0].isdigit()] == on_screen
    assert (rule is fails) == ("KeyError" in getattr(driver.app.shell.top, "text", ""))


def add_or_triple(n):
    yield n + 1
    tripled = n * 3
    yield tripled


@pytest.mark.parametrize("mistake", [None, "stack", "depth-first"])
@pytest.mark.parametrize(("goal", "step"), [(10, 7), (None, 2001)])
def test_a_child_draws_a_teachers_rule_as_this_process_does(mistake, goal, step):
    def bounded(n):
        for after in add_or_triple(n):
            if after < 900:
                yield after

    puzzle = visualizer.explore(1, bounded, goal)
    compared = mistake and ComparedRun.of_mistake(comparisons_by_name()[mistake], puzzle)
    options = {"puzzle": puzzle, "step": step, "code": "python", "compared": compared}
    assert finished_in_a_child(ExportRequest(path=Path("child.svg"), **options)).error is None
    export(ExportRequest(path=Path("here.svg"), **options))
    assert Path("child.svg").read_text("utf-8") == Path("here.svg").read_text("utf-8")
