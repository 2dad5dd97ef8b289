"""Renders text in any script, from fonts that are the same on every machine. Sizes here are in pixels."""

import io
import math
import re
import threading
import unicodedata
from functools import cache, lru_cache
from itertools import groupby
from typing import Any, Literal

import noto_cjk_sans_otc
import pygame
import pygame.freetype
import pymupdf_fonts

from visualizer.errors import printable

from .theme import Colour

Style = Literal["regular", "bold", "mono", "mono bold"]

FACES = {"regular": "figo", "bold": "figbo", "mono": "fimo", "mono bold": "fimbo"}
CHINESE = "chinese"
_RARE_FACES = "math", "notos", "symbol2"  # for mathematics, letters such as ᵣ, and pictures such as ♞
SIMPLIFIED_CHINESE_INDEX = 2  # of the faces in the Noto collection
BASELINE = 0.35  # below the middle of a capital, as a share of the size
_LONGEST_LINE = 400

# Chinese breaks after any character, but a line never begins with closing punctuation or ends with opening.
_WIDE = "\u2e80-\u9fff\uac00-\ud7af\uff00-\uffef"
_WORD = rf"(?:\bd = )?[^ {_WIDE}]+"  # "d = 2" stays on one line
_PIECES = re.compile(rf"[（“]*(?:[{_WIDE}]|{_WORD})[，。、；：！？）”…]* *| +")


_unpacking = threading.Lock()
_unpacked = cache(pymupdf_fonts.myfont)

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_VOWELS_AND_LETTER = re.compile("([\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u065f\u0670]+)(.)")
_ARROWS = "→←↔"
_BETWEEN_NAMES = re.compile(rf"(?=[,.:;!?] |[，。、：；]| [–=] | ?[{_ARROWS}])")
_MIRRORED = str.maketrans("()[]{}<>«»", ")(][}{><»«")
_LEFT_TO_RIGHT_MARK = "\N{LEFT-TO-RIGHT MARK}"


def font_bytes(face: str) -> bytes:
    with _unpacking:
        return bytes(_unpacked(face))


def preload() -> None:
    """Unpack the fonts on another core while the program goes on starting."""
    threading.Thread(target=lambda: list(map(font_bytes, FACES.values())), daemon=True).start()


@cache
def _outlines(face: str) -> pygame.freetype.Font:
    pygame.freetype.init()
    if face == CHINESE:
        return pygame.freetype.Font(str(noto_cjk_sans_otc.FONT_PATH), font_index=SIMPLIFIED_CHINESE_INDEX)
    return pygame.freetype.Font(io.BytesIO(font_bytes(face)))


@lru_cache(maxsize=96)
def _shaper(face: str, size: int) -> pygame.font.Font:
    """Return a `pygame.font` font. It kerns, unlike `freetype`, but cannot pick a face from a collection."""
    pygame.font.init()
    return pygame.font.Font(io.BytesIO(font_bytes(face)), size)


@lru_cache(maxsize=20_000)
def face_of(char: str, face: str) -> str:
    """Return that face if it has the character, or else the first other that does."""
    choices = (face, FACES["regular"], CHINESE, *_RARE_FACES)
    return next((choice for choice in choices if _outlines(choice).get_metrics(char, size=12)[0]), face)


def _runs(text: str, style: Style) -> list[tuple[str, str]]:
    text, face = printable(text[:_LONGEST_LINE]), FACES[style]
    if text.isascii():
        return [(face, text)]
    runs = groupby(with_vowels_after(display_order(text)), lambda char: face_of(char, face))
    return [(key, "".join(chars)) for key, chars in runs]


def _run_width(face: str, run: str, size: int) -> int:
    if face == CHINESE:
        return round(sum(glyph[4] for glyph in _outlines(face).get_metrics(run, size=size) if glyph))
    return _shaper(face, size).size(run)[0]


@lru_cache(maxsize=8192)
def width(text: str, size: int, style: Style) -> int:
    return sum(_run_width(face, run, size) for face, run in _runs(text, style))


def _set(
    text: str, size: int, style: Style, colour: Colour, room: float | None
) -> tuple[pygame.Surface, int]:
    pixels = max(1, size)
    image, baseline = _render(
        text if room is None else elide(text, pixels, style, math.ceil(room)), pixels, style, colour
    )
    return image, baseline - round(pixels * BASELINE)


# Many labels are kept, but few sentences, which are large and seldom come again.
_label, _sentence = lru_cache(maxsize=3000)(_set), lru_cache(maxsize=120)(_set)


