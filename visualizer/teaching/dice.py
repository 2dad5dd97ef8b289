"""Chance that comes out the same everywhere."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

Item = TypeVar("Item")


class Dice:
    """Built on `Random.random` alone: it is the one method that Python promises never to change."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed).random

    def chance(self, probability: float) -> bool:
        return self._random() < probability

    def below(self, limit: int) -> int:
        return int(self._random() * limit)

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        return sorted(items, key=lambda _: self._random())

    def spanning(self, links: Iterable[tuple[Item, Item]], extra: int) -> list[tuple[Item, Item]]:
        """Just enough of the links to join everything (Kruskal), and `extra` more, which close cycles."""
        parent: dict[Item, Item] = {}

        def root(item: Item) -> Item:
            while item in parent:
                item = parent[item]
            return item

        tree, spare = [], []
        for link in self.shuffled(links):
            one, other = map(root, link)
            if one == other:
                spare.append(link)
            else:
                parent[one] = other
                tree.append(link)
        return tree + self.shuffled(spare)[:extra]
