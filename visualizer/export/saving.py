"""Carries out an export request. It writes whole files, or raises an error and writes none."""

import errno
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from pathlib import Path
from typing import BinaryIO

from visualizer import i18n
from visualizer.atomic import replacing
from visualizer.errors import PuzzleError
from visualizer.i18n import Message

from .request import ExportRequest, HomeworkRequest, Output, Progress

# Each of these modules has `write(context, file)`.
_WRITERS = {
    ".png": "figure",
    ".svg": "figure",
    ".gif": "gif",
    ".pdf": "slides",
    ".html": "web",
    ".htm": "web",
    ".csv": "table",
}


def export(
    request: ExportRequest | HomeworkRequest, on_progress: Progress = lambda share: None
) -> list[Message]:
    """Write the files, and return the notes for the user. An exception from `on_progress` cancels it."""
    language = i18n.language()
    i18n.set_language(request.language)
    try:
        if isinstance(request, HomeworkRequest):
            notes = _export_homework(request, on_progress)
        else:
            notes = _export_puzzle(request, on_progress)
    finally:
        i18n.set_language(language)
    on_progress(1.0)
    return notes


def _export_puzzle(request: ExportRequest, on_progress: Progress) -> list[Message]:
    from .context import ComparisonContext, ExportContext

    writer = import_module(f"{__package__}.{writer_name(request)}")
    if missing := request.puzzle.missing_part():
        raise PuzzleError(missing)
    with _drafts(request) as files:
        context = (ComparisonContext if request.compared else ExportContext)(request, on_progress)
        writer.write(context, *files)
    return context.notes


def _export_homework(request: HomeworkRequest, on_progress: Progress) -> list[Message]:
    from .worksheet import write_homework

    _require_pdfs(request)
    with _drafts(request) as files:
        return write_homework(request, on_progress, *files)


def writer_name(request: ExportRequest) -> str:
    if request.worksheet:
        if request.compared or request.figure:
            raise PuzzleError(Message("a worksheet has no comparison and is no figure. Export them apart."))
        _require_pdfs(request)
        return "worksheet"
    if request.key:
        raise PuzzleError(Message("only a worksheet has an answer key. Add --worksheet, or leave out --key."))
    name = _WRITERS.get(request.path.suffix.lower())
    if name is None:
        message = Message(
            "the name does not say what to export. End it in .png, .svg, .gif, .pdf, .html or .csv."
        )
        raise PuzzleError(message, file=str(request.path))
    if name in ("figure", "slides") and request.series:
        return "series"
    return "figure" if name == "slides" and request.figure else name


def _require_pdfs(request: Output) -> None:
    for path in request.paths:
        require_pdf(path)


def require_pdf(path: Path) -> None:
    if path.suffix.lower() != ".pdf":
        raise PuzzleError(Message("a worksheet is a PDF. End the name in .pdf."), file=str(path))


@contextmanager
def _drafts(request: Output) -> Iterator[list[BinaryIO]]:
    """Yield a draft file for each path. None of them takes its place unless all have been written."""
    with ExitStack() as stack:
        for path in request.paths:
            stack.enter_context(_errors_naming(path))
            _refuse_what_is_no_file(path)
        if request.key and _is_same_file(request.path, request.key):
            message = Message("the answer key needs a file of its own. Choose another name for it.")
            raise PuzzleError(message, file=str(request.key))
        files = []
        for path in request.paths:
            stack.enter_context(_errors_naming(path))
            files.append(stack.enter_context(replacing(path)))
        yield files
        for file in files:
            file.flush()  # a full disk must show before the first file is replaced


def _is_same_file(one: Path, other: Path) -> bool:
    # Windows and macOS do not tell capitals from small letters.
    return os.path.realpath(one).casefold() == os.path.realpath(other).casefold()


@contextmanager
def _errors_naming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise PuzzleError(_cause_and_fix(error), file=str(path)) from None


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
