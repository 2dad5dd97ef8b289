"""Draws a state as a picture. The window and the exports use the same code."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame

from visualizer.errors import PuzzleError
from visualizer.i18n import Message

if not getattr(pygame, "IS_CE", False):
    raise PuzzleError(
        Message(
            "pygame is installed over pygame-ce. Run “pip uninstall pygame”, "
            "then “pip install --force-reinstall pygame-ce”."
        )
    )
