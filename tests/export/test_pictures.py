import numpy as np
import pygame
import pytest
from PIL import Image, ImageSequence

import visualizer
from tests.export.reading import KINDS, LANGUAGES, exported
from visualizer import i18n
from visualizer.drawing.page import draw_still
from visualizer.drawing.pixel_canvas import PixelCanvas
from visualizer.drawing.scene import Scene
from visualizer.drawing.theme import THEMES
from visualizer.drawing.views import view_of
from visualizer.export import gif
from visualizer.search.state import State
from visualizer.teaching.chapters import pinned_notes
from visualizer.teaching.story import story_of

SMALL = 480, 270


def pixels(image):
    return np.asarray(image.convert("RGB"), int)


def read_png(path):
    with Image.open(path) as image:
        assert image.format == "PNG"
        return pixels(image)


def read_gif(path):
    """The frames, and how many milliseconds each lasts."""
    with Image.open(path) as image:
        assert image.info["loop"] == 0
        frames = [(pixels(frame), frame.info["duration"]) for frame in ImageSequence.Iterator(image)]
    return tuple(zip(*frames, strict=True))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", KINDS)
def test_a_png_is_the_windows_own_drawing(tmp_path, name, language):
    exported(name, tmp_path / "a.png", step=2, size=(641, 403), theme="dark", language=language)
    assert i18n.language() == "en"

    i18n.set_language(language)
    puzzle, canvas = visualizer.load(name), PixelCanvas.blank((641, 403), THEMES["dark"])
    draw_still(canvas, view_of(puzzle), Scene(story_of(puzzle), State(puzzle.record().finish(), 2)))
    assert (read_png(tmp_path / "a.png") == pygame.surfarray.array3d(canvas.surface).swapaxes(0, 1)).all()


def test_a_png_shows_the_last_step_unless_told_otherwise(tmp_path):
    for name, options in (("usual", {}), ("last", {"step": 52}), ("shows_variant", {"shows_variant": True})):
        exported("textbook", tmp_path / f"{name}.png", **options)
    usual = read_png(tmp_path / "usual.png")
    assert usual.shape == (720, 1280, 3)
    assert (usual == read_png(tmp_path / "last.png")).all()
    assert (usual != read_png(tmp_path / "shows_variant.png")).any()


@pytest.mark.parametrize("size", [(200, 200), (200, 2000), (2000, 200)])
@pytest.mark.parametrize("name", KINDS)
def test_any_shape_can_be_drawn(tmp_path, name, size):
    exported(name, tmp_path / "a.png", size=size, step=9)
    assert read_png(tmp_path / "a.png").shape[:2] == size[::-1]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", KINDS)
def test_a_gifs_frames_are_the_pngs_in_clean_colours(tmp_path, name, language):
    assert exported(name, tmp_path / "a.gif", steps=(10, 14), size=SMALL, language=language) == []
    frames, _ = read_gif(tmp_path / "a.gif")
    assert len(frames) == 5
    for step, frame in enumerate(frames, 10):
        exported(name, tmp_path / "a.png", step=step, size=SMALL, language=language)
        true = read_png(tmp_path / "a.png")
        assert np.abs(frame - true).mean() < 0.5
        for flat in (THEMES["light"].background, THEMES["light"].stage, THEMES["light"].card):
            assert (frame[(true == flat).all(2)] == flat).all()


def test_a_gif_keeps_its_speed_and_rests_on_notes_and_on_the_end(tmp_path):
    puzzle = visualizer.load("textbook")
    exported(puzzle, tmp_path / "a.gif", speed=4, size=SMALL)
    _, durations = read_gif(tmp_path / "a.gif")
    rests = {*pinned_notes(puzzle, puzzle.record().finish()), 52}
    assert len(rests) > 1
    assert list(durations) == [3000 if step in rests else 250 for step in range(53)]


@pytest.mark.parametrize(("speed", "duration", "notes"), [(1e9, 20, 1), (1e-9, 655_000, 0)])
def test_a_speed_beyond_what_a_gif_holds_is_brought_within_it(tmp_path, speed, duration, notes):
    assert len(exported("textbook", tmp_path / "a.gif", steps=(0, 1), speed=speed, size=SMALL)) == notes
    assert read_gif(tmp_path / "a.gif")[1][0] == duration


def test_a_thinned_gif_says_so_in_its_frames(tmp_path, monkeypatch):
    monkeypatch.setattr(gif, "MOST_FRAMES", 20)
    (note,) = exported("textbook", tmp_path / "a.gif", size=SMALL)
    frames, _ = read_gif(tmp_path / "a.gif")
    assert f"dequeues: {len(frames) - 1} of 52" in note
    exported("textbook", tmp_path / "a.png", step=0, size=SMALL)
    differing_rows = np.flatnonzero((np.abs(frames[0] - read_png(tmp_path / "a.png")) > 60).any((1, 2)))
    assert 0 < differing_rows.max() < SMALL[1] / 12
