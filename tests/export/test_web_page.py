"""The web page, worked in Chromium with a real keyboard and real layout."""

import re
import shutil
from dataclasses import replace

import pytest

import visualizer
from tests.app.driver import Driver
from tests.export.reading import exported
from visualizer import i18n
from visualizer.app import Launch
from visualizer.checking.watching.request import WatchRequest
from visualizer.checking.watching.run import watch
from visualizer.cli import main
from visualizer.kinds.graph.rules import Graph
from visualizer.model.puzzle import Pause
from visualizer.search.state import State
from visualizer.teaching.pseudocode import listing_for
from visualizer.teaching.story import story_of

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
LAPTOP, PHONE, NARROWEST, FRAME = (1280, 720), (390, 750), (320, 568), (600, 400)
PAGES = {
    "graph": ["textbook"],
    "bubbles": ["big-drop", "--code", "python", "--theme", "dark", "--every", "dequeue"],
    "city": ["lost-child", "--lang", "zh", "--code", "cpp", "--every", "level"],
    "maze": ["maze", "--theme", "contrast", "--every", "level"],
    "states": ["jugs", "--theme", "classic", "--every", "dequeue"],
    "components": ["friend-groups", "--theme", "print", "--every", "dequeue"],
    "comparison": ["textbook", "--mistake", "depth-first"],
    "figure": ["textbook", "--figure"],
}
PROGRAM = """\
graph = {"A": ["B", "C"], "B": ["A", "D"], "C": ["A"], "D": ["B"]}
far, todo = {"A": 0}, ["A"]
while todo:
    u = todo.pop(0)
    for v in graph[u]:
        if v not in far:
            far[v] = far[u] + 1
            todo.append(v)
print("<b>", far["D"])
"""
# The elements that stick out of the page's width, or hide content that cannot be scrolled to.
CLIPPED = """() => [...document.querySelectorAll("body *:not(svg *, #shared, option)")].filter((element) => {
  if (!element.checkVisibility() || element.closest(".no-sentence #narration, .figure #result")) return false;
  const box = element.getBoundingClientRect();
  const sticksOut = !element.closest("table") && (box.left < 0 || box.right > innerWidth + 0.5);
  const scrolls = getComputedStyle(element).overflowX === "auto" || element.matches("svg");
  return sticksOut || (!scrolls && element.clientWidth && element.scrollWidth > element.clientWidth + 1);
}).map((element) => element.outerHTML.slice(0, 80))"""
# Steps to the end inside the page, which is much quicker than a message to the browser for each look.
WALK = """() => {
  const get = (id) => document.getElementById(id), seen = [];
  const texts = (selector) => [...document.querySelectorAll(selector)].map((each) => each.textContent);
  while (get("slider").value !== get("slider").max) {
    get("next").click();
    seen.push(LOOK);
  }
  return seen;
}"""


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("needs Chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-smooth-scrolling"])


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    """A function from a name in PAGES to its file, which is written once."""
    folder = tmp_path_factory.mktemp("pages")

    def path_of(name):
        path = folder / f"{name}.html"
        assert path.exists() or main(["export", *PAGES[name], "-o", str(path)]) == 0
        return path

    return path_of


@pytest.fixture
def visit(browser):
    """A function that opens a file. No script may fail, and nothing may be asked of a network."""
    page, faults = browser.new_page(offline=True), []
    page.set_default_timeout(120_000)
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: request.url.startswith(("file:", "data:")) or faults.append(request))

    def visit(path, size=LAPTOP, address=""):
        resize(page, size)
        page.goto(path.as_uri() + address)
        return page

    yield visit
    page.close()
    assert not faults


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    # Until it has been painted at its new size, a page ignores the keys that scroll it.
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def step_of(page):
    return int(re.search(r"\d+", page.inner_text("#count"))[0])


def walk(page, look):
    """The value of a JavaScript expression at each later step."""
    return page.evaluate(WALK.replace("LOOK", look))


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def test_it_is_small_and_refers_to_nothing_outside_itself(pages):
    assert pages("graph").stat().st_size < 500_000
    page = pages("bubbles").read_text("utf-8")
    assert "://" not in page
    assert set(re.findall(r"""(?:href=|src=|url\()\\?"?(#|\w+)""", page)) == {"#", "data"}


