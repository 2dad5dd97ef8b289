"""The dialog that states a puzzle's problem, with its input, its output and a sample."""

from typing import Any

from visualizer.drawing.box import Box
from visualizer.drawing.canvas import LEADING, Canvas
from visualizer.i18n import tr
from visualizer.teaching.solution import Solution
from visualizer.ui.controls import Ui
from visualizer.ui.dialog import Dialog
from visualizer.ui.shell import Keys, Shell

_SIZE, _HEADING, _GAP = 17, 24, 10
_SAMPLE_WIDTH, _SAMPLE_ROW = 130, 20
_MARGINS = 72  # of the dialog and around it


class ProblemDialog(Dialog):
    width = 860.0
    allows_reload = True

    def __init__(self, shell: Shell, solution: Solution[Any]) -> None:
        statement, story = solution.statement(), solution.story
        super().__init__(shell, story.title(), str(statement.task))
        self._sections = [(tr("Input"), str(statement.input)), (tr("Output"), str(statement.output))]
        samples = (tr("Sample input"), statement.sample_input), (tr("Sample output"), statement.sample_output)
        self._samples = [(heading, text.split("\n")) for heading, text in samples if text]

    def keys(self) -> Keys:
        return super().keys() | {"p": self.close}

    def draw(self, ui: Ui) -> None:
        canvas = ui.canvas
        room = min(self.width, canvas.box.w) - _MARGINS - len(self._samples) * (_SAMPLE_WIDTH + _GAP)
        words = sum(_HEADING + _text_height(canvas, text, room) + _GAP for _, text in self._sections)
        rows = max((len(lines) for _, lines in self._samples), default=0)
        self.body_height = max(words, _HEADING + rows * _SAMPLE_ROW + 2 * _GAP)
        super().draw(ui)

    def draw_body(self, ui: Ui, box: Box) -> None:
        canvas = ui.canvas
        for heading, lines in reversed(self._samples):
            column, box = box.cut_right(_SAMPLE_WIDTH, _GAP)
            _draw_sample(canvas, _below_heading(canvas, column, heading), lines)
        for heading, text in self._sections:
            box = _below_heading(canvas, box, heading)
            box = box.cut_top(canvas.paragraph(text, box, _SIZE), _GAP)[1]


def _text_height(canvas: Canvas, text: str, room: float) -> float:
    return len(canvas.lines(text, _SIZE, room)) * _SIZE * LEADING


def _below_heading(canvas: Canvas, box: Box, heading: str) -> Box:
    row, rest = box.cut_top(_HEADING)
    canvas.text(heading, (row.x, row.cy), _SIZE - 1, style="bold", room=row.w)
    return rest


def _draw_sample(canvas: Canvas, box: Box, lines: list[str]) -> None:
    canvas.rounded(box.cut_top(len(lines) * _SAMPLE_ROW + _GAP)[0], 8, canvas.theme.stage)
    for index, line in enumerate(lines):
        y = box.y + _GAP / 2 + (index + 0.5) * _SAMPLE_ROW
        canvas.text(line, (box.x + _GAP, y), _SIZE - 1, style="mono")
