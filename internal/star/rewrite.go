package star

import "go.starlark.net/syntax"

// rewrite passes all that a block does at more than a constant cost through the
// functions of [meters].
func rewrite(block []syntax.Stmt) (metered []syntax.Stmt) {
	for _, stmt := range block {
		switch s := stmt.(type) {
		case *syntax.AssignStmt:
			if s.Op != syntax.EQ {
				metered = append(metered, unfold(s)...)
			}
			visit(&s.LHS, &s.RHS)
		case *syntax.DefStmt:
			visitAll(s.Params)
			s.Body = rewrite(s.Body)
		case *syntax.ExprStmt:
			visit(&s.X)
		case *syntax.ForStmt:
			visit(&s.Vars, &s.X)
			s.Body = rewrite(s.Body)
		case *syntax.WhileStmt:
			visit(&s.Cond)
			s.Body = rewrite(s.Body)
		case *syntax.IfStmt:
			visit(&s.Cond)
			s.True, s.False = rewrite(s.True), rewrite(s.False)
		case *syntax.ReturnStmt:
			visit(&s.Result)
		}
		metered = append(metered, stmt)
	}
	return metered
}

// unfold turns x += y into x = <+=>(x, y). If x is a[i], it returns statements
// that must come first, so that a and i are still evaluated once.
func unfold(s *syntax.AssignStmt) (first []syntax.Stmt) {
	name := func(name string) *syntax.Ident { return &syntax.Ident{NamePos: s.OpPos, Name: name} }
	for paren, ok := s.LHS.(*syntax.ParenExpr); ok; paren, ok = s.LHS.(*syntax.ParenExpr) {
		s.LHS = paren.X
	}
	var old syntax.Expr
	switch x := s.LHS.(type) {
	case *syntax.Ident:
		old = name(x.Name)
	case *syntax.IndexExpr:
		first = rewrite([]syntax.Stmt{
			&syntax.AssignStmt{OpPos: s.OpPos, Op: syntax.EQ, LHS: name("<a>"), RHS: x.X},
			&syntax.AssignStmt{OpPos: s.OpPos, Op: syntax.EQ, LHS: name("<i>"), RHS: x.Y},
		})
		x.X, x.Y = name("<a>"), name("<i>")
		old = &syntax.IndexExpr{X: name("<a>"), Lbrack: x.Lbrack, Y: name("<i>"), Rbrack: x.Rbrack}
	case *syntax.DotExpr:
		first = rewrite([]syntax.Stmt{&syntax.AssignStmt{OpPos: s.OpPos, Op: syntax.EQ, LHS: name("<a>"), RHS: x.X}})
		x.X = name("<a>")
		old = &syntax.DotExpr{X: name("<a>"), Dot: x.Dot, NamePos: x.NamePos, Name: x.Name}
	default:
		return nil // the resolver refuses it
	}
	s.Op, s.RHS = syntax.EQ, &syntax.BinaryExpr{X: old, OpPos: s.OpPos, Op: s.Op, Y: s.RHS}
	return first
}

func visitAll(list []syntax.Expr) {
	for i := range list {
		visit(&list[i])
	}
}

func visit(exprs ...*syntax.Expr) {
	for _, expr := range exprs {
		switch e := (*expr).(type) {
		case *syntax.BinaryExpr:
			if visit(&e.X, &e.Y); e.Op != syntax.AND && e.Op != syntax.OR && e.Op != syntax.EQ { // the last names an argument
				*expr = call(operatorName(e.Op), e.OpPos, e.X, e.Y)
			}
		case *syntax.UnaryExpr:
			visit(&e.X)
		case *syntax.CallExpr:
			visit(&e.Fn)
			visitAll(e.Args)
			for _, arg := range e.Args {
				if spread, ok := arg.(*syntax.UnaryExpr); ok && (spread.Op == syntax.STAR || spread.Op == syntax.STARSTAR) {
					spread.X = call(weighed, spread.OpPos, spread.X)
				}
			}
			e.Fn = call(metered, e.Lparen, e.Fn)
		case *syntax.IndexExpr:
			visit(&e.X, &e.Y)
			if _, literal := e.Y.(*syntax.Literal); !literal {
				e.Y = call(weighed, e.Lbrack, e.Y)
			}
		case *syntax.DictEntry:
			visit(&e.Key, &e.Value)
			e.Key = call(weighed, e.Colon, e.Key)
		case *syntax.SliceExpr:
			visit(&e.X, &e.Lo, &e.Hi, &e.Step)
			*expr = call(sliced, e.Lbrack, e)
		case *syntax.Comprehension:
			visit(&e.Body)
			for _, clause := range e.Clauses {
				switch c := clause.(type) {
				case *syntax.ForClause:
					visit(&c.Vars, &c.X)
				case *syntax.IfClause:
					visit(&c.Cond)
				}
			}
		case *syntax.CondExpr:
			visit(&e.Cond, &e.True, &e.False)
		case *syntax.LambdaExpr:
			visitAll(e.Params)
			visit(&e.Body)
		case *syntax.DotExpr:
			visit(&e.X)
		case *syntax.ParenExpr:
			visit(&e.X)
		case *syntax.DictExpr:
			visitAll(e.List)
		case *syntax.ListExpr:
			visitAll(e.List)
		case *syntax.TupleExpr:
			visitAll(e.List)
		}
	}
}

func call(function string, at syntax.Position, args ...syntax.Expr) syntax.Expr {
	return &syntax.CallExpr{Fn: &syntax.Ident{NamePos: at, Name: function}, Lparen: at, Args: args, Rparen: at}
}
