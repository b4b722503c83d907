"""The guide for a class, from its bot to its tournament."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

from conftest import ROOT


def test_the_guide_prints_what_it_shows(tmp_path: Path, pounce: str) -> None:
    page = (ROOT / "docs/classroom.md").read_text(encoding="utf-8")
    for name, language in [("ada.py", "python"), ("class.csv", "csv")]:
        text = page.split(f"```{language}\n")[1].split("```")[0]
        (tmp_path / name).write_text(text.replace("python3", shlex.quote(sys.executable)), encoding="utf-8")
    (command,) = re.findall(r"^\$ pounce (.*)", page, re.MULTILINE)
    printed = subprocess.run(
        [pounce, *shlex.split(command)],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(ROOT / "env/python")},
        check=True,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ).stdout
    rows = re.findall(r"^│.*", page, re.MULTILINE)
    assert len(rows) == 5
    assert all(row in printed for row in rows), printed
