"""The window: its loop, input, screens and widgets."""

from visualizer.checking.watching.collecting import without_collecting
from visualizer.drawing import fonts

from .start import Launch

__all__ = ["Launch", "launch"]


def launch(wish: Launch) -> None:
    """Open the window, and return when it is closed."""
    fonts.preload()
    with without_collecting():  # importing makes many objects, and no garbage
        from .window import run  # here, so that its imports overlap with the fonts

    run(wish)
