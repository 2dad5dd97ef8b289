"""Asks for a file: in the system's dialog, or as a typed path."""

import json
import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from visualizer.errors import PuzzleError
from visualizer.i18n import Message, tr

from .controls import Button
from .dialog import Dialog, Prompt
from .field import Field
from .shell import Shell

Take = Callable[[Path], object]

DIALOG_COMMAND = [sys.executable, "-P", str(Path(__file__).with_name("tk_dialog.py"))]


class _SystemDialog(Dialog):
    def __init__(self, shell: Shell, title: str, suggestion: Path | None, take: Take) -> None:
        import subprocess

        self._type_path = partial(_ask_path, shell, title, suggestion, take)
        typing = Button("type-path", tr("Type a path instead"), self._type_path)
        super().__init__(shell, title, tr("Choose the file in the dialog that has opened."), [typing])
        self._take = take
        folder = suggestion.parent if suggestion else _last_folder(shell)
        wish = {"title": title, "folder": str(folder), "name": suggestion and suggestion.name}
        self._child = subprocess.Popen(
            [*DIALOG_COMMAND, json.dumps(wish)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )

    def tick(self, seconds: float) -> bool:
        if self._child.poll() is None:
            return False
        output = self._child.communicate()[0]
        self.close()
        if self._child.returncode or not output.strip():  # there is no tkinter, or it has no display
            self._type_path()
        elif path := json.loads(output.splitlines()[-1]):
            self._take(Path(path))
        return True

    def close(self) -> None:
        if self._child.poll() is None:
            with self._child:  # closes the pipe unread: on Windows, a launcher's child may still hold it
                self._child.kill()
        super().close()


def _last_folder(shell: Shell) -> Path:
    recent = shell.settings.recent
    return Path(recent[0]).parent if recent else Path.cwd()


def _ask_path(shell: Shell, title: str, suggestion: Path | None, take: Take) -> None:
    def typed(text: str) -> None:
        path = Path(os.path.abspath(os.path.expanduser(text.strip('"'))))
        if not text or os.path.isdir(path):
            raise PuzzleError(Message("Type the path of a file."))
        take(path)

    text = tr("Type the path of the file. A name alone is in {folder}.", folder=Path.cwd())
    Prompt(shell, title, text, Field(str(suggestion or "")), typed).open()


def choose_file(shell: Shell, title: str, take: Take, suggestion: Path | None = None) -> None:
    try:
        _SystemDialog(shell, title, suggestion, take).open()
    except OSError:
        _ask_path(shell, title, suggestion, take)


def choose_target(
    shell: Shell,
    title: str,
    suggestion: Path,
    take: Take,
    fixed_suffix: bool = False,
    is_open: Callable[[Path], bool] = lambda _: False,
) -> None:
    """Ask for a file to write.

    One that exists is taken only after asking, and one that `is_open` is refused.
    """

    def chosen(path: Path) -> None:
        if not path.suffix or (fixed_suffix and path.suffix.lower() != suggestion.suffix):
            path = path.with_name(path.name + suggestion.suffix)
        if is_open(path):
            text = tr("{path} is the puzzle's own file. Choose another name.", path=path)
            again = Button(
                "rename", tr("Choose another name"), partial(choose_file, shell, title, chosen, suggestion)
            )
            Dialog(shell, tr("Not saved"), text, [again]).open()
            return
        confirm_overwriting(shell, path, take)

    choose_file(shell, title, chosen, suggestion)


def confirm_overwriting(shell: Shell, path: Path, take: Take) -> None:
    """Take the path at once if nothing is there, and otherwise after asking."""
    if not os.path.lexists(path):
        take(path)
        return
    overwrite = Button("overwrite", tr("Overwrite it"), lambda: take(path))
    question = Dialog(shell, tr("The file exists"), tr("{path} is there already.", path=path), [overwrite])
    question.first_focus = "cancel"  # one Enter too many after typing a name must not replace a file
    question.open()
