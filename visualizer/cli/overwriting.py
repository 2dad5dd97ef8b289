"""Refusals to replace a file that exists, which --force lifts."""

import os
from argparse import Namespace
from pathlib import Path

from visualizer.errors import PuzzleError
from visualizer.export.request import key_beside
from visualizer.export.saving import require_pdf
from visualizer.i18n import Message


def key_path(args: Namespace) -> Path:
    """The file that --key names, or else one beside the sheets that is not there yet."""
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


def refuse_other_table(args: Namespace) -> None:
    """A CSV file may hold marks or a graph, so only an earlier export is replaced."""
    from visualizer.export.table import is_exported

    holds_data = os.path.isfile(args.output) and os.path.getsize(args.output) > 0
    if holds_data and not args.force and not is_exported(Path(args.output)):
        message = Message(
            "this is not a table that bfsviz exported. Choose another name, or add --force to replace it."
        )
        raise PuzzleError(message, file=args.output)
