"""The editor. What differs between kinds of puzzle is in their tools."""

from functools import partial
from typing import TYPE_CHECKING

from visualizer.drawing.box import Box, Point, clamp
from visualizer.drawing.page import GUTTER, SIDE, draw_stage
from visualizer.drawing.panels.words import draw_result, draw_sentence, draw_title
from visualizer.drawing.scene import Scene
from visualizer.i18n import tr
from visualizer.search.state import State
from visualizer.ui.editing import tools_for
from visualizer.ui.keys import COMMAND
from visualizer.ui.layer import Keys, Layer
from visualizer.ui.ui import Action, Button, Ui

from ..lesson import Lesson
from ..overlays.texts import TextsForm
from ..parts.header import draw_header, keyed, split_page
from ..parts.stage import Stage

if TYPE_CHECKING:
    from ..application import App

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Editor(Layer):
    def __init__(self, app: "App", lesson: Lesson) -> None:
        super().__init__(app)
        self.lesson = lesson
        self.tools = tools_for(app, lesson)
        self._pointer: Point | None = None  # where the arrow keys have taken it
        self._worked = False
        self._notes = len(lesson.puzzle.pauses)

    def keys(self) -> Keys:
        keys: Keys = {key: partial(self._move_pointer, way) for key, way in _ARROWS.items()}
        keys |= {"ctrl+z": self._undo(), "ctrl+y": self._redo(), "e": self._done, "escape": self._leave}
        return Stage(self.lesson.view).keys(searching=False) | keys | self.tools.keys()

    def _undo(self) -> Action:
        return partial(self._travel, self.lesson.undo)

    def _redo(self) -> Action:
        return partial(self._travel, self.lesson.redo)

    def _travel(self, through_history: Action) -> None:
        through_history()
        self.tools.forget()
        self._notes = len(self.lesson.puzzle.pauses)

    def _done(self) -> None:
        if lack := self.lesson.puzzle.missing_part():
            self.app.say(str(lack))
        else:
            self._leave()

    def _leave(self) -> None:
        self.tools.finish()
        self.lesson.remarks = self.lesson.puzzle.warnings()
        if lack := self.lesson.puzzle.missing_part():
            self.app.gallery()
            self.app.say(tr("{lack} The arrow at the top left leads back to it.", lack=lack))
        else:
            self.app.play()

    def _move_pointer(self, way: Point) -> None:
        box, stride = self.lesson.view.box, self.tools.pointer_stride()
        x, y = self._pointer or box.centre
        x, y = x + way[0] * stride[0], y + way[1] * stride[1]
        self._pointer = clamp(x, box.x, box.right - 1), clamp(y, box.y, box.bottom - 1)
        self.app.ui.focus = "stage"

    def _press_pointer(self) -> None:
        point = self._pointer or self.lesson.view.box.centre
        self.app.ui.dragged = self.app.ui.double_click = False
        self.tools.grab(point)
        self.tools.drop(point)

    def tick(self, seconds: float) -> bool:
        before, self._notes = self._notes, len(self.lesson.puzzle.pauses)
        if self._notes < before:
            self.app.say(tr("A pinned note has been removed. Undo brings it back."))
        worked, self._worked = self._worked, False
        return Stage(self.lesson.view).tick(seconds) | worked

    def work(self, seconds: float) -> bool:
        self._worked = self.lesson.work(seconds)
        return self._worked

    def draw(self, ui: Ui) -> None:
        app, canvas, lesson, view = self.app, ui.canvas, self.lesson, self.lesson.view
        header, body = split_page(ui)
        buttons = [
            Button(
                "undo",
                "",
                self._undo() if lesson.can_undo else None,
                keyed(tr("Undo"), f"{COMMAND}+Z"),
                "undo",
            ),
            Button(
                "redo",
                "",
                self._redo() if lesson.can_redo else None,
                keyed(tr("Redo"), f"{COMMAND}+Y"),
                "redo",
            ),
            Button("texts", tr("Title and notes"), lambda: app.push(TextsForm(app, lesson))),
            Button("save", tr("Save"), app.saver.save, f"{COMMAND}+S"),
            Button("save-as", tr("Save as…"), app.saver.choose_format),
            Button("done", tr("Step through it"), self._done, keyed(tr("Back to stepping"), "E"), on=True),
        ]
        back = Button("back", "", self._leave, keyed(tr("Leave the editor"), "Esc"), "left")
        title = draw_header(ui, app, header, back, buttons)
        draw_title(canvas, title, lesson.heading, str(lesson.puzzle.summary()))
        answer, body = body.cut_bottom(56, GUTTER)
        side, stage = body.cut_right(min(SIDE - 40, body.w * 0.36), GUTTER)

        recording = lesson.recording
        state = State(recording, recording.steps if recording.finished else 0)
        scene = Scene(lesson.story(canvas.theme), state, editing=True)
        pointer = (self._pointer or view.box.centre) if ui.focus == "stage" else None
        self.tools.prepare(scene, pointer or (ui.mouse if ui.hovered == "stage" else None))
        draw_stage(canvas, stage, view, scene, tools=True, legend=self.tools.advice())
        control = Stage(view).control(ui, "stage", view)
        control.act, control.other = self._press_pointer, self.tools.erase
        control.grab, control.drag, control.drop = self.tools.grab, self.tools.drag, self.tools.drop
        with canvas.clipped(view.box):
            self.tools.draw_over(canvas)
            if pointer:
                canvas.icon("follow", pointer, 26, canvas.theme.accent)
        Stage(view).draw_tools(ui, stage, searching=False)
        canvas.card(side)
        self.tools.draw_panel(ui, side.inset(14))
        self._draw_answer(ui, answer, scene)

    def _draw_answer(self, ui: Ui, box: Box, scene: Scene) -> None:
        ui.canvas.card(box)
        if lack := self.lesson.puzzle.missing_part():
            draw_sentence(ui.canvas, box.inset(14, 4), tr("not ready"), str(lack))
        elif scene.solved:
            draw_result(ui.canvas, box.inset(6), scene.story.verdict(scene.state))
        else:
            draw_sentence(ui.canvas, box.inset(14, 4), "…", tr("Recording…"))
