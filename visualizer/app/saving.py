"""Saves the open puzzle, and asks before unsaved work is lost."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from visualizer.atomic import replacing
from visualizer.errors import PuzzleError
from visualizer.i18n import Message, tr
from visualizer.ui.controls import Action, Button
from visualizer.ui.dialog import Dialog, sentence
from visualizer.ui.files import choose_target
from visualizer.ui.shell import Shell
from visualizer.ui.waiting import Job, wait_for

from .open_puzzle import File, OpenPuzzle
from .puzzle_source import PuzzleSource, stamp_of

if TYPE_CHECKING:
    from visualizer.formats.writing import Draft, SaveFormat

# A small puzzle's file is made while the window waits, since a progress bar would only flash.
_SMALL_PUZZLE_STEPS = 5_000
_SMALL_PUZZLE_SECONDS = 2.0


def _formats() -> "dict[str, SaveFormat]":
    from visualizer.formats.writing import SAVE_FORMATS  # imported on use, so that the window opens sooner

    return SAVE_FORMATS


def suggested_path(opened: OpenPuzzle, suffix: str) -> Path:
    """Return a path to save to: beside the open file, unless that is a bundled one."""
    if opened.own_path:
        path = opened.own_path.with_suffix(suffix)
        return path.with_stem(f"{path.stem}-copy") if path == opened.own_path else path
    return Path((re.sub(r"\W+", "-", opened.title.lower()).strip("-")[:60] or "puzzle") + suffix)


def _nothing() -> None:
    pass


class UnsavedQuestion(Dialog):
    """The dialog that asks what to do with unsaved work. Only one is open at a time."""

    first_focus = "save"


class Saver:
    """Saves the open puzzle. `then` is called once the puzzle has been saved."""

    def __init__(self, shell: Shell, opened: OpenPuzzle) -> None:
        self._shell = shell
        self._opened = opened

    def ask_before(self, proceed: Action) -> None:
        """Ask what is to become of the unsaved work."""
        text = tr("“{title}” has changes that are not saved.", title=self._opened.title)
        choices = [
            Button("discard", tr("Discard them"), proceed),
            Button("save", tr("Save"), partial(self.save, proceed)),
        ]
        UnsavedQuestion(self._shell, tr("Save your changes?"), text, choices).open()

    def save(self, then: Action = _nothing) -> None:
        file = self._opened.file
        if file and file.path and not file.bundled and file.format == "toml":
            self._prepare("toml", then, partial(self._save_over, file, then))
        elif _formats()["toml"].suits(self._opened.puzzle):
            self.save_as("toml", then)
        else:
            self.choose_format()

    def _save_over(self, file: File, then: Action, draft: "Draft") -> None:
        assert file.path
        write = partial(self._write, "toml", draft, then, file.path)
        if stamp_of(file.path) in (file.stamp, None):
            write()
            return
        text = tr("Another program has changed {name} since it was opened here.", name=file.path.name)
        choices = [
            Button("overwrite", tr("Overwrite it"), write),
            Button("save-as", tr("Save as…"), partial(self.save_as, "toml", then)),
        ]
        Dialog(self._shell, tr("The file has changed"), text, choices).open()

    def choose_format(self) -> None:
        keys = [key for key, form in _formats().items() if form.suits(self._opened.puzzle)]
        if not keys:
            self._shell.say(tr("No file can hold this puzzle. It can be exported as pictures or a web page."))
            return
        text = tr("A puzzle file holds everything. The other formats are for other programs.")
        Dialog(self._shell, tr("Save as…"), text, self._format_buttons(keys, _nothing)).open()

    def _format_buttons(self, keys: list[str], then: Action) -> list[Button]:
        labels = {key: f"{sentence(form.label)} ({form.suffix})" for key, form in _formats().items()}
        return [Button(key, labels[key], partial(self.save_as, key, then)) for key in reversed(keys)]

    def save_as(self, key: str, then: Action = _nothing) -> None:
        if key != "toml" and (lack := self._opened.puzzle.missing_part()):
            raise PuzzleError(lack)
        self._prepare(key, then, partial(self._choose_path, key, then))

    def _choose_path(self, key: str, then: Action, draft: "Draft") -> None:
        form = _formats()[key]
        path = suggested_path(self._opened, form.suffix)
        write = partial(self._write, key, draft, then)
        choose = partial(choose_target, self._shell, tr("Save as…"), path, write, key != "judge")
        losses = form.loses(self._opened.puzzle)
        if key != "toml" and self._opened.file and self._opened.file.cases > 1:
            losses = [*losses, Message("the other cases of this file")]
        if losses:
            text = "\n".join(f"• {sentence(loss)}" for loss in losses)
            proceed = Button("proceed", tr("Save anyway"), choose)
            Dialog(self._shell, tr("This format cannot hold everything"), text, [proceed]).open()
        else:
            choose()

    def _prepare(self, key: str, then: Action, use: Callable[["Draft"], None]) -> None:
        """Make the file's bytes and read them back, so that any trouble is told before a file is touched."""
        from visualizer.formats.writing import NotSaved

        def prepared() -> None:
            if isinstance(job.error, NotSaved):
                self._offer_other_formats(key, job.error.message, then)
            elif job.result().lost_comments:
                self._ask_about_comments(partial(use, job.result()))
            else:
                use(job.result())

        job = Job(partial(_formats()[key].draft, self._opened.puzzle, self._opened.toml))
        if self._opened.puzzle.estimated_steps() < _SMALL_PUZZLE_STEPS:
            job.wait(_SMALL_PUZZLE_SECONDS)
        wait_for(self._shell, job, tr("Saving…"), prepared)

    def _ask_about_comments(self, proceed: Action) -> None:
        text = tr("The puzzle can be saved as a clean file, without its comments, layout and unknown keys.")
        button = Button("proceed", tr("Save a clean file"), proceed)
        Dialog(self._shell, tr("The comments cannot be kept"), text, [button]).open()

    def _offer_other_formats(self, failed: str, cause: Message, then: Action) -> None:
        def fitting_formats() -> list[str]:
            return [key for key, form in _formats().items() if key != failed and form.fits(puzzle)]

        def offer() -> None:
            keys = job.result()
            advice = tr("Choose a format that fits.") if keys else tr("No other format fits either.")
            text = f"{sentence(cause)}\n{advice}"
            Dialog(self._shell, tr("Not saved"), text, self._format_buttons(keys, then)).open()

        puzzle = self._opened.puzzle
        job = Job(fitting_formats)
        wait_for(self._shell, job, tr("Saving…"), offer)

    def _write(self, key: str, draft: "Draft", then: Action, path: Path) -> None:
        def write() -> None:
            with replacing(path) as file:
                file.write(draft.data)

        def written() -> None:
            if isinstance(job.error, OSError):
                self._report_failure(path, job.error, partial(self.save_as, key, then))
                return
            job.result()
            self._note_saved(key, draft, path)
            then()

        job = Job(write)
        wait_for(self._shell, job, tr("Saving…"), written, can_cancel=False)

    def _report_failure(self, path: Path, error: OSError, retry: Action) -> None:
        text = tr(
            "{path} could not be written ({reason}). Any file that was there is unharmed, "
            "and your changes are still here.",
            path=path,
            reason=error.strerror or error,
        )
        Dialog(self._shell, tr("Not saved"), text, [Button("save-as", tr("Save as…"), retry)]).open()

    def _note_saved(self, key: str, draft: "Draft", path: Path) -> None:
        file = File(PuzzleSource(str(path)), draft.document.format, path=path, stamp=stamp_of(path))
        if key == "toml":
            self._opened.saved_to(file, draft.document)
        elif self._opened.file and self._opened.file.path == path:
            self._opened.saved_to(file)  # a new stamp, or this would be taken for another program's save
        if key == "toml" or not _formats()[key].loses(self._opened.puzzle):
            self._opened.mark_saved()
        self._shell.settings.add_recent(path)
        self._shell.say(tr("Saved {path}", path=path))
