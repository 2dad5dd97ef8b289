"""The help dialog: the keys, and what the letters mean."""

from visualizer.drawing.box import Box
from visualizer.i18n import tr
from visualizer.ui.controls import Ui
from visualizer.ui.dialog import Dialog
from visualizer.ui.keys import COMMAND
from visualizer.ui.shell import Keys, Shell


def _keys() -> list[tuple[str, str]]:
    return [
        (tr("Space"), tr("Play or pause")),
        ("→  ←  PgDn  PgUp", tr("One step forward or back")),
        ("Shift+→  Shift+←", tr("The next or the previous dequeue")),
        ("]  [", tr("The next or the previous level")),
        ("Home  End  G", tr("The first, the last or any step")),
        ("↑  ↓", tr("Faster or slower")),
        ("+  −  0", tr("Zoom in, zoom out, fit")),
        (f"{COMMAND}+← ↑ → ↓", tr("Move the picture")),
        ("F  H", tr("Follow the search; hide or show the panels")),
        ("L  M  T", tr("Rows by distance, merged map, adjacency")),
        ("W  N", tr("Ask why; pin a note to this step")),
        ("E  Q  C", tr("Edit, quiz, compare")),
        ("K  P", tr("Pseudocode, Python or C++; the problem")),
        (f"{COMMAND}+C", tr("Copy the code")),
        (tr("Click"), tr("Ask why about a node or an edge")),
        (tr("Click the code"), tr("Set or clear a breakpoint")),
        (tr("Double click"), tr("Start from this node")),
        (tr("Right click"), tr("Make this node the goal")),
        ("F11", tr("Present in full screen")),
        (f"{COMMAND}++  {COMMAND}+−", tr("Larger or smaller text")),
        (f"{COMMAND}+O  V  S", tr("Open, paste a puzzle, save")),
        (f"{COMMAND}+Z  Y  Q", tr("Undo, redo, quit")),
        ("Tab  Enter", tr("Reach any control, and press it")),
        ("Esc", tr("Close, or back to the gallery")),
    ]


def _letters() -> list[tuple[str, str]]:
    return [
        ("u", tr("The node that has just left the queue Q, and is being worked on.")),
        ("v", tr("The neighbour of u that is being examined.")),
        ("d", tr("The distance from a source s, in edges or moves. It is ∞ until the node is found.")),
        ("colour", tr("WHITE is not seen yet, GRAY is found but not finished, and BLACK is finished.")),
        ("parent", tr("The node from which this one was found. Many textbooks write it as π.")),
    ]


class Help(Dialog):
    width = 920.0
    body_height = 390.0
    allows_reload = outlasts_puzzle = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, tr("Keys and letters"))

    def keys(self) -> Keys:
        return super().keys() | {"?": self.close, "f1": self.close}

    def draw_body(self, ui: Ui, box: Box) -> None:
        own = self.shell.layers[0].own_help()
        keys, letters = [own.get(row[0], row) for row in _keys()], _letters()
        above, below = box.cut_top(264, 12)
        half = len(keys) // 2
        for column, rows in zip(above.columns(2, 16), (keys[:half], keys[half:]), strict=True):
            _draw_rows(ui, column, rows, 142)
        ui.canvas.fill(Box(box.x, below.y - 7, box.w, 1), ui.canvas.theme.line)
        _draw_rows(ui, below, letters, 70)


def _draw_rows(ui: Ui, box: Box, rows: list[tuple[str, str]], indent: float) -> None:
    canvas = ui.canvas
    for index, (term, meaning) in enumerate(rows):
        y, room = box.y + (index + 0.5) * box.h / len(rows), box.w - indent
        canvas.text(term, (box.x, y), canvas.size_to_fit(term, 15, indent - 8, "bold"), style="bold")
        canvas.text(meaning, (box.x + indent, y), canvas.size_to_fit(meaning, 15, room), room=room)
