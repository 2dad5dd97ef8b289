"""How long a student waits for `bfsviz check --against`."""

from collections.abc import Iterator
from pathlib import Path

from tests.checking.test_reference import EXAMPLE, NEVER_UP, RIGHT, SAMPLE, SOLUTION

from .measure import BFSVIZ, Figure, run


def figures(folder: Path) -> Iterator[Figure]:
    large = "40 50\n" + ("." * 20 + "#" + "." * 29 + "\n") * 39 + "." * 50 + "\n"
    for work, texts, status in (
        ("Agree on 300 variations of a Python program's grid", (RIGHT, RIGHT, SAMPLE), 0),
        ("Agree on 300 variations of a class Solution's example", (SOLUTION, SOLUTION, EXAMPLE), 0),
        ("Shrink a difference on a 40×50 grid", (NEVER_UP, RIGHT, large), 1),
    ):
        mine, right, sample = files = [folder / name for name in ("mine.py", "right.py", "sample.txt")]
        for file, text in zip(files, texts, strict=True):
            file.write_text(text)
        cost = run(*BFSVIZ, "check", mine, "--against", right, "--sample", sample, status=status)
        yield Figure(work, cost.seconds, "s", 10)
