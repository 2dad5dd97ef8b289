import io
from dataclasses import replace
from random import Random

import pytest
from fontTools.ttLib import TTFont
from pypdf import PdfReader

import visualizer
from tests.export.reading import KINDS, LANGUAGES, exported, pages, squeezed
from visualizer import i18n
from visualizer.export import ExportRequest, slides
from visualizer.export.context import ExportContext
from visualizer.export.vector.font_subsets import subsets
from visualizer.kinds.graph.rules import Graph
from visualizer.kinds.maze.rules import Maze
from visualizer.search.state import State
from visualizer.teaching.story import story_of

SMALL = 480, 270


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", KINDS)
def test_a_title_then_each_sentence_as_text_then_the_result(tmp_path, name, language):
    assert exported(name, tmp_path / "a.pdf", steps=(4, 9), size=SMALL, language=language) == []
    title, *steps, result = pages(tmp_path / "a.pdf")

    i18n.set_language(language)
    puzzle = visualizer.load(name)
    story, recording = story_of(puzzle), puzzle.record().finish()
    assert squeezed(puzzle.title[language]) in title
    for step, text in zip(range(4, 10), steps, strict=True):
        assert text.endswith(squeezed(story.sentence(State(recording, step))))
    assert squeezed(story.verdict(State(recording, recording.steps))) in result


def test_every_step_has_a_picture_of_its_own_and_every_level_a_bookmark(tmp_path):
    exported("textbook", tmp_path / "a.pdf", size=SMALL)
    reader = PdfReader(tmp_path / "a.pdf")
    assert len({page.get_contents().get_data() for page in reader.pages}) == len(reader.pages) == 1 + 53 + 1
    assert not any(page.images for page in reader.pages)
    levels = [f"Level {d}" for d in range(4)]
    assert [mark.title for mark in reader.outline] == ["Textbook graph", *levels, "Result"]
    assert reader.pages[0].mediabox[2:] == [960, 540]


def test_names_in_any_script_and_signs_stay_text(tmp_path):
    graph = Graph.of([("北京", "Αθήνα"), ("Αθήνα", "Москва"), ("Москва", "(∈\\😀")], goal="(∈\\😀")
    exported(graph, tmp_path / "a.pdf", steps=(0, 0), size=SMALL)
    _, opening, result = pages(tmp_path / "a.pdf")
    assert "d=∞" in opening
    assert "北京→Αθήνα→Москва→(∈\\😀" in result


def test_each_character_has_a_shape_of_its_own():
    characters = set("aΩж∞→↖∈入队")
    for data in subsets({"regular": characters, "bold": characters}).values():
        font = TTFont(io.BytesIO(data))
        names = [".notdef", *(font.getBestCmap()[ord(char)] for char in characters)]
        assert len({tuple(font["glyf"][name].coordinates) for name in names}) == len(names)
        assert font["hmtx"][font.getBestCmap()[ord("入")]][0] == 1000


def test_thinned_slides_say_so_on_the_title(tmp_path, monkeypatch):
    monkeypatch.setattr(slides, "MOST_SLIDES", 20)
    (note,) = exported("textbook", tmp_path / "a.pdf", size=SMALL)
    title, *steps, _ = pages(tmp_path / "a.pdf")
    assert squeezed(f"Thinned to dequeues: {len(steps) - 1} of 52 steps.") in title
    assert note.startswith("Thinned to dequeues")
    assert sum("leavesthefront" in step for step in steps) == 8


def test_very_long_texts_are_cut_short(tmp_path):
    graph = Graph.of([("a" * 900, "b")], title="word " * 900, note="line\n" * 900)
    exported(graph, tmp_path / "a.pdf", steps=(0, 0), size=(200, 400))
    assert "word…" in pages(tmp_path / "a.pdf")[0]


@pytest.mark.parametrize(("every", "dequeues"), [("dequeue", 8), ("level", 4)])
def test_a_stride_gives_fewer_slides_and_no_note(tmp_path, every, dequeues):
    puzzle = replace(visualizer.load("textbook"), pauses=())
    assert exported(puzzle, tmp_path / "a.pdf", every=every) == []
    _, first, *middle, last, _ = pages(tmp_path / "a.pdf")
    assert "step0of52" in first
    assert "step52of52" in last
    assert ["leavesthefront" in text for text in middle] == [True] * dequeues


def test_only_a_picture_with_too_many_shapes_is_an_image(tmp_path):
    rows = tuple("".join(Random(row).choices(".#", (3, 1), k=300)) for row in range(1, 200))
    exported(Maze(rows=("." * 300, *rows), start=(0, 0)), tmp_path / "a.pdf", steps=(9, 9))
    page = PdfReader(tmp_path / "a.pdf").pages[1]
    assert len(page.images) == 1
    assert "Queue" in page.extract_text()


@pytest.mark.parametrize(("name", "nodes"), [("maze", 35), ("odd-cycle", 6), ("jugs", 7), ("metro", 5)])
def test_the_last_slide_traces_the_answer(tmp_path, name, nodes):
    context = ExportContext(ExportRequest(puzzle=visualizer.load(name), path=tmp_path), lambda share: None)
    assert len(context.whole_view.shown_path(context.scene(context.result_state()))) == nodes
