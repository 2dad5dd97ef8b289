"""The controls of the stage, where the picture is drawn: zoom, pan, fit, follow, and the view's variant."""

from collections.abc import Sequence
from functools import partial

from visualizer.drawing.box import Box, Point
from visualizer.drawing.page import TOOLS, has_tools_on_top
from visualizer.drawing.panels import Places
from visualizer.drawing.views import AnyView
from visualizer.i18n import tr
from visualizer.search.events import NOBODY, Node
from visualizer.search.state import State
from visualizer.ui.controls import AtPoint, Button, Control, Ui
from visualizer.ui.shell import Keys

from .header import keyed

_ZOOM_STEP, _WHEEL_STEP, _PAN_STEP = 1.4, 1.2, 60
_TOOL_GAP = 4
_PANS = {"left": (1, 0), "right": (-1, 0), "up": (0, 1), "down": (0, -1)}


class Stage:
    """The controls of the stage. Several views, as in a comparison, move as one."""

    def __init__(self, *views: AnyView) -> None:
        self.views = views

    def zoom(self, factor: float, at: Point | None = None) -> None:
        under = next((view for view in self.views if at and view.box.holds(at)), self.views[0])
        for view in self.views:
            across, down = view.box.x - under.box.x, view.box.y - under.box.y
            view.camera.zoom_by(factor, at and (at[0] + across, at[1] + down))

    def pan(self, across: float, down: float) -> None:
        for view in self.views:
            view.camera.pan(across, down)

    def fit(self) -> None:
        for view in self.views:
            view.camera.fit()

    def follow(self) -> None:
        for view in self.views:
            view.camera.following = not view.camera.following

    def vary(self) -> None:
        for view in self.views:
            view.shows_variant = not view.shows_variant
            view.camera.fit()

    def tick(self, seconds: float) -> bool:
        moving = [view for view in self.views if view.moving]
        for view in moving:
            view.tick(seconds)
        return bool(moving)

    def keys(self, searching: bool = True) -> Keys:
        keys: Keys = {
            "+": partial(self.zoom, _ZOOM_STEP),
            "-": partial(self.zoom, 1 / _ZOOM_STEP),
            "0": self.fit,
        }
        keys |= {
            f"ctrl+{key}": partial(self.pan, x * _PAN_STEP, y * _PAN_STEP) for key, (x, y) in _PANS.items()
        }
        if searching:
            keys["f"] = self.follow
            if variant := self.views[0].variant:
                keys[variant.key.lower()] = self.vary
        return keys

    def control(self, ui: Ui, name: str, view: AnyView, click: AtPoint | None = None) -> Control:
        def drop(point: Point) -> None:
            if not ui.dragged and click:
                click(point)

        def wheel(notches: float) -> None:
            self.zoom(_WHEEL_STEP**notches, ui.mouse)

        control = Control(name, view.box, drop=drop, pan=self.pan, wheel=wheel)
        ui.add(control)
        return control

    def draw_tools(self, ui: Ui, stage: Box, more: Sequence[Button] = (), searching: bool = True) -> None:
        view = self.views[0]
        tools = [
            Button("zoom-in", "", partial(self.zoom, _ZOOM_STEP), keyed(tr("Zoom in"), "+"), "plus"),
            Button("zoom-out", "", partial(self.zoom, 1 / _ZOOM_STEP), keyed(tr("Zoom out"), "−"), "minus"),
            Button("fit", "", self.fit, keyed(tr("Fit"), "0"), "fit"),
        ]
        if searching:
            tip = keyed(tr("Follow the search"), "F")
            tools.append(Button("follow", "", self.follow, tip, "follow", view.camera.following))
        if searching and view.variant:
            tip = keyed(str(view.variant.label), view.variant.key)
            tools.append(Button("variant", "", self.vary, tip, view.variant.icon, view.shows_variant))
        tools += more
        for box, tool in zip(_tool_boxes(stage, view.box.h, len(tools), ui.zoom), tools, strict=True):
            ui.button(box, tool)


def _tool_boxes(stage: Box, height: float, count: int, zoom: float) -> list[Box]:
    """Return a row or a column in the top right corner. A column is squeezed into that height."""
    size, margin = (TOOLS - 10) / zoom, 8 / zoom
    corner = Box(stage.right - size - margin, stage.y + margin, size, size)
    pitch = size + _TOOL_GAP
    if has_tools_on_top(stage):
        return [corner.moved(-index * pitch, 0) for index in reversed(range(count))]
    pitch = min(pitch, (height - _TOOL_GAP) / count)
    return [corner._replace(h=pitch - _TOOL_GAP).moved(0, index * pitch) for index in range(count)]


def node_under_mouse(ui: Ui, view: AnyView, state: State, places: Places) -> Node:
    """Return the node under the mouse, in the picture or in one of the panels."""
    if ui.hovered.startswith("stage") and view.box.holds(ui.mouse) and not (ui.held and ui.dragged):
        return view.node_at(ui.mouse, state)
    if ui.hovered.startswith(("queue-panel", "table-panel", "cell-")):
        return node_in(places, ui.mouse)
    return NOBODY


def node_in(places: Places, point: Point) -> Node:
    return next((node for box, node in places if box.holds(point)), NOBODY)
