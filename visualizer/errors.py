"""The exception that all bad input raises."""

from collections.abc import Iterable

from visualizer.i18n import Message
from visualizer.notes import Alternative, with_options

_CONTROLS_AND_BREAKS = "Cc", "Cs", "Zl", "Zp"  # Unicode's controls, surrogates, line and paragraph breaks


class PuzzleError(ValueError):
    """Bad input. As text it is one line: `file:line:column: cause and fix`.

    `line` and `column` count from 1, and `excerpt` is the offending line. What does not apply is None.
    `alternatives` are other ways to read the file, which the text names as options.

    >>> print(PuzzleError(Message("off the edge"), 3, 7, file="maze.txt"))
    maze.txt:3:7: off the edge
    """

    def __init__(
        self,
        message: Message,
        line: int | None = None,
        column: int | None = None,
        *,
        file: str | None = None,
        excerpt: str | None = None,
        alternatives: Iterable[Alternative] = (),
    ) -> None:
        super().__init__(message)
        self.message = message
        self.line = line
        self.column = column
        self.file = file
        self.excerpt = excerpt
        self.alternatives = tuple(alternatives)

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line, self.column) if part is not None)
        text = with_options(self.message, self.alternatives)
        return printable(f"{place}: {text}" if place else text)


def printable(text: str) -> str:
    """Return the text with what could steer a terminal or break a line spelt out, such as `\\x1b`."""
    if text.isprintable():
        return text
    import unicodedata

    def harmful(char: str) -> bool:
        overrides_direction = "\u202a" <= char <= "\u202e" or "\u2066" <= char <= "\u2069"
        return overrides_direction or unicodedata.category(char) in _CONTROLS_AND_BREAKS

    return "".join(ascii(char)[1:-1] if harmful(char) else char for char in text)
