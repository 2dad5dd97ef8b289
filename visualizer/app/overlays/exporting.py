"""Export from the window: the choice of what, then its progress."""

from functools import partial
from pathlib import Path

from visualizer import i18n
from visualizer.export import BackgroundExport, Request
from visualizer.i18n import tr
from visualizer.ui.controls import Button
from visualizer.ui.dialog import Dialog, sentence
from visualizer.ui.files import Take, choose_target
from visualizer.ui.menu import Section
from visualizer.ui.shell import Shell
from visualizer.ui.waiting import Progress

from ..open_puzzle import OpenPuzzle
from ..saving import suggested_path


class Exporting(Progress):
    def __init__(self, shell: Shell, request: Request) -> None:
        super().__init__(shell, tr("Exporting {name}…", name=request.path.name))
        self._path = request.path
        self._export = BackgroundExport(request)

    def tick(self, seconds: float) -> bool:
        shell, export = self.shell, self._export
        self.share = export.progress or None
        if export.done:
            self.close()
            saved = tr("Saved {path}", path=self._path)
            if export.error:
                shell.push(Dialog(shell, tr("Not saved"), sentence(export.error)))
            elif export.notes:
                shell.push(Dialog(shell, tr("Exported"), "\n".join([saved, *map(sentence, export.notes)])))
            else:
                shell.say(saved)
        return super().tick(seconds)

    def close(self) -> None:
        if not self._export.done:
            self._export.cancel()
        super().close()


def export_section(shell: Shell, opened: OpenPuzzle) -> Section:
    def begin(suffix: str, worksheet: bool, path: Path) -> None:
        request = Request(
            puzzle=opened.puzzle,
            path=path,
            step=opened.playback.step if suffix == ".png" else None,
            worksheet=worksheet,
            theme=None if worksheet else shell.preferences.theme_name,
            language=i18n.language(),
            shows_variant=opened.view.shows_variant and not worksheet,
        )
        shell.push(Exporting(shell, request))

    def choose(label: str, suggestion: Path, take: Take) -> None:
        choose_target(shell, label, suggestion, take, fixed_suffix=True, is_open=opened.is_read_from)

    def item(name: str, label: str, suffix: str) -> Button:
        path, is_worksheet = suggested_path(opened, suffix), name == "worksheet"
        path = path.with_stem(f"{path.stem}-worksheet") if is_worksheet else path
        take = partial(begin, suffix, is_worksheet)
        return Button(name, label, partial(choose, label, path, take), suffix)

    items = [
        item("png", tr("A picture of this step"), ".png"),
        item("gif", tr("An animation"), ".gif"),
        item("slides", tr("Slides"), ".pdf"),
        item("worksheet", tr("A worksheet with its answer key"), ".pdf"),
        item("csv", tr("The trace as a table"), ".csv"),
    ]
    return Section(tr("Export"), items)
