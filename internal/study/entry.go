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
	"github.com/drillhall/drillhall/internal/form"
	"github.com/drillhall/drillhall/wire"
)

// This file reads what lies between an invitation and a team: enrolment,
// consent, the check of equipment, and assignment.

var (
	enrolmentKeys  = form.Keys{Optional: []string{"by", "parameter", "opens", "closes", "share"}}
	consentKeys    = form.Keys{Required: []string{"version"}, Optional: []string{"text", "file", "options"}}
	optionKeys     = form.Keys{Required: []string{"text"}, Optional: []string{"required"}}
	checkKeys      = form.Keys{Optional: []string{"round_trip", "frame_rate", "window", "devices", "tries"}}
	assignmentKeys = form.Keys{Optional: []string{"block", "strata"}}
	strataKeys     = form.Keys{Required: []string{"baseline", "cuts"}}

	methods   = form.Convert[string]([]wire.Method{wire.ByLink, wire.ByPassword, wire.ByRecruiter, wire.ByRoster})
	checkable = form.Convert[string]([]game.Device{game.Keyboard, game.Mouse, game.Joystick})
)

func (c *checker) enrolment(n *form.Node) Enrolment {
	f := c.Fields(n, "enrolment", enrolmentKeys)
	e := Enrolment{By: []wire.Method{wire.ByLink}, Share: c.Yes(f["share"])}
	e.Opens, e.Closes = c.window(f)
	by, sure := c.Words(f["by"], "people cannot enrol by", methods)
	if by != nil {
		e.By = form.Convert[wire.Method](by)
	}
	switch recruited := slices.Contains(e.By, wire.ByRecruiter); {
	case recruited && f["parameter"] == nil:
		e.Parameter = "PROLIFIC_PID"
	case recruited:
		e.Parameter, _ = form.Parsed(&c.Report, f["parameter"], parseParameter)
	case sure:
		c.Refuse(f["parameter"], "parameter holds a recruiter's ID; add recruiter to by, or leave it out")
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

func (c *checker) consent(n *form.Node) *Consent {
	if n == nil {
		return nil
	}
	f := c.Fields(n, "consent", consentKeys)
	var shown wire.Consent
	shown.Version, _ = c.Text(f["version"])
	shown.HTML = c.markdown(n, "consent", f)
	shown.Options = define(c, c.Filled(f["options"]), c.consentOption).All()
	if len(shown.Options) > maxOptions {
		c.Errorf(f["options"].Pos, "consent can have up to %d options", maxOptions)
	}
	h := sha256.New()
	h.Write(fmt.Appendf(nil, "%d:%s", len(shown.HTML), shown.HTML))
	for _, o := range shown.Options {
		h.Write(fmt.Appendf(nil, "%d:%s%d:%s%t", len(o.Name), o.Name, len(o.Text), o.Text, o.Required))
	}
	return &Consent{Consent: shown, Hash: hex.EncodeToString(h.Sum(nil))}
}

// RecordVoice names the option of a consent by which someone agrees to have their voice recorded.
const RecordVoice = "record_voice"

func (c *checker) consentOption(name string, n *form.Node) wire.ConsentOption {
	o := wire.ConsentOption{Name: name}
	if n.Shape == form.Mapping {
		f := c.Fields(n, "an option", optionKeys)
		n, o.Required = f["text"], c.Yes(f["required"])
	}
	o.Text, _ = c.Text(n)
	return o
}

func (c *checker) check(n *form.Node) *Check {
	if n == nil {
		return nil
	}
	f := c.Fields(n, "the check", checkKeys)
	size, _ := form.Parsed(&c.Report, f["window"], parseSize)
	devices, _ := c.Words(f["devices"], "the check cannot try the device", checkable)
	return &Check{
		RoundTrip: c.Duration(f["round_trip"], time.Millisecond, 10*time.Second),
		FrameRate: c.CountOr(f["frame_rate"], 1000, 0),
		Width:     size[0],
		Height:    size[1],
		Devices:   form.Convert[game.Device](devices),
		Tries:     c.CountOr(f["tries"], maxTries, 3),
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
func (c *checker) assignment(n *form.Node, intake []Step, sure bool) Assignment {
	f := c.Fields(n, "assignment", assignmentKeys)
	strata := c.Fields(f["strata"], "strata", strataKeys)
	a := Assignment{Block: c.Count(f["block"], maxBlock), Cuts: c.cuts(strata["cuts"])}
	baseline := strata["baseline"]
	if !c.Is(baseline, form.Scalar) {
		return a
	}
	if a.FromRoster = form.SameWord(baseline.Text, "roster"); a.FromRoster {
		return a
	}
	tests := slices.DeleteFunc(slices.Clone(intake), func(s Step) bool { return s.Kind != Test })
	if len(tests) == 0 && sure {
		c.Errorf(baseline.Pos, "a baseline is a score from the tests in the intake, and there are none; add one, or write baseline: roster")
	}
	for _, step := range tests {
		if t := c.trials.ByName[step.Trial.Name]; t.Setup != nil {
			var ok bool
			if a.Baseline, ok = c.Word(baseline, t.rules()+" has no score", t.scores()); !ok {
				break
			}
		}
	}
	return a
}

func (c *checker) cuts(n *form.Node) []float64 {
	items := c.Filled(n).OneOrMore()
	if len(items) > maxCuts {
		c.Errorf(n.Pos, "strata can have up to %d cuts", maxCuts)
	}
	var cuts []float64
	for _, item := range items {
		cut, ok := c.Decimal(item)
		if ok && len(cuts) > 0 && cut <= cuts[len(cuts)-1] {
			c.Errorf(item.Pos, "cuts must rise, and %v is not above %v", cut, cuts[len(cuts)-1])
		}
		if ok {
			cuts = append(cuts, cut)
		}
	}
	return cuts
}
