"""Key presses by name, such as "shift+right" or "ctrl+o"."""

import sys
from string import ascii_lowercase

import pygame

COMMAND = "Cmd" if sys.platform == "darwin" else "Ctrl"
# The "blank the screen" button of a presenter's remote sends one of these.
REMOTE_BUTTON = (".", "b")

_NAMES = {
    pygame.K_LEFT: "left",
    pygame.K_RIGHT: "right",
    pygame.K_UP: "up",
    pygame.K_DOWN: "down",
    pygame.K_PAGEUP: "pageup",
    pygame.K_PAGEDOWN: "pagedown",
    pygame.K_HOME: "home",
    pygame.K_END: "end",
    pygame.K_SPACE: "space",
    pygame.K_TAB: "tab",
    pygame.K_RETURN: "enter",
    pygame.K_KP_ENTER: "enter",
    pygame.K_ESCAPE: "escape",
    pygame.K_BACKSPACE: "backspace",
    pygame.K_DELETE: "delete",
    pygame.K_F1: "f1",
    pygame.K_F2: "f2",
    pygame.K_F5: "f5",
    pygame.K_F11: "f11",
    pygame.K_KP_PLUS: "+",
    pygame.K_KP_MINUS: "-",
    pygame.K_KP_0: "0",
}
_SIGNS = ("?", "+", "-", "[", "]", "0")
_SAME = {"shift+/": "?", "shift+=": "+", "=": "+", "ctrl+=": "ctrl++", "ctrl+shift+=": "ctrl++"}
_SAME |= {"ctrl+shift+z": "ctrl+y", "shift+f5": "f5"}

# Outside a text field, text input is off, or a Chinese input method would swallow the keys.
# SDL then tells only which key went down, not the sign that it types. These tables fill the gap.
_WITH_ALT_GR = {
    pygame.KSCAN_8: "[",  # German, Nordic, Portuguese, Turkish
    pygame.KSCAN_9: "]",
    pygame.KSCAN_5: "[",  # French, and German on a Mac
    pygame.KSCAN_6: "]",
    pygame.KSCAN_MINUS: "]",
    pygame.KSCAN_LEFTBRACKET: "[",  # Italian, Spanish, Swiss
    pygame.KSCAN_RIGHTBRACKET: "]",
    pygame.KSCAN_F: "[",  # Czech, Hungarian
    pygame.KSCAN_G: "]",
}
# The keys that type a question mark with Shift: where each is, and what it types alone.
_QUESTION_MARK_KEYS = {
    (pygame.KSCAN_MINUS, "ß"),  # German
    (pygame.KSCAN_MINUS, "'"),  # Italian, Portuguese, Spanish, Swiss
    (pygame.KSCAN_MINUS, "+"),  # Nordic
    (pygame.KSCAN_MINUS, "*"),  # Turkish
    (pygame.KSCAN_M, ","),  # French
    (pygame.KSCAN_7, "7"),  # Russian
}
# In another alphabet, such as the Russian one, a key is named by its place on a US keyboard.
_US_KEYS = {getattr(pygame, f"KSCAN_{letter.upper()}"): letter for letter in ascii_lowercase}
_US_KEYS |= {pygame.KSCAN_LEFTBRACKET: "[", pygame.KSCAN_RIGHTBRACKET: "]", pygame.KSCAN_PERIOD: "."}
_FIRST_NON_LATIN = "\u0370"

# What makes sense held down. Any other key acts once for each press.
REPEATING = {"left", "right", "up", "down", "pageup", "pagedown", "tab", "backspace", "delete"}
REPEATING |= {"[", "]", "+", "-", "z", "y"}


def chord(event: pygame.Event) -> str:
    modifiers = getattr(event, "mod", 0)
    alt_gr = modifiers & (pygame.KMOD_ALT | pygame.KMOD_MODE)
    # Windows reports AltGr as Ctrl and Alt.
    command = bool(modifiers & (pygame.KMOD_CTRL | pygame.KMOD_GUI) and not alt_gr)
    shift = bool(modifiers & pygame.KMOD_SHIFT)
    place = getattr(event, "scancode", 0)
    character = chr(event.key) if event.key <= sys.maxunicode else ""
    if not command:
        if alt_gr and place in _WITH_ALT_GR:
            return _WITH_ALT_GR[place]
        if shift and (place, character) in _QUESTION_MARK_KEYS:
            return "?"
        if getattr(event, "unicode", "") in _SIGNS:
            return str(event.unicode)
    name = _NAMES.get(event.key) or _latin_name(character, place)
    held = "ctrl+" * command + "shift+" * shift
    return _SAME.get(held + name, held + name)


def _latin_name(character: str, place: int) -> str:
    if character >= _FIRST_NON_LATIN:
        return _US_KEYS.get(place, "")
    return character if character.isascii() and character.isprintable() else ""


def repeats(name: str) -> bool:
    return name.removeprefix("ctrl+").removeprefix("shift+") in REPEATING
