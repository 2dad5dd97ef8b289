"""Runs a child process within limits of time, memory and output, and explains how it ended.

The child and all that it started are ended too if bfsviz is killed outright.
"""

import ctypes
import os
import re
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from threading import Event
from time import monotonic, sleep
from typing import IO, Literal
from weakref import WeakSet

from visualizer.errors import PuzzleError
from visualizer.i18n import Message
from visualizer.signals import signals_held

from .memory import resident_bytes

_FIRST_WORD = re.compile(r'\s*(?:"([^"]*)"|(\S*))')
_PROGRAM_SUFFIXES = (".exe", ".com", ".bat", ".cmd")

MEMORY_BYTES = 1_000_000_000
_POLL_SECONDS = 0.02
_SECONDS_TO_START = 30
_ERROR_BYTES = 4096
_PR_SET_CHILD_SUBREAPER = 36

Overrun = Literal["time", "memory", "output"]

# Two children may run at once, and neither is an orphan of the other.
_started: "WeakSet[subprocess.Popen[bytes]]" = WeakSet()

_SECONDS_BETWEEN_LOOKS = 0.1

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


def program_on_path(command: str | Sequence[str]) -> str | None:
    """Return the program that Windows' Command Prompt would start for that command.

    Left alone, Windows looks beside the running interpreter first, so "python" would not be the one on PATH.
    """
    if sys.platform != "win32" or not isinstance(command, str):
        return None
    first = _FIRST_WORD.match(command)
    path = shutil.which(first[1] or first[2] or "") if first else None
    return path if path and path.lower().endswith(_PROGRAM_SUFFIXES) else None


def printed_text(data: bytes) -> str:
    """Return what a program printed, without the prompt of `system("pause")`."""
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
    """Return the request to press any key, in the language of this copy of Windows."""
    return subprocess.run("pause", shell=True, stdin=subprocess.DEVNULL, capture_output=True).stdout.strip()


class Child:
    """A running child process.

    Keeps the first `most_output` bytes of standard output, and both ends of standard error.
    """

    def __init__(
        self,
        cleanup: ExitStack,
        command: str | Sequence[str],
        stdin: IO[bytes] | int,
        most_output: int,
        folder: Path | None = None,
    ) -> None:
        """Start the command. It runs until `cleanup` closes, at the latest."""
        self.output = bytearray()
        self.first_errors = self.errors = b""
        self._most_output = most_output
        self._output_arrived = threading.Event()
        self._readers: list[threading.Thread] = []
        with signals_held():  # or Ctrl+C could lose track of the child
            cleanup.callback(self._join_readers)
            cleanup.enter_context(_killing_orphans())
            self._process = subprocess.Popen(
                command,
                executable=program_on_path(command),
                cwd=folder,
                bufsize=0,
                stdin=stdin,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env=os.environ | {"PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8"},
                start_new_session=True,
            )
            _started.add(self._process)
            cleanup.callback(self._end)
            cleanup.enter_context(_killing_tree(self._process))
            self._readers = [
                _in_background(_drain, self._process.stdout, self._keep_output),
                _in_background(_drain, self._process.stderr, self._keep_errors),
            ]

    @property
    def status(self) -> int | None:
        return self._process.poll()

    @property
    def flooded(self) -> bool:
        return len(self.output) > self._most_output

    def send(self, data: bytes) -> None:
        """Write to its standard input, with no wait for a child that does not read."""
        _in_background(self._write, data)

    def wait(self, seconds: float, for_line: bool = False, line_end: bytes = b"\n") -> Overrun | None:
        """Wait for its end, or for a whole line of output. If it passes a limit first, say which."""
        deadline = monotonic() + seconds
        while self.status is None and not (for_line and self.output.endswith(line_end)):
            if self.flooded:
                return "output"
            if sum(map(resident_bytes, {self._process.pid, *_children(self._process.pid)})) > MEMORY_BYTES:
                return "memory"
            if monotonic() >= deadline:
                return "time"
            if for_line:
                self._output_arrived.wait(_POLL_SECONDS)
                self._output_arrived.clear()
            else:
                with suppress(subprocess.TimeoutExpired):
                    self._process.wait(_POLL_SECONDS)
        return None

    def _write(self, data: bytes) -> None:
        assert self._process.stdin
        left = memoryview(data)
        with suppress(OSError, ValueError):  # it has ended, which `wait` will find
            while left:
                left = left[self._process.stdin.write(left) :]

    def _keep_output(self, chunk: bytes) -> None:
        if not self.flooded:
            self.output += chunk
        self._output_arrived.set()

    def _keep_errors(self, chunk: bytes) -> None:
        self.first_errors = (self.first_errors + chunk)[: 16 * _ERROR_BYTES]
        self.errors = (self.errors + chunk)[-_ERROR_BYTES:]

    def _end(self) -> None:
        with signals_held():
            self._process.kill()
            self._process.wait()
        if self._process.stdin:
            self._process.stdin.close()

    def _join_readers(self) -> None:
        for reader in self._readers:
            reader.join(0.5)  # a process that left the process group may hold the pipe open for ever


