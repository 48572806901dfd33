package study

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/wire"
)

var (
	questionnaireKeys = keys{required: []string{"questions"}, optional: []string{"title", "text", "file", "tries"}}
	sliderKeys        = keys{required: []string{"from", "to"}, optional: []string{"step", "low", "high"}}

	// A question has one of these keys.
	questionForms = convert[string]([]wire.QuestionKind{wire.Likert, wire.Choice, wire.Slider, wire.Text})
	questionKeys  = keys{required: []string{"ask"}, optional: slices.Concat(questionForms, []string{"multiple", "optional", "correct"})}
)

func (c *checker) questionnaire(name string, n *node) *Questionnaire {
	const what = "a questionnaire"
	f := c.fields(n, what, questionnaireKeys)
	q := &Questionnaire{Name: name}
	q.Title, _ = c.text(f["title"])
	if f["text"] != nil || f["file"] != nil {
		q.HTML = c.markdown(n, what, f)
	}
	before := len(c.mistakes)
	questions := define(c, c.filled(f["questions"]), c.question)
	q.Questions = questions.all()

	texts, quiz := 0, false
	for _, question := range q.Questions {
		if question.Kind == wire.Text {
			texts++
		}
		quiz = quiz || question.Correct != nil
	}
	if quiz || questions.doubtful || len(c.mistakes) > before {
		q.Tries = c.countOr(f["tries"], maxTries, 2)
	} else {
		c.refuse(f["tries"], `tries are for a quiz; give a question the key "correct", or leave them out`)
	}
	if len(q.Questions) > maxQuestions || texts > maxTextQuestions {
		c.errorf(f["questions"].pos, "a questionnaire can have up to %d questions, and up to %d of them can take text; divide this one", maxQuestions, maxTextQuestions)
	}
	return q
}

func (c *checker) question(name string, n *node) Question {
	f := c.fields(n, "a question", questionKeys)
	form := c.oneOf(n, "a question", f, questionForms)
	q := Question{Question: wire.Question{Name: name, Kind: wire.QuestionKind(form), Optional: c.yes(f["optional"])}}
	q.Text, _ = c.text(f["ask"])

	var options table[*node]
	switch q.Kind {
	case wire.Likert:
		options = c.options(f[form], maxLikert)
	case wire.Choice:
		options = c.options(f[form], maxOptions)
		before := len(c.mistakes)
		q.Multiple = c.yes(f["multiple"]) || len(c.mistakes) > before // in doubt, several can be correct
	case wire.Slider:
		q.Range = c.slider(f[form])
	case wire.Text:
		length, _ := c.word(f[form], "the question goes in ask, and text has no length", []string{"short", "long"})
		q.Long = length == "long"
	default:
		return q
	}
	q.Options = options.names
	if q.Kind != wire.Choice {
		c.refuse(f["multiple"], "only a choice can be multiple")
	}
	if q.Kind == wire.Slider || q.Kind == wire.Text {
		c.refuse(f["correct"], "only a question with options can have a correct answer")
	} else if f["correct"] != nil {
		q.Correct = c.correct(f["correct"], q, options)
	}
	return q
}

func (c *checker) options(n *node, most int) table[*node] {
	items, ok := c.items(n)
	if ok && (len(items) < 2 || len(items) > most) {
		c.errorf(n.pos, "%s takes from 2 to %d options, not %d", n.label, most, len(items))
	}
	options := table[*node]{doubtful: !ok}
	for _, item := range items {
		switch text := strings.TrimSpace(item.text); {
		case !c.is(item, scalar):
			options.doubtful = true
		case options.has(text):
			c.twice(item, options.byName[text])
		default:
			options.add(text, item)
		}
	}
	return options
}

func (c *checker) correct(n *node, q Question, options table[*node]) []int {
	items := c.filled(n).oneOrMore()
	if q.Optional {
		c.refuse(n, "a question with a correct answer cannot be optional")
	}
	if len(items) > 1 && !q.Multiple {
		c.errorf(n.pos, "only one option can be chosen, so only one can be correct; for several, use a choice with multiple: true")
	}
	given := map[*node]*node{}
	var positions []int
	for _, item := range items {
		switch option, ok := options.find(&c.report, item, "this question has no option"); {
		case !ok:
		case given[option] != nil:
			c.twice(item, given[option])
		default:
			given[option], positions = item, append(positions, slices.Index(options.names, item.text)+1)
		}
	}
	slices.Sort(positions)
	return positions
}

func (c *checker) slider(n *node) *wire.Range {
	f := c.fields(n, "a slider", sliderKeys)
	from, fromOK := c.decimal(f["from"])
	to, toOK := c.decimal(f["to"])
	step := 1.0
	if f["step"] != nil {
		step = c.positive(f["step"])
	}
	switch steps := (to - from) / step; {
	case !fromOK || !toOK:
	case to <= from:
		c.errorf(f["to"].pos, "to must be more than from")
	case step > 0 && (steps < 0.5 || steps > 1e6 || math.Abs(steps-math.Round(steps)) > 1e-6):
		c.errorf(cmp.Or(f["step"], n).pos, "a step of %v does not divide the range from %v to %v into a million equal parts or fewer", step, from, to)
	}
	r := &wire.Range{From: from, To: to, Step: step}
	r.Low, _ = c.text(f["low"])
	r.High, _ = c.text(f["high"])
	return r
}
