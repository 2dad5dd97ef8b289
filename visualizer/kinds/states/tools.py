"""The editor for a state space: a form of the rule's parameters, applied as they are typed."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from visualizer.drawing.box import Box
from visualizer.i18n import tr
from visualizer.ui.controls import Button, Ui
from visualizer.ui.dialog import sentence
from visualizer.ui.editing import EditedPuzzle, Tools, heading
from visualizer.ui.field import Field
from visualizer.ui.shell import Shell

from .problems import RULES
from .problems.problem import BuiltInProblem, ParameterError
from .rules import StateSpace

_FIELD_HEIGHT = 36
_RULES_IN_A_ROW = 2


class _LiveField(Field):
    def __init__(self, text: str, placeholder: str, on_change: Callable[[], None]) -> None:
        super().__init__(text, placeholder)
        self._on_change = on_change

    def insert(self, typed: str) -> None:
        super().insert(typed)
        self._on_change()


class StatesTools(Tools[StateSpace]):
    def __init__(self, shell: Shell, opened: EditedPuzzle) -> None:
        super().__init__(shell, opened)
        self.forget()

    @property
    def problem(self) -> BuiltInProblem:
        assert isinstance(self.puzzle.problem, BuiltInProblem)
        return self.puzzle.problem

    def forget(self) -> None:
        """Fill the form from the puzzle."""
        values = self.problem.values()
        self._error: ParameterError | None = None
        self._fields: dict[str, Field] = {}
        for key, _, value_type, is_optional in self.problem.parameters:
            text = value_type.as_text(values[key]) if key in values else ""
            self._fields[key] = _LiveField(text, tr("optional") if is_optional else "", self._apply_form)

    def _apply_form(self) -> None:
        """Apply the form. While the form is wrong, the puzzle stays as it was last right."""
        typed: dict[str, object] = {
            key: field.text for key, field in self._fields.items() if field.text.strip()
        }
        try:
            self._use(self.problem.of(typed))
            self._error = None
        except ParameterError as error:
            self._error = error

    def _use(self, problem: BuiltInProblem) -> None:
        if problem != self.problem:
            self.opened.change(replace(self.puzzle, problem=problem))

    def _choose_rule(self, rule: str) -> None:
        if rule != self.problem.rule:
            self._use(RULES[rule].example())
            self.forget()

    def advice(self) -> str:
        return tr("Choose a rule, and type its parameters. The answer follows as you type.")

    def draw_panel(self, ui: Ui, box: Box) -> None:
        rules = [
            Button(
                f"rule-{name}",
                str(rule.title),
                partial(self._choose_rule, name),
                on=name == self.problem.rule,
            )
            for name, rule in RULES.items()
        ]
        box = heading(ui, box, tr("Rule"))
        for first in range(0, len(rules), _RULES_IN_A_ROW):
            box = ui.buttons_across(box, rules[first : first + _RULES_IN_A_ROW])
        for parameter in self.problem.parameters:
            line, box = heading(ui, box, str(parameter.label)).cut_top(_FIELD_HEIGHT, 6)
            self._fields[parameter.key].draw(ui, f"parameter-{parameter.key}", line)
            if self._error and self._error.key == parameter.key:
                ui.canvas.rounded(line, 8, None, ui.canvas.theme.accent, 2)
        problems = [self._error.message] if self._error else self.puzzle.warnings()
        if problems:
            ui.canvas.paragraph(sentence(problems[0]), box, 15, ui.canvas.theme.accent_ink)
