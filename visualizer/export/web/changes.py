"""Keeps a web page small: a frame is written as its changes from the one before."""

from collections.abc import Iterable

Run = list[int]  # a position in the previous frame, and how many elements to copy from there


class FrameEncoder:
    """A frame is a list of runs and of indices into `elements`. The page's script decodes it."""

    def __init__(self) -> None:
        self._indices: dict[str, int] = {}
        self._previous: dict[str, list[int]] = {}

    @property
    def elements(self) -> list[str]:
        return list(self._indices)

    def encode(self, region: str, elements: Iterable[str]) -> list[int | Run]:
        """The next frame of that region of the page."""
        frame = [self._indices.setdefault(element, len(self._indices)) for element in elements]
        previous, self._previous[region] = self._previous.get(region, []), frame
        positions = {index: position for position, index in enumerate(previous)}
        encoded: list[int | Run] = []
        run: Run | None = None
        for index in frame:
            if run and _continues(run, previous, index):
                run[1] += 1
            else:
                run = [positions[index], 1] if index in positions else None
                encoded.append(run or index)
        return encoded


def _continues(run: Run, previous: list[int], index: int) -> bool:
    start, length = run
    return start + length < len(previous) and previous[start + length] == index
