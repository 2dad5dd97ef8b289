"""The commands and their options. Scripts rely on these spellings."""

import argparse
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from typing import Any

from visualizer import __version__, i18n
from visualizer.formats import all_formats
from visualizer.i18n import Message, languages, tr
from visualizer.limits import END, LARGEST_SEED, MOST_SHEETS
from visualizer.model.kind import kinds_with_exercises

# Spelt out, since importing their modules would slow `solve`. A test holds them equal.
ORDERS = ("ascending", "descending", "listed")
THEMES = ("light", "dark", "contrast", "print", "classic")
MISTAKES = ("stack", "late-mark", "no-mark", "row-parity", "pop-pairs", "cell-only", "depth-first")
MOVES = ("straight", "diagonal", "octile", "knight")
TASKS = ("path", "distances", "components", "bipartite")
CODE_LANGUAGES = ("pseudo", "python", "cpp")
JUDGED_KINDS = ("graph", "bubbles", "city", "maze")
STRIDES = ("step", "dequeue", "level")
DIFFICULTIES = ("easy", "medium", "hard")

_COMMANDS = {
    "list": ("printing.list_puzzles", Message("print the bundled puzzles")),
    "solve": ("printing.solve", Message("print the answer")),
    "trace": ("printing.trace", Message("print every event, one JSON object a line")),
    "code": ("printing.code", Message("print the whole program that solves that kind of puzzle")),
    "export": ("export.run", Message("write a picture, a GIF, slides, a web page, a worksheet or a table")),
    "exercises": ("export.exercises", Message("write numbered worksheets for a class, and their keys")),
    "watch": ("watch.run", Message("step through the search of your own program")),
    "check": ("check.run", Message("check your own program")),
}

_WORDS = (
    Message("usage: "),
    Message("positional arguments"),
    Message("options"),
    Message("show this help message and exit"),
    Message("%(prog)s: error: %(message)s\n"),
    Message("argument %(argument_name)s: %(message)s"),
    Message("the following arguments are required: %s"),
    Message("unrecognized arguments: %s"),
    Message("expected one argument"),
    Message("invalid choice: %(value)r (choose from %(choices)s)"),
)

_LARGEST_SIDE = 8192
_SMALLEST_SIDE = 200
_MOST_DIGITS = 17
_ABSURDLY_LARGE = 1e12


def parse(argv: Sequence[str]) -> tuple[str, Namespace]:
    """Set the language, and return the name of the command's function with its arguments."""
    words = list(argv)
    i18n.set_language(_language(words))
    if i18n.language() != i18n.ENGLISH:
        translate_argparse()
    command = words[0] if words and words[0] in _COMMANDS else None
    if command is None:
        return "window.run", _parse(_window_parser(), words)
    function, description = _COMMANDS[command]
    parser = ArgumentParser(prog=f"bfsviz {command}", description=str(description), allow_abbrev=False)
    if command == "check":
        _add_check(parser)
    elif command == "watch":
        _add_watch(parser)
    elif command == "exercises":
        _add_exercises(parser)
    elif command != "list":
        _add_file(parser)
    if command in ("solve", "trace"):
        _add_mistake(parser)
    if command in ("solve", "check", "watch"):
        parser.add_argument("--json", action="store_true", help=tr("print JSON, one object a line"))
    if command in ("check", "watch"):
        parser.add_argument(
            "--python", metavar="PATH", help=tr("run it with this Python, which has its packages")
        )
    if command == "code":
        _add_code(parser, default="python")
    if command == "export":
        _add_export(parser)
        _add_code(parser)
    _add_language(parser)
    return function, _parse(parser, words[1:])


def _parse(parser: ArgumentParser, words: list[str]) -> Namespace:
    # Left to itself, argparse cuts off seven characters, which is the length of the English word.
    parser.usage = parser.format_usage().removeprefix(tr("usage: "))
    return parser.parse_intermixed_args(words)


def _language(words: list[str]) -> str:
    """Find the language ahead of parsing, so that the help and the parser's errors are in it too."""
    for word, following in zip(words, [*words[1:], ""], strict=False):
        option, _, value = word.partition("=")
        if option == "--lang" and (value or following) in i18n.languages():
            return value or following
    return i18n.system_language()


