"""Random use of the whole window. For a long run: python -m tests.app.monkey EVENTS [SEED]"""

import os
import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

import pygame

from tests.app.driver import Driver
from visualizer.ui import files

KEYS = """
space right right right left pageup pagedown shift+right shift+left ] [ home end up down + - 0 f11 f1 f2
escape
tab tab shift+tab enter enter delete backspace e q c w n g f l m b . k p ctrl+z ctrl+z ctrl+y ctrl+s
ctrl+shift+s ctrl+o ctrl+v ctrl+a ctrl+c ctrl+left ctrl+down ctrl+= ctrl+- ctrl+q
"""
TYPED = [
    "1",
    "2",
    "3 7",
    "2,3",
    "2,3 #2",
    "A",
    "学校",
    "=1+1",
    "{x}",
    "0",
    "12",
    "-1",
    "a.toml",
    "\0",
    "x" * 300,
]
FILES = [
    "a b\nb c\nc a\nc c\nd e",
    "a -> b\nb -> a\nb -> b",
    "2 2 2 1\naa\na\n3 3 3 3\naaa\nba\nbba\n3 3 1 1\nabE\nEE\nccE",
    "3 3\n.X.\nX*X\n.X.\n1\nNORTH",
    "1 1\n*\n0",
    "2 3\n*..\n...\n40\n" + "EAST SOUTH WEST NORTH " * 10,
    "#####\n#S.G#\n#####",
    "S#G\n.#.",
    "1\n0 0\n1",
    "学校,医院\nΑθήνα,Москва\na very long name that goes on and on and on,学校",
    "\n".join(f"{n} {n * n % 401}" for n in range(401)),
    "3 3 3 3\naaa\nbaa\nbba",
    'format = 1\nkind = "graph"\nedges = []',
    "[[2,1,1],[1,1,0],[0,1,1]]",
    "0110\n0100\n0011",
    "abcde\nfghij\nabcde\n?????",
    "##\n##",
    "+--+--+\n|S  K |\n+--+--+",
    "%%%%%\n%P..%\n%%%%%",
    "a,b,friend\nb,c,enemy",
    "flowchart LR\n  A[one] -->|x| B\n  B --- C",
    "class Hello {\n  void main() {}\n}",
    "digraph { a -> ",
    "",
]
SIZES = [(1024, 600), (1024, 600), (1280, 720), (1030, 900), (1500, 610), (1024, 1500)]


def run(events, seed):
    """Returns how many events each screen and dialog got. It works in the current folder."""
    random, driver, visits = Random(seed), Driver(size=SIZES[0]), Counter()
    clicks = Counter()
    for number in range(events):
        visits[driver.top] += 1
        _act(driver, random, clicks)
        driver.app.running = True
        driver.app.work(0.002)
        driver.send(seconds=random.choice([0, 0.02, 0.3]))
        if driver.top == "Player" and number % 3 == 0:
            _compare_with_a_fresh_picture(driver)
        if number % 500 == 499:
            _find_the_way_out(driver)
        if number % 1500 == 1499:
            driver.app.end()  # as if the terminal were closed, which leaves work to recover
            driver = Driver(size=SIZES[0])
    _find_the_way_out(driver)
    return visits


def _rarely_clicked(driver, random, clicks):
    """Of a few controls, the one that has had the fewest clicks, so that each gets its turn."""
    controls = random.choices(driver.app.shell.ui.controls, k=4)
    control = min(controls, key=lambda control: clicks[driver.top, control.name])
    clicks[driver.top, control.name] += 1
    return control


def _act(driver, random, clicks):
    app, chance = driver.app, random.random()
    page, controls = app.shell.ui.canvas.box, app.shell.ui.controls

    def anywhere():
        stage = app.shell.ui.named("stage")
        if stage and app.opened and app.opened.puzzle.size and random.random() < 0.5:
            x, y = getattr(app.screen, "view", app.opened.view).spot(random.randrange(app.opened.puzzle.size))
            return max(-99, min(x, 3000)), max(-99, min(y, 3000))
        return random.uniform(-5, page.w + 5), random.uniform(-5, page.h + 5)

    if chance < 0.3:
        driver.press(random.choice(KEYS.split()))
    elif chance < 0.62 and controls:
        driver.click(_rarely_clicked(driver, random, clicks).box.centre)
    elif chance < 0.76:
        driver.click(anywhere(), button=random.choice([1, 1, 1, 2, 3]), pause=random.choice([0, 1]))
    elif chance < 0.84:
        driver.drag(*(anywhere() for _ in range(random.randint(2, 4))), button=random.choice([1, 1, 2]))
    elif chance < 0.87:  # half a click, so that other events come in the middle of a drag
        kind = random.choice([pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEMOTION])
        driver.send(pygame.Event(kind, pos=driver.pixel(anywhere()), button=1))
    elif chance < 0.9:
        driver.hover(anywhere()).send(pygame.Event(pygame.MOUSEWHEEL, y=random.randint(-9, 9)))
    elif chance < 0.96:
        driver.type(random.choice(TYPED))
    elif chance < 0.97:
        driver.resize(random.choice(SIZES))
    elif chance < 0.988:
        pygame.scrap.put_text(random.choice(FILES))
        driver.press("ctrl+v")
    elif chance < 0.993:
        Path("lesson").mkdir(exist_ok=True)
        for number in range(4):
            Path("lesson", f"{number}.txt").write_text(random.choice(FILES), "utf-8")
        driver.send(pygame.Event(pygame.DROPFILE, file=os.path.abspath("lesson")))
    else:
        Path("dropped.txt").write_text(random.choice(FILES), "utf-8")
        driver.send(pygame.Event(pygame.DROPFILE, file=os.path.abspath("dropped.txt")))


def _compare_with_a_fresh_picture(driver):
    """The player draws again only what has changed, and must come to the same picture."""
    if not (driver.app.shell.stale or driver.opened.view.moving or not driver.opened.recording.finished):
        kept = driver.picture()
        driver.app.shell.invalidate(wholly=True)
        driver.app.shell.draw()
        assert kept == driver.picture(), "part of the picture is out of date"


def _find_the_way_out(driver):
    for _ in range(60):
        if driver.top == "Gallery":
            return
        driver.press("escape").wait(0.1)
    raise AssertionError(f"Esc does not lead out of {driver.top}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"SDL_VIDEODRIVER": "dummy", "BFSVIZ_CONFIG_DIR": folder}
        files.DIALOG_COMMAND = [os.path.join(folder, "no-dialog")]
        os.chdir(folder)
        print(run(int(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 0))
        os.chdir(Path.home())
