"""Makes the icon, and the pictures and the GIF of the README, from the product itself.

python scripts/pictures.py
"""

import os
import tempfile
from pathlib import Path

from visualizer.app.open_puzzle import OpenPuzzle
from visualizer.drawing.backends.pixels import PixelCanvas
from visualizer.drawing.box import Box
from visualizer.drawing.theme import THEMES
from visualizer.ui.settings import Settings

# isort: split
import pygame

from visualizer import load
from visualizer.app import Launch
from visualizer.app.application import App
from visualizer.export import Request, export
from visualizer.model.mistakes import MISTAKES
from visualizer.teaching.compared_run import ComparedRun

ASSETS = Path(__file__).parent.parent / "assets"
SIZE = 1280, 720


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


def window(name: str | None, step: int = 0, mistake: str | None = None) -> pygame.Surface:
    app = App(pygame.Surface(SIZE, depth=32), Settings(), Launch())
    if name:
        opened = OpenPuzzle(load(name))
        opened.recording.finish()
        app.opener.begin(opened)
        if mistake:
            app.compare(ComparedRun.making(MISTAKES[mistake], opened.puzzle))
        app.screen.playback.go(step)
    while app.work(1) | app.frame([], 0.25):
        pass
    return app.shell.surface


def main() -> None:
    pictures = ASSETS / "pictures"
    pictures.mkdir(exist_ok=True)
    pygame.image.save(icon(), ASSETS / "icon.png")
    pygame.image.save(window("textbook", 24), pictures / "graph.png")
    others = [window(None), window("lost-child", 32), window("maze", 1000), window("detour", 1000, "stack")]
    sheet = pygame.Surface((2 * SIZE[0] + 16, 2 * SIZE[1] + 16), pygame.SRCALPHA)
    for index, picture in enumerate(others):
        sheet.blit(picture, (index % 2 * (SIZE[0] + 16), index // 2 * (SIZE[1] + 16)))
    pygame.image.save(pygame.transform.smoothscale_by(sheet, 0.625), pictures / "tour.png")
    export(Request(puzzle=load("big-drop"), path=pictures / "bubbles.gif", size=(960, 540), speed=8))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["BFSVIZ_CONFIG_DIR"] = folder
        main()
