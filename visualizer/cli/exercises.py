"""`bfsviz exercises`: write numbered worksheets for a class, and their keys."""

from argparse import Namespace
from pathlib import Path
from random import randrange

from visualizer import i18n
from visualizer.export import HomeworkRequest
from visualizer.i18n import tr

from .export import export_with_progress, key_path
from .reading import say

_SHORT_SEEDS = 10_000  # easy to note down


def run(args: Namespace) -> int:
    request = HomeworkRequest(
        is_practice=args.practice,
        path=Path(args.output),
        key=key_path(args),
        theme=args.theme,
        language=i18n.language(),
        kind=args.kind,
        difficulty=args.difficulty,
        count=args.count,
        seed=randrange(1, _SHORT_SEEDS) if args.seed is None else args.seed,
    )
    export_with_progress(request)
    if not args.key:
        say(tr("The answer keys are in {path}.", path=request.key))
    if args.seed is None:
        say(tr("To make the same sheets again, add --seed {seed}.", seed=request.seed))
    return 0
