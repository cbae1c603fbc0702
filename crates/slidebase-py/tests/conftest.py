import os
import subprocess

import pytest


@pytest.fixture(autouse=True)
def table_directory(tmp_path, monkeypatch):
    monkeypatch.setenv("SLIDEBASE_TABLES", str(tmp_path / "tables"))
    return tmp_path / "tables"


@pytest.fixture
def command():
    """Runs the slidebase command, and returns its lines."""

    def run(*arguments, boards=()):
        program = os.environ.get("SLIDEBASE_COMMAND", "slidebase")
        text = "".join(f"{board}\n" for board in boards)
        return subprocess.check_output([program, *arguments], input=text, text=True).splitlines()

    return run
