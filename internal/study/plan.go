package study

import (
	"cmp"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/form"
	"github.com/drillhall/drillhall/internal/group"
	"github.com/dustin/go-humanize/english"
)

// WritePlan describes who plays what, for a researcher to hold against the
// protocol that they meant. Sessions and trials that are alike are told once.
func (s *Study) WritePlan(w io.Writer) error {
	var b strings.Builder
	fmt.Fprintf(&b, "%s\nStudy %s, seed %d\nHash %s\n", s.Title, s.Name, s.Seed, s.Hash)
	b.WriteString("\n" + align(s.describeProtocol()))
	if len(s.Intake) > 0 {
		b.WriteString("\nIntake, which each person takes alone\n" + describeSteps(s.Intake))
	}

	var all totals
	steps := slices.Clone(s.Intake)
	for _, c := range s.Conditions {
		t := writeCondition(&b, c)
		all = totals{all.teams + t.teams, all.people + t.people, all.trials + t.trials}
		steps = append(steps, c.Orders[0]...)
	}
	var trials form.Table[*Trial]
	var questionnaires form.Table[*Questionnaire]
	for _, step := range steps {
		if step.Kind == Ask {
			questionnaires.Add(step.Questionnaire.Name, step.Questionnaire)
		} else {
			trials.Add(step.Trial.Name, step.Trial)
		}
	}
	for _, t := range trials.All() {
		writeTrial(&b, t)
	}
	for _, q := range questionnaires.All() {
		writeQuestionnaire(&b, q)
	}
	fmt.Fprintf(&b, "\nIn all: %s, %v\n", english.Plural(len(s.Conditions), "condition", "conditions"), all)
	_, err := io.WriteString(w, b.String())
	return err
}

// totals count what it takes to fill a quota. A trial that people play together
// counts once.
type totals struct{ teams, people, trials int }

func (t totals) String() string {
	return english.Plural(t.teams, "team", "teams") + ", " + english.Plural(t.people, "person", "people") + ", " + english.Plural(t.trials, "trial", "trials")
}

func writeCondition(b *strings.Builder, c *Condition) totals {
	plays := 0
	played := map[string]map[Kind]int{}
	for _, p := range c.Players {
		played[p.Name] = map[Kind]int{}
	}
	for _, step := range trialsOf(c.Orders[0]) {
		plays += len(step.Plays)
		players := choice.Names(slices.Concat(step.Plays...), func(part Part) string { return part.Player.original() })
		for _, name := range slices.Compact(slices.Sorted(slices.Values(players))) {
			played[name][step.Kind]++
		}
	}
	t := totals{c.Teams, c.Teams * len(c.People()), c.Teams * plays}
	fmt.Fprintf(b, "\nCondition %s: %v\n", c.Name, t)

	var rows []string
	for _, p := range c.Players {
		n := played[p.Name]
		rows = append(rows, fmt.Sprintf("  %s\t%s\t%s (%d practice, %d test)",
			p.Name, p.describe(), english.Plural(n[Practice]+n[Test], "trial", "trials"), n[Practice], n[Test]))
	}
	b.WriteString(align(rows))
	if c.Voice {
		fmt.Fprintln(b, "  Voice: on")
	}
	if c.Debrief != nil {
		fmt.Fprintf(b, "  Debrief: %s\n", c.Debrief.Name)
	}

	for i, steps := range c.Orders {
		if len(c.Orders) > 1 {
			fmt.Fprintf(b, "\n  Order %d of %d\n", i+1, len(c.Orders))
		}
		sessions := describeSessions(steps)
		for numbers := range stretches(sessions) {
			fmt.Fprintf(b, "\n  %s: %s", heading("Session", numbers), sessions[numbers[0]-1])
		}
	}
	return t
}

// stretches yields the positions, from 1, of each run of equal texts.
func stretches(texts []string) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		var numbers []int
		for i, text := range texts {
			if numbers = append(numbers, i+1); i+1 < len(texts) && texts[i+1] == text {
				continue
			}
			if !yield(numbers) {
				return
			}
			numbers = nil
		}
	}
}

// describeSessions returns a text for each session, which omits its number.
func describeSessions(steps []Step) []string {
	var sessions []string
	for first, end := 0, 0; first < len(steps); first = end {
		for end < len(steps) && steps[end].Session == steps[first].Session {
			end++
		}
		sessions = append(sessions, steps[first].SessionName+"\n"+describeSteps(steps[first:end]))
	}
	return sessions
}

func describeSteps(steps []Step) string {
	type kind struct{ noun, text string }
	var kinds []kind
	numbers := map[kind][]int{}
	for _, step := range steps {
		k, number := kind{"Trial", describeStep(step)}, step.Number
		if step.Kind == Ask && number == 0 {
			k.noun, number = "Before trial", 1
		} else if step.Kind == Ask {
			k.noun = "After trial"
		}
		if numbers[k] == nil {
			kinds = append(kinds, k)
		}
		numbers[k] = append(numbers[k], number)
	}
	var b strings.Builder
	for _, k := range kinds {
		fmt.Fprintf(&b, "    %s: %s", heading(k.noun, numbers[k]), k.text)
	}
	return b.String()
}

