"""The rules that a puzzle file can name. Each is a start, a goal and a short `neighbours` function."""

from .jugs import Jugs
from .numbers import Numbers
from .problem import BuiltInProblem
from .tiles import Tiles
from .words import WordLadder

RULES: dict[str, type[BuiltInProblem]] = {
    problem.rule: problem for problem in (Jugs, WordLadder, Tiles, Numbers)
}
