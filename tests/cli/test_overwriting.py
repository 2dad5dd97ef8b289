"""`export` and `exercises` replace only what the user named, and keep a key out of the students' file."""

import sys
from pathlib import Path

import pytest

from tests.export.reading import pages, rows
from visualizer.cli import main

with_a_key = pytest.mark.parametrize("command", ["export textbook --worksheet", "exercises --count 1"])


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command line in an empty folder, and gives its status and errors."""
    monkeypatch.chdir(tmp_path)

    def run(line):
        status = main(line.split())
        sys.stderr.flush()
        return status, capsys.readouterr().err

    return run


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


@with_a_key
def test_the_key_goes_into_a_file_beside_the_sheet(run, command):
    status, err = run(f"{command} -o hw.pdf")
    assert status == 0 and "hw-key.pdf" in err
    assert ["Answerkey" in page for page in pages("hw.pdf")] == [False]
    assert ["Answerkey" in page for page in pages("hw-key.pdf")] == [True]


@with_a_key
def test_a_key_that_was_not_named_is_replaced_only_by_force(run, command):
    Path("hw.pdf").write_text("sheet")
    Path("hw-key.pdf").write_text("key")
    status, err = run(f"{command} -o hw.pdf")
    assert (status, files()) == (2, {"hw.pdf": b"sheet", "hw-key.pdf": b"key"})
    assert err.startswith("hw-key.pdf: ") and "--force" in err
    assert run(f"{command} -o hw.pdf --force")[0] == 0
    assert "Answerkey" in pages("hw-key.pdf")[0]


@with_a_key
def test_a_key_that_was_named_is_replaced(run, command):
    Path("hw-key.pdf").write_text("key")
    assert run(f"{command} -o hw.pdf --key hw-key.pdf")[0] == 0
    assert "Answerkey" in pages("hw-key.pdf")[0]


@with_a_key
@pytest.mark.parametrize("name", [".", "hw.png"])
def test_a_sheet_that_is_no_pdf_is_refused(run, command, name):
    status, err = run(f"{command} -o {name}")
    assert (status, files()) == (2, {}) and "End the name in .pdf" in err


@pytest.mark.parametrize(
    "data",
    [
        b"name,mark\nA,9\n",
        b"Source,Target\na,b\n",
        b"step,event\n1,lunch\n",
        "\ufeffstep,event,node,from,d,parent,queue,sentence,note,mark\r\n".encode(),
        "姓名,分数\n".encode("gbk"),
        "a,b\n".encode("utf-16"),
        b"a,b\rc,d\r",
        b"\n1,2\n",
    ],
)
def test_another_table_is_replaced_only_by_force(run, data):
    Path("marks.CSV").write_bytes(data)
    status, err = run("export textbook -o marks.CSV")
    assert (status, files()) == (2, {"marks.CSV": data})
    assert err.startswith("marks.CSV: ") and "--force" in err
    assert run("export textbook -o marks.CSV --force")[0] == 0
    assert rows(Path("marks.CSV"))[0][0] == "step"


@pytest.mark.parametrize("options", ["", "--lang zh", "--mistake stack", "--mistake stack --lang zh"])
def test_an_exported_table_is_replaced(run, options):
    assert run(f"export textbook -o a.csv {options}")[0] == 0
    assert run("export textbook -o a.csv --steps 1:2 --lang en") == (0, "")
    assert [row[0] for row in rows(Path("a.csv"))] == ["step", "1", "2"]


@pytest.mark.parametrize("name", ["a.png", "a.svg", "a.gif", "a.pdf", "a.html"])
def test_a_named_picture_or_page_is_replaced(run, name):
    Path(name).write_text("old")
    assert run(f"export textbook -o {name} --steps 0:1")[0] == 0
    assert files()[name] != b"old"


def test_not_even_force_replaces_the_puzzle(run):
    Path("edges.csv").write_text("Source,Target\na,b\n")
    before = files()
    assert run("export edges.csv -o edges.csv --force")[0] == 2
    assert files() == before
