"""The code panel's controls: the languages, the problem, copying, widening, scrolling and breakpoints."""

from dataclasses import replace
from functools import partial

from visualizer import i18n
from visualizer.drawing.box import Box, Point
from visualizer.drawing.page import GUTTER
from visualizer.drawing.panels.code import Scroll, draw_code, shown_listing, wanted_size
from visualizer.drawing.scene import Scene
from visualizer.i18n import tr
from visualizer.model.mistakes import Mistake
from visualizer.teaching.listing import CODE_LANGUAGES, PSEUDO, CodeListing
from visualizer.teaching.pseudocode import LANGUAGE_NAMES, listing_for, solution_of
from visualizer.teaching.story import AnyStory
from visualizer.ui.controls import Button, Control, Ui, choice_buttons
from visualizer.ui.field import copy_to_clipboard
from visualizer.ui.keys import COMMAND
from visualizer.ui.settings import PRESENTING_ZOOM
from visualizer.ui.shell import Keys, Shell

from ..overlays.problem import ProblemDialog
from .header import keyed

_HEADER, _BUTTON, _GAP = 32, 28, 2
_NARROWEST, _WIDENED = 300, 640
_ROWS_A_NOTCH = 3


class CodePanel:
    """The code panel.

    It shows the listing of the chosen language, with a `mistake` made in it, or a student's `own`.
    A plain one has no breakpoints and no values.
    """

    def __init__(
        self,
        shell: Shell,
        mistake: Mistake | None = None,
        own: CodeListing | None = None,
        is_plain: bool = False,
    ) -> None:
        self._shell = shell
        self._settings = shell.settings
        self._mistake = mistake
        self._own = own
        self._is_plain = is_plain
        self._scroll = Scroll()
        self._turns_of_the_wheel = 0
        self._listings: dict[object, CodeListing] = {}
        self._scene: Scene | None = None  # the last that was drawn

    def listing(self, story: AnyStory) -> CodeListing:
        if self._own:
            return self._own
        language = self._settings.code
        key = story, language, i18n.language()
        if key not in self._listings:
            self._listings = {key: listing_for(story, language, self._mistake)}
        return self._listings[key]

    def size(self, story: AnyStory) -> tuple[float, float]:
        """Return the panel's preferred size. Once widened, it prefers to show every line."""
        width, height = wanted_size(self.listing(story), is_whole=self.is_widened)
        if self._settings.presenting:
            width *= PRESENTING_ZOOM
        return self._settings.code_width or width, height + _HEADER

    @property
    def is_widened(self) -> bool:
        return (self._settings.code_width or 0) >= _WIDENED

    def redraw_key(self, scene: Scene) -> object:
        """Return a redraw key, which changes whenever the panel would look different."""
        state, chosen = scene.state, (self._settings.code, self.is_widened)
        marks = set(scene.breakpoints.lines), self._turns_of_the_wheel
        return self.listing(scene.story), state.recording, state.step, chosen, marks

    def keys(self, story: AnyStory) -> Keys:
        keys: Keys = {"ctrl+c": partial(self._copy, story)}
        if self._own is None:
            keys["k"] = self._next_language
        if solution_of(story) and self._own is None:
            keys["p"] = partial(self._show_problem, story)
        return keys

    def draw(self, ui: Ui, box: Box, scene: Scene, has_header: bool = True) -> None:
        """Draw the panel.

        In full screen the header goes with the other controls, and the code has its room.
        """
        self._scene = scene = replace(scene, explained=not self._is_plain)
        scene.listing = listing = self.listing(scene.story)
        scene.breakpoints.move_to(listing)
        places = draw_code(ui.canvas, box, scene, self._scroll, _HEADER if has_header else 0)
        ui.add(Control("code-panel", box, wheel=self._turn_wheel))
        tip = tr("Set or clear a breakpoint on this line")
        for number, place in places.items():
            if not self._is_plain and (line := listing.breakpoint_line(number)):
                toggle = partial(scene.breakpoints.lines.symmetric_difference_update, [line])
                ui.add(Control(f"line-{number}", place, toggle, tip))
        edge = Box(box.x - GUTTER, box.y, GUTTER + 4, box.h)
        ui.add(Control("code-edge", edge, tip=tr("Drag to widen the code"), drag=partial(self._drag, box)))
        if has_header:
            self._draw_header(ui, Box(box.x + 8, box.y + 7, box.w - 16, _BUTTON), scene.story)

    def _draw_header(self, ui: Ui, box: Box, story: AnyStory) -> None:
        for button in reversed(self._tools(story)):
            place, box = box.cut_right(_BUTTON, _GAP)
            ui.button(place, button, plain=True)
        if self._own:
            ui.canvas.text(self._own.title, (box.x + 6, box.cy), 16, style="bold", room=box.w - 6)
            return
        labels = {key: tr("Pseudo") if key == PSEUDO else LANGUAGE_NAMES[key] for key in CODE_LANGUAGES}
        languages = choice_buttons(
            labels, self._settings.code, partial(self._settings.choose, "code"), "code-"
        )
        buttons = [button._replace(tip=keyed(tr("The language of the code"), "K")) for button in languages]
        if solution_of(story):
            tip = keyed(tr("The problem, with its input and output"), "P")
            buttons.append(Button("problem", tr("Problem"), partial(self._show_problem, story), tip))
        widths = [ui.button_width(button) - 6 for button in buttons]
        squeeze = min(1, (box.w - _GAP * len(buttons)) / sum(widths))
        for button, width in zip(buttons, widths, strict=True):
            is_problem = button.name == "problem"
            place, box = (box.cut_right if is_problem else box.cut_left)(width * squeeze, _GAP)
            ui.button(place, button, plain=not is_problem)

    def _tools(self, story: AnyStory) -> list[Button]:
        copy_tip = keyed(tr("Copy the code"), f"{COMMAND}+C")
        tip, icon = (tr("Narrow the code"), "right") if self.is_widened else (tr("Widen the code"), "left")
        return [
            Button("copy-code", "", partial(self._copy, story), copy_tip, "copy"),
            Button("widen-code", "", self._toggle_width, tip, icon),
        ]

    def _next_language(self) -> None:
        index = CODE_LANGUAGES.index(self._settings.code) + 1
        self._settings.choose("code", CODE_LANGUAGES[index % len(CODE_LANGUAGES)])

    def _show_problem(self, story: AnyStory) -> None:
        if solution := solution_of(story):
            ProblemDialog(self._shell, solution).open()

    def _copy(self, story: AnyStory) -> None:
        listing = self.listing(story)
        if self._scene and self._scene.listing is listing:
            listing = shown_listing(self._scene)
        copy_to_clipboard(listing.source)
        self._shell.say(tr("The code is copied."))

    def _toggle_width(self) -> None:
        self._settings.code_width = None if self.is_widened else _WIDENED

    def _drag(self, box: Box, point: Point) -> None:
        self._settings.code_width = max(_NARROWEST, (box.right - point[0]) * self._shell.ui.zoom - GUTTER / 2)

    def _turn_wheel(self, notches: float) -> None:
        self._scroll.top -= _ROWS_A_NOTCH * notches
        self._turns_of_the_wheel += 1
