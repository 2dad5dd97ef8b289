"""A watched program's own map, with one layer for each state that a cell was reached in."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from visualizer.checking.watching.maps import CellKind, Extent, ObservedMap
from visualizer.search.events import Node

from .rules import FLOOR, Maze


@dataclass(frozen=True, kw_only=True)
class OwnMap(Maze):
    """A node is `layer * cells + cell`."""

    extent: Extent
    kinds: list[CellKind] = field(compare=False)
    layers: list[NDArray[np.int32]] = field(compare=False)  # the kind of each cell, or OFF_THE_MAP
    layer_names: tuple[str, ...]  # such as "keys = 5"

    @property
    def size(self) -> int:
        return self.cells * len(self.layers)

    def name(self, node: Node) -> str:
        row, column = self.cell(node)
        name = f"{self.extent.rows[row]},{self.extent.columns[column]}"
        layer = self.layer_names[node // self.cells].replace(" = ", "=")
        return f"{name} {layer}" if len(self.layers) > 1 else name


def own_map(found: ObservedMap, sources: Sequence[Node]) -> OwnMap:
    rows, columns = found.extent
    kinds, layers = found.picture()
    return OwnMap(
        rows=(FLOOR * len(columns),) * len(rows),
        start=divmod(sources[0] % (len(rows) * len(columns)), len(columns)),
        extent=found.extent,
        kinds=kinds,
        layers=layers,
        layer_names=tuple(map(found.layer_name, found.layers)),
    )