def test_every_step_shows_its_own_sentence_picture_queue_and_table(tmp_path, visit):
    exported("textbook", tmp_path / "page.html", language="zh")
    page = visit(tmp_path / "page.html")
    i18n.set_language("zh")
    puzzle = visualizer.load("textbook")
    story, recording = story_of(puzzle), puzzle.record().finish()
    queue, white = [], set(puzzle.names)
    selectors = ["#sentence", "#queue0 li b", "#picture0 text", "#table tr:has(.white) th", "#result p"]
    seen = walk(page, f"{selectors}.map(texts)")
    for event, (sentence, tiles, labels, white_rows, result) in zip(
        visualizer.events(puzzle), seen, strict=True
    ):
        if event.kind == "enqueue":
            queue.append(event.node)
        elif event.kind == "dequeue":
            queue.pop(0)
        elif event.kind == "gray":
            white.remove(event.node)
        assert sentence == [story.sentence(State(recording, event.step))]
        assert tiles == queue
        assert sum("∞" in label for label in labels) == len(white)
        assert set(white_rows) == white
        assert bool(result) == (event.step == 52)
    assert page.inner_text("[role=status] #result") == story.verdict(State.final(recording))


@pytest.mark.parametrize("name", PAGES)
def test_it_is_accessible_and_nothing_is_clipped_at_any_size(pages, visit, name):
    from axe_playwright_python.sync_playwright import Axe

    page = visit(pages(name), address="#step=23")
    for size in LAPTOP, PHONE, NARROWEST, FRAME:
        resize(page, size)
        assert page.evaluate(CLIPPED) == []
        if size in (LAPTOP, PHONE):
            results = Axe().run(page)
            assert not results.violations_count, results.generate_report()
        page.keyboard.press("End")
        assert page.evaluate(CLIPPED) == []
        assert page.inner_text("#verdict" if name == "comparison" else "#result")
        play = page.locator("#play").bounding_box()
        assert 0 <= play["y"] <= size[1] - play["height"]
        page.locator("#slider").fill("3")


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
def test_the_code_can_be_copied_whole_and_its_lit_line_stays_in_view(tmp_path, visit, size):
    exported("big-drop", tmp_path / "page.html", code="python")
    page = visit(tmp_path / "page.html", size)
    look = """[get("code"), document.querySelector("#code .lit"), document.querySelector("footer")]
      .map((element) => element?.getBoundingClientRect().toJSON())"""
    seen = [boxes for boxes in walk(page, look) if boxes[1]]
    assert len(seen) > 130
    for code, line, footer in seen:
        assert code["top"] - 1 <= line["top"] < line["bottom"] <= min(code["bottom"], footer["top"]) + 1
    copied = page.evaluate(
        "getSelection().selectAllChildren(document.querySelector('#code')), `${getSelection()}`"
    )
    assert copied.strip() == listing_for(story_of(visualizer.load("big-drop")), "python").text.strip()


def test_the_keys_the_slider_and_playing(tmp_path, visit):
    puzzle = replace(visualizer.load("textbook"), pauses=(Pause("dequeue", "Look here", "6"),))
    exported(puzzle, tmp_path / "page.html", speed=200)
    page = visit(tmp_path / "page.html")
    dequeues = {event.node: event.step for event in visualizer.events(puzzle) if event.kind == "dequeue"}
    keys = "ArrowRight", "PageDown", "ArrowLeft", "End", "Home", "Shift+ArrowRight", "Shift+ArrowRight", "]"
    steps = 1, 2, 1, 52, 0, dequeues["2"], dequeues["1"], dequeues["5"]
    for key, step in zip(keys, steps, strict=True):
        page.keyboard.press(key)
        assert step_of(page) == step
    page.locator("#slider").fill("5")
    assert step_of(page) == 5
    for key, step, note in (" ", dequeues["6"], "Look here"), ("b", 52, ""):
        page.keyboard.press(key)
        page.get_by_role("button", name="Play").wait_for()
        assert (step_of(page), page.inner_text("[role=status] #note")) == (step, note)
    page.get_by_role("button", name="Step back").focus()
    page.keyboard.press(" ")
    assert (step_of(page), page.inner_text("#play")) == (51, "Play")
    page.get_by_role("button", name="Keys").click()
    assert page.get_by_text("The next or the previous level").is_visible()


