"""The window on a student's own program."""

import pickle

import pytest

from tests.app.driver import Driver
from tests.checking.watching.programs import RIGHT, WRONG
from tests.checking.watching.test_command import SEARCH
from tests.drawing.inspecting import InspectedCanvas
from visualizer.app import Launch
from visualizer.checking.watching.request import WatchRequest
from visualizer.checking.watching.run import watch
from visualizer.drawing.page import draw_still
from visualizer.drawing.scene import Scene
from visualizer.drawing.theme import THEMES
from visualizer.drawing.views import view_of
from visualizer.search.state import State
from visualizer.teaching.story import story_of

SKIPS_REPEATS = RIGHT["marks on dequeue and skips"].source.replace(" if v not in seen", "")

HAMMER = """\
from collections import deque
rows = [".#.", "k#."]
far = [[[-1, -1] for _ in row] for row in rows]
far[0][0][0] = 0
todo = deque([(0, 0, 0)])
while todo:
    r, c, used = todo.popleft()
    for a, b in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
        if 0 <= a < 2 and 0 <= b < 3:
            now = used + (rows[a][b] == "#")
            if now < 2 and far[a][b][now] < 0:
                far[a][b][now] = far[r][c][used] + 10
                todo.append((a, b, now))
print("far:", far[0][2][1])
"""
IN_HAND = """\
graph = {"A": "BC", "B": "AD", "C": "A", "D": "B"}
dist = {"A": 0}
q = []
for v in graph["A"]:
    dist[v] = 1
    q.append(v)
while q:
    u = q.pop(0)
    for v in graph[u]:
        if v not in dist:
            dist[v] = dist[u] + 1
            q.append(v)
"""


@pytest.fixture
def watching(tmp_path):
    def start(source):
        (tmp_path / "mine.py").write_text(source, "utf-8")
        request, driver = WatchRequest(tmp_path / "mine.py"), Driver()
        driver.app.start_watching(Launch(watched=watch(request), request=request))
        return driver.settle()

    return start


def code_of(driver):
    """The lit line's number, and the values below it."""
    screen = driver.app.screen
    step = screen.code.listing(None).at(screen.shown.state())
    return step.lines[0], dict(step.values)


def printed(driver):
    screen = driver.app.screen
    return screen.chapter.run.variables.printed_by(screen.playback.program_step)


def test_stepping_by_event_and_by_line(watching):
    driver = watching(SEARCH + 'bfs("A")')
    line, values = code_of(driver.press("shift+right", "shift+right"))
    assert (line, values["u"], values["q"], printed(driver)) == (6, "'B'", "['C']", "A ")
    assert (code_of(driver.press("s", "right"))[0], printed(driver)) == (7, "A B ")
    assert [code_of(driver.press("right"))[0] for _ in range(5)] == [8, 9, 8, 9, 10]
    line, values = code_of(driver.press("s", "right"))
    assert (line, values["q"]) == (11, "['C', 'D']")
    assert code_of(driver.press("shift+left"))[1]["q"] == "['C']"


def test_a_breakpoint_stops_playing(watching):
    driver = watching(SEARCH + 'bfs("A")').press("s").click("line-10").press("space")
    driver.wait(60)
    line, values = code_of(driver)
    assert (line, values["v"], driver.app.screen.playback.playing) == (10, "'B'", False)


def test_a_fault_is_a_key_away_and_so_is_the_right_search(watching):
    program = WRONG["stack"]
    driver = watching(program.source).press("j", "c")
    shown = driver.app.screen.shown
    assert [code_of(driver)[0]] == program.fault_lines
    assert driver.app.screen.is_comparing
    assert [shown.opened.puzzle.name(state.u) for state in (shown.other_scene().state, shown.state())] == [
        "B",
        "C",
    ]


def test_a_skipped_repeat_keeps_the_distances(watching):
    shown = watching(SKIPS_REPEATS).app.screen.shown
    final = State(shown.recording, shown.recording.steps)
    assert [final.d(shown.opened.puzzle.find(name)) for name in "ABCDE"] == [0, 1, 1, 2, 3]


@pytest.mark.parametrize(
    "program", [SKIPS_REPEATS, WRONG["states never marked"].source], ids=["graph", "tree"]
)
def test_a_finished_node_stays_black_and_the_start_stays_at_0(watching, program):
    shown = watching(program).app.screen.shown
    states = [State(shown.recording, step) for step in range(shown.recording.steps + 1)]
    colours = [state.colour(0) for state in states]
    assert colours == sorted(colours)
    start_again = next(state for state in states if state.turns and 0 in state.queue)
    program = story_of(shown.chapter.puzzle).program_state(start_again)
    assert program.value(0).text == "0"
    assert program.item(program.queue[-1]).endswith(", 2)")


def test_a_node_keeps_the_distance_that_the_program_does_not_replace(watching):
    source = WRONG["late mark, in a class's own table"].source
    triangle = source.replace('A="BC", B="AD", C="AD", D="BCE", E="D"', 'A="BC", B="AC", C="AB"')
    final = State.final(watching(triangle).app.screen.shown.recording)
    assert (final.found, [final.d(v) for v in range(3)]) == (4, [0, 1, 1])


