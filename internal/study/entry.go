package study

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/wire"
)

// This file reads what lies between an invitation and a team: enrolment,
// consent, the check of equipment, and assignment.

var (
	enrolmentKeys  = keys{optional: []string{"by", "parameter", "opens", "closes", "share"}}
	consentKeys    = keys{required: []string{"version"}, optional: []string{"text", "file", "options"}}
	optionKeys     = keys{required: []string{"text"}, optional: []string{"required"}}
	checkKeys      = keys{optional: []string{"round_trip", "frame_rate", "window", "devices", "tries"}}
	assignmentKeys = keys{optional: []string{"block", "strata"}}
	strataKeys     = keys{required: []string{"baseline", "cuts"}}

	methods   = convert[string]([]wire.Method{wire.ByLink, wire.ByPassword, wire.ByRecruiter, wire.ByRoster})
	checkable = convert[string]([]game.Device{game.Keyboard, game.Mouse, game.Joystick})
)

func (c *checker) enrolment(n *node) Enrolment {
	f := c.fields(n, "enrolment", enrolmentKeys)
	e := Enrolment{By: []wire.Method{wire.ByLink}, Share: c.yes(f["share"])}
	e.Opens, e.Closes = c.window(f)
	by, sure := c.words(f["by"], "people cannot enrol by", methods)
	if by != nil {
		e.By = convert[wire.Method](by)
	}
	switch recruited := slices.Contains(e.By, wire.ByRecruiter); {
	case recruited && f["parameter"] == nil:
		e.Parameter = "PROLIFIC_PID"
	case recruited:
		e.Parameter, _ = parsed(&c.report, f["parameter"], parseParameter)
	case sure:
		c.refuse(f["parameter"], "parameter holds a recruiter's ID; add recruiter to by, or leave it out")
	}
	return e
}

var parameterForm = regexp.MustCompile(`^[\w.-]{1,64}$`)

func parseParameter(text string) (string, error) {
	if !parameterForm.MatchString(text) {
		return "", errors.New("write only the name that comes before = in the link, such as PROLIFIC_PID")
	}
	return text, nil
}

func (c *checker) consent(n *node) *Consent {
	if n == nil {
		return nil
	}
	f := c.fields(n, "consent", consentKeys)
	var form wire.Consent
	form.Version, _ = c.text(f["version"])
	form.HTML = c.markdown(n, "consent", f)
	form.Options = define(c, c.filled(f["options"]), c.consentOption).all()
	if len(form.Options) > maxOptions {
		c.errorf(f["options"].pos, "consent can have up to %d options", maxOptions)
	}
	h := sha256.New()
	h.Write(fmt.Appendf(nil, "%d:%s", len(form.HTML), form.HTML))
	for _, o := range form.Options {
		h.Write(fmt.Appendf(nil, "%d:%s%d:%s%t", len(o.Name), o.Name, len(o.Text), o.Text, o.Required))
	}
	return &Consent{Consent: form, Hash: hex.EncodeToString(h.Sum(nil))}
}

func (c *checker) consentOption(name string, n *node) wire.ConsentOption {
	o := wire.ConsentOption{Name: name}
	if n.shape == mapping {
		f := c.fields(n, "an option", optionKeys)
		n, o.Required = f["text"], c.yes(f["required"])
	}
	o.Text, _ = c.text(n)
	return o
}

func (c *checker) check(n *node) *Check {
	if n == nil {
		return nil
	}
	f := c.fields(n, "the check", checkKeys)
	size, _ := parsed(&c.report, f["window"], parseSize)
	devices, _ := c.words(f["devices"], "the check cannot try the device", checkable)
	return &Check{
		RoundTrip: c.duration(f["round_trip"], time.Millisecond, 10*time.Second),
		FrameRate: c.countOr(f["frame_rate"], 1000, 0),
		Width:     size[0],
		Height:    size[1],
		Devices:   convert[game.Device](devices),
		Tries:     c.countOr(f["tries"], maxTries, 3),
	}
}

var sizeForm = regexp.MustCompile(`^([1-9]\d{0,3}) *[xX×*] *([1-9]\d{0,3})(?: *px)?$`)

func parseSize(text string) (size [2]int, err error) {
	parts := sizeForm.FindStringSubmatch(text)
	if parts == nil {
		return size, errors.New("write a width and a height in pixels, such as 1024x600")
	}
	for i := range size {
		size[i], _ = strconv.Atoi(parts[i+1]) // four digits at most
	}
	return size, nil
}

// assignment takes the intake, and whether it is sure to be whole.
func (c *checker) assignment(n *node, intake []Step, sure bool) Assignment {
	f := c.fields(n, "assignment", assignmentKeys)
	strata := c.fields(f["strata"], "strata", strataKeys)
	a := Assignment{Block: c.count(f["block"], maxBlock), Cuts: c.cuts(strata["cuts"])}
	baseline := strata["baseline"]
	if !c.is(baseline, scalar) {
		return a
	}
	if a.FromRoster = sameWord(baseline.text, "roster"); a.FromRoster {
		return a
	}
	tests := slices.DeleteFunc(slices.Clone(intake), func(s Step) bool { return s.Kind != Test })
	if len(tests) == 0 && sure {
		c.errorf(baseline.pos, "a baseline is a score from the tests in the intake, and there are none; add one, or write baseline: roster")
	}
	for _, step := range tests {
		if t := c.trials.byName[step.Trial.Name]; t.Setup != nil {
			var ok bool
			if a.Baseline, ok = c.word(baseline, t.rules()+" has no score", t.scores()); !ok {
				break
			}
		}
	}
	return a
}

func (c *checker) cuts(n *node) []float64 {
	items := c.filled(n).oneOrMore()
	if len(items) > maxCuts {
		c.errorf(n.pos, "strata can have up to %d cuts", maxCuts)
	}
	var cuts []float64
	for _, item := range items {
		cut, ok := c.decimal(item)
		if ok && len(cuts) > 0 && cut <= cuts[len(cuts)-1] {
			c.errorf(item.pos, "cuts must rise, and %v is not above %v", cut, cuts[len(cuts)-1])
		}
		if ok {
			cuts = append(cuts, cut)
		}
	}
	return cuts
}
