"""Layouts for trees: rows by depth, rings by depth, and a path folded to fit."""

import math

import numpy as np
from numpy.typing import ArrayLike

from .network import ASPECT, Floats, Network, Points, widen

_MOST_IN_ROWS = 64
_DEEPEST_IN_RINGS = 3  # times the depth of a balanced binary tree
_LONGEST_STRAIGHT_PATH = 7
_WIDEST_UNREACHED = 30  # in columns: a wider row would leave the tree too small to see


def levels(nodes: ArrayLike, parents: ArrayLike, size: int) -> Floats:
    """Return a search tree in rows: y is the depth, and the nodes that are not listed make one last row.

    `nodes` are in order of discovery, and `parents` go with them, with -1 for a source.
    """
    found = np.asarray(nodes, np.int64)
    count = len(found)
    turn = np.full(size + 1, count)  # sources hang from one more node, numbered last
    turn[found] = np.arange(count)
    above = turn[np.asarray(parents, np.int64)]
    above[above >= np.arange(count)] = count  # a wrong search can name a parent that it found later
    x, depth = _tidy_tree(above.tolist())

    rows = np.empty((size, 2))
    rows[found, 0], rows[found, 1] = x[:-1], depth[:-1]
    left_out = turn[:size] == count
    columns = np.arange(size - count) - (size - count - 1) / 2
    widest = max(max(x) - min(x), _WIDEST_UNREACHED)
    rows[left_out, 0] = x[-1] + columns * min(1, widest / max(len(columns), 1))
    rows[left_out, 1] = max(depth) + 1
    return rows


def _tidy_tree(parents: list[int]) -> tuple[list[float], list[int]]:
    """Lay out a tree: each leaf gets a column, and each parent stands midway between its first and last
    child.
    """
    count = len(parents)
    width = [0] * (count + 1)
    from_right = [0.0] * (count + 1)  # of a node, from the last column of its own subtree
    inset = [0] * count  # of that column, from the last column of the parent's subtree
    last_child = [0.0] * (count + 1)
    for node, parent in zip(range(count - 1, -1, -1), reversed(parents), strict=True):
        inset[node] = taken = width[parent]
        place = taken + from_right[node]
        if not taken:
            last_child[parent] = place
        from_right[parent] = (place + last_child[parent]) / 2
        width[parent] = taken + (width[node] or 1)

    right, depth = [width[count] - 1] * (count + 1), [-1] * (count + 1)
    for node, parent in enumerate(parents):
        right[node] = right[parent] - inset[node]
        depth[node] = depth[parent] + 1
    return [column - offset for column, offset in zip(right, from_right, strict=True)], depth


def tree_layout(tree: Network) -> Points | None:
    """Return a tree as it is usually drawn, or None if it is too long and thin for rows or rings."""
    if tree.degrees.max() <= 2:
        return _folded_path(tree)
    # The farthest vertex from any other is one of the two ends of the longest path.
    from_one_end = tree.hops(int(tree.hops(0).argmax()))
    from_other_end = tree.hops(int(from_one_end.argmax()))
    height = np.maximum(from_one_end, from_other_end)
    # People name the root first, so that vertex stays on top unless it lies far from the middle.
    is_central = height[0] <= height.min() + 1 and tree.degrees[0] > 1
    root = 0 if is_central else int(height.argmin())
    x, depth = levels(*tree.spanning_tree(root), tree.size).T
    columns, deepest = x.max() + 1, depth.max()
    if deepest > 1 and tree.size <= _MOST_IN_ROWS:
        in_rows: Points = x + 1j * depth * max(1, (columns - 1) / ASPECT / deepest)
        return in_rows if columns > deepest else None
    if deepest > _DEEPEST_IN_RINGS * math.log2(tree.size):
        return None
    in_rings: Points = -depth * np.exp(2j * np.pi * x / columns)
    return widen(in_rings)


def _folded_path(path: Network) -> Points:
    along = path.hops(int(path.degrees.argmin()))
    rows = 1 if path.size <= _LONGEST_STRAIGHT_PATH else round(math.sqrt(path.size / ASPECT))
    columns = math.ceil(path.size / rows)
    row, column = np.divmod(along, columns)
    folded: Points = np.where(row % 2, columns - 1 - column, column) + 1j * row
    return folded
