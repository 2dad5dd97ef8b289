"""The base classes of the screens."""

from collections.abc import Sequence
from functools import partial

from visualizer.drawing.box import Box
from visualizer.i18n import tr
from visualizer.model.mistakes import DEPTH_FIRST, Mistake, mistakes_of
from visualizer.teaching.comparison import ComparedRun
from visualizer.ui.controls import BUTTON_HEIGHT, Button, Ui
from visualizer.ui.menu import Menu, MenuSection
from visualizer.ui.shell import Layer, Shell

from ..navigator import Navigator
from ..open_puzzle import OpenPuzzle
from ..overlays.help import Help
from ..parts.header import keyed, open_view_menu
from ..playback import Playback
from ..saving import Saver


class Screen(Layer):
    own_title = ""  # for the window, where the screen shows something other than the open puzzle

    def __init__(self, shell: Shell, navigator: Navigator) -> None:
        self.shell = shell
        self.navigator = navigator

    def close(self) -> None:
        """Handle Esc, which leaves full screen first, and then the screen."""
        if self.shell.settings.presenting:
            self.shell.settings.toggle_presenting()
        else:
            self.leave()

    def leave(self) -> None:
        """Go to the screen that this one was reached from."""

    def common_buttons(self) -> list[Button]:
        view_menu = partial(open_view_menu, self.shell, self.navigator.quit)
        return [
            Button("view", tr("View"), view_menu, tr("Theme, language, text size and panels")),
            Button("help", "?", Help(self.shell).open, keyed(tr("Help"), "F1")),
        ]

    def draw_header(self, ui: Ui, box: Box, back: Button | None, buttons: Sequence[Button]) -> Box:
        """Returns the room that is left for the title."""
        if back:
            place, box = box.cut_left(BUTTON_HEIGHT, 10)
            ui.button(Box.around(place.centre, BUTTON_HEIGHT, BUTTON_HEIGHT), back)
        return ui.buttons_at_right(box, [*buttons, *self.common_buttons()], gap=6)

    def ask_for_exercise(self) -> None:
        from ..overlays.exercise import ExerciseForm

        opener = self.navigator.opener
        kind = opener.opened.puzzle.kind if opener.opened else None
        ExerciseForm(self.shell, kind, lambda puzzle: opener.create(puzzle, self.navigator.quiz)).open()

    def show_again(self, reloaded: OpenPuzzle) -> None:
        """Show the puzzle of a file that has been read again, in this screen's place."""
        self.navigator.play()


class PuzzleScreen(Screen):
    """A screen that shows the open puzzle."""

    allows_reload = True

    def __init__(self, shell: Shell, navigator: Navigator, opened: OpenPuzzle) -> None:
        super().__init__(shell, navigator)
        self.opened = opened
        self.saver = Saver(shell, opened)
        self.playback: Playback = opened.playback  # a screen may put a clock of its own here

    def compare_button(self) -> Button:
        tip = keyed(tr("Run a classic mistake beside the right search"), "C")
        return Button("compare", tr("Compare"), self.ask_for_mistake, tip)

    def ask_for_mistake(self) -> None:
        puzzle = self.opened.puzzle

        def choice(mistake: Mistake) -> Button:
            compare = partial(self.navigator.compare, ComparedRun.of_mistake(mistake, puzzle))
            return Button(mistake.name, str(mistake.description), compare, mistake.name)

        sections = [
            MenuSection(tr("Classic mistakes"), [choice(mistake) for mistake in mistakes_of(puzzle.kind)]),
            MenuSection(tr("For contrast"), [choice(DEPTH_FIRST)]),
        ]
        Menu(self.shell, "compare", lambda: sections).open()
