"""Prints a learning curve for each condition, from a drillhall export in CSV or Parquet.

    python analysis.py EXPORT_FOLDER

It needs pandas, and pyarrow for Parquet. codebook.csv explains every column.
"""

import json
import sys
from pathlib import Path

import pandas as pd


def read_tables(folder: Path) -> dict[str, pd.DataFrame]:
    """Reads every table but the long ones, and checks that none is short."""
    tables = {}
    for file in json.loads((folder / "manifest.json").read_text(encoding="utf-8"))["files"]:
        name, path = file.get("table", ""), folder / file["path"]
        if not name or name.startswith(("events", "inputs", "ticks")):
            continue
        if path.suffix == ".parquet":
            tables[name] = pd.read_parquet(path, engine="pyarrow")
        else:
            # Only an empty cell is missing: "None" can be somebody's answer.
            tables[name] = pd.read_csv(path, keep_default_na=False, na_values=[""])
        if len(tables[name]) != file["rows"]:
            sys.exit(f"{path} has {len(tables[name])} rows, and should have {file['rows']}")
    return tables


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    tables = read_tables(Path(sys.argv[1]))
    participants, trials = tables["participants"], tables["trials"]
    if trials["pilot"].any():
        print("These data include a pilot, which bots played.\n")
    print(participants.groupby(["condition", "status"], dropna=False).size().to_string())

    # The tests that people played to the end. The intake is session 0.
    tests = trials.query("status == 'completed' and held_by == 'human' and coach == 0")
    tests = tests.query("kind == 'test' and session > 0")

    # Partners are not independent, so each team counts once in each session.
    teams = tests.groupby(["condition", "session", "team"])["score_total"].mean()
    curves = teams.groupby(["condition", "session"]).agg(["size", "mean", "sem"])
    print(f"\nTotal in {len(tests)} tests, across teams")
    print(curves.round(1).to_string())


if __name__ == "__main__":
    main()
