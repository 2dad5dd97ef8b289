"""A reader's notes on a file, with the other readings that the terminal and the window can offer."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from visualizer.i18n import Listing, Message, tr

Options = TypeVar("Options")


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
