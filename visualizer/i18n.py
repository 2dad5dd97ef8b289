"""Translation. The English text is its own key, and each other language is one file in assets."""

import os
import sys
from collections.abc import Mapping
from functools import cache

ENGLISH = "en"

# A puzzle's title or note: one text, or one for each language.
Localized = str | Mapping[str, str]

_language = ENGLISH


def tr(template: str, /, **values: object) -> str:
    """Return the template in the current language, with its {fields} filled in."""
    return _catalogue(_language).get(template, template).format(**values)


class Message:
    """A text that is translated only when it is shown, so that it follows a change of language."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return tr(self.template, **self.values)

    def __repr__(self) -> str:
        return f"Message({str(self)!r})"


def plural(n: int, one: str, many: str, /, **values: object) -> Message:
    """Return the wording that suits a count, which both templates know as {n}."""
    return Message(one if n == 1 else many, n=n, **values)


class Listing:
    """Items as "a, b and c", cut short after a few. Like a Message, it is worded when shown."""

    def __init__(self, items: list[str], total: int | None = None, most: int = 4) -> None:
        self.items = items[:most]
        self.left_out = (len(items) if total is None else total) - len(self.items)

    def __str__(self) -> str:
        if self.left_out and self.items and self.items[-1].isdecimal():  # "6 and 2 more" would mislead
            total = len(self.items) + self.left_out
            return tr("{first}, … ({n:,} in all)", first=tr(", ").join(self.items), n=total)
        items = [*self.items, tr("{n:,} more", n=self.left_out)] if self.left_out else self.items
        if len(items) < 2:
            return "".join(items)
        return tr("{first} and {last}", first=tr(", ").join(items[:-1]), last=items[-1])


def localize(text: Localized) -> str:
    """Return a puzzle's own text in the current language, or as near as it comes."""
    if isinstance(text, str):
        return text
    if _language in text:
        return text[_language]
    fallback = text.get(ENGLISH) or next(iter(text.values()), "")
    # The catalogue may know a bundled puzzle's text, so a new language needs no edit to the puzzles.
    return _catalogue(_language).get(fallback, fallback)


def language() -> str:
    return _language


def set_language(code: str) -> None:
    global _language
    _language = code


@cache
def languages() -> tuple[str, ...]:
    from visualizer.resources import bundled

    return (ENGLISH, *sorted(path.stem for path in bundled("assets", "translations").glob("*.json")))


def language_name(code: str) -> str:
    """Return what a language calls itself, which is its translation of the word "English"."""
    return _catalogue(code).get("English", "English")


def system_language() -> str:
    """Return the user's language if there is a translation for it, else English."""
    variables = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANGUAGE", "LANG"))
    code = (next(filter(None, variables), "") or _desktop_locale())[:2].lower()
    return code if code.isalpha() and code != ENGLISH and code in languages() else ENGLISH


def _desktop_locale() -> str:
    """Return the locale on Windows and macOS, which keep it outside the environment."""
    if sys.platform == "win32":
        import ctypes
        import locale

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    if sys.platform == "darwin":
        import plistlib

        try:
            with open(os.path.expanduser("~/Library/Preferences/.GlobalPreferences.plist"), "rb") as file:
                return str(plistlib.load(file)["AppleLanguages"][0])
        except (OSError, ValueError, LookupError):
            return ""
    return ""


@cache
def _catalogue(code: str) -> dict[str, str]:
    if code == ENGLISH:
        return {}
    import json

    from visualizer.resources import bundled

    return dict(json.loads(bundled("assets", "translations", f"{code}.json").read_text("utf-8")))
