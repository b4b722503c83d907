"""What a user installs, and what the docs tell them to run."""

import itertools
import re
import subprocess
import sys
import zipfile

import pytest
from conftest import ROOT

PACKAGE = ROOT / "env/python"


def run(*command, cwd):
    return subprocess.run(
        command, cwd=cwd, check=True, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True
    ).stdout


def test_a_wheel_works_in_a_fresh_environment(tmp_path):
    run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path, cwd=PACKAGE)
    (wheel,) = tmp_path.glob("*-py3-none-any.whl")
    with zipfile.ZipFile(wheel) as files:
        assert "pounce_gym/py.typed" in files.namelist()
    # Gymnasium and NumPy are borrowed, so that the test needs no network.
    run(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", "fresh", cwd=tmp_path)
    (python,) = tmp_path.glob("fresh/*/python.exe" if sys.platform == "win32" else "fresh/bin/python")
    run(python, "-m", "pip", "install", "--no-index", wheel, cwd=tmp_path)
    program = "import gymnasium, pounce_gym; print(pounce_gym.__file__, gymnasium.make('Pounce-v0').reset()[0].shape)"
    printed = run(python, "-I", "-c", program, cwd=tmp_path)
    assert printed.startswith(str(tmp_path / "fresh"))
    assert "(11, 11, " in printed


def examples(page):
    return re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize("program", examples("docs/python.md"), ids=itertools.count())
def test_the_docs_programs_run(program, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(PACKAGE))
    printed = run(sys.executable, "-c", program, cwd=tmp_path)
    for shown in re.findall(r"print\(.*\)  # (.*)", program):
        assert shown in printed


@pytest.mark.parametrize("program", examples("docs/stable-baselines.md"), ids=["cat", "self-play"])
def test_the_docs_models_learn_with_stable_baselines(program):
    assert len(program.splitlines()) < 20

    def score(steps):
        short, changes = re.subn(r"total_timesteps=[\d_]+", f"total_timesteps={steps}", program)
        assert changes == 1
        return float(re.search(r"random +([\d.]+)%", run(sys.executable, "-c", short, cwd=PACKAGE))[1])

    assert score(20_000) > score(0) + 20
