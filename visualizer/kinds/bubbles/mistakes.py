"""The mistakes that solvers make on a bubble board."""

from visualizer.i18n import Message
from visualizer.model.mistakes import Mistake

from .rules import EVEN_ROW, ODD_ROW, Bubbles


class _SwappedRows(Bubbles):
    moves = (EVEN_ROW, ODD_ROW)


class _NeverPutBack(Bubbles):
    smallest_pop = 1


ROW_PARITY = Mistake(
    name="row-parity",
    description=Message("Swaps the neighbours of odd and even rows"),
    example="odd-even",
    changed_lines={"neighbours": "for v in swapped_rows(u):"},
    rules=_SwappedRows,
    kind=Bubbles.kind,
)
POP_PAIRS = Mistake(
    name="pop-pairs",
    description=Message("Erases a group of fewer than three"),
    example="pair-stays",
    changed_lines={"loop": "u.status = {black}; erase(u)"},
    rules=_NeverPutBack,
    kind=Bubbles.kind,
)
MISTAKES: list[Mistake] = [ROW_PARITY, POP_PAIRS]