def _window_parser() -> ArgumentParser:
    commands = "\n".join(f"  bfsviz {name:11}{text}" for name, (_, text) in _COMMANDS.items())
    parser = ArgumentParser(
        prog="bfsviz",
        description=tr("Step through breadth-first search. With no FILE, the window opens on the gallery.")
        + "\n"
        + tr("Several files, or a folder, open as a lesson."),
        epilog=tr("other commands, each with its own --help:") + "\n" + commands,
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument(
        "--version", action="version", version=f"bfsviz {__version__}", help=tr("print the version")
    )
    _add_file(parser, nargs="*")
    _add_picture(parser)
    _add_code(parser)
    parser.add_argument("--play", action="store_true", help=tr("start playing"))
    _add_mistake(parser)
    _add_language(parser)
    return parser


def _add_file(parser: ArgumentParser, **how: Any) -> None:
    parser.add_argument(
        "file", metavar="FILE", help=tr("a file, a bundled puzzle, or - for standard input"), **how
    )
    add = parser.add_argument_group(tr("reading the file")).add_argument
    add("--format", choices=all_formats(), metavar="NAME", help=", ".join(all_formats()))
    add("--encoding", metavar="NAME", help=tr("such as utf-8, gbk or windows-1252"))
    add("--directed", action="store_const", const=True, help=tr("every edge goes one way"))
    add(
        "--undirected",
        dest="directed",
        action="store_const",
        const=False,
        help=tr("every edge goes both ways"),
    )
    add("--wall", metavar="CHARS", help=tr("in a grid: the walls; every other character is floor"))
    add("--start-on", metavar="CHARS", help=tr("in a grid: every cell with one of these is a start"))
    add("--goal-on", metavar="CHARS", help=tr("in a grid: the goal is the nearest cell with one of these"))
    add("--start", metavar="NODE", help=tr("a vertex, or a cell as row,col"))
    add("--goal", metavar="NODE", help=tr("a vertex, or a cell as row,col"))
    add("--order", choices=ORDERS, help=tr("the order in which a graph's neighbours are examined"))
    add("--diagonal", action="store_true", help=tr("eight neighbours in a maze"))
    add("--case", type=_parse_case, metavar="N", help=tr("one case of a file that holds several, from 1"))
    _add_search(parser)


def _add_search(parser: ArgumentParser) -> None:
    add = parser.add_argument_group(tr("choosing the search")).add_argument
    add("--add-start", action="append", metavar="NODE", help=tr("one more start; it can be repeated"))
    add("--moves", choices=MOVES, help=tr("a maze's neighbours; octile is eight that cut no corner"))
    add("--stop-at-goal", action="store_const", const=True, help=tr("end a graph's search at its goal"))
    add("--task", choices=TASKS, help=tr("what is asked"))


def _add_picture(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--step", type=_parse_step, metavar="N", help=tr("the step to show; “end” is the last"))
    add("--speed", type=_parse_positive, metavar="N", help=tr("steps a second"))
    add("--size", type=_parse_size, metavar="WxH", help=tr("in pixels, such as 1280x720"))
    add("--theme", choices=THEMES, help=tr("the colours"))


def _add_code(parser: ArgumentParser, default: str | None = None) -> None:
    parser.add_argument(
        "--code", choices=CODE_LANGUAGES, default=default, help=tr("the language of the code")
    )


def _add_export(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "-o",
        "--output",
        required=True,
        metavar="OUT",
        help=tr("a .png, .svg, .gif, .pdf, .html or .csv file"),
    )
    add("--steps", type=_parse_steps, metavar="A:B", help=tr("the steps to export"))
    add("--worksheet", action="store_true", help=tr("with a .pdf: an exercise and its answer key"))
    add("--key", metavar="KEY.pdf", help=tr("the file for the answer key, instead of OUT-key.pdf"))
    _add_force(parser)
    add("--every", choices=STRIDES, help=tr("the stride of slides, a GIF, a web page or a table"))
    add("--figure", action="store_const", const=True, help=tr("the picture alone, cropped"))
    add(
        "--series",
        action="store_const",
        const=True,
        help=tr("with --figure: a panel for each step, on one page"),
    )
    _add_picture(parser)
    _add_mistake(parser)


def _add_exercises(parser: ArgumentParser) -> None:
    add, kinds = parser.add_argument, kinds_with_exercises()
    add("-o", "--output", required=True, metavar="OUT.pdf", help=tr("the students' sheets"))
    add("--key", metavar="KEY.pdf", help=tr("the file for the answer key, instead of OUT-key.pdf"))
    _add_force(parser)
    add("--practice", action="store_true", help=tr("print on each sheet how to open its puzzle and solution"))
    add("--kind", choices=kinds, default=kinds[0], help=tr("the kind of puzzle"))
    add("--difficulty", choices=DIFFICULTIES, default="medium", help=tr("how much work a sheet is"))
    add("--count", type=_parse_sheet_count, default=30, metavar="N", help=tr("how many sheets"))
    add("--seed", type=_parse_seed, metavar="N", help=tr("the same seed gives the same sheets"))
    add("--theme", choices=THEMES, help=tr("the colours"))


def _add_watch(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("program", metavar="PROGRAM", help=tr("a .py, a .c or a .cpp file, which is run once"))
    add(
        "input",
        nargs="?",
        metavar="INPUT",
        help=tr("a file with its standard input or a site's example, or - to pass yours on"),
    )
    add("--call", metavar="CALL", help=tr('a call to make after loading it, such as "bfs(graph, 1)"'))
    add("--against", metavar="OTHER", help=tr("a reference solution to show beside it, on the same input"))
    _add_picture(parser)


def _add_check(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("code", nargs="?", metavar="CODE.py", help=tr("a Python file with a breadth-first search of a graph"))
    _add_file(parser, nargs="?")
    add("--run", metavar="COMMAND", help=tr("check a whole program through its input and output"))
    add("--kind", choices=JUDGED_KINDS, help=tr("the puzzle that the program solves"))
    add("--against", metavar="OTHER", help=tr("a reference solution: a .py, .c or .cpp file, or a command"))
    add("--sample", metavar="FILE", help=tr("with --against: an input of the problem, which is varied"))
    add("--show", action="store_true", help=tr("open the failing input in the window"))
    add("--save", metavar="FILE", help=tr("keep the failing input"))
    _add_force(parser)
    add(
        "--time-limit", type=_parse_positive, default=5.0, metavar="SECONDS", help=tr("the time for each run")
    )


def _add_force(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--force", action="store_true", help=tr("replace a file that would otherwise be refused")
    )


def _add_mistake(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--mistake", choices=MISTAKES, help=tr("run a classic wrong search, or depth-first search")
    )


def _add_language(parser: ArgumentParser) -> None:
    parser.add_argument("--lang", type=_parse_language, help=tr("the language, such as en or zh"))


def translate_argparse() -> None:
    """Translate argparse's own words. It looks them up through `_`, and Python ships no translations."""
    known = {word.template: word for word in _WORDS}
    vars(argparse)["_"] = lambda text: str(known[text]) if text in known else text


def _whole(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) <= _MOST_DIGITS else None


def _parse_case(text: str) -> int:
    if number := _whole(text):
        return number
    raise ArgumentTypeError(tr("“{text}” is not a case. Count from 1.", text=text))


def _within(text: str, least: int, most: int) -> int:
    number = _whole(text)
    if number is None or not least <= number <= most:
        raise ArgumentTypeError(tr("Type a whole number from {least:,} to {most:,}.", least=least, most=most))
    return number


def _parse_sheet_count(text: str) -> int:
    return _within(text, 1, MOST_SHEETS)


def _parse_seed(text: str) -> int:
    return _within(text, 0, LARGEST_SEED)


def _parse_step(text: str) -> int:
    number = END if text.lower() == "end" else _whole(text)
    if number is None:
        raise ArgumentTypeError(tr("“{text}” is not a step. Give a number from 0, or “end”.", text=text))
    return number


def _parse_steps(text: str) -> tuple[int, int]:
    first, colon, last = text.partition(":")
    span = _parse_step(first or "0"), _parse_step(last or "end")
    if not colon or span[0] > span[1]:
        raise ArgumentTypeError(tr("“{text}” is not a range of steps. Write it like 10:24.", text=text))
    return span


def _parse_size(text: str) -> tuple[int, int]:
    width, _, height = text.lower().replace("×", "x").partition("x")
    sides = _whole(width) or 0, _whole(height) or 0
    if min(sides) < _SMALLEST_SIDE or max(sides) > _LARGEST_SIDE:
        raise ArgumentTypeError(
            tr(
                "“{text}” is not a size. Write it like 1280x720, with each side from {least} to {most}.",
                text=text,
                least=_SMALLEST_SIDE,
                most=_LARGEST_SIDE,
            )
        )
    return sides


def _parse_language(text: str) -> str:
    if text not in languages():
        raise ArgumentTypeError(
            tr(
                "there is no language “{text}”. Choose one of {known}.",
                text=text,
                known=", ".join(languages()),
            )
        )
    return text


def _parse_positive(text: str) -> float:
    try:
        if 0 < float(text) < _ABSURDLY_LARGE:
            return float(text)
    except ValueError:
        pass
    raise ArgumentTypeError(tr("“{text}” is not a number above 0.", text=text))
