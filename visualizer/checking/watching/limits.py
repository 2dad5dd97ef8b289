"""The limits on a watched program. Past one it is stopped, and the steps so far are kept."""

STEPS = 4_000_000  # lines that are run
MEMORY_BYTES = 600_000_000
RESERVED_BYTES = 2_000_000_000  # with what is never touched, such as a thread's large stack
LOG_BYTES = 300_000_000  # of a C or C++ program
OUTPUT_BYTES = 1_000_000  # the program goes on, but the rest is not kept
SECONDS = 60
# After so many puts, a queue is checked for holding the same few items over and over.
PUTS_BETWEEN_CHECKS = 5_000
