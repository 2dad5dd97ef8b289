from pathlib import Path

import pygame
import pytest

import visualizer
from tests.app.driver import Driver
from visualizer.drawing.box import between
from visualizer.i18n import localize
from visualizer.teaching.exercises import templates

COMMENTED = '# Lesson 3\nformat = 1\nkind = "graph"\nedges = [["a", "b"], ["b", "c"]]  # a path\n'


def editing(source):
    return Driver(source).press("e").settle()


def answer(driver):
    return visualizer.solve(driver.opened.puzzle)


def edge(driver, tail, head):
    x, y = between(driver.spot(tail), driver.spot(head), 0.5)
    return x + 6, y + 6


def test_an_edge_goes_in_two_clicks_and_one_key_returns_to_stepping():
    driver = editing("textbook")
    driver.click(edge(driver, "2", "6"), "delete")
    assert answer(driver)["distance"]["6"] is None
    assert driver.press("e").top == "Player"
    assert driver.press("end").opened.state().found == 3


def test_a_graph_is_drawn_from_nothing():
    driver = Driver().click("new", "empty-graph")
    assert driver.press("e").top == "Editor"
    driver.click((200, 200), (500, 200), (500, 450))
    driver.drag((200, 200), (300, 210), (500, 200)).drag((500, 450), (500, 200))
    assert answer(driver)["distance"] == {"1": 0, "2": 1, "3": 2}
    assert driver.spot("1") == pytest.approx((200, 200), abs=1)
    driver.drag((200, 200), (250, 400))
    assert driver.spot("1") == pytest.approx((250, 400), abs=1)
    driver.click("directed")
    assert answer(driver)["distance"]["3"] is None
    driver.click(edge(driver, "3", "2"), "reverse").click(driver.spot("3"), "goal-here", "rename").answer(
        "终点"
    )
    assert answer(driver)["path"] == ["1", "2", "终点"]
    driver.click("join").answer("1").click("start-here", "tidy").settle()
    assert answer(driver)["distance"] == {"1": 1, "2": 2, "终点": 0}


def test_a_vertex_snaps_into_line_unless_alt_is_held(monkeypatch):
    driver = Driver().click("new", "empty-graph").click((200, 200), (500, 207), (494, 450))
    places = driver.opened.puzzle.positions
    assert (places[1][1], places[2][0]) == (places[0][1], places[1][0])
    places = driver.drag(driver.spot("3"), (300, 400), (208, 400)).opened.puzzle.positions
    assert places[2][0] == places[0][0]
    monkeypatch.setattr(pygame.key, "get_mods", lambda: pygame.KMOD_LALT)
    driver.drag(driver.spot("3"), (300, 400), (208, 400))
    assert driver.spot("3") == pytest.approx((208, 400), abs=1)


def test_typing_names_a_new_vertex_in_one_step_to_undo():
    driver = Driver().click("new", "empty-graph").click((200, 200))
    for letter in "e+0":  # each is a shortcut while no vertex is selected
        driver.press(letter).type(letter)
    assert driver.press("backspace").top == "Editor"
    driver.click((500, 200))
    assert driver.opened.puzzle.names[0] == "e+"
    assert driver.press("ctrl+z", "ctrl+z").opened.puzzle.names == ("1",)


def test_an_input_method_names_a_vertex():
    driver = editing("textbook")
    driver.click(driver.spot("1")).send(pygame.Event(pygame.TEXTEDITING, text="xue"))
    driver.press("backspace", "enter").type("学校").press("enter")
    assert driver.opened.puzzle.names[0] == "学校"
    assert driver.opened.puzzle.size == 8


def test_a_new_name_changes_the_order_of_the_search_and_is_kept_on_leaving():
    driver = editing("textbook")
    driver.click(driver.spot("1")).type("9").click("done").settle().press("end")
    found = [driver.opened.puzzle.name(node) for node in driver.opened.state().found_nodes.tolist()]
    assert found[:3] == ["2", "6", "9"]


def test_escape_takes_back_a_name_and_gives_the_letters_back_to_the_editor():
    driver = editing("textbook")
    driver.click(driver.spot("1")).type("x").press("escape")
    assert driver.opened.puzzle.names[0] == "1"
    assert not driver.opened.can_undo
    assert driver.press("e").top == "Player"


