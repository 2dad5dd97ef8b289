"""Every task, and the depth-first contrast, goes through every export."""

import csv

import pytest

import visualizer
from visualizer.cli import main

SEARCHES = {
    "starts": ("textbook", {"add_start": "8"}),
    "components": ("islands", {"task": "components"}),
    "odd cycle": ("textbook", {"task": "bipartite"}),
    "two sides": ("tree", {"task": "bipartite"}),
    "knight": ("corners", {"moves": "knight"}),
}


def export(name, settings, path, *more):
    options = [f"--{key.replace('_', '-')}={value}" for key, value in settings.items()]
    assert main(["export", name, *options, "-o", str(path), *more]) == 0
    return path.read_bytes()


@pytest.mark.parametrize(("name", "settings"), SEARCHES.values(), ids=SEARCHES)
def test_the_table_has_the_events_and_the_worksheet_is_made(tmp_path, name, settings):
    text = export(name, settings, tmp_path / "a.csv").decode("utf-8-sig")
    events = visualizer.events(visualizer.load(name, **settings))
    rows = list(csv.reader(text.splitlines()))[1:]
    assert [row[1:3] for row in rows] == [[event.kind, event.node] for event in events]
    assert export(name, settings, tmp_path / "a.pdf", "--worksheet").startswith(b"%PDF")


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("islands", [], "There are 6 components"),
        ("textbook", ["--task", "bipartite"], "Not bipartite"),
        ("textbook", ["--mistake", "depth-first"], "2, 1, 5, 6, 3, 4, 7, 8"),
    ],
)
def test_the_last_picture_gives_the_result(tmp_path, name, options, words):
    assert words in export(name, {}, tmp_path / "a.svg", "--step", "end", *options).decode()


def test_a_sentence_stands_in_the_row_of_the_search_that_it_is_about(tmp_path):
    text = export("textbook", {}, tmp_path / "a.csv", "--mistake", "depth-first").decode("utf-8-sig")
    rows = [row for row in csv.DictReader(text.splitlines()) if "top of the call stack" in row["sentence"]]
    assert {row["search"] for row in rows} == {"Depth-first"}
