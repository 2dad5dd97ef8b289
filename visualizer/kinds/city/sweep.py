"""The city's answer without a queue: the whole map is one integer, and a signal shifts its bits.

The judge allows one second, and the search's 14 million events do not fit in it.
"""

from collections.abc import Sequence

from visualizer.model.grid import Cell


class Sweep:
    """`layers[k]` has a bit for each cell that can be reached under signal k."""

    def __init__(self, rows: Sequence[str], street: str, home: Cell | None, moves: Sequence[Cell]) -> None:
        self._stride = len(rows[0]) + 1  # a closed column keeps a walk from wrapping to the next row
        digits = bytes(ord("1" if byte == ord(street) else "0") for byte in range(256))
        streets = int("#".join(rows).encode().translate(digits)[::-1], 2)
        strides = {move: self._doublings(streets, self._bit(move)) for move in set(moves)}

        here = 0 if home is None else 1 << self._bit(home)
        self.layers = [here]
        for move in moves:
            here = _shift(here, self._bit(move)) & streets
            for distance, clear_way in strides[move]:
                farther = here | _shift(here, distance) & clear_way
                if farther == here:
                    break
                here = farther
            self.layers.append(here)

    @staticmethod
    def _doublings(streets: int, distance: int) -> list[tuple[int, int]]:
        """For walks of 1, 2, 4… cells: the shift, and the cells at which such a walk can end."""
        doublings = []
        while streets:
            doublings.append((distance, streets))
            streets &= _shift(streets, distance)
            distance *= 2
        return doublings

    def _bit(self, cell: Cell) -> int:
        return cell[0] * self._stride + cell[1]

    def reaches(self, cell: Cell, signal: int) -> bool:
        return bool(self.layers[signal] >> self._bit(cell) & 1)

    def digits(self, signal: int) -> bytes:
        """A 1 or a 0 for each cell, row by row, as far as the last that can be reached."""
        bits = bytearray(f"{self.layers[signal]:b}"[::-1], "ascii")
        del bits[self._stride - 1 :: self._stride]
        return bytes(bits)

    def cells(self, signal: int) -> list[Cell]:
        bits = f"{self.layers[signal]:b}"[::-1]
        return [divmod(index, self._stride) for index, bit in enumerate(bits) if bit == "1"]

    def first_impossible(self) -> int | None:
        return self.layers.index(0) if 0 in self.layers else None


def _shift(bits: int, distance: int) -> int:
    return bits << distance if distance > 0 else bits >> -distance