def test_a_refused_name_says_why():
    driver = editing("textbook")
    driver.click(driver.spot("1")).press("f2").answer("2")
    assert "already" in driver.app.shell.message
    assert driver.opened.puzzle.names[0] == "1"


def test_delete_removes_the_selected_vertex_until_typing_begins():
    driver = editing("textbook")
    assert "1" not in driver.click(driver.spot("1")).press("delete").opened.puzzle.names


def test_everything_is_undone_and_redone():
    driver = editing("textbook")
    versions = [driver.opened.puzzle]
    for edit in (
        lambda: driver.click((100, 100)),
        lambda: driver.drag(driver.spot("1"), (300, 120), (310, 130)),
        lambda: driver.click(driver.spot("3"), button=3),
        lambda: driver.click("directed"),
        lambda: driver.click("tidy").settle(),
        lambda: driver.click("texts").answer("标题"),
    ):
        versions.append(edit().opened.puzzle)
    assert [driver.press("ctrl+z").opened.puzzle for _ in versions[1:]] == versions[-2::-1]
    assert not driver.opened.unsaved
    assert [driver.click("redo").opened.puzzle for _ in versions[1:]] == versions[1:]


def test_an_edit_after_undo_disables_redo():
    driver = editing("textbook").click("directed", "undo")
    assert driver.opened.can_redo
    edited = driver.click("texts").answer("Mine").opened.puzzle
    assert not driver.opened.can_redo
    assert not getattr(driver.app.shell.ui.named("redo"), "act", None)
    assert driver.press("ctrl+y").opened.puzzle is edited
    assert not edited.directed


def test_a_board_is_painted_shot_and_shot_again():
    driver = Driver().click("new", "empty-board").settle()
    driver.click("colour-c").drag(driver.spot("1,1"), driver.spot("1,4"))
    driver.click(
        "colour-b", driver.spot("2,1"), driver.spot("1,9"), "colour-c", "brush-shot", driver.spot("1,5")
    )
    assert answer(driver) == {"kind": "bubbles", "popped": 5, "dropped": 1, "total": 6}
    driver.click("next-shot", "fewer-columns", "rows").answer("2")
    assert driver.opened.puzzle.rows == ("EEEEEEEEb", "E" * 8)
    assert "shot" in str(driver.opened.puzzle.missing_part())


def test_a_city_gets_buildings_a_home_and_signals():
    driver = Driver().click("new", "empty-city").settle()
    driver.click(
        driver.spot("1,3"), "brush-home", driver.spot("3,3"), "add-east", "add-west", "add-north"
    ).settle()
    driver.click("earlier", "earlier", "signal-2", "remove")
    assert driver.opened.puzzle.signals == ("NORTH", "WEST")
    assert answer(driver)["positions"] == [[2, 1], [2, 2]]


def test_a_maze_is_painted_by_keyboard_too():
    driver = Driver().click("new", "empty-maze").settle()
    driver.click("brush-start", driver.spot("5,8"), "brush-goal", driver.spot("5,11"), "brush-wall")
    assert answer(driver)["length"] == 3
    assert answer(driver.press("right", "enter"))["length"] == 5


@pytest.mark.parametrize("template", templates())
def test_every_new_puzzle_saves_and_reads_back(template):
    menus = ["new"] if templates()[template].is_empty else ["new", "random"]
    driver = Driver().click(*menus, template).press("ctrl+s").answer("new").settle()
    again = Driver("new.toml").opened.puzzle
    assert (again.kind, again.size) == (driver.opened.puzzle.kind, driver.opened.puzzle.size)


def test_a_note_is_pinned_edited_and_paused_at():
    driver = Driver("tree").press("g").answer("7").press("n").answer("看这里").press("home", "space")
    driver.wait(10)
    assert driver.step == 7
    driver.press("e").click("texts", f"pinned-{len(driver.opened.puzzle.pauses) - 1}").answer("Look")
    assert driver.opened.puzzle.pauses[-1].note == "Look"


