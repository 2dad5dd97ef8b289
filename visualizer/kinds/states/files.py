"""Reads and writes a state space in a puzzle file: the name of a rule, and that rule's parameters."""

from visualizer.formats.files import Files
from visualizer.formats.toml.spelling import Values
from visualizer.formats.toml.table import TomlTable
from visualizer.i18n import Message

from .problems import RULES
from .problems.problem import BuiltInProblem, ParameterError
from .rules import StateSpace

_PARAMETER_KEYS = tuple(
    dict.fromkeys(parameter.key for rule in RULES.values() for parameter in rule.parameters)
)


class StatesFiles(Files[StateSpace]):
    keys = ("rule", *_PARAMETER_KEYS)
    format_2_keys = ("rule",)

    def read(self, top: TomlTable) -> StateSpace:
        rule = RULES[top.choice("rule", RULES, "jugs")]
        _refuse_other_rules_keys(top, rule)
        try:
            return StateSpace(problem=rule.of(top.values))
        except ParameterError as error:
            raise top.error(error.message, error.key if error.key in top.values else "rule") from None

    def suits(self, puzzle: StateSpace) -> bool:
        """No file can describe a space that is given by a function."""
        return puzzle.is_editable

    def values(self, puzzle: StateSpace) -> Values:
        problem = puzzle.problem
        assert isinstance(problem, BuiltInProblem)
        values: Values = {"rule": problem.rule}
        for key, value in problem.values().items():
            values[key] = list(value) if isinstance(value, tuple) else value
        return values


def _refuse_other_rules_keys(top: TomlTable, rule: type[BuiltInProblem]) -> None:
    """Refuse another rule's keys.

    Ignoring a `goal` that was meant as the jugs' `target` would answer another question.
    """
    own = [parameter.key for parameter in rule.parameters]
    for key in _PARAMETER_KEYS:
        if key in top.values and key not in own:
            message = Message(
                "the rule “{rule}” has no “{key}”. Its keys are {own}.",
                rule=rule.rule,
                key=key,
                own=", ".join(own),
            )
            raise top.error(message, key)
