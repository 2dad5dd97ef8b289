"""The web page, worked in a real browser."""

import json
import os
import re
import shutil
import subprocess
from dataclasses import replace
from html import unescape

import pytest

import visualizer
from tests.export.reading import exported
from visualizer import i18n
from visualizer.kinds.graph.rules import Graph
from visualizer.model.puzzle import Pause
from visualizer.search.state import State
from visualizer.teaching.story import story_of

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--allow-file-access-from-files",
    "--virtual-time-budget=600000",
    *(["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
]
# A headless window is never as narrow as a phone, so the page is opened in a frame of that size.
HARNESS = """<!DOCTYPE html><meta charset="utf-8"><pre></pre>
<iframe src="page.html" style="width:WIDTHpx;height:700px;border:0"></iframe>
<script>
onload = async () => {
  const page = frames[0].document, seen = [];
  const get = (id) => page.getElementById(id);
  const press = (key, shiftKey) => page.dispatchEvent(new KeyboardEvent("keydown", {key, shiftKey}));
  const wait = (seconds) => new Promise((done) => setTimeout(done, seconds * 1000));
  const look = () => seen.push({
    count: get("count").textContent,
    sentence: get("sentence").textContent,
    note: [...get("notes").children].filter((note) => note.checkVisibility({visibilityProperty: true}))
      .map((note) => note.textContent).join(),
    texts: [...get("picture").querySelectorAll("text")].map((text) => text.textContent),
  });
  SCRIPT
  document.querySelector("pre").textContent = JSON.stringify(seen);
};
</script>"""

in_a_browser = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")


def browse(folder, script, width=1200):
    """What the script has looked at in the folder's page.html."""
    harness = folder / "harness.html"
    harness.write_text(HARNESS.replace("WIDTH", str(width)).replace("SCRIPT", script), "utf-8")
    command = [CHROMIUM, *FLAGS, f"--user-data-dir={folder / 'profile'}", "--dump-dom", harness.as_uri()]
    dom = subprocess.run(command, capture_output=True, timeout=120, check=True).stdout.decode()
    return json.loads(unescape(re.search("<pre>(.*)</pre>", dom)[1]))


def step_of(seen):
    return int(re.search(r"\d+", seen["count"])[0])


def test_it_refers_to_nothing_outside_itself(tmp_path):
    exported("big-drop", tmp_path / "page.html", steps=(0, 5))
    page = (tmp_path / "page.html").read_text("utf-8")
    assert "://" not in page
    assert set(re.findall(r"""(?:href=|src=|url\()\\?"?(#|\w+)""", page)) == {"#", "data"}


@in_a_browser
def test_every_step_shows_its_own_sentence_and_distances(tmp_path):
    exported("textbook", tmp_path / "page.html", language="zh")
    seen = browse(tmp_path, 'for (let step = 0; step <= 52; step++) { look(); get("next").click(); }')
    i18n.set_language("zh")
    puzzle = visualizer.load("textbook")
    story, recording = story_of(puzzle), puzzle.record().finish()
    found = [event for event in visualizer.events(puzzle) if event.kind == "gray"]
    assert len(seen) == 53
    for step, one in enumerate(seen):
        assert one["sentence"] == story.sentence(State(recording, step))
        assert one["texts"].count("d = ∞") == sum(event.step > step for event in found)


@in_a_browser
def test_the_keys_the_slider_and_playing(tmp_path):
    puzzle = replace(visualizer.load("textbook"), pauses=(Pause("dequeue", "Look here", "6"),))
    exported(puzzle, tmp_path / "page.html")
    script = """
      for (const key of ["ArrowRight", "PageDown", "ArrowLeft", "End", "Home"]) { press(key); look(); }
      press("ArrowRight", true); press("ArrowRight", true); look();
      press("]"); look();
      get("slider").value = 5; get("slider").dispatchEvent(new Event("input")); look();
      press(" "); await wait(100); look();
      press("b"); await wait(100); look();
    """
    seen = browse(tmp_path, script)
    dequeues = {event.node: event.step for event in visualizer.events(puzzle) if event.kind == "dequeue"}
    assert list(map(step_of, seen)) == [1, 2, 1, 52, 0, dequeues["1"], dequeues["5"], 5, dequeues["6"], 52]
    assert [one["note"] for one in seen] == [""] * 8 + ["Look here", ""]


@in_a_browser
def test_it_fits_a_phone_and_names_and_notes_stay_text(tmp_path):
    name, note = "</script><i>", "<img src=x onerror=alert(1)> <!-- $title & " + "long" * 60
    graph = Graph.of([("a", name)], title=name * 9, pauses=(Pause("gray", note, name),))
    exported(graph, tmp_path / "page.html")
    script = """
      press(" "); await wait(100); look();
      const within = (id) => {
        const box = get(id).getBoundingClientRect();
        return box.left >= 0 && box.right <= 360 && box.bottom <= 700;
      };
      seen.push(page.documentElement.scrollWidth, page.querySelectorAll("i, img").length, page.title);
      seen.push(["first", "play", "last", "slider", "speed", "sentence", "count"].every(within));
      seen.push(get("picture").getScreenCTM().a);
    """
    seen, width, elements, title, controls_fit, scale = browse(tmp_path, script, width=360)
    assert name in seen["texts"]
    assert name in seen["sentence"]
    assert seen["note"] == note
    assert (width, elements, title, controls_fit) == (360, 0, name * 9, True)
    assert scale > 0.75
