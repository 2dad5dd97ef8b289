"""What to say of a file whose search could not be called."""

from visualizer.checking.calls.demo import Demo
from visualizer.checking.calls.outline import Function, Outline
from visualizer.checking.calls.protocol import Failure
from visualizer.checking.calls.runner import Runner
from visualizer.checking.outcome import Outcome, Report
from visualizer.i18n import Message

from .finding import ERRORS_OF_SETTING, Trial
from .function import failed


def unreadable(error: Exception) -> Outcome:
    reason = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
    message = Message("Python cannot read the file: {error}", error=reason)
    return Outcome("unusable", message, getattr(error, "lineno", None) or None)


def report(file: str, outline: Outline, likeliest: Trial | None, runner: Runner, seconds: float) -> Report:
    watch = Message(
        "To step through it as it is, run: bfsviz watch {file}", file=f'"{file}"' if " " in file else file
    )
    searches = outline.searches()
    if not searches:
        return Report(
            0, Outcome("unjudged", Message("No breadth-first search was found in the file.")), hints=[watch]
        )
    search = likeliest.way.search if likeliest else searches[0]
    if outcome := _missing_import(likeliest) or _fault_in_own_call(outline, search, runner, seconds):
        return Report(0, outcome, hints=[watch])
    if search.is_script:
        message = Message(
            "No way was found to give a graph to the search on line {line}.", line=search.node.lineno
        )
    else:
        message = Message("No way was found to call {name} on a graph.", name=search.signature)
    tried = _what_was_tried(likeliest)
    line = likeliest.failure.line if tried and likeliest and likeliest.failure else None
    return Report(0, Outcome("unjudged", message, line), hints=[*tried, watch])


def _what_was_tried(trial: Trial | None) -> list[Message]:
    failure = trial.failure if trial else None
    if not (trial and failure and failure.line):
        return []
    if failure.problem == "input":
        return [Message("Line {line} waits for input, but nobody will type any.", line=failure.line)]
    if not (failure.error and (trial.way.is_evident or trial.way.is_classic)):
        return []
    return [
        Message(
            "On {graph}, line {line} raised {error}",
            graph=trial.way.form.description,
            line=failure.line,
            error=failure.error,
        )
    ]


def _missing_import(trial: Trial | None) -> Outcome | None:
    skipped = trial.runs[0].skipped if trial else []
    for failure in skipped:
        if failure.error.startswith(("ImportError", "ModuleNotFoundError")):
            message = Message(
                "Something that it imports is missing: {error}. "
                "If another Python has it, name that one with --python PATH.",
                error=failure.error,
            )
            return Outcome("unusable", message, failure.line)
    return None


def _fault_in_own_call(outline: Outline, search: Function, runner: Runner, seconds: float) -> Outcome | None:
    """A crash of the student's own demo is a fault, whatever the shape of the search."""
    demo = Demo(outline, search)
    script = demo.script()
    if script is None or demo.call is None:
        return None
    reply = runner.run(script, seconds, is_traced=False)
    if reply.skipped or not _is_crash_in_search(reply.failure):
        return None
    assert reply.failure
    outcome = failed(reply.failure, search.called_as)
    message = Message("In your own call on line {line}, {what}", line=demo.call.lineno, what=outcome.message)
    return Outcome("crash", message, outcome.line)


def _is_crash_in_search(failure: Failure | None) -> bool:
    return bool(
        failure and failure.line and failure.error and not failure.error.startswith(ERRORS_OF_SETTING)
    )
