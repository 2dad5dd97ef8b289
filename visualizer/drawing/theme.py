"""The colours. White, gray and black mean the search's colours and nothing else; the accent means "now"."""

from colorsys import hls_to_rgb
from dataclasses import dataclass, replace
from functools import cache

from visualizer.i18n import Message
from visualizer.teaching.story import PLAIN_COLOURS, ColourWords

Colour = tuple[int, int, int]


def rgb(code: int) -> Colour:
    return code >> 16, code >> 8 & 255, code & 255


def mix(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


SHADES = 6
_GROUPS = tuple(map(rgb, (0xC77DFF, 0xFFC929, 0x22C7D6, 0xFF7EB6, 0x9BD92E, 0x8C9EFF, 0x4FE0A8, 0xFFB199)))


@dataclass(frozen=True, eq=False)
class Theme:
    label: Message
    background: Colour
    card: Colour
    stage: Colour
    ink: Colour
    muted: Colour
    line: Colour
    edge: Colour
    accent: Colour
    accent_ink: Colour  # the accent where it is text, or lies under text
    soft: Colour
    tree: Colour
    path: Colour
    wave: Colour  # the queue from afar, which must stand out between white and black
    fills: tuple[Colour, Colour, Colour]  # of a white, a gray and a black node
    inks: tuple[Colour, Colour, Colour]  # of the text on each
    outline: Colour
    wall: Colour
    palest_black: Colour  # where a wave of finished cells ends
    framed: bool = False  # whether cards and cells need an outline to be told from what they lie on
    dashes_now: bool = False  # whether the edge being examined is dashed, since the accent has no hue
    words: ColourWords = PLAIN_COLOURS
    groups: tuple[Colour, ...] = _GROUPS  # of regions, components and sides. Dark ink can be read on each

    @property
    def blacks(self) -> list[Colour]:
        """The shades of one wave of finished cells, from black itself."""
        return [mix(self.fills[2], self.palest_black, index / (SHADES - 1)) for index in range(SHADES)]

    def group_colour(self, index: int) -> Colour:
        return self.groups[index % len(self.groups)]


_INK, _WHITE, _BLACK = rgb(0x1B2230), rgb(0xFFFFFF), rgb(0x000000)

_LIGHT = Theme(
    label=Message("Light"),
    background=rgb(0xF3F1EC),
    card=_WHITE,
    stage=rgb(0xE4ECF2),
    ink=_INK,
    muted=rgb(0x596273),
    line=rgb(0xD3D6DC),
    edge=rgb(0x8A94A6),
    accent=rgb(0xD9480F),
    accent_ink=rgb(0xB93C0B),
    soft=rgb(0xFFE8D9),
    tree=rgb(0x1864AB),
    path=rgb(0x1E7A3C),
    wave=rgb(0x1E9BFF),
    fills=(_WHITE, rgb(0xA3A9B3), _INK),
    inks=(_INK, _INK, _WHITE),
    outline=_INK,
    wall=rgb(0xB5885F),
    palest_black=rgb(0x465268),
)

THEMES = {
    "light": _LIGHT,
    "dark": replace(
        _LIGHT,
        label=Message("Dark"),
        background=rgb(0x14181F),
        card=rgb(0x222936),
        stage=rgb(0x2E3849),
        ink=rgb(0xEEF1F5),
        muted=rgb(0xAEB7C6),
        line=rgb(0x485366),
        edge=rgb(0x7C889E),
        accent=rgb(0xFF8A4C),
        accent_ink=rgb(0xFF9C66),
        soft=rgb(0x4D3226),
        tree=rgb(0x6CB6FF),
        path=rgb(0x5FD68A),
        fills=(rgb(0xF4F6F9), rgb(0x929AA8), rgb(0x07090D)),
        outline=rgb(0xD5DAE3),
        wall=rgb(0x86603D),
        palest_black=rgb(0x27334A),
    ),
    "contrast": replace(
        _LIGHT,
        label=Message("High contrast"),
        background=_WHITE,
        stage=rgb(0xFFFBE6),
        ink=_BLACK,
        muted=rgb(0x222222),
        line=rgb(0x555555),
        edge=rgb(0x444444),
        accent=rgb(0xC40000),
        accent_ink=rgb(0xA80000),
        soft=rgb(0xFFE45C),
        tree=rgb(0x0033CC),
        path=rgb(0x006622),
        fills=(_WHITE, rgb(0xA0A0A0), _BLACK),
        inks=(_BLACK, _BLACK, _WHITE),
        outline=_BLACK,
        wall=rgb(0x96591E),
        palest_black=rgb(0x34405E),
        framed=True,
    ),
    "print": replace(
        _LIGHT,
        label=Message("Print"),
        background=_WHITE,
        stage=_WHITE,
        ink=_BLACK,
        muted=rgb(0x4D4D4D),
        line=rgb(0xB0B0B0),
        edge=rgb(0x8C8C8C),
        accent=_BLACK,
        accent_ink=_BLACK,
        soft=rgb(0xE4E4E4),
        tree=rgb(0x444444),
        path=rgb(0x5E5E5E),
        wave=rgb(0xA8A8A8),
        fills=(_WHITE, rgb(0xC8C8C8), rgb(0x1A1A1A)),
        inks=(_BLACK, _BLACK, _WHITE),
        outline=_BLACK,
        wall=rgb(0x808080),
        palest_black=rgb(0x585858),
        groups=(rgb(0xEEEEEE), rgb(0x969696)),
        dashes_now=True,
        framed=True,
    ),
    "classic": replace(
        _LIGHT,
        label=Message("Classic"),
        fills=(_WHITE, rgb(0xFFD43B), rgb(0x1C4FC2)),
        tree=rgb(0x5F2A9E),
        wave=rgb(0xFFB700),
        palest_black=rgb(0x0A1F5C),
        words=ColourWords(Message("white"), Message("yellow"), Message("blue")),
    ),
}

_FIRST_BUBBLES = (0xF2AE30, 0x4DABF7, 0x51CF94, 0xE296F5, 0xFF8F8F, 0x66D9E8, 0xC0E05A, 0xB3A4FF)


@cache
def bubble_colour(letter: str) -> Colour:
    """Return a colour light enough for a dark letter, which tells apart the colours that look alike."""
    index = ord(letter) - ord("a")
    if index < len(_FIRST_BUBBLES):
        return rgb(_FIRST_BUBBLES[index])
    red, green, blue = hls_to_rgb(index * 0.382 % 1, 0.72 + index % 2 * 0.08, 0.75)
    return round(red * 255), round(green * 255), round(blue * 255)
