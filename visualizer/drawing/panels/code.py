"""The code panel: a listing with its current lines lit, and the values of their variables."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import Any, Literal, NamedTuple
from unicodedata import east_asian_width

from visualizer.teaching.listing import PSEUDO, CodeListing, CodeStep
from visualizer.teaching.pseudocode import listing_for

from ..box import Box, clamp
from ..canvas import RIGHT, Canvas
from ..fonts import Style
from ..scene import Scene
from ..theme import Colour, Theme, mix

Role = Literal["plain", "keyword", "literal", "comment"]

_HANGING_INDENT = 2
_FEWEST_COLUMNS = 12
_WIDE_INDENT = 4

_SMALLEST, _SMALLEST_TO_SAVE_HEIGHT, _LARGEST = 14, 15, 24  # sizes of the letters
_LETTER = 0.6  # the width of a letter, as a share of its size
_TIGHT, _LOOSE = 1.32, 1.55  # the height of a row, likewise
_PADDING, _GUTTER, _RIGHT_MARGIN = 8, 36, 4
_NOTE_SIZE, _NOTE_HEIGHT = 13, 36
_VALUE_SIZE, _VALUE_ROW, _VALUE_GAP = 14, 22, 14
_USUAL_WIDTH = 368
_WIDEST_WANTED = 52  # letters


class CodeRow(NamedTuple):
    """One row on screen: the characters `start` to `end` of a line."""

    line: int
    start: int
    end: int
    indent: int
    tokens: tuple[tuple[str, Role], ...]
    is_first: bool
    is_last: bool


@lru_cache(maxsize=16)
def longest_line(source: str) -> int:
    """Return the longest line's columns, with the narrowest indentation that `rows_of` would use."""
    lines = source.split("\n")
    return _longest(lines, _indent_divisor(lines))


@lru_cache(maxsize=16)
def rows_of(source: str, language: str, columns: int) -> tuple[CodeRow, ...]:
    """Wrap source code into rows. Indentation is halved before any line is wrapped."""
    lines = source.split("\n")
    columns = max(columns, _FEWEST_COLUMNS)
    divisor = _indent_divisor(lines) if _longest(lines, 1) > columns else 1
    roles, rows, place = roles_of(source, language), [], 0
    for number, line in enumerate(lines, 1):
        for start, end, indent in _wrapped(line, indent_of(line) // divisor, columns):
            tokens = _tokens(line[start:end], roles[place + start : place + end])
            rows.append(
                CodeRow(number, start, end, indent, tokens, start == indent_of(line), end == len(line))
            )
        place += len(line) + 1
    return tuple(rows)


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())


def _indent_divisor(lines: list[str]) -> int:
    indents = [indent_of(line) for line in lines if line.strip() and indent_of(line)]
    return 2 if min(indents, default=0) >= _WIDE_INDENT else 1


