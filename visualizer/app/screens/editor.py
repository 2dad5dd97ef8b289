"""The editor. What differs between kinds of puzzle is in their tools."""

from functools import partial

from visualizer.drawing.box import Box, Point, clamp
from visualizer.drawing.page import GUTTER, SIDE, draw_stage
from visualizer.drawing.panels.words import draw_result, draw_sentence, draw_title
from visualizer.drawing.scene import Scene
from visualizer.i18n import tr
from visualizer.model.kind import kinds
from visualizer.search.state import State
from visualizer.ui.controls import Button, Ui
from visualizer.ui.keys import COMMAND
from visualizer.ui.shell import Keys, Shell

from ..navigator import Navigator
from ..open_puzzle import OpenPuzzle
from ..overlays.texts import TextsForm
from ..parts.header import keyed, split_page
from ..parts.stage import Stage
from .screen import PuzzleScreen

_ANSWER_HEIGHT = 56
_PANEL_WIDTH = SIDE - 40
_LARGEST_PANEL_SHARE = 0.36
_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Editor(PuzzleScreen):
    def __init__(self, shell: Shell, navigator: Navigator, opened: OpenPuzzle) -> None:
        super().__init__(shell, navigator, opened)
        tools = kinds()[opened.puzzle.kind].tools
        assert tools
        self.tools = tools()(shell, opened)
        self._pointer: Point | None = None  # where the arrow keys have taken it
        self._pinned_notes = len(opened.puzzle.pauses)

    def keys(self) -> Keys:
        keys: Keys = {key: partial(self._move_pointer, way) for key, way in _ARROWS.items()}
        keys |= {"ctrl+z": self._undo, "ctrl+y": self._redo, "e": self._done}
        return Stage(self.opened.view).keys(searching=False) | keys | self.tools.keys()

    def show_again(self, reloaded: OpenPuzzle) -> None:
        self.navigator.edit()

    def _undo(self) -> None:
        self.opened.commit()  # a name that is being typed is the step to undo
        self.opened.undo()
        self._forget_selection()

    def _redo(self) -> None:
        self.opened.redo()
        self._forget_selection()

    def _forget_selection(self) -> None:
        self.tools.forget()
        self._pinned_notes = len(self.opened.puzzle.pauses)

    def _done(self) -> None:
        if missing := self.opened.puzzle.missing_part():
            self.shell.say(str(missing))
        else:
            self.close()

    def close(self) -> None:
        self.tools.finish()
        self.opened.renew_remarks()
        if missing := self.opened.puzzle.missing_part():
            self.navigator.gallery()
            self.shell.say(tr("{lack} The arrow at the top left leads back to it.", lack=missing))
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
        before, self._pinned_notes = self._pinned_notes, len(self.opened.puzzle.pauses)
        if self._pinned_notes < before:
            self.shell.say(tr("A pinned note has been removed. Undo brings it back."))
        return Stage(self.opened.view).tick(seconds)

    def work(self, seconds: float) -> bool:
        if worked := self.opened.work(seconds):
            self.shell.invalidate()
        return worked

    def draw(self, ui: Ui) -> None:
        header, body = split_page(ui)
        self._draw_header(ui, header)
        answer, body = body.cut_bottom(_ANSWER_HEIGHT, GUTTER)
        side, stage = body.cut_right(min(_PANEL_WIDTH, body.w * _LARGEST_PANEL_SHARE), GUTTER)
        recording = self.opened.recording
        state = State(recording, recording.steps if recording.finished else 0)
        scene = Scene(self.opened.story(ui.canvas.theme), state, editing=True)
        self._draw_stage(ui, stage, scene)
        ui.canvas.card(side)
        self.tools.draw_panel(ui, side.inset(14))
        self._draw_answer(ui, answer, scene)

    def _draw_header(self, ui: Ui, box: Box) -> None:
        opened = self.opened
        undo = self._undo if opened.can_undo else None
        redo = self._redo if opened.can_redo else None
        buttons = [
            Button("undo", "", undo, keyed(tr("Undo"), f"{COMMAND}+Z"), "undo"),
            Button("redo", "", redo, keyed(tr("Redo"), f"{COMMAND}+Y"), "redo"),
            Button("texts", tr("Title and notes"), lambda: TextsForm(self.shell, opened).open()),
            Button("save", tr("Save"), self.saver.save, f"{COMMAND}+S"),
            Button("save-as", tr("Save as…"), self.saver.choose_format),
            Button("done", tr("Step through it"), self._done, keyed(tr("Back to stepping"), "E"), on=True),
        ]
        back = Button("back", "", self.close, keyed(tr("Leave the editor"), "Esc"), "left")
        title = self.draw_header(ui, box, back, buttons)
        draw_title(ui.canvas, title, opened.heading, str(opened.puzzle.summary()))

    def _draw_stage(self, ui: Ui, box: Box, scene: Scene) -> None:
        canvas, view, tools = ui.canvas, self.opened.view, self.tools
        pointer = (self._pointer or view.box.centre) if ui.focus == "stage" else None
        mouse = ui.mouse if ui.hovered == "stage" else None
        tools.prepare(scene, pointer or mouse)
        draw_stage(canvas, box, view, scene, tools=True, legend=tools.advice())
        control = Stage(view).control(ui, "stage", view)
        control.act, control.on_right_click = self._press_pointer, tools.erase
        control.grab, control.drag, control.drop = tools.grab, tools.drag, tools.drop
        with canvas.clipped(view.box):
            tools.draw_over(canvas)
            if pointer:
                canvas.icon("follow", pointer, 26, canvas.theme.accent)
        Stage(view).draw_tools(ui, box, searching=False)

    def _draw_answer(self, ui: Ui, box: Box, scene: Scene) -> None:
        ui.canvas.card(box)
        if missing := self.opened.puzzle.missing_part():
            draw_sentence(ui.canvas, box.inset(14, 4), tr("not ready"), str(missing))
        elif scene.solved:
            draw_result(ui.canvas, box.inset(6), scene)
        else:
            draw_sentence(ui.canvas, box.inset(14, 4), "…", tr("Recording…"))
