"""The puzzle that is open, with its recording, its view and the changes made to it."""

import os
import sys
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count, islice
from pathlib import Path
from typing import Any, NamedTuple

from visualizer.drawing.theme import Theme
from visualizer.drawing.views import AnyView, view_of
from visualizer.errors import Note, PuzzleError
from visualizer.formats import STDIN, Document, Legend, ReadOptions
from visualizer.formats.document import decode, holds_text
from visualizer.i18n import localize, tr
from visualizer.model.puzzle import Puzzle
from visualizer.search.recording import Recording
from visualizer.search.state import State
from visualizer.teaching.story import AnyStory, story_of

from .playback import Playback, Track
from .puzzle_source import PuzzleSource, Stamp, stamp_of

MOST_UNDO_BYTES = 200_000_000
_MOST_UNDO_STEPS = 1000
_SAMPLE_SIZE = 16
_AT_ONCE_SECONDS = 0.006
_NEVER_SAVED = -1
_revisions = count(1)


class Choice(NamedTuple):
    """A choice that is no edit, such as another start: a field of `ReadOptions` and its value.

    It is applied again when the file is read again.
    """

    option: str
    value: Any

    @property
    def names_nodes(self) -> bool:
        return self.option in ("start", "add_start", "goal")

    def apply(self, puzzle: Puzzle) -> Puzzle:
        if self == NO_GOAL:
            return puzzle.with_goal(None)
        return ReadOptions(**{self.option: self.value}).apply(puzzle)


NO_GOAL = Choice("goal", None)


@dataclass(frozen=True)
class File:
    """The file that the open puzzle came from, and how it was read."""

    source: PuzzleSource
    format: str
    cases: int = 1
    notes: tuple[Note, ...] = ()
    path: Path | None = None
    stamp: Stamp = None
    bundled: bool = False
    encoding: str = "UTF-8"
    legend: Legend | None = None  # for a grid


class _Version(NamedTuple):
    puzzle: Puzzle
    view: AnyView
    revision: int
    choices: tuple[Choice, ...]
    toml: Document | None
    bytes_held: int


def _estimated_bytes(value: object) -> int:
    """Return the memory that a value holds. A container is judged by its first few items."""
    own = sys.getsizeof(value)
    if not isinstance(value, tuple | list | dict) or not value:
        return own
    items = value.items() if isinstance(value, dict) else value
    sample = [_estimated_bytes(item) for item in islice(items, _SAMPLE_SIZE)]
    return own + len(value) * sum(sample) // len(sample)


def _options_of(note: Note) -> set[str]:
    return {option for alternative in note.alternatives for option in alternative.options}


