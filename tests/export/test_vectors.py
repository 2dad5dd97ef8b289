"""SVG files and figures."""

from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

import visualizer
from tests.export.reading import KINDS, LANGUAGES, exported, pages, squeezed
from visualizer import i18n
from visualizer.drawing.theme import THEMES
from visualizer.kinds.graph.rules import Graph
from visualizer.model.mistakes import comparisons_by_name
from visualizer.search.state import State
from visualizer.teaching.comparison import ComparedRun
from visualizer.teaching.story import story_of

SVG = "{http://www.w3.org/2000/svg}"


def svg_of(puzzle, folder, **options):
    exported(puzzle, folder / "a.svg", **options)
    return ElementTree.parse(folder / "a.svg").getroot()


def texts(root):
    return [element.text for element in root.iter(f"{SVG}text")]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", KINDS)
def test_an_svg_is_shapes_and_text(tmp_path, name, language):
    root = svg_of(name, tmp_path, step=9, language=language)
    i18n.set_language(language)
    puzzle = visualizer.load(name)
    sentence = story_of(puzzle).sentence(State(puzzle.record().finish(), 9))
    assert puzzle.title[language] in texts(root)
    assert squeezed(sentence) in squeezed("".join(texts(root)))
    assert not list(root.iter(f"{SVG}image"))


def test_each_vertex_has_the_colour_of_its_last_event(tmp_path):
    root = svg_of("textbook", tmp_path, step=22, figure=True)
    events = [event for event in visualizer.events(visualizer.load("textbook")) if event.step <= 22]
    fills = {"gray": "#a3a9b3", "black": "#1b2230"}
    expected = {event.node: fills[event.kind] for event in events if event.kind in fills}
    circles = [circle for circle in root.iter(f"{SVG}circle") if circle.get("fill") != "none"]
    for text in root.iter(f"{SVG}text"):
        if text.text.isdigit():
            x, y = float(text.get("x")), float(text.get("y"))
            under = min(circles, key=lambda c: abs(float(c.get("cx")) - x) + abs(float(c.get("cy")) - y))
            assert under.get("fill") == expected.pop(text.text, "#ffffff")
    assert not expected


def test_names_stay_text_whatever_they_contain(tmp_path):
    names = "<b>&amp;", "]]>\"'", "北京", "a\x07\uffff"
    root = svg_of(Graph.of(list(pairwise(names)), title="</title>"), tmp_path)
    assert {*names[:3], "a\\x07\ufffd", "</title>"} <= set(texts(root))


def test_hidden_panels_are_left_out(tmp_path):
    assert {"Queue", "parent"} <= set(texts(svg_of("textbook", tmp_path, step=9)))
    shown = texts(svg_of("textbook", tmp_path, step=9, hidden=frozenset({"queue", "table"})))
    assert not {"Queue", "parent"} & set(shown)


def test_the_views_variant_is_followed(tmp_path):
    assert "level 1" in texts(svg_of("textbook", tmp_path, shows_variant=True))


@pytest.mark.parametrize("name", KINDS)
def test_a_figure_is_cropped_alike_in_every_format(tmp_path, name):
    for suffix in ("png", "pdf"):
        exported(name, tmp_path / f"a.{suffix}", figure=True, step=20)
    root = svg_of(name, tmp_path, figure=True, step=20)
    (page,) = PdfReader(tmp_path / "a.pdf").pages
    pixels = np.asarray(Image.open(tmp_path / "a.png"))
    height, width, _ = pixels.shape
    rows, columns = np.nonzero((pixels != THEMES["light"].stage).any(2))
    for margin in (rows.min(), columns.min(), height - rows.max(), width - columns.max()):
        assert 5 < margin < 20
    assert [float(root.get(side)) for side in ("width", "height")] == pytest.approx([width, height], abs=1)
    assert page.mediabox.width / page.mediabox.height == pytest.approx(width / height, rel=0.01)
    assert "Queue" not in texts(root)
    assert "Queue" not in page.extract_text()


def test_a_figure_of_a_city_holds_the_answers_map_and_that_of_each_signal(tmp_path):
    headings = [text.split()[0] for text in texts(svg_of("town", tmp_path, figure=True)) if "#" in text]
    assert headings == [f"#{signal}" for signal in (5, 1, 2, 3, 4, 5)]


def compared(name, mistake):
    puzzle = visualizer.load(name)
    return {"puzzle": puzzle, "compared": ComparedRun.of_mistake(comparisons_by_name()[mistake], puzzle)}


@pytest.mark.parametrize("mistake", comparisons_by_name())
def test_a_comparison_shows_both_searches(tmp_path, mistake):
    root = svg_of(folder=tmp_path, **compared(comparisons_by_name()[mistake].example, mistake))
    headings = {"Breadth-first", "Depth-first"} if mistake == "depth-first" else {"Right", "Wrong"}
    assert headings <= set(texts(root))


def test_thinned_slides_of_a_runaway_search_keep_the_difference_and_the_cost(tmp_path):
    (note,) = exported(path=tmp_path / "a.pdf", every="level", **compared("textbook", "no-mark"))
    slides = pages(tmp_path / "a.pdf")
    assert "runs on" in note
    assert len(slides) < 12
    assert sum("difference" in text for text in slides) == 1
    assert "stoppedatthelimit" in slides[-1]
