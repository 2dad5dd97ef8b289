"""How the file was read, and the controls that read it another way or pick another of its cases."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from visualizer.drawing.box import Box
from visualizer.formats import FORMATS
from visualizer.i18n import tr
from visualizer.kinds.graph.rules import Graph
from visualizer.kinds.maze.rules import Maze
from visualizer.model.puzzle import Puzzle
from visualizer.ui.ui import BUTTON_HEIGHT, Button, Control, Ui

from ..lesson import File, Lesson
from ..origin import Origin
from ..overlays.dialog import Dialog, ask_number, sentence
from ..overlays.menu import Menu, Section
from ..overlays.waiting import when_prepared

if TYPE_CHECKING:
    from ..application import App

_ENCODINGS = ("UTF-8", "UTF-16", "GBK", "Windows-1252")


def format_section(app: "App", origin: Origin, current: str | None) -> Section:
    items = [
        Button(key, sentence(form.label), partial(app.opener.open, origin.read_as(key)), on=key == current)
        for key, form in FORMATS.items()
    ]
    return Section(tr("Read as"), items)


def _sections(app: "App", lesson: Lesson) -> list[Section]:
    puzzle, file = lesson.puzzle, lesson.file

    def option(label: str, setting: str, value: object) -> Button:
        def choice(before: Puzzle) -> Puzzle:
            settings: dict[str, Any] = {setting: value}
            return replace(before, **settings) if hasattr(before, setting) else before

        changed = choice(puzzle)
        choose = partial(lesson.choose, choice, changed)
        return Button(
            f"{setting}-{value}".lower(),
            label,
            partial(when_prepared, app, changed, choose),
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
        moves = [option(tr("Four"), "diagonal", False), option(tr("Eight, with diagonals"), "diagonal", True)]
        sections.append(Section(tr("Neighbours"), moves))
    if file:
        encodings = [
            Button(
                name,
                name,
                partial(app.opener.open, file.origin.read_with(encoding=name)),
                on=name == file.encoding,
            )
            for name in _ENCODINGS
        ]
        sections = [format_section(app, file.origin, file.format), *sections]
        sections += [Section(tr("Encoding"), encodings)] * bool(file.path)
    return sections


def reading_of(lesson: Lesson) -> str:
    file, summary = lesson.file, lesson.puzzle.summary()
    if file is None or file.bundled:
        return str(summary)
    return tr("{format}, {summary}", format=FORMATS[file.format].label, summary=summary)


def case_buttons(app: "App", file: File | None) -> list[Button]:
    if not file or file.cases < 2:
        return []
    now = file.origin.case

    def pick(case: int) -> None:
        app.opener.open(replace(file.origin, case=case))

    label = tr("Case {case:,} of {cases:,}", case=now, cases=file.cases)
    return [
        Button(
            "previous-case", "", partial(pick, now - 1) if now > 1 else None, tr("The previous case"), "left"
        ),
        Button("case", label, partial(ask_number, app, tr("Go to a case"), now, (1, file.cases), pick)),
        Button(
            "next-case",
            "",
            partial(pick, now + 1) if now < file.cases else None,
            tr("The next case"),
            "right",
        ),
    ]


def draw_reading(ui: Ui, app: "App", box: Box, lesson: Lesson) -> None:
    """The title, then how the file was read, as the control that changes it."""
    canvas, theme, reading = ui.canvas, ui.canvas.theme, reading_of(lesson)
    if lesson.remarks:
        text = "\n".join(map(sentence, lesson.remarks))
        show = partial(app.push, Dialog(app, tr("About this file"), text))
        box = ui.buttons_at_right(box, [Button("remarks", "!", show, text, on=True)])
    room = max(box.w * 0.36, box.w - canvas.width(reading, 16) - 48)
    box = box.cut_left(canvas.text(lesson.heading, (box.x, box.cy), 21, style="bold", room=room), 6)[1]
    size = canvas.size_to_fit(reading, 16, box.w - 40)
    box = Box(box.x, box.cy - BUTTON_HEIGHT / 2, min(box.w, canvas.width(reading, size) + 40), BUTTON_HEIGHT)
    if _sections(app, lesson):
        menu = partial(Menu, app, "read-as", partial(_sections, app, lesson))
        if ui.add(Control("read-as", box, lambda: app.push(menu()), tr("Read as…"))):
            canvas.rounded(box, 8, theme.card, theme.muted)
        canvas.icon("down", (box.right - 16, box.cy), 14, theme.muted)
    canvas.text(reading, (box.x + 8, box.cy), size, theme.muted, room=box.w - 36)
