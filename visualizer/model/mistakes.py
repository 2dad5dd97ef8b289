"""The mistakes of every kind, by name. Importing this loads each kind that has mistakes of its own."""

from .kind import kinds
from .mistake import DEPTH_FIRST, Mistake, mistakes_of

__all__ = ["COMPARISONS", "MISTAKES", "Mistake"]

MISTAKES = {mistake.name: mistake for kind in kinds() for mistake in mistakes_of(kind)}
# All that `--mistake` and Compare can run beside the right search.
COMPARISONS = MISTAKES | {DEPTH_FIRST.name: DEPTH_FIRST}
