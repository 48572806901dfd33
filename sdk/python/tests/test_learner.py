"""The worked example, in examples/learner."""

import re

import numpy as np
from drillhall import Recording

from support import ROOT, as_program, drillhall, python

LEARNER = ROOT / "examples/learner"


def test_training_runs(tmp_path):
    trained = python(LEARNER / "train.py", "--ticks=70000", "--out", tmp_path / "new.npz")
    assert "65,536 ticks" in trained.stdout, trained.stderr
    with np.load(tmp_path / "new.npz") as new, np.load(LEARNER / "pilot.npz") as kept:
        assert [layer.shape for layer in new.values()] == [layer.shape for layer in kept.values()]
        assert all(np.isfinite(layer).all() and layer.any() for layer in new.values())


def test_the_kept_policy_plays_and_beats_random():
    ran = python(LEARNER / "evaluate.py", "--games=3")
    table = {line.split()[0]: list(map(float, re.findall(r"-?[\d.]+", line))) for line in ran.stdout.splitlines()}
    assert "learner" in table, ran.stderr
    *_, kills, mines, _ = table["learner"]
    assert min(kills, mines) > 25
    for pilot in "random", "idle":
        least_lead = table[pilot][4]
        assert least_lead > 8000


def test_the_policy_partners_a_person_in_a_study(tmp_path):
    agent = "learner=" + as_program(LEARNER / "agent.py")
    drillhall("pilot", LEARNER / "study.yaml", "--data", tmp_path, "--teams=1", "--deadline=30s", "--agent", agent)
    recordings = [Recording(path) for path in tmp_path.rglob("*.jsonl.zst")]
    assert len(recordings) == 2
    for recording in recordings:
        seats = {seat["roles"][0]: seat for seat in recording.header["cast"]}
        assert seats["pilot"]["agent"] == "program:learner"
        assert seats["manager"]["participant"]
        assert recording.result["status"] == "completed"
        assert recording.result["scores"]["fortress_kills"] >= 5
