import io
from contextlib import redirect_stdout
from textwrap import dedent
from unittest.mock import patch

import pytest

from visualizer.checking.watching.cpp.compiler import find_compiler
from visualizer.checking.watching.python.tracer import Tracer
from visualizer.checking.watching.request import WatchRequest
from visualizer.checking.watching.run import watch
from visualizer.checking.watching.watched import interpret


def watch_here(folder, source, stdin=None):
    """Watch a well-behaved program without a child process, which is far quicker."""
    path = folder / "mine.py"
    path.write_text(source, "utf-8")
    tracer = Tracer(folder, stop=pytest.fail)
    with patch("sys.stdin", io.StringIO(stdin)), redirect_stdout(io.StringIO()):
        exec(tracer.compile(path), {"__name__": "__main__"})
    return interpret(tracer.trace())


needs_compiler = pytest.mark.skipif(not find_compiler("c++"), reason="no C++ compiler")


def watch_file(folder, source, stdin=None, suffix=".py", **request):
    path = folder / f"mine{suffix}"
    path.write_text(dedent(source).lstrip("\n"), "utf-8")
    return watch(WatchRequest(path, stdin and stdin.encode(), **request))
