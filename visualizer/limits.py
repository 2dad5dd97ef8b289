"""The limits on the size of an input."""

import sys

FILE_BYTES = 50_000_000
NESTING = 100
VERTICES = 100_000
EDGES = 1_000_000
GRID_SIDE = 1_024
SIGNALS = 10_000
CITY_STATES = 25_000_000
STATES = 1_000_000
# Of one state as text. States that keep growing would fill the memory long before there are a million.
STATE_LENGTH = 4_000
STEPS = 30_000_000
# A search that queues nodes again may never end, so it gets far fewer steps.
RUNAWAY_STEPS = 500_000
# Beyond every limit, so it stands for the last step of any search.
END = sys.maxsize

MOST_SHEETS = 500  # of homework
LARGEST_SEED = 999_999_999
