"""The first screen: the bundled puzzles, the recent files, and the ways to begin."""

import os
from functools import cache, lru_cache, partial

import pygame

from visualizer.drawing.backends.pixels import PixelCanvas
from visualizer.drawing.box import Box
from visualizer.drawing.panels.words import draw_title
from visualizer.drawing.scene import Scene
from visualizer.drawing.theme import Theme
from visualizer.drawing.views import view_of
from visualizer.formats import bundled_puzzles, read_source
from visualizer.i18n import language, localize, tr
from visualizer.model.puzzle import Puzzle
from visualizer.search.state import State
from visualizer.teaching.story import story_of
from visualizer.ui.controls import BUTTON_HEIGHT, Button, Control, Ui
from visualizer.ui.keys import COMMAND
from visualizer.ui.layer import Keys
from visualizer.ui.menu import Menu, Section
from visualizer.ui.shell import Shell
from visualizer.ui.waiting import Waiting

from ..navigator import Navigator
from ..parts.header import keyed, split_page
from ..puzzle_source import PuzzleSource
from ..recovery import name_of
from .screen import Screen

_COLUMNS, _GAP = 5, 12
_THUMBNAIL_WIDTH = 620  # in units of a page, which decides how much detail a view draws
_THUMBNAILS_A_FRAME = 1
_MOST_RECOVERABLE = 3


@cache
def _puzzles() -> dict[str, tuple[str, Puzzle]]:
    return {name: (str(path), read_source(path).puzzle()) for name, path in bundled_puzzles().items()}


@lru_cache(maxsize=1)
def _thumbnails(size: tuple[int, int], theme: Theme, language: str) -> dict[str, pygame.Surface]:
    """Those that have been drawn so far."""
    return {}


