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


@pytest.mark.parametrize(
    ("text", "options", "printed"),
    [
        (
            "Example 1:¶¶Input: grid = [[2,1],[0,1]]¶Output: 2¶Explanation: It spreads.",
            "--wall 0 --start-on 2",
            "2",
        ),
        ("输入：grid = [[2,1,1]]¶输出：2", "--wall 0 --start-on 2", "2"),
        ('Input: grid = [¶  ["1","0"],¶  ["0","1"]¶]¶Output: 2', "--wall 0 --task components", "2"),
        (
            "Input:¶[[0,1],¶ [1,1]]¶¶Output:¶[[0,1],¶ [1,2]]",
            "--wall '' --start-on 0 --task distances",
            "0 1¶1 2",
        ),
        ("Input:¶2 3¶.#.¶.#.¶¶Output:¶2", "--task components", "2"),
        ("Input: graph = [[1,2],[0,2],[0,1]]¶Output: false", "--task bipartite", "no"),
    ],
)
def test_a_sample_is_answered_as_it_is_copied_from_its_page(tmp_path, capsys, text, options, printed):
    file = tmp_path / "sample.txt"
    file.write_text(text.replace("¶", "\n"), "utf-8")
    assert main(["solve", str(file), *shlex.split(options)]) == 0
    assert capsys.readouterr().out == printed.replace("¶", "\n") + "\n"
