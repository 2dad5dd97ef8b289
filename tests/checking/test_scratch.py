"""Checked code finds its modules and files, and what it writes does no harm."""

import os
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from tests.checking import functions, solvers
from tests.checking.test_command import python
from visualizer.checking import scratch
from visualizer.cli import main

needs_links = pytest.mark.skipif(sys.platform == "win32", reason="Windows may not allow links")

USING_FILES = """
import os, pathlib, helper
def use_files():
    for name in ("data.txt", "out/data.txt", "../data.txt"):
        assert open(name).read() == helper.TEXT
    for name in ("result.txt", "new.txt", "out/result.txt", "../result.txt"):
        open(name, "w").close()
    for module in (__file__, helper.__file__):
        pathlib.Path(module).with_name("result.txt").write_text("test data")
    if os.path.exists("stale.txt"):
        os.remove("stale.txt")
"""


@pytest.fixture
def course(tmp_path, monkeypatch):
    """A course's folder, with the current one inside it and the student's code in another."""
    course = tmp_path / "course"
    for folder in ("", "week 3", "week 3/out", "code"):
        (course / folder).mkdir()
        for name in ("data.txt", "result.txt", "stale.txt"):
            (course / folder / name).write_text("real")
    (course / "code/helper.py").write_text("TEXT = 'real'")
    (tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))
    monkeypatch.chdir(course / "week 3")
    return course


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def assert_right_and_harmless(course, source, *words):
    (course / "code/mine.py").write_text(source)
    before = contents(course.parent)
    assert main(["check", *words]) == 0
    assert contents(course.parent) == before


def test_a_function_reads_its_files_and_changes_none(course):
    source = USING_FILES + functions.starting_with("use_files()")
    assert_right_and_harmless(course, source, "../code/mine.py")


@pytest.mark.parametrize("by_full_path", [False, True])
def test_a_program_reads_its_files_and_changes_none(course, by_full_path):
    source = Path(solvers.__file__).read_text("utf-8") + USING_FILES + "use_files()"
    path = str(course / "code/mine.py") if by_full_path else "../code/mine.py"
    assert_right_and_harmless(course, source, "--run", python(path, "graph"), "--kind", "graph")


def test_a_function_that_names_a_file_in_full_writes_to_a_copy(course):
    path = repr(str(course / "week 3/result.txt"))
    line = f"open({path}, 'a').write('!'); assert open({path}).read().startswith('real!')"
    assert_right_and_harmless(course, functions.starting_with(line), "../code/mine.py")


@needs_links
def test_a_function_spares_the_files_of_a_folder_that_is_too_large_to_copy(course, monkeypatch):
    monkeypatch.setattr(scratch, "MOST_ENTRIES", 0)
    monkeypatch.setattr(scratch, "MOST_BYTES", 0)
    source = USING_FILES + functions.starting_with("use_files()")
    assert_right_and_harmless(course, source, "../code/mine.py")


@needs_links
def test_what_is_not_copied_can_still_be_read(course, monkeypatch):
    monkeypatch.setattr(scratch, "MOST_BYTES", 100)
    Path("large.txt").write_text("x" * 101)
    Path("out/loop").symlink_to(Path.cwd())
    os.mkfifo("pipe")
    with closing(scratch.Scratch([])) as copy:
        assert (copy.folder / "large.txt").is_symlink() and not (copy.folder / "result.txt").is_symlink()
        assert (copy.folder / "large.txt").read_text() == "x" * 101
        assert (copy.folder / "../code/data.txt").read_text() == "real"
    assert (course / "code/data.txt").read_text() == "real"


@needs_links
def test_a_program_in_the_current_folder_is_run_as_a_copy(course):
    source = Path(solvers.__file__).read_text("utf-8") + "open(__file__ + '.log', 'w')"
    Path("mine").write_text(f"#!{sys.executable} -S\nimport sys; sys.argv.append('graph')\n{source}")
    Path("mine").chmod(0o755)
    assert_right_and_harmless(course, "", "--run", "./mine", "--kind", "graph")
