"""The evidence that every test for a fault starts from, and the finding that it returns."""

from typing import NamedTuple

from visualizer.i18n import Message
from visualizer.search.events import NOBODY

from ..distances import StoredNumbers
from ..pictures import SearchPicture
from ..trace import Place


class Finding(NamedTuple):
    mistake: str | None  # its classic name
    step: int
    place: Place
    message: Message
    entry: int = NOBODY  # whose node is marked in the picture

    @property
    def line(self) -> int:
        return self.place.line


class Evidence:
    def __init__(self, picture: SearchPicture, stored: StoredNumbers | None) -> None:
        self.picture = picture
        self.stored = stored
        self.seen = picture.seen
        self.trace = picture.seen.trace
        self.run = picture.seen.run

    def finding(self, step: int, entry: int, message: Message, mistake: str | None = None) -> Finding:
        return Finding(mistake, step, self.trace.place(step), message, entry)

    def name(self, entry: int) -> str:
        return in_a_sentence(self.picture.entry_name(entry))


def in_a_sentence(name: str) -> str:
    return f"({name})" if "," in name else name
