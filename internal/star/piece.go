package star

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// A Piece is some statements that another program runs, with names of its own beside
// the [Library]. It is safe for concurrent use.
type Piece struct {
	*starlark.Program
	Start syntax.Position

	// Tree is the source as it was written, to be inspected.
	Tree *syntax.File
}

// CompilePiece checks source that begins on the given line of a file. It reports
// mistakes as [Compile] does.
func CompilePiece(file string, line int, source string, known func(name string) bool) (*Piece, error) {
	tree, err := parse(file, line, source)
	if err != nil {
		return nil, err
	}
	p := &Piece{Start: syntax.MakePosition(&file, int32(line), 1)}
	p.Tree, _ = parse(file, line, source) // as has just been done
	p.Program, err = build(tree, func(name string) bool { return library.Has(name) || name == "random" || known(name) })
	return p, err
}

// Lambda makes a function of an expression, which it spoils for any other use. The
// expression can use the parameters and names, and must be called within [Run].
func Lambda(body syntax.Expr, parameters []string, names starlark.StringDict) (starlark.Value, error) {
	visit(&body)
	lambda := &syntax.LambdaExpr{Lambda: syntax.Start(body), Body: body}
	for _, name := range parameters {
		lambda.Params = append(lambda.Params, &syntax.Ident{NamePos: lambda.Lambda, Name: name})
	}
	all := maps.Clone(library)
	maps.Copy(all, names)
	fn, err := starlark.EvalExprOptions(dialect, &starlark.Thread{}, lambda, all)
	if err != nil {
		return nil, err
	}
	fn.Freeze()
	return fn, nil
}

// Library returns the names that every piece needs, to which a caller adds its own.
func Library(seed uint64) starlark.StringDict {
	names := maps.Clone(library)
	names["random"] = random(seed)
	return names
}

// Freeze makes a piece's globals constant. That walks every path through them, so
// it is paid for first.
func Freeze(thread *starlark.Thread, globals starlark.StringDict) error {
	if err := charge(thread, 1, slices.Collect(maps.Values(globals))...); err != nil {
		return err
	}
	globals.Freeze()
	return nil
}

// Run gives work a turn's budget. It places a failure at the innermost line that a
// user wrote, or else at start.
func Run(start syntax.Position, log func(line string), work func(*starlark.Thread) error) error {
	thread := &starlark.Thread{Print: func(_ *starlark.Thread, line string) { log(line) }}
	thread.SetMaxExecutionSteps(maxSteps)
	err := work(thread)
	failure, ok := errors.AsType[*starlark.EvalError](err)
	if !ok {
		return err
	}
	if thread.Steps >= maxSteps {
		failure.Msg = errTooMuchWork.Error()
	}
	for _, frame := range slices.Backward(failure.CallStack) {
		if !strings.HasPrefix(frame.Pos.Filename(), "<") { // as built-in functions and libraries are named
			return errorAt(frame.Pos, "%s", failure.Msg)
		}
	}
	return errorAt(start, "%s", failure.Msg)
}
