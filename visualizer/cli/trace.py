"""`bfsviz trace`: print every event as it is yielded."""

import json
import sys
from argparse import Namespace

from visualizer.model.trace import trace_rows

from .reading import load, wrong_events


def run(args: Namespace) -> int:
    _, puzzle = load(args)
    events = wrong_events(puzzle, args.mistake) if args.mistake else puzzle.events()
    encode = json.JSONEncoder(ensure_ascii=False).encode
    sys.stdout.writelines(encode(event) + "\n" for event in trace_rows(puzzle, events))
    return 0
