"""The interface through which a screen opens other screens and puzzles."""

from typing import Protocol

from visualizer.teaching.comparison import ComparedRun

from .opening import Opener


class Navigator(Protocol):
    """Switches between screens. Each but the gallery shows the puzzle that is open."""

    @property
    def opener(self) -> Opener: ...

    def gallery(self) -> None: ...

    def play(self) -> None: ...

    def edit(self) -> None: ...

    def quiz(self) -> None: ...

    def compare(self, compared_run: ComparedRun) -> None: ...

    def quit(self) -> None: ...
