"""The examples in the docstrings are true, and everything public has one."""

import doctest
import inspect
from importlib import import_module
from pathlib import Path

import pygame
import pytest

import visualizer

PACKAGE = Path(visualizer.__file__).parent
WITH_EXAMPLES = [
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted(PACKAGE.rglob("*.py"))
    if "    >>> " in path.read_text("utf-8")
]


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_the_examples_of_a_module(name):
    if name == "visualizer.api":  # `show` returns when its window is closed
        pygame.display.init()
        pygame.event.post(pygame.Event(pygame.QUIT))
    failed, attempted = doctest.testmod(import_module(name))
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize("name", visualizer.__all__)
def test_each_public_name_has_an_example(name):
    assert ">>> " in inspect.getdoc(getattr(visualizer, name))