def _thumbnail(puzzle: Puzzle, size: tuple[int, int], theme: Theme) -> pygame.Surface:
    """The search halfway, drawn large and scaled down, so that thin lines and small letters stay smooth."""
    canvas = PixelCanvas.blank((2 * size[0], 2 * size[1]), theme, 2 * size[0] / _THUMBNAIL_WIDTH)
    recording = puzzle.record().finish()
    state = State(recording, recording.phase_end(0) * 6 // 11)
    view_of(puzzle).draw(canvas, canvas.box, Scene(story_of(puzzle, theme.words), state))
    return pygame.transform.smoothscale(canvas.surface, size)


class Gallery(Screen):
    def __init__(self, shell: Shell, navigator: Navigator) -> None:
        super().__init__(shell, navigator)
        self._recent = [path for path in shell.preferences.settings.recent if os.path.isfile(path)]
        self._recoverable = navigator.opener.recovery.left_behind()
        self._unfinished = False

    def keys(self) -> Keys:
        moves = {"left": -1, "right": 1, "pageup": -1, "pagedown": 1, "up": -_COLUMNS, "down": _COLUMNS}
        return {key: partial(self._move_focus, by) for key, by in moves.items()}

    def _move_focus(self, by: int) -> None:
        names, ui = list(_puzzles()), self.shell.ui
        ui.focus = names[(names.index(ui.focus) + by) % len(names) if ui.focus in names else 0]

    def tick(self, seconds: float) -> bool:
        return self._unfinished and not isinstance(self.shell.top, Waiting)

    def _new_menu(self) -> None:
        from random import randrange

        from visualizer.teaching.exercises import templates

        shell = self.shell

        def create(key: str) -> None:
            self.navigator.opener.create(templates()[key].make(randrange(10**9)), self.navigator.edit)

        items = [
            Button(key, str(template.label), partial(create, key)) for key, template in templates().items()
        ]
        shell.push(Menu(shell, "new", lambda: [Section("", items)]))

    def draw(self, ui: Ui) -> None:
        shell, canvas = self.shell, ui.canvas
        header, body = split_page(ui)
        buttons = [
            Button(
                "open", tr("Open"), self.navigator.opener.browse, keyed(tr("Open a puzzle"), f"{COMMAND}+O")
            ),
            Button(
                "paste", tr("Paste"), self.navigator.opener.paste, keyed(tr("Paste a puzzle"), f"{COMMAND}+V")
            ),
            Button("new", tr("New"), self._new_menu, tr("Make a puzzle")),
            Button("quiz", tr("Quiz"), self.ask_for_exercise, tr("A fresh exercise")),
        ]
        back = None
        if opened := self.navigator.opener.opened:
            back = Button("back", "", self.navigator.play, tr("Back to {title}", title=opened.title), "left")
        title = self.draw_header(ui, header, back, buttons)
        draw_title(canvas, title.inset(4, 0), "bfsviz", tr("Breadth-first search, one step at a time"))
        foot, body = body.cut_bottom(BUTTON_HEIGHT, _GAP)
        rows = -(-len(_puzzles()) // _COLUMNS)
        h = min((body.h + _GAP) / rows - _GAP, body.w / _COLUMNS)
        places = body.columns(_COLUMNS, _GAP)
        self._unfinished, allowance = False, 0 if isinstance(shell.top, Waiting) else _THUMBNAILS_A_FRAME
        for index, name in enumerate(_puzzles()):
            place = places[index % _COLUMNS]
            card = Box(place.x, place.y + index // _COLUMNS * (h + _GAP), place.w, h)
            allowance -= self._draw_card(ui, card, name, allowance > 0)
        self._draw_recent(ui, self._draw_recoverable(ui, foot.inset(4, 0)))

    def _draw_card(self, ui: Ui, box: Box, name: str, may_render: bool) -> bool:
        """Returns whether its thumbnail had to be drawn anew."""
        canvas, theme, (path, puzzle) = ui.canvas, ui.canvas.theme, _puzzles()[name]
        hovered = ui.add(Control(name, box, partial(self.navigator.opener.open, PuzzleSource(path))))
        canvas.card(box)
        words, picture = box.inset(6).cut_bottom(60, 2)
        canvas.rounded(picture, 9, theme.stage)
        size = canvas.px(int(picture.w - 5.9)), canvas.px(int(picture.h - 5.9))
        drawn = _thumbnails(size, theme, language())
        is_new = name not in drawn and may_render
        if is_new:
            drawn[name] = _thumbnail(puzzle, size, theme)
        if name in drawn:
            canvas.blit(drawn[name], picture.centre)
        self._unfinished |= name not in drawn
        title, note = words.inset(6, 0).cut_top(24)
        canvas.text(localize(puzzle.title), (title.x, title.cy), 16, style="bold", room=title.w)
        canvas.paragraph(localize(puzzle.note), note, 13.5, theme.muted)
        if hovered:
            canvas.rounded(box, 14, None, theme.accent, 2.5)
        return is_new

    def _draw_recoverable(self, ui: Ui, box: Box) -> Box:
        """Returns the room that is left."""
        for index, copy in enumerate(self._recoverable[:_MOST_RECOVERABLE]):
            label = tr("Recover “{name}”", name=name_of(copy))
            tip = tr("Work that was not saved when the program ended")
            button = Button(
                f"recover-{index}", label, partial(self.navigator.opener.recover, copy), tip, on=True
            )
            place, box = box.cut_left(min(ui.button_width(button), 240), 12)
            ui.button(place, button)
        return box

    def _draw_recent(self, ui: Ui, box: Box) -> None:
        canvas = ui.canvas
        if not self._recent:
            hint = tr("Or drop any file here: a graph, a judge's sample, a maze.")
            canvas.text(hint, (box.x, box.cy), 16, canvas.theme.muted, room=box.w)
            return
        box = box.cut_left(canvas.text(tr("Recent"), (box.x, box.cy), 16, style="bold"), 12)[1]
        for index, path in enumerate(self._recent):
            button = Button(
                f"recent-{index}",
                os.path.basename(path),
                partial(self.navigator.opener.open, PuzzleSource(path)),
                path,
            )
            place, box = box.cut_left(min(ui.button_width(button), 220), 6)
            if box.w < -6:
                break
            ui.button(place, button)
