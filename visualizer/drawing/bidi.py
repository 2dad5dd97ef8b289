"""Hebrew and Arabic, which are written from right to left, in lines that are drawn from the left."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Any

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_VOWELS_AND_LETTER = re.compile("([\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u065f\u0670]+)(.)")
_ARROWS = "→←↔"
_BETWEEN_NAMES = re.compile(rf"(?=[,.:;!?] |[，。、：；]| [–=] | ?[{_ARROWS}])")
_MIRRORED = str.maketrans("()[]{}<>«»", ")(][}{><»«")
_LEFT_TO_RIGHT_MARK = "\N{LEFT-TO-RIGHT MARK}"


def with_direction(text: str) -> str:
    """The text with the invisible marks that tell a browser, or `display_order`, which way it runs.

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
    """The characters as they stand from left to right, with Arabic letters in their joined forms."""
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
    """Text in display order, for a shaper, which puts each vowel sign on the letter that comes before it."""
    return _VOWELS_AND_LETTER.sub(lambda match: match[0][::-1], text)


@cache
def _reshaper() -> Any:
    from arabic_reshaper import ArabicReshaper

    # The font has a letter's isolated form only under its ordinary code.
    return ArabicReshaper({"delete_harakat": False, "use_unshaped_instead_of_isolated": True})
