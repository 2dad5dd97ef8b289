"""The settings file and the user's preferences. No fault in the file or its folder ever stops the program."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

import platformdirs

from visualizer import i18n
from visualizer.atomic import replacing
from visualizer.drawing.theme import THEMES
from visualizer.teaching.listing import CODE_LANGUAGES, PSEUDO

FORMAT = 1
TEXT_SIZES = (0.85, 1.0, 1.15, 1.3)
SMALLEST_WINDOW = 1024, 600
PANELS = "code", "table", "queue", "sentence"
_MOST_RECENT = 8

PRESENTING_ZOOM = 1.15
_LARGEST_ZOOM = 1.35
_SIDE_PANELS = frozenset({"code", "table"})


def settings_path() -> Path:
    folder = os.environ.get("BFSVIZ_CONFIG_DIR") or platformdirs.user_config_dir("bfsviz", appauthor=False)
    return Path(folder, "settings.json")


class Settings:
    """The user's preferences: those in the settings file, and those that last only as long as the window."""

    def __init__(self) -> None:
        self._stored: dict[str, Any] = {}  # with any keys of a later release, which are kept
        self._read()
        self.theme: str = self._one_of("theme", tuple(THEMES), "light")
        self.language: str = self._one_of("language", i18n.languages(), None) or i18n.system_language()
        self.code: str = self._one_of("code", CODE_LANGUAGES, PSEUDO)  # the language of the code panel
        self.text_size = float(self._one_of("text_size", TEXT_SIZES, 1))
        self.hidden_panels = {name for name in PANELS if name in self._listed("hidden_panels")}
        self.code_width: float | None = None  # once the user has set it
        self.table_choice = 0  # among the tables of a kind that has several
        self.presenting = False  # in full screen
        self.difficulty = "easy"  # of the last exercise

    def _read(self) -> None:
        with suppress(OSError, ValueError, RecursionError):
            stored = json.loads(settings_path().read_bytes())
            if isinstance(stored, dict):
                self._stored |= stored

    def remember(self, **values: object) -> None:
        """Change only these in the file, since another window may have changed others."""
        self._read()
        self._stored = {"format": FORMAT, **self._stored, **values}
        with suppress(OSError, ValueError):
            settings_path().parent.mkdir(parents=True, exist_ok=True)
            with replacing(settings_path()) as file:
                file.write(json.dumps(self._stored, indent=2).encode())

    def _one_of(self, key: str, choices: tuple[Any, ...], default: Any) -> Any:
        return self._stored[key] if self._stored.get(key) in choices else default

    def _listed(self, key: str) -> list[Any]:
        value = self._stored.get(key)
        return value if isinstance(value, list) else []

    @property
    def window_size(self) -> tuple[int, int]:
        match self._stored.get("window_size"):
            case [int(w), int(h)] if SMALLEST_WINDOW[0] <= w <= 8192 and SMALLEST_WINDOW[1] <= h <= 8192:
                return w, h
        return 1280, 720

    @property
    def recent(self) -> list[str]:
        self._read()
        return [path for path in self._listed("recent") if isinstance(path, str)]

    def add_recent(self, path: Path) -> None:
        if self.recent[:1] != [str(path)]:
            self.remember(recent=list(dict.fromkeys([str(path), *self.recent]))[:_MOST_RECENT])

    @property
    def zoom(self) -> float:
        """How much larger than usual everything is drawn."""
        zoom = self.text_size * PRESENTING_ZOOM if self.presenting else self.text_size
        return min(zoom, _LARGEST_ZOOM)

    def choose(self, key: str, value: object) -> None:
        """Set the attribute with that name, and remember it in the file."""
        setattr(self, key, value)
        self.remember(**{key: value})

    def set_language(self, code: str) -> None:
        i18n.set_language(code)
        self.choose("language", code)

    def step_text_size(self, by: int) -> None:
        index = TEXT_SIZES.index(self.text_size) + by
        if 0 <= index < len(TEXT_SIZES):
            self.choose("text_size", TEXT_SIZES[index])

    def toggle_panel(self, name: str) -> None:
        self._hide(self.hidden_panels ^ {name})

    @property
    def is_picture_only(self) -> bool:
        return self.hidden_panels == _SIDE_PANELS

    def toggle_picture_only(self) -> None:
        """Leave the picture, the queue and the sentence alone, or bring the panels back."""
        self._hide(set() if self.is_picture_only else set(_SIDE_PANELS))

    def _hide(self, panels: set[str]) -> None:
        self.hidden_panels = panels
        self.remember(hidden_panels=sorted(panels))

    def toggle_presenting(self) -> None:
        self.presenting = not self.presenting
