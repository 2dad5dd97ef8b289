import re
import zlib

import pytest
from pypdf import PdfReader

import visualizer
from tests.export.reading import LANGUAGES, pages
from visualizer.cli import main
from visualizer.errors import PuzzleError
from visualizer.model.kind import kinds_with_exercises
from visualizer.teaching import exercises
from visualizer.teaching.exercises import DIFFICULTIES, exercise


def dequeued(puzzle):
    return tuple(event.node for event in visualizer.events(puzzle) if event.kind == "dequeue")


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize("kind", kinds_with_exercises())
def test_sheets_differ_take_like_work_and_are_their_numbers_exercises(kind, difficulty):
    sheets = list(exercises.sheets(kind, difficulty, 6, seed=3))
    orders = [dequeued(sheet.puzzle) for sheet in sheets]
    assert len(set(orders)) == 6
    shortest, longest = min(map(len, orders)), max(map(len, orders))
    assert longest <= max(shortest + 2, shortest * 1.3)
    assert dequeued(exercise(kind, difficulty, sheets[-1].number)) == orders[-1]


def test_too_many_sheets_are_refused_with_how_many_there_are(monkeypatch):
    monkeypatch.setattr(exercises, "exercise", lambda *_: exercise("graph", "easy", 1))
    monkeypatch.setattr(exercises, "_NUMBERS_A_SEED", 20)
    with pytest.raises(PuzzleError, match="only 1 different"):
        list(exercises.sheets("graph", "easy", 2, seed=1))


def test_the_command_writes_the_same_sheets_for_a_seed_and_the_keys_apart(tmp_path, capsys):
    def written(name, seed, *more):
        options = ["--kind", "graph", "--difficulty", "medium", "--count", "3", "--seed", str(seed)]
        assert main(["exercises", *options, "-o", str(tmp_path / name), *more]) == 0
        return pages(tmp_path / name)

    sheets = written("a.pdf", 7, "--key", str(tmp_path / "keys.pdf"))
    keys = pages(tmp_path / "keys.pdf")
    assert len(sheets) == len(keys) == 3
    for index, (sheet, key) in enumerate(zip(sheets, keys, strict=True), 1):
        number = re.search(r"seed(\d+)\.", key)[1]
        first = dequeued(exercise("graph", "medium", int(number)))[0]
        assert f"Worksheet{index}of3Sheet{index}Name" in sheet
        assert "Answerkey" not in sheet and number not in sheet
        assert f"Answerkey{index}of3Sheet{index}To" in key
        assert f"start–––{first}1{first}0" in key
    assert written("b.pdf", 7) == sheets != written("c.pdf", 8)
    assert pages(tmp_path / "b-key.pdf") == keys
    assert "b-key.pdf" in capsys.readouterr().err


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("is_practice", [False, True])
def test_only_a_practice_sheet_holds_a_seed(tmp_path, language, is_practice):
    options = ["--count", "1", "--seed", "98765", "--lang", language, *["--practice"] * is_practice]
    assert main(["exercises", "-o", str(tmp_path / "a.pdf"), *options]) == 0
    (sheet,) = exercises.sheets("graph", "medium", 1, seed=98765)
    assert (str(sheet.number) in pages(tmp_path / "a.pdf")[0]) == is_practice
    assert str(sheet.number) in pages(tmp_path / "a-key.pdf")[0]
    assert "98765" not in str(PdfReader(tmp_path / "a.pdf").metadata)


@pytest.mark.parametrize(
    ("kind", "numbers", "digest"),
    [
        ("graph", [70001, 70002, 70003], 1818818312),
        ("bubbles", [70001, 70002, 70003], 1421247221),
        ("city", [70002, 70003, 70012], 4290500327),
        ("maze", [70001, 70002, 70003], 2535998308),
        ("states", [70001, 70003, 70004], 4223194458),
    ],
)
def test_a_seed_gives_the_sheets_that_release_1_1_printed(kind, numbers, digest):
    sheets = list(exercises.sheets(kind, "medium", 3, seed=7))
    assert [sheet.number for sheet in sheets] == numbers
    orders = [dequeued(exercise(kind, "medium", number)) for number in numbers]
    assert zlib.crc32(repr(orders).encode()) == digest
