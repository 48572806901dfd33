package trial

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
	"github.com/google/go-cmp/cmp"
)

func advice(topic, text string) wire.ToTrial {
	return wire.ToTrial{Input: &wire.Input{Control: agent.Advise, Args: agent.Advice{Topic: topic, Text: text}.Input().Args}}
}

func (p *player) advised() (texts []string) {
	for _, m := range p.messages() {
		if m.Advice != nil {
			texts = append(texts, m.Advice.Text)
		}
	}
	return texts
}

func TestAPersonCoaches(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		spec := pairSpec(t)
		spec.Seats = append(spec.Seats, AgentSeat(CoachRole(), ""))
		spec.Coaching = Coaching{During: true, After: true, Time: time.Minute, Phrases: []wire.Advice{{Topic: "pace", Text: "Faster."}}}
		var given []recording.Advice
		m := newMatch(t, spec, Options{Advised: func(a recording.Advice) { given = append(given, a) }})
		coach := m.join("coach").send(wire.ToTrial{Ready: &wire.Ready{}})
		red, _ := m.begin()
		red.walk(1)
		red.refused(advice("", "hello"), wire.CodeBadInput, "not a control of the role red.1")
		time.Sleep(105 * ms)
		coach.refused(wire.ToTrial{Input: &wire.Input{Control: "red.1.walk", Value: new(1.0)}}, wire.CodeBadInput, "not a control of the role coach")
		coach.refused(advice("Ann", "Faster."), wire.CodeBadInput, "one of the study's phrases")
		coach.refused(advice("", strings.Repeat("a", 501)), wire.CodeBadInput, "500 of text")
		coach.refused(wire.ToTrial{Done: &wire.Done{}}, wire.CodeBadMessage, "after the game")
		coach.send(advice("pace", "Faster.")).send(advice("", "Well done, Ann")).send(advice("pace", "Faster."))
		coach.refused(advice("", "More"), wire.CodeBadInput, "one piece of advice a second")

		time.Sleep(30 * time.Second)
		if red.last().Review == nil {
			t.Fatalf("the player waits on %+v", red.last())
		}
		coach.send(advice("", "Rest, Ann")).send(wire.ToTrial{Done: &wire.Done{}})
		_, ticks := m.finish(recording.Completed, "")

		if diff := cmp.Diff([]recording.Advice{
			{Number: 1, Tick: 10, Shown: true, Topic: "pace", Text: "Faster."},
			{Number: 2, Tick: 10, Shown: true, Typed: true, Text: "Well done, Ann"},
			{Number: 3, Tick: 10, Shown: true, Topic: "pace", Text: "Faster."},
			{Number: 4, Tick: 100, Shown: true, Typed: true, After: true, Text: "Rest, Ann"},
		}, given); diff != "" || len(red.advised()) != 3 {
			t.Errorf("the player was shown %q\n%s", red.advised(), diff)
		}
		if recorded, _ := json.Marshal(ticks); strings.Contains(string(recorded), "Ann") || len(ticks[11].Notes) != 3 {
			t.Errorf("the recording holds typed text, or lacks the advice: %+v", ticks[11].Notes)
		}
		if !slices.ContainsFunc(coach.messages(), func(m wire.FromTrial) bool {
			return m.Frame != nil && slices.ContainsFunc(m.Frame.Inputs, func(in wire.Move) bool { return in.Control == "red.1.walk" && in.Value == 1 })
		}) {
			t.Error("the coach never saw the player's input")
		}
	})
}

func TestAdviceIsShownOnlyWhenTheStudySays(t *testing.T) {
	for _, during := range []bool{true, false} {
		synctest.Test(t, func(t *testing.T) {
			spec := pairSpec(t)
			spec.Seats, spec.Coaching = append(spec.Seats, AgentSeat(CoachRole(), "given")), Coaching{During: during, After: !during}
			m := newMatch(t, spec, Options{Agents: map[string]agent.Agent{"coach": policy(func(agent.Frame) []game.Input {
				return []game.Input{agent.Advice{Text: "Go on."}.Input()}
			})}})
			red, _ := m.begin()
			result, ticks := m.finish(recording.Completed, "")
			first, last := ticks[2].Notes[0].Advice, ticks[100].Notes[len(ticks[100].Notes)-1].Advice
			if first.Shown != during || last.Shown == during || !last.After || (red.advised() != nil) != during {
				t.Errorf("with during %v, recorded %+v and %+v, and showed %q", during, first, last, red.advised())
			}
			if c := result.Agents["coach"]; c.Refused != 100-adviceBurst || c.Error != "" {
				t.Errorf("conduct = %+v", c)
			}
		})
	}
}
