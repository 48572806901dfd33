import json
import os
import shlex
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[3]
FORTRESS = "drillhall/fortress-v0"


def drillhall(*args: object, cwd: Path | None = None) -> str:
    command = [os.environ.get("DRILLHALL_BINARY", "drillhall"), *map(str, args)]
    return subprocess.check_output(command, text=True, cwd=cwd, timeout=60)


def run(*args: object, cwd: Path | None = None) -> Any:
    """Returns the one game that "drillhall run" plays."""
    (played,) = json.loads(drillhall("run", *args, "--json", cwd=cwd))
    return played


def python(*args: object, **env: str) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, *map(str, args)]
    return subprocess.run(command, env=os.environ | env, capture_output=True, text=True, timeout=60)


def as_program(path: Path, *flags: str) -> str:
    return "exec:" + shlex.join([sys.executable, *flags, str(path)])


def presets() -> list[str]:
    (line,) = (line for line in drillhall("games").splitlines() if line.startswith("fortress "))
    return line.rsplit("  ", 1)[1].split(", ")
