"""Follows the architecture page's recipes in a copy of the project, and runs `checks.py` there."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.server import ROOT

PARTS = (
    "scarbook",
    "sheets",
    "foes",
    "campaigns",
    "rules",
    "templates",
    "static",
    "locale",
    "tests",
)
PAGE = (ROOT / "docs/architecture.md").read_text("utf-8")


def quoted(start):
    return re.search(rf"`({re.escape(start)}[^`]*)`", PAGE)[1]


def put_after(file, place, text):
    old = file.read_text("utf-8")
    assert place in old
    file.write_text(old.replace(place, place + text, 1), "utf-8")


@pytest.mark.sqlite
def test_the_recipes_work_as_they_are_written(tmp_path):
    for part in PARTS:
        shutil.copytree(ROOT / part, tmp_path / part)
    for name in ("manage.py", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    for path, code in re.findall(r"```\w+\n\{?# (\S+)[^\n]*\n(.*?)```", PAGE, re.DOTALL):
        with (tmp_path / path).open("a", encoding="utf-8") as file:
            file.write(code)
    urls = tmp_path / "scarbook/play/urls.py"
    put_after(urls, "character = [", quoted('path("nerve/"') + ",")
    put_after(urls, "", "from scarbook.play.views import nerve\n")
    put_after(tmp_path / "templates/play/sheet.html", "</fieldset>", quoted('<button class="chip"'))
    put_after(tmp_path / "templates/table/party.html", 'id="main">', quoted('{% region "scarbook'))

    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    for command in ("manage.py makemigrations", "-m pytest -q tests/recipes/checks.py"):
        done = subprocess.run(
            [sys.executable, *command.split()],
            cwd=tmp_path,
            env=env,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout + done.stderr
