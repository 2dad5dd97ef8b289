"""The source text that a reader works on, with its lines and the notes made on the way."""

import re
from collections.abc import Callable, Collection, Iterator
from functools import cached_property
from typing import Any, NamedTuple, ParamSpec

from visualizer import limits
from visualizer.errors import Alternative, Note, PuzzleError
from visualizer.i18n import Message
from visualizer.model.puzzle import Puzzle

from .legend import Alphabet, Legend, Roles
from .options import ReadOptions
from .text import is_count, narrow, narrow_digits, quoted

# Text is handled in pieces of about this size, so that a reading thread never holds up the window.
CHUNK = 1 << 17
_FIRST_CHUNK = 1 << 12
# A chunk that a fast path declines is offered again in pieces, so that an odd row slows only those near it.
_RETRIED_LINES = 100
_LINES_BEFORE_FAST_PATH = 3
# A line of nothing but these is blank.
BLANK = " \t\f\v\x1c\x1d\x1e\x1f\x85\u2028\u2029,;"
_FENCE = "```"
_LEADING_COMMENTS = r"(?:\s+|(?:#|//|%).*|/\*(?s:.*?)\*/|```.*)*+"

# Offered a chunk of lines, it says whether it has dealt with them all.
FastPath = Callable[[str], bool]

# A case that cannot be read stands as its error, so that the file's other cases still open.
Case = Puzzle | PuzzleError
Arguments = ParamSpec("Arguments")

_MOST_SKIPPED_LINES = 6
_MOST_COUNTS = 8


class Line(NamedTuple):
    number: int
    text: str

    def error(self, message: Message, at: str = "", *alternatives: Alternative) -> PuzzleError:
        """Return an error at the word `at`, or else at the line's first word."""
        index = f" {self.text} ".replace("\t", " ").find(f" {at} ") if at else -1
        if index < 0:
            index = max(self.text.find(at or self.text.strip()), 0)
        return PuzzleError(message, self.number, index + 1, alternatives=alternatives)

    def error_after(self, message: Message) -> PuzzleError:
        return PuzzleError(message, self.number, len(self.text.rstrip()) + 1)

    def counts(self) -> list[int]:
        """Return the few whole numbers on the line, or none if it holds anything else."""
        words = self.text.replace(",", " ").split(maxsplit=_MOST_COUNTS)
        return list(map(int, words)) if all(map(is_count, words)) else []


class Source:
    OPENING = 100_000  # the characters at the top of a text from which its format is told

    def __init__(self, text: str, name: str, options: ReadOptions) -> None:
        self.text = _without_fences(text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a"))
        self.name = name
        self.options = options
        self.is_guess = False  # whether nothing but the shape of its rows speaks for the format
        self.notes: dict[str, Note] = {}
        self.legend: Legend | None = None  # set by the reader of a grid
        self.cache: dict[object, Any] = {}  # for what both a detector and a reader work out

    @cached_property
    def opening_offset(self) -> int:
        comments = re.match(_LEADING_COMMENTS, self.text)
        return comments.end() if comments else 0

    @cached_property
    def opening(self) -> str:
        """The top of the text, narrowed, from below its first comments."""
        top = self.text[self.opening_offset : self.opening_offset + self.OPENING]
        return narrow(top).replace("\t", " ").lstrip()

    def note(self, message: Message, *alternatives: Alternative) -> None:
        """Say what was skipped or assumed, once for each wording, unless an option has settled it."""
        for alternative in alternatives:
            if all(getattr(self.options, option) is not None for option in alternative.options):
                return
        self.notes.setdefault(message.template, Note(message, alternatives))

    def explain(self, characters: Collection[str], alphabet: Alphabet) -> Roles:
        """Give each character of a grid its role, with a note on those that were assumed."""
        roles = Roles(characters, alphabet, self.options)
        self.legend = roles.legend
        if note := roles.note():
            self.note(note.message, *note.alternatives)
        return roles

    def note_skipped(self, line: Line, is_title: bool = False) -> None:
        facts = {"line": line.number, "text": quoted(line.text.strip())}
        message = Message("line {line}, {text}, was skipped as a remark.", **facts)
        if is_title:
            message = Message("line {line}, {text}, was skipped as a title.", **facts)
        self._note_unread(line, message)

    def _note_unread(self, line: Line, message: Message) -> None:
        """Give each of the first few unread lines a note of its own."""
        if len(self.notes) < _MOST_SKIPPED_LINES:
            self.notes.setdefault(f"skipped {line.number}", Note(message))
        else:
            self.note(Message("more lines were skipped, from line {line} on.", line=line.number))

    def note_title(self, line: Line) -> None:
        self.note_skipped(line, is_title=True)

    def note_ignored_numbers(self, line: Line) -> None:
        self._note_unread(line, Message("the numbers on line {line} were ignored.", line=line.number))

    def note_weights(self) -> None:
        self.note(Message("the weights are ignored, since this search counts edges."))

    def chunks(self, first_line: int = 1) -> Iterator[tuple[int, str]]:
        """Yield whole lines, many at a time, with the number of the first and without the last line end."""
        text, start, number, size = self.text, 0, 1, _FIRST_CHUNK
        while start < len(text):
            end = text.find("\n", start + min(size, CHUNK))
            end = len(text) if end < 0 else end
            following = number + text.count("\n", start, end) + 1
            if following > first_line:
                lines_above = max(first_line - number, 0)
                yield number + lines_above, text[start:end].split("\n", lines_above)[-1]
                size = min(2 * size, CHUNK)
            number, start = following, end + 1

    def lines(
        self, names: bool = False, first_line: int = 1, fast_path: FastPath | None = None
    ) -> Iterator[Line]:
        """Yield the lines that are not blank, narrowed: only in part if they hold `names`.

        Each chunk is first offered to `fast_path`, once a few lines have shown what is to be noted.
        """
        given = 0

        def is_done(chunk: str) -> bool:
            if chunk.isspace():
                return True
            return fast_path is not None and given >= _LINES_BEFORE_FAST_PATH and fast_path(chunk)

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

    def error(self, message: Message, offset: int, *alternatives: Alternative) -> PuzzleError:
        return PuzzleError(message, *self.place(offset), alternatives=alternatives)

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
        _, chunk = next(self.chunks(error.line), (0, ""))
        error.excerpt = chunk.partition("\n")[0]


def read_case(read: Callable[Arguments, Puzzle], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Case:
    try:
        return read(*args, **kwargs)
    except PuzzleError as error:
        return error


def _without_fences(text: str) -> str:
    """Remove the fences round a copied block of code. Mermaid's reader looks for its own."""
    fence, _, code = text.partition("\n") if text.startswith(_FENCE) else ("", "", "")
    if not fence or re.search(rf"{_FENCE} *mermaid", text):
        return text
    return "\n" + code.rstrip().removesuffix(_FENCE)
