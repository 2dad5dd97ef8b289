"""The gallery, which is the first screen: cards for the bundled puzzles or a lesson, and the recent files."""

import os
from collections.abc import Callable, Sequence
from functools import cache, cached_property, partial
from random import randrange

from visualizer.drawing.box import Box, Point, clamp
from visualizer.drawing.panels.words import draw_title
from visualizer.formats import bundled_puzzles
from visualizer.i18n import Message, localize, plural, tr
from visualizer.ui.controls import BUTTON_HEIGHT, Button, Control, Ui
from visualizer.ui.dialog import sentence
from visualizer.ui.keys import COMMAND
from visualizer.ui.menu import open_menu, submenu
from visualizer.ui.shell import Keys, Shell
from visualizer.ui.waiting import Waiting

from ..lesson import GalleryEntry, Topic
from ..navigator import Navigator
from ..parts.header import keyed, split_page
from ..puzzle_source import PuzzleSource
from ..recovery import left_behind, name_of
from ..thumbnails import Thumbnails
from .screen import Screen

_GAP = 12
_LEAST_CARD_WIDTH = 215
_PICTURE_SHAPE = 0.55  # its height over its width
_WORDS_HEIGHT = 62
_HEADING_HEIGHT = 36
_SCROLLBAR_WIDTH = 14
_SCROLL_A_NOTCH = 70


