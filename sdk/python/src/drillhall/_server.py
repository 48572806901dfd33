"""Finds the drillhall program and talks to its batch command, as internal/batch/serve.go describes."""

import contextlib
import json
import os
import shutil
import struct
import subprocess
import sys
import tempfile
import weakref
from typing import IO, Any

from ._errors import BinaryError

PROTOCOL = 1

OPEN, RESET, STEP, SCORES, REFUSAL = b"o", b"r", b"s", b"q", b"e"

_HEAD = struct.Struct("=cI")
_MAX_GREETING = 1 << 16

_HOW_TO_INSTALL = (
    'With Go installed (https://go.dev/dl/), run "go install ./cmd/drillhall" in a clone of drillhall, '
    "and put Go's bin folder (usually ~/go/bin) on your PATH. Or set DRILLHALL_BINARY to the program's path."
)


def find_binary() -> str:
    chosen = os.environ.get("DRILLHALL_BINARY")
    if path := shutil.which(chosen or "drillhall"):
        return path
    if chosen:
        raise BinaryError(f"DRILLHALL_BINARY is {chosen}, which is not a program. {_HOW_TO_INSTALL}")
    raise BinaryError(f"The drillhall program is not on your PATH. {_HOW_TO_INSTALL}")


def list_games() -> list[str]:
    binary = find_binary()
    try:
        ran = subprocess.run([binary, "batch"], stdin=subprocess.DEVNULL, capture_output=True, timeout=30)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise BinaryError(f"{binary} does not run: {error}. {_HOW_TO_INSTALL}") from error
    return _read_greeting(binary, ran.stdout)


def _read_greeting(binary: str, line: bytes) -> list[str]:
    try:
        greeting = json.loads(line)
        if greeting["protocol"] >= PROTOCOL:
            return list(greeting["games"])
    except (ValueError, LookupError, TypeError):
        pass
    raise BinaryError(f"{binary} is too old for this package, or is not drillhall. {_HOW_TO_INSTALL}")


class Server:
    """One running "drillhall batch". It ends with this object, or with this process."""

    def __init__(self) -> None:
        binary = find_binary()
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 (a pipe could fill, and stall the server)
        try:
            # In a group of its own, so that Ctrl-C in a notebook does not end it.
            self._process = subprocess.Popen(
                [binary, "batch"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._log,
                start_new_session=sys.platform != "win32",
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except OSError as error:
            self._log.close()
            raise BinaryError(f"{binary} does not run: {error}. {_HOW_TO_INSTALL}") from error
        assert self._process.stdin
        assert self._process.stdout
        self._requests, self._answers = self._process.stdin, self._process.stdout
        self.close = weakref.finalize(self, _stop, self._process, self._log, self._requests, self._answers)

        # Why nothing more can be asked, if that is so.
        self.fault = ""
        try:
            _read_greeting(binary, self._answers.readline(_MAX_GREETING))
        except BaseException:
            self.close()
            raise

    def ask(self, kind: bytes, body: bytes) -> bytearray:
        """Returns the answer, in memory of its own. A refusal raises ValueError, and changes nothing."""
        if self.fault:
            raise BinaryError(self.fault)
        self.fault = "A call was interrupted part of the way through. Reset the environment."
        try:
            self._requests.write(_HEAD.pack(kind, len(body)) + body)
            self._requests.flush()
            kind, length = _HEAD.unpack(self._answers.read(_HEAD.size))
            answer = bytearray(length)
            if self._answers.readinto(answer) != length:  # type: ignore[attr-defined]
                raise EOFError
        except (OSError, EOFError, struct.error):
            self.fault = self._last_words()
            raise BinaryError(self.fault) from None
        self.fault = ""
        if kind == REFUSAL:
            raise ValueError(answer.decode())
        return answer

    def ask_json(self, kind: bytes, body: Any) -> Any:
        return json.loads(self.ask(kind, json.dumps(body, allow_nan=False).encode()))

    def _last_words(self) -> str:
        try:
            status = self._process.wait(timeout=5)
        except subprocess.TimeoutExpired:
            status = None
        self._log.seek(0)
        said = self._log.read(4096).decode(errors="replace").strip()
        self.close()
        return f"drillhall has stopped, with status {status}. Reset the environment to start it again.\n{said}".strip()


def _stop(process: "subprocess.Popen[bytes]", *files: IO[bytes]) -> None:
    # It has nothing to save, and would not see its input end while a fork of this process held the pipe.
    process.kill()
    process.wait()
    for file in files:
        with contextlib.suppress(OSError):  # a request that was never delivered
            file.close()
