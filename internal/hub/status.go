package hub

import (
	"slices"

	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/drillhall/drillhall/internal/progress"
	"github.com/drillhall/drillhall/internal/socket"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

// notify sends a status to each visitor for whom something has changed. It
// passes on the error of whatever made the change, which may have got part way.
func (s *openStudy) notify(err error) error {
	for _, changed := range s.Changed() {
		p := s.hub.people[changed.Token]
		if p.visit == nil {
			continue
		}
		if status, err := p.status(); err != nil {
			p.visit.post(wire.FromLobby{Error: socket.Public(err)})
		} else {
			p.visit.post(wire.FromLobby{Status: status})
		}
	}
	return err
}

// status adds to what their progress says the things that only the hub knows.
func (p *person) status() (*wire.Status, error) {
	status, play := p.Status()
	status.Heard = p.visit.heard
	if enrolment := p.study.plan.Enrolment; enrolment.Share {
		status.Station = &wire.Station{Team: p.Team().String()}
		if slices.Contains(enrolment.By, wire.ByLink) || slices.Contains(enrolment.By, wire.ByPassword) {
			status.Station.Invitation = p.study.invitation(p.Person)
		}
	}
	if play == nil {
		return status, nil
	}
	index := slices.IndexFunc(play.Cast, func(part progress.Part) bool { return part.Person == p.Person })
	seat := seatOf(play.Cast[index])
	status.Step.Roles, status.Step.Controls = seat.Roles, seat.Describe(play.Setup.Spec)

	running := p.Running()
	if running == nil {
		return status, nil
	}
	a := p.study.hub.running[running.ID]
	url := a.url
	status.Trouble = a.trouble
	if url == "" {
		status.Phase, status.Waiting = wire.PhaseWaiting, &wire.Waiting{}
		return status, nil
	}
	index = slices.IndexFunc(running.Plan.Cast, func(s recording.Seat) bool { return s.Participant == status.Participant })
	ticket, err := p.study.hub.config.Key.Sign(dispatch.Ticket{Attempt: running.ID, Seat: index})
	status.Seat = &wire.Seat{Attempt: running.ID, URL: url, Ticket: ticket}
	return status, err
}

// invitation returns the token of the link that someone came by, for a companion
// to follow. A roster's choice of condition is not passed on.
func (s *openStudy) invitation(p *progress.Person) string {
	for _, inv := range s.invitations {
		if inv.Condition == p.InvitedTo && p.Method != wire.ByRoster {
			return inv.Token
		}
	}
	return s.invitations[0].Token
}
