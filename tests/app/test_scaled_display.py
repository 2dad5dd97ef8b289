"""A display with two pixels to a point, as on a Mac or on Windows at 200%, and a small screen."""

import sys
from types import SimpleNamespace

import pygame
import pytest

from visualizer import load
from visualizer.app import Launch
from visualizer.app import window as window_module
from visualizer.app.open_puzzle import OpenPuzzle
from visualizer.ui.settings import Settings

DENSITY = 2


class DenseWindow(pygame.Window):
    def get_surface(self):
        return pygame.Surface([side * DENSITY for side in self.size], depth=32)

    def flip(self):
        pass


@pytest.fixture
def window(monkeypatch):
    monkeypatch.setattr(pygame, "Window", DenseWindow)
    window = window_module.Window(Launch(size=(1280, 720)), Settings())
    window.app.opener.begin(OpenPuzzle(load("textbook")))
    window.frame(0)
    yield window
    window.close()


def test_a_click_lands_on_the_control_under_the_mouse(window):
    ui = window.app.shell.ui
    point = [side / DENSITY for side in ui.canvas.rect(ui.named("next").box).center]
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        pygame.event.post(pygame.Event(kind, pos=point, button=pygame.BUTTON_LEFT))
    window.frame(0)
    assert window.app.opened.playback.step == 1


@pytest.mark.parametrize(("system", "unit"), [("darwin", DENSITY), ("win32", 1)])
def test_the_input_method_is_placed_once_text_input_has_started(window, monkeypatch, system, unit):
    calls = []
    monkeypatch.setattr(window_module, "sys", SimpleNamespace(**vars(sys) | {"platform": system}))
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: calls.append("start"))
    monkeypatch.setattr(pygame.key, "set_text_input_rect", calls.append)
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_w, mod=0))
    window.frame(0)
    ui = window.app.shell.ui
    pixels = ui.canvas.rect(ui.named(ui.focus).box)
    assert calls[0] == "start"
    assert calls[1] == pytest.approx([side / unit for side in pixels], abs=0.5)


@pytest.mark.parametrize(("screen", "opens_at"), [((1280, 720), (1280, 640)), ((2560, 1440), (1800, 1000))])
def test_a_remembered_size_leaves_room_on_the_screen_for_the_title_bar(monkeypatch, screen, opens_at):
    Settings().remember(window_size=[1800, 1000])
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [screen])
    window = window_module.Window(Launch(), Settings())
    assert window.app.shell.surface.get_size() == opens_at
    window.close()
    assert Settings().window_size == (1800, 1000)
