"""The bar at the top of every screen, and the View menu in it."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from visualizer import i18n
from visualizer.drawing.box import Box
from visualizer.drawing.page import GUTTER, HEADER, MARGIN
from visualizer.drawing.theme import THEMES
from visualizer.i18n import tr
from visualizer.ui.controls import Action, Button, Ui, choice_buttons
from visualizer.ui.keys import COMMAND
from visualizer.ui.menu import Menu, MenuSection
from visualizer.ui.settings import PANELS, TEXT_SIZES, Settings
from visualizer.ui.shell import Shell


def keyed(text: str, key: str) -> str:
    return f"{text}  ({key})"


def split_page(ui: Ui, extra: float = 0) -> tuple[Box, Box]:
    """Return the header, which is that much higher than usual, and the body."""
    page = ui.canvas.box.inset(MARGIN / ui.zoom, 0).cut_bottom(GUTTER / ui.zoom)[1]
    return page.cut_top((HEADER + extra) / ui.zoom)


def open_view_menu(shell: Shell, quit: Action) -> None:
    Menu(shell, "view", partial(_view_sections, shell.settings, quit), stays_open=True).open()


def _view_sections(settings: Settings, quit: Action) -> list[MenuSection]:
    def section(heading: str, key: str, labels: Mapping[Any, object], prefix: str = "") -> MenuSection:
        choose = partial(settings.choose, key)
        return MenuSection(heading, choice_buttons(labels, getattr(settings, key), choose, prefix))

    languages = {code: i18n.language_name(code) for code in i18n.languages()}
    labels = tr("Code"), tr("Table or neighbours"), tr("Queue"), tr("Sentence")
    panels = [
        Button(name, label, partial(settings.toggle_panel, name), on=name not in settings.hidden_panels)
        for name, label in zip(PANELS, labels, strict=True)
    ]
    only = Button(
        "picture-only", tr("Picture only"), settings.toggle_picture_only, "H", on=settings.is_picture_only
    )
    present = Button(
        "present", tr("Present in full screen"), settings.toggle_presenting, "F11", on=settings.presenting
    )
    return [
        section(tr("Theme"), "theme", {name: theme.label for name, theme in THEMES.items()}),
        MenuSection(tr("Language"), choice_buttons(languages, i18n.language(), settings.set_language)),
        section(tr("Text size"), "text_size", {size: f"{size:.0%}" for size in TEXT_SIZES}, "text-"),
        MenuSection(tr("Panels"), [only, *panels]),
        MenuSection(tr("Window"), [present, Button("quit", tr("Quit"), quit, f"{COMMAND}+Q")]),
    ]
