"""Parses the values of options, such as sizes and ranges of steps."""

from argparse import ArgumentTypeError

from visualizer.i18n import languages, tr
from visualizer.limits import END, LARGEST_SEED, MOST_SHEETS

_LARGEST_SIDE = 8192
_SMALLEST_SIDE = 200
_MOST_DIGITS = 17
_ABSURDLY_LARGE = 1e12


def _whole(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) <= _MOST_DIGITS else None


def case(text: str) -> int:
    if number := _whole(text):
        return number
    raise ArgumentTypeError(tr("“{text}” is not a case. Count from 1.", text=text))


def _within(text: str, least: int, most: int) -> int:
    number = _whole(text)
    if number is None or not least <= number <= most:
        raise ArgumentTypeError(tr("Type a whole number from {least:,} to {most:,}.", least=least, most=most))
    return number


def sheet_count(text: str) -> int:
    return _within(text, 1, MOST_SHEETS)


def seed(text: str) -> int:
    return _within(text, 0, LARGEST_SEED)


def step(text: str) -> int:
    number = END if text.lower() == "end" else _whole(text)
    if number is None:
        raise ArgumentTypeError(tr("“{text}” is not a step. Give a number from 0, or “end”.", text=text))
    return number


def steps(text: str) -> tuple[int, int]:
    first, colon, last = text.partition(":")
    span = step(first or "0"), step(last or "end")
    if not colon or span[0] > span[1]:
        raise ArgumentTypeError(tr("“{text}” is not a range of steps. Write it like 10:24.", text=text))
    return span


def size(text: str) -> tuple[int, int]:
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


def language(text: str) -> str:
    if text not in languages():
        raise ArgumentTypeError(
            tr(
                "there is no language “{text}”. Choose one of {known}.",
                text=text,
                known=", ".join(languages()),
            )
        )
    return text


def positive(text: str) -> float:
    try:
        if 0 < float(text) < _ABSURDLY_LARGE:
            return float(text)
    except ValueError:
        pass
    raise ArgumentTypeError(tr("“{text}” is not a number above 0.", text=text))
