"""The window: its loop, input, screens and widgets."""

from visualizer.collecting import without_collecting
from visualizer.drawing import fonts

from .start import Launch

__all__ = ["Launch", "launch"]


def launch(wish: Launch) -> None:
    """Open the window, and return when it is closed."""
    fonts.preload()
    with without_collecting():
        from .window import run  # here, so that its imports overlap with the fonts

    run(wish)
