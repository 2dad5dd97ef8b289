from itertools import combinations, product
from string import ascii_lowercase

import pytest

from visualizer.cli import arguments
from visualizer.drawing.theme import THEMES, bubble_colour


def luminance(colour):
    """As WCAG 2 defines it."""
    linear = [c / 255 / 12.92 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(one, other):
    dark, light = sorted([luminance(one), luminance(other)])
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_all_text_has_a_contrast_of_4_5(theme):
    pairs = [
        *product(
            [theme.ink, theme.muted, theme.accent_ink],
            [theme.background, theme.card, theme.stage, theme.soft],
        ),
        *product([theme.card], [theme.ink, theme.muted, theme.accent_ink, theme.tree, theme.path]),
        *zip(theme.inks, theme.fills, strict=True),
        (theme.inks[2], theme.palest_black),
        *product([theme.inks[0]], map(bubble_colour, ascii_lowercase)),
    ]
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_the_three_colours_differ_without_their_hue(theme):
    assert min(contrast(*pair) for pair in combinations(theme.fills, 2)) > 1.4


def test_the_command_offers_every_theme():
    assert tuple(THEMES) == arguments.THEMES
