"""The edits to a city, and the editor's tools. A signal's index is one less than its number."""

from dataclasses import replace
from functools import partial

from visualizer import limits
from visualizer.drawing.box import Box
from visualizer.errors import PuzzleError
from visualizer.i18n import Message, tr
from visualizer.model.grid import Cell
from visualizer.model.puzzle import notes_after_edit
from visualizer.search.events import Node
from visualizer.ui.controls import BUTTON_HEIGHT, Button, Ui
from visualizer.ui.editing import EditedPuzzle, GridTools, heading
from visualizer.ui.shell import Shell

from .rules import BUILDING, COMPASS, SIGNAL_WORDS, STREET, City, check_states
from .view import ARROWS

_A_ROW = 5


def paint(city: City, cell: Cell, building: bool) -> City:
    """Paint a building or a street. Home cannot be built on."""
    return city if cell == city.home else city.painted([cell], BUILDING if building else STREET)


def move_home(city: City, cell: Cell) -> City:
    """Move home to that cell. A building in the way is cleared."""
    if not city.has(cell) or cell == city.home:
        return city
    return replace(paint(city, cell, False), home=cell)


def add_signal(city: City, word: str) -> City:
    if word not in COMPASS:
        raise PuzzleError(Message("“{word}” is not a direction. Use NORTH, SOUTH, EAST or WEST.", word=word))
    if len(city.signals) >= limits.SIGNALS:
        raise PuzzleError(
            Message("a city can have at most {limit:,} signals. Remove one first.", limit=limits.SIGNALS)
        )
    check_states(city.cells, len(city.signals) + 1)
    return replace(city, signals=(*city.signals, word))


def remove_signal(city: City, index: int) -> City:
    return _reordered(city, [other for other in range(len(city.signals)) if other != index])


def move_signal(city: City, index: int, to: int) -> City:
    """Move a signal to index `to`, or as near to it as there is."""
    order = list(range(len(city.signals)))
    if index in order:
        order.insert(max(to, 0), order.pop(index))
    return _reordered(city, order)


def _reordered(city: City, order: list[int]) -> City:
    """Return the city with the signals of those indices.

    A pinned note follows its signal to the new number.
    """
    signals = tuple(city.signals[index] for index in order)
    if signals == city.signals:
        return city
    numbers = {0: 0} | {index + 1: number for number, index in enumerate(order, 1)}

    def new_name(state: Node) -> str | None:
        number = numbers.get(city.signal(state))
        return None if number is None else city.name(city.state(city.cell(state), number))

    return replace(city, signals=signals, pauses=notes_after_edit(city, new_name))


class CityTools(GridTools[City]):
    brush, eraser = "building", "street"

    def __init__(self, shell: Shell, opened: EditedPuzzle) -> None:
        super().__init__(shell, opened)
        self._was_merged, opened.view.shows_variant = opened.view.shows_variant, True
        self._signal = len(self.puzzle.signals) - 1  # the index of the selected one

    def finish(self) -> None:
        self.opened.view.shows_variant = self._was_merged
        super().finish()

    def painted(self, grid: City, cell: Cell, brush: str) -> City:
        return move_home(grid, cell) if brush == "home" else paint(grid, cell, brush == "building")

    def _add(self, word: str) -> None:
        self.opened.change(add_signal(self.puzzle, word))
        self._signal = len(self.puzzle.signals) - 1

    def _move(self, by: int) -> None:
        self.opened.change(move_signal(self.puzzle, self._signal, self._signal + by))
        self._signal += by

    def _remove(self) -> None:
        self.opened.change(remove_signal(self.puzzle, self._signal))

    def draw_panel(self, ui: Ui, box: Box) -> None:
        brushes = self.brush_buttons({"building": tr("Building"), "street": tr("Street"), "home": tr("Home")})
        box = self.draw_size(ui, ui.buttons_across(heading(ui, box, tr("Brush")), brushes))
        adders = [
            Button(f"add-{word.lower()}", f"+ {ARROWS[word]}", partial(self._add, word), str(name))
            for word, name in SIGNAL_WORDS.items()
        ]
        box = ui.buttons_across(heading(ui, box, tr("Signals")), adders)
        last = len(self.puzzle.signals) - 1
        self._signal = max(0, min(self._signal, last))
        changes = [
            Button("earlier", tr("Earlier"), partial(self._move, -1) if self._signal > 0 else None),
            Button("later", tr("Later"), partial(self._move, 1) if self._signal < last else None),
            Button("remove", tr("Remove"), self._remove if last >= 0 else None),
        ]
        self._draw_signals(ui, ui.buttons_across(box, changes))

    def _draw_signals(self, ui: Ui, box: Box) -> None:
        """Draw the page of signals that holds the selected one."""
        signals, select = self.puzzle.signals, partial(setattr, self, "_signal")
        room = max(1, int((box.h + 6) // (BUTTON_HEIGHT + 6))) * _A_ROW
        page = room if len(signals) <= room else room - 2
        first = self._signal // page * page
        buttons = [
            Button(f"signal-{k + 1}", f"{k + 1} {ARROWS[word]}", partial(select, k), on=k == self._signal)
            for k, word in enumerate(signals[first : first + page], first)
        ]
        if page < room:
            before = partial(select, first - 1 if first else len(signals) - 1)
            after = partial(select, first + page if first + page < len(signals) else 0)
            buttons = [
                Button("back-page", "", before, icon="left"),
                *buttons,
                Button("next-page", "", after, icon="right"),
            ]
        places = box.columns(_A_ROW, 6)
        for index, button in enumerate(buttons):
            place = places[index % _A_ROW]
            ui.button(
                Box(place.x, place.y + index // _A_ROW * (BUTTON_HEIGHT + 6), place.w, BUTTON_HEIGHT), button
            )
