"""How the user wants the window to look. What should outlast the run goes to the settings."""

from visualizer import i18n
from visualizer.drawing.theme import THEMES, Theme

from .settings import TEXT_SIZES, Settings

PRESENTING_ZOOM = 1.15
_LARGEST_ZOOM = 1.35
_SIDE_PANELS = frozenset({"code", "table"})


class Preferences:
    def __init__(
        self, settings: Settings, theme_name: str | None = None, code_language: str | None = None
    ) -> None:
        self.settings = settings
        self.theme_name = theme_name or settings.theme
        self.code_language = code_language or settings.code_language
        self.code_width: float | None = None  # once the user has set it
        self.text_size = settings.text_size
        self.hidden_panels = settings.hidden_panels
        self.table_choice = 0  # among the tables of a kind that has several
        self.presenting = False  # in full screen
        self.difficulty = "easy"  # of the last exercise

    @property
    def theme(self) -> Theme:
        return THEMES[self.theme_name]

    @property
    def zoom(self) -> float:
        """How much larger than usual everything is drawn."""
        zoom = self.text_size * PRESENTING_ZOOM if self.presenting else self.text_size
        return min(zoom, _LARGEST_ZOOM)

    def set_theme(self, name: str) -> None:
        self.theme_name = name
        self.settings.remember(theme=name)

    def set_language(self, code: str) -> None:
        i18n.set_language(code)
        self.settings.remember(language=code)

    def set_code_language(self, language: str) -> None:
        self.code_language = language
        self.settings.remember(code=language)

    def set_text_size(self, size: float) -> None:
        self.text_size = size
        self.settings.remember(text_size=size)

    def step_text_size(self, by: int) -> None:
        index = TEXT_SIZES.index(self.text_size) + by
        if 0 <= index < len(TEXT_SIZES):
            self.set_text_size(TEXT_SIZES[index])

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
        self.settings.remember(hidden_panels=sorted(panels))

    def toggle_presenting(self) -> None:
        self.presenting = not self.presenting
