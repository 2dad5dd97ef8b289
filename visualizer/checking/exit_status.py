"""Explains a program's exit status in words, from the signal or the Windows exception that it stands for."""

import signal

from visualizer.i18n import Message

_BAD_MEMORY = Message(
    "The program crashed on memory that is not its own. "
    "Look for an index outside an array, an array that is too small, or recursion that goes too deep."
)
_DIVISION_BY_ZERO = Message("The program crashed on a division by zero. Look at each / and %.")
_ABORTED = Message(
    "The program aborted. Look for a failed assertion, an uncaught exception, or an index outside an array."
)
_ILLEGAL_INSTRUCTION = Message(
    "The program crashed on an illegal instruction. Look for a function that ends without its return."
)
_MISSING_LIBRARY = Message(
    "The program could not start, because a DLL that it needs is missing or does not match. "
    "Put the compiler's bin folder on PATH, or link with -static."
)
_CAUSES = {
    -signal.SIGSEGV: _BAD_MEMORY,
    -signal.SIGFPE: _DIVISION_BY_ZERO,
    -signal.SIGABRT: _ABORTED,
    -signal.SIGILL: _ILLEGAL_INSTRUCTION,
    0xC0000005: _BAD_MEMORY,  # access violation
    0xC00000FD: _BAD_MEMORY,  # stack overflow
    0xC0000374: _BAD_MEMORY,  # heap corruption
    0xC0000094: _DIVISION_BY_ZERO,  # of integers
    0xC000008E: _DIVISION_BY_ZERO,  # of floats
    0xC0000409: _ABORTED,  # fail fast
    0xE06D7363: _ABORTED,  # a C++ exception
    0xC000001D: _ILLEGAL_INSTRUCTION,
    0xC0000135: _MISSING_LIBRARY,  # DLL not found
    0xC0000139: _MISSING_LIBRARY,  # entry point not found
    0xC000007B: _MISSING_LIBRARY,  # 32 bits mixed with 64
}
_WINDOWS_EXCEPTIONS = range(0x80000000, 0xD0000000)


def ended_badly(status: int) -> Message:
    if status in _CAUSES:
        return _CAUSES[status]
    if status < 0:
        return Message("The program crashed ({reason}).", reason=signal.strsignal(-status))
    if status in _WINDOWS_EXCEPTIONS:
        return Message("The program crashed ({reason}).", reason=f"0x{status:X}")
    return Message("The program ended with exit status {status}, and a judge wants 0.", status=status)
