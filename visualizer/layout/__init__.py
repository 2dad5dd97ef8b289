"""Lays out a graph's vertices: a row of (x, y) for each, x right and y down, the same every time."""

from .components import automatic
from .given import positions
from .trees import levels

__all__ = ["automatic", "levels", "positions"]
