"""`bfsviz code`: print the whole program that solves a kind of puzzle."""

from argparse import Namespace

from visualizer.errors import PuzzleError
from visualizer.i18n import Message
from visualizer.teaching.listing import PSEUDO, source_of
from visualizer.teaching.pseudocode import LANGUAGE_NAMES, listing_for, solution_of
from visualizer.teaching.story import story_of

from .reading import load


def run(args: Namespace) -> int:
    document, puzzle = load(args)
    story = story_of(puzzle)
    if args.code == PSEUDO:
        print(listing_for(story, PSEUDO).source.rstrip())
        return 0
    solution = solution_of(story)
    lines = solution.lines(args.code)
    if not lines:
        message = Message(
            "this kind of puzzle has no {language} listing. Choose another language with --code.",
            language=LANGUAGE_NAMES[args.code],
        )
        raise PuzzleError(message, file=document.name)
    print(source_of(lines), end="")
    return 0
