package hub

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"strconv"
	"time"

	ics "github.com/arran4/golang-ical"
	"github.com/drillhall/drillhall/internal/route"
	"github.com/drillhall/drillhall/wire"
)

// calendar has someone's next session. The event keeps its UID when a booking
// moves, so that importing the file again moves it too.
func (h *Hub) calendar(r *http.Request) (any, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	p := h.people[r.PathValue("token")]
	if p == nil {
		return nil, errUnknownLink
	}
	s := p.study
	session, at, ok := p.Appointment()
	if !ok {
		return nil, s.refusal(wire.CodeBadMessage, "refusal.no_appointment")
	}

	calendar := ics.NewCalendarFor("drillhall")
	calendar.SetMethod(ics.MethodPublish)
	event := calendar.AddEvent(fmt.Sprintf("%.12x-%d@drillhall", sha256.Sum256([]byte(p.Token)), session))
	event.SetDtStampTime(s.Now())
	event.SetSequence(int(s.Now().Sub(p.Enrolled) / time.Second))
	event.SetStartAt(at.Start)
	if !at.End.IsZero() {
		event.SetEndAt(at.End)
	}
	link := route.PersonalLink(r, p.Token)
	summary := s.plan.Text.Say("calendar.summary", "title", s.plan.Title, "session", strconv.Itoa(session))
	event.SetSummary(summary)
	event.SetDescription(s.plan.Text.Say("calendar.description", "link", link))
	event.SetURL(link)
	alarm := event.AddAlarm()
	alarm.SetAction(ics.ActionDisplay)
	alarm.SetTrigger("-PT15M")
	alarm.SetDescription(summary)
	return route.File{
		Name: fmt.Sprintf("session-%d.ics", session), Type: "text/calendar; charset=utf-8",
		Content: []byte(calendar.Serialize(ics.WithNewLineWindows)),
	}, nil
}
