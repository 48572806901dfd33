import itertools
import json
from textwrap import dedent

import pytest
from drillhall import Recording, ctf
from drillhall._seat import _Notes

from support import ROOT, as_program, drillhall, python, run

SMALL = ["ctf", "--set=map=yard", "--deadline=30s"]
EXAMPLE = ROOT / "examples/ctf/scavenger.py"


def agent(tmp_path, body):
    source = "from drillhall import ctf\nclass Mine(ctf.Troop):\n"
    source += "".join(f"    {line}\n" for line in dedent(body).splitlines()) + "ctf.play(Mine)\n"
    (tmp_path / "mine.py").write_text(source)
    return as_program(tmp_path / "mine.py")


def play(tmp_path, *args):
    played = run(*SMALL, *args, "--record", tmp_path / "game.jsonl.zst")
    assert not any(value for conduct in played["conduct"].values() for value in conduct.values())
    return played, list(Recording(tmp_path / "game.jsonl.zst"))


def notes(ticks, player, kind):
    return [(t.tick, note[kind]) for t in ticks for note in t.notes if note["player"] == player and kind in note]


def orders(ticks, player):
    given = [(t.tick, i) for t in ticks for i in t.inputs if i["player"] == player and (i["value"] or "args" in i)]
    return [(tick, i["control"].split(".")[-1], i.get("args")) for tick, i in given]


def test_the_stock_troop_walks_and_reports_as_the_go_one_does(tmp_path):
    alone = ["--set=allied.count=1", "--set=axis.count=0", "--set=walk.speed=20"]
    ours, ticks = play(tmp_path, *alone, "--agent", agent(tmp_path, "pass"))
    theirs, wanted = play(tmp_path, *alone, "--agent", "stock")
    assert ours["scores"] == theirs["scores"]
    assert ours["scores"]["allied_won"] == 1
    assert orders(ticks, "allied.1") == orders(wanted, "allied.1")
    assert notes(ticks, "allied.1", "status") == notes(wanted, "allied.1", "status") != []


def test_it_finds_its_own_way_under_the_rules_of_jgomas(tmp_path):
    alone = [
        "--preset=jgomas",
        "--set=allied.count=1",
        "--set=axis.count=0",
        "--set=walk.speed=30",
        "--set=duration=1m",
    ]
    played, _ = play(tmp_path, *alone, "--agent", agent(tmp_path, "pass"))
    assert played["scores"]["allied_won"] == 1


def test_a_medic_answers_the_calls_that_its_hook_accepts(tmp_path):
    body = """
        def choose_duty(self):
            if self.rank == "soldier" and self.time in (50, 250):
                self.call("medic")

        def check_medic_action(self, call):
            return self.time > 200

        def on_message(self, message):
            self.print(message.sender, message.performative)

        def find_path(self, goal):
            return [(self.pos.x, goal.z), goal]
    """
    pair = ["--set=allied.count=2", "--set=axis.count=0", "--set=walk.speed=30", "--set=duration=4s"]
    _, ticks = play(tmp_path, *pair, "--agent", agent(tmp_path, body))
    assert notes(ticks, "allied.1", "printed") == [(4, ["allied.2 refuse"]), (8, ["allied.2 agree"])]
    phases = [status["phase"] for _, status in notes(ticks, "allied.2", "status")]
    assert phases == ["STANDING", "GOTO_TARGET", "TARGET_REACHED", "STANDING"]
    assert [name for _, name, _ in orders(ticks, "allied.2")] == ["send", "walk_to", "send", "walk_to", "supply"]


def test_the_example_fights_and_fetches(tmp_path):
    assert EXAMPLE.read_text().split('"""\n\n')[1] in (ROOT / "docs/python.md").read_text()
    sides = ["--set=allied.count=2", "--set=axis.count=3", "--set=walk.speed=10", "--set=duration=40s", "--seed=2"]
    _, ticks = play(tmp_path, *sides, "--agent=axis=stock", "--agent", "allied=" + as_program(EXAMPLE))
    assert any(event["name"] == "hit" and event["to"].startswith("axis") for t in ticks for event in t.events)
    assert any(status["task"] == "fetch" for n in "12" for _, status in notes(ticks, f"allied.{n}", "status"))


@pytest.mark.parametrize(
    ("body", "want"),
    [
        ("def get_agent_to_aim(self): return True", "get_agent_to_aim must return one of self.enemies"),
        ("def find_path(self, goal): return goal", "find_path must return a list of points"),
        (
            "def checkMedicAction(self, call): return 1 / 0\ndef choose_duty(self): 1 / 0",
            "did you mean check_medic_action?",
        ),
    ],
)
def test_a_mistake_is_explained(body, want, tmp_path):
    command = ["drillhall", "run", *SMALL, "--set=duration=1s", "--agent", "allied.1=" + agent(tmp_path, body)]
    ran = python("-c", f"import subprocess, sys; sys.exit(subprocess.call({command!r}))")
    assert ran.returncode == 1
    assert want in ran.stderr


def test_routes_keep_clear_of_the_walls():
    facts = json.loads(drillhall("map", "check", "keep", "--json"))
    spot = {"x": 0, "z": 0}
    field = ctf.Map({"cell": 8, "map": facts | {"flag": spot, "allied": {"home": spot}, "axis": {"home": spot}}})
    places = [ctf.Point(x + 0.5, z + 0.25) for x in range(8, 256, 47) for z in range(8, 256, 53)]
    bends = 0
    for start, goal in itertools.permutations(places, 2):
        way = field.route(start, goal)
        assert way[-1:] == [goal] * (field.is_floor(start) and field.is_floor(goal))
        bends += len(way) > 1
        for a, b in itertools.pairwise([start, *way]):
            assert all(field.is_floor(a.step(a.bearing(b), d)) for d in range(int(a.distance(b))))
    assert bends > 100


def test_notes_never_outgrow_a_message():
    kept = _Notes()
    kept.status = "x" * 13_000
    kept.lines += ["é" * 1000] * 9
    turns = [kept.take() for _ in range(6)]
    assert "12 KiB" in turns[0]["status"]
    assert max(len(json.dumps(turn)) for turn in turns) < 16_000
    assert sum(len(turn.get("printed", ())) for turn in turns) == 9
    assert turns[-1] == {}