def test_editing_a_title_keeps_its_other_languages():
    driver = editing("textbook").click("texts").answer("Mine")
    assert driver.opened.puzzle.title == {"en": "Mine", "zh": "教材中的例图"}


@pytest.fixture
def changed():
    Path("mine.toml").write_text(COMMENTED)
    return editing("mine.toml").click("texts").answer("Changed")


def saved_title():
    return localize(visualizer.load("mine.toml").title)


def test_save_keeps_the_comments(changed):
    changed.press("ctrl+s").settle()
    assert saved_title() == "Changed"
    assert all(comment in Path("mine.toml").read_text() for comment in ("# Lesson 3", "# a path"))
    assert not changed.opened.unsaved


def test_quitting_or_opening_with_unsaved_work_asks_first(changed):
    assert changed.press("ctrl+q", "escape").app.running
    assert changed.paste("a b").click("cancel").opened.title == "Changed"
    assert not changed.press("ctrl+q").click("save").settle().app.running
    assert saved_title() == "Changed"


def test_a_file_that_changed_on_disk_is_not_overwritten_unasked(changed):
    Path("mine.toml").write_text(COMMENTED + 'title = "Theirs"\n')
    changed.wait(2)
    assert (changed.press("ctrl+s").top, saved_title()) == ("Dialog", "Theirs")
    changed.click("overwrite").settle()
    assert saved_title() == "Changed"


def test_a_full_disk_loses_nothing(changed, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", fail)
    assert "No space" in changed.press("ctrl+s").settle().app.shell.top.text
    assert Path("mine.toml").read_text() == COMMENTED
    assert changed.opened.unsaved


@pytest.mark.parametrize("source", ["textbook", "edges.txt"])
def test_a_bundled_or_imported_file_is_saved_under_a_new_name(source):
    Path("edges.txt").write_text("a b")
    driver = editing(source).click("directed").press("ctrl+s")
    Path("taken.toml").write_text("")
    assert driver.answer("taken").click("cancel").opened.unsaved
    driver.press("ctrl+s").answer("copy").settle()
    assert visualizer.solve(visualizer.load("copy.toml")) == answer(driver)
    assert Path("edges.txt").read_text() == "a b"


@pytest.mark.parametrize(("form", "name"), [("judge", "out.txt"), ("dot", "out.dot")])
def test_save_as_says_first_what_the_format_cannot_hold(form, name):
    driver = editing("textbook").click("save-as", form)
    assert "note" in driver.app.shell.top.text
    driver.click("proceed").answer("out").settle()
    assert visualizer.solve(visualizer.load(name))["distance"] == answer(driver)["distance"]


def test_an_export_asks_before_it_overwrites_and_can_be_cancelled():
    Path("old.png").write_text("old")
    driver = Driver("textbook").click("export", "this-step", "png").answer("old")
    assert Path("old.png").read_text() == "old"
    driver.click("overwrite").settle()
    assert Path("old.png").read_bytes().startswith(b"\x89PNG")
    assert driver.click("export", "whole-search", "gif").answer("film").click("cancel").top == "Player"
    assert {path.name for path in Path().iterdir()} <= {"old.png", "settings"}


def test_text_that_is_being_typed_counts_as_unsaved_work():
    driver = editing("textbook").click("texts").type("Typed").press("ctrl+q", "ctrl+q")
    assert (driver.app.running, driver.opened.title, len(driver.app.shell.overlays)) == (True, "Typed", 1)


def test_one_case_is_not_saved_over_the_others():
    Path("cases.txt").write_text("2 2 1 1\naa\na\n2 3 1 1\nbbb\ncc")
    driver = editing("cases.txt").click("save-as", "judge")
    assert "other cases" in driver.app.shell.top.text
    assert driver.click("proceed").app.shell.top.field.text.endswith("cases-copy.txt")


def test_a_note_on_a_bubble_that_both_searches_visit_is_saved_with_its_search(tmp_path):
    board = tmp_path / "pair.toml"
    board.write_text('kind = "bubbles"\nshot = [1, 1]\nboard = "aa"\n')
    driver = Driver(board).press("end", "n").answer("The second search ends.").press("ctrl+s").settle()
    assert list(Driver(board).opened.playback.track.notes) == [driver.step]
