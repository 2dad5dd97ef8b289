"""The error for bad input and the notes on unclear input, with the other readings that they offer."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from visualizer.i18n import Listing, Message, tr

Options = TypeVar("Options")

_CONTROLS_AND_BREAKS = "Cc", "Cs", "Zl", "Zp"  # Unicode's controls, surrogates, line and paragraph breaks


class Alternative:
    """Another way to read a file: its name, and the fields of `ReadOptions` that give it.

    A value of None is left to the user to choose.

    >>> print(Alternative(Message("a maze"), format="maze"))
    For a maze, use --format maze.
    """

    def __init__(self, label: Message, **options: object) -> None:
        self.label = label
        self.options = options

    @property
    def is_open(self) -> bool:
        return None in self.options.values()

    def apply(self, options: Options) -> Options:
        """Return the options for this reading.

        Another format starts afresh, since it may give another kind.
        """
        base: Any = options
        if "format" in self.options:
            base = type(base)(encoding=base.encoding, unfinished=base.unfinished)
        changed: Options = replace(base, **self.options)
        return changed

    def __str__(self) -> str:
        flags = [_flag(name, value) for name, value in self.options.items()]
        return tr("For {label}, use {options}.", label=self.label, options=Listing(flags))


class OtherReading(Alternative):
    """A plausible reading that gives another puzzle. It is tried before it is offered."""


class Note(NamedTuple):
    """Something that was skipped or, if it has alternatives, assumed. `message` names no option."""

    message: Message
    alternatives: tuple[Alternative, ...] = ()

    def __str__(self) -> str:
        return with_options(self.message, self.alternatives)


def with_options(message: Message, alternatives: Iterable[Alternative]) -> str:
    """Return a message as the terminal shows it.

    >>> with_options(Message("This is a matrix."), [Alternative(Message("a maze"), wall="#")])
    'This is a matrix. For a maze, use --wall "#".'
    """
    return " ".join(map(str, [message, *alternatives]))


def _flag(name: str, value: object) -> str:
    if name == "directed":
        return "--directed" if value else "--undirected"
    flag = "--" + name.replace("_", "-")
    if value is None:
        return flag
    return f"{flag} {value}" if str(value).isalnum() else f'{flag} "{value}"'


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
