"""A step limit and a full disk are reported as what they are."""

import json
import os
import subprocess
import sys
from dataclasses import replace

import pytest

from visualizer.cli import main
from visualizer.model.mistakes import mistakes_by_name


@pytest.fixture
def solve(monkeypatch, capsys):
    monkeypatch.setitem(mistakes_by_name(), "late-mark", replace(mistakes_by_name()["late-mark"], limit=20))

    def solve(*words):
        assert main(["solve", *words, "--mistake", "late-mark"]) == 0
        return capsys.readouterr()

    return solve


def test_a_path_that_meets_the_limit_is_neither_blamed_nor_called_unreachable(solve, tmp_path):
    (tmp_path / "path.txt").write_text("".join(f"v{n} v{n + 1}\n" for n in range(50)))
    out, err = solve(str(tmp_path / "path.txt"), "--goal", "v50")
    assert out.splitlines()[2] == "v1\t1\tv0"
    assert out.splitlines()[-1] == "v50\t?\t-"
    assert "stopped at the limit of 20 steps" in err
    assert "queueing" not in err and "no path" not in err


@pytest.mark.parametrize(("name", "key"), [("maze", "length"), ("big-drop", "total"), ("town", "positions")])
def test_an_answer_that_was_not_reached_is_unknown(solve, name, key):
    assert solve(name).out == "?\n"
    data = json.loads(solve(name, "--json").out)
    assert (data[key], data["stopped_after"]) == (None, 20)


@pytest.mark.skipif(not os.path.exists("/dev/full") or os.name == "nt", reason="needs /dev/full")
@pytest.mark.parametrize("line", ["solve textbook", "trace town", "list", "--version", "check --help"])
def test_a_full_disk_is_one_line(line):
    with open("/dev/full", "w") as full:
        command = [sys.executable, "-m", "visualizer", *line.split()]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert done.returncode == 2
    assert done.stderr.splitlines()[-1].startswith("bfsviz: the output could not be written")
    assert "Traceback" not in done.stderr
