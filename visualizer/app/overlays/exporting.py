"""The window's Export menu and its progress dialog."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from visualizer import i18n
from visualizer.export import BackgroundExport, ExportRequest, HomeworkRequest
from visualizer.export.request import key_beside
from visualizer.i18n import Message, tr
from visualizer.teaching.comparison import ComparedRun
from visualizer.teaching.listing import CodeListing
from visualizer.ui.controls import Action, Button
from visualizer.ui.dialog import Dialog, sentence
from visualizer.ui.files import Take, choose_target, confirm_overwriting
from visualizer.ui.menu import open_menu, submenu
from visualizer.ui.shell import Shell
from visualizer.ui.waiting import Progress

from ..open_puzzle import OpenPuzzle
from ..playback import Playback
from ..saving import suggested_path


class Exporting(Progress):
    def __init__(self, shell: Shell, request: ExportRequest | HomeworkRequest) -> None:
        super().__init__(shell, tr("Exporting {name}…", name=request.path.name))
        self._paths = request.paths
        self._export = BackgroundExport(request)

    def tick(self, seconds: float) -> bool:
        shell, export = self.shell, self._export
        self.share = export.progress or None
        if export.done:
            self.close()
            saved = tr("Saved {path}", path=tr(", ").join(map(str, self._paths)))
            if export.error:
                Dialog(shell, tr("Not saved"), sentence(export.error)).open()
            elif export.notes:
                Dialog(shell, tr("Exported"), "\n".join([saved, *map(sentence, export.notes)])).open()
            else:
                shell.say(saved)
        return super().tick(seconds)

    def close(self) -> None:
        if not self._export.done:
            self._export.cancel()
        super().close()


def export_with_key(shell: Shell, request: ExportRequest | HomeworkRequest) -> None:
    """Export a worksheet, with the answer key in a file beside it."""
    key = key_beside(request.path)
    confirm_overwriting(shell, key, lambda _: shell.push(Exporting(shell, replace(request, key=key))))


class _ExportChoice(NamedTuple):
    label: Message
    suffix: str
    is_figure: bool = False
    is_series: bool = False


_OF_THIS_STEP = {
    "png": _ExportChoice(Message("A picture"), ".png"),
    "svg": _ExportChoice(Message("A vector picture"), ".svg"),
    "figure-svg": _ExportChoice(Message("The figure alone"), ".svg", is_figure=True),
    "figure-pdf": _ExportChoice(Message("The figure alone, for LaTeX"), ".pdf", is_figure=True),
}
_OF_THE_SEARCH = {
    "slides": _ExportChoice(Message("Slides"), ".pdf"),
    "series": _ExportChoice(
        Message("One figure, with a panel for each level"), ".pdf", is_figure=True, is_series=True
    ),
    "html": _ExportChoice(Message("A web page"), ".html"),
    "gif": _ExportChoice(Message("An animation"), ".gif"),
    "csv": _ExportChoice(Message("The trace as a table"), ".csv"),
}


class ExportMenu:
    """The exports of a screen, which show what it shows."""

    def __init__(self, shell: Shell, opened: OpenPuzzle, playback: Playback, shows_variant: bool) -> None:
        self._shell = shell
        self._opened = opened
        self._as_shown = ExportRequest(
            puzzle=opened.puzzle,
            path=Path(),
            theme=shell.settings.theme,
            language=i18n.language(),
            code=shell.settings.code,
            step=playback.step,
            every=playback.stride,
            hidden=frozenset(shell.settings.hidden_panels),
            shows_variant=shows_variant,
        )

    def open(
        self, *more: Button, compared: ComparedRun | None = None, listing: CodeListing | None = None
    ) -> None:
        self._as_shown = replace(self._as_shown, compared=compared, listing=listing)
        groups = (
            ("this-step", tr("This step"), _OF_THIS_STEP),
            ("whole-search", tr("The whole search"), _OF_THE_SEARCH),
        )
        items = [
            submenu(self._shell, "export", name, label, [self._item(*each) for each in choices.items()])
            for name, label, choices in groups
        ]
        open_menu(self._shell, "export", [*items, *more])

    def homework_item(self, ask_for_sheets: Action) -> Button:
        def begin(path: Path) -> None:
            request = ExportRequest(
                puzzle=self._opened.puzzle, path=path, language=i18n.language(), worksheet=True
            )
            export_with_key(self._shell, request)

        label = tr("A worksheet and its answer key")
        items = [
            Button("worksheet", label, partial(self._ask_where, label, "-worksheet", ".pdf", begin), ".pdf"),
            Button("homework", tr("Sheets for a class…"), ask_for_sheets, ".pdf"),
        ]
        return submenu(self._shell, "export", "on-paper", tr("Homework"), items)

    def _item(self, name: str, choice: _ExportChoice) -> Button:
        def begin(path: Path) -> None:
            request = replace(self._as_shown, path=path, figure=choice.is_figure, series=choice.is_series)
            self._shell.push(
                Exporting(self._shell, replace(request, every="level") if choice.is_series else request)
            )

        label, ending = str(choice.label), "-figure" if choice.is_figure else ""
        return Button(
            name, label, partial(self._ask_where, label, ending, choice.suffix, begin), choice.suffix
        )

    def _ask_where(self, title: str, ending: str, suffix: str, take: Take) -> None:
        path = suggested_path(self._opened, suffix)
        suggestion = path.with_stem(path.stem + ending)
        choose_target(
            self._shell, title, suggestion, take, fixed_suffix=True, is_open=self._opened.is_read_from
        )
