"""The one bar of controls in full screen, which gives way to the title when the mouse rests."""

from collections.abc import Callable

from visualizer.drawing.box import Box, clamp
from visualizer.drawing.canvas import RIGHT
from visualizer.drawing.page import GUTTER, MARGIN
from visualizer.i18n import tr
from visualizer.ui.controls import Button, Ui
from visualizer.ui.menu import Menu, Section
from visualizer.ui.shell import Shell

from .transport import HEIGHT, Transport

_AWAKE_SECONDS = 2.5
_FADE_SECONDS = 0.5


def split_full_screen(ui: Ui) -> tuple[Box, Box]:
    """The bar and the body."""
    return ui.canvas.box.inset(MARGIN / ui.zoom, GUTTER / ui.zoom).cut_bottom(HEIGHT / ui.zoom)


class PresentingBar:
    def __init__(self, shell: Shell, transport: Transport, commands: Callable[[], list[Button]]) -> None:
        """`commands` gives the header's buttons, which become a menu."""
        self.faded = 0.0  # from 0 to 1
        self._shell = shell
        self._transport = transport
        self._commands = commands

    @property
    def shows_tools(self) -> bool:
        """The stage's buttons go when the bar is half faded."""
        return self.faded < 0.5

    def tick(self) -> bool:
        """Returns whether it looks different."""
        ui, before = self._shell.ui, self.faded
        is_in_use = ui.focus or ui.held or self._shell.overlays
        if self._shell.preferences.presenting and not is_in_use:
            self.faded = clamp((ui.resting - _AWAKE_SECONDS) / _FADE_SECONDS, 0, 1)
        else:
            self.faded = 0
        return self.faded != before

    def draw(self, ui: Ui, box: Box, title: str) -> None:
        background = ui.canvas.theme.background
        if self.faded == 1:
            ui.canvas.fill(box, background)
            self._draw_title(ui, box.inset(4, 0), title)
            return
        ui.canvas.fill(box.cut_right(40)[0], background)
        self._transport.draw(ui, ui.buttons_at_right(box, [Button("more", "…", self._open_menu)]))
        if self.faded:
            ui.veil(box, background, self.faded)

    def _draw_title(self, ui: Ui, box: Box, title: str) -> None:
        canvas, playback = ui.canvas, self._transport.playback
        count = tr("step {step:,} of {steps:,}", step=playback.step, steps=playback.track.steps)
        taken = canvas.text(count, (box.right, box.cy), 18, canvas.theme.muted, align=RIGHT)
        canvas.text(title, (box.x, box.cy), 21, style="bold", room=box.w - taken - 22)

    def _open_menu(self) -> None:
        items = [Button(button.name, _words_for(button), button.act) for button in self._commands()]
        items.append(Button("leave", tr("Leave full screen"), self._shell.preferences.toggle_presenting))
        Menu(self._shell, "more", lambda: [Section("", items)]).open()


def _words_for(button: Button) -> str:
    """A button that shows only an icon or a sign is named by its tooltip."""
    return button.label if len(button.label) > 1 else button.tip