def test_an_export_ends_on_the_fault(watching):
    program = WRONG["late mark"]
    puzzle = watching(program.source).app.screen.chapter.puzzle
    story, final = story_of(puzzle), State.final(puzzle.record().finish())
    assert story.verdict(final).startswith(f"Line {program.fault_lines[0]}: D is queued a second time")
    assert not story.ends_well(final)


def test_searches_are_chapters_and_a_crash_ends_the_last(watching):
    driver = watching(SEARCH + 'bfs("A")\nbfs("E")\n1 / 0')
    assert driver.press("end", "right").settle().app.screen.chapter.number == 1
    assert code_of(driver.press("end"))[0] == 14
    assert "ZeroDivisionError" in str(driver.app.screen.shown.remark_now().message)
    assert driver.press("p").settle().app.screen.chapter.number == 0


def test_saving_runs_it_again(watching, tmp_path):
    driver = watching("print(1")
    assert code_of(driver)[0] == 1
    (tmp_path / "mine.py").write_text(SEARCH + 'bfs("E")')
    driver.until(lambda: driver.app.screen.chapter.search)
    assert driver.app.screen.chapter.search.order == list("EDBCA")


def test_a_dropped_program_runs_only_when_the_student_agrees(tmp_path):
    (tmp_path / "mine.py").write_text(SEARCH + 'open("ran", "w").close()\nbfs(input())')
    (tmp_path / "input.txt").write_text("D\n")
    driver = Driver().drop(tmp_path / "mine.py").click("cancel").settle()
    assert (driver.top, (tmp_path / "ran").exists()) == ("Gallery", False)
    driver.drop(tmp_path / "input.txt", tmp_path / "mine.py").click("run").settle()
    assert driver.app.screen.chapter.search.order == list("DBCEA")


def test_a_call_can_be_typed(watching):
    driver = watching(SEARCH).click("run", "run-call").answer("bfs('C')").settle()
    assert driver.app.screen.chapter.search.order == list("CADBE")


def test_what_an_export_needs_can_be_sent_to_another_process(watching):
    chapter = watching(WRONG["grid, late mark"].source).press("right").app.screen.chapter
    puzzle, listing = pickle.loads(pickle.dumps((chapter.puzzle, chapter.listing_to_export())))
    state = State(puzzle.record().finish(), 3)
    assert story_of(puzzle).sentence(state) == "(0, 0, 0) is taken from “q”."
    assert "popleft" in listing.lines[listing.at(state).lines[0] - 1]


def exported_texts(chapter, step):
    """What a page of an export says, once its puzzle has been sent to another process."""
    puzzle = pickle.loads(pickle.dumps(chapter.puzzle))
    recording, canvas = puzzle.record().finish(), InspectedCanvas(THEMES["light"], (1280, 720))
    scene = Scene(story_of(puzzle), State(recording, min(step, recording.steps)))
    draw_still(canvas, view_of(puzzle), scene, hidden={"code", "table"})
    return [each.text for each in canvas.texts()]


def test_each_layer_is_a_map_with_the_numbers_that_the_program_stored(watching):
    chapter = watching(HAMMER).app.screen.chapter
    texts = exported_texts(chapter, 4)
    assert {"used = 0", "used = 1", "on a node: far", "(0, 0, 0)"} <= set(texts)
    assert "-1" not in texts
    texts = exported_texts(chapter, 1000)
    assert {"20", "≠2", "30", "≠3", "far: 20"} <= set(texts)
    assert not [text for text in texts if text.startswith("d =") or "∞" in text]


def test_a_click_on_a_cell_goes_to_the_line_that_wrote_it(watching):
    driver = watching(HAMMER).press("end").settle()
    opened = driver.app.screen.shown.opened
    node = next(node for node in range(opened.puzzle.size) if opened.puzzle.name(node) == "0,2 used=1")
    line, values = code_of(driver.click(opened.view.spot(node)))
    assert (line, values["a"], values["b"], values["now"]) == (12, "0", "2", "1")
    assert driver.app.screen.playback.stride == "line"


def test_another_table_can_be_shown(watching):
    driver = watching(HAMMER)
    chapter = driver.app.screen.chapter
    names = [str(each.name) for each in chapter.search.shown_values]
    assert names == ["far", "rows", "moves from the start"]
    driver.click("show", "show-2")
    assert "on a node: moves from the start" in exported_texts(chapter, 1000)
    assert "20" not in exported_texts(chapter, 1000)
    driver.press("v")
    assert "20" in exported_texts(chapter, 1000)


def test_a_start_in_hand_is_never_in_the_queue_and_a_column_leads_to_its_line(watching):
    driver = watching(IN_HAND)
    shown = driver.app.screen.shown
    story, start = story_of(shown.chapter.puzzle), shown.opened.puzzle.find("A")
    states = [State(shown.recording, step) for step in range(shown.recording.steps + 1)]
    assert not any(start in state.queue or 0 in story.program_state(state).queue for state in states)
    assert "without putting it into “q”" in story.sentence(states[2])
    assert story.verdict(states[-1]).endswith("“dist”. The answer itself was not checked.")
    driver.press("end").click(f"cell-dist-{shown.opened.puzzle.find('D')}")
    assert code_of(driver)[0] == 11


def test_the_picture_keeps_its_place_to_the_end_and_h_enlarges_it(watching):
    driver = watching(HAMMER)
    view = driver.app.screen.shown.opened.view
    first = view.box
    driver.press("end").settle()
    assert view.box == first
    driver.press("h")
    assert view.box.w > first.w + 300
