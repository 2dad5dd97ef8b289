"""Finished cells in shades of black that repeat with the distance, so that the waves can still be read."""

import numpy as np

from visualizer.drawing.theme import SHADES
from visualizer.drawing.views.grid import Codes
from visualizer.drawing.views.squares import BLOCKED
from visualizer.drawing.views.view import Nodes
from visualizer.search.events import BLACK
from visualizer.search.recording import Recording
from visualizer.search.state import State

from .rules import Maze

_WAVES_ACROSS = 12  # in a large maze, from one corner to the other
_CODE_OF_SHADE = np.array([BLACK, *range(BLOCKED + 1, BLOCKED + SHADES)], np.uint8)


class Shading:
    def __init__(self, maze: Maze) -> None:
        self._moves_a_shade = max(1, (maze.width + maze.height) // (_WAVES_ACROSS * SHADES))
        self._recording: Recording | None = None
        self._known = 0  # how many of the found cells have their code
        self._codes = np.zeros(maze.size, np.uint8)  # kept, since a million take too long for each frame

    def shaded(self, state: State, cells: Nodes, codes: Codes) -> Codes:
        """The codes of those cells, with each BLACK replaced by the code of its shade."""
        if state.recording is not self._recording or state.has_repeats:  # a wrong search changes a d
            self._recording, self._known = state.recording, 0
        new = state.found_nodes[self._known :]
        self._codes[new] = _CODE_OF_SHADE[state.distances(new) // self._moves_a_shade % SHADES]
        self._known += len(new)
        return np.where(codes == BLACK, self._codes[cells], codes)
