import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
SEATS = {
    "circlecat": ["blocker", "cat"],
    "dara": ["x", "o"],
    "dots": ["first", "second"],
    "catsmouse": ["mouse", "cats"],
}
SEATINGS = [(game, seat) for game, seats in SEATS.items() for seat in seats]


def build(folder, package):
    program = folder / "pounce.exe"
    subprocess.run(["go", "build", "-o", program, package], cwd=ROOT, check=True)
    return str(program)


@pytest.fixture(scope="session", autouse=True)
def pounce(tmp_path_factory):
    os.environ["POUNCE"] = build(tmp_path_factory.mktemp("pounce"), "./cmd/pounce")
    return os.environ["POUNCE"]


@pytest.fixture(scope="session")
def tictactoe(tmp_path_factory):
    return build(tmp_path_factory.mktemp("tictactoe"), "./docs/tictactoe")


@pytest.fixture(scope="session")
def pig(tmp_path_factory):
    return build(tmp_path_factory.mktemp("pig"), "./docs/pig")