func describeStep(step Step) string {
	var title []string
	if step.Kind == Ask {
		title = append(title, step.Questionnaire.Name+" (questionnaire)")
	} else {
		title = append(title, fmt.Sprintf("%s (%s)", step.Trial.Name, step.Kind))
	}
	switch {
	case len(step.Plays) == 0:
		title = append(title, "not played, because no person is in it")
	case len(step.Plays) > 1 && step.Kind != Ask:
		title = append(title, "each in a game of their own")
	}
	if s := step.scheme; s != nil {
		title = append(title, fmt.Sprintf("emphasis on %s, advancing when %v", strings.Join(s.order, " then "), s.advance))
	} else if step.Emphasis != "" {
		title = append(title, "emphasis on "+step.Emphasis)
	}
	if len(step.Instructions) > 0 {
		names := choice.Names(step.Instructions, func(in *Instruction) string { return in.Name })
		title = append(title, "after reading "+strings.Join(names, ", "))
	}
	var players, roles, controls, rows []string
	for _, part := range slices.Concat(step.Plays...) {
		for _, role := range part.Roles {
			players, roles = append(players, part.Player.original()), append(roles, role.Name)
			if part.Player.original() == part.Player.Name {
				controls = append(controls, describeControls(role, part.Player))
			} else {
				controls = append(controls, "a copy for each role")
			}
		}
	}
	for first, last := range group.Alike(roles, func(i int) string { return players[i] + controls[i] }) {
		rows = append(rows, fmt.Sprintf("      %s\tas %s\t%s", players[first], group.Span(roles[first], roles[last]), controls[first]))
	}
	return strings.Join(title, "; ") + "\n" + align(rows)
}

// describeControls lists a role's controls by device. An agent uses none.
func describeControls(role *Role, p Player) string {
	var byDevice form.Table[[]string]
	for _, c := range role.Controls {
		prefix := ""
		if p.Agent == "" && c.Device != "" {
			prefix = string(c.Device) + ": "
		}
		byDevice.Add(prefix, append(byDevice.ByName[prefix], c.Name))
	}
	return strings.Join(choice.Names(byDevice.Names, func(prefix string) string {
		return prefix + strings.Join(byDevice.ByName[prefix], ", ")
	}), "; ")
}

func writeTrial(b *strings.Builder, t *Trial) {
	fmt.Fprintf(b, "\nControls of %s: %s, preset %s\n", t.Name, t.Setup.Config.Game, t.Setup.Config.Preset)
	on := func(device game.Device, binding game.Binding) string {
		return cmp.Or(strings.TrimSpace(string(device)+" "+strings.Join(binding, "/")), "no device")
	}
	var rows []string
	names := choice.Names(t.Roles, func(r *Role) string { return r.Name })
	for first, last := range group.Alike(names, func(i int) string { return fmt.Sprint(t.Roles[i].Controls) }) {
		for _, c := range t.Roles[first].Controls {
			row := fmt.Sprintf("  %s\t%s\t%s", group.Span(names[first], names[last]), c.Name, on(c.Device, c.Binding))
			if c.Fallback != "" {
				row += ", or else " + on(c.Fallback, c.FallbackBinding)
			}
			rows = append(rows, row)
		}
	}
	b.WriteString(align(rows))
	if t.Coaching != nil {
		b.WriteString(t.Coaching.describe())
	}
	for _, a := range t.adapt {
		fmt.Fprintf(b, "  %s starts at %s, and then is %v\n", a.param.Name, t.Setup.Config.Params[a.param.Name], a.next)
	}
}

func writeQuestionnaire(b *strings.Builder, q *Questionnaire) {
	fmt.Fprintf(b, "\nQuestions of %s", q.Name)
	if q.Tries > 0 {
		b.WriteString(": a quiz with " + english.Plural(q.Tries, "try", "tries"))
	}
	var rows []string
	for _, question := range q.Questions {
		traits := clauses{string(question.Kind)}
		traits.addIf(question.Optional, "optional")
		for _, position := range question.Correct {
			traits = append(traits, fmt.Sprintf("correct %q", question.Options[position-1]))
		}
		rows = append(rows, "  "+question.Name+"\t"+strings.Join(traits, ", "))
	}
	b.WriteString("\n" + align(rows))
}

// align returns rows as lines, with their tab-separated cells in columns.
func align(rows []string) string {
	var b strings.Builder
	w := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		_, _ = fmt.Fprintln(w, row) // a Builder cannot fail
	}
	_ = w.Flush()
	return b.String()
}

// heading returns, say, "Trials 1, 3, 5–8". The numbers must be in order.
func heading(noun string, numbers []int) string {
	if len(numbers) > 1 {
		noun += "s"
	}
	var spans []string
	for first, last := 0, 0; first < len(numbers); first = last + 1 {
		last = first
		for last+1 < len(numbers) && numbers[last+1] == numbers[last]+1 {
			last++
		}
		span := strconv.Itoa(numbers[first])
		if last > first {
			span += "–" + strconv.Itoa(numbers[last])
		}
		spans = append(spans, span)
	}
	return noun + " " + strings.Join(spans, ", ")
}
