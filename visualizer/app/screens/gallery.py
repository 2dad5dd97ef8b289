"""The first screen: the bundled puzzles or a lesson, the recent files, and the ways to begin."""

import os
from functools import cached_property, partial
from random import randrange

from visualizer.drawing.box import Box
from visualizer.drawing.panels.words import draw_title
from visualizer.i18n import plural, tr
from visualizer.ui.controls import BUTTON_HEIGHT, Button, Control, Ui
from visualizer.ui.keys import COMMAND
from visualizer.ui.layer import Keys
from visualizer.ui.menu import open_menu, submenu
from visualizer.ui.shell import Shell
from visualizer.ui.waiting import Waiting

from ..course import course
from ..navigator import Navigator
from ..parts.header import keyed, split_page
from ..parts.shelf import Shelf
from ..puzzle_source import PuzzleSource
from ..recovery import left_behind, name_of
from ..thumbnails import Thumbnails
from .screen import Screen

_GAP = 12
_CONTENTS_WIDTH = 204
_CONTENTS_ROW = 40
_WIDEST_FILE_BUTTON = 240
_MOST_RECOVERABLE = 3
_NEW_PUZZLE_SEEDS = 10**9

_thumbnails = Thumbnails()  # they outlast one visit to the gallery


class Gallery(Screen):
    def __init__(self, shell: Shell, navigator: Navigator) -> None:
        super().__init__(shell, navigator)
        self._opener = opener = navigator.opener
        self._lesson = opener.lesson
        self._recent = [path for path in shell.preferences.settings.recent if os.path.exists(path)]
        self._recoverable = left_behind()
        _thumbnails.forget_changed_files()
        if opener.entry and shell.ui.by_keyboard:
            self.first_focus = opener.entry.name

    @cached_property
    def shelf(self) -> Shelf:
        """Made on use, so that a window that opens on one puzzle does not wait to read them all."""
        topics = self._lesson.topics() if self._lesson else course()
        shelf = Shelf(topics, _thumbnails, self._opener.open_entry)
        if self._opener.entry:
            shelf.reveal(self._opener.entry.name)
        return shelf

    @property
    def busy(self) -> bool:
        """Whether thumbnails are still to come."""
        return _thumbnails.busy

    def keys(self) -> Keys:
        return self.shelf.keys(self.shell.ui)

    def tick(self, seconds: float) -> bool:
        return not isinstance(self.shell.top, Waiting) and _thumbnails.tick()

    def _new_menu(self) -> None:
        from visualizer.teaching.exercises import templates

        def create(key: str) -> None:
            self._opener.create(templates()[key].make(randrange(_NEW_PUZZLE_SEEDS)), self.navigator.edit)

        items = {key: Button(key, str(each.label), partial(create, key)) for key, each in templates().items()}
        empty = [items.pop(key) for key, each in templates().items() if each.is_empty]
        open_menu(
            self.shell, "new", [*empty, submenu(self.shell, "new", "random", tr("Random"), [*items.values()])]
        )

    def _close_lesson(self) -> None:
        self._opener.close_lesson()
        self.navigator.gallery()

    def draw(self, ui: Ui) -> None:
        header, body = split_page(ui)
        self._draw_header(ui, header)
        foot, body = body.cut_bottom(BUTTON_HEIGHT, _GAP)
        if self._lesson:
            self.shelf.draw(ui, body, numbered=False)
            foot = ui.buttons_at_right(
                foot, [Button("close-lesson", tr("Close the lesson"), self._close_lesson)]
            )
        else:
            contents, body = body.cut_left(_CONTENTS_WIDTH, _GAP)
            self.shelf.draw(ui, body, numbered=True)
            self._draw_contents(ui, contents)
        self._draw_recent(ui, self._draw_recoverable(ui, foot.inset(4, 0)))

    def _draw_header(self, ui: Ui, box: Box) -> None:
        opener = self._opener
        buttons = [
            Button("open", tr("Open"), opener.browse, keyed(tr("Open a puzzle"), f"{COMMAND}+O")),
            Button("paste", tr("Paste"), opener.paste, keyed(tr("Paste a puzzle"), f"{COMMAND}+V")),
            Button("new", tr("New"), self._new_menu, tr("Make a puzzle")),
            Button("quiz", tr("Quiz"), self.ask_for_exercise, tr("A fresh exercise")),
        ]
        back = None
        if opener.opened:
            tip = tr("Back to {title}", title=opener.opened.title)
            back = Button("back", "", self.navigator.play, tip, "left")
        title, subtitle = "bfsviz", tr("Breadth-first search, one step at a time")
        if self._lesson:
            title = os.path.basename(self._lesson.folder or "") or tr("Lesson")
            count = plural(len(self._lesson.entries), "{n:,} puzzle", "{n:,} puzzles")
            subtitle = tr("{count}. At the last step of each, forward goes on to the next.", count=count)
        draw_title(ui.canvas, self.draw_header(ui, box, back, buttons).inset(4, 0), title, subtitle)

    def _draw_contents(self, ui: Ui, box: Box) -> None:
        canvas, theme, topics = ui.canvas, ui.canvas.theme, self.shelf.topics
        pitch = min(_CONTENTS_ROW, box.h / len(topics))
        for index, topic in enumerate(topics):
            row, box = box.cut_top(pitch - 4, 4)
            hovered = ui.add(Control(f"topic-{index + 1}", row, partial(self.shelf.go_to_topic, index)))
            is_current = index == self.shelf.topic_in_sight
            if is_current or hovered:
                canvas.rounded(row, 8, theme.card, theme.muted if hovered else theme.line)
            number, words = row.inset(10, 0).cut_left(20)
            canvas.text(
                str(index + 1), (number.x, row.cy), 15, theme.tree if is_current else theme.muted, "bold"
            )
            size = canvas.size_to_fit(str(topic.title), 16, words.w)
            canvas.text(str(topic.title), (words.x, row.cy), size, room=words.w)

    def _draw_recoverable(self, ui: Ui, box: Box) -> Box:
        """Returns the room that is left."""
        tip = tr("Work that was not saved when the program ended")
        buttons = []
        for index, copy in enumerate(self._recoverable[:_MOST_RECOVERABLE]):
            label = tr("Recover “{name}”", name=name_of(copy))
            buttons.append(
                Button(f"recover-{index}", label, partial(self._opener.recover, copy), tip, on=True)
            )
        return _draw_what_fits(ui, box, buttons)

    def _draw_recent(self, ui: Ui, box: Box) -> None:
        canvas = ui.canvas
        if not self._recent:
            hint = tr("Or drop any file here: a graph, a judge's sample, a maze. A folder becomes a lesson.")
            canvas.text(hint, (box.x, box.cy), 16, canvas.theme.muted, room=box.w)
            return
        taken = canvas.text(tr("Recent"), (box.x, box.cy), 16, style="bold", room=box.w)
        buttons = [
            Button(
                f"recent-{index}",
                os.path.basename(path),
                partial(self._opener.open, PuzzleSource(path)),
                path,
            )
            for index, path in enumerate(self._recent)
        ]
        _draw_what_fits(ui, box.cut_left(taken, _GAP)[1], buttons)


def _draw_what_fits(ui: Ui, box: Box, buttons: list[Button]) -> Box:
    """Returns the room that is left."""
    for button in buttons:
        width = min(ui.button_width(button), _WIDEST_FILE_BUTTON)
        if width > box.w:
            break
        place, box = box.cut_left(width, 8)
        ui.button(place, button)
    return box
