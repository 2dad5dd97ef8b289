"""What the player offers for a graph alone: why an edge is what it is, the adjacency, and the two sides."""

import visualizer
from tests.app.driver import Driver
from visualizer.drawing.box import between
from visualizer.drawing.pixel_canvas import PixelCanvas


def texts_drawn(monkeypatch):
    texts, write = [], PixelCanvas.text

    def record(*args, **options):
        texts.append(args[1])
        return write(*args, **options)

    monkeypatch.setattr(PixelCanvas, "text", record)
    return texts


def test_a_click_on_an_edge_explains_it_and_leads_to_its_examining(monkeypatch):
    driver, texts = Driver("textbook").press("l").settle(), texts_drawn(monkeypatch)
    driver.click(between(driver.spot("3"), driver.spot("7"), 0.5))
    assert "Why? 3 – 7" in texts
    assert "both have d = 2" in " ".join(texts)
    state = driver.click("to-examine-0").opened.state()
    assert [driver.opened.puzzle.name(node) for node in (state.u, state.v)] == ["3", "7"]
    assert not driver.press("escape").app.screen.why.is_open


def test_an_edge_can_be_asked_about_by_keyboard(monkeypatch):
    driver, texts = Driver("out-of-reach"), texts_drawn(monkeypatch)
    driver.press("w").answer("c b")
    assert "Why? C → B" in texts
    assert "leads back" in " ".join(texts)


def test_the_table_gives_way_to_the_adjacency(monkeypatch):
    driver, texts = Driver("textbook"), texts_drawn(monkeypatch)
    driver.press("t")
    assert "vertex → its neighbours, in order" in texts
    driver.click("tables")
    texts.clear()
    driver.click("table-2")
    assert texts.count("0") >= 8 * 8 - 2 * 10
    assert not Driver("maze").app.shell.ui.named("tables")


def test_the_two_sides_glide_apart_at_the_end_and_back():
    driver = Driver("two-teams")
    before = driver.spot("2")
    driver.press("end").settle()
    assert driver.spot("2")[1] == driver.spot("5")[1] != driver.spot("1")[1]
    assert driver.press("left").settle().spot("2") == before


def test_the_editor_sets_starts_and_tasks_that_are_saved():
    driver = Driver("textbook").press("e").settle()
    driver.click(driver.spot("8")).click("add-start").click("deselect").click("components")
    driver.press("ctrl+s").answer("mine").settle()
    saved = visualizer.load("mine.toml")
    assert ([saved.name(node) for node in saved.starts], saved.task) == (["2", "8"], "components")
