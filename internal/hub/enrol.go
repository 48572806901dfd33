package hub

import (
	"context"
	"crypto/rand"
	"regexp"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/password"
	"github.com/drillhall/drillhall/internal/phrase"
	"github.com/drillhall/drillhall/internal/roster"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/wire"
)

// maxEnrolments bounds a study, since those who wander off hold no place in it.
const maxEnrolments = 100_000

var errUnknownLink = wire.Errorf(wire.CodeDenied, "%s", phrase.Book{}.Say("refusal.unknown_link"))

// recruiterID refuses a placeholder that the recruiter did not fill in, such as
// {{%PROLIFIC_PID%}}, under which everyone would be one person.
var recruiterID = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_.@+-]{0,127}$`)

// refusal is an error in the study's words.
func (s *openStudy) refusal(code wire.Code, key string, blanks ...string) *wire.Error {
	return &wire.Error{Code: code, Message: s.plan.Text.Say(key, blanks...)}
}

func (h *Hub) describeInvitation(token string) (wire.Invitation, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	inv, ok := h.invitations[token]
	if !ok {
		return wire.Invitation{}, errUnknownLink
	}
	plan := inv.study.plan
	return wire.Invitation{Title: plan.Title, Methods: plan.Enrolment.By, Parameter: plan.Enrolment.Parameter, Closed: inv.closed()}, nil
}

func (inv invitation) closed() *wire.Error {
	if len(inv.study.People()) >= maxEnrolments {
		return inv.study.refusal(wire.CodeFull, "refusal.full")
	}
	return inv.study.Admits(inv.condition)
}

// Enrol takes in a newcomer, or finds someone who is returning.
func (h *Hub) Enrol(ctx context.Context, token string, a wire.Application) (_ wire.Enrolment, err error) {
	id := &store.Identity{Method: wire.ByLink}
	switch {
	case a.Name != "" || a.Password != "" || a.Returning:
		id.Method, id.Name = wire.ByPassword, strings.TrimSpace(a.Name)
	case a.ID != "":
		id.Method, id.Name = wire.ByRecruiter, strings.TrimSpace(a.ID)
	}
	id.Key = roster.Key(id.Name)

	// Passwords are slow, so they are dealt with outside the lock.
	inv, known, err := h.vet(token, id, a)
	switch {
	case err != nil:
		return wire.Enrolment{}, err
	case a.Returning && !password.Matches(known.Password, a.Password):
		return wire.Enrolment{}, wire.Errorf(wire.CodeDenied, "%s", h.book(token).Say("refusal.wrong_password"))
	case a.Returning:
		h.tries.Forgive(known.Token)
	case id.Method == wire.ByPassword:
		if id.Password, err = password.Hash(a.Password); err != nil {
			return wire.Enrolment{}, err
		}
	}

	h.mu.Lock()
	defer h.mu.Unlock()
	s := inv.study
	switch p, closed := s.known(id.Method, id.Key), inv.closed(); {
	case p != nil && id.Method == wire.ByPassword && !a.Returning:
		return wire.Enrolment{}, s.refusal(wire.CodeTaken, "refusal.name_taken")
	case a.Returning && (p == nil || p.Token != known.Token): // they have just withdrawn
		return wire.Enrolment{}, s.refusal(wire.CodeDenied, "refusal.wrong_password")
	case p != nil:
		return p.enrolment(), nil
	case closed != nil:
		return wire.Enrolment{}, closed
	}
	record := &ledger.Participant{InvitedTo: inv.condition}
	if err := s.enrol(ctx, []*ledger.Participant{record}, []*store.Identity{id}); err != nil {
		return wire.Enrolment{}, err
	}
	return h.people[record.Token].enrolment(), nil
}

// vet refuses an application on all that is quick to check. For someone who is
// signing in, it returns the identity that they claim.
func (h *Hub) vet(token string, id *store.Identity, a wire.Application) (inv invitation, known *store.Identity, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	inv, ok := h.invitations[token]
	if !ok {
		return inv, nil, errUnknownLink
	}
	s := inv.study
	switch known = s.identities[identityKey{id.Method, id.Key}]; {
	case s.rehearsal == nil && !slices.Contains(s.plan.Enrolment.By, id.Method):
		err = s.refusal(wire.CodeDenied, "refusal.method")
	case id.Method == wire.ByRecruiter && !recruiterID.MatchString(id.Name):
		err = s.refusal(wire.CodeBadInput, "refusal.id", "id", id.Name)
	case a.Returning && known == nil:
		err = s.refusal(wire.CodeDenied, "refusal.wrong_password")
	case a.Returning && !h.tries.Allow(known.Token, h.config.Now()):
		err = s.refusal(wire.CodeFlood, "refusal.too_many_tries")
	case a.Returning || id.Method != wire.ByPassword:
	case !password.AcceptableName(id.Name):
		err = s.refusal(wire.CodeBadInput, "refusal.name")
	case !password.Acceptable(a.Password):
		err = s.refusal(wire.CodeBadInput, "refusal.password")
	}
	return inv, known, err
}

func (p *person) enrolment() wire.Enrolment {
	return wire.Enrolment{Participant: p.ID.String(), Token: p.Token}
}

// enrol stores newcomers, all or none, each with the identity at the same index.
func (s *openStudy) enrol(ctx context.Context, people []*ledger.Participant, identities []*store.Identity) error {
	for i, p := range people {
		p.Token, p.Method, p.Enrolled = rand.Text(), identities[i].Method, s.Now()
		identities[i].Token = p.Token
	}
	identities = slices.DeleteFunc(identities, func(id *store.Identity) bool { return id.Method == wire.ByLink })

	// A request that is abandoned halfway must not leave a row that memory lacks.
	ctx, st := context.WithoutCancel(ctx), s.hub.config.Store
	if err := st.PutIdentities(ctx, s.record.ID, identities); err != nil {
		return err
	}
	if err := st.Enrol(ctx, s.record.ID, people); err != nil {
		return err
	}
	for _, p := range people {
		s.hub.people[p.Token] = &person{Person: s.Enrol(p), study: s}
	}
	s.identify(identities)
	return nil
}

// An identityKey has the method in it, so that nobody gets at a person on the
// roster by typing their ID as a recruiter's.
type identityKey struct {
	method wire.Method
	key    string
}

func (s *openStudy) identify(identities []*store.Identity) {
	for _, id := range identities {
		if p := s.hub.people[id.Token]; p != nil {
			s.identities[identityKey{id.Method, id.Key}], p.name = id, id.Name
		}
	}
}

// known returns the person who has an identity, or nil.
func (s *openStudy) known(method wire.Method, key string) *person {
	if id := s.identities[identityKey{method, key}]; id != nil {
		return s.hub.people[id.Token]
	}
	return nil
}
