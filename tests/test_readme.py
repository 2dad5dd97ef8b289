import re
from pathlib import Path

import pygame
import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_python_example_runs_and_opens_the_window(capsys):
    example = re.search(r"```python\n(.*?)```", PAGES[0].read_text("utf-8"), re.DOTALL)[1]
    pygame.display.init()
    pygame.event.post(pygame.Event(pygame.QUIT))
    exec(example, {})
    assert "23 7 2 6\n" in capsys.readouterr().out


def test_users_get_a_plain_install():
    """Python 3.11 reads an editable install's path in the system's code page, which garbles a Chinese one."""
    lines = PAGES[0].read_text("utf-8").splitlines()
    commands = [line for line in lines if "pip install" in line and line.endswith("bfsviz")]
    assert [re.search(r"pip install (.*?) &&", command)[1] for command in commands] == [".", "."]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file(page):
    targets = re.findall(r"\]\(([\w./-]+)(?:#[\w-]+)?\)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
