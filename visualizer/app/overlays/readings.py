"""The ways to read a file again: as another format, in another encoding, or with other characters."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial

from visualizer.formats import Legend, all_formats
from visualizer.formats.legend import ROLE_OPTIONS
from visualizer.i18n import tr
from visualizer.notes import Alternative
from visualizer.ui.controls import Action, Button
from visualizer.ui.dialog import sentence
from visualizer.ui.job import Job
from visualizer.ui.menu import Menu, Section
from visualizer.ui.shell import Shell
from visualizer.ui.waiting import wait_for

from ..puzzle_source import PuzzleSource
from .characters import ROLE_LABELS, CharactersForm, character_name

Read = Callable[[PuzzleSource], object]

_ENCODINGS = {"UTF-8": "UTF-8", "UTF-16": "UTF-16", "GB18030": "GBK, GB18030", "Windows-1252": "Windows-1252"}
_MOST_CHARACTERS_LISTED = 8


@dataclass(frozen=True)
class Readings:
    """`read` is given the reading that the user wants. The last three say how it was read, if it could be."""

    shell: Shell
    source: PuzzleSource
    read: Read
    legend: Legend | None = None
    format: str | None = None
    encoding: str | None = None

    def format_section(self) -> Section:
        items = [
            Button(
                key, sentence(form.label), partial(self.read, self.source.read_as(key)), on=key == self.format
            )
            for key, form in all_formats().items()
        ]
        return Section(tr("Read as"), items)

    def encoding_section(self) -> Section:
        items = [
            Button(name, label, partial(self._read_with, encoding=name), on=name == self.encoding)
            for name, label in _ENCODINGS.items()
        ]
        return Section(tr("Encoding"), items)

    def character_section(self) -> Section:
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
        return Section(tr("Characters"), items)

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

    def _menu(self, anchor: str, section: Callable[[], Section]) -> None:
        Menu(self.shell, anchor, lambda: [section()]).open()

    def format_button(self, anchor: str = "formats") -> Button:
        """`anchor` names the control that its menu opens from."""
        return Button("formats", tr("Format…"), partial(self._menu, anchor, self.format_section))

    def encoding_button(self, anchor: str = "encodings") -> Button:
        return Button("encodings", tr("Encoding…"), partial(self._menu, anchor, self.encoding_section))

    def buttons(self, alternatives: Iterable[Alternative], choose_ends: Action | None = None) -> list[Button]:
        """One for each other reading. One that leaves a choice open leads to the control that makes it."""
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
