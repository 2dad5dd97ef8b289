"""Export from the window: the choice of what, then its progress."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from visualizer import i18n
from visualizer.export import BackgroundExport, Request
from visualizer.i18n import tr
from visualizer.ui.ui import Button

from ..lesson import Lesson
from ..saving import suggested_path
from .dialog import Dialog, sentence
from .files import Take, choose_target
from .menu import Section
from .waiting import Progress

if TYPE_CHECKING:
    from ..application import App


class Exporting(Progress):
    def __init__(self, app: "App", request: Request) -> None:
        super().__init__(app, tr("Exporting {name}…", name=request.path.name))
        self._path = request.path
        self._export = BackgroundExport(request)

    def tick(self, seconds: float) -> bool:
        app, export = self.app, self._export
        self.share = export.progress or None
        if export.done:
            self.close()
            saved = tr("Saved {path}", path=self._path)
            if export.error:
                app.push(Dialog(app, tr("Not saved"), sentence(export.error)))
            elif export.notes:
                app.push(Dialog(app, tr("Exported"), "\n".join([saved, *map(sentence, export.notes)])))
            else:
                app.say(saved)
        return super().tick(seconds)

    def close(self) -> None:
        if not self._export.done:
            self._export.cancel()
        super().close()


def export_section(app: "App", lesson: Lesson) -> Section:
    def begin(suffix: str, worksheet: bool, path: Path) -> None:
        request = Request(
            puzzle=lesson.puzzle,
            path=path,
            step=lesson.playback.step if suffix == ".png" else None,
            worksheet=worksheet,
            theme=None if worksheet else app.theme_name,
            language=i18n.language(),
            shows_variant=lesson.view.shows_variant and not worksheet,
        )
        app.push(Exporting(app, request))

    def choose(label: str, suggestion: Path, take: Take) -> None:
        choose_target(app, label, suggestion, take, fixed_suffix=True, is_open=lesson.is_read_from)

    def item(name: str, label: str, suffix: str) -> Button:
        path, is_worksheet = suggested_path(lesson, suffix), name == "worksheet"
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