def find_python(name: str | None) -> str:
    """Return the interpreter that `--python` names, once it is known to be new enough."""
    if name is None:
        return sys.executable
    if path := shutil.which(name):
        command = [path, "-c", "import sys; print(sys.version_info >= (3, 10))"]
        with suppress(OSError, subprocess.SubprocessError):
            answer = subprocess.run(command, input=b"", capture_output=True, timeout=_SECONDS_TO_START)
            if answer.stdout.split()[-1:] == [b"True"]:
                return str(Path(path).absolute())  # following its link would leave a virtual environment
    message = Message("--python needs the program of Python 3.10 or later, such as .venv/bin/python.")
    raise PuzzleError(message, file=name)


def _in_background(work: Callable[..., None], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread


def _drain(pipe: IO[bytes], keep: Callable[[bytes], None]) -> None:
    with pipe:
        while chunk := pipe.read(65536):
            keep(chunk)


@contextmanager
def _killing_orphans() -> Iterator[None]:
    """On Linux, adopt each descendant that leaves the child's process group, and end it too."""
    if sys.platform != "linux":
        yield
        return

    others = _children(os.getpid())
    prctl = ctypes.CDLL(None).prctl
    prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    try:
        yield
    finally:
        with signals_held(), suppress(OSError):
            in_use = {process.pid for process in _started if process.returncode is None}
            while orphans := _children(os.getpid()) - others - in_use:
                for pid in orphans:
                    os.kill(pid, signal.SIGKILL)
                    os.waitpid(pid, 0)
            prctl(_PR_SET_CHILD_SUBREAPER, bool(in_use), 0, 0, 0)


def _children(pid: int) -> set[int]:
    """Return the children of a process, where the system tells them as Linux does."""
    with suppress(OSError):
        return set(map(int, Path(f"/proc/{pid}/task/{pid}/children").read_bytes().split()))
    return set()


if sys.platform == "win32":
    _EXTENDED_LIMITS = 9
    _KILL_ON_JOB_CLOSE = 0x2000

    class _JobLimits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags are used."""

        _fields_ = (
            ("time_limits", ctypes.c_int64 * 2),
            ("flags", ctypes.c_uint32),
            ("working_set", ctypes.c_size_t * 2),
            ("most_processes", ctypes.c_uint32),
            ("affinity", ctypes.c_size_t),
            ("priorities", ctypes.c_uint32 * 2),
            ("io_counters", ctypes.c_uint64 * 6),
            ("memory_limits", ctypes.c_size_t * 4),
        )

    @contextmanager
    def _killing_tree(process: "subprocess.Popen[bytes]") -> Iterator[None]:
        """Put it in a job, which Windows ends when its handle is closed or this process dies."""
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        limits = _JobLimits(flags=_KILL_ON_JOB_CLOSE)
        kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits))
        kernel.AssignProcessToJobObject(job, ctypes.c_void_p(int(vars(process)["_handle"])))
        try:
            yield
        finally:
            with signals_held():
                if process.poll() is None:  # it may have started another before it joined the job
                    with suppress(OSError):
                        subprocess.run(
                            ["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True
                        )
                kernel.TerminateJobObject(job, 1)
                kernel.CloseHandle(job)

else:

    @contextmanager
    def _killing_tree(process: "subprocess.Popen[bytes]") -> Iterator[None]:
        """Start a shell that kills its process group when a pipe is closed or this process dies."""
        with subprocess.Popen(
            f"read line; kill -s KILL -- -{process.pid}",
            shell=True,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # out of reach of a signal to this process's group
        ) as shell:
            _started.add(shell)
            yield


def wait_for(
    child: Child, seconds: float, cancelled: Event | None, limits_itself: bool = False
) -> Overrun | None:
    """Wait for the child, like `child.wait`. Being cancelled counts as running out of time.

    A child that limits its own memory is left to do so, since it then keeps its steps.
    """
    deadline = monotonic() + seconds
    while (overrun := child.wait(_SECONDS_BETWEEN_LOOKS)) == "time" or (
        limits_itself and overrun == "memory"
    ):
        if monotonic() >= deadline or (cancelled and cancelled.is_set()):
            break
        if overrun == "memory":  # `child.wait` did not wait
            sleep(_SECONDS_BETWEEN_LOOKS)
    return overrun


def ended_badly(status: int) -> Message:
    """Explain an exit status in words, from the signal or the Windows exception that it stands for."""
    if status in _CAUSES:
        return _CAUSES[status]
    if status < 0:
        return Message("The program crashed ({reason}).", reason=signal.strsignal(-status))
    if status in _WINDOWS_EXCEPTIONS:
        return Message("The program crashed ({reason}).", reason=f"0x{status:X}")
    return Message("The program ended with exit status {status}, and a judge wants 0.", status=status)
