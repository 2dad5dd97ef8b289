"""The text that a reader works on, the places in it, and the notes made on the way."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from visualizer import limits
from visualizer.errors import PuzzleError
from visualizer.i18n import Message

# Text is handled in pieces of about this size, so that a reading thread never holds up the window.
CHUNK = 1 << 17
_FIRST_CHUNK = 1 << 12
# A chunk that a shortcut declines is offered again in pieces, so that an odd row slows only those near it.
_RETRIED_LINES = 100
# A line of nothing but these is blank.
BLANK = " \t\f\v\x1c\x1d\x1e\x1f\x85\u2028\u2029,;"

# Offered a chunk of lines, it says whether it has dealt with them all.
Shortcut = Callable[[str], bool]

_WEIGHTS_IGNORED = Message("the weights are ignored, since this search counts edges.")

# Each table maps one character to one, so that columns stay true.
_SPACES = dict.fromkeys([0xA0, 0x1680, *range(0x2000, 0x200C), 0x202F, 0x205F, 0x3000, 0xFEFF], " ")
_DIGITS_AND_SPACES = _SPACES | {0xFF10 + digit: str(digit) for digit in range(10)}
_NARROW = _SPACES | {wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}
_NARROW |= {ord(wide): plain for wide, plain in zip("、。−【】", ",.-[]", strict=True)}


def narrow(text: str) -> str:
    """The text with full-width signs and unusual spaces as their plain forms."""
    return _translated(text, _NARROW)


def narrow_digits(text: str) -> str:
    """Like `narrow`, but it leaves the letters and punctuation that a name may hold."""
    return _translated(text, _DIGITS_AND_SPACES)


def _translated(text: str, table: dict[int, str]) -> str:
    """Outside ASCII `translate` is slow, so a long text is searched for each character instead."""
    if text.isascii():
        return text
    if len(text) < 200:
        return text.translate(table)
    for code, plain in table.items():
        text = text.replace(chr(code), plain)
    return text


def is_count(word: str) -> bool:
    return word.isdecimal() and len(word) <= 18


def quoted(value: object) -> str:
    """A piece of the user's file, short enough for a message."""
    text = str(value)
    return f"“{text}”" if len(text) <= 40 else f"“{text[:39]}…”"


def not_read(name: str) -> Message:
    return Message(
        "this is {name}, which bfsviz does not read. Export the graph as GraphML or CSV.", name=name
    )


@dataclass(frozen=True)
class ReadOptions:
    """What the user overrules. None leaves it to the file."""

    format: str | None = None
    encoding: str | None = None
    directed: bool | None = None
    start: str | None = None
    goal: str | None = None
    order: str | None = None
    diagonal: bool = False
    moves: str | None = None
    add_start: tuple[str, ...] = ()
    stop_at_goal: bool | None = None
    task: str | None = None
    unfinished: bool = False  # for the editor: a puzzle file may lack its shot, its home or any vertex


class Line(NamedTuple):
    number: int
    text: str

    def error(self, message: Message, at: str = "") -> PuzzleError:
        """An error at the word `at`, or else at the line's first word."""
        padded = f" {' '.join(self.text.split(chr(9)))} "
        column = padded.find(f" {at} ") + 1 or self.text.find(at) + 1 if at else 0
        return PuzzleError(message, self.number, column or len(self.text) - len(self.text.lstrip()) + 1)

    def error_after(self, message: Message) -> PuzzleError:
        return PuzzleError(message, self.number, len(self.text.rstrip()) + 1)

    def counts(self) -> list[int]:
        """The whole numbers on the line, or none if it holds anything else."""
        words = self.text.replace(",", " ").split()
        return list(map(int, words)) if all(map(is_count, words)) else []


class Source:
    def __init__(self, text: str, name: str, options: ReadOptions) -> None:
        self.text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
        if self.text.startswith("```"):  # a block of code, copied with its fences
            self.text = "\n" + self.text.partition("\n")[2].rstrip().removesuffix("```")
        self.name = name
        self.options = options
        self.notes: dict[str, Message] = {}

    def note(self, message: Message) -> None:
        """Tell the user something about the reading. Only the first note of each wording is kept."""
        self.notes.setdefault(message.template, message)

    def note_title(self, line: int, text: str) -> None:
        message = Message(
            "line {line}, {text}, was skipped as a title.", line=line, text=quoted(text.strip())
        )
        self.notes.setdefault(f"title {line}", message)

    def note_weights(self) -> None:
        self.note(_WEIGHTS_IGNORED)

    @property
    def weights_noted(self) -> bool:
        return _WEIGHTS_IGNORED.template in self.notes

    def chunks(self, first_line: int = 1) -> Iterator[tuple[int, str]]:
        """Whole lines, many at a time, with the number of the first and without the last line end."""
        text, start, number, size = self.text, 0, 1, _FIRST_CHUNK
        while start < len(text):
            end = text.find("\n", start + min(size, CHUNK))
            end = len(text) if end < 0 else end
            following = number + text.count("\n", start, end) + 1
            if following > first_line:
                yield max(number, first_line), text[start:end].split("\n", max(first_line - number, 0))[-1]
                size = min(2 * size, CHUNK)
            number, start = following, end + 1

    def lines(
        self, names: bool = False, first_line: int = 1, shortcut: Shortcut | None = None
    ) -> Iterator[Line]:
        """The lines that are not blank, narrowed: only in part if they hold `names`.

        Each chunk is first offered to `shortcut`, once a few lines have shown what is to be noted.
        """
        given = 0

        def is_done(chunk: str) -> bool:
            return chunk.isspace() or (shortcut is not None and given > 2 and shortcut(chunk))

        for first, chunk in self.chunks(first_line):
            tidy = narrow_digits(chunk) if names else narrow(chunk)
            texts = [] if is_done(tidy) else tidy.split("\n")
            for start in range(0, len(texts), _RETRIED_LINES):
                piece = texts[start : start + _RETRIED_LINES]
                if len(piece) < len(texts) and is_done("\n".join(piece)):
                    continue
                for number, text in enumerate(piece, first + start):
                    if text.strip(BLANK):
                        given += 1
                        yield Line(number, text)

    def place(self, offset: int) -> tuple[int, int]:
        return self.text.count("\n", 0, offset) + 1, offset - self.text.rfind("\n", 0, offset)

    def error(self, message: Message, offset: int) -> PuzzleError:
        return PuzzleError(message, *self.place(offset))

    def error_at_end(self, message: Message) -> PuzzleError:
        return self.error(message, len(self.text.rstrip()))

    def too_deep(self, offset: int) -> PuzzleError:
        message = Message("this is nested past the limit of {limit} deep. Flatten it.", limit=limits.NESTING)
        return self.error(message, offset)

    def unclosed(self, opener: str, closer: str, offset: int) -> PuzzleError:
        message = Message("this {opener} is never closed. Add a {closer}.", opener=opener, closer=closer)
        return self.error(message, offset)

    def complete(self, error: PuzzleError) -> None:
        """Give an error from this text the file's name and the offending line."""
        error.file, error.line, error.column = self.name, error.line or 1, error.column or 1
        error.excerpt = ""
        for first, chunk in self.chunks():
            if error.line <= first + chunk.count("\n"):
                error.excerpt = chunk.split("\n")[error.line - first]
                return
