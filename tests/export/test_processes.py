"""The export behind the window, and the command."""

import os
import signal
import subprocess
import sys
import threading
import time

import pytest
from PIL import Image

import visualizer
from visualizer.cli import main
from visualizer.export import BackgroundExport, ExportRequest, export
from visualizer.model.mistakes import comparisons_by_name
from visualizer.teaching.comparison import ComparedRun

LONG = {"steps": (0, 290), "size": (2560, 1440)}
COMMAND = sys.executable, "-m", "visualizer", "export", "maze", "--steps", "0:290", "--size", "2560x1440"
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and a pseudo-terminal")


def wait_until(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("it never happened")


def started(path, **options):
    return BackgroundExport(ExportRequest(puzzle=visualizer.load("maze"), path=path, **options))


def test_a_background_export_writes_the_file_and_brings_back_the_notes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "queue.py").write_text("raise SystemExit('a student file')")
    job = started(tmp_path / "迷宫.gif", steps=(539, 600), size=(320, 200))
    wait_until(lambda: job.done)
    assert (job.error, job.progress) == (None, 1)
    assert job.notes == ["The search ends at step 541, and so does the export."]
    job.cancel()
    with Image.open(tmp_path / "迷宫.gif") as image:
        assert image.n_frames == 3


def test_a_background_export_brings_back_the_error(tmp_path):
    job = started(tmp_path / "missing" / "a.png")
    wait_until(lambda: job.done)
    assert "folder does not exist" in job.error


def test_a_child_that_cannot_start_is_an_error(tmp_path, monkeypatch):
    for name in ("executable", "_base_executable"):
        monkeypatch.setattr(sys, name, str(tmp_path / "no-python"))
    job = started(tmp_path / "a.png")
    wait_until(lambda: job.done)
    assert "stopped before it was complete" in job.error


@pytest.mark.parametrize("share", [0, 0.11])
def test_cancelling_leaves_only_the_old_file(tmp_path, share):
    (tmp_path / "a.gif").write_text("old")
    job = started(tmp_path / "a.gif", **LONG)
    wait_until(lambda: job.progress >= share)
    job.cancel()
    assert (job.done, job.error) == (True, None)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_it_can_be_cancelled_at_any_moment_of_its_start(tmp_path):
    for milliseconds in range(0, 100, 4):
        job = started(tmp_path / "a.gif", **LONG)
        time.sleep(milliseconds / 1000)
        cancelling = threading.Thread(target=job.cancel, daemon=True)
        cancelling.start()
        cancelling.join(60)
        assert (job.done, job.error, list(tmp_path.iterdir())) == (True, None, [])


@pytest.mark.parametrize("ending", ["pass", "os._exit(0)"])
def test_the_child_ends_with_its_parent(tmp_path, ending):
    script = f"""
import os, pathlib, time, visualizer
from visualizer.export import BackgroundExport, ExportRequest, export
from visualizer.teaching.comparison import ComparedRun
path = pathlib.Path({str(tmp_path / "a.gif")!r})
job = BackgroundExport(ExportRequest(puzzle=visualizer.load("maze"), path=path, **{LONG}))
while job.progress < 0.11 and not job.done:
    time.sleep(0.01)
assert list(path.parent.iterdir())
{ending}
"""
    subprocess.run([sys.executable, "-c", script], check=True)
    wait_until(lambda: not list(tmp_path.iterdir()))


@posix_only
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_the_command_quietly_and_leaves_nothing(tmp_path, number):
    with subprocess.Popen(
        [*COMMAND, "-o", tmp_path / "a.gif"],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        wait_until(lambda: any(path.stat().st_size for path in tmp_path.iterdir()))
        command.send_signal(number)
        assert command.stderr.read() == b""
    assert command.returncode == 128 + number
    assert not list(tmp_path.iterdir())


@posix_only
def test_a_terminal_shows_progress(tmp_path):
    import termios

    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    with subprocess.Popen([*COMMAND, "-o", tmp_path / "a.gif"], stderr=terminal) as command:
        os.close(terminal)
        shown = os.read(screen, 1000)
        command.terminate()
    os.close(screen)
    assert b"a.gif" in shown
    assert b"%|" in shown


def test_the_command_passes_its_options_on_and_says_its_notes(tmp_path, capsys):
    output = str(tmp_path / "a.gif")
    assert (
        main(["export", "textbook", "-o", output, "--steps", "50:60", "--size", "320x200", "--step", "1"])
        == 0
    )
    printed = capsys.readouterr()
    assert printed.out == ""
    assert "--step has no effect" in printed.err
    assert f"{output}: The search ends at step 52" in printed.err
    with Image.open(output) as image:
        assert (image.size, image.n_frames) == ((320, 200), 3)


def test_end_is_the_last_step(tmp_path, capsys):
    assert main(["export", "textbook", "-o", str(tmp_path / "a.png"), "--step", "end"]) == 0
    assert main(["export", "textbook", "-o", str(tmp_path / "a.csv"), "--steps", "50:end"]) == 0
    assert capsys.readouterr().err == ""


def test_the_command_never_replaces_its_input(tmp_path, capsys):
    edges = tmp_path / "edges.csv"
    edges.write_text("Source,Target\na,b\n")
    assert main(["export", str(edges), "-o", str(edges)]) == 2
    sys.stderr.flush()
    assert "the puzzle's own file" in capsys.readouterr().err
    assert edges.read_text() == "Source,Target\na,b\n"


def test_a_state_space_is_compared_in_the_child_as_it_is_here(tmp_path):
    puzzle = visualizer.load("catch-the-cow")
    options = {
        "puzzle": puzzle,
        "compared": ComparedRun.of_mistake(comparisons_by_name()["depth-first"], puzzle),
    }
    list(options["compared"].events())  # this numbers the states in another order than a fresh search does
    job = BackgroundExport(ExportRequest(path=tmp_path / "child.csv", **options))
    export(ExportRequest(path=tmp_path / "here.csv", **options))
    while not job.done:
        time.sleep(0.05)
    assert (tmp_path / "child.csv").read_bytes() == (tmp_path / "here.csv").read_bytes()


def test_a_request_that_cannot_be_sent_is_an_error(tmp_path):
    job = BackgroundExport(
        ExportRequest(puzzle=visualizer.load("maze"), path=tmp_path / "a.png", listing=lambda: 0)
    )
    while not job.done:
        time.sleep(0.05)
    assert "stopped before it was complete" in job.error
