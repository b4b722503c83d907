"""A running `pounce gym`, and the messages that pass to and from it.

The program exits when its input closes. So it cannot outlive the interpreter, even one that is
killed, as long as no other process holds that pipe open.
"""

import contextlib
import importlib.metadata
import io
import json
import os
import re
import struct
import subprocess
import sys
import tempfile
import threading
import weakref
from collections.abc import Mapping
from pathlib import Path
from typing import IO, NamedTuple, TypedDict

import numpy as np
from numpy.typing import NDArray

from ._errors import IllegalActionError, PounceError, ProgramError, SpecError

VERSION = 2
MAX_REQUEST = 1 << 20
MAX_REPLY = 512 << 20
GREETING_SECONDS = 30.0

_HEADER = struct.Struct("=cI")
_REFUSALS = {b"U": SpecError, b"I": IllegalActionError, b"F": PounceError}
_REMEDY = "install Pounce's wheel, or `go install ./cmd/pounce` and put that on PATH, or set POUNCE to its path"
_EXIT_SECONDS = 3.0
_QUOTED_BYTES = 4000
_PIPE_BYTES = 1 << 20

# These keep a child from the Ctrl-C that a terminal or a notebook sends to the interpreter's whole group.
APART: "_Apart" = {"start_new_session": True, "creationflags": getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)}

StrPath = str | os.PathLike[str]


class _Apart(TypedDict):
    start_new_session: bool
    creationflags: int


class Reply(NamedTuple):
    kind: bytes
    body: NDArray[np.uint8]


def encode(settings: object) -> bytes:
    """Writes keywords as JSON, with paths as text and NumPy's numbers as plain ones."""

    def plain(value: object) -> object:
        if isinstance(value, np.generic):
            return value.item()
        if isinstance(value, os.PathLike):
            return os.fspath(value)
        raise SpecError(f"{value!r:.80} cannot be sent to pounce: games and agents are named by text")

    return json.dumps(settings, default=plain).encode()


def find_program(path: StrPath | None) -> str:
    """Names the program to run: the one given, or $POUNCE, or the wheel's own, or else the one on PATH."""
    if isinstance(path, os.PathLike):
        # Path("./own") is written as "own", which would be looked for on PATH.
        return os.path.abspath(os.path.expanduser(path))
    if named := path or os.environ.get("POUNCE"):
        return os.path.expanduser(named)
    # The installer recorded where it put the program, which is not on PATH until an environment is activated.
    for package in importlib.metadata.distributions(name="pounce-gym"):
        for file in package.files or ():
            if file.name in ("pounce", "pounce.exe") and os.path.isfile(own := str(file.locate())):
                return os.path.normpath(own)
    return "pounce"


def missing(name: str, error: OSError) -> ProgramError:
    return ProgramError(f"cannot run {name} ({error.strerror}): {_REMEDY}")


