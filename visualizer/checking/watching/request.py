"""A request to watch a program: its file, its input and its options."""

from dataclasses import dataclass
from pathlib import Path

from . import limits

PYTHON_SUFFIXES = (".py", ".pyw")
CPP_SUFFIXES = (".c", ".cpp", ".cc", ".cxx", ".c++")


@dataclass(frozen=True)
class WatchRequest:
    program: Path
    stdin: Path | bytes | None = None
    call: str | None = None
    seconds: int = limits.SECONDS
    python: str | None = None  # the interpreter, if it is not the one that runs bfsviz
    against: Path | None = None  # a reference solution, which is run on the same input


def is_program(path: Path) -> bool:
    return path.suffix.lower() in PYTHON_SUFFIXES + CPP_SUFFIXES
