"""The figure of a whole search, with a lettered panel for each step."""

import re
from xml.etree import ElementTree

import pytest
from PIL import Image

import visualizer
from tests.export.reading import pages
from visualizer.cli import main


def series(name, path, *options):
    return main(["export", name, "-o", str(path), "--figure", "--series", *options])


def panels(path):
    """The texts of each panel's picture, and those that follow it: its letter, u and the queue."""
    found = []
    for element in ElementTree.parse(path).getroot():
        if element.tag.endswith("}g"):
            found.append(([text.text for text in element.iterfind(".//{*}text")], []))
        elif element.tag.endswith("}text"):
            found[-1][1].append(element.text)
    return found


def test_each_dequeue_has_a_panel_with_its_queue_and_no_badges(tmp_path):
    assert series("textbook", tmp_path / "a.svg", "--every", "dequeue") == 0
    queue, expected = [], []
    for event in visualizer.events(visualizer.load("textbook")):
        if event.kind == "enqueue":
            queue.append(event.node)
        elif event.kind == "dequeue":
            expected.append(["u", queue.pop(0), "Q", *(queue or ["empty"])])
    expected.append(["Q", "empty"])
    for letter, (picture, words), names in zip(
        "abcdefghi", panels(tmp_path / "a.svg"), expected, strict=True
    ):
        assert [word for word in words if not word.startswith("d =")] == [f"({letter})", *names]
        assert set("12345678") <= set(picture)
        assert not {"s", "u", "v"} & set(picture)


@pytest.mark.parametrize("name", ["big-drop", "lost-child", "maze", "jugs"])
def test_every_kind_is_one_page_with_no_badges(tmp_path, name):
    assert series(name, tmp_path / "a.pdf", "--steps", "3:6", "--lang", "zh") == 0
    (page,) = pages(tmp_path / "a.pdf")
    assert re.findall(r"\(([a-z])\)", page) == list("abcd")
    assert series(name, tmp_path / "a.svg", "--steps", "3:6") == 0
    assert not {"u", "v"} & {text for picture, _ in panels(tmp_path / "a.svg") for text in picture}


def test_a_comparison_has_two_panels_for_each_step(tmp_path):
    assert series("textbook", tmp_path / "a.svg", "--steps", "8:9", "--mistake", "depth-first") == 0
    words = [words for _, words in panels(tmp_path / "a.svg")]
    assert [each[0] for each in words] == ["(a)", "(a)", "(b)", "(b)"]
    assert ["stack" in each for each in words] == [False, True, False, True]


def test_a_png_fits_the_size_that_was_asked_for(tmp_path):
    assert series("textbook", tmp_path / "a.png", "--every", "level", "--size", "900x2000") == 0
    with Image.open(tmp_path / "a.png") as image:
        assert image.width == 900
        assert image.height < 2000


@pytest.mark.parametrize("arguments", [["textbook"], ["flood", "--every", "dequeue"]])
def test_a_series_too_long_to_read_is_refused(tmp_path, capsys, arguments):
    assert series(arguments[0], tmp_path / "a.pdf", *arguments[1:]) == 2
    error = capsys.readouterr().err
    assert "--steps" in error
    assert "--every" in error
    assert not (tmp_path / "a.pdf").exists()
