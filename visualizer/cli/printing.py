"""The commands that print what a puzzle holds: `list`, `solve`, `trace` and `code`."""

import json
import sys
from argparse import Namespace

from visualizer.errors import PuzzleError
from visualizer.formats import bundled_puzzles, read_source
from visualizer.i18n import Message, localize
from visualizer.model.puzzle import trace_rows

from .reading import load, named_mistake, read, say, warn


def list_puzzles(args: Namespace) -> int:
    for name, path in bundled_puzzles().items():
        puzzle = read_source(path).puzzle()
        print(f"{name:14}{puzzle.kind:9}{localize(puzzle.note)}")
    return 0


def solve(args: Namespace) -> int:
    document = read(args)
    cases = [args.case] if args.case else range(1, document.cases + 1)
    # Every case is read before any is printed, so that bad input leaves no partial answer.
    for case, puzzle in [(case, document.puzzle(case)) for case in cases]:
        warn(document, puzzle, case)
        answer = named_mistake(args).solve(puzzle) if args.mistake else puzzle.solve()
        print(json.dumps(answer.data, ensure_ascii=False) if args.json else answer.text)
        for note in answer.notes:
            say(f"{document.name}: {note}")
    return 0


def trace(args: Namespace) -> int:
    _, puzzle = load(args)
    events = named_mistake(args).bounded_events(puzzle, on_stop=say) if args.mistake else puzzle.events()
    encode = json.JSONEncoder(ensure_ascii=False).encode
    sys.stdout.writelines(encode(event) + "\n" for event in trace_rows(puzzle, events))
    return 0


def code(args: Namespace) -> int:
    # Imported on use, so that `solve` starts quickly.
    from visualizer.teaching.listing import PSEUDO, source_of
    from visualizer.teaching.pseudocode import LANGUAGE_NAMES, listing_for, solution_of
    from visualizer.teaching.story import story_of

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
