"""Parts of a screen that are left as they are until what they show has changed."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

from visualizer.drawing.box import Box
from visualizer.ui.ui import Control, Ui

T = TypeVar("T")


class _Kept(NamedTuple):
    key: object
    controls: list[Control]
    result: Any


class Keeper:
    def __init__(self) -> None:
        self._parts: dict[str, _Kept] = {}

    def draw(self, ui: Ui, name: str, box: Box, shows: object, draw: Callable[[], T]) -> T:
        """`shows` must change whenever the part would look or act differently."""

        def key(controls: list[Control]) -> object:
            return shows, box, [control.name == ui.hovered for control in controls]

        kept = self._parts.get(name)
        if ui.intact and kept and kept.key == key(kept.controls):
            ui.controls += kept.controls
            return cast(T, kept.result)
        if ui.intact:
            ui.canvas.fill(box.inset(-2, 0), ui.canvas.theme.background)
        before, result = len(ui.controls), draw()
        self._parts[name] = _Kept(key(ui.controls[before:]), ui.controls[before:], result)
        return result
