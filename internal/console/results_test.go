package console_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/drillhall/drillhall/internal/desk"
	"github.com/drillhall/drillhall/internal/results"
	"github.com/drillhall/drillhall/internal/testlab"
	"github.com/drillhall/drillhall/recording"
)

func TestBlindedResultsArePooled(t *testing.T) {
	l := testlab.Start(t)
	hire(l, "owner", desk.Owner, false)
	blinded := hire(l, "blinded", desk.Assistant, true)
	// Only the condition with a bot practises alone.
	amended := strings.NewReplacer(
		"conditions:\n", "  secret-extra: {seats: [a], steps: [{practice: secret-solo}, {test: secret-solo}]}\nconditions:\n",
		"{agent: random}}\n    sessions: [{session: secret-session, seats: {a: secret-one, b: secret-two}}",
		"{agent: random}}\n    sessions: [{session: secret-session, seats: {a: secret-one, b: secret-two}}, {session: secret-extra, seats: {a: secret-one}}",
	).Replace(testlab.Study)
	l.Check(l.Open(t.Context(), testlab.Load(t, amended), "owner", "more for secret-bot"))

	play := func(step int, total float64, people ...*testlab.Visitor) {
		for _, v := range people {
			v.Commit(step)
		}
		l.Report(<-l.Jobs, recording.Completed, total)
	}
	a, b, c := l.Join("secret-pair"), l.Join("secret-pair"), l.Join("secret-bot")
	play(1, 10, a, b)
	play(2, 100, a)
	play(2, 200, b)
	for i, total := range []float64{20, 450, 7, 9} {
		play(i+1, total, c)
	}

	curves := func(answer string) (lines []string) {
		for _, curve := range decode[results.Results](l, answer).Curves {
			for _, p := range curve.BySession {
				lines = append(lines, fmt.Sprintln(curve.Trial, curve.Kind, p.Condition, p.Session, p.Scores["total"].N, p.Scores["total"].Mean))
			}
		}
		return lines
	}
	expect(t, curves(l.Staff("GET /studies/walks/results", nil, ok, `"blinded":false`)),
		"secret-solo test secret-bot 1 1 450\n", "secret-solo test secret-bot 2 1 9\n", "secret-solo test secret-pair 1 1 150\n",
		"secret-trial practice secret-bot 1 1 20\n", "secret-trial practice secret-pair 1 1 10\n", "secret-solo practice secret-bot 2 1 7\n")
	_, answer := blinded.ask("GET /studies/walks/results", nil)
	expect(t, curves(answer), "Task 1 test All conditions 1 2 300\n", "Task 2 practice All conditions 1 2 15\n")

	l.Staff("GET /studies/walks/results.html", nil, ok, "secret-pair")
	_, page := blinded.ask("GET /studies/walks/results.html", nil)
	if !strings.Contains(page, strings.TrimSpace(answer)) || strings.Contains(page, "secret") || strings.Contains(page, "patrol") {
		t.Errorf("the file differs from the page, or names something: %s", answer)
	}
}
