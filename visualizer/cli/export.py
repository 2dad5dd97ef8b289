"""`bfsviz export`: write a picture, a GIF, slides, a worksheet or a table."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tqdm import tqdm

from visualizer import i18n, limits
from visualizer.errors import PuzzleError, printable
from visualizer.export import Request, export
from visualizer.export.request import Progress
from visualizer.export.saving import writer_name
from visualizer.formats import Document
from visualizer.formats.decoding import decode
from visualizer.i18n import Message, tr
from visualizer.signals import unwinding_on_signals

from .reading import load, say

_USED_BY = {
    "step": ("png", "svg"),
    "steps": ("web", "gif", "slides", "table"),
    "speed": ("gif",),
    "size": ("png", "gif", "slides"),
}
_QUIET_SECONDS = 0.5


def run(args: Namespace) -> int:
    document, puzzle = load(args)
    _refuse_to_replace_input(document, args.output)
    request = Request(
        puzzle=puzzle,
        path=Path(args.output),
        step=args.step,
        steps=args.steps,
        worksheet=args.worksheet,
        size=args.size,
        theme=args.theme,
        language=i18n.language(),
        speed=args.speed,
    )
    writer = writer_name(request)
    for option, writers in _USED_BY.items():
        if getattr(args, option) is not None and writer not in writers:
            say(tr("{option} has no effect on this kind of export.", option=f"--{option}"))
    with unwinding_on_signals(), _progress_bar(request.path.name) as on_progress:
        notes = export(request, on_progress)
    for note in notes:
        say(f"{args.output}: {note}")
    return 0


def _refuse_to_replace_input(document: Document, output: str) -> None:
    if _is_read_from(document, Path(output)):
        raise PuzzleError(Message("this is the puzzle's own file. Choose another name."), file=output)


def _is_read_from(document: Document, path: Path) -> bool:
    with suppress(OSError, ValueError, PuzzleError):
        if document.path:
            return path.samefile(document.path)
        # Standard input may be a pipe, which has no name, so its file is known by its text.
        if path.is_file() and path.stat().st_size <= limits.FILE_BYTES:
            return decode(path.read_bytes(), document.options.encoding)[0] == document.text
    return False


@contextmanager
def _progress_bar(name: str) -> Iterator[Progress]:
    with tqdm(
        desc=printable(name),
        total=100,
        bar_format="{l_bar}{bar}| {elapsed}",
        delay=_QUIET_SECONDS,
        leave=False,
        disable=not sys.stderr.isatty(),
    ) as bar:
        yield lambda share: bar.update(int(share * 100) - bar.n)
