// Package rule evaluates the expressions by which a study adapts to scores.
//
// A rule is one Starlark expression over the trials that have been played. It
// reads nothing else and changes nothing, so equal pasts give equal answers.
// Package star bounds its work, and with that its memory.
package rule

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/drillhall/drillhall/internal/blame"
	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/star"
	"github.com/drillhall/drillhall/internal/text"
)

const maxSource = 2000 // bytes

// An Env holds what a rule's names stand for.
type Env struct {
	Past  []Trial // "past", oldest first, and "last"
	Run   []Trial // "run"
	Value float64 // "value"
}

// A Rule is a compiled expression. It is safe for concurrent use.
type Rule struct {
	fn starlark.Value // of past, last, run and value
}

var dialect = &syntax.FileOptions{}

// Compile checks an expression that may use the given names of an [Env]. Each
// attribute must be among the scores, unless those are nil because they are not
// known. Mistakes come back all together, joined by [errors.Join].
func Compile(source string, names, scores []string) (*Rule, error) {
	if len(source) > maxSource {
		return nil, fmt.Errorf("a rule can have up to %d bytes", maxSource)
	}
	if err := check(source, names, scores); err != nil {
		return nil, err
	}
	body, err := parse(source) // afresh, since a tree can be resolved only once
	if err != nil {
		return nil, err
	}
	fn, err := star.Lambda(body, []string{"past", "last", "run", "value"}, predeclared)
	if err != nil {
		return nil, err
	}
	return &Rule{fn}, nil
}

func parse(source string) (syntax.Expr, error) {
	source = text.Decode([]byte(source)) // so that lines number as Starlark has them
	// Only a comment makes line ends matter, and Starlark allows them in brackets.
	if strings.Contains(source, "\n") {
		source = "(" + source + "\n)"
	}
	expr, err := dialect.ParseExpr("rule", source, 0)
	if e, ok := errors.AsType[syntax.Error](err); ok {
		line := strings.Split(source+"\n", "\n")[e.Pos.Line-1]
		before := []rune(line)[:min(int(e.Pos.Col), len([]rune(line)))]
		return nil, fmt.Errorf("this is not one Starlark expression: %s, at the end of %q", e.Msg, string(before[max(len(before)-30, 0):]))
	}
	return expr, err
}

// check finds the mistakes that show without running a rule.
func check(source string, names, scores []string) error {
	expr, err := parse(source)
	if err != nil {
		return err
	}
	var errs []error
	names = slices.Concat(names, functions, constants)
	vet := func(name string) bool {
		if !slices.Contains(names, name) {
			errs = append(errs, fmt.Errorf("this rule has no name %q; %s", name, choice.Hint(name, names)))
		}
		return true
	}
	if _, err := resolve.ExprOptions(dialect, expr, vet, starlark.Universe.Has); err != nil {
		list, _ := errors.AsType[resolve.ErrorList](err)
		for _, e := range list {
			errs = append(errs, errors.New(e.Msg))
		}
	}
	attributes := slices.Concat(scores, facts)
	syntax.Walk(expr, func(n syntax.Node) bool {
		dot, ok := n.(*syntax.DotExpr)
		if ok && scores != nil && !slices.Contains(attributes, dot.Name.Name) && !slices.Contains(methods, dot.Name.Name) {
			errs = append(errs, fmt.Errorf("no trial has the score %q; %s", dot.Name.Name, choice.Hint(dot.Name.Name, attributes)))
		}
		return true
	})
	return errors.Join(errs...)
}

// Bool evaluates a rule that must give True or False.
func (r *Rule) Bool(env Env) (bool, error) {
	v, err := r.eval(env)
	if err != nil {
		return false, err
	}
	b, ok := v.(starlark.Bool)
	if !ok {
		return false, fmt.Errorf("it must give True or False, not a value of type %s", v.Type())
	}
	return bool(b), nil
}

// Number evaluates a rule that must give a finite number.
func (r *Rule) Number(env Env) (float64, error) {
	v, err := r.eval(env)
	if err != nil {
		return 0, err
	}
	x, ok := starlark.AsFloat(v)
	switch {
	case !ok:
		return 0, fmt.Errorf("it must give a number, not a value of type %s", v.Type())
	case math.IsNaN(x) || math.IsInf(x, 0):
		return 0, fmt.Errorf("it must give a finite number, not %v", x)
	}
	return x, nil
}

func (r *Rule) eval(env Env) (v starlark.Value, err error) {
	var last starlark.Value = starlark.None
	if n := len(env.Past); n > 0 {
		last = trial{&env.Past[n-1]}
	}
	err = star.Run(syntax.Position{}, nil, func(thread *starlark.Thread) (err error) {
		v, err = starlark.Call(thread, r.fn, starlark.Tuple{trials(env.Past), last, trials(env.Run), number(env.Value)}, nil)
		return err
	})
	if m, ok := errors.AsType[blame.Mistake](err); ok {
		return nil, errors.New(m.Message) // the caller knows where the rule stands
	}
	return v, err
}
