import io
from contextlib import redirect_stdout
from unittest.mock import patch

from visualizer.checking.watching.python.tracer import Tracer
from visualizer.checking.watching.watched import interpret


def watch_here(folder, source, stdin=None):
    """Watch a well-behaved program without a child process, which is far quicker."""
    path = folder / "mine.py"
    path.write_text(source, "utf-8")
    tracer = Tracer(folder)
    with patch("sys.stdin", io.StringIO(stdin)), redirect_stdout(io.StringIO()):
        exec(tracer.compile(path), {"__name__": "__main__"})
    return interpret(tracer.trace())
