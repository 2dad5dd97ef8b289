"""The controls of one frame. Drawing a control also says what it does, so the two cannot disagree."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, Protocol, TypeVar, cast

import pygame

from visualizer.drawing.box import Box, Point, clamp
from visualizer.drawing.canvas import CENTRE, page_scale
from visualizer.drawing.pixel_canvas import PixelCanvas
from visualizer.drawing.theme import Colour, mix

T = TypeVar("T")
Action = Callable[[], object]
AtPoint = Callable[[Point], object]

BUTTON_HEIGHT, _LABEL_SIZE = 32, 16
_TIP_SECONDS, _TIP_ENDS = 0.45, 6
_TIP_WIDTH_IN_EMS, _MOST_TIP_LINES = 34, 5
_DOUBLE_CLICK_SECONDS = 0.35
_DRAG_FROM = 4
NOWHERE = -1e6, -1e6


class TextInput(Protocol):
    """A control's text, which takes the keys while the control has the focus."""

    composing: str

    def insert(self, typed: str) -> None: ...

    def press(self, key: str) -> bool: ...


@dataclass
class Control:
    name: str
    box: Box
    act: Action | None = None  # a click, or Enter; only such a control, or a field, takes the focus
    tip: str = ""
    grab: AtPoint | None = None
    drag: AtPoint | None = None
    drop: AtPoint | None = None  # in place of `act` when the button comes up
    on_right_click: AtPoint | None = None
    pan: Callable[[float, float], object] | None = None  # a drag that nothing else wants
    wheel: Callable[[float], object] | None = None
    field: TextInput | None = None


class Button(NamedTuple):
    name: str
    label: str
    act: Action | None  # None draws it disabled
    tip: str = ""
    icon: str = ""
    on: bool = False


def choice_buttons(
    labels: Mapping[T, object], chosen: object, choose: Callable[[T], object], prefix: str = ""
) -> list[Button]:
    """Return a button for each value, named by the prefix and the value. The chosen one is on."""
    return [
        Button(f"{prefix}{value}", str(label), partial(choose, value), on=value == chosen)
        for value, label in labels.items()
    ]


class _DrawnPart(NamedTuple):
    key: object
    controls: list[Control]
    result: Any


