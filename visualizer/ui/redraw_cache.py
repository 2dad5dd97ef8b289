"""Skips redrawing the parts of a screen whose content has not changed."""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple, TypeVar, cast

from visualizer.drawing.box import Box

from .controls import Control, Ui

T = TypeVar("T")


def always_changed() -> object:
    """Return a redraw key for a part that must be drawn in every frame."""
    return object()


class _Drawn(NamedTuple):
    key: object
    controls: list[Control]
    result: Any


class RedrawCache:
    def __init__(self) -> None:
        self._parts: dict[str, _Drawn] = {}
        self.postponed: Collection[str] = ()  # the parts that may be out of date in this picture

    def draw(self, ui: Ui, name: str, box: Box, shows: object, draw: Callable[[], T]) -> T:
        """Draw a part if it has changed.

        `shows` must change whenever the part would look or act differently.
        """

        def key(controls: list[Control]) -> object:
            return shows, box, [control.name == ui.hovered for control in controls]

        drawn = self._parts.get(name)
        if ui.intact and drawn and (name in self.postponed or drawn.key == key(drawn.controls)):
            ui.controls += drawn.controls
            return cast(T, drawn.result)
        if ui.intact:
            ui.canvas.fill(box.inset(-2, 0), ui.canvas.theme.background)
        first = len(ui.controls)
        result = draw()
        controls = ui.controls[first:]
        self._parts[name] = _Drawn(key(controls), controls, result)
        return result
