package scenario

// Quote implements [game.Quoter].
func (l Line) Quote(words func(string) string) any {
	l.Text = words(l.Text)
	return l
}

// Quote implements [game.Quoter].
func (q Question) Quote(words func(string) string) any {
	q.Ask, q.Answer = words(q.Ask), words(q.Answer)
	return q
}

// Quote implements [game.Quoter].
func (v View) Quote(words func(string) string) any {
	v.Lines = edited(v.Lines, func(l *Line) { l.Text = words(l.Text) })
	v.Mine = edited(v.Mine, func(s *Self) {
		s.Pending = edited(s.Pending, func(e *Enquiry) { e.Text = words(e.Text) })
		s.Script = edited(s.Script, func(q *Question) { *q = q.Quote(words).(Question) })
	})
	if v.Desk != nil {
		v.Desk = new(*v.Desk)
		v.Desk.Bookmarks = edited(v.Desk.Bookmarks, func(n *Note) { n.Text = words(n.Text) })
	}
	return v
}
