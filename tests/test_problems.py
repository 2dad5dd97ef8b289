"""Each row of the table in docs/problems.md does what it says, and can be shown."""

import shlex
from pathlib import Path

import pytest

from visualizer.cli import main

PAGE = Path(__file__).parent.parent / "docs" / "problems.md"


def rows():
    lines = [line for line in PAGE.read_text("utf-8").splitlines() if "| `bfsviz solve" in line]
    for line in lines:
        _, problem, *examples = (cell.strip() for cell in line.strip("|").split(" | "))
        yield pytest.param(*(cell.strip("`").replace("¶", "\n") for cell in examples), id=problem)


@pytest.mark.parametrize(("text", "command", "printed"), list(rows()))
def test_the_command_prints_its_answer(tmp_path, monkeypatch, capsys, text, command, printed):
    monkeypatch.chdir(tmp_path)
    _, _, file, *options = shlex.split(command)
    Path(file).write_text(text + "\n", "utf-8")
    assert main(["solve", file, *options]) == 0
    out = capsys.readouterr().out
    assert printed in out if "--json" in options else out == printed + "\n"

    options = [option for option in options if option != "--json"]
    assert main(["export", file, *options, "--step", "end", "--size", "640x360", "-o", "end.png"]) == 0
    assert Path("end.png").read_bytes().startswith(b"\x89PNG")
