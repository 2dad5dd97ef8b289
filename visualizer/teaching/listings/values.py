"""The values of the variables on a line."""

import re
from collections.abc import Callable, Mapping, Sequence

from visualizer.search.arrays import Ints
from visualizer.search.events import Node

from ..listing import CPP

# Each expression that a listing may hold, in any of its languages, and its value at one step.
Variables = dict[str, object]

_MOST_ITEMS = 3
_STARTS_A_NAME = r"(?<![\w.])"
_ENDS_A_NAME = r"(?!\w)"


def values_on(code: str, variables: Mapping[str, object], language: str) -> tuple[tuple[str, str], ...]:
    """The variables that this code mentions: plain names first, then in the order of the code."""
    places = {}
    for name in variables:
        if found := re.search(_STARTS_A_NAME + re.escape(name) + _ENDS_A_NAME, code):
            is_a_list = str(variables[name]).startswith("[")  # these are long, so they go last
            places[name] = is_a_list, not name.isidentifier(), found.start()
    return tuple(
        (name, _written(variables[name], language)) for name in sorted(places, key=places.__getitem__)
    )


def list_of(nodes: Sequence[Node] | Ints, label: Callable[[Node], str]) -> str:
    items = [label(int(node)) for node in nodes[:_MOST_ITEMS]]
    if len(nodes) > _MOST_ITEMS:
        items.append(f"… +{len(nodes) - _MOST_ITEMS:,}")
    return f"[{', '.join(items)}]"


def _written(value: object, language: str) -> str:
    return str(value).lower() if language == CPP and isinstance(value, bool) else str(value)
