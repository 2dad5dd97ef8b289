"""The child process of a BackgroundExport: it reads a pickled request, and writes lines of JSON."""

import json
import os
import pickle
import signal
import sys
import time
from _thread import interrupt_main
from contextlib import suppress
from threading import Thread

from visualizer import i18n
from visualizer.errors import PuzzleError

from .saving import export

_HEARTBEAT_SECONDS = 0.2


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
