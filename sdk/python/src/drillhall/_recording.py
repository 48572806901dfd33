"""Reads recordings, whose format docs/recordings.md describes. It needs neither the game nor the program."""

import json
import os
import sys
import warnings
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ._errors import RecordingError, TruncatedWarning

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_FORMAT = 1
_MAX_LINE = 32 << 20

Object = dict[str, Any]


@dataclass(frozen=True)
class Tick:
    """One step of a game. Tick 0 holds the state before play. Times are in milliseconds."""

    tick: int
    time: float
    state: Object  # whole, and shared with no other tick
    inputs: list[Object]
    events: list[Object]
    notes: list[Object]
    late: float | None  # None in lockstep
    hold: float
    paused: float


class Recording:
    """The record of one attempt at a trial. Each loop over it reads its ticks from the file, one at a time.

    A file that was cut short is read as far as it goes, with a TruncatedWarning. Damage raises RecordingError.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        with closing(self._lines()) as lines:
            first = next(lines, None)
        if first is None:
            raise self._error("the recording ends before its header")
        header = first.get("header")
        if not isinstance(header, dict) or not isinstance(version := header.get("format"), int) or version < 1:
            raise self._error("not a recording: line 1 is not a header")
        if version > _FORMAT:
            raise self._error(f"it has format {version}, and this package reads up to {_FORMAT}; upgrade drillhall")
        self.header: Object = header
        self._result: Object | None = None

    @property
    def result(self) -> Object | None:
        """The last line, with "status" and perhaps "scores", or None if the file was cut short."""
        if self._result is None:
            for _ in self._tick_lines():
                pass
        return self._result

    @property
    def truncated(self) -> bool:
        """Whether the file was cut short, or is still being written."""
        return self.result is None

    def __iter__(self) -> Iterator[Tick]:
        state: Object = {}
        last = None
        for line in self._tick_lines():
            state = _patch({}, line["state"]) if "state" in line else _patch(state, line["change"])
            last, lists = line["tick"], (line.get(key, []) for key in ("inputs", "events", "notes"))
            inputs, events, notes = lists
            late, hold, paused = line.get("late"), line.get("hold", 0), line.get("paused", 0)
            yield Tick(last, line["time"], _copy(state), inputs, events, notes, late, hold, paused)
        if self._result is None:
            where = "before its first tick" if last is None else f"after tick {last}"
            warnings.warn(f"{self.path} was cut short {where}", TruncatedWarning, stacklevel=2)

    def rows(self) -> Iterator[Object]:
        """Yields the table that "drillhall run --trace" writes, as pandas.DataFrame takes it. None is missing."""
        table = self.header["table"]
        for tick in self:
            if tick.tick == 0:
                continue
            moment = {"attempt_id": self.header["attempt"], "tick": tick.tick, "time_ms": tick.time}
            rows = _follow(tick.state, table["rows"]) if table.get("rows") else [tick.state]
            for row in rows.values() if isinstance(rows, dict) else rows or ():
                yield moment | {"late_ms": tick.late} | {c["name"]: _follow(row, c["path"]) for c in table["columns"]}

    def _tick_lines(self) -> Iterator[Object]:
        due, result = 0, None
        with closing(self._lines()) as lines:
            next(lines, None)
            for number, line in enumerate(lines, 2):
                if result is not None:
                    raise self._error(f"line {number}: the recording goes on after its result")
                if isinstance(line.get("result"), dict):
                    result = line["result"]
                    if (count := result.get("ticks")) != due - 1:
                        raise self._error(f"line {number}: the result counts {count} ticks, but follows tick {due - 1}")
                    continue
                if line.get("tick") != due:
                    raise self._error(f"line {number}: found tick {line.get('tick')} where tick {due} belongs")
                if "time" not in line or not isinstance(line.get("state", line.get("change") if due else None), dict):
                    raise self._error(f"line {number}: tick {due} has no time or no state")
                due += 1
                yield line
        self._result = result

    def _lines(self) -> Generator[Object, None, None]:
        number = 1
        with zstd.ZstdFile(self.path) as file:
            try:
                # A last line that has no end was cut.
                while (text := file.readline(_MAX_LINE)).endswith(b"\n"):
                    if not isinstance(line := json.loads(text), dict):
                        raise ValueError("it is not a JSON object")
                    yield line
                    number += 1
                if len(text) == _MAX_LINE:
                    raise ValueError(f"it is longer than {_MAX_LINE >> 20} MB")
            except EOFError:
                return
            except (zstd.ZstdError, ValueError, RecursionError) as error:
                what = "not a recording, or a damaged one" if number == 1 else f"damaged at line {number}"
                raise self._error(f"{what}: {error}") from error

    def _error(self, message: str) -> RecordingError:
        return RecordingError(f"{self.path}: {message}")


def _patch(target: Object, change: Object) -> Object:
    """Applies a JSON Merge Patch (RFC 7386) in place."""
    for key, value in change.items():
        if value is None:
            target.pop(key, None)
        elif isinstance(value, dict):
            old = target.get(key)
            target[key] = _patch(old if isinstance(old, dict) else {}, value)
        else:
            target[key] = value
    return target


def _copy(value: Any) -> Any:
    """Does for JSON what copy.deepcopy does, several times as fast."""
    if isinstance(value, dict):
        return {key: _copy(member) for key, member in value.items()}
    return [_copy(item) for item in value] if isinstance(value, list) else value


def _follow(value: Any, path: str) -> Any:
    for name in path.split("."):
        if isinstance(value, dict):
            value = value.get(name)
        elif isinstance(value, list) and name == "#":
            value = len(value)
        elif isinstance(value, list) and name.isdecimal() and int(name) < len(value):
            value = value[int(name)]
        else:
            return None
    return value