def render(
    text: str, size: int, style: Style, colour: Colour, room: float | None
) -> tuple[pygame.Surface, int]:
    """Render the text, cut short to fit the room. Also return how far down the middle of a capital is."""
    return (_label if len(text) < 12 else _sentence)(text, size, style, colour, room)


def _render(text: str, size: int, style: Style, colour: Colour) -> tuple[pygame.Surface, int]:
    """Render the text. Also return how far down in it the baseline is."""
    runs = [(face, run, w) for face, run in _runs(text, style) if (w := _run_width(face, run, size))]
    if len(runs) == 1 and runs[0][0] != CHINESE:
        font = _shaper(runs[0][0], size)
        return font.render(runs[0][1], True, colour), font.get_ascent()
    baseline, x = round(size * 1.1), 0
    line = pygame.Surface((width(text, size, style), round(size * 1.5)), pygame.SRCALPHA)
    for face, run, run_width in runs:
        if face == CHINESE:
            piece, bounds = _outlines(face).render(run, colour, size=size)
            # The collection has no bold face, and freetype's own would widen the text.
            for nudge in range(2 if "bold" in style else 1):
                line.blit(piece, (x + bounds.x + nudge, baseline - bounds.y))
        else:
            font = _shaper(face, size)
            line.blit(font.render(run, True, colour), (x, baseline - font.get_ascent()))
        x += run_width
    return line, baseline


def _longest_fit(text: str, size: int, style: Style, room: int, tail: str = "") -> int:
    low, high = 0, min(len(text), _LONGEST_LINE - 1)
    while low < high:
        middle = (low + high + 1) // 2
        fits = width(text[:middle] + tail, size, style) <= room
        low, high = (middle, high) if fits else (low, middle - 1)
    return low


@lru_cache(maxsize=2048)
def elide(text: str, size: int, style: Style, room: int) -> str:
    if width(text, size, style) <= room:
        return text
    kept = _longest_fit(text, size, style, room, "…")
    return text[:kept].rstrip() + "…" if kept else ""


@lru_cache(maxsize=512)
def wrap(text: str, size: int, style: Style, room: int) -> tuple[str, ...]:
    lines = []
    for paragraph in text[: 10 * _LONGEST_LINE].split("\n"):
        if width(paragraph, size, style) <= room:
            lines.append(paragraph)
            continue
        line = ""
        for piece in _PIECES.findall(paragraph):
            if line and width((line + piece).rstrip(), size, style) > room:
                lines.append(line.rstrip())
                line = ""
            line += piece
            while len(line) > 1 and width(line.rstrip(), size, style) > room:
                cut = max(1, _longest_fit(line, size, style, room))
                lines.append(line[:cut])
                line = line[cut:]
        lines.append(line.rstrip())
    return tuple(lines)


def with_direction(text: str) -> str:
    """Return the text with the invisible marks that tell a browser, or `display_order`, which way it runs.

    A line that is all Hebrew or Arabic runs from the right. In any other only each name does,
    so that the path “a → b” and the list “a, b” keep their order whatever the names are.
    """
    if not _RIGHT_TO_LEFT.search(text):
        return text
    if any(char in _ARROWS or unicodedata.bidirectional(char) == "L" for char in text):
        return _LEFT_TO_RIGHT_MARK + _BETWEEN_NAMES.sub(_LEFT_TO_RIGHT_MARK, text)
    return f"\N{RIGHT-TO-LEFT EMBEDDING}{text}\N{POP DIRECTIONAL FORMATTING}"


@lru_cache(maxsize=2048)
def display_order(text: str) -> str:
    """Return the characters as they stand from left to right, with Arabic letters in their joined forms."""
    if not _RIGHT_TO_LEFT.search(text):
        return text
    from fpdf.bidi import BidiParagraph  # imported on use, so that the window opens sooner
    from fpdf.enums import TextDirection

    paragraph = BidiParagraph(with_direction(_reshaper().reshape(text)), TextDirection.LTR)
    return "".join(
        char.character.translate(_MIRRORED) if char.embedding_level % 2 else char.character
        for char in paragraph.get_reordered_characters()
        if unicodedata.category(char.character) != "Cf"
    )


def with_vowels_after(text: str) -> str:
    """Reorder displayed text for a shaper, which puts each vowel sign on the letter that comes before it."""
    return _VOWELS_AND_LETTER.sub(lambda match: match[0][::-1], text)


@cache
def _reshaper() -> Any:
    from arabic_reshaper import ArabicReshaper

    # The font has a letter's isolated form only under its ordinary code.
    return ArabicReshaper({"delete_harakat": False, "use_unshaped_instead_of_isolated": True})
