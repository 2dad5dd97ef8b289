"""Every kind works everywhere, and does not offer what it leaves out."""

import ast
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

import visualizer
from tests.app.driver import Driver
from tests.export.reading import pages, rows, squeezed
from tests.kinds.samples import BUNDLED, bundled
from visualizer.checking.judges import JUDGES
from visualizer.cli import main
from visualizer.drawing.box import between
from visualizer.formats.writing import SAVE_FORMATS
from visualizer.i18n import localize
from visualizer.kinds import KINDS
from visualizer.kinds.states.problems.jugs import Jugs
from visualizer.kinds.states.rules import StateSpace
from visualizer.model.kind import Kind, kinds_with_exercises
from visualizer.teaching import listing
from visualizer.teaching.pseudocode import listing_for
from visualizer.teaching.quiz import Quiz
from visualizer.teaching.story import Story, story_of

PACKAGE = Path(visualizer.__file__).parent


def step_through(name):
    puzzle, driver = bundled(name), Driver(name)
    pictures = {driver.picture()}
    for _ in range(5):
        pictures.add(driver.press("right").settle().picture())
    assert (driver.step, len(pictures)) == (5, 6)
    assert driver.press("end").settle().step == len(list(visualizer.events(puzzle)))
    assert driver.press("home").settle().picture() in pictures


def save_and_read_back(puzzle, folder):
    offered = [form for form in SAVE_FORMATS.values() if form.suits(puzzle)]
    assert SAVE_FORMATS["toml"] in offered
    for form in offered:
        path = folder / f"saved{form.suffix}"
        path.write_bytes(form.draft(puzzle).data)
        read = visualizer.load(path)
        assert read.kind == puzzle.kind
        assert read == puzzle or form.loses(puzzle)
    assert visualizer.load(folder / "saved.toml") == puzzle


def take_the_quiz(puzzle):
    quiz = Quiz(story_of(puzzle))
    while question := quiz.ask():
        assert question.prompt()
        typed = question.solution if question.form == "number" else map(quiz.story.label, question.solution)
        assert quiz.answer(quiz.understand(" ".join(map(str, typed)))) is None
    assert quiz.score == quiz.asked > 3


def export_everything(name, folder):
    def exported(file, *options):
        assert main(["export", name, "-o", str(folder / file), "--lang", "en", *options]) == 0
        return folder / file

    title = bundled(name).title["en"]
    small = "--size", "640x360"
    assert Image.open(exported("step.png", *small)).size == (640, 360)
    assert Image.open(exported("steps.gif", "--steps", "1:3", *small)).n_frames >= 3
    assert title in "".join(ElementTree.parse(exported("step.svg")).getroot().itertext())
    assert title in exported("page.html", "--steps", "0:4").read_text("utf-8")
    assert squeezed(title) in squeezed(pages(exported("slides.pdf", "--steps", "1:2"))[0])
    assert "Worksheet" in pages(exported("sheet.pdf", "--worksheet"))[0]
    assert len(rows(exported("table.csv"))) >= len(list(visualizer.events(bundled(name))))


@pytest.mark.parametrize("kind", KINDS)
def test_a_kind_is_read_stepped_saved_quizzed_and_exported(kind, tmp_path):
    name = first_of(kind)
    puzzle = visualizer.load(name)
    assert type(puzzle).__module__ == f"visualizer.kinds.{kind}.rules"
    step_through(name)
    save_and_read_back(puzzle, tmp_path)
    take_the_quiz(puzzle)
    export_everything(name, tmp_path)


def first_of(kind):
    return next(name for name in BUNDLED if bundled(name).kind == kind)


EDITABLE = [name for name, kind in KINDS.items() if kind.tools]
STATE_SPACES = [name for name in BUNDLED if bundled(name).kind == "states"]


@pytest.mark.parametrize("name", dict.fromkeys([*map(first_of, EDITABLE), *STATE_SPACES]))
def test_the_title_and_the_notes_of_every_kind_are_edited_and_saved(name, tmp_path):
    driver = Driver(name).press(*["right"] * 5, "n").answer("Pinned").press("right")
    driver.press("e").settle().click("texts").answer("Title").click("texts", "note").answer("Note").press("e")
    assert driver.settle().press("end").settle().step == driver.opened.recording.steps
    path = tmp_path / "saved.toml"
    path.write_bytes(SAVE_FORMATS["toml"].draft(driver.opened.puzzle, driver.opened.toml).data)
    again = Driver(path).opened
    assert (again.title, localize(again.puzzle.note)) == ("Title", "Note")
    assert localize(again.playback.track.notes[5].note) == "Pinned"