class Shelf:
    def __init__(
        self, topics: Sequence[Topic], thumbnails: Thumbnails, choose: Callable[[GalleryEntry], object]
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
        """Scroll that card into sight in the next frame."""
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
        """The farthest scroll, at which the last heading reaches the top, unless everything is in sight."""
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
        """Draw the cards. The topics are `numbered`, or else the puzzles are."""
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

    def _draw_card(self, ui: Ui, box: Box, entry: GalleryEntry, label: str) -> None:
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
    """Return a card's boxes for its words and its picture."""
    return card.inset(6).cut_bottom(_WORDS_HEIGHT - 2, 2)


TOPICS = [
    (Message("The search"), ["textbook", "tree", "out-of-reach", "detour"]),
    (Message("Shortest paths"), ["two-ways", "metro", "stop-early", "grid"]),
    (Message("Grids and mazes"), ["maze", "flood", "corners", "knight"]),
    (Message("Sources, components"), ["two-stations", "wildfire", "friend-groups", "islands"]),
    (Message("Two colours"), ["two-teams", "odd-cycle"]),
    (Message("The bubble shooter"), ["big-drop", "pair-stays", "odd-even"]),
    (Message("A node is a state"), ["lost-child", "same-corner", "town"]),
    (Message("State spaces"), ["jugs", "word-ladder", "catch-the-cow", "eight-puzzle"]),
]

_CONTENTS_WIDTH = 204
_CONTENTS_ROW = 40
_WIDEST_FILE_BUTTON = 240
_MOST_RECOVERABLE = 3
_NEW_PUZZLE_SEEDS = 10**9

_thumbnails = Thumbnails()  # they outlast one visit to the gallery


@cache
def course() -> list[Topic]:
    """Return the bundled puzzles by topic, in teaching order. One that no topic names comes last."""
    unplaced = {
        name: GalleryEntry.read(name, PuzzleSource(str(path))) for name, path in bundled_puzzles().items()
    }
    topics = [Topic(title, [unplaced.pop(n) for n in names if n in unplaced]) for title, names in TOPICS]
    topics.append(Topic(Message("More puzzles"), list(unplaced.values())))
    return [topic for topic in topics if topic.entries]


class Gallery(Screen):
    def __init__(self, shell: Shell, navigator: Navigator) -> None:
        super().__init__(shell, navigator)
        self._opener = opener = navigator.opener
        self._lesson = opener.lesson
        self._recent = [path for path in shell.settings.recent if os.path.exists(path)]
        self._recoverable = left_behind()
        _thumbnails.forget_changed_files()
        if opener.entry and shell.ui.by_keyboard:
            self.first_focus = opener.entry.name

    @cached_property
    def shelf(self) -> Shelf:
        """The cards.

        They are made on use, so that a window that opens on one puzzle does not read them all.
        """
        topics = self._lesson.topics() if self._lesson else course()
        shelf = Shelf(topics, _thumbnails, self._opener.open_entry)
        if self._opener.entry:
            shelf.reveal(self._opener.entry.name)
        return shelf

    @property
    def busy(self) -> bool:
        """Whether thumbnails are still to come."""
        return _thumbnails.busy

    def keys(self) -> Keys:
        return self.shelf.keys(self.shell.ui)

    def tick(self, seconds: float) -> bool:
        return not isinstance(self.shell.top, Waiting) and _thumbnails.tick()

    def _new_menu(self) -> None:
        from visualizer.teaching.exercises import templates

        def create(key: str) -> None:
            self._opener.create(templates()[key].make(randrange(_NEW_PUZZLE_SEEDS)), self.navigator.edit)

        items = {key: Button(key, str(each.label), partial(create, key)) for key, each in templates().items()}
        empty = [items.pop(key) for key, each in templates().items() if each.is_empty]
        open_menu(
            self.shell, "new", [*empty, submenu(self.shell, "new", "random", tr("Random"), [*items.values()])]
        )

    def draw(self, ui: Ui) -> None:
        header, body = split_page(ui)
        self._draw_header(ui, header)
        foot, body = body.cut_bottom(BUTTON_HEIGHT, _GAP)
        if self._lesson:
            self.shelf.draw(ui, body, numbered=False)
            close = Button("close-lesson", tr("Close the lesson"), self._opener.close_lesson)
            foot = ui.buttons_at_right(foot, [close])
        else:
            contents, body = body.cut_left(_CONTENTS_WIDTH, _GAP)
            self.shelf.draw(ui, body, numbered=True)
            self._draw_contents(ui, contents)
        self._draw_recent(ui, self._draw_recoverable(ui, foot.inset(4, 0)))

    def _draw_header(self, ui: Ui, box: Box) -> None:
        opener = self._opener
        buttons = [
            Button("open", tr("Open"), opener.browse, keyed(tr("Open a puzzle"), f"{COMMAND}+O")),
            Button("paste", tr("Paste"), opener.paste, keyed(tr("Paste a puzzle"), f"{COMMAND}+V")),
            Button("new", tr("New"), self._new_menu, tr("Make a puzzle")),
            Button("quiz", tr("Quiz"), self.ask_for_exercise, tr("A fresh exercise")),
        ]
        back = None
        if opener.opened:
            tip = tr("Back to {title}", title=opener.opened.title)
            back = Button("back", "", self.navigator.play, tip, "left")
        title, subtitle = "bfsviz", tr("Breadth-first search, one step at a time")
        if self._lesson:
            title = os.path.basename(self._lesson.folder or "") or tr("Lesson")
            count = plural(len(self._lesson.entries), "{n:,} puzzle", "{n:,} puzzles")
            subtitle = tr("{count}. At the last step of each, forward goes on to the next.", count=count)
        draw_title(ui.canvas, self.draw_header(ui, box, back, buttons).inset(4, 0), title, subtitle)

    def _draw_contents(self, ui: Ui, box: Box) -> None:
        canvas, theme, topics = ui.canvas, ui.canvas.theme, self.shelf.topics
        pitch = min(_CONTENTS_ROW, box.h / len(topics))
        for index, topic in enumerate(topics):
            row, box = box.cut_top(pitch - 4, 4)
            hovered = ui.add(Control(f"topic-{index + 1}", row, partial(self.shelf.go_to_topic, index)))
            is_current = index == self.shelf.topic_in_sight
            if is_current or hovered:
                canvas.rounded(row, 8, theme.card, theme.muted if hovered else theme.line)
            number, words = row.inset(10, 0).cut_left(20)
            canvas.text(
                str(index + 1), (number.x, row.cy), 15, theme.tree if is_current else theme.muted, "bold"
            )
            size = canvas.size_to_fit(str(topic.title), 16, words.w)
            canvas.text(str(topic.title), (words.x, row.cy), size, room=words.w)

    def _draw_recoverable(self, ui: Ui, box: Box) -> Box:
        """Returns the room that is left."""
        tip = tr("Work that was not saved when the program ended")
        buttons = []
        for index, copy in enumerate(self._recoverable[:_MOST_RECOVERABLE]):
            label = tr("Recover “{name}”", name=name_of(copy))
            buttons.append(
                Button(f"recover-{index}", label, partial(self._opener.recover, copy), tip, on=True)
            )
        return _draw_what_fits(ui, box, buttons)

    def _draw_recent(self, ui: Ui, box: Box) -> None:
        canvas = ui.canvas
        if not self._recent:
            hint = tr("Or drop any file here: a graph, a judge's sample, a maze. A folder becomes a lesson.")
            canvas.text(hint, (box.x, box.cy), 16, canvas.theme.muted, room=box.w)
            return
        taken = canvas.text(tr("Recent"), (box.x, box.cy), 16, style="bold", room=box.w)
        buttons = [
            Button(
                f"recent-{index}",
                os.path.basename(path),
                partial(self._opener.open, PuzzleSource(path)),
                path,
            )
            for index, path in enumerate(self._recent)
        ]
        _draw_what_fits(ui, box.cut_left(taken, _GAP)[1], buttons)


def _draw_what_fits(ui: Ui, box: Box, buttons: list[Button]) -> Box:
    """Returns the room that is left."""
    for button in buttons:
        width = min(ui.button_width(button), _WIDEST_FILE_BUTTON)
        if width > box.w:
            break
        place, box = box.cut_left(width, 8)
        ui.button(place, button)
    return box