def _longest(lines: list[str], divisor: int) -> int:
    return max(indent_of(line) // divisor + sum(map(_columns, line.strip())) for line in lines)


def _columns(char: str) -> int:
    return 2 if east_asian_width(char) in "WF" else 1


def _wrapped(line: str, indent: int, columns: int) -> Iterator[tuple[int, int, int]]:
    """Yield the start, end and indentation of each row. A row ends after a space if it can."""
    indent = min(indent, columns // 2)
    start = end = indent_of(line)
    row_indent = used = indent
    while end < len(line):
        used += _columns(line[end])
        end += 1
        if used > columns and line[end - 1] != " ":
            end = line.rfind(" ", start, end) + 1 or end - 1
            yield start, end, row_indent
            start = end
            row_indent = used = indent + _HANGING_INDENT
    yield start, end, row_indent


def _tokens(text: str, roles: list[Role]) -> tuple[tuple[str, Role], ...]:
    runs = groupby(zip(text, roles, strict=True), key=lambda pair: pair[1])
    return tuple(("".join(char for char, _ in run), role) for role, run in runs)


@lru_cache(maxsize=16)
def roles_of(source: str, language: str) -> list[Role]:
    """Return the role of each character."""
    roles: list[Role] = ["plain"] * len(source)
    if language == PSEUDO:
        return roles
    from pygments import token  # here, so that the window opens sooner
    from pygments.lexers import get_lexer_by_name

    families: dict[Role, tuple[Any, ...]] = {
        "keyword": (token.Keyword, token.Operator.Word, token.Comment.Preproc),
        "literal": (token.Literal, token.Comment.PreprocFile),
        "comment": (token.Comment,),
    }
    for start, kind, text in get_lexer_by_name(language).get_tokens_unprocessed(source + "\n"):
        for role, parents in families.items():
            if any(token.is_token_subtype(kind, parent) for parent in parents):
                roles[start : start + len(text)] = [role] * len(text)
                break
    return roles


@dataclass
class Scroll:
    """The scroll position of a listing. It follows the lit line whenever the step changes."""

    top: float = 0  # the first row in sight
    text: str = ""  # of the listing that `top` is about
    followed: object = None


class _Metrics(NamedTuple):
    size: float
    row_height: float
    rows: tuple[CodeRow, ...]
    in_sight: int


def highlight(canvas: Canvas, row: Box) -> None:
    canvas.rounded(row, 7, canvas.theme.soft)
    canvas.rounded(row.cut_left(4)[0], 2, canvas.theme.accent)


def shown_listing(scene: Scene) -> CodeListing:
    return (scene.listing or listing_for(scene.story, PSEUDO)).during(scene.state)


def wanted_size(listing: CodeListing, is_whole: bool = False) -> tuple[float, float]:
    """Return the least room in which no line is wrapped and the main loop, or the whole listing, is
    in sight.
    """
    size = _SMALLEST_TO_SAVE_HEIGHT + 1 if listing.language == PSEUDO else _SMALLEST
    letters = min(longest_line(listing.text), _WIDEST_WANTED) + 1
    is_whole = is_whole or listing.main_loop.start <= 1
    rows = len(listing.lines) if is_whole else len(listing.main_loop) + 1
    around = 2 * _PADDING + listing.value_rows * _VALUE_ROW + bool(listing.note) * _NOTE_HEIGHT
    width = letters * size * _LETTER + _GUTTER + _RIGHT_MARGIN + 2 * _PADDING
    if listing.language == PSEUDO:  # it is what a puzzle opens with, so the picture comes first
        width = _USUAL_WIDTH
    return max(width, _USUAL_WIDTH), rows * size * _TIGHT + around + _PADDING


def draw_code(
    canvas: Canvas, box: Box, scene: Scene, scroll: Scroll | None = None, header: float = 0
) -> dict[int, Box]:
    """Returns where each line in sight is, by number. `header` is the height to leave free at the top."""
    listing = shown_listing(scene)
    step = listing.at(scene.state)
    if not scene.explained:
        step = CodeStep(step.lines)
    canvas.card(box)
    inner = box.cut_top(header)[1].inset(_PADDING)
    if listing.note:
        note, inner = inner.cut_top(_NOTE_HEIGHT)
        canvas.paragraph(listing.note, note.inset(6, 0), _NOTE_SIZE, canvas.theme.accent_ink)
    if scene.explained and listing.value_rows:
        values, inner = inner.cut_bottom(listing.value_rows * _VALUE_ROW, 3)
        _draw_values(canvas, values, step)
    metrics = _measure(canvas, inner, listing)
    top = _scrolled(scroll or Scroll(), listing, step, metrics, scene.state.step)
    places: dict[int, Box] = {}
    shown = _with_changed_line(list(metrics.rows[top : top + metrics.in_sight]), metrics, listing, step)
    boxes = [
        Box(inner.x, inner.y + i * metrics.row_height, inner.w, metrics.row_height) for i in range(len(shown))
    ]
    for row, row_box in zip(shown, boxes, strict=True):
        first = places.get(row.line, row_box)
        places[row.line] = first._replace(h=row_box.bottom - first.y)
    _draw_marks(canvas, places, listing, step)
    for row, row_box in zip(shown, boxes, strict=True):
        if row.is_first:
            _draw_number(canvas, row_box, row.line, metrics.size, row.line in scene.breakpoints.lines)
        _draw_row(canvas, row_box, row, metrics.size, listing, step)
    _draw_scrollbar(canvas, inner, top, metrics)
    return places


def _measure(canvas: Canvas, box: Box, listing: CodeListing) -> _Metrics:
    """Measure the panel's text. The letters never get small: what does not fit is wrapped or scrolled."""
    room = box.w - _GUTTER - _RIGHT_MARGIN
    # Every letter is a whole number of pixels wide.
    letter = int(room * canvas.scale / max(longest_line(listing.text), 1))
    fits_width = int(letter / _LETTER) / canvas.scale
    fits_height = box.h / (len(listing.main_loop) or len(listing.lines)) / _TIGHT
    size = clamp(min(fits_width, max(fits_height, _SMALLEST_TO_SAVE_HEIGHT)), _SMALLEST, _LARGEST)
    columns = int(room / canvas.width("0", size, "mono"))
    rows = rows_of(listing.text, listing.language, columns)
    in_sight = max(1, int(box.h / (size * _TIGHT) + 0.01))
    row_height = min(box.h / min(in_sight, len(rows)), size * _LOOSE)
    return _Metrics(size, row_height, rows, in_sight)


def _scrolled(scroll: Scroll, listing: CodeListing, step: CodeStep, metrics: _Metrics, number: int) -> int:
    """Return the first row in sight, moved as little as will show what matters."""
    if scroll.text != listing.text:
        scroll.text = listing.text
        scroll.top = _first_top(listing, step, metrics)
    moment = listing.text, number, step.lines, metrics.in_sight, len(metrics.rows)
    if scroll.followed != moment:
        for lines in _lines_to_show(listing, step):
            rows = [index for index, row in enumerate(metrics.rows) if row.line in lines]
            if rows:
                scroll.top = min(max(scroll.top, rows[-1] + 1 - metrics.in_sight), rows[0])
        scroll.followed = moment
    scroll.top = clamp(scroll.top, 0, max(0, len(metrics.rows) - metrics.in_sight))
    return round(scroll.top)


def _first_top(listing: CodeListing, step: CodeStep, metrics: _Metrics) -> float:
    lines = listing.main_loop or step.lines
    rows = [index for index, row in enumerate(metrics.rows) if row.line in lines] or [0]
    return min((rows[0] + rows[-1] + 1 - metrics.in_sight) // 2, rows[0])


def _lines_to_show(listing: CodeListing, step: CodeStep) -> list[range]:
    """Return the lines to keep in sight, from the least to the most important."""
    if not step.lines:
        return []
    first, last = min(step.lines), max(step.lines)
    wanted = [listing.main_loop] if first in listing.main_loop else []
    wanted.append(range(first - 1, last + 2))
    wanted += [range(line - 1, line + 1) for line, _ in step.refusals]
    return [*wanted, range(first, last + 1)]


def _with_changed_line(
    shown: list[CodeRow], metrics: _Metrics, listing: CodeListing, step: CodeStep
) -> list[CodeRow]:
    """Pin a changed line that has scrolled out of sight to the panel's edge."""
    in_the_loop = [line for line in listing.changed if line in listing.main_loop]
    line = min(in_the_loop, default=max(listing.changed, default=0))
    row = next((row for row in metrics.rows if row.line == line), None)
    if row and all(other.line != line for other in shown):
        edge = 0 if line < shown[0].line else -1
        if shown[edge].line not in step.lines:
            shown[edge] = row
    return shown


def _draw_marks(canvas: Canvas, places: dict[int, Box], listing: CodeListing, step: CodeStep) -> None:
    for is_lit, run in groupby(places, key=lambda line: line in step.lines):
        if is_lit:
            boxes = [places[line] for line in run]
            highlight(canvas, boxes[0]._replace(h=boxes[-1].bottom - boxes[0].y))
    for line, box in places.items():
        if line in listing.changed:
            canvas.rounded(box, 7, None, canvas.theme.accent, 2)


def _draw_number(canvas: Canvas, row: Box, line: int, size: float, has_breakpoint: bool) -> None:
    theme = canvas.theme
    if has_breakpoint:
        canvas.disc((row.x + 21, row.cy), min(9, row.h * 0.45), theme.accent_ink)
        canvas.icon("pause", (row.x + 21, row.cy), 9, theme.card)
    else:
        canvas.text(str(line), (row.x + _GUTTER - 10, row.cy), min(size * 0.78, 13), theme.muted, align=RIGHT)


def _draw_row(
    canvas: Canvas, box: Box, row: CodeRow, size: float, listing: CodeListing, step: CodeStep
) -> None:
    theme = canvas.theme
    style: Style = "mono bold" if row.line in step.lines else "mono"
    letter = canvas.width("0", size, "mono")
    x = box.x + _GUTTER + row.indent * letter
    spans = [span for span in step.spans if span.line == row.line and row.start <= span.start < row.end]
    for span in spans:
        entry = Box(x + (span.start - row.start) * letter, box.y, (span.end - span.start) * letter, box.h)
        if span.is_refused:
            canvas.fill(Box(entry.x, entry.cy - 0.75, entry.w, 1.5), theme.accent_ink)
        else:
            canvas.rounded(entry.inset(-2, 0), 5, theme.soft, theme.accent, 1.5)
    for text, role in row.tokens:
        colour = theme.accent_ink if row.line in listing.changed else _colour(theme, role)
        canvas.text(text, (x, box.cy), size, colour, style)
        x += canvas.width(text, size, style)
    refused = " ".join(what for line, what in step.refusals if line == row.line)
    if refused and row.is_last:
        canvas.text(
            f"× {refused}", (x + letter, box.cy), size, theme.accent_ink, "bold", room=box.right - x - letter
        )


def _colour(theme: Theme, role: Role) -> Colour:
    return {"keyword": theme.tree, "literal": theme.path, "comment": theme.muted, "plain": theme.ink}[role]


def _draw_scrollbar(canvas: Canvas, box: Box, top: int, metrics: _Metrics) -> None:
    total = len(metrics.rows)
    if total > metrics.in_sight:
        length = max(box.h * metrics.in_sight / total, 16)
        y = box.y + (box.h - length) * top / (total - metrics.in_sight)
        canvas.rounded(Box(box.right + 2, y, 4, length), 2, mix(canvas.theme.edge, canvas.theme.card, 0.3))


def _draw_values(canvas: Canvas, box: Box, step: CodeStep) -> None:
    """Draw as many variables as fit, each as "name = value"."""
    theme = canvas.theme
    canvas.fill(Box(box.x + 4, box.y, box.w - 8, 1), theme.line)
    box = box.inset(6, 0)
    x, y = box.x, box.y + _VALUE_ROW / 2 + 3
    for name, value in step.values:
        label = f"{name} = "
        label_width = canvas.width(label, _VALUE_SIZE)
        width = label_width + canvas.width(value, _VALUE_SIZE, "bold")
        if x > box.x and x + width > box.right and y + _VALUE_ROW < box.bottom:
            x, y = box.x, y + _VALUE_ROW
        room = box.right - x - label_width
        if room < 2 * _VALUE_SIZE:
            continue
        canvas.text(label, (x, y), _VALUE_SIZE, theme.muted)
        canvas.text(value, (x + label_width, y), _VALUE_SIZE, theme.ink, "bold", room=room)
        x += width + _VALUE_GAP