def use_every_tool(driver, prepare):
    """Press each control of the editor's panel, then click on the picture. Yields after each action."""
    prepare()
    ui = driver.app.shell.ui
    stage = ui.named("stage").box
    panel = [control for control in ui.controls if control.box.x >= stage.right and control.box.y >= stage.y]
    for name in [control.name for control in panel]:
        prepare()
        if control := ui.named(name):
            driver.click(name)
            if control.field or driver.top == "Prompt":
                driver.answer("4")
            driver.settle().app.shell.close_overlays()
            yield
        driver.click(stage.centre)
        yield
    driver.click(stage.centre, button=3)
    yield


@pytest.mark.parametrize("kind", EDITABLE)
def test_every_edit_of_every_kind_is_played_saved_and_undone(kind):
    driver = Driver(first_of(kind)).press("e").settle()
    opened, edits = driver.opened, 0
    first = opened.puzzle

    def click_a_node():
        driver.click(opened.view.spot(next(iter(first.events()))[1]))

    def click_an_edge():
        event = next(event for event in visualizer.events(first) if event.origin)
        x, y = between(driver.spot(event.origin), driver.spot(event.node), 0.5)
        driver.click((x + 6, y + 6))

    for prepare in (lambda: None, click_a_node, click_an_edge)[: 3 if kind == "graph" else 1]:
        for _ in use_every_tool(driver, prepare):
            if opened.puzzle is first:
                continue
            edits += 1
            draft = SAVE_FORMATS["toml"].draft(opened.puzzle, opened.toml)  # it reads the text back
            assert not draft.lost_comments
            if not opened.puzzle.missing_part():
                player = Driver()
                player.app.opener.begin(opened)
                assert player.settle().press("end").settle().step == len(list(opened.puzzle.events()))
            while opened.can_undo:
                driver.press("ctrl+z")
            assert driver.settle().opened.puzzle is first
    assert edits >= 4


@dataclass(frozen=True, kw_only=True)
class Trial(StateSpace):
    kind = "trial"


def test_a_kind_with_only_the_needed_parts_plays_and_offers_nothing_else(monkeypatch):
    states = KINDS["states"]
    trial = Kind(name="trial", story=states.story, view=states.view, solution=states.solution)
    monkeypatch.setitem(KINDS, "trial", trial)
    puzzle = Trial(problem=Jugs.example())

    driver = Driver()
    driver.app.opener.create(puzzle, driver.app.play)
    driver.settle()
    assert driver.press("right", "right").step == 2
    assert not driver.app.shell.ui.named("edit")
    assert driver.press("e").top == "Player"
    assert not driver.click("export").app.shell.ui.named("save")
    assert driver.press("escape", "ctrl+s").top == "Player"
    assert not any(form.suits(puzzle) for form in SAVE_FORMATS.values())
    assert "trial" not in [*kinds_with_exercises(), *JUDGES]


def test_a_kind_needs_no_program_and_no_totals(monkeypatch, tmp_path):
    monkeypatch.setitem(listing.FILE_NAMES, "cpp", "missing.cpp")
    monkeypatch.setattr(KINDS["maze"].story(), "totals", Story.totals)
    assert listing_for(story_of(bundled("maze")), "cpp").language == "pseudo"
    monkeypatch.chdir(tmp_path)
    Path("maze.txt").write_text("S.#.\n..#.\n")
    assert main(["export", "maze.txt", "--worksheet", "-o", "sheet.pdf", "--lang", "en"]) == 0
    assert "".join(pages(tmp_path / "sheet-key.pdf")).count("neverqueued") == 2


def test_no_shared_code_compares_the_name_of_a_kind():
    def names_a_kind(node):
        return any(getattr(inner, "value", None) in list(KINDS) for inner in ast.walk(node))

    def reads_a_kind(node):
        return any(getattr(inner, "attr", getattr(inner, "id", "")) == "kind" for inner in ast.walk(node))

    comparisons = [
        f"{path.relative_to(PACKAGE)}:{node.lineno}"
        for path in PACKAGE.rglob("*.py")
        if PACKAGE / "kinds" not in path.parents
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Compare | ast.Match) and reads_a_kind(node) and names_a_kind(node)
    ]
    assert comparisons == []


@pytest.mark.parametrize(
    "option", ["--goal=1,1", "--add-start=1,1", "--task=components", "--moves=knight", "--stop-at-goal"]
)
def test_an_option_is_refused_without_a_claim_about_the_other_kinds(option, capsys):
    assert main(["solve", "big-drop", option, "--lang", "en"]) == 2
    complaint = capsys.readouterr().err
    assert "this kind of puzzle has" in complaint
    assert f"Leave out {option.partition('=')[0]}." in complaint
