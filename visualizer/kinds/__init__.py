"""The kinds of puzzle, one in each folder. `model/kind.py` says what a kind supplies."""

from . import bubbles, city, graph, maze, states

KINDS = {kind.name: kind for kind in (graph.KIND, bubbles.KIND, city.KIND, maze.KIND, states.KIND)}
