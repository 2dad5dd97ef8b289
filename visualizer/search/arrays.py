"""The arrays that a recording is kept in."""

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int32]

NEVER = np.iinfo(np.int32).max  # a step or a turn later than any other
