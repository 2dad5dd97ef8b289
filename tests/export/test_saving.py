import errno
import os
import subprocess
import sys

import pytest

import visualizer
from tests.export.reading import exported, rows
from visualizer.errors import PuzzleError
from visualizer.export import ExportRequest, export
from visualizer.kinds.graph.rules import Graph

OUTPUTS = [("a.png", False), ("a.gif", False), ("a.pdf", False), ("a.pdf", True), ("a.csv", False)]


def request_for(path, worksheet):
    puzzle = visualizer.load("textbook")
    return ExportRequest(puzzle=puzzle, path=path, worksheet=worksheet, steps=(0, 5), size=(320, 200))


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("a.jpg", {}, r"End it in \.png"),
        ("a", {}, r"End it in \.png"),
        ("a.png", {"worksheet": True}, "a worksheet is a PDF"),
        ("missing/a.png", {}, "folder does not exist"),
        ("a" * 300 + ".png", {}, "cannot be written"),
        ("a.png", {"step": 53}, "no step 53. Choose one from 0 to 52"),
        ("a.gif", {"steps": (53, 60)}, "no step 53"),
    ],
)
def test_a_bad_request_gets_its_cause_and_fix(tmp_path, name, options, words):
    with pytest.raises(PuzzleError, match=words):
        exported("textbook", tmp_path / name, **options)
    assert not list(tmp_path.iterdir())


def test_a_folder_is_not_replaced(tmp_path):
    (tmp_path / "a.png").mkdir()
    with pytest.raises(PuzzleError, match="this is a folder"):
        exported("textbook", tmp_path / "a.png")


def test_an_unfinished_puzzle_is_refused(tmp_path):
    with pytest.raises(PuzzleError, match="needs a vertex"):
        exported(Graph.of([]), tmp_path / "a.png")


def test_a_range_past_the_end_stops_there(tmp_path):
    (note,) = exported("textbook", tmp_path / "A.CSV", steps=(50, 99))
    assert "ends at step 52" in note
    assert [row[0] for row in rows(tmp_path / "A.CSV")[1:]] == ["50", "51", "52"]


@pytest.mark.parametrize(("number", "words"), [(errno.ENOSPC, "disk is full"), (errno.EROFS, "read-only")])
def test_a_failing_disk_spares_the_old_file(tmp_path, monkeypatch, number, words):
    def fail(_):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(os, "fsync", fail)
    (tmp_path / "a.csv").write_text("old")
    with pytest.raises(PuzzleError, match=words):
        exported("textbook", tmp_path / "a.csv")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(("name", "worksheet"), OUTPUTS)
def test_progress_rises_to_one(tmp_path, name, worksheet):
    shares = []
    export(request_for(tmp_path / name, worksheet), shares.append)
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)


@pytest.mark.parametrize(("name", "worksheet"), OUTPUTS)
def test_an_interruption_spares_the_old_file(tmp_path, name, worksheet):
    def interrupt(share):
        if share > 0.5:
            raise KeyboardInterrupt

    (tmp_path / name).write_text("old")
    with pytest.raises(KeyboardInterrupt):
        export(request_for(tmp_path / name, worksheet), interrupt)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_the_package_is_cheap_to_import():
    code = "import sys, visualizer.export; print({'PIL', 'fpdf', 'fontTools'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
