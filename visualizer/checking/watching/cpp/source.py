"""The preprocessor's output, parted into the student's own lines and those of the library's headers."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from ..trace import Place, SourceFile

COPY_NAME = "bfsviz-copy"  # what the compiler's errors call the student's lines

_MARKER = re.compile(r'^# (\d+) "(.*)"([ \d]*)\n', re.MULTILINE)
_PLACEHOLDER = re.compile(r"^#pragma bfsviz (\d+)$", re.MULTILINE)


class ExpandedSource:
    """`text` is the student's code with its macros expanded, and a placeholder for each run of headers."""

    def __init__(self, output: bytes, main: SourceFile, supplied: Sequence[Path]) -> None:
        """The files in the `supplied` folders are bfsviz's own."""
        try:
            whole, self._encoding = output.decode(), "utf-8"
        except UnicodeDecodeError:
            whole, self._encoding = output.decode("latin-1"), "latin-1"
        self.files = [main]
        self.places: list[Place] = []  # of each line of `text`
        self._supplied = supplied
        self._headers: list[list[str]] = []
        numbers: dict[str, int | None] = {}
        lines: list[str] = []
        pieces = _MARKER.split(whole.replace("\r\n", "\n"))
        for line, name, flags, code in zip(*(pieces[at::4] for at in range(1, 5)), strict=True):
            if name not in numbers:
                numbers[name] = None if "3" in flags else self._number_of(name)
            if (file := numbers[name]) is not None:
                own = code.split("\n")[:-1]
                lines += own
                self.places += [Place(file, int(line) + offset) for offset in range(len(own))]
            elif code.strip():
                if not lines or not _PLACEHOLDER.match(lines[-1]):
                    lines.append(f"#pragma bfsviz {len(self._headers)}")
                    self.places.append(Place(0, 1))
                    self._headers.append([])
                self._headers[-1].append(f'# {line} "{name}" 3\n{code}')
        self.text = "\n".join(lines) + "\n"

    def _number_of(self, escaped: str) -> int | None:
        """Return a file's index in `files`, or None if it is not one of the student's."""
        name = escaped.encode(self._encoding).decode("unicode_escape").encode("latin-1")
        path = Path(os.fsdecode(name.decode(errors="replace")))
        if len(self.files) == 1 and not name.isascii() and not path.exists():  # in Windows' code page
            path = Path(self.files[0].path)
        if not os.path.isfile(path) or any(path.is_relative_to(folder) for folder in self._supplied):
            return None
        if path.samefile(self.files[0].path):
            return 0
        self.files.append(SourceFile(str(path.resolve()), path.read_bytes().decode("utf-8-sig", "replace")))
        return len(self.files) - 1

    def with_headers(self, before: str, rewritten: str) -> bytes:
        """Put the headers back in a rewritten `text`, whose lines keep their numbers."""

        def headers(placeholder: re.Match[str]) -> str:
            next_line = rewritten.count("\n", 0, placeholder.start()) + 2
            return "".join(self._headers[int(placeholder[1])]) + f'# {next_line} "{COPY_NAME}"'

        return f'{before}\n# 1 "{COPY_NAME}"\n{_PLACEHOLDER.sub(headers, rewritten)}'.encode(self._encoding)
