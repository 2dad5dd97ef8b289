"""`bfsviz watch PROGRAM [INPUT]`: step through the search of a student's own program."""

import json
from argparse import Namespace
from pathlib import Path

from visualizer.checking.watching.run import Request, watch
from visualizer.formats import standard_input


def run(args: Namespace) -> int:
    stdin = standard_input() if args.input == "-" else args.input and Path(args.input)
    watched = watch(Request(Path(args.program), stdin, args.call))
    print(json.dumps(watched.as_json(), ensure_ascii=False))
    return int(bool(watched.error or watched.findings))
