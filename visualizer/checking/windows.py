"""What is different about running a student's program on Windows. Elsewhere these change nothing."""

import ctypes
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from functools import cache

_FIRST_WORD = re.compile(r'\s*(?:"([^"]*)"|(\S*))')
_PROGRAM_SUFFIXES = (".exe", ".com", ".bat", ".cmd")


def program_on_path(command: str | Sequence[str]) -> str | None:
    """The program that the Command Prompt would start.

    Left alone, Windows looks beside the running interpreter first, so "python" would not be the one on PATH.
    """
    if sys.platform != "win32" or not isinstance(command, str):
        return None
    first = _FIRST_WORD.match(command)
    path = shutil.which(first[1] or first[2] or "") if first else None
    return path if path and path.lower().endswith(_PROGRAM_SUFFIXES) else None


def printed_text(data: bytes) -> str:
    """What a program printed, without the prompt of `system("pause")`."""
    if sys.platform != "win32" or not data:
        return data.decode("utf-8-sig", "replace")
    import chardet

    data = data.replace(_pause_prompt(), b"")
    # Some compilers and languages print UTF-8, and others the console's code page.
    kernel = ctypes.WinDLL("kernel32")
    code_page = f"cp{kernel.GetConsoleOutputCP() or kernel.GetOEMCP()}"
    guess = chardet.detect(data, include_encodings=["utf-8", code_page], no_match_encoding=code_page)
    return data.decode(guess["encoding"] or "utf-8", "replace").removeprefix("\ufeff")


@cache
def _pause_prompt() -> bytes:
    """The request to press any key, in the language of this copy of Windows."""
    return subprocess.run("pause", shell=True, stdin=subprocess.DEVNULL, capture_output=True).stdout.strip()
