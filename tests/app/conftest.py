import sys

import pytest

from visualizer.ui import files


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    """Files are saved in a temporary folder, and the system's file dialog is one that fails to start."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(files, "DIALOG_COMMAND", [sys.executable + "-that-is-missing"])
