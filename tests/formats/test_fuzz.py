"""Whatever the bytes, the outcome is a puzzle, or an error with its place. BFSVIZ_FUZZ sets the rounds."""

import os
import random

import pytest

from tests.formats.examples import CLEAN
from tests.formats.support import read
from visualizer.errors import PuzzleError, printable
from visualizer.formats import all_formats, source
from visualizer.kinds.graph.readers.builder import Bulk

FORMATS = all_formats()
ROUNDS = int(os.environ.get("BFSVIZ_FUZZ", "40"))
PIECES = [
    *" \t\n\r,;:|#%*\"'\\/=-<>[]{}().0123456789aESX\x00\x1b\x0c\x85\u2028\xa0，“”²٣学",
    *("->", "--", '"""', "0 0", "-1", "1e999", "nan", "9" * 30, "9" * 5000, "\\ud800", "&#27;", ",,", "\n\n"),
]


def mutated(text, chance):
    for _ in range(chance.choice([1, 1, 2, 5])):
        start = chance.randrange(len(text) + 1)
        end = start + chance.choice([0, 0, 1, 1, 3, 20])
        other = chance.choice(list(CLEAN.values()))
        pieces = ["", chance.choice(PIECES), chance.choice(PIECES), text[start:end] * 2, other[start:end]]
        text = text[:start] + chance.choice(pieces) + text[end:]
    return text


def check_error(error):
    assert error.line >= 1 and error.column >= 1 and error.excerpt is not None
    assert printable(str(error)) == str(error)


def check(data, **options):
    try:
        document = read(data, **options)
    except PuzzleError as error:
        check_error(error)
        return
    assert all(map(str, document.notes))
    for puzzle in document.results:
        if isinstance(puzzle, PuzzleError):
            check_error(puzzle)
            continue
        assert puzzle.missing_part() is None
        answer = puzzle.solve()
        if puzzle.kind == "graph":
            assert answer.data == puzzle.answer(puzzle.events()).data
            rows = [row.split("\t") for row in answer.text.splitlines()]
            assert len(rows) == puzzle.size + 1
            assert all(len(row) == 3 and row[0] == printable(row[0]) for row in rows)


@pytest.mark.parametrize("name", CLEAN)
def test_a_damaged_file_is_read_or_refused(name):
    chance = random.Random(name)
    for _ in range(ROUNDS):
        forced = chance.choice([None, None, name.partition("-")[0], chance.choice(list(FORMATS))])
        check(mutated(CLEAN[name], chance), format=forced)


def test_random_bytes_are_read_or_refused():
    chance = random.Random(0)
    for _ in range(10 * ROUNDS):
        forced = chance.choice([None] * len(FORMATS) + list(FORMATS))
        check(chance.randbytes(chance.randrange(30)), format=forced)
        check("".join(chance.choices(PIECES, k=chance.randrange(20))), format=forced)
        check("".join(chance.choices("001122 \n \n,a", k=chance.randrange(30))), format=forced)


LONG = [
    ("", "{} {}", ""),
    ("", "v{}\tv{}\t2.5", ""),
    ("", "{} {} {{'weight': 1}}", ""),
    ("", "v{},v{}", ""),
    ("Target,Type,Source\n", "{},Undirected,{}", ""),
    ("Source;Target;Note\n", '"站 {}";"站 {}";', ""),
    ("", "v{} -> v{}", ""),
    ("", "Room {} -- Room {}", ""),
    ("", "{}-{} 7", ""),
    ("9 20\n", "{} {}", "3"),
    ("9\n20\n", "{} {} 5", ""),
    ("9\n", "{} {}", "0 0\n1"),
    ("p sp 9 20\n", "a {} {} 3", ""),
    ("*Vertices 9\n*Arcs\n", "{} {}", "*Edges\n1 2\n2 3"),
]


def long_file(layout, chance):
    above, row, below = layout
    return above + "".join(row.format(*chance.choices(range(1, 10), k=2)) + "\n" for _ in range(20)) + below


def outcome(text):
    try:
        graph = read(text).puzzle()
    except PuzzleError as error:
        return str(error)
    return graph


@pytest.mark.parametrize("layout", LONG)
def test_the_fast_path_agrees_with_reading_row_by_row(layout, monkeypatch):
    chance, add, taken = random.Random(str(layout)), Bulk.add, []

    def watched(*arguments, **more):
        taken.append(add(*arguments, **more))
        return taken[-1]

    monkeypatch.setattr(Bulk, "add", watched)
    for _ in range(ROUNDS // 2):
        text = mutated(long_file(layout, chance), chance)
        monkeypatch.setattr(source, "CHUNK", len(text))
        slow = outcome(text)
        monkeypatch.setattr(source, "CHUNK", chance.choice([1, 30]))
        assert outcome(text) == slow, text
    assert any(taken)


def test_a_long_file_with_odd_rows_keeps_its_edges_and_its_line_numbers():
    rows = [f'{k},{k + 1},"a\nb"' if k % 333 == 0 else f"{k},{k + 1}," for k in range(5000)]
    text = "\n".join(["from,to,note", *rows]) + "\n"
    graph = read(text).puzzle()
    assert [graph.names[head] for head in graph.heads] == [str(k + 1) for k in range(5000)]
    assert outcome(text + "7,\n" + text).startswith(f"file.txt:{len(text.splitlines()) + 1}:3:")


@pytest.mark.parametrize("layout", LONG)
def test_no_row_is_lost_in_silence(layout):
    chance = random.Random(str(layout))
    for _ in range(ROUNDS // 2):
        rows = long_file(layout, chance).split("\n")
        index = chance.randrange(3, 19)
        rows[index] = rows[index].replace(chance.choice(rows[index]), chance.choice("x?0_"), 1)
        try:
            document = read("\n".join(rows))
        except PuzzleError as error:
            assert error.line
        else:
            assert (
                len(document.puzzle().tails) >= 20
                or document.notes
                or rows[index].strip() in document.puzzle().names
            )
