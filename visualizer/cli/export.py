"""The commands that write files: `export`, and `exercises` for a class."""

import atexit
import gc
import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from random import randrange

from visualizer import i18n
from visualizer.drawing import fonts
from visualizer.errors import PuzzleError, printable
from visualizer.export import ExportRequest, HomeworkRequest, export
from visualizer.export.request import Progress, key_beside
from visualizer.export.saving import require_pdf, writer_name
from visualizer.formats import Document
from visualizer.formats.document import holds_text
from visualizer.i18n import Message, tr
from visualizer.signals import unwinding_on_signals
from visualizer.teaching.comparison import ComparedRun
from visualizer.teaching.listing import PSEUDO

from .reading import load, named_mistake, say

_PICTURES = "figure", "series", "gif", "slides"
_SEQUENCES = "series", "gif", "slides", "web", "table"
_USED_BY = {
    "step": ("figure",),
    "series": ("series",),
    "steps": _SEQUENCES,
    "every": _SEQUENCES,
    "speed": ("gif", "web"),
    "size": _PICTURES,
    "code": (*_PICTURES, "web"),
    "figure": (*_PICTURES, "web"),
}
_SHORT_SEEDS = 10_000  # easy to note down
_QUIET_SECONDS = 0.5
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def run(args: Namespace) -> int:
    key = _key_path(args) if args.worksheet or args.key else None
    document, puzzle = load(args)
    for output in filter(None, (Path(args.output), key)):
        _refuse_to_replace_input(document, output)
    request = ExportRequest(
        puzzle=puzzle,
        path=Path(args.output),
        step=args.step,
        steps=args.steps,
        worksheet=args.worksheet,
        size=args.size,
        theme=args.theme,
        language=i18n.language(),
        code=args.code or PSEUDO,
        speed=args.speed,
        every=args.every or "step",
        figure=bool(args.figure),
        series=bool(args.series),
        key=key,
        compared=ComparedRun.of_mistake(named_mistake(args), puzzle) if args.mistake else None,
    )
    writer = writer_name(request)
    if writer == "table":
        _refuse_other_table(args)
    for option, writers in _USED_BY.items():
        if getattr(args, option) is not None and writer not in writers:
            say(tr("{option} has no effect on this kind of export.", option=f"--{option}"))
    _export_with_progress(request)
    if key and not args.key:
        say(tr("The answer key is in {path}.", path=key))
    return 0


def exercises(args: Namespace) -> int:
    request = HomeworkRequest(
        is_practice=args.practice,
        path=Path(args.output),
        key=_key_path(args),
        theme=args.theme,
        language=i18n.language(),
        kind=args.kind,
        difficulty=args.difficulty,
        count=args.count,
        seed=randrange(1, _SHORT_SEEDS) if args.seed is None else args.seed,
    )
    _export_with_progress(request)
    if not args.key:
        say(tr("The answer keys are in {path}.", path=request.key))
    if args.seed is None:
        say(tr("To make the same sheets again, add --seed {seed}.", seed=request.seed))
    return 0


def _export_with_progress(request: ExportRequest | HomeworkRequest) -> None:
    fonts.preload()
    with unwinding_on_signals(), _less_garbage_collection(), _progress_bar(request.path.name) as on_progress:
        notes = export(request, on_progress)
    for note in notes:
        say(f"{request.path}: {note}")


def _refuse_to_replace_input(document: Document, output: Path) -> None:
    if _is_read_from(document, output):
        message = Message(
            "this is the puzzle's own file, which not even --force replaces. Choose another name."
        )
        raise PuzzleError(message, file=str(output))


def _is_read_from(document: Document, path: Path) -> bool:
    if document.path is None:
        return holds_text(path, document.text, document.options.encoding)
    with suppress(OSError, ValueError):
        return path.samefile(document.path)
    return False


@contextmanager
def _less_garbage_collection() -> Iterator[None]:
    """Collect garbage less often.

    Shapes and libraries are many objects and no garbage. Searching them would take a fifth of the time.
    """
    usual = gc.get_threshold()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@contextmanager
def _progress_bar(name: str) -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield lambda share: None
        return
    from tqdm import tqdm

    with tqdm(
        desc=printable(name),
        total=100,
        bar_format="{l_bar}{bar}| {elapsed}",
        delay=_QUIET_SECONDS,
        leave=False,
    ) as bar:
        yield lambda share: bar.update(int(share * 100) - bar.n)


def _key_path(args: Namespace) -> Path:
    """Return the file that --key names, or else one beside the sheets that is not there yet."""
    if args.key:
        return Path(args.key)
    require_pdf(Path(args.output))
    key = key_beside(Path(args.output))
    if os.path.lexists(key) and not args.force:
        message = Message(
            "the answer key would replace this file. Name another with --key, or add --force to replace it."
        )
        raise PuzzleError(message, file=str(key))
    return key


def _refuse_other_table(args: Namespace) -> None:
    """Refuse to replace a CSV file that is no earlier export, since it may hold marks or a graph."""
    from visualizer.export.table import is_exported

    holds_data = os.path.isfile(args.output) and os.path.getsize(args.output) > 0
    if holds_data and not args.force and not is_exported(Path(args.output)):
        message = Message(
            "this is not a table that bfsviz exported. Choose another name, or add --force to replace it."
        )
        raise PuzzleError(message, file=args.output)
