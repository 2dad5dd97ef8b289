"""The old names of `arrays` and `history`."""

from .arrays import NEVER, Ints
from .history import QueueHistory as Ledger

__all__ = ["NEVER", "Ints", "Ledger"]