class Ui:
    def __init__(self, canvas: PixelCanvas) -> None:
        self.canvas = canvas
        self.controls: list[Control] = []
        self.mouse: Point = NOWHERE
        self.hovered = self.focus = ""
        self.held: Control | None = None
        self.dragged = False
        self.double_click = False
        self.resting = 0.0  # the seconds since the mouse moved
        self.later: Action | None = None  # draws over all the rest of its layer
        self.intact = False  # whether the surface still holds this screen's last picture, and nothing else
        self.by_keyboard = False  # whether the last press was of a key, and not of the mouse
        self.key_is_held = False  # whether that press is only the keyboard's repeat
        self._covered = False  # whether anything has been drawn over this picture
        self._parts: dict[str, _DrawnPart] = {}  # that are on the surface
        self._button = 0
        self._pressed_at: Point = NOWHERE
        self._since_press = math.inf

    @property
    def zoom(self) -> float:
        """How much larger than usual the text is. Lengths that must keep their pixels are divided by it."""
        return self.canvas.scale / page_scale(self.canvas.surface.get_size())

    def named(self, name: str) -> Control | None:
        return next((control for control in self.controls if control.name == name), None)

    def focused_field(self) -> TextInput | None:
        focused = self.named(self.focus)
        return focused.field if focused else None

    def under_mouse(self) -> Control | None:
        return next((control for control in reversed(self.controls) if control.box.holds(self.mouse)), None)

    def add(self, control: Control) -> bool:
        """Returns whether the mouse is on it."""
        self.controls.append(control)
        return control.name == self.hovered

    def tick(self, seconds: float) -> bool:
        """Returns whether the mouse has come on another control, or a tooltip has come or gone."""
        rested, self.resting = self.resting, self.resting + seconds
        self._since_press += seconds
        control = self.held or self.under_mouse()
        before, self.hovered = self.hovered, control.name if control else ""
        is_due = any(rested < due <= self.resting for due in (_TIP_SECONDS, _TIP_ENDS))
        return self.hovered != before or bool(control and control.tip and is_due)

    def move(self, point: Point) -> None:
        before, self.mouse, self.resting = self.mouse, point, 0
        if not (held := self.held):
            return
        if not self.dragged and math.dist(point, self._pressed_at) > _DRAG_FROM:
            self.dragged, before = True, self._pressed_at
        if self.dragged and held.drag and self._button == pygame.BUTTON_LEFT:
            held.drag(point)
        elif self.dragged and held.pan:
            held.pan(point[0] - before[0], point[1] - before[1])

    def press(self, point: Point, button: int) -> None:
        self.let_go()
        is_same_place = math.dist(point, self._pressed_at) <= _DRAG_FROM
        self.double_click = is_same_place and self._since_press < _DOUBLE_CLICK_SECONDS
        self.by_keyboard = self.key_is_held = False
        self.mouse = self._pressed_at = point
        self.held, self._button = self.under_mouse(), button
        self.dragged = False
        self._since_press = 0
        if self.held and self.held.field:
            self.focus = self.held.name
        elif not self.focused_field():
            self.focus = ""
        if self.held and self.held.grab and button == pygame.BUTTON_LEFT:
            self.held.grab(point)

    def release(self, point: Point, button: int) -> None:
        if button != self._button or not (held := self.held):
            return
        self.held = None
        if button == pygame.BUTTON_LEFT and held.drop:
            held.drop(point)
        elif button == pygame.BUTTON_LEFT and held.act and held.box.holds(point):
            held.act()
        elif button == pygame.BUTTON_RIGHT and held.on_right_click and not self.dragged:
            held.on_right_click(point)

    def scroll(self, notches: float) -> None:
        for control in reversed(self.controls):
            if control.wheel and control.box.holds(self.mouse):
                control.wheel(notches)
                return

    def let_go(self) -> None:
        """End a drag as if the button had come up."""
        self.release(self.mouse, self._button)

    def move_focus(self, by: int) -> None:
        names = [control.name for control in self.controls if control.act or control.field]
        if self.focus in names:
            self.focus = names[(names.index(self.focus) + by) % len(names)]
        elif names:
            self.focus = names[0 if by > 0 else -1]

    def button_width(self, button: Button) -> float:
        label = self.canvas.width(button.label, _LABEL_SIZE) + 24 if button.label else 12
        icon = 20 if button.icon else 0
        return max(label + icon, BUTTON_HEIGHT)

    def button(self, box: Box, button: Button, plain: bool = False) -> None:
        """Draw a button. A `plain` one has no frame until the mouse is on it."""
        canvas, theme = self.canvas, self.canvas.theme
        hovered = self.add(Control(button.name, box, button.act, button.tip)) and button.act
        fill, ink = (theme.ink, theme.card) if button.on else (theme.card, theme.ink)
        if hovered or button.on or not plain:
            usual_border = None if button.on else theme.line
            border = theme.muted if hovered else usual_border
            canvas.rounded(box, 8, mix(fill, ink, 0.1) if hovered else fill, border)
        if not button.act:
            ink = mix(ink, fill, 0.62)
        if button.icon:
            centre = (box.x + 18, box.cy) if button.label else box.centre
            canvas.icon(button.icon, centre, min(17, box.h * 0.56), ink)
            box = box.cut_left(22)[1]
        if button.label:
            size = canvas.size_to_fit(button.label, _LABEL_SIZE, box.w - 10)
            canvas.text(button.label, box.centre, size, ink, align=CENTRE, room=box.w - 6)

    def buttons_at_right(self, box: Box, buttons: Sequence[Button], gap: float = 8) -> Box:
        """Draw buttons at the right, each as wide as its label. Return the room that is left."""
        widths = [self.button_width(button) for button in buttons]
        row, rest = box.cut_right(sum(widths) + gap * (len(buttons) - 1), gap)
        row = Box.around(row.centre, row.w, BUTTON_HEIGHT)
        for button, width in zip(buttons, widths, strict=True):
            place, row = row.cut_left(width, gap)
            self.button(place, button)
        return rest

    def buttons_across(self, box: Box, buttons: Sequence[Button]) -> Box:
        """Draw one row of buttons at the top of the box, sharing its width. Return the room below."""
        row, rest = box.cut_top(BUTTON_HEIGHT, 6)
        for place, button in zip(row.columns(len(buttons), 6), buttons, strict=True):
            self.button(place, button)
        return rest

    def begin_picture(self, canvas: PixelCanvas, may_keep: bool) -> None:
        """Clear the window, unless the last picture may be kept and nothing was drawn over it."""
        self.canvas = canvas
        self.intact = may_keep and not self._covered
        self._covered = False
        if not self.intact:
            self.clear()

    def begin_layer(self, hovered: str) -> None:
        """Begin a layer. Only the controls of the last layer stay."""
        self.controls = []
        self.later = None
        self.hovered = hovered

    def clear(self) -> None:
        self.canvas.surface.fill(self.canvas.theme.background)
        self.intact, self._parts = False, {}

    def part(self, name: str, box: Box, shows: object, draw: Callable[[], T], may_wait: bool = False) -> T:
        """Draw a part of the screen, unless it is there already, and return what `draw` did.

        `shows` must change whenever the part would look or act differently. With None it is always drawn.
        A part that `may_wait` can stay out of date for this picture.
        """

        def key(controls: list[Control]) -> object:
            return shows, box, [control.name == self.hovered for control in controls]

        drawn = self._parts.get(name)
        if drawn and (may_wait or (shows is not None and drawn.key == key(drawn.controls))):
            self.controls += drawn.controls
            return cast(T, drawn.result)
        if self.intact:
            self.canvas.fill(box.inset(-2, 0), self.canvas.theme.background)
        first = len(self.controls)
        result = draw()
        controls = self.controls[first:]
        self._parts[name] = _DrawnPart(key(controls), controls, result)
        return result

    def veil(self, box: Box, colour: Colour, share: float) -> None:
        self._covered = True
        rect = self.canvas.rect(box)
        sheet = pygame.Surface(rect.size, 0, self.canvas.surface)
        sheet.fill(colour)
        sheet.set_alpha(round(255 * share))
        self.canvas.surface.blit(sheet, rect)

    def finish(self) -> None:
        """Draw what lies over every control: the ring of the focus, and a tooltip."""
        focused, hovered = self.named(self.focus), self.named(self.hovered)
        if focused and not focused.field:
            self._covered = True
            self.canvas.rounded(focused.box.inset(-3), 10, None, self.canvas.theme.tree, 2.5)
        if self.later:
            self.later()
        elif hovered and hovered.tip and _TIP_SECONDS <= self.resting < _TIP_ENDS and not self.held:
            self.tooltip(hovered.tip, hovered.box)
        elif focused and focused.tip:
            self.tooltip(focused.tip, focused.box)

    def tooltip(self, text: str, beside: Box, size: float = 15) -> None:
        self._covered = True
        canvas, page = self.canvas, self.canvas.box
        lines = canvas.lines(text, size, size * _TIP_WIDTH_IN_EMS)[:_MOST_TIP_LINES]
        leading = size + 5
        w = max(canvas.width(line, size) for line in lines) + 22
        h = len(lines) * leading + 10
        fits_below = beside.bottom + h + 40 < page.h
        y = beside.bottom + 8 if fits_below else beside.y - h - 8
        box = Box(clamp(beside.cx - w / 2, 6, page.w - w - 6), y, w, h)
        canvas.rounded(box, 7, canvas.theme.ink)
        for index, line in enumerate(lines):
            canvas.text(line, (box.x + 11, box.y + 5 + (index + 0.5) * leading), size, canvas.theme.card)
