"""`check --run`: for each kind of puzzle, the inputs to try and how to shrink one that fails."""

from typing import Any

from .bubbles import BubblesJudge
from .city import CityJudge
from .graph import GraphJudge
from .judge import Judge
from .maze import MazeJudge

JUDGES: dict[str, Judge[Any]] = {
    "graph": GraphJudge(),
    "bubbles": BubblesJudge(),
    "city": CityJudge(),
    "maze": MazeJudge(),
}
