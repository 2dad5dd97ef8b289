"""The kinds of puzzle. Each is a folder of parts, and a part is imported when it is first used.

A kind that lacks a part does not offer it. docs/architecture.md lists what each part holds.
"""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

KINDS = {
    "graph": "visualizer.kinds.graph",
    "bubbles": "visualizer.kinds.bubbles",
    "city": "visualizer.kinds.city",
    "maze": "visualizer.kinds.maze",
    "states": "visualizer.kinds.states",
}


def part(kind: str, name: str) -> ModuleType:
    """One module of a kind's folder.

    >>> part("maze", "story").STORY.__name__
    'MazeStory'
    """
    return import_module(f"{KINDS[kind]}.{name}")


@cache
def has_part(kind: str, name: str) -> bool:
    """Whether a kind has that module, found without importing it.

    >>> has_part("maze", "tools"), has_part("maze", "music")
    (True, False)
    """
    return find_spec(f"{KINDS[kind]}.{name}") is not None


def kinds_with(name: str) -> list[str]:
    """The kinds that have a part, in the registry's order.

    >>> kinds_with("exercises")[:2]
    ['graph', 'bubbles']
    """
    return [kind for kind in KINDS if has_part(kind, name)]
