package ctf

import (
	"fmt"
	"strings"
	"testing"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/contest"
	"github.com/drillhall/drillhall/internal/trial"
)

func TestLineups(t *testing.T) {
	setup, err := Game().Configure("", map[string]string{"allied.count": "3", "axis.count": "3"})
	must(t, err)
	entry := func(side, rank, program string) string {
		return fmt.Sprintf(`{%q: [{"rank": %q, "asl": %q}]}`, side, rank, program)
	}
	for _, tt := range []struct {
		name  string
		files []string // a name, and after any = its text
		want  string   // for Axis: its ranks and agents, and then part of its remarks or its error
	}{
		{"one program", []string{"mine.star", "notes.json={}"}, "soldier:mine.star medic:mine.star fieldop:mine.star |"},
		{"by rank", []string{"Soldado.asl", "bdimedic.asl", "actions.star"}, "soldier:Soldado.asl medic:bdimedic.asl fieldop:stock |no program is named for a fieldop"},
		{"by side and rank", []string{"allied/medic.asl", "axis/medic.asl", "axis/rest.asl", "ejercicio.asl"}, "soldier:axis/rest.asl medic:axis/medic.asl fieldop:axis/rest.asl |no axis troop plays ejercicio.asl"},
		{"for the other side", []string{"attack.asl"}, "soldier:attack.asl medic:attack.asl fieldop:attack.asl |those for allied play that side too"},
		{"two alike", []string{"v1.asl", "v2.asl"}, "|v1.asl, v2.asl could each be for the axis soldier"},
		{"only pyGOMAS's Python", []string{"mine.py=from pygomas.bdimedic import BDIMedic"}, "|there is no program"},
		{"Python with a helper", []string{"main.py=ctf.play(Mine)", "util.py"}, "soldier:main.py medic:main.py fieldop:main.py |"},
		{"a path from elsewhere", []string{"g/game.json=" + entry("axis", "BDIMedic", `C:\lab\ASL\Doc.asl`), "asl/doc.asl", "old/doc.asl"}, "medic:asl/doc.asl |with the 1 troops"},
		{"a file for each side", []string{"a.json=" + entry("allied", "BDIMedic", "a.asl"), "b.json=" + entry("axis", "BDIFieldOp", "b.asl"), "a.asl", "b.asl"}, "fieldop:b.asl |"},
		{"stock sparring partners", []string{`game.json={"allied": [{"rank": "BDIMedic", "asl": "a.asl"}], "axis": [{"rank": "BDISoldier", "asl": "bdisoldier.asl"}]}`, "a.asl"}, "medic:a.asl |the allied troops of game.json play that side too"},
		{"a class of its own", []string{"game.json=" + entry("axis", "mine.Boss", "a.asl"), "a.asl", "mine.py=class Boss(BDIFieldOp):"}, "fieldop:a.asl |mine.Boss is not run"},
		{"a missing program", []string{"game.json=" + entry("axis", "BDIMedic", "gone.asl"), "a.asl"}, "|names the program gone.asl"},
		{"a command for a program", []string{"game.json=" + entry("axis", "BDIMedic", "exec:true")}, "|names the program exec:true"},
		{"too many", []string{`game.json={"axis": [{"rank": "BDIMedic", "asl": "a.asl", "amount": 4}]}`, "a.asl"}, "|lists 4 troops, and axis can have up to 3"},
		{"a broken game file", []string{"game.json={\n\"axis\": [{\"rank\": \"BDIMedic\",}]}", "a.asl"}, "|game.json:2: a game file is JSON"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			files := map[string]string{}
			for _, file := range tt.files {
				name, text, _ := strings.Cut(file, "=")
				files[name] = text
			}
			lineup, err := setup.Rules.(contest.Arena).Lineup(Axis, files)
			members, said := "", strings.Join(lineup.Remarks, "\n")
			if err != nil {
				lineup.Members, said = nil, err.Error()
			}
			for _, m := range lineup.Members {
				members += m.Rank + ":" + m.Agent + " "
			}
			if want, part, _ := strings.Cut(tt.want, "|"); members != want || !strings.Contains(said, part) {
				t.Errorf("got %s|%s\nwant %s", members, said, tt.want)
			}
		})
	}
}

// A class that starts from one template has the same names in every team.
func TestRivalsKeepTheirNames(t *testing.T) {
	setup, err := Game().Configure("", map[string]string{"duration": "1s"})
	must(t, err)
	pair := contest.Lineup{Members: []contest.Member{{Name: "mate", Rank: Soldier}, {Name: "mate", Rank: Medic}}}
	setup, err = game.Catalog{Game()}.Load(setup.Rules.(contest.Arena).Field(setup.Config, [2]contest.Lineup{pair, pair}))
	must(t, err)
	program := "+flag(_) : name(mate_0) & team(T) <- .send(mate_1, tell, hello(T)). +hello(T)[source(S)] <- .print(S, T)."
	spec := trial.Spec{Config: setup.Config, Lockstep: true, Files: map[string][]byte{"a.asl": []byte(program)}}
	for _, role := range setup.Spec.Roles {
		spec.Seats = append(spec.Seats, trial.AgentSeat(role, "a.asl"))
	}
	var heard []string
	played, err := trial.New(spec, game.Catalog{Game()}, trial.Options{Log: func(player, line string) { heard = append(heard, player+": "+line) }})
	must(t, err)
	played.Run(t.Context())
	if got, want := strings.Join(heard, "; "), "allied.2: mate_0 100; axis.2: mate_0 200"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
