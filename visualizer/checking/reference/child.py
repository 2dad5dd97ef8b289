"""Runs a Python program, or calls its `class Solution`. It needs only the standard library of 3.10."""

import atexit
import json
import os
import sys
import traceback
from contextlib import redirect_stdout, suppress
from pathlib import Path
from types import CodeType, ModuleType

from ..watching.example import ExampleError, read_example
from ..watching.python.solution import SolutionFile

BEFORE_STATUS, AFTER_STATUS = b"\0status ", b" ended\0"


def main(program: str, input_file: str = "") -> None:
    """Run once on standard input. With `input_file`, run on that whenever a byte arrives."""
    source = Path(program).read_bytes()
    solution = SolutionFile(source)
    if solution.methods:
        solution.supply_names()
    sys.argv, sys.path[0] = [program], os.path.dirname(program)
    module = ModuleType("__main__")
    module.__file__ = program
    sys.modules["__main__"] = module
    try:
        code = compile(source, program, "exec")
        if input_file:
            _fork_for_each_request(input_file)
            atexit.register(_end_quickly, module)  # the first to be registered is the last to run
        if solution.methods and (not solution.has_driver or _has_example_for(solution)):
            _call(solution, code, module)
        else:
            exec(code, vars(module))
    except SystemExit as ending:
        if ending.code:
            atexit.unregister(_end_quickly)
        raise
    except BaseException as error:
        atexit.unregister(_end_quickly)
        frames = error.__traceback__
        while frames and frames.tb_frame.f_code.co_filename != program:
            frames = frames.tb_next
        traceback.print_exception(type(error), error, frames)
        sys.exit(1)


def _call(solution: SolutionFile, code: CodeType, module: ModuleType) -> None:
    example = read_example(sys.stdin.read())
    with redirect_stdout(sys.stderr):  # a site judges only what is returned
        with suppress(EOFError, SystemExit):
            exec(code, vars(module))
        answer = solution.call(vars(module), example)
    # A method that returns nothing has changed its first argument.
    print(json.dumps(example[0].value if answer is None else answer, default=vars, ensure_ascii=False))


def _end_quickly(module: ModuleType) -> None:
    """Close the program's files and skip Python's shutdown, which takes longer than most runs."""
    vars(module).clear()
    for stream in filter(None, (sys.stdout, sys.__stdout__)):
        with suppress(ValueError):  # it is closed
            stream.flush()
    os._exit(0)


def _has_example_for(solution: SolutionFile) -> bool:
    text = os.read(0, os.fstat(0).st_size).decode()
    os.lseek(0, 0, os.SEEK_SET)
    with suppress(ExampleError):
        return solution.method_named_by(read_example(text)) is not None
    return False


def _fork_for_each_request(input_file: str) -> None:
    """Returns only in a forked copy. Forking takes a tenth of the time that Python needs to start."""
    assert sys.platform != "win32"
    while os.read(0, 1):
        if (pid := os.fork()) == 0:
            os.dup2(os.open(input_file, os.O_RDONLY), 0)
            sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
            return
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        os.write(1, b"%b%d%b" % (BEFORE_STATUS, status, AFTER_STATUS))
    sys.exit()
