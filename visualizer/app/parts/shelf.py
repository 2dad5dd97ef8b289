"""The gallery's cards under the headings of their topics, in a page that scrolls."""

from collections.abc import Callable, Sequence
from functools import partial

from visualizer.drawing.box import Box, Point, clamp
from visualizer.i18n import Message, localize
from visualizer.ui.controls import Control, Ui
from visualizer.ui.dialog import sentence
from visualizer.ui.layer import Keys

from ..lesson import Entry, Topic
from ..thumbnails import Thumbnails

_GAP = 12
_LEAST_CARD_WIDTH = 215
_PICTURE_SHAPE = 0.55  # its height over its width
_WORDS_HEIGHT = 62
_HEADING_HEIGHT = 36
_SCROLLBAR_WIDTH = 14
_SCROLL_A_NOTCH = 70


class Shelf:
    def __init__(
        self, topics: Sequence[Topic], thumbnails: Thumbnails, choose: Callable[[Entry], object]
    ) -> None:
        self.topics = topics
        self._thumbnails = thumbnails
        self._choose = choose
        self._box = Box(0, 0, 0, 0)
        self._scroll = 0.0
        self._height = 0.0  # of all the topics
        # Where the headings and the cards are, with y from the top of the first topic.
        self._headings: list[float] = []
        self._cards: dict[str, Box] = {}
        self._to_reveal = ""

    @property
    def topic_in_sight(self) -> int:
        """The one whose heading is nearest to the top."""
        return min(range(len(self._headings)), key=lambda index: abs(self._headings[index] - self._scroll))

    def go_to_topic(self, index: int) -> None:
        self._scroll_to(self._headings[index])

    def reveal(self, name: str) -> None:
        """Have that card in sight in the next picture."""
        self._to_reveal = name

    def keys(self, ui: Ui) -> Keys:
        steps = {"left": -1, "right": 1, "pageup": -1, "pagedown": 1}
        keys: Keys = {key: partial(self._step_focus, ui, by) for key, by in steps.items()}
        keys["up"] = partial(self._step_row, ui, -1)
        keys["down"] = partial(self._step_row, ui, 1)
        return keys

    def _focus(self, ui: Ui, name: str) -> None:
        ui.focus = name
        self.reveal(name)

    def _step_focus(self, ui: Ui, by: int) -> None:
        names = list(self._cards)
        if ui.focus in names:
            self._focus(ui, names[(names.index(ui.focus) + by) % len(names)])
        else:
            self._focus(ui, next((name for name in names if self._cards[name].y >= self._scroll), names[-1]))

    def _step_row(self, ui: Ui, by: int) -> None:
        here = self._cards.get(ui.focus)
        if not here:
            self._step_focus(ui, by)
            return

        def distance(name: str) -> Point:
            card = self._cards[name]
            return abs(card.y - here.y), abs(card.x - here.x)

        beyond = [name for name, card in self._cards.items() if (card.y - here.y) * by > 0]
        self._focus(ui, min(beyond, key=distance, default=ui.focus))

    @property
    def _most_scroll(self) -> float:
        """Far enough for the last heading to reach the top, unless everything is in sight."""
        overflow = self._height - self._box.h
        return max(overflow, self._headings[-1]) if overflow > 0 else 0

    def _scroll_to(self, y: float) -> None:
        self._scroll = clamp(y, 0, self._most_scroll)

    def _lay_out(self, box: Box) -> Box:
        """Returns the shape of a card."""
        count = max(1, int((box.w + _GAP) // (_LEAST_CARD_WIDTH + _GAP)))
        columns = box.columns(count, _GAP)
        w = columns[0].w
        h = round(w * _PICTURE_SHAPE) + _WORDS_HEIGHT
        self._box, self._headings, self._cards = box, [], {}
        y = 0.0
        for topic in self.topics:
            self._headings.append(y)
            y += _HEADING_HEIGHT
            for first in range(0, len(topic.entries), count):
                for entry, column in zip(topic.entries[first:], columns, strict=False):
                    self._cards[entry.name] = Box(column.x, y, w, h)
                y += h + _GAP
        self._height = y - _GAP
        if card := self._cards.get(self._to_reveal):
            self._scroll = clamp(self._scroll, card.bottom + _GAP - box.h, card.y - _HEADING_HEIGHT)
        self._to_reveal = ""
        self._scroll_to(self._scroll)
        return Box(0, 0, w, h)

    def draw(self, ui: Ui, box: Box, numbered: bool) -> None:
        """The topics are `numbered`, or else the puzzles are."""
        canvas = ui.canvas
        scrollbar, page = box.cut_right(_SCROLLBAR_WIDTH)
        picture = _split_card(self._lay_out(page))[1].inset(3)
        self._thumbnails.begin_picture((canvas.px(picture.w), canvas.px(picture.h)), canvas.theme)
        ui.add(Control("shelf", box, wheel=lambda by: self._scroll_to(self._scroll - by * _SCROLL_A_NOTCH)))
        top = page.y - self._scroll
        with canvas.clipped(page.inset(-3, 0)):
            for number, (topic, y) in enumerate(zip(self.topics, self._headings, strict=True), 1):
                heading = f"{number}  {topic.title}" if numbered else str(topic.title)
                canvas.text(heading, (page.x + 4, top + y + 15), 18, style="bold", room=page.w)
                for place, entry in enumerate(topic.entries, 1):
                    label = "" if numbered or entry.error else f"{place}  "
                    self._draw_card(ui, self._cards[entry.name].moved(0, top), entry, label)
        if self._most_scroll:
            self._draw_scrollbar(ui, scrollbar)

    def _draw_card(self, ui: Ui, box: Box, entry: Entry, label: str) -> None:
        canvas, theme = ui.canvas, ui.canvas.theme
        top, bottom = max(box.y, self._box.y), min(box.bottom, self._box.bottom)
        if bottom <= top:
            return
        in_sight = Box(box.x, top, box.w, bottom - top)
        hovered = ui.add(Control(entry.name, in_sight, partial(self._choose, entry)))
        canvas.card(box)
        words, picture = _split_card(box)
        title, note = words.inset(6, 0).cut_top(24)
        text = label + localize(entry.title)
        size = canvas.size_to_fit(text, 16, title.w, "bold")
        canvas.text(text, (title.x, title.cy), size, style="bold", room=title.w)
        if entry.error:
            canvas.paragraph(sentence(entry.note), picture.inset(8, 4), 15, theme.muted, middle=True)
        else:
            canvas.rounded(picture, 9, theme.stage)
            if thumbnail := self._thumbnails.get(entry.source):
                canvas.blit(thumbnail, picture.centre)
            text = sentence(entry.note) if isinstance(entry.note, Message) else localize(entry.note)
            canvas.paragraph(text, note, 13.5, theme.muted)
        if hovered:
            canvas.rounded(box, 14, None, theme.accent, 2.5)

    def _draw_scrollbar(self, ui: Ui, box: Box) -> None:
        length = box.h * box.h / (box.h + self._most_scroll)
        travel = box.h - length

        def drag(point: Point) -> None:
            self._scroll_to((point[1] - box.y - length / 2) / travel * self._most_scroll)

        hovered = ui.add(Control("scrollbar", box.inset(-4, 0).moved(4, 0), grab=drag, drag=drag))
        thumb = Box(box.right - 6, box.y + travel * self._scroll / self._most_scroll, 6, length)
        ui.canvas.rounded(thumb, 3, ui.canvas.theme.muted if hovered else ui.canvas.theme.edge)


def _split_card(card: Box) -> tuple[Box, Box]:
    """The words and the picture."""
    return card.inset(6).cut_bottom(_WORDS_HEIGHT - 2, 2)
