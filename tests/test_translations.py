"""Every language says everything, with the right fields and in characters that can be drawn."""

import ast
import json
import re
import subprocess
import sys
from string import Formatter

import pytest

import visualizer
from scripts import translations
from visualizer import i18n
from visualizer.drawing import fonts
from visualizer.search.state import State
from visualizer.teaching.story import story_of

USES = list(translations.uses())
every_language = pytest.mark.parametrize("code", i18n.languages()[1:])


def catalogue(code):
    return json.loads((translations.TRANSLATIONS / f"{code}.json").read_text("utf-8"))


def fields(template):
    return {(name, spec, how) for _, name, spec, how in Formatter().parse(template) if name is not None}


def test_every_template_is_a_literal():
    hidden = [
        f"{path}:{call.lineno}"
        for path, call, template in USES
        if not isinstance(template, ast.Constant) and path != translations.SOURCE / "i18n.py"
    ]
    assert hidden == []


@every_language
def test_no_string_is_missing_or_unused(code):
    written, wanted = catalogue(code), translations.keys(code)
    mend = f"run: python scripts/translations.py {code}"
    assert [key for key in wanted if not written.get(key)] == [], mend
    assert written.keys() - wanted == set(), mend


@every_language
def test_a_translation_has_the_fields_of_its_english(code):
    written, faults = catalogue(code), []
    for _, call, template in USES:
        if text := written.get(getattr(template, "value", None)):
            english = fields(template.value)
            supplied = {keyword.arg for keyword in call.keywords}
            if translations.callee(call) == "plural":
                supplied.add("n")
            spare = supplied - {name for name, _, _ in english}
            if {field for field in fields(text) if field[0] not in spare} != english:
                faults.append(text)
    assert faults == []


@every_language
def test_every_character_has_a_glyph(code):
    def is_drawn(char):
        return fonts._outlines(fonts.face_of(char, fonts.FACES["regular"])).get_metrics(char, size=12)[0]

    assert not is_drawn("\U0010fffd")
    assert [char for char in set("".join(catalogue(code).values())) - {"\n"} if not is_drawn(char)] == []


def test_chinese_keeps_the_options_that_the_english_names():
    option = re.compile(r"--[a-z-]+")
    for english, chinese in catalogue("zh").items():
        assert set(option.findall(chinese)) == set(option.findall(english)), english


def test_the_bundled_puzzles_have_their_own_chinese():
    assert translations.puzzle_texts("zh") == []


def test_a_new_language_is_asked_for_its_name_and_the_puzzles_too(tmp_path):
    missing = translations.update(tmp_path / "xx.json")
    assert missing[0] == "English"
    assert {"Queue", "{n:,} vertex", "{n:,} vertices", "Textbook graph"} <= set(missing)
    assert any(key.startswith("3 finds 7 already gray") for key in missing)


def test_updating_keeps_only_what_is_used_and_filled_in(tmp_path):
    path = tmp_path / "fr.json"
    path.write_text(json.dumps({"Queue": "File", "Gone": "Parti", "Help": "", "English": "Français"}))
    missing = translations.update(path)
    assert path.read_text("utf-8") == '{\n  "English": "Français",\n  "Queue": "File"\n}\n'
    assert "Help" in missing
    assert "Queue" not in missing


def bfsviz(*words):
    command = [sys.executable, "-m", "visualizer", *words]
    return subprocess.run(command, capture_output=True, encoding="utf-8", cwd=translations.ROOT)


def test_an_error_on_the_command_line_is_in_chinese(tmp_path):
    path = tmp_path / "board.txt"
    path.write_text("2 2 2 1\naa\naa\n")
    run = bfsviz("solve", path, "--format", "bubbles", "--lang", "zh")
    cause = "第 2 行有 2 格，但宽为 2 的棋盘，偶数行应有 1 格。请删去 1 格。"
    assert (run.returncode, run.stderr) == (2, f"{path}:3:2: {cause}\n")


def test_the_system_language_is_the_default(monkeypatch):
    monkeypatch.setenv("LC_ALL", "zh_CN.UTF-8")
    assert "输出答案" in bfsviz("--help").stdout
    assert "白色、灰色、黑色" in bfsviz("list").stdout


def narration(name):
    puzzle = visualizer.load(name)
    story, recording = story_of(puzzle), puzzle.record().finish()
    states = [State(recording, step) for step in range(recording.steps + 1)]
    return [*map(story.sentence, states), story.verdict(states[-1]), story.task()]


def test_the_narration_follows_a_change_of_language():
    english = narration("textbook")
    i18n.set_language("zh")
    step = english.index("3 examines 7. It is gray, so it is already in the queue and keeps d = 2.")
    assert narration("textbook")[step] == "3 检查 7。7 是灰色，已经在队列里，d 仍是 2。"


@pytest.mark.parametrize("name", ["textbook", "out-of-reach", "big-drop", "lost-child", "maze"])
def test_chinese_narration_has_no_english_word(name):
    i18n.set_language("zh")
    assert [sentence for sentence in narration(name) if re.search("[A-Za-z]{2}", sentence)] == []
