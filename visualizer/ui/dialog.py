"""Dialogs: a card in the middle of the window, with a title, some text and a row of choices."""

import re
from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import partial

from visualizer.drawing.box import Box
from visualizer.drawing.canvas import LEADING
from visualizer.errors import PuzzleError
from visualizer.i18n import Message, tr

from .controls import BUTTON_HEIGHT, Action, Button, Ui
from .field import Field
from .keys import REMOTE_BUTTON
from .shell import Keys, Overlay, Shell

_PADDING = 24
_SENTENCE_END = re.compile(r"(?<=\.)(?= [A-Z])|(?<=。)")
_TERMINAL_ADVICE = re.compile(r"(?<![-“\"])--[a-z]{2}|“bfsviz list”")
_TITLE_HEIGHT = 40
_VEIL = 10, 14, 22  # the colour that dims what lies below


def sentence(message: object) -> str:
    """Return a message that was worded for the terminal, made to stand alone and without advice on options.

    >>> sentence("this kind of puzzle has no direction. Leave out --directed.")
    'This kind of puzzle has no direction.'
    """
    first, *rest = _SENTENCE_END.split(str(message))
    text = "".join([first, *(part for part in rest if not _TERMINAL_ADVICE.search(part))])
    return text[:1].upper() + text[1:]


class Dialog(Overlay):
    """A dialog. Any choice closes it. The last is the one that Enter takes, and Esc takes none."""

    width = 620.0
    body_height = 0.0
    can_cancel = True

    def __init__(self, shell: Shell, title: str, text: str = "", choices: Sequence[Button] = ()) -> None:
        super().__init__(shell)
        self.title = title
        self.text = text
        self.choices = [choice._replace(act=partial(self._choose, choice.act)) for choice in choices]

    def _choose(self, action: Action | None) -> None:
        self.close()
        if action:
            action()

    def buttons(self) -> list[Button]:
        cancel = Button("cancel", tr("Cancel") if self.choices else tr("Close"), self.close)
        *others, last = [cancel, *self.choices]
        return [*others, last._replace(on=True)] if self.can_cancel else []

    def keys(self) -> Keys:
        if not self.can_cancel:
            return {"escape": lambda: None}
        moves = {"left": -1, "right": 1, "pageup": -1, "pagedown": 1}
        keys: Keys = {key: partial(self.shell.ui.move_focus, by) for key, by in moves.items()}
        if default := self.buttons()[-1].act:
            keys["enter"] = default
            if not self.shell.ui.focus:
                keys |= dict.fromkeys(REMOTE_BUTTON, default)
        return keys

    def draw(self, ui: Ui) -> None:
        canvas, page = ui.canvas, ui.canvas.box
        ui.veil(page, _VEIL, 0.45)
        w = min(self.width, page.w - 24)
        lines = len(canvas.lines(self.text, 17, w - 2 * _PADDING)) if self.text else 0
        around = 2 * _PADDING + _TITLE_HEIGHT + self.body_height + 8 + BUTTON_HEIGHT
        wanted = lines * 17 * LEADING + 10 if lines else 0
        text_height = min(wanted, page.h - 24 - around)
        card = Box.around(page.centre, w, around + text_height)
        canvas.rounded(card, 16, canvas.theme.card, canvas.theme.line)
        title, rest = card.inset(_PADDING).cut_top(_TITLE_HEIGHT - 12, 12)
        canvas.text(self.title, (title.x, title.cy), 22, style="bold", room=title.w)
        text, rest = rest.cut_top(text_height)
        if self.text:
            canvas.paragraph(self.text, text, 17)
        row, body = rest.cut_bottom(BUTTON_HEIGHT, 8)
        self.draw_body(ui, body)
        ui.buttons_at_right(row, self.buttons())

    def draw_body(self, ui: Ui, box: Box) -> None:
        """Draw what goes between the text and the choices."""


class Form(Dialog):
    """A dialog that stays open, and says why, for as long as `submit` refuses what was typed."""

    holds_work = False  # whether what was typed must be kept if the puzzle is closed meanwhile

    def __init__(self, shell: Shell, title: str, text: str = "", verb: str = "") -> None:
        super().__init__(shell, title, text)
        self.choices = [Button("ok", verb or tr("OK"), self.try_to_submit)]
        self.refusal = ""

    def try_to_submit(self) -> None:
        self.close()
        try:
            self.submit()
        except PuzzleError as error:
            self.refusal = sentence(error.message)
            self.open()

    @abstractmethod
    def submit(self) -> None: ...

    def draw_refusal(self, ui: Ui, box: Box) -> None:
        ui.canvas.paragraph(self.refusal, box, 15, ui.canvas.theme.accent_ink)


def keep_typed_text(shell: Shell) -> None:
    """Put whatever is still being typed into the puzzle, which is about to be closed."""
    for overlay in shell.overlays[::-1]:
        if isinstance(overlay, Form) and overlay.holds_work:
            overlay.try_to_submit()


class Prompt(Form):
    """A dialog that asks for one line of text."""

    body_height = 84
    first_focus = "answer"

    def __init__(
        self, shell: Shell, title: str, text: str, field: Field, take: Callable[[str], object]
    ) -> None:
        super().__init__(shell, title, text)
        self.field = field
        self._take = take

    def submit(self) -> None:
        self._take(self.field.text.strip())

    def draw_body(self, ui: Ui, box: Box) -> None:
        line, rest = box.cut_top(38, 6)
        self.field.draw(ui, "answer", line)
        self.draw_refusal(ui, rest)


def whole_number(text: str, least: int, most: int) -> int:
    digits = text.replace(",", "").strip()
    if not (digits.isdecimal() and len(digits) < 18 and least <= int(digits) <= most):
        raise PuzzleError(Message("Type a whole number from {least:,} to {most:,}.", least=least, most=most))
    return int(digits)


def ask_number(
    shell: Shell, title: str, now: int, span: tuple[int, int], take: Callable[[int], object]
) -> None:
    text = tr("From {least:,} to {most:,}.", least=span[0], most=span[1])
    Prompt(shell, title, text, Field(str(now)), lambda typed: take(whole_number(typed, *span))).open()
