"""The dialogs that choose generated exercises: one for the quiz, or sheets for a class."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import choice

from visualizer.drawing.box import Box
from visualizer.i18n import language, tr
from visualizer.limits import LARGEST_SEED, MOST_SHEETS
from visualizer.model.kind import kinds_with_exercises
from visualizer.model.puzzle import Puzzle
from visualizer.teaching.exercises import DIFFICULTY_NAMES, LARGEST_NUMBER, exercise, exercise_title
from visualizer.teaching.story import story_class
from visualizer.ui.controls import BUTTON_HEIGHT, Button, Ui, choice_buttons
from visualizer.ui.dialog import Form, whole_number
from visualizer.ui.field import Field
from visualizer.ui.files import choose_target
from visualizer.ui.shell import Shell

_USUAL_CLASS = 30
_FIELD_WIDTH = 160
_FOUR_DIGITS = range(1000, 10_000)


class _GeneratorForm(Form):
    """Asks for a kind, a difficulty and some numbers."""

    body_height = 146.0

    def __init__(self, shell: Shell, kind: str | None, title: str, text: str, verb: str) -> None:
        super().__init__(shell, title, text, verb)
        kinds = kinds_with_exercises()
        self.kind = kind if kind and kind in kinds else kinds[0]
        self.difficulty = shell.settings.difficulty
        self.seed = Field(str(choice(_FOUR_DIGITS)))
        self.fields: dict[str, tuple[str, Field]] = {}  # each with its label, by the control's name

    def draw_body(self, ui: Ui, box: Box) -> None:
        kinds = {kind: story_class(kind).untitled for kind in kinds_with_exercises()}
        for setting, labels in (("kind", kinds), ("difficulty", DIFFICULTY_NAMES)):
            choices = choice_buttons(labels, getattr(self, setting), partial(setattr, self, setting))
            box = ui.buttons_across(box, choices)
        row, rest = box.cut_top(BUTTON_HEIGHT + 4, 4)
        for name, (label, field) in self.fields.items():
            taken = ui.canvas.text(label, (row.x, row.cy), 16)
            place, row = row.cut_left(taken + 12)[1].cut_left(_FIELD_WIDTH, 24)
            field.draw(ui, name, place)
        self.draw_refusal(ui, rest)


class ExerciseForm(_GeneratorForm):
    first_focus = "seed"

    def __init__(self, shell: Shell, kind: str | None, take: Callable[[Puzzle], object]) -> None:
        text = tr("The same kind, difficulty and seed give everyone the same puzzle.")
        super().__init__(shell, kind, tr("A fresh exercise"), text, tr("Start"))
        self.fields = {"seed": (tr("Seed"), self.seed)}
        self.choices.insert(0, Button("homework", tr("Sheets for a class…"), self._ask_for_homework))
        self._take = take

    def _ask_for_homework(self) -> None:
        self.close()
        self.shell.settings.difficulty = self.difficulty
        HomeworkForm(self.shell, self.kind).open()

    def submit(self) -> None:
        seed = whole_number(self.seed.text, 0, LARGEST_NUMBER)
        self.shell.settings.difficulty = self.difficulty
        puzzle = exercise(self.kind, self.difficulty, seed)
        self._take(replace(puzzle, title=exercise_title(self.kind, self.difficulty, seed)))


class HomeworkForm(_GeneratorForm):
    first_focus = "count"

    def __init__(self, shell: Shell, kind: str | None) -> None:
        text = tr("Numbered worksheets, all different. Their answer keys go into a second file.")
        super().__init__(shell, kind, tr("Sheets for a class"), text, tr("Export"))
        self._count = Field(str(_USUAL_CLASS))
        self.fields = {"count": (tr("Sheets"), self._count), "seed": (tr("Seed"), self.seed)}

    def submit(self) -> None:
        from visualizer.export import HomeworkRequest

        from .exporting import export_with_key

        request = HomeworkRequest(
            count=whole_number(self._count.text, 1, MOST_SHEETS),
            seed=whole_number(self.seed.text, 0, LARGEST_SEED),
            kind=self.kind,
            difficulty=self.difficulty,
            language=language(),
            path=Path(),
        )

        def begin(path: Path) -> None:
            export_with_key(self.shell, replace(request, path=path))

        self.shell.settings.difficulty = self.difficulty
        suggestion = Path(f"{self.kind}-{self.difficulty}.pdf")  # the seed would give the answers away
        choose_target(self.shell, self.title, suggestion, begin, fixed_suffix=True)