def test_zoom_enlarges_the_picture_and_the_keys_then_scroll(pages, visit):
    page, scales = visit(pages("graph")), []
    for zoom in 1, 1.25, 1.5, 2:  # a zoomed page has that many times fewer CSS pixels
        resize(page, [round(side / zoom) for side in LAPTOP])
        scales.append(zoom * page.evaluate("document.querySelector('#picture0').getScreenCTM().a"))
    assert scales == sorted(scales)
    assert scales[-1] > 1.25 * scales[0]
    for key in "ArrowDown", "PageDown":
        top = page.evaluate("scrollY")
        page.keyboard.press(key)
        page.wait_for_function(f"scrollY >= {top} + {40 if key == 'ArrowDown' else 100}")
    assert step_of(page) == 0


def test_a_link_a_reload_and_back_show_the_step_in_the_address(pages, visit):
    def shown():
        return step_of(page), int(page.input_value("#slider")), page.evaluate("location.hash")

    page = visit(pages("graph"), address="#step=24")
    assert shown() == (24, 24, "#step=24")
    page.keyboard.press("ArrowRight")
    page.reload()
    assert shown() == (25, 25, "#step=25")
    page.goto(pages("graph").as_uri() + "#step=7")
    page.wait_for_function("document.querySelector('#slider').value === '7'")
    page.goto("about:blank")
    page.go_back()
    assert shown() == (7, 7, "#step=7")
    page.go_back()
    page.wait_for_function("document.querySelector('#slider').value === '25'")
    assert shown() == (25, 25, "#step=25")


def test_a_step_that_was_left_out_goes_to_the_nearest_and_says_so(tmp_path, visit):
    puzzle = replace(visualizer.load("textbook"), pauses=())
    exported(puzzle, tmp_path / "page.html", every="dequeue")
    kept = [event.step for event in visualizer.events(puzzle) if event.kind == "dequeue"][3]
    page = visit(tmp_path / "page.html", address=f"#step={kept - 1}")
    assert step_of(page) == kept
    assert f"Step {kept - 1} is not in this page" in page.inner_text("[role=status] #notice")
    page.keyboard.press("ArrowRight")
    assert not page.is_visible("#notice")


def test_depth_first_search_has_a_call_stack_and_times(pages, visit):
    page = visit(pages("comparison"))
    seen = walk(page, '[texts("#queue1 li"), texts("#picture1 text")]')
    assert ["2 1/–", "1 2/–", "5 3/–"] in [stack for stack, _ in seen]
    assert {"1/16", "2/5", "3/4"} <= set(seen[-1][1])
    assert "Call stack" in page.inner_text("#queue1")


def test_a_watched_program_has_its_own_code_table_and_answer(tmp_path, visit):
    (tmp_path / "mine.py").write_text(PROGRAM, "utf-8")
    request, driver = WatchRequest(tmp_path / "mine.py"), Driver()
    driver.app.start_watching(Launch(watched=watch(request), request=request))
    chapter = driver.settle().app.screen.chapter
    exported(chapter.puzzle, tmp_path / "page.html", listing=chapter.listing_to_export())
    page = visit(tmp_path / "page.html")
    page.keyboard.press("End")
    assert "".join(texts(page, "#code .line")) == PROGRAM
    assert texts(page, "#table tr") == ["vertexfar", "A0", "B1", "C1", "D2"]
    assert page.inner_text("#result samp") == "<b> 2"


def test_names_and_notes_stay_text(tmp_path, visit):
    name, note = "</script><i>", "<img src=x onerror=alert(1)> <!-- <script> $title & " + "long" * 60
    graph = Graph.of([("a", name)], title=name * 9, pauses=(Pause("gray", note, name),))
    exported(graph, tmp_path / "page.html")
    step = next(
        event.step for event in visualizer.events(graph) if event.node == name and event.kind == "gray"
    )
    page = visit(tmp_path / "page.html", NARROWEST, f"#step={step}")
    assert name in texts(page, "#picture0 text")
    assert name in texts(page, "#table th")
    assert name in page.inner_text("#sentence")
    assert (page.inner_text("#note"), page.title()) == (note, name * 9)
    assert page.locator("i, img").count() == 0
    assert page.evaluate(CLIPPED) == []
