"""`pounce train`, from a program or a notebook."""

import json
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from typing import IO, Any

from ._errors import PounceError, SpecError
from ._program import APART, StrPath, encode, find_program, missing

_USAGE_STATUS = 2
_STOP = getattr(signal, "CTRL_BREAK_EVENT", signal.SIGINT)


def train(
    source: StrPath,
    *,
    time: str | None = None,
    out: StrPath | None = None,
    seed: int | None = None,
    workers: int | None = None,
    settings: Mapping[str, object] | None = None,
    progress: bool = True,
    allow_exec: bool = False,
    program: StrPath | None = None,
) -> dict[str, Any]:
    """Trains an agent, and returns what `pounce train --json` prints.

    Ctrl-C saves the run, and then raises KeyboardInterrupt. With `out`, the same call goes on with it.

    Args:
        source: A preset, a game's spec or a config file.
        time: The whole run's budget, such as "2m".
        out: The run's directory. By default a new one, under "runs".
        seed: Fixes the whole run.
        workers: The cores to use. By default all.
        settings: Config keys and their values, such as {"algorithm": "td"}.
        progress: Shows the progress on standard error.
        allow_exec: Lets a config file start the programs that it names.
        program: The pounce to run, as for `PounceEnv`.
    """
    flags = {"time": time, "out": out, "seed": seed, "workers": workers}
    command = [find_program(program), "train", "--json", "--continue", *["--allow-exec"] * allow_exec]
    command += [f"--{flag}={_text(value)}" for flag, value in flags.items() if value is not None]
    command += [f"--set={key}={_text(value)}" for key, value in (settings or {}).items()]
    command += ["--", os.fspath(source)]
    with tempfile.TemporaryFile() as result:
        try:
            # Two signals would end it unsaved, so it gets only the one that is passed on.
            process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=result, stderr=subprocess.PIPE, **APART
            )
        except OSError as error:
            raise missing(command[0], error) from None
        with process:
            assert process.stderr is not None
            try:
                words = _relay(process.stderr, progress)
            except BaseException:
                process.send_signal(_STOP)
                try:
                    _relay(process.stderr, progress)
                except KeyboardInterrupt:
                    process.kill()
                raise
        if process.returncode != 0:
            kind = SpecError if process.returncode == _USAGE_STATUS else PounceError
            raise kind(words or f"{command[0]} ended with status {process.returncode}")
        result.seek(0)
        summary: dict[str, Any] = json.load(result)
    return summary


def _text(value: object) -> str:
    """Writes a value as `--set` reads it."""
    return os.fspath(value) if isinstance(value, str | os.PathLike) else encode(value).decode()


def _relay(lines: IO[bytes], show: bool) -> str:
    """Shows the progress through `sys.stderr`, which is what a notebook displays, and returns the error."""
    error: list[str] = []
    for line in lines:
        text = line.decode(errors="replace")
        if error or text.startswith("pounce: "):
            error.append(text)
        elif show:
            print(text, end="", file=sys.stderr, flush=True)
    return "".join(error).removeprefix("pounce: ").strip()
