"""Compiles a student's files with probes, and turns what the probes saw into a Trace."""

import ast
import builtins
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import decode_source
from pathlib import Path
from sys import _getframe
from types import CodeType, ModuleType

from .. import limits
from ..trace import Ending, Failure, Place, SourceFile, Statement, Trace
from .cells import CellRecorder
from .operations import OperationRecorder
from .probes import ProbeAdder, QueueSite, probe_name
from .queues import find_runs
from .steps import StepRecorder

_STEP_PROBES = ("line", "assigned", "enter", "repeat")
_OPERATION_PROBES = (
    *("method", "adding", "joined", "without", "deleting", "unpacked", "peek", "index"),
    *("array_put", "iterate", "element"),
)


class Stopped(BaseException):
    """Raised when the program runs into a limit."""


class Tracer:
    """Traces a student's program.

    A process has one at a time. `stop` is called when the program must not go on.
    """

    def __init__(self, folder: Path, stop: Callable[[Ending], object]) -> None:
        self.folder = folder
        self.files: list[SourceFile] = []
        self._statements: list[Statement] = []
        self._sites: list[QueueSite] = []
        self._modules: dict[Path, CodeType] = {}
        self.steps = StepRecorder(self._statements, stop)
        self._cells = CellRecorder(self.steps)
        self._operations = OperationRecorder(self._sites, self.steps, self._cells, stop)
        setattr(builtins, probe_name("cells"), self._cells.probes)
        setattr(builtins, probe_name("holds"), self._cells.holds)
        for recorder, names in ((self.steps, _STEP_PROBES), (self._operations, _OPERATION_PROBES)):
            for name in names:
                setattr(builtins, probe_name(name), getattr(recorder, name))

    def compile(self, path: Path) -> CodeType:
        if path in self._modules:
            return self._modules[path]
        data = path.read_bytes()
        try:
            tree = ast.parse(data, str(path))
        except (SyntaxError, ValueError):
            self.files.append(SourceFile(str(path), data.decode(errors="replace")))
            raise
        self._modules[path] = self.compile_tree(tree, path)
        return self._modules[path]

    def add_file(self, path: Path) -> int:
        """Count a file as the student's own, and return its index."""
        if str(path) not in self._operations.own_files:
            self.files.append(SourceFile(str(path), decode_source(path.read_bytes())))
            self._operations.own_files.add(str(path))
        return [each.path for each in self.files].index(str(path))

    def compile_tree(self, tree: ast.Module, path: Path) -> CodeType:
        """Add probes to `tree`, in place, and compile it."""
        ProbeAdder(tree, self.add_file(path), self._statements, self._sites, self._cells)
        return compile(tree, str(path), "exec", dont_inherit=True)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """Give probes to the modules beside the program. This is the hook of `sys.meta_path`."""
        spec = PathFinder.find_spec(name, path, target)
        if spec is None or spec.origin is None or not isinstance(spec.loader, SourceFileLoader):
            return None
        file = Path(spec.origin)
        depth = name.count(".") + (file.name == "__init__.py")
        if file.parents[depth] != self.folder:
            return None
        spec.loader = _Loader(name, spec.origin, self)
        return spec

    def raise_after(self, count: float) -> None:
        """Let so many more steps run. Each line after them raises Stopped, so catching it is no escape."""
        last = self.steps.now + count

        def line(number: int) -> bool:
            if self.steps.now >= last:
                raise Stopped("limit")
            return self.steps.line(number, _getframe(1))

        setattr(builtins, probe_name("line"), line)

    def reset(self) -> None:
        """Forget all that has run so far."""
        self.steps.reset()
        self.forget_searches()

    def forget_searches(self) -> None:
        self._cells.reset()
        self._operations.reset()

    def place_now(self) -> Place | None:
        return self.steps.call.statement.place if self.steps.call else None

    def place_in(self, path: str | None, line: int | None) -> Place | None:
        """Return that line, if it is in one of the student's files."""
        paths = [file.path for file in self.files]
        return Place(paths.index(path), line) if path in paths and line else None

    def trace(self, failure: Failure | None = None) -> Trace:
        steps = self.steps
        if steps.call is not None:
            steps.note_changes(steps.call)
        trace = steps.trace
        trace.files, trace.failure = self.files, failure
        trace.accesses, trace.copies = self._cells.accesses(), self._cells.copies
        trace.runs = find_runs(trace, self._operations)
        trace.objects = self._cells.copier.objects(limits.STEPS) if trace.runs else {}
        return trace


class _Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, tracer: Tracer) -> None:
        super().__init__(name, path)
        self._tracer = tracer

    def get_code(self, fullname: str) -> CodeType:
        return self._tracer.compile(Path(self.path))
