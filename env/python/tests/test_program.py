"""The life and death of the child process."""

import gc
import os
import signal
import subprocess
import sys
import time

import pytest
from conftest import ROOT

import pounce_gym

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses /proc, signals and shell scripts")


def pid_of(env):
    return env._batch.program._process.pid


def gone(pid):
    for _ in range(200):
        try:
            with open(f"/proc/{pid}/stat") as status:
                if status.read().rpartition(")")[2].split()[0] == "Z":
                    return True
        except (FileNotFoundError, ProcessLookupError):
            return True
        time.sleep(0.05)
    return False


def script(folder, text):
    path = folder / "program"
    path.write_text("#!/bin/sh\n" + text)
    path.chmod(0o755)
    return path


def test_a_missing_program_names_the_remedy(monkeypatch, tmp_path):
    monkeypatch.delenv("POUNCE")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(pounce_gym.ProgramError, match=r"cannot run pounce .*go install.*POUNCE"):
        pounce_gym.PounceEnv()


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("echo 'pounce: unknown command \"gym\"' >&2; exit 2", "too old.*status 2.*unknown command"),
        ("echo 'pounce gym 1'", "too old"),
        ("exec sleep 100", "is not pounce"),
        (r"printf 'pounce gym 2\nA\377\377\377\377'; exec cat >/dev/null", "over the limit"),
    ],
)
def test_another_program_is_refused(monkeypatch, tmp_path, text, says):
    monkeypatch.setattr(pounce_gym._program, "GREETING_SECONDS", 1)
    with pytest.raises(pounce_gym.ProgramError, match=says):
        pounce_gym.PounceEnv(program=script(tmp_path, text))


def test_a_dead_child_is_reported():
    with pounce_gym.PounceEnv() as env:
        env.reset()
        os.kill(pid_of(env), signal.SIGKILL)
        with pytest.raises(pounce_gym.ProgramError, match="has died with status -9"):
            env.step(0)
        with pytest.raises(pounce_gym.ProgramError, match="make a new one"):
            env.reset()


def test_a_failed_opponent_is_reported():
    with pounce_gym.PounceEnv(opponent="exec:false") as env:
        env.reset()
        with pytest.raises(pounce_gym.PounceError, match="opponent"):
            env.step(0)


def test_closing_or_dropping_an_environment_ends_its_process():
    closed, dropped = pounce_gym.PounceEnv(), pounce_gym.aec()
    pids = pid_of(closed), pid_of(dropped)
    closed.close()
    del dropped
    gc.collect()
    assert not any(os.path.exists(f"/proc/{pid}") for pid in pids)


THINKING = """
import os, sys, time, pounce_gym
env = pounce_gym.PounceEnv(opponent="exec:" + sys.argv[1])
env.reset()
fork = os.fork()
if fork == 0:
    sys.stdin.read()
    os._exit(0)
print(env._batch.program._process.pid, flush=True)
try:
    env.step(0)
except KeyboardInterrupt:
    sys.stdin.read()
"""


@pytest.mark.parametrize("blow", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_nothing_outlives_an_interpreter_that_is_stopped_in_a_long_move(tmp_path, blow):
    """After Ctrl-C the interpreter lives on, and its fork does in each case."""
    note = tmp_path / "pid"
    bot = script(tmp_path, f"read request; echo $$ > {note}.draft; mv {note}.draft {note}; exec sleep 100")
    command = [sys.executable, "-W", "ignore", "-c", THINKING, bot]
    with subprocess.Popen(
        command,
        cwd=ROOT / "env/python",
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        # A test run that was started in the background would hand down an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as python:
        child = int(python.stdout.readline())
        while not note.exists():
            assert python.poll() is None
            time.sleep(0.01)
        python.send_signal(blow)
        assert gone(child)
        assert gone(int(note.read_text()))
