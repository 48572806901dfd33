"""The worked example, in examples/learner."""

import re

import numpy as np

from support import ROOT, python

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
