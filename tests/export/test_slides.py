import io

import pytest
from fontTools.ttLib import TTFont
from pypdf import PdfReader

import visualizer
from tests.export.reading import KINDS, LANGUAGES, exported, pages, squeezed
from visualizer import i18n
from visualizer.export import slides
from visualizer.export.lettering import fonts_for
from visualizer.kinds.graph.rules import Graph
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
    assert steps == [squeezed(story.sentence(State(recording, step))) for step in range(4, 10)]
    assert squeezed(story.verdict(State(recording, recording.steps))) in result


def test_every_step_has_a_picture_of_its_own_and_every_level_a_bookmark(tmp_path):
    exported("textbook", tmp_path / "a.pdf", size=SMALL)
    reader = PdfReader(tmp_path / "a.pdf")
    assert len({page.images[0].image.tobytes() for page in reader.pages}) == len(reader.pages) == 1 + 53 + 1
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
    for data in fonts_for({"regular": characters, "bold": characters}).values():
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
