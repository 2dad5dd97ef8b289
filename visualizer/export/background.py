"""Runs an export in a child process, so that the window neither waits for it nor shares its memory."""

import atexit
import json
import os
import pickle
import signal
import subprocess
import sys
import time
from _thread import interrupt_main
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import suppress
from copy import copy
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import IO, Any

from visualizer import i18n, limits
from visualizer.atomic import draft_path
from visualizer.errors import PuzzleError
from visualizer.i18n import tr
from visualizer.model.puzzle import Puzzle
from visualizer.search.events import Event
from visualizer.teaching.listing import PYTHON

from .request import ExportRequest, HomeworkRequest
from .saving import export

_MOST_STEPS_SHOWN = 600  # an export of a longer search leaves out the steps that examine a neighbour

_HEARTBEAT_SECONDS = 0.2


class BackgroundExport:
    """An export that starts at once.

    When `done`, the file is written unless there is an `error` or it was cancelled.
    """

    def __init__(self, request: ExportRequest | HomeworkRequest) -> None:
        self.progress = 0.0
        self.done = False
        self.error: str | None = None
        self.notes: list[str] = []
        self._cancelled = False
        self._child: subprocess.Popen[bytes] | None = None
        self._thread = Thread(target=self._run, args=(request,), daemon=True)
        atexit.register(self.cancel)
        self._thread.start()

    def cancel(self) -> None:
        """Cancel the export. When this returns, the child and its draft are gone."""
        self._cancelled = True
        if self._child:
            self._child.kill()
        self._thread.join()

    def _run(self, request: ExportRequest | HomeworkRequest) -> None:
        try:
            # A killed child cannot remove its temporary files, so they go into a folder that this removes.
            scratch = TemporaryDirectory(prefix="bfsviz-", ignore_cleanup_errors=True)
            with scratch as folder, _start_worker(folder) as self._child:
                if self._cancelled:
                    self._child.kill()
                self._follow(self._child, request)
        except OSError as error:
            self._stopped(error.strerror)
        except Exception as error:  # on this thread it would go unseen, and the export would seem to be saved
            self._stopped(repr(error))
        finally:
            atexit.unregister(self.cancel)
            self.done = True

    def _follow(self, child: "subprocess.Popen[bytes]", request: ExportRequest | HomeworkRequest) -> None:
        assert child.stdin and child.stdout
        with suppress(OSError):  # a child that has ended already is reported below
            _Pickler(child.stdin, partial(self._as_data, request)).dump(request)
            child.stdin.flush()
        report = {}
        for line in child.stdout:
            with suppress(ValueError):  # half a line, from a child that was killed
                report.update(json.loads(line))
            self.progress = report.get("progress", 0.0)
        status = child.wait()
        for path in request.paths:
            with suppress(OSError, ValueError):
                draft_path(path, child.pid).unlink()
        if "notes" in report or "error" in report:
            self.notes, self.error = report.get("notes", []), report.get("error")
        else:
            self._stopped(report.get("crash", status))

    def _as_data(self, request: ExportRequest | HomeworkRequest, puzzle: Puzzle) -> Puzzle:
        """Replace a user's rule with its recorded answers, since in another process it may fail or give
        another order.
        """
        assert isinstance(request, ExportRequest)
        runs: list[tuple[Callable[[], Iterator[Event]], int]] = [(puzzle.events, limits.STEPS)]
        if request.compared and request.compared.events:
            runs.append((request.compared.events, request.compared.limit))
        # One event past the limit, so that the child too finds the search cut short.
        searches = (map(self._unless_cancelled, islice(events(), limit + 1)) for events, limit in runs)
        code_steps = {*range(_MOST_STEPS_SHOWN + 1), request.step or 0} if request.code == PYTHON else ()
        return puzzle.as_data(searches, code_steps)

    def _unless_cancelled(self, event: Event) -> Event:
        if self._cancelled:
            raise CancelledError
        return event

    def _stopped(self, reason: object) -> None:
        if not self._cancelled:
            self.error = tr("The export stopped before it was complete ({reason}). Try again.", reason=reason)


class _Pickler(pickle.Pickler):
    """Pickles a puzzle as data, without its caches. A comparison and its request still share one puzzle."""

    def __init__(self, file: IO[bytes], as_data: Callable[[Puzzle], Puzzle]) -> None:
        super().__init__(file)
        self._as_data = as_data
        self._stand_ins: list[Puzzle] = []

    def reducer_override(self, obj: object) -> Any:
        if not isinstance(obj, Puzzle) or any(obj is stand_in for stand_in in self._stand_ins):
            return NotImplemented
        bare = copy(self._as_data(obj))
        for name in list(vars(bare)):
            if isinstance(getattr(type(bare), name, None), cached_property):
                del vars(bare)[name]
        self._stand_ins.append(bare)
        return copy, (bare,)  # pickle lets only a call replace an object with one of another class


def _start_worker(temporary_folder: str) -> "subprocess.Popen[bytes]":
    # -P keeps a student's own queue.py or csv.py in the current folder from being imported.
    folders = [str(Path(__file__).parents[2]), *filter(None, [os.environ.get("PYTHONPATH")])]
    python = sys.executable
    variables = {"PYTHONPATH": os.pathsep.join(folders), "TMPDIR": temporary_folder}
    if sys.platform == "win32" and sys.prefix != sys.base_prefix:
        # A virtual environment's python.exe is a launcher. Killed as it starts, it leaves its child behind.
        python = vars(sys)["_base_executable"]
        variables["__PYVENV_LAUNCHER__"] = sys.executable
    return subprocess.Popen(
        [python, "-P", "-c", f"from {__name__} import work; work()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | variables,
        # With no console at all: a hidden one can outlive a killed child, and hold its pipe open.
        creationflags=getattr(subprocess, "DETACHED_PROCESS", 0),
    )


def work() -> None:
    """Run the child process, which reads a pickled request and writes lines of JSON."""
    request = pickle.load(sys.stdin.buffer)
    i18n.set_language(request.language)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    Thread(target=_end_with_parent, daemon=True).start()
    try:
        notes = export(request, lambda share: _report(progress=share))
        _report(notes=[str(note) for note in notes])
    except PuzzleError as error:
        _report(error=str(error))
    except Exception as error:
        _report(crash=repr(error))


def _report(**fields: object) -> None:
    os.write(sys.stdout.fileno(), json.dumps(fields).encode() + b"\n")


def _end_with_parent() -> None:
    """Interrupt the export when the parent's pipe breaks, so that its draft is removed too."""
    with suppress(OSError):
        while True:
            time.sleep(_HEARTBEAT_SECONDS)
            _report()
    interrupt_main(signal.SIGTERM)
