"""Saving, and the questions that keep work from being lost."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from visualizer.atomic import replacing
from visualizer.errors import PuzzleError
from visualizer.i18n import Message, tr
from visualizer.ui.ui import Action, Button

from .job import Job
from .lesson import File, Lesson
from .origin import Origin, stamp_of
from .overlays.dialog import Dialog, Form, sentence
from .overlays.files import choose_target
from .overlays.waiting import wait_for

if TYPE_CHECKING:
    from visualizer.formats.writing import Draft, SaveFormat

    from .application import App

# A small puzzle's file is made while the window waits, since a progress bar would only flash.
_SMALL_PUZZLE_STEPS = 5_000
_SMALL_PUZZLE_SECONDS = 2.0


def _formats() -> "dict[str, SaveFormat]":
    from visualizer.formats.writing import SAVE_FORMATS  # imported on use, so that the window opens sooner

    return SAVE_FORMATS


def suggested_path(lesson: Lesson, suffix: str) -> Path:
    """Beside the file that is open, unless that is a bundled one."""
    if lesson.file and lesson.file.path and not lesson.file.bundled:
        path = lesson.file.path.with_suffix(suffix)
        return path.with_stem(f"{path.stem}-copy") if path == lesson.file.path else path
    return Path((re.sub(r"\W+", "-", lesson.title.lower()).strip("-")[:60] or "puzzle") + suffix)


def _nothing() -> None:
    pass


class _UnsavedQuestion(Dialog):
    """It is asked only once at a time."""


class Saver:
    def __init__(self, app: "App") -> None:
        self.app = app

    def unless_unsaved(self, proceed: Action) -> None:
        for overlay in reversed(self.app.overlays):
            if isinstance(overlay, _UnsavedQuestion):
                overlay.close()
            elif isinstance(overlay, Form) and overlay.holds_work:
                overlay.try_to_submit()
        lesson = self.app.lesson
        if not (lesson and lesson.unsaved):
            proceed()
            return
        text = tr("“{title}” has changes that are not saved.", title=lesson.title)
        choices = [
            Button("discard", tr("Discard them"), proceed),
            Button("save", tr("Save"), partial(self.save, proceed)),
        ]
        self.app.push(_UnsavedQuestion(self.app, tr("Save your changes?"), text, choices))

    def save(self, then: Action = _nothing) -> None:
        if not (lesson := self.app.lesson):
            return
        file = lesson.file
        if file and file.path and not file.bundled and file.format == "toml":
            self._prepare(lesson, "toml", then, partial(self._save_over, lesson, file, then))
        else:
            self.save_as("toml", then)

    def _save_over(self, lesson: Lesson, file: File, then: Action, draft: "Draft") -> None:
        assert file.path
        write = partial(self._write, lesson, "toml", draft, then, file.path)
        if stamp_of(file.path) in (file.stamp, None):
            write()
            return
        text = tr("Another program has changed {name} since it was opened here.", name=file.path.name)
        choices = [
            Button("overwrite", tr("Overwrite it"), write),
            Button("save-as", tr("Save as…"), partial(self.save_as, "toml", then)),
        ]
        self.app.push(Dialog(self.app, tr("The file has changed"), text, choices))

    def choose_format(self) -> None:
        if lesson := self.app.lesson:
            keys = [key for key, form in _formats().items() if form.suits(lesson.puzzle)]
            text = tr("A puzzle file holds everything. The other formats are for other programs.")
            self.app.push(Dialog(self.app, tr("Save as…"), text, self._format_buttons(keys, _nothing)))

    def _format_buttons(self, keys: list[str], then: Action) -> list[Button]:
        labels = {key: f"{sentence(form.label)} ({form.suffix})" for key, form in _formats().items()}
        return [Button(key, labels[key], partial(self.save_as, key, then)) for key in reversed(keys)]

    def save_as(self, key: str, then: Action = _nothing) -> None:
        if not (lesson := self.app.lesson):
            return
        if key != "toml" and (lack := lesson.puzzle.missing_part()):
            raise PuzzleError(lack)
        self._prepare(lesson, key, then, partial(self._choose_path, lesson, key, then))

    def _choose_path(self, lesson: Lesson, key: str, then: Action, draft: "Draft") -> None:
        form = _formats()[key]
        path = suggested_path(lesson, form.suffix)
        write = partial(self._write, lesson, key, draft, then)
        choose = partial(choose_target, self.app, tr("Save as…"), path, write, key != "judge")
        losses = form.loses(lesson.puzzle)
        if key != "toml" and lesson.file and lesson.file.cases > 1:
            losses = [*losses, Message("the other cases of this file")]
        if losses:
            text = "\n".join(f"• {sentence(loss)}" for loss in losses)
            proceed = Button("proceed", tr("Save anyway"), choose)
            self.app.push(Dialog(self.app, tr("This format cannot hold everything"), text, [proceed]))
        else:
            choose()

    def _prepare(self, lesson: Lesson, key: str, then: Action, use: Callable[["Draft"], None]) -> None:
        """Make the file's bytes and read them back, so that any trouble is told before a file is touched."""
        from visualizer.formats.writing import NotSaved

        def prepared() -> None:
            if isinstance(job.error, NotSaved):
                self._offer_other_formats(lesson, key, job.error.message, then)
            elif job.result().lost_comments:
                self._ask_about_comments(partial(use, job.result()))
            else:
                use(job.result())

        original = lesson.file.toml if lesson.file else None
        job = Job(partial(_formats()[key].draft, lesson.puzzle, original))
        if lesson.puzzle.estimated_steps() < _SMALL_PUZZLE_STEPS:
            job.wait(_SMALL_PUZZLE_SECONDS)
        wait_for(self.app, job, tr("Saving…"), prepared)

    def _ask_about_comments(self, proceed: Action) -> None:
        text = tr("The puzzle can be saved as a clean file, without its comments, layout and unknown keys.")
        button = Button("proceed", tr("Save a clean file"), proceed)
        self.app.push(Dialog(self.app, tr("The comments cannot be kept"), text, [button]))

    def _offer_other_formats(self, lesson: Lesson, failed: str, cause: Message, then: Action) -> None:
        from visualizer.formats.writing import can_hold

        def fitting_formats() -> list[str]:
            return [key for key, form in _formats().items() if key != failed and can_hold(form, puzzle)]

        def offer() -> None:
            keys = job.result()
            advice = tr("Choose a format that fits.") if keys else tr("No other format fits either.")
            text = f"{sentence(cause)}\n{advice}"
            self.app.push(Dialog(self.app, tr("Not saved"), text, self._format_buttons(keys, then)))

        puzzle = lesson.puzzle
        job = Job(fitting_formats)
        wait_for(self.app, job, tr("Saving…"), offer)

    def _write(self, lesson: Lesson, key: str, draft: "Draft", then: Action, path: Path) -> None:
        def write() -> None:
            with replacing(path) as file:
                file.write(draft.data)

        def written() -> None:
            if isinstance(job.error, OSError):
                self._report_failure(path, job.error, partial(self.save_as, key, then))
                return
            job.result()
            self._note_saved(lesson, key, draft, path)
            then()

        job = Job(write)
        wait_for(self.app, job, tr("Saving…"), written, can_cancel=False)

    def _report_failure(self, path: Path, error: OSError, retry: Action) -> None:
        text = tr(
            "{path} could not be written ({reason}). Any file that was there is unharmed, "
            "and your changes are still here.",
            path=path,
            reason=error.strerror or error,
        )
        self.app.push(Dialog(self.app, tr("Not saved"), text, [Button("save-as", tr("Save as…"), retry)]))

    def _note_saved(self, lesson: Lesson, key: str, draft: "Draft", path: Path) -> None:
        if key == "toml":
            lesson.file = File(Origin(str(path)), key, path=path, stamp=stamp_of(path), toml=draft.document)
            lesson.choices = ()
        elif lesson.file and lesson.file.path == path:
            # A new stamp, or this would be taken for another program's save.
            lesson.file = File(Origin(str(path)), draft.document.format, path=path, stamp=stamp_of(path))
        if key == "toml" or not _formats()[key].loses(lesson.puzzle):
            lesson.mark_saved()
        self.app.settings.add_recent(path)
        self.app.say(tr("Saved {path}", path=path))
