"""Hebrew and Arabic run from right to left in every picture."""

import unicodedata

import numpy as np
import pygame
import pytest
from pypdf import PdfReader

from visualizer.cli import main
from visualizer.drawing import fonts
from visualizer.drawing.fonts import display_order, with_vowels_after

ALEF, BET, GIMEL, DALET = "אבגד"
BEH, ARABIC_ALEF = "\N{ARABIC LETTER BEH}", "\N{ARABIC LETTER ALEF}"


@pytest.mark.parametrize(
    ("written", "from_the_left"),
    [
        ("AB CD", "DC BA"),
        ("AB (C 12)!", "!(12 C) BA"),
        ("AB, CD", "DC ,BA"),
        ("AB turns gray.", "BA turns gray."),
        ("AB → CD", "BA → DC"),
        ("queue: AB, CD, 12", "queue: BA, DC, 12"),
        ("x is AB. CD is y", "x is BA. DC is y"),
    ],
)
def test_names_run_from_the_right_and_lists_of_them_from_the_left(written, from_the_left):
    as_hebrew = str.maketrans("ABCD", ALEF + BET + GIMEL + DALET)
    assert display_order(written.translate(as_hebrew)) == from_the_left.translate(as_hebrew)


def test_arabic_letters_are_joined():
    assert list(map(unicodedata.name, display_order(BEH + ARABIC_ALEF + BEH))) == [
        "ARABIC LETTER BEH",
        "ARABIC LETTER ALEF FINAL FORM",
        "ARABIC LETTER BEH INITIAL FORM",
    ]


def test_a_vowel_sign_stays_on_its_letter():
    qamats = "\N{HEBREW POINT QAMATS}"
    assert with_vowels_after(display_order(ALEF + qamats + BET)) == BET + ALEF + qamats


@pytest.mark.parametrize(("tall", "short"), [("\N{HEBREW LETTER LAMED}", BET), (ARABIC_ALEF, BEH)])
def test_the_first_letter_is_drawn_at_the_right(tall, short):
    image, _ = fonts.render(tall + short * 3, 40, "regular", (0, 0, 0), None)
    xs, ys = np.nonzero(pygame.surfarray.array_alpha(image))
    assert xs[ys.argmin()] > 0.7 * image.width


def test_exports_keep_the_order_of_a_path(tmp_path):
    graph = tmp_path / "graph.txt"
    graph.write_text(f"{ALEF}{BET} {GIMEL}{DALET}", "utf-8")
    for name in ("a.svg", "a.pdf"):
        assert main(["export", str(graph), "--goal", GIMEL + DALET, "-o", str(tmp_path / name)]) == 0
    assert f"{ALEF}{BET}\N{LEFT-TO-RIGHT MARK}" in (tmp_path / "a.svg").read_text("utf-8")
    drawn = PdfReader(tmp_path / "a.pdf").pages[-1].extract_text(extraction_mode="layout")
    assert f"{BET}{ALEF}→{DALET}{GIMEL}" in drawn.replace(" ", "")
