"""What every benchmark shares: a figure with its target, and the cost of a whole process."""

import json
import subprocess
import sys
from typing import NamedTuple

BFSVIZ = (sys.executable, "-m", "visualizer")

# A child's peak memory starts at its parent's, so a small process of its own does the starting.
_LAUNCHER = """
import json, os, subprocess, sys, time
began = time.perf_counter()
streams = dict(stdin=open(sys.argv[1]), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
child = subprocess.Popen(sys.argv[2:], **streams)
output = child.stdout.read()
_, status, usage = os.wait4(child.pid, 0)
seconds = time.perf_counter() - began
peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
processor = usage.ru_utime + usage.ru_stime
print(json.dumps([seconds, peak / 1e6, os.waitstatus_to_exitcode(status), output.decode(), processor]))
"""


class Figure(NamedTuple):
    """A measurement, which meets its target if it is at most `limit`."""

    work: str
    value: float
    unit: str
    limit: float
    beside: str = ""  # the baseline, and the ratio to it

    @property
    def holds(self) -> bool:
        return self.value <= self.limit


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    status: int
    output: str
    processor_seconds: float  # with those of the children that it waited for


def run(*command: object, stdin: object = "/dev/null", repeats: int = 1, status: int = 0) -> Cost:
    """The wall time and peak memory of a command: of the median run, if it is repeated."""
    launch = [sys.executable, "-c", _LAUNCHER, str(stdin), *map(str, command)]
    costs = sorted(Cost(*json.loads(subprocess.check_output(launch))) for _ in range(repeats))
    if any(cost.status != status for cost in costs):
        raise RuntimeError(f"{command} did not end with status {status}")
    return costs[repeats // 2]
