"""The choice of a fresh exercise for the quiz."""

from dataclasses import replace
from functools import partial
from random import randrange
from typing import TYPE_CHECKING

from visualizer.drawing.box import Box
from visualizer.i18n import Message, tr
from visualizer.model.registry import kinds_with
from visualizer.teaching.story import story_class
from visualizer.ui.field import Field
from visualizer.ui.ui import BUTTON_HEIGHT, Button, Ui

from .dialog import Form, whole_number

if TYPE_CHECKING:
    from ..application import App

_DIFFICULTIES = {"easy": Message("Easy"), "medium": Message("Medium"), "hard": Message("Hard")}


class ExerciseForm(Form):
    body_height = 146.0
    first_focus = "seed"

    def __init__(self, app: "App") -> None:
        text = tr("The same kind, difficulty and seed give everyone the same puzzle.")
        super().__init__(app, tr("A fresh exercise"), text, tr("Start"))
        self._kind = app.lesson.puzzle.kind if app.lesson else "graph"
        self._difficulty = app.difficulty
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
        self.app.difficulty = self._difficulty
        self.app.opener.create(
            replace(exercise(self._kind, self._difficulty, seed), title=title), self.app.quiz
        )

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
