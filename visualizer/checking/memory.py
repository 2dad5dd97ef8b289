"""Measures the memory that a student's program takes."""

import os
import sys
from contextlib import suppress
from pathlib import Path


def resident_bytes(pid: int) -> int:
    """Return the memory that a process holds, where the system tells it as Linux does. Elsewhere 0."""
    if sys.platform == "linux":
        with suppress(OSError):
            return int(Path(f"/proc/{pid}/statm").read_bytes().split()[1]) * os.sysconf("SC_PAGE_SIZE")
    return 0


def own_bytes() -> int:
    """Return the memory of this process, or 0 on Windows."""
    if sys.platform == "darwin":
        import resource

        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    # Linux has that peak too, but there a child's starts at its parent's.
    return resident_bytes(os.getpid())
