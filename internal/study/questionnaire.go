package study

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/internal/form"
	"github.com/drillhall/drillhall/wire"
)

var (
	questionnaireKeys = form.Keys{Required: []string{"questions"}, Optional: []string{"title", "text", "file", "tries"}}
	sliderKeys        = form.Keys{Required: []string{"from", "to"}, Optional: []string{"step", "low", "high"}}

	// A question has one of these keys.
	questionForms = form.Convert[string]([]wire.QuestionKind{wire.Likert, wire.Choice, wire.Slider, wire.Text})
	questionKeys  = form.Keys{Required: []string{"ask"}, Optional: slices.Concat(questionForms, []string{"multiple", "optional", "correct"})}
)

func (c *checker) questionnaire(name string, n *form.Node) *Questionnaire {
	const what = "a questionnaire"
	f := c.Fields(n, what, questionnaireKeys)
	q := &Questionnaire{Name: name}
	q.Title, _ = c.Text(f["title"])
	if f["text"] != nil || f["file"] != nil {
		q.HTML = c.markdown(n, what, f)
	}
	before := len(c.Mistakes)
	questions := define(c, c.Filled(f["questions"]), c.question)
	q.Questions = questions.All()

	texts, quiz := 0, false
	for _, question := range q.Questions {
		if question.Kind == wire.Text {
			texts++
		}
		quiz = quiz || question.Correct != nil
	}
	if quiz || questions.Doubtful || len(c.Mistakes) > before {
		q.Tries = c.CountOr(f["tries"], maxTries, 2)
	} else {
		c.Refuse(f["tries"], `tries are for a quiz; give a question the key "correct", or leave them out`)
	}
	if len(q.Questions) > maxQuestions || texts > maxTextQuestions {
		c.Errorf(f["questions"].Pos, "a questionnaire can have up to %d questions, and up to %d of them can take text; divide this one", maxQuestions, maxTextQuestions)
	}
	return q
}

func (c *checker) question(name string, n *form.Node) Question {
	f := c.Fields(n, "a question", questionKeys)
	kind := c.OneOf(n, "a question", f, questionForms)
	q := Question{Question: wire.Question{Name: name, Kind: wire.QuestionKind(kind), Optional: c.Yes(f["optional"])}}
	q.Text, _ = c.Text(f["ask"])

	var options form.Table[*form.Node]
	switch q.Kind {
	case wire.Likert:
		options = c.options(f[kind], maxLikert)
	case wire.Choice:
		options = c.options(f[kind], maxOptions)
		before := len(c.Mistakes)
		q.Multiple = c.Yes(f["multiple"]) || len(c.Mistakes) > before // in doubt, several can be correct
	case wire.Slider:
		q.Range = c.slider(f[kind])
	case wire.Text:
		length, _ := c.Word(f[kind], "the question goes in ask, and text has no length", []string{"short", "long"})
		q.Long = length == "long"
	default:
		return q
	}
	q.Options = options.Names
	if q.Kind != wire.Choice {
		c.Refuse(f["multiple"], "only a choice can be multiple")
	}
	if q.Kind == wire.Slider || q.Kind == wire.Text {
		c.Refuse(f["correct"], "only a question with options can have a correct answer")
	} else if f["correct"] != nil {
		q.Correct = c.correct(f["correct"], q, options)
	}
	return q
}

func (c *checker) options(n *form.Node, most int) form.Table[*form.Node] {
	items, ok := c.Items(n)
	if ok && (len(items) < 2 || len(items) > most) {
		c.Errorf(n.Pos, "%s takes from 2 to %d options, not %d", n.Label, most, len(items))
	}
	options := form.Table[*form.Node]{Doubtful: !ok}
	for _, item := range items {
		switch text := strings.TrimSpace(item.Text); {
		case !c.Is(item, form.Scalar):
			options.Doubtful = true
		case options.Has(text):
			c.Twice(item, options.ByName[text])
		default:
			options.Add(text, item)
		}
	}
	return options
}

func (c *checker) correct(n *form.Node, q Question, options form.Table[*form.Node]) []int {
	items := c.Filled(n).OneOrMore()
	if q.Optional {
		c.Refuse(n, "a question with a correct answer cannot be optional")
	}
	if len(items) > 1 && !q.Multiple {
		c.Errorf(n.Pos, "only one option can be chosen, so only one can be correct; for several, use a choice with multiple: true")
	}
	given := map[*form.Node]*form.Node{}
	var positions []int
	for _, item := range items {
		switch option, ok := options.Find(&c.Report, item, "this question has no option"); {
		case !ok:
		case given[option] != nil:
			c.Twice(item, given[option])
		default:
			given[option], positions = item, append(positions, slices.Index(options.Names, item.Text)+1)
		}
	}
	slices.Sort(positions)
	return positions
}

func (c *checker) slider(n *form.Node) *wire.Range {
	f := c.Fields(n, "a slider", sliderKeys)
	from, fromOK := c.Decimal(f["from"])
	to, toOK := c.Decimal(f["to"])
	step := 1.0
	if f["step"] != nil {
		step = c.Positive(f["step"])
	}
	switch steps := (to - from) / step; {
	case !fromOK || !toOK:
	case to <= from:
		c.Errorf(f["to"].Pos, "to must be more than from")
	case step > 0 && (steps < 0.5 || steps > 1e6 || math.Abs(steps-math.Round(steps)) > 1e-6):
		c.Errorf(cmp.Or(f["step"], n).Pos, "a step of %v does not divide the range from %v to %v into a million equal parts or fewer", step, from, to)
	}
	r := &wire.Range{From: from, To: to, Step: step}
	r.Low, _ = c.Text(f["low"])
	r.High, _ = c.Text(f["high"])
	return r
}
