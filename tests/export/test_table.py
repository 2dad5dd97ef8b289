import codecs

import pytest

import visualizer
from tests.export.reading import KINDS, LANGUAGES, exported, rows
from visualizer import i18n
from visualizer.export import table
from visualizer.i18n import tr
from visualizer.kinds.graph.rules import Graph
from visualizer.model.puzzle import trace_rows


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", KINDS)
def test_the_rows_are_the_trace(tmp_path, name, language):
    assert exported(name, tmp_path / "a.csv", language=language) == []
    head, *body = rows(tmp_path / "a.csv")
    i18n.set_language(language)
    assert head[:2] == [tr("step"), tr("event")]
    puzzle, queue = visualizer.load(name), []
    for row, event in zip(body, trace_rows(puzzle, puzzle.events()), strict=True):
        if event["event"] == "enqueue":
            queue.append(event["node"])
        elif event["event"] == "dequeue":
            queue.pop(0)
        nodes = event.get("node") or " | ".join(event.get("nodes", ()))
        phase = puzzle.phases.index(event["name"]) + 1 if "name" in event else None
        facts = event["step"], tr(event["event"]), phase or nodes, *map(event.get, ("from", "d", "parent"))
        assert row[:7] == ["" if fact is None else str(fact) for fact in (*facts, " | ".join(queue))]
        assert row[7]


def test_chinese_follows_a_byte_order_mark_and_a_formula_stays_text(tmp_path):
    exported(Graph.of([("=1+1", '北京,"南"'), ("=1+1", "@x")]), tmp_path / "a.csv")
    data = (tmp_path / "a.csv").read_bytes()
    assert data.startswith(codecs.BOM_UTF8)
    assert data.count(codecs.BOM_UTF8) == 1
    cells = {cell for row in rows(tmp_path / "a.csv") for cell in row}
    assert {"'=1+1", '北京,"南"', "'@x"} <= cells
    assert not any(cell.startswith(("=", "@")) for cell in cells)


@pytest.mark.parametrize(
    "name", ["=A1", "+1", "-A", " =1", "＝1", "007", "1-2", "3/4", "1E5", "12,345", "SEPT2", "TRUE", "9" * 16]
)
def test_what_a_spreadsheet_would_change_is_marked_as_text(name):
    assert table.as_text(name) == f"'{name}"


@pytest.mark.parametrize(
    "name", ["0", "42", "-1", "2,3", "2,3 #2", "v1", "a=b", "Market", "北京", "1 | 2", ""]
)
def test_other_names_are_left_alone(name):
    assert table.as_text(name) == name


def test_a_range_with_the_teachers_note(tmp_path):
    exported("textbook", tmp_path / "a.csv", steps=(20, 40), language="zh")
    body = rows(tmp_path / "a.csv")[1:]
    assert [int(row[0]) for row in body] == list(range(20, 41))
    assert {row[-1] for row in body} & {pause.note["zh"] for pause in visualizer.load("textbook").pauses}


def test_a_long_table_says_what_it_leaves_out(tmp_path, monkeypatch):
    monkeypatch.setattr(table, "MOST_ROWS", 200)
    monkeypatch.setattr(table, "MOST_NARRATED", 50)
    thinned, bare = exported("maze", tmp_path / "a.csv")
    first = rows(tmp_path / "a.csv")[1]
    assert thinned.startswith("Thinned to dequeues")
    assert first[-1].startswith("Thinned to dequeues")
    assert bare in first[-1]
    assert first[-3:-1] == ["", ""]


@pytest.mark.parametrize(
    "name", ["#N/A", "#n/a", "#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#NV"]
)
def test_a_spreadsheets_error_value_stays_text(tmp_path, name):
    exported(Graph.of([(name, "#1")]), tmp_path / "a.csv")
    assert {row[2] for row in rows(tmp_path / "a.csv")[1:]} == {f"'{name}", "#1"}
