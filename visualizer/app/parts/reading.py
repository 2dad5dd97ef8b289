"""The controls beside the title, which say how the file was read and pick another reading or case."""

from dataclasses import replace
from functools import partial

from visualizer.drawing.box import Box
from visualizer.formats import all_formats
from visualizer.i18n import tr
from visualizer.model.puzzle import OptionGroup
from visualizer.search.events import NOBODY
from visualizer.ui.controls import BUTTON_HEIGHT, Button, Control, Ui
from visualizer.ui.dialog import Dialog, Prompt, ask_number, sentence
from visualizer.ui.field import Field
from visualizer.ui.menu import Menu, MenuSection
from visualizer.ui.shell import Shell
from visualizer.ui.waiting import when_prepared

from ..navigator import Navigator
from ..open_puzzle import NO_GOAL, Choice, OpenPuzzle
from ..overlays.readings import Readings

NOTE_HEIGHT = 20
_NOTE_SIZE = 15
_MOST_BUTTONS_BESIDE_NOTE = 3


def reading_of(opened: OpenPuzzle) -> str:
    file, summary = opened.file, opened.puzzle.summary()
    if file is None or file.bundled:
        return str(summary)
    return tr("{format}, {summary}", format=all_formats()[file.format].label, summary=summary)


class ReadingControls:
    def __init__(self, shell: Shell, navigator: Navigator, opened: OpenPuzzle) -> None:
        self._shell = shell
        self._navigator = navigator
        self._opened = opened

    def _readings(self) -> Readings | None:
        """Return the controls for other readings, or None unless the puzzle came from the user's file or
        text.
        """
        file = self._opened.file
        if not file or file.bundled:
            return None
        read = self._navigator.opener.read_again
        return Readings(self._shell, file.source, read, file.legend, file.format, file.encoding)

    def menu_button(self) -> Button:
        return Button("read-as", tr("Read as…"), self._open_menu if self._sections() else None)

    def _sections(self) -> list[MenuSection]:
        sections = [*map(self._option_section, self._opened.puzzle.option_groups()), self._end_section()]
        if readings := self._readings():
            sections = [readings.character_section(), *sections, self._file_section(readings)]
        return [section for section in sections if section.items]

    def _open_menu(self) -> None:
        sections = self._sections()
        Menu(self._shell, "read-as", lambda: sections).open()

    def _file_section(self, readings: Readings) -> MenuSection:
        items = [readings.format_button("read-as")]
        if self._opened.own_path:
            items.append(readings.encoding_button("read-as"))
        if self._opened.notes:
            items.append(Button("about", tr("About this file"), self._show_notes))
        return MenuSection(tr("File"), items)

    def _option_section(self, group: OptionGroup) -> MenuSection:
        items = []
        for value, label in group.labels.items():
            choose = partial(self._choose, Choice(group.option, value))
            items.append(
                Button(f"{group.option}-{value}".lower(), str(label), choose, on=value == group.current)
            )
        return MenuSection(str(group.heading), items)

    def _choose(self, choice: Choice) -> None:
        changed = choice.apply(self._opened.puzzle)

        def show() -> None:
            self._opened.choose(choice, changed)
            if changed.missing_part():
                self._navigator.edit()

        when_prepared(self._shell, changed, show)

    def _end_section(self) -> MenuSection:
        story = self._opened.story(self._shell.theme)

        def item(option: str, label: str) -> Button:
            return Button(f"choose-{option}", f"{label}…", partial(self._ask_for_node, option, label))

        items = [item("start", tr("Another start"))] if story.offers_start else []
        if story.offers_more_starts:
            items.append(item("add_start", tr("One more start")))
        if story.offers_goal:
            items.append(item("goal", tr("The goal")))
            if story.puzzle.goal_node != NOBODY:
                items.append(Button("no-goal", tr("No goal"), partial(self._choose, NO_GOAL)))
        return MenuSection(tr("Start and goal"), items)

    def _ask_for_node(self, option: str, title: str) -> None:
        def take(name: str) -> None:
            self._choose(Choice(option, (name,) if option == "add_start" else name))

        example = self._opened.puzzle.sample_names()[-1]
        text = tr("Type its name, such as {name}. A click on a node offers the same.", name=example)
        Prompt(self._shell, title, text, Field(), take).open()

    def case_buttons(self) -> list[Button]:
        file = self._opened.file
        if not file or file.cases < 2:
            return []
        now = file.source.case

        def pick(case: int) -> None:
            self._navigator.opener.read_again(replace(file.source, case=case))

        label = tr("Case {case:,} of {cases:,}", case=now, cases=file.cases)
        previous = partial(pick, now - 1) if now > 1 else None
        following = partial(pick, now + 1) if now < file.cases else None
        return [
            Button("previous-case", "", previous, tr("The previous case"), "left"),
            Button(
                "case",
                label,
                partial(ask_number, self._shell, tr("Go to a case"), now, (1, file.cases), pick),
            ),
            Button("next-case", "", following, tr("The next case"), "right"),
        ]

    def draw_title(self, ui: Ui, box: Box) -> None:
        """Draw the title, then how the file was read, as the control that changes it."""
        canvas, theme, opened = ui.canvas, ui.canvas.theme, self._opened
        if opened.remarks:
            text = "\n".join(map(sentence, opened.remarks))
            show = Dialog(self._shell, tr("About this file"), text).open
            box = ui.buttons_at_right(box, [Button("remarks", "!", show, text, on=True)])
        reading = reading_of(opened)
        room = max(box.w * 0.36, box.w - canvas.width(reading, 16) - 48)
        taken = canvas.text(opened.heading, (box.x, box.cy), 21, style="bold", room=room)
        box = box.cut_left(taken, 6)[1]
        size = canvas.size_to_fit(reading, 16, box.w - 40)
        width = min(box.w, canvas.width(reading, size) + 40)
        box = Box(box.x, box.cy - BUTTON_HEIGHT / 2, width, BUTTON_HEIGHT)
        if self._sections():
            if ui.add(Control("read-as", box, self._open_menu, tr("Read as…"))):
                canvas.rounded(box, 8, theme.card, theme.muted)
            canvas.icon("down", (box.right - 16, box.cy), 14, theme.muted)
        canvas.text(reading, (box.x + 8, box.cy), size, theme.muted, room=box.w - 36)

    def _other_readings(self) -> list[Button]:
        readings = self._readings()
        alternatives = [other for note in self._opened.notes for other in note.alternatives]
        choose_ends = Menu(self._shell, "ends", lambda: [self._end_section()]).open
        return readings.buttons(alternatives, choose_ends) if readings else []

    def _show_notes(self) -> None:
        text = "\n".join(sentence(note.message) for note in self._opened.notes)
        Dialog(self._shell, tr("About this file"), text, self._other_readings()).open()

    def draw_notes(self, ui: Ui, box: Box) -> None:
        """Draw one line with what was assumed or skipped, then the other readings as links."""
        canvas, theme = ui.canvas, ui.canvas.theme
        close, box = box.cut_right(box.h, 6)
        hide = Button("hide-notes", "", self._opened.hide_notes, tr("Hide this line"), "cross")
        ui.button(close, hide, plain=True)
        links = self._other_readings()[:_MOST_BUTTONS_BESIDE_NOTE]
        widths = [canvas.width(link.label, _NOTE_SIZE) + 20 for link in links]
        text = " ".join(sentence(note.message) for note in self._opened.notes)
        words, box = box.cut_left(min(canvas.width(text, _NOTE_SIZE) + 10, box.w - sum(widths)))
        hovered = ui.add(Control("notes", words, self._show_notes, tr("About this file")))
        ink = theme.ink if hovered else theme.muted
        canvas.text(text, (words.x + 4, words.cy), _NOTE_SIZE, ink, room=words.w - 4)
        for link, width in zip(links, widths, strict=True):
            place, box = box.cut_left(width)
            _draw_link(ui, place, link)


def _draw_link(ui: Ui, box: Box, link: Button) -> None:
    canvas, theme = ui.canvas, ui.canvas.theme
    if ui.add(Control(link.name, box, link.act, tr("Read it another way"))):
        canvas.rounded(box.inset(2, 1), 6, theme.card)
    width = canvas.text(link.label, (box.x + 10, box.cy), _NOTE_SIZE, theme.tree)
    canvas.fill(Box(box.x + 10, box.cy + 9, width, 1), theme.tree)
