"""The bar at the top of every screen, and the View menu in it."""

from collections.abc import Sequence
from functools import partial

from visualizer import i18n
from visualizer.drawing.box import Box
from visualizer.drawing.page import GUTTER, HEADER, MARGIN
from visualizer.drawing.theme import THEMES
from visualizer.i18n import tr
from visualizer.ui.controls import BUTTON_HEIGHT, Action, Button, Ui
from visualizer.ui.keys import COMMAND
from visualizer.ui.menu import Menu, MenuSection
from visualizer.ui.settings import TEXT_SIZES, Preferences
from visualizer.ui.shell import Shell

from ..overlays.help import Help


def keyed(text: str, key: str) -> str:
    return f"{text}  ({key})"


def split_page(ui: Ui, extra: float = 0) -> tuple[Box, Box]:
    """Return the header, which is that much higher than usual, and the body."""
    page = ui.canvas.box.inset(MARGIN / ui.zoom, 0).cut_bottom(GUTTER / ui.zoom)[1]
    return page.cut_top((HEADER + extra) / ui.zoom)


def common_buttons(shell: Shell, quit: Action) -> list[Button]:
    menu = partial(Menu, shell, "view", partial(_view_sections, shell.preferences, quit), stays_open=True)
    return [
        Button("view", tr("View"), lambda: shell.push(menu()), tr("Theme, language, text size and panels")),
        Button("help", "?", Help(shell).open, keyed(tr("Help"), "F1")),
    ]


def draw_header(ui: Ui, box: Box, back: Button | None, buttons: Sequence[Button]) -> Box:
    """Returns the room that is left for the title."""
    if back:
        place, box = box.cut_left(BUTTON_HEIGHT, 10)
        ui.button(Box.around(place.centre, BUTTON_HEIGHT, BUTTON_HEIGHT), back)
    return ui.buttons_at_right(box, buttons, gap=6)


def _view_sections(preferences: Preferences, quit: Action) -> list[MenuSection]:
    themes = [
        Button(
            name, str(theme.label), partial(preferences.set_theme, name), on=name == preferences.theme_name
        )
        for name, theme in THEMES.items()
    ]
    languages = [
        Button(
            code,
            i18n.language_name(code),
            partial(preferences.set_language, code),
            on=code == i18n.language(),
        )
        for code in i18n.languages()
    ]
    sizes = [
        Button(
            f"text-{size}",
            f"{size:.0%}",
            partial(preferences.set_text_size, size),
            on=size == preferences.text_size,
        )
        for size in TEXT_SIZES
    ]
    labels = {
        "code": tr("Code"),
        "table": tr("Table or neighbours"),
        "queue": tr("Queue"),
        "sentence": tr("Sentence"),
    }
    panels = [
        Button(name, label, partial(preferences.toggle_panel, name), on=name not in preferences.hidden_panels)
        for name, label in labels.items()
    ]
    only = Button(
        "picture-only",
        tr("Picture only"),
        preferences.toggle_picture_only,
        "H",
        on=preferences.is_picture_only,
    )
    window = [
        Button(
            "present",
            tr("Present in full screen"),
            preferences.toggle_presenting,
            "F11",
            on=preferences.presenting,
        ),
        Button("quit", tr("Quit"), quit, f"{COMMAND}+Q"),
    ]
    return [
        MenuSection(tr("Theme"), themes),
        MenuSection(tr("Language"), languages),
        MenuSection(tr("Text size"), sizes),
        MenuSection(tr("Panels"), [only, *panels]),
        MenuSection(tr("Window"), window),
    ]
