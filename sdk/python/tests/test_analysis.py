"""A pilot's export, as real R, pandas, pyarrow and openpyxl read it."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

SCRIPTS = Path(__file__).parents[3] / "examples" / "analysis"

# The partner who plays at random gives the tests different scores. The text is what trips readers up.
STUDY = """
format: 1
name: small
seed: 4
consent: {version: "v1", text: Agree?, options: {share: Publish?}}
questionnaires:
  after:
    questions:
      sum: {ask: Which?, choice: ["=1+1", other]}
      words: {ask: Which?, choice: ["一, \\"二\\": it's #1;\\nÜber", other]}
      mood: {ask: Mood?, slider: {from: -5, to: 5, step: 0.5}}
trials:
  shared: {game: fortress, set: {duration: 6s}}
  solo: {game: fortress, preset: youturn, set: {duration: 4s}}
sessions:
  day:
    seats: [a, b]
    steps:
      - {practice: shared, cast: {pilot: a, manager: b}}
      - {test: solo, repeat: 2}
      - {ask: after}
conditions:
  pair:
    teams: 4
    players: {first: human, second: human}
    sessions: [{session: day, repeat: 3, seats: {a: first, b: second}}]
  bot:
    teams: 4
    players: {first: human, second: {agent: random}}
    sessions: [{session: day, repeat: 3, seats: {a: first, b: second}}]
"""


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def exports(tmp_path_factory):
    root = tmp_path_factory.mktemp("exports")
    (root / "study.yaml").write_text(STUDY, encoding="utf-8")
    run("drillhall", "pilot", root / "study.yaml", "--data", root / "data")
    for kind in ("csv", "parquet", "xlsx"):
        run("drillhall", "export", "--data", root / "data", "--out", root / kind, "--format", kind, "--ticks")
    return root


def tables(folder):
    return [f for f in json.loads((folder / "manifest.json").read_text())["files"] if "table" in f]


def test_every_format_holds_the_same_typed_values(exports):
    codebook = pd.read_csv(exports / "parquet" / "codebook.csv")
    types = {"text": pa.string(), "integer": pa.int64(), "number": pa.float64(), "datetime": pa.timestamp("ms", "UTC")}
    for file in tables(exports / "parquet"):
        arrow = pq.read_table(exports / "parquet" / file["path"])
        declared = codebook[codebook["table"] == file["table"]]
        assert [(f.name, f.type) for f in arrow.schema] == [(r.column, types[r.type]) for r in declared.itertuples()]
        assert arrow.num_rows == file["rows"]

        text = dict.fromkeys(declared.query("type == 'text'")["column"], str)
        options = {"dtype": text, "keep_default_na": False, "na_values": [""]}
        csv = pd.read_csv(exports / "csv" / file["path"].replace("parquet", "csv"), **options)
        for name in text:  # only CSV needs an apostrophe to keep a formula from running
            csv[name] = csv[name].str.replace(r"^'(?=[-=+@])", "", regex=True)
        others = [csv]
        if file["rows"] < 5000:  # openpyxl is slow
            others.append(pd.read_excel(exports / "xlsx" / file["path"].replace("parquet", "xlsx"), **options))
        for other in others:
            for name in declared.query("type == 'datetime'")["column"]:
                other[name] = pd.to_datetime(other[name], utc=True).dt.round("ms").dt.as_unit("ms")
            assert list(other.columns) == arrow.column_names
            for name, want in arrow.to_pandas().items():
                assert other[name].isna().equals(want.isna()), f"{file['table']}.{name}"
                wanted = want.dropna().tolist()
                assert other[name].dropna().tolist() == (pytest.approx(wanted) if want.dtype == float else wanted)

    answers = pd.read_excel(exports / "xlsx" / "data" / "table-answers_data.xlsx")["answer_text"]
    assert set(answers.dropna()) == {"=1+1", '一, "二": it\'s #1;\nÜber'}


def test_the_python_script_reads_csv_and_parquet_alike(exports):
    csv, parquet = (run(sys.executable, SCRIPTS / "analysis.py", exports / kind) for kind in ("csv", "parquet"))
    assert csv == parquet
    assert "Total in 72 tests" in csv
    assert len(re.findall(r"[123] +4 +-?\d+\.\d +\d+\.\d\n", csv)) == 6


@pytest.mark.skipif(not shutil.which("Rscript") and not os.environ.get("CI"), reason="R is not installed")
def test_r_reads_every_table_and_fits_a_mixed_model(exports):
    files = tables(exports / "csv")
    count = "options(warn = 2); for (f in commandArgs(TRUE)) cat(nrow(read.csv(f)), '')"
    rows = run("Rscript", "-e", count, *(exports / "csv" / f["path"] for f in files))
    assert rows.split() == [str(f["rows"]) for f in files]

    summary = run("Rscript", SCRIPTS / "analysis.R", exports / "csv")
    assert "Number of obs: 72, groups:  participant, 12; team, 8" in summary
    assert re.search(r"conditionpair:log\(session\) +-?\d+\.\d+ +\d+\.\d+", summary)
