import csv
import json
from itertools import pairwise

import pytest
from drillhall import Recording, RecordingError, TruncatedWarning
from drillhall._recording import zstd

from support import ROOT, drillhall, run

GOLDEN = sorted((ROOT / "games/fortress/testdata").glob("*.jsonl.zst"))
CLASSIC = ROOT / "games/fortress/testdata/expert-classic.jsonl.zst"


def lines_of(path):
    with zstd.open(path) as file:
        return [json.loads(line) for line in file]


@pytest.mark.parametrize("path", GOLDEN, ids=lambda path: path.name)
def test_golden_recordings(path, tmp_path):
    recording = Recording(path)
    header, ticks = recording.header, list(recording)
    assert [tick.tick for tick in ticks] == list(range(recording.result["ticks"] + 1))
    assert not recording.truncated
    assert all(b.time == a.time + a.hold + header["tick_ms"] for a, b in pairwise(ticks))
    fired = sum(event["name"] == "missile-fired" for tick in ticks for event in tick.events)
    assert fired == recording.result["scores"].get("missiles_fired", 0)
    assert {made["player"] for tick in ticks for made in tick.inputs} <= {seat["player"] for seat in header["cast"]}

    # Written again with every state whole, it must pass Go's comparison with the game itself.
    first, *lines, last = lines_of(path)
    for line, tick in zip(lines, ticks, strict=True):
        line.pop("change", None)
        line["state"] = tick.state
    write(tmp_path / "whole.jsonl.zst", [first, *lines, last])
    drillhall("verify", tmp_path / "whole.jsonl.zst")


def write(path, lines):
    text = "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines)
    path.write_bytes(zstd.compress(text.translate({ord(c): f"\\u{ord(c):04x}" for c in "<>&"}).encode()))  # as Go does


@pytest.mark.parametrize(
    "game", [["fortress", "--set=duration=30s"], ["fortress", "--preset=youturn", "--set=duration=12s"], ["patrol"]]
)
def test_rows_are_the_trace(game, tmp_path, request):
    if game == ["patrol"]:  # with a row for each troop
        request.getfixturevalue("testgames")
    played = run(*game, "--agent=random", "--record", tmp_path / "game.zst", "--trace", tmp_path / "trace.csv")
    recording = Recording(tmp_path / "game.zst")
    with (tmp_path / "trace.csv").open(encoding="utf-8-sig") as file:
        trace = list(csv.DictReader(file))
    assert len(trace) >= played["ticks"]
    for row, want in zip(recording.rows(), trace, strict=True):
        assert list(row) == list(want)
        assert row == {k: v if isinstance(row[k], str) else json.loads(v or "null") for k, v in want.items()}
    assert recording.result["scores"] == played["scores"]


def test_changing_a_state_spoils_no_other():
    want = [tick.state for tick in Recording(CLASSIC)]
    for tick in Recording(CLASSIC):
        assert tick.state == want[tick.tick]
        tick.state["ship"].clear()


def test_a_file_cut_anywhere_opens_as_far_as_it_goes(tmp_path):
    data, whole, counts = CLASSIC.read_bytes(), list(Recording(CLASSIC)), []
    for size in *range(4000, len(data) - 4000, 7001), len(data) - 5:
        (tmp_path / "cut").write_bytes(data[:size])
        recording = Recording(tmp_path / "cut")
        with pytest.warns(TruncatedWarning, match="was cut short after tick"):
            ticks = list(recording)
        assert (recording.truncated, recording.result) == (True, None)
        assert ticks == whole[: len(ticks)]
        counts.append(len(ticks))
    assert counts == sorted(set(counts))
    assert counts[-1] >= len(whole) - 1000 / 46 - 1


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda _: b"", "ends before its header"),
        (lambda data: data[:100], "ends before its header"),
        (lambda _: b"tick,ship_x\n1,2\n", "not a recording"),
        (lambda data: data[:20000] + bytes(8) + data[20008:], "damaged at line"),
        (lambda data: data + b"something else", "damaged at line"),
    ],
)
def test_damaged_bytes(spoil, complaint, tmp_path):
    (tmp_path / "bad").write_bytes(spoil(CLASSIC.read_bytes()))
    with pytest.raises(RecordingError, match=complaint):
        list(Recording(tmp_path / "bad"))


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda lines: [{"header": {"format": 2}}], "it has format 2, and this package reads up to 1"),
        (lambda lines: lines[1:], "line 1 is not a header"),
        (lambda lines: [*lines[:3], [], *lines[3:]], "damaged at line 4"),
        (lambda lines: lines[:3] + lines[4:], "line 4: found tick 3 where tick 2 belongs"),
        (lambda lines: [lines[0], {"tick": 0, "time": 0, "change": {}}], "tick 0 has no time or no state"),
        (lambda lines: lines[:3] + lines[-1:], "but follows tick 1"),
        (lambda lines: lines + lines[-1:], "goes on after its result"),
    ],
)
def test_damaged_lines(spoil, complaint, tmp_path):
    write(tmp_path / "bad", spoil(lines_of(CLASSIC)))
    with pytest.raises(RecordingError, match=complaint):
        list(Recording(tmp_path / "bad"))
