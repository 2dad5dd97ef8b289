"""Makes the icon, and the pictures and the GIF of the README, from the product itself.

python scripts/pictures.py
"""

import os
import tempfile
from pathlib import Path

from visualizer.app.open_puzzle import OpenPuzzle
from visualizer.drawing.box import Box
from visualizer.drawing.pixel_canvas import PixelCanvas
from visualizer.drawing.theme import THEMES
from visualizer.ui.settings import Settings

# isort: split
import pygame

from visualizer import load
from visualizer.app import Launch
from visualizer.app.application import App
from visualizer.checking.watching.request import WatchRequest
from visualizer.checking.watching.run import watch
from visualizer.export import ExportRequest, export

ASSETS = Path(__file__).parent.parent / "assets"
SIZE = 1280, 720
DOOR_AND_KEY = """\
from collections import deque

rows = ["S.#k.",
        "..#..",
        ".....",
        "##D##",
        "G...."]
MOVES = [(1, 0), (0, 1), (-1, 0), (0, -1)]
dist = {(0, 0, False): 0}
todo = deque([(0, 0, False)])
while todo:
    r, c, key = todo.popleft()
    for dr, dc in MOVES:
        a, b = r + dr, c + dc
        if not (0 <= a < 5 and 0 <= b < 5):
            continue
        cell = rows[a][b]
        if cell == "#" or (cell == "D" and not key):
            continue
        has = key or cell == "k"
        if (a, b, has) not in dist:
            dist[a, b, has] = dist[r, c, key] + 1
            todo.append((a, b, has))
"""


def icon() -> pygame.Surface:
    theme = THEMES["light"]
    canvas = PixelCanvas(pygame.Surface((256, 256), pygame.SRCALPHA), theme, 1)
    canvas.rounded(Box(8, 8, 240, 240), 52, theme.stage)
    root, left, right = (128, 76), (72, 178), (184, 178)
    canvas.line([root, left], theme.tree, 16)
    canvas.line([root, right], theme.accent, 16)
    for centre, fill in zip((right, left, root), theme.fills, strict=True):
        canvas.disc(centre, 38, fill, theme.outline, 7)
    return canvas.surface


def settled(app: App) -> pygame.Surface:
    app.frame([pygame.Event(pygame.WINDOWSIZECHANGED)], 0)
    while app.work(1) | app.frame([], 0.25) or getattr(app.screen, "busy", False):
        pass
    return app.shell.surface


def window(name: str | None, step: int = 0) -> pygame.Surface:
    app = App(pygame.Surface(SIZE, depth=32), Settings(), Launch())
    if name:
        opened = OpenPuzzle(load(name))
        opened.recording.finish()
        app.opener.begin(opened)
        app.screen.playback.go(step)
    return settled(app)


def watched_window(folder: Path) -> pygame.Surface:
    """A student's program, as it goes through the door."""
    request = WatchRequest(folder / "mine.py")
    request.program.write_text(DOOR_AND_KEY, "utf-8")
    app = App(pygame.Surface(SIZE, depth=32), Settings(), Launch())
    app.start_watching(Launch(watched=watch(request), request=request))
    while not hasattr(app.screen, "playback"):
        app.frame([], 0.1)
    shown = app.screen.shown
    while "3,2 key=True" not in map(shown.opened.puzzle.name, shown.state().queue):
        app.screen.playback.go(app.screen.playback.step + 1)
    return settled(app)


def main(folder: Path) -> None:
    pictures = ASSETS / "pictures"
    pictures.mkdir(exist_ok=True)
    pygame.image.save(icon(), ASSETS / "icon.png")
    pygame.image.save(window("textbook", 24), pictures / "graph.png")
    pygame.image.save(watched_window(folder), pictures / "watch.png")
    others = [window(None), window("lost-child", 32), window("wildfire", 300), window("jugs", 40)]
    sheet = pygame.Surface((2 * SIZE[0] + 16, 2 * SIZE[1] + 16), pygame.SRCALPHA)
    for index, picture in enumerate(others):
        sheet.blit(picture, (index % 2 * (SIZE[0] + 16), index // 2 * (SIZE[1] + 16)))
    pygame.image.save(pygame.transform.smoothscale_by(sheet, 0.625), pictures / "tour.png")
    export(ExportRequest(puzzle=load("big-drop"), path=pictures / "bubbles.gif", size=(960, 540), speed=8))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["BFSVIZ_CONFIG_DIR"] = folder
        main(Path(folder))
