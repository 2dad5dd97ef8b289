"""The dialogs for a file that was misread or refused. They read it again in another way."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from visualizer.drawing.box import Box
from visualizer.errors import Alternative, Note, OtherReading, PuzzleError, printable
from visualizer.formats import Document, Legend, UnknownCharacters, all_formats
from visualizer.formats.legend import ROLE_OPTIONS, listed
from visualizer.i18n import Message, tr
from visualizer.ui.controls import BUTTON_HEIGHT, Action, Button, Control, Ui, choice_buttons
from visualizer.ui.dialog import Dialog, Form, sentence
from visualizer.ui.menu import MenuSection, open_menu
from visualizer.ui.shell import Keys, Shell
from visualizer.ui.waiting import Job, wait_for

from ..puzzle_source import PuzzleSource
from ..thumbnails import Thumbnails

ROLE_LABELS = {
    "wall": Message("Wall"),
    "floor": Message("Floor"),
    "start": Message("Start cell"),
    "goal": Message("Goal cell"),
}
_ROW_HEIGHT = BUTTON_HEIGHT + 6
_ROWS_A_PAGE = 7

Read = Callable[[PuzzleSource], object]

_ENCODINGS = {"UTF-8": "UTF-8", "UTF-16": "UTF-16", "GB18030": "GBK, GB18030", "Windows-1252": "Windows-1252"}
_MOST_CHARACTERS_LISTED = 8
_MOST_PICTURES = 3
_LARGEST_PICTURED = 100_000  # characters of a file, which is read again for each picture
_PICTURE_WIDTH, _PICTURE_HEIGHT, _CAPTION_HEIGHT, _GAP = 330, 270, 60, 12

_BEFORE, _AFTER = 30, 60  # the characters that are shown on either side of the place


def character_name(character: str) -> str:
    return tr("space") if character == " " else f"“{printable(character)}”"


class CharactersForm(Form):
    def __init__(
        self, shell: Shell, legend: Legend, take: Callable[[dict[str, str]], object], first: str | None = None
    ) -> None:
        """`take` is given the reading options for the roles. It opens on the page that holds `first`."""
        text = tr("Click what each one means. Of several goals, the nearest counts.")
        super().__init__(shell, tr("The characters in this grid"), text, tr("Read it this way"))
        self._roles = dict(legend.roles)
        self._characters = list(legend.roles)
        self._take = take
        self._page = 0 if first is None else self._characters.index(first) // _ROWS_A_PAGE
        self._pages = -(-len(self._characters) // _ROWS_A_PAGE)
        self.body_height = _ROW_HEIGHT * min(len(self._characters), _ROWS_A_PAGE) + 6

    def submit(self) -> None:
        self._take(Legend(self._roles).options())

    def _turn_page(self) -> None:
        self._page = (self._page + 1) % self._pages

    def _set_role(self, character: str, role: str) -> None:
        self._roles[character] = role

    def buttons(self) -> list[Button]:
        if self._pages == 1:
            return super().buttons()
        label = tr("Page {page} of {pages}", page=self._page + 1, pages=self._pages)
        return [Button("more", label, self._turn_page, icon="right"), *super().buttons()]

    def draw_body(self, ui: Ui, box: Box) -> None:
        first = self._page * _ROWS_A_PAGE
        for character in self._characters[first : first + _ROWS_A_PAGE]:
            row, box = box.cut_top(_ROW_HEIGHT)
            name, row = row.cut_left(90, 8)
            at = name.x, name.y + BUTTON_HEIGHT / 2
            ui.canvas.text(character_name(character), at, 20, style="mono", room=name.w)
            ui.buttons_across(row, [self._role_button(character, role) for role in ROLE_LABELS])

    def _role_button(self, character: str, role: str) -> Button:
        choose = partial(self._set_role, character, role)
        return Button(
            f"{role}-{character}", str(ROLE_LABELS[role]), choose, on=self._roles[character] == role
        )


@dataclass(frozen=True)
class Readings:
    """The controls that read a file another way.

    `read` is given the reading that the user wants. The last three arguments say how it was read, if it could
    be.
    """

    shell: Shell
    source: PuzzleSource
    read: Read
    legend: Legend | None = None
    format: str | None = None
    encoding: str | None = None

    def character_section(self) -> MenuSection:
        roles = self.legend.roles if self.legend else {}
        items = [
            Button(
                f"character-{cell}",
                character_name(cell),
                partial(self.ask_for_roles, cell),
                str(ROLE_LABELS[role]),
            )
            for cell, role in list(roles.items())[:_MOST_CHARACTERS_LISTED]
        ]
        if len(roles) > len(items):
            items.append(Button("characters", tr("All {count:,}…", count=len(roles)), self.ask_for_roles))
        return MenuSection(tr("Characters"), items)

    def _read_with(self, **options: object) -> None:
        self.read(self.source.read_with(**options))

    def ask_for_roles(self, first: str | None = None) -> None:
        if self.legend:
            # The format stays, or naming the walls would make a grid of a thin-wall maze.
            take = partial(self._read_with, format=self.format or self.source.options.format)
            CharactersForm(self.shell, self.legend, lambda options: take(**options), first).open()
            return
        as_grid = self.source.read_as(None).read_with(wall="")
        job = Job(as_grid.read)

        def ask() -> None:
            if job.error or not job.result().legend:
                self.read(as_grid)  # which says what is wrong
            else:
                Readings(self.shell, as_grid, self.read, job.result().legend).ask_for_roles()

        wait_for(self.shell, job, tr("Working…"), ask)

    def format_button(self, anchor: str = "formats") -> Button:
        """Return the button for the menu of formats. `anchor` names the control that its menu opens from."""
        labels = {key: sentence(form.label) for key, form in all_formats().items()}
        items = choice_buttons(labels, self.format, lambda key: self.read(self.source.read_as(key)))
        return Button("formats", tr("Format…"), partial(open_menu, self.shell, anchor, items, tr("Read as")))

    def encoding_button(self, anchor: str = "encodings") -> Button:
        items = choice_buttons(_ENCODINGS, self.encoding, lambda name: self._read_with(encoding=name))
        show_menu = partial(open_menu, self.shell, anchor, items, tr("Encoding"))
        return Button("encodings", tr("Encoding…"), show_menu)

    def buttons(self, alternatives: Iterable[Alternative], choose_ends: Action | None = None) -> list[Button]:
        """Return a button for each other reading.

        One that leaves a choice open leads to the control that makes it.
        """
        buttons = (self._button(alternative, choose_ends) for alternative in alternatives)
        return list({button.name: button for button in buttons if button.act}.values())

    def _button(self, alternative: Alternative, choose_ends: Action | None) -> Button:
        options = alternative.options
        if not alternative.is_open:
            name = "-".join(f"{option}-{value}" for option, value in options.items()).lower()
            source = replace(self.source, options=alternative.apply(self.source.options))
            return Button(f"with-{name}", sentence(alternative.label), partial(self.read, source))
        if "format" in options:
            return self.format_button()
        if "encoding" in options:
            return self.encoding_button()
        if options.keys() & ROLE_OPTIONS.values():
            return Button("characters", tr("Characters…"), self.ask_for_roles)
        return Button("ends", tr("Start and goal…"), choose_ends)


class PlausibleReading(NamedTuple):
    source: PuzzleSource
    label: Message
    summary: Message


def plausible_readings(source: PuzzleSource) -> list[PlausibleReading]:
    """Read the file in each way that its notes or its refusal suggest. The window calls this on a thread."""
    found: list[PlausibleReading] = []
    waiting, puzzles = [source], []
    while waiting and len(found) < _MOST_PICTURES:
        current = waiting.pop(0)
        try:
            document = current.read()
            puzzle, notes = document.puzzle(current.case), document.notes
        except PuzzleError as error:
            notes = (Note(error.message, error.alternatives),) if current is source else ()
        else:
            if puzzle in puzzles or len(document.text) > _LARGEST_PICTURED:
                continue
            puzzles.append(puzzle)
            found.append(PlausibleReading(current, _name(document), puzzle.summary()))
        waiting += [replace(current, options=other.apply(current.options)) for other in other_readings(notes)]
    return found


def other_readings(notes: Iterable[Note]) -> list[OtherReading]:
    return [other for note in notes for other in note.alternatives if isinstance(other, OtherReading)]


def _name(document: Document) -> Message:
    roles = document.legend.roles if document.legend else {}
    if walls := [cell for cell in roles if roles[cell] == "wall"]:
        return Message("maze with walls of {cells}", cells=listed(walls))
    return all_formats()[document.format].label


class ReadingChooser(Dialog):
    """Shows the plausible readings of a file as pictures. If `is_open`, the first is on show already."""

    allows_reload = True
    body_height = _PICTURE_HEIGHT + _CAPTION_HEIGHT + _GAP

    def __init__(self, shell: Shell, readings: list[PlausibleReading], read: Read, is_open: bool) -> None:
        name = os.path.basename(readings[0].source.name)
        super().__init__(shell, tr("Which of these is {name}?", name=name))
        self.width = max(len(readings) * (_PICTURE_WIDTH + _GAP) + 36, self.width)
        self._readings, self._read, self._is_open = readings, read, is_open
        self._thumbnails = Thumbnails()

    def buttons(self) -> list[Button]:
        return [
            Button("cancel", tr("Keep the first") if self._is_open else tr("Cancel"), self.close, on=True)
        ]

    def keys(self) -> Keys:
        return super().keys() | {
            str(index + 1): partial(self._take, index) for index in range(len(self._readings))
        }

    def tick(self, seconds: float) -> bool:
        return self._thumbnails.tick()

    def _take(self, index: int) -> None:
        self.close()
        if index or not self._is_open:
            self._read(self._readings[index].source)

    def draw_body(self, ui: Ui, box: Box) -> None:
        canvas, theme = ui.canvas, ui.canvas.theme
        width = (box.w + _GAP) / len(self._readings) - _GAP
        self._thumbnails.begin_picture((canvas.px(width - 20), canvas.px(_PICTURE_HEIGHT - 14)), theme)
        for index, reading in enumerate(self._readings):
            card = Box(box.x + index * (width + _GAP), box.y, width, box.h - _GAP)
            hovered = ui.add(Control(f"reading-{index + 1}", card, partial(self._take, index)))
            canvas.rounded(card, 12, theme.card, theme.accent if hovered else theme.line, 2)
            caption, picture = card.inset(7).cut_bottom(_CAPTION_HEIGHT - 6)
            canvas.rounded(picture, 8, theme.stage)
            if thumbnail := self._thumbnails.get(reading.source):
                canvas.blit(thumbnail, picture.centre)
            x, room = caption.x + 6, caption.w - 12
            canvas.text(
                f"{index + 1}  {sentence(reading.label)}", (x, caption.y + 18), 18, style="bold", room=room
            )
            canvas.text(str(reading.summary), (x, caption.y + 42), 16, theme.muted, room=room)


class BadFile(Dialog):
    """The dialog for a file that could not be opened: the cause, and the line with the place marked."""

    width = 760.0
    allows_reload = True

    def __init__(self, shell: Shell, error: PuzzleError, source: PuzzleSource, read: Read) -> None:
        """`read` is given the reading that the user wants to try in its place."""
        name = os.path.basename(error.file or source.name)
        self.error = error
        if error.line:
            name = tr("{name}, line {line}, column {column}", name=name, line=error.line, column=error.column)
        super().__init__(shell, name, sentence(error.message))
        self.body_height = 66 if error.excerpt else 0
        legend = error.legend if isinstance(error, UnknownCharacters) else None
        readings = Readings(shell, source, read, legend)
        # It stays open under what they open, until a reading succeeds.
        self._ways_forward = readings.buttons(error.alternatives)
        if error.line and not self._ways_forward:
            self._ways_forward = [readings.format_button()]

    def buttons(self) -> list[Button]:
        [close] = super().buttons()
        if len(self._ways_forward) == 1 and self.error.alternatives:
            return [close._replace(on=False), self._ways_forward[0]._replace(on=True)]
        return [*self._ways_forward, close]

    def draw_body(self, ui: Ui, box: Box) -> None:
        if not self.error.excerpt:
            return
        canvas, theme = ui.canvas, ui.canvas.theme
        line, at = self.error.excerpt.replace("\t", " "), (self.error.column or 1) - 1
        before = printable(line[:at] if at <= _BEFORE else "…" + line[at - _BEFORE : at])
        marked = printable(line[at : at + 1]) or " "
        after = printable(line[at + 1 : at + _AFTER])
        strip = box.cut_top(56)[0]
        canvas.rounded(strip, 8, theme.stage, theme.line)
        y = strip.cy - 5
        x = strip.x + 28 + canvas.text(str(self.error.line), (strip.x + 12, y), 15, theme.muted, "mono")
        with canvas.clipped(strip.inset(6, 0)):
            x += canvas.text(before, (x, y), 18, style="mono")
            w = canvas.width(marked, 18, "mono")
            canvas.rounded(Box(x - 1, y - 13, w + 2, 26), 4, theme.accent_ink)
            canvas.text(marked, (x, y), 18, theme.card, "mono")
            canvas.icon("up", (x + w / 2, y + 22), 16, theme.accent_ink)
            canvas.text(after, (x + w, y), 18, style="mono")
