"""The editor. What differs between kinds of puzzle is in their tools."""

from functools import partial
from typing import Any

from visualizer.drawing.box import Box, Point, clamp
from visualizer.drawing.page import GUTTER, SIDE, draw_stage
from visualizer.drawing.panels.words import draw_result, draw_sentence, draw_title
from visualizer.drawing.scene import Scene
from visualizer.i18n import tr
from visualizer.model.registry import part
from visualizer.search.state import State
from visualizer.ui.controls import Action, Button, Ui
from visualizer.ui.editing.tools import Tools
from visualizer.ui.keys import COMMAND
from visualizer.ui.layer import Keys
from visualizer.ui.shell import Shell

from ..navigator import Navigator
from ..open_puzzle import OpenPuzzle
from ..overlays.texts import TextsForm
from ..parts.header import keyed, split_page
from ..parts.stage import Stage
from .screen import PuzzleScreen

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Editor(PuzzleScreen):
    def __init__(self, shell: Shell, navigator: Navigator, opened: OpenPuzzle) -> None:
        super().__init__(shell, navigator, opened)
        self.tools: Tools[Any] = part(opened.puzzle.kind, "tools").TOOLS(shell, opened)
        self._pointer: Point | None = None  # where the arrow keys have taken it
        self._worked = False
        self._notes = len(opened.puzzle.pauses)

    def keys(self) -> Keys:
        keys: Keys = {key: partial(self._move_pointer, way) for key, way in _ARROWS.items()}
        keys |= {"ctrl+z": self._undo(), "ctrl+y": self._redo(), "e": self._done}
        return Stage(self.opened.view).keys(searching=False) | keys | self.tools.keys()

    def show_again(self, reloaded: OpenPuzzle) -> None:
        self.navigator.edit()

    def _undo(self) -> Action:
        return partial(self._travel, self.opened.undo)

    def _redo(self) -> Action:
        return partial(self._travel, self.opened.redo)

    def _travel(self, through_history: Action) -> None:
        through_history()
        self.tools.forget()
        self._notes = len(self.opened.puzzle.pauses)

    def _done(self) -> None:
        if lack := self.opened.puzzle.missing_part():
            self.shell.say(str(lack))
        else:
            self.close()

    def close(self) -> None:
        self.tools.finish()
        self.opened.renew_remarks()
        if lack := self.opened.puzzle.missing_part():
            self.navigator.gallery()
            self.shell.say(tr("{lack} The arrow at the top left leads back to it.", lack=lack))
        else:
            self.navigator.play()

    def _move_pointer(self, way: Point) -> None:
        box, stride = self.opened.view.box, self.tools.pointer_stride()
        x, y = self._pointer or box.centre
        x, y = x + way[0] * stride[0], y + way[1] * stride[1]
        self._pointer = clamp(x, box.x, box.right - 1), clamp(y, box.y, box.bottom - 1)
        self.shell.ui.focus = "stage"

    def _press_pointer(self) -> None:
        point = self._pointer or self.opened.view.box.centre
        self.shell.ui.dragged = self.shell.ui.double_click = False
        self.tools.grab(point)
        self.tools.drop(point)

    def tick(self, seconds: float) -> bool:
        before, self._notes = self._notes, len(self.opened.puzzle.pauses)
        if self._notes < before:
            self.shell.say(tr("A pinned note has been removed. Undo brings it back."))
        worked, self._worked = self._worked, False
        return Stage(self.opened.view).tick(seconds) | worked

    def work(self, seconds: float) -> bool:
        self._worked = self.opened.work(seconds)
        return self._worked

    def draw(self, ui: Ui) -> None:
        shell, canvas, opened, view = self.shell, ui.canvas, self.opened, self.opened.view
        header, body = split_page(ui)
        buttons = [
            Button(
                "undo",
                "",
                self._undo() if opened.can_undo else None,
                keyed(tr("Undo"), f"{COMMAND}+Z"),
                "undo",
            ),
            Button(
                "redo",
                "",
                self._redo() if opened.can_redo else None,
                keyed(tr("Redo"), f"{COMMAND}+Y"),
                "redo",
            ),
            Button("texts", tr("Title and notes"), lambda: shell.push(TextsForm(shell, opened))),
            Button("save", tr("Save"), self.saver.save, f"{COMMAND}+S"),
            Button("save-as", tr("Save as…"), self.saver.choose_format),
            Button("done", tr("Step through it"), self._done, keyed(tr("Back to stepping"), "E"), on=True),
        ]
        back = Button("back", "", self.close, keyed(tr("Leave the editor"), "Esc"), "left")
        title = self.draw_header(ui, header, back, buttons)
        draw_title(canvas, title, opened.heading, str(opened.puzzle.summary()))
        answer, body = body.cut_bottom(56, GUTTER)
        side, stage = body.cut_right(min(SIDE - 40, body.w * 0.36), GUTTER)

        recording = opened.recording
        state = State(recording, recording.steps if recording.finished else 0)
        scene = Scene(opened.story(canvas.theme), state, editing=True)
        pointer = (self._pointer or view.box.centre) if ui.focus == "stage" else None
        self.tools.prepare(scene, pointer or (ui.mouse if ui.hovered == "stage" else None))
        draw_stage(canvas, stage, view, scene, tools=True, legend=self.tools.advice())
        control = Stage(view).control(ui, "stage", view)
        control.act, control.on_right_click = self._press_pointer, self.tools.erase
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
        if lack := self.opened.puzzle.missing_part():
            draw_sentence(ui.canvas, box.inset(14, 4), tr("not ready"), str(lack))
        elif scene.solved:
            draw_result(ui.canvas, box.inset(6), scene.story.verdict(scene.state))
        else:
            draw_sentence(ui.canvas, box.inset(14, 4), "…", tr("Recording…"))
