"""`bfsviz` and `bfsviz FILE`: open the window."""

from argparse import Namespace

from visualizer.app import Launch, launch
from visualizer.app.lesson import is_lesson
from visualizer.app.puzzle_source import PuzzleSource
from visualizer.formats import STDIN, standard_input

from .reading import read_options


def run(args: Namespace) -> int:
    mistake = Launch(mistake=args.mistake).named_mistake
    names = args.file or ([mistake.example] if mistake else [])
    sources = [_source(name, args) for name in names]
    lesson = sources if is_lesson(sources) else []
    options = Launch(
        source=sources[0] if sources and not lesson else None,
        lesson=lesson,
        step=args.step or 0,
        play=args.play,
        speed=args.speed,
        mistake=args.mistake,
        size=args.size,
        theme=args.theme,
        code=args.code,
        language=args.lang,
    )
    launch(options)
    return 0


def _source(name: str, args: Namespace) -> PuzzleSource:
    name, data = (STDIN, standard_input()) if name == "-" else (name, None)
    return PuzzleSource(name, data, read_options(args), args.case or 1)
