"""A text field of one line, which takes an input method too."""

import pygame

from visualizer.drawing.box import Box, Point
from visualizer.drawing.fonts import width

from .controls import Control, Ui

_SIZE, _LONGEST = 17, 4000
_IN_SIGHT = 150  # characters on either side of the caret, which is more than any field shows


def clipboard() -> str:
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeError):
        return ""


def copy_to_clipboard(text: str) -> None:
    pygame.scrap.put_text(text.encode(errors="replace").decode())


class Field:
    def __init__(self, text: str = "", placeholder: str = "", selected: bool = True) -> None:
        self.text = text
        self.placeholder = placeholder
        self.composing = ""  # what an input method has not yet committed
        self._caret = len(text)
        self._anchor = 0 if selected else len(text)  # the other end of the selection

    def clear(self) -> None:
        self.text, self._caret, self._anchor = "", 0, 0

    def insert(self, typed: str) -> None:
        typed = "".join(char if char.isprintable() else " " for char in typed[:_LONGEST].strip("\r\n"))
        start, end = sorted((self._caret, self._anchor))
        typed = typed[: max(0, _LONGEST - len(self.text) + end - start)]
        self.text, self.composing = self.text[:start] + typed + self.text[end:], ""
        self._caret = self._anchor = start + len(typed)

    def press(self, key: str) -> bool:
        """Returns whether the key was for this field."""
        start, end = sorted((self._caret, self._anchor))
        moves = {"left": self._caret - 1, "right": self._caret + 1, "home": 0, "end": len(self.text)}
        if self.composing:
            return True
        if (move := key.removeprefix("shift+")) in moves:
            if key == move and start != end:
                moves |= {"left": start, "right": end}
            self._caret = max(0, min(moves[move], len(self.text)))
            self._anchor = self._caret if key == move else self._anchor
        elif key in ("backspace", "delete"):
            if start == end:
                self._anchor = max(0, start - 1) if key == "backspace" else start + 1
            self.insert("")
        elif key == "ctrl+a":
            self._anchor, self._caret = 0, len(self.text)
        elif key == "ctrl+v":
            self.insert(clipboard())
        elif key in ("ctrl+c", "ctrl+x") and start != end:
            copy_to_clipboard(self.text[start:end])
            if key == "ctrl+x":
                self.insert("")
        else:
            return len(move) <= 1 or move == "space"  # its text arrives as an event of its own
        return True

    def draw(self, ui: Ui, name: str, box: Box) -> None:
        canvas, theme, focused = ui.canvas, ui.canvas.theme, ui.focus == name
        canvas.rounded(box, 8, theme.card, theme.tree if focused else theme.edge, 2 if focused else 1)
        inner, caret = box.inset(10, 3), self._caret if focused else 0
        first = max(0, caret - _IN_SIGHT)
        shown = (self.text[first:caret] + self.composing + self.text[caret : caret + _IN_SIGHT]).replace(
            "\n", " "
        )

        def offset(index: int) -> float:
            return width(shown[: max(0, index - first)], canvas.px(_SIZE), "regular") / canvas.scale

        caret_at = offset(caret + len(self.composing))
        left = inner.x - max(0, caret_at - inner.w + 2)

        def move_caret(point: Point) -> None:
            places = range(first, min(first + len(shown), len(self.text)) + 1)
            self._caret = min(places, key=lambda index: abs(left + offset(index) - point[0]), default=0)

        def grab(point: Point) -> None:
            move_caret(point)
            self._anchor = self._caret

        ui.add(Control(name, box, grab=grab, drag=move_caret, field=self))
        with canvas.clipped(inner):
            start, end = sorted((offset(self._anchor), caret_at))
            if focused and end > start:
                canvas.fill(Box(left + start, box.cy - 11, end - start, 22), theme.soft)
            if shown:
                canvas.text(shown, (left, box.cy), _SIZE)
            else:
                canvas.text(self.placeholder, (left + 4, box.cy), _SIZE - 2, theme.muted, room=inner.w - 4)
            if focused:
                canvas.fill(Box(left + caret_at, box.cy - 10, 1.5, 20), theme.ink)
