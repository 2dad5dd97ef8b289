"""The dialogs that edit a puzzle's title, its note, and the notes that are pinned to its steps."""

from functools import partial

from visualizer import i18n
from visualizer.drawing.box import Box
from visualizer.errors import PuzzleError
from visualizer.i18n import Localized, Message, localize, tr
from visualizer.model.puzzle import Pause
from visualizer.search.events import EVENT_NAMES
from visualizer.teaching.chapters import pin
from visualizer.teaching.story import EVENT_WORDS, PLAIN_COLOURS
from visualizer.ui.controls import Button, Ui
from visualizer.ui.dialog import Form, Prompt
from visualizer.ui.field import Field
from visualizer.ui.shell import Shell

from ..open_puzzle import OpenPuzzle

_ROW, _NOTES_A_PAGE = 42, 4


def reworded(text: Localized, typed: str) -> Localized:
    """Return the text with what was typed. Of a text in several languages, only the one on show changes."""
    typed = typed.strip()
    if typed == localize(text).strip():
        return text
    return typed if isinstance(text, str) or not typed else {**text, i18n.language(): typed}


def pin_note(shell: Shell, opened: OpenPuzzle) -> None:
    """Pin a note to the step on show, or change the one that is there."""
    state, puzzle = opened.state(), opened.puzzle
    if not state.step:
        raise PuzzleError(Message("Go to the step that the note is about, then pin it."))
    old = opened.playback.track.notes.get(state.step)

    def take(typed: str) -> None:
        if old:
            new = old._replace(note=reworded(old.note, typed))
            pauses = [new if pause is old else pause for pause in puzzle.pauses]
        else:
            pauses = [*puzzle.pauses, pin(puzzle, state, typed)]
        kept = tuple(pause for pause in pauses if pause.note)
        if kept != puzzle.pauses:
            opened.change(puzzle.with_texts(puzzle.title, puzzle.note, kept), same_search=True)

    text = tr("Playing will pause at this step and show the note. An empty note is removed.")
    prompt = Prompt(shell, tr("Pin a note"), text, Field(localize(old.note) if old else ""), take)
    prompt.holds_work = True
    prompt.open()


class TextsForm(Form):
    width = 860.0
    first_focus = "title"
    holds_work = True

    def __init__(self, shell: Shell, opened: OpenPuzzle) -> None:
        text = tr("To pin a new note, press N at its step while stepping. An empty note is removed.")
        super().__init__(shell, tr("Title and notes"), text)
        puzzle = opened.puzzle
        self.opened = opened
        self._title, self._note = Field(localize(puzzle.title)), Field(localize(puzzle.note), selected=False)
        self._pinned = [Field(localize(pause.note), selected=False) for pause in puzzle.pauses]
        self._first = 0
        self.body_height = _ROW * (2 + min(len(self._pinned), _NOTES_A_PAGE)) + 4

    def buttons(self) -> list[Button]:
        following = self._first + _NOTES_A_PAGE
        turn = partial(setattr, self, "_first", following if following < len(self._pinned) else 0)
        more = [Button("more", tr("More notes"), turn)] * (len(self._pinned) > _NOTES_A_PAGE)
        return [*more, *super().buttons()]

    def submit(self) -> None:
        puzzle = self.opened.puzzle
        pairs = zip(puzzle.pauses, self._pinned, strict=True)
        pauses = tuple(pause._replace(note=reworded(pause.note, field.text)) for pause, field in pairs)
        title, note = reworded(puzzle.title, self._title.text), reworded(puzzle.note, self._note.text)
        if (title, note, pauses) != (puzzle.title, puzzle.note, puzzle.pauses):
            pauses = tuple(pause for pause in pauses if pause.note)
            self.opened.change(puzzle.with_texts(title, note, pauses), same_search=True)

    def draw_body(self, ui: Ui, box: Box) -> None:
        rows = [("title", tr("Title"), self._title), ("note", tr("Note"), self._note)]
        for index in range(self._first, min(self._first + _NOTES_A_PAGE, len(self._pinned))):
            rows.append((f"pinned-{index}", _event_of(self.opened.puzzle.pauses[index]), self._pinned[index]))
        for name, label, field in rows:
            row, box = box.cut_top(_ROW - 6, 6)
            ui.canvas.text(label, (row.x, row.cy), 16, ui.canvas.theme.muted, room=164)
            field.draw(ui, name, row.cut_left(170)[1])


def _event_of(pause: Pause) -> str:
    kind = EVENT_NAMES.index(pause.event)
    return f"{EVENT_WORDS.get(kind) or PLAIN_COLOURS[kind]} {pause.node or ''}"
