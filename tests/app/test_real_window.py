"""The command itself, in a real window under Xvfb, with real key presses."""

import os
import shutil
import subprocess
import sys
import threading
import time
from functools import partial
from itertools import takewhile

import pytest
from PIL import ImageChops, ImageGrab

BFSVIZ = [sys.executable, "-m", "visualizer"]


def environment(**more):
    hidden = ("SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY")
    return {name: value for name, value in os.environ.items() if name not in hidden} | more


@pytest.fixture
def display():
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("the real window is tested only where Xvfb and xdotool are installed")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


def test_keys_step_a_real_window_to_the_answer_and_back(display):
    env = environment(DISPLAY=display)

    def xdotool(*words):
        subprocess.run(["xdotool", *words], env=env, check=True, timeout=60, capture_output=True)

    def picture_where(condition):
        deadline = time.monotonic() + 60
        while not condition(picture := ImageGrab.grab(xdisplay=display)):
            assert time.monotonic() < deadline, "the window never showed it"
            time.sleep(0.1)
        return picture

    def colours(picture):
        return {colour for _, colour in picture.crop((20, 60, 820, 420)).getcolors(10**6)}

    white, black, stage = (255, 255, 255), (0x1B, 0x22, 0x30), (0xE4, 0xEC, 0xF2)
    with subprocess.Popen([*BFSVIZ, "textbook"], env=env, stderr=subprocess.PIPE, text=True) as program:
        try:
            xdotool("search", "--sync", "--onlyvisible", "--pid", str(program.pid))
            xdotool("mousemove", "640", "4")
            first = picture_where(lambda picture: {white, black, stage} <= colours(picture))
            xdotool("key", "End")
            picture_where(lambda picture: (0x18, 0x64, 0xAB) in colours(picture) and picture != first)
            xdotool("key", "Home", "Right", "Left")
            picture_where(lambda picture: not ImageChops.difference(picture, first).getbbox())
            xdotool("key", "ctrl+q")
            assert (program.wait(60), program.stderr.read()) == (0, "")
        finally:
            program.kill()


PRINT_KEYS = """
import pygame
from visualizer.app import Launch
from visualizer.ui import keys
from visualizer.app.window import Window
from visualizer.ui.settings import Settings

window = Window(Launch(), Settings())
window.frame(0)
print("ready", flush=True)
while True:
    event = pygame.event.wait()
    if event.type == pygame.KEYDOWN and (name := keys.chord(event)) not in ("", "ctrl+", "shift+"):
        print(name, flush=True)
"""
# X11's numbers for the keys, by their places on a US keyboard.
SHIFT, CTRL, ALT_GR = "50+", "37+", "108+"
KEY = dict(zip("1234567890-=", map(str, range(10, 22)), strict=True))
KEY |= {"e": "26", "y": "29", "[": "34", "]": "35", "s": "39", "m": "58", "/": "61"}
LAYOUTS = {
    "us": {SHIFT + KEY["/"]: "?", KEY["["]: "[", KEY["e"]: "e", CTRL + KEY["="]: "ctrl++"},
    "de": {
        SHIFT + KEY["-"]: "?",
        ALT_GR + KEY["8"]: "[",
        ALT_GR + KEY["9"]: "]",
        CTRL + KEY["y"]: "ctrl+z",
        CTRL + KEY["]"]: "ctrl++",
    },
    "ru": {KEY["e"]: "e", CTRL + KEY["s"]: "ctrl+s", KEY["["]: "[", KEY["]"]: "]", SHIFT + KEY["7"]: "?"},
    "fr": {SHIFT + KEY["m"]: "?", ALT_GR + KEY["5"]: "[", ALT_GR + KEY["-"]: "]"},
}


@pytest.mark.skipif(not shutil.which("setxkbmap"), reason="setxkbmap is not installed")
@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_keys_work_on_other_keyboards(display, layout):
    env = environment(DISPLAY=display, PYGAME_HIDE_SUPPORT_PROMPT="1")
    run = partial(subprocess.run, env=env, check=True, timeout=60, capture_output=True)
    run(["setxkbmap", layout])
    command = [sys.executable, "-c", PRINT_KEYS]
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as program:
        watchdog = threading.Timer(60, program.kill)
        watchdog.start()
        try:
            assert program.stdout.readline() == "ready\n"
            run(["xdotool", "search", "--sync", "--onlyvisible", "--pid", str(program.pid), "windowfocus"])
            run(["xdotool", "key", *LAYOUTS[layout], "End"])
            names = list(takewhile(lambda name: name != "end", map(str.strip, program.stdout)))
        finally:
            watchdog.cancel()
            program.kill()
    assert names == list(LAYOUTS[layout].values())


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_without_a_display_it_names_solve_and_export():
    ran = subprocess.run([*BFSVIZ, "textbook"], env=environment(), capture_output=True, text=True, timeout=60)
    assert ran.returncode == 2
    assert "solve" in ran.stderr
    assert "export" in ran.stderr


def test_a_bad_file_on_the_command_line_is_one_sentence_and_status_2(tmp_path):
    (tmp_path / "board.txt").write_text("3 3 3 3\naaa\nbaa\nbba")
    # On a busy machine the window would open before the file is read, and show the error itself.
    patient = (
        "import sys, visualizer.cli, visualizer.app.window as window; "
        "window._READING_SECONDS = 60; sys.exit(visualizer.cli.main(['board.txt']))"
    )
    ran = subprocess.run([sys.executable, "-c", patient], capture_output=True, text=True, timeout=60)
    assert (ran.returncode, ran.stderr.count("\n")) == (2, 1)
    assert ran.stderr.startswith("board.txt:3:3: ")
