"""The choice of a fresh exercise for the quiz."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import randrange

from visualizer.drawing.box import Box
from visualizer.i18n import Message, tr
from visualizer.model.puzzle import Puzzle
from visualizer.model.registry import kinds_with
from visualizer.teaching.story import story_class
from visualizer.ui.controls import BUTTON_HEIGHT, Button, Ui
from visualizer.ui.dialog import Form, whole_number
from visualizer.ui.field import Field
from visualizer.ui.shell import Shell

_DIFFICULTIES = {"easy": Message("Easy"), "medium": Message("Medium"), "hard": Message("Hard")}


class ExerciseForm(Form):
    body_height = 146.0
    first_focus = "seed"

    def __init__(self, shell: Shell, kind: str | None, take: Callable[[Puzzle], object]) -> None:
        text = tr("The same kind, difficulty and seed give everyone the same puzzle.")
        super().__init__(shell, tr("A fresh exercise"), text, tr("Start"))
        self._kind = kind if kind in kinds_with("exercises") else kinds_with("exercises")[0]
        self._take = take
        self._difficulty = shell.preferences.difficulty
        self._seed = Field(str(randrange(1000, 10_000)))

    def submit(self) -> None:
        from visualizer.teaching.exercises import exercise

        seed = whole_number(self._seed.text, 0, 999_999_999)
        title = tr(
            "{kind} · {difficulty} · seed {seed}",
            kind=story_class(self._kind).untitled,
            difficulty=_DIFFICULTIES[self._difficulty],
            seed=seed,
        )
        self.shell.preferences.difficulty = self._difficulty
        self._take(replace(exercise(self._kind, self._difficulty, seed), title=title))

    def draw_body(self, ui: Ui, box: Box) -> None:
        kinds = {kind: story_class(kind).untitled for kind in kinds_with("exercises")}
        for setting, labels in (("_kind", kinds), ("_difficulty", _DIFFICULTIES)):
            choices = [
                Button(
                    key, str(label), partial(setattr, self, setting, key), on=key == getattr(self, setting)
                )
                for key, label in labels.items()
            ]
            box = ui.buttons_across(box, choices)
        row, rest = box.cut_top(BUTTON_HEIGHT + 4, 4)
        label, row = row.cut_left(ui.canvas.width(tr("Seed"), 16) + 12)
        ui.canvas.text(tr("Seed"), (label.x, label.cy), 16)
        self._seed.draw(ui, "seed", row.cut_left(160)[0])
        self.draw_refusal(ui, rest)