class Program:
    """One child process. It serves one thread."""

    def __init__(self, path: StrPath | None) -> None:
        self._name = find_program(path)
        # A file, because a pipe that nobody reads would fill up and stop the program.
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        try:
            self._process = subprocess.Popen(
                [self._name, "gym"], bufsize=0, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._log, **APART
            )
        except OSError as error:
            self._log.close()
            raise missing(self._name, error) from None
        assert isinstance(self._process.stdin, io.FileIO) and isinstance(self._process.stdout, io.FileIO)
        self._in, self._out = self._process.stdin, self._process.stdout
        self._header = memoryview(bytearray(_HEADER.size))
        self._stop = weakref.finalize(self, _stop, self._process, self._in, self._out, self._log)
        _running.add(self)
        _widen(self._out)
        try:
            self._greet()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._stop()

    @property
    def alive(self) -> bool:
        return self._stop.alive and self._process.poll() is None

    def ask(self, kind: bytes, body: bytes = b"") -> Reply:
        if not self._stop.alive:
            raise ProgramError("the environment was closed, interrupted or left behind by a fork: make a new one")
        if len(body) > MAX_REQUEST:
            raise SpecError(f"the arguments take {len(body)} bytes, and the limit is {MAX_REQUEST}")
        try:
            unsent = memoryview(_HEADER.pack(kind, len(body)) + body)
            while unsent:
                unsent = unsent[self._in.write(unsent) :]
            self._fill(self._header)
            answer, size = _HEADER.unpack(self._header)
            if size > MAX_REPLY or answer not in b"JAQUIF":
                raise ProgramError(f"{self._name} sent a reply that is damaged, or over the limit of {MAX_REPLY} bytes")
            reply = np.empty(size, np.uint8)
            self._fill(reply.data)
        except (EOFError, BrokenPipeError):
            raise ProgramError(f"{self._name} has died{self._last_words()}") from None
        except BaseException:
            # After an exchange breaks off, as at Ctrl-C, the next reply would be the wrong one.
            self.close()
            raise
        if answer in _REFUSALS:
            raise _REFUSALS[answer](reply.tobytes().decode(errors="replace"))
        return Reply(answer, reply)

    def _fill(self, rest: memoryview) -> None:
        while rest:
            count = self._out.readinto(rest)
            if not count:
                raise EOFError
            rest = rest[count:]

    def _greet(self) -> None:
        watchdog = threading.Timer(GREETING_SECONDS, self._process.kill)
        watchdog.start()
        try:
            line = self._out.readline(200)
        finally:
            watchdog.cancel()
            watchdog.join()
        greeting = re.fullmatch(rb"pounce gym (\d+)\n", line)
        if greeting is None or int(greeting[1]) < VERSION:
            said = f"it printed {line!r}" if line else f"it ended{self._last_words()}"
            raise ProgramError(f"{self._name} is too old for pounce_gym, or is not pounce: {_REMEDY}; {said}")

    def _last_words(self) -> str:
        _end(self._process, self._in, self._out)
        self._log.seek(max(0, self._log.seek(0, os.SEEK_END) - _QUOTED_BYTES))
        words = self._log.read().decode(errors="replace").strip()
        self.close()
        return f" with status {self._process.returncode}" + (f", saying: {words}" if words else "")

    def _disown(self) -> None:
        self._stop.detach()
        for file in self._in, self._out, self._log:
            file.close()
        # It is the parent's to wait for.
        self._process.returncode = 0


class Link:
    """A program whose requests stand alone. So threads may share it, and a new one follows Ctrl-C or a fork."""

    def __init__(self, path: StrPath | None) -> None:
        self._path = Path(path).absolute() if isinstance(path, os.PathLike) else path
        self._program: Program | None = None
        self._lock = threading.Lock()
        _links.add(self)

    def ask(self, kind: bytes, request: Mapping[str, object]) -> NDArray[np.uint8]:
        with self._lock:
            if self._program is None or not self._program.alive:
                self._program = Program(self._path)
            return self._program.ask(kind, encode(request)).body

    def close(self) -> None:
        if self._program is not None:
            self._program.close()


def _end(process: "subprocess.Popen[bytes]", *pipes: io.FileIO) -> None:
    try:
        for pipe in pipes:
            pipe.close()
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(_EXIT_SECONDS)
    finally:
        process.kill()
        process.wait()


def _stop(process: "subprocess.Popen[bytes]", requests: io.FileIO, replies: io.FileIO, log: IO[bytes]) -> None:
    with log:
        _end(process, requests, replies)


def _widen(pipe: io.FileIO) -> None:
    """A batch passes faster through a wide pipe. Linux rations those, and a narrow one does no harm."""
    if sys.platform == "linux":
        import fcntl

        with contextlib.suppress(PermissionError):
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)


def _disown_all() -> None:
    for program in _running:
        program._disown()
    for link in _links:
        # The thread that held it may not have come along.
        link._lock = threading.Lock()


_links: "weakref.WeakSet[Link]" = weakref.WeakSet()
_running: "weakref.WeakSet[Program]" = weakref.WeakSet()
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_disown_all)