class OpenPuzzle:
    def __init__(
        self,
        puzzle: Puzzle,
        file: File | None = None,
        choices: tuple[Choice, ...] = (),
        toml: Document | None = None,
    ) -> None:
        """Lay the puzzle out and begin its recording.

        This can take seconds, so the window calls it on a thread.
        """
        for choice in choices:
            with suppress(PuzzleError):  # the node may be gone from the file
                puzzle = choice.apply(puzzle)
        self.file = file
        # The puzzle file that Save changes to hold this version, so that its comments and layout stay.
        # Undo brings back the earlier text, with all that a save has removed from it since.
        self.toml = toml
        self.choices = choices
        self.puzzle = puzzle
        self.view = view_of(puzzle)
        self.view.camera.eases = True
        self.remarks = tuple(puzzle.warnings())
        self._hides_notes = False
        self.playback = Playback(self._record())
        self._story = story_of(puzzle)
        self._revision = self._saved_revision = 0
        self._file_is_gone = False
        self._committed = self._version()
        self._undos: deque[_Version] = deque(maxlen=_MOST_UNDO_STEPS)
        self._redos: list[_Version] = []

    @classmethod
    def read(cls, source: PuzzleSource, choices: tuple[Choice, ...] = ()) -> "OpenPuzzle":
        stamp = stamp_of(source.name)  # before reading, so that a save in between is not missed
        document = source.read()
        path = document.path
        file = File(
            replace(source, name=str(path)) if path else source,
            document.format,
            document.cases,
            document.notes,
            path,
            (stamp or stamp_of(path)) if path else None,
            document.bundled,
            document.encoding,
            document.legend,
        )
        toml = document if document.format == "toml" else None
        return cls(document.puzzle(source.case), file, choices, toml)

    @classmethod
    def recovered(cls, copy: Path, name: str, file: File | None) -> "OpenPuzzle":
        """Open unsaved work from its recovery copy. `file` is the user's file that it came from, if any."""
        opened = cls.read(PuzzleSource(str(copy)))
        text = opened.toml.text if opened.toml else ""
        opened.file = file or File(PuzzleSource(name, text.encode()), "toml")
        opened._saved_revision = _NEVER_SAVED
        return opened

    @property
    def own_path(self) -> Path | None:
        """The path of the puzzle's file, if that is one of the user's."""
        return self.file.path if self.file and not self.file.bundled else None

    @property
    def notes(self) -> list[Note]:
        """The reader's notes: assumptions, then what it skipped.

        An edit or a choice can put one out of date.
        """
        if not self.file or self._revision:
            return []
        chosen = {choice.option for choice in self.choices}
        notes = [note for note in self.file.notes if not chosen & _options_of(note)]
        return sorted(notes, key=lambda note: not note.alternatives)

    @property
    def shows_notes(self) -> bool:
        return bool(self.notes) and not self._hides_notes

    def hide_notes(self) -> None:
        self._hides_notes = True

    def is_read_from(self, path: Path) -> bool:
        """Whether that is its file, under any name."""
        with suppress(OSError, ValueError):
            if self.file and self.file.path:
                return path.samefile(self.file.path)
            if self.file and (data := self.file.source.data):
                return holds_text(path, decode(data, self.file.encoding)[0])
        return False

    def _record(self) -> Track:
        recording = self.puzzle.record()
        recording.advance(_AT_ONCE_SECONDS)
        return Track(self.puzzle, recording)

    @property
    def recording(self) -> Recording:
        return self.playback.track.recording

    def state(self) -> State:
        return State(self.recording, self.playback.step)

    def story(self, theme: Theme) -> AnyStory:
        if self._story.puzzle is not self.puzzle or self._story.colours is not theme.words:
            self._story = story_of(self.puzzle, theme.words)
        return self._story

    @property
    def title(self) -> str:
        name = os.path.basename(self.file.source.name) if self.file else ""
        name = tr("Standard input") if name == STDIN else name
        return localize(self.puzzle.title) or name or str(self._story.untitled)

    @property
    def heading(self) -> str:
        """The title, with a mark if there is unsaved work."""
        return f"{self.title} •" if self.unsaved else self.title

    def work(self, seconds: float) -> bool:
        if self.recording.finished:
            return False
        self.recording.advance(seconds)
        return True

    @property
    def unsaved(self) -> bool:
        return self._revision != self._saved_revision or self._file_is_gone

    def look_for_file(self) -> None:
        """Check that the file still exists. A puzzle whose file has been deleted counts as unsaved."""
        self._file_is_gone = bool(self.file and self.file.path and stamp_of(self.file.path) is None)

    def mark_saved(self) -> None:
        self._saved_revision = self._revision
        self._file_is_gone = False

    def saved_to(self, file: File, toml: Document | None = None) -> None:
        """Note that the puzzle was saved to that file, with the user's choices in it."""
        self.file, self.toml = file, toml
        self.choices = ()
        self._committed = self._committed._replace(toml=toml)

    def renew_remarks(self) -> None:
        """Keep only the puzzle's own warnings, since the others may not hold after an edit."""
        self.remarks = tuple(self.puzzle.warnings())

    def use_view(self, view: AnyView) -> None:
        self.view = view

    def carry_on_from(self, old: "OpenPuzzle") -> None:
        """Take up the step, the speed and the view of the same file before it was read again."""
        was_at_end = old.playback.step and old.state().is_last
        self.playback.go(self.recording.limit if was_at_end else old.playback.step)
        self.playback.speed = old.playback.speed
        self.view.shows_variant = old.view.shows_variant

    def _version(self) -> _Version:
        view = self.view.edited(self.puzzle)  # a fresh one, since one that has been drawn holds its recording
        held = sum(map(_estimated_bytes, vars(self.puzzle).values()))
        return _Version(self.puzzle, view, self._revision, self.choices, self.toml, held)

    def preview(self, puzzle: Puzzle, same_search: bool = False, view: AnyView | None = None) -> None:
        """Show a change that is still being made, such as a stroke of the brush."""
        if puzzle is self.puzzle:
            return
        self.view, self.puzzle = (view or self.view).edited(puzzle), puzzle
        before = self.playback.track
        self.playback.track = Track(puzzle, before.recording) if same_search else self._record()
        self.playback.track.breakpoints.lines = before.breakpoints.lines
        self.playback.track.breakpoints.listing = before.breakpoints.listing
        if puzzle.size == before.puzzle.size:
            self.playback.track.breakpoints = before.breakpoints
        if not same_search:
            self.remarks = ()
            self.playback.go(0)

    def commit(self, is_edit: bool = True) -> None:
        """Make what is previewed one step to undo."""
        if self.puzzle is self._committed.puzzle:
            return
        self._revision = next(_revisions) if is_edit else self._revision
        self._undos.append(self._committed)
        self._redos.clear()
        self._committed = self._version()
        # The oldest versions are forgotten first, and the last change can always be undone.
        while len(self._undos) > 1 and sum(old.bytes_held for old in self._undos) > MOST_UNDO_BYTES:
            self._undos.popleft()

    def change(self, puzzle: Puzzle, same_search: bool = False) -> None:
        self.preview(puzzle, same_search)
        self.commit()

    def choose(self, choice: Choice, outcome: Puzzle | None = None) -> None:
        """Apply a choice, which unlike `change` leaves nothing to save.

        `outcome` is its puzzle, if that is at hand.
        """
        self.preview(outcome or choice.apply(self.puzzle))
        self.choices += (choice,)
        self.renew_remarks()
        self.commit(is_edit=False)

    @property
    def can_undo(self) -> bool:
        return bool(self._undos)

    @property
    def can_redo(self) -> bool:
        return bool(self._redos)

    def undo(self) -> None:
        if self._undos:
            self._redos.append(self._committed)
            self._restore(self._undos.pop())

    def redo(self) -> None:
        if self._redos:
            self._undos.append(self._committed)
            self._restore(self._redos.pop())

    def _restore(self, version: _Version) -> None:
        self._committed = version
        version.view.shows_variant = self.view.shows_variant
        self.preview(version.puzzle, view=version.view)
        self._revision, self.choices, self.toml = version.revision, version.choices, version.toml
