"""How the file was read, and the controls that read it another way or pick another of its cases."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from visualizer.drawing.box import Box
from visualizer.formats import all_formats
from visualizer.i18n import tr
from visualizer.kinds.graph.rules import Graph
from visualizer.kinds.maze.rules import MOVE_LABELS, Maze
from visualizer.model.puzzle import Puzzle
from visualizer.ui.controls import BUTTON_HEIGHT, Button, Control, Ui
from visualizer.ui.dialog import Dialog, ask_number, sentence
from visualizer.ui.menu import Menu, Section
from visualizer.ui.shell import Shell
from visualizer.ui.waiting import when_prepared

from ..open_puzzle import File, OpenPuzzle
from ..puzzle_source import PuzzleSource

Read = Callable[[PuzzleSource], object]

_ENCODINGS = ("UTF-8", "UTF-16", "GBK", "Windows-1252")


def format_section(source: PuzzleSource, current: str | None, read: Read) -> Section:
    items = [
        Button(key, sentence(form.label), partial(read, source.read_as(key)), on=key == current)
        for key, form in all_formats().items()
    ]
    return Section(tr("Read as"), items)


def _sections(shell: Shell, opened: OpenPuzzle, read: Read) -> list[Section]:
    puzzle, file = opened.puzzle, opened.file

    def option(label: str, setting: str, value: object) -> Button:
        def choice(before: Puzzle) -> Puzzle:
            settings: dict[str, Any] = {setting: value}
            return replace(before, **settings) if hasattr(before, setting) else before

        changed = choice(puzzle)
        choose = partial(opened.choose, choice, changed)
        return Button(
            f"{setting}-{value}".lower(),
            label,
            partial(when_prepared, shell, changed, choose),
            on=getattr(puzzle, setting) == value,
        )

    sections = []
    if isinstance(puzzle, Graph):
        ways = [option(tr("Directed"), "directed", True), option(tr("Undirected"), "directed", False)]
        orders = {"ascending": tr("Ascending"), "descending": tr("Descending"), "listed": tr("As listed")}
        sections.append(Section(tr("Edges"), ways))
        sections.append(
            Section(tr("Neighbours"), [option(label, "order", key) for key, label in orders.items()])
        )
    if isinstance(puzzle, Maze):
        moves = [option(str(label), "moves", name) for name, label in MOVE_LABELS.items()]
        sections.append(Section(tr("Neighbours"), moves))
    if file:
        encodings = [
            Button(
                name,
                name,
                partial(read, file.source.read_with(encoding=name)),
                on=name == file.encoding,
            )
            for name in _ENCODINGS
        ]
        sections = [format_section(file.source, file.format, read), *sections]
        sections += [Section(tr("Encoding"), encodings)] * bool(file.path)
    return sections


def reading_of(opened: OpenPuzzle) -> str:
    file, summary = opened.file, opened.puzzle.summary()
    if file is None or file.bundled:
        return str(summary)
    return tr("{format}, {summary}", format=all_formats()[file.format].label, summary=summary)


def case_buttons(shell: Shell, file: File | None, read: Read) -> list[Button]:
    if not file or file.cases < 2:
        return []
    now = file.source.case

    def pick(case: int) -> None:
        read(replace(file.source, case=case))

    label = tr("Case {case:,} of {cases:,}", case=now, cases=file.cases)
    return [
        Button(
            "previous-case", "", partial(pick, now - 1) if now > 1 else None, tr("The previous case"), "left"
        ),
        Button("case", label, partial(ask_number, shell, tr("Go to a case"), now, (1, file.cases), pick)),
        Button(
            "next-case",
            "",
            partial(pick, now + 1) if now < file.cases else None,
            tr("The next case"),
            "right",
        ),
    ]


def draw_reading(ui: Ui, shell: Shell, box: Box, opened: OpenPuzzle, read: Read) -> None:
    """The title, then how the file was read, as the control that changes it."""
    canvas, theme, reading = ui.canvas, ui.canvas.theme, reading_of(opened)
    if opened.remarks:
        text = "\n".join(map(sentence, opened.remarks))
        show = partial(shell.push, Dialog(shell, tr("About this file"), text))
        box = ui.buttons_at_right(box, [Button("remarks", "!", show, text, on=True)])
    room = max(box.w * 0.36, box.w - canvas.width(reading, 16) - 48)
    box = box.cut_left(canvas.text(opened.heading, (box.x, box.cy), 21, style="bold", room=room), 6)[1]
    size = canvas.size_to_fit(reading, 16, box.w - 40)
    box = Box(box.x, box.cy - BUTTON_HEIGHT / 2, min(box.w, canvas.width(reading, size) + 40), BUTTON_HEIGHT)
    if _sections(shell, opened, read):
        menu = partial(Menu, shell, "read-as", partial(_sections, shell, opened, read))
        if ui.add(Control("read-as", box, lambda: shell.push(menu()), tr("Read as…"))):
            canvas.rounded(box, 8, theme.card, theme.muted)
        canvas.icon("down", (box.right - 16, box.cy), 14, theme.muted)
    canvas.text(reading, (box.x + 8, box.cy), size, theme.muted, room=box.w - 36)
