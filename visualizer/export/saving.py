"""From a request to a whole file, or to an error and no file."""

import errno
from importlib import import_module
from pathlib import Path

from visualizer import i18n
from visualizer.atomic import replacing
from visualizer.errors import PuzzleError
from visualizer.i18n import Message

from .request import Progress, Request

# Each of these modules has `write(context, file)`.
_WRITERS = {".png": "png", ".gif": "gif", ".pdf": "slides", ".csv": "table"}


def export(request: Request, on_progress: Progress = lambda share: None) -> list[Message]:
    """Write the file, and return the notes for the user. An exception from `on_progress` cancels it."""
    from .context import ExportContext

    writer = import_module(f"{__package__}.{writer_name(request)}")
    if lack := request.puzzle.missing_part():
        raise PuzzleError(lack)
    language = i18n.language()
    i18n.set_language(request.language)
    try:
        _refuse_what_is_no_file(request.path)
        with replacing(request.path) as file:
            context = ExportContext(request, on_progress)
            writer.write(context, file)
    except OSError as error:
        raise PuzzleError(_cause_and_fix(error), file=str(request.path)) from None
    finally:
        i18n.set_language(language)
    on_progress(1.0)
    return context.notes


def writer_name(request: Request) -> str:
    name = _WRITERS.get(request.path.suffix.lower())
    if request.worksheet and name != "slides":
        message = Message("a worksheet is a PDF. End the name in .pdf.")
    elif name is None:
        message = Message("the name does not say what to export. End it in .png, .gif, .pdf or .csv.")
    else:
        return "worksheet" if request.worksheet else name
    raise PuzzleError(message, file=str(request.path))


def _refuse_what_is_no_file(path: Path) -> None:
    if "\0" in str(path) or (path.exists() and not path.is_file()):
        raise PuzzleError(
            Message("this is a folder, or something else that is no file. Choose another name."),
            file=str(path),
        )


def _cause_and_fix(error: OSError) -> Message:
    if error.errno in (errno.ENOENT, errno.ENOTDIR):
        return Message("its folder does not exist. Create the folder, or choose another.")
    if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        return Message(
            "the file or its folder is read-only, or another program has the file open. "
            "Close it there, or choose another place."
        )
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return Message("the disk is full. Make room, or choose another place.")
    return Message("it cannot be written ({reason}). Choose another place.", reason=error.strerror or error)
