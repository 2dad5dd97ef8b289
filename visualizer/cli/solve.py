"""`bfsviz solve`: print the answer."""

from argparse import Namespace

from visualizer.model.puzzle import Answer, Puzzle

from .reading import read, say, warn


def run(args: Namespace) -> int:
    document = read(args)
    cases = [args.case] if args.case else range(1, document.cases + 1)
    # Every case is read before any is printed, so that bad input leaves no partial answer.
    for case, puzzle in [(case, document.puzzle(case)) for case in cases]:
        warn(document, puzzle, case)
        answer = _wrong_answer(puzzle, args.mistake) if args.mistake else puzzle.solve()
        if args.json:
            import json

            print(json.dumps(answer.data, ensure_ascii=False))
        else:
            print(answer.text)
        for note in answer.notes:
            say(f"{document.name}: {note}")
    return 0


def _wrong_answer(puzzle: Puzzle, mistake: str) -> Answer:
    from visualizer.model.mistakes import COMPARISONS

    return COMPARISONS[mistake].solve(puzzle)
