"""Builds a C or C++ file with the student's own compiler."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from threading import Event
from typing import NamedTuple

from visualizer.checking.process import wait_for

from ...process import Child
from ..trace import Failure, Place, SourceFile
from .solution import SolutionClass

INCLUDE = Path(__file__).with_name("include")

# An old program may have a global named `data` or `byte`, and a new one may need the newest standard.
_STANDARDS = {"c": ("gnu11", "gnu2x"), "c++": ("gnu++17", "gnu++14", "gnu++2a")}
_COMPILERS = {"c": ("CC", "gcc", "clang"), "c++": ("CXX", "g++", "clang++")}
_SECONDS = 120
_ERROR = re.compile(r"^(?P<file>.*?):(?P<line>\d+):(?:\d+:)? (?:fatal )?error: (?P<words>.*)", re.MULTILINE)


class Executable(NamedTuple):
    path: Path
    solution: SolutionClass | None  # if it is a `class Solution`, its input comes from `solution.input_for`
    standard: str


def build(file: SourceFile, folder: Path, cancelled: Event | None = None) -> Executable | Failure:
    """Build a program as it is, in that folder. A `class Solution` gets a `main` that prints its result."""
    compiler = Compiler(file, folder, cancelled)
    if not compiler.command:
        return Failure("no-compiler", None, compiler.wanted)
    errors = []
    for standard in compiler.standards:
        errors.append(compiler.link(standard, *compiler.sources))
        if not errors[-1]:
            return Executable(compiler.executable, compiler.solution, standard)
    line, words = first_error(errors[0], file.path)
    return Failure("compile", Place(0, line) if line else None, words)


def find_compiler(language: str) -> list[str]:
    """Return the command in CC or CXX, or else GCC or clang. It is empty if there is no such program."""
    variable, *usual = _COMPILERS[language]
    chosen = os.environ.get(variable, "").strip()
    with_options = shlex.split(chosen.replace("\\", "/")) if chosen.count('"') % 2 == 0 else []
    commands = [[chosen], with_options or [chosen]] if chosen else [[name] for name in usual]
    return next(([path, *rest] for name, *rest in commands if (path := shutil.which(name))), [])


class Compiler:
    """Runs the compiler on one program. Each method returns the errors, which are empty on success."""

    def __init__(self, file: SourceFile, folder: Path, cancelled: Event | None) -> None:
        self.language = "c" if Path(file.path).suffix == ".c" else "c++"
        self.command = find_compiler(self.language)
        variable, *usual = _COMPILERS[self.language]
        self.wanted = os.environ.get(variable) or ", ".join(usual)
        self.standards = _STANDARDS[self.language]
        self.executable = folder / "program.exe"
        self._cancelled = cancelled
        solution = SolutionClass(file.text)
        self.solution = solution if solution.method and self.language == "c++" else None
        self.sources = [file.path]
        if self.solution:
            main = folder / "main.cpp"
            main.write_text(solution.main, "utf-8")
            judge = str(INCLUDE / "bfsviz_judge.hpp")
            self.sources = [*solution.options, "-include", judge, "-include", file.path, str(main)]

    def link(self, standard: str, *arguments: str) -> str:
        # On Windows the libraries would otherwise have to be on the PATH.
        linking = "-static" if sys.platform == "win32" else "-lm"
        return self.run(standard, *arguments, linking, "-o", str(self.executable))

    def run(self, standard: str, *arguments: str) -> str:
        options = f"-std={standard}", "-w", "-Wfatal-errors", "-idirafter", str(INCLUDE), "-x", self.language
        if self._cancelled and self._cancelled.is_set():
            return "cancelled"
        try:
            with ExitStack() as cleanup:
                child = Child(cleanup, [*self.command, *options, *arguments], subprocess.DEVNULL, 0xFFFF)
                overrun = wait_for(child, _SECONDS, self._cancelled)
        except OSError as error:
            return str(error)
        errors = child.first_errors.decode(errors="replace").strip()
        return (errors or overrun or f"status {child.status}") if child.status else ""


def first_error(errors: str, path: str) -> tuple[int | None, str]:
    """Return the compiler's first error, with its line if that is in the file or led from it."""
    error = _ERROR.search(errors)
    if error is None:  # the linker's, such as a missing main
        lines = errors.splitlines()
        return None, next(
            (line.rpartition(": ")[2] for line in lines if "undefined" in line.lower()), lines[-1]
        )
    named = re.search(rf"(?:^|[\s/\\]){re.escape(Path(path).name)}:(\d+)", error[0] + "\n" + errors)
    return int(named[1]) if named else None, error["words"].strip()
