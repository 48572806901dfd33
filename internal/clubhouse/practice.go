package clubhouse

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math/rand/v2"
	"mime/multipart"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/drillhall/drillhall/internal/tournament"
)

const (
	maxUpload     = 8 << 20 // with whatever else a zip file holds
	maxDiscarded  = 256 << 20
	uploadTimeout = 2 * time.Minute
)

// shut says why no upload is taken now, or is "".
func (h *House) shut() string {
	if closes := h.Tournament.Closes; !h.Uploads {
		return "This tournament is not taking uploads."
	} else if !closes.IsZero() && time.Now().After(closes) {
		return "Uploads closed on " + when(closes) + "."
	}
	return ""
}

// claim makes a team busy, so that it has one upload or practice at a time.
func (v *visitor) claim(with string) (err error) {
	v.change(func(s *state) {
		switch {
		case s.Busy != "":
			err = refuse(http.StatusConflict, "Your team has an upload or a practice under way. Wait until that ends, and send this again.")
		case !v.practice.Allow():
			err = refuse(http.StatusTooManyRequests, "Your team has uploaded or practised %d times in a short while. Wait %.0f seconds, and send this again.", practiceBurst, practiceEvery.Seconds())
		default:
			s.Busy, s.Failed = with, false
		}
	})
	return err
}

func (h *House) upload(w http.ResponseWriter, r *http.Request, v *visitor) error {
	_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(uploadTimeout)) // which only a test's writer lacks
	defer io.CopyN(io.Discard, r.Body, maxDiscarded)                                 //nolint:errcheck // a browser shows no refusal until it has sent everything
	if why := h.shut(); why != "" {
		return refuse(http.StatusForbidden, "%s Your team's programs are as they were.", why)
	} else if err := v.claim("Reading an upload…"); err != nil {
		return err
	}
	if err := h.receive(r, v); err != nil {
		v.busy("")
		return err
	}
	h.startPractice(v, h.Tournament.Venues[0])
	redirect(w, "./")
	return nil
}

// receive has the whole body before it takes a core, so that a slow sender holds up nobody.
func (h *House) receive(r *http.Request, v *visitor) error {
	notTaken := func(why any) error {
		return refuse(http.StatusBadRequest, "That upload was not taken: %v. Your team's programs are as they were.", why)
	}
	at := time.Now()
	body, err := io.ReadAll(io.LimitReader(r.Body, maxUpload+1))
	if len(body) > maxUpload {
		return notTaken(fmt.Sprintf("it is larger than %d MiB; leave out all but the programs and the game file", maxUpload>>20))
	} else if err != nil {
		return notTaken("it did not arrive whole")
	} else if err := h.chores.Acquire(r.Context(), 1); err != nil {
		return err
	}
	defer h.chores.Release(1)
	r.Body = io.NopCloser(bytes.NewReader(body))
	bundle, err := unpack(r)
	if err != nil {
		return notTaken(err)
	}
	if why, err := h.Tournament.Upload(v.team, bundle, at); err != nil {
		return err
	} else if why != "" {
		return notTaken(why)
	}
	return v.refresh(h.Tournament)
}

func unpack(r *http.Request) (*tournament.Bundle, error) {
	var bundle tournament.Bundle
	parts, err := r.MultipartReader()
	for err == nil {
		var part *multipart.Part
		if part, err = parts.NextPart(); err == nil {
			err = bundle.Add(part.FileName(), func() (io.ReadCloser, error) { return part, nil })
		} else if err == io.EOF { //nolint:errorlint // one that is wrapped is a body cut short
			return &bundle, nil
		}
	}
	return nil, err
}

func (h *House) practise(w http.ResponseWriter, r *http.Request, v *visitor) error {
	r.Body = http.MaxBytesReader(w, r.Body, 1<<10)
	venue, err := strconv.Atoi(r.PostFormValue("map"))
	if err != nil || venue < 0 || venue >= len(h.Tournament.Venues) {
		return refuse(http.StatusBadRequest, "There is no such map. Choose one on your team's page.")
	} else if err := v.claim("Starting…"); err != nil {
		return err
	}
	h.startPractice(v, h.Tournament.Venues[venue])
	redirect(w, "./")
	return nil
}

// startPractice frees a team that is busy, once it has played any side that it can.
func (h *House) startPractice(v *visitor, venue tournament.Venue) {
	const seeds = 1_000_000 // so that nobody tunes a team to the tournament's own
	e := h.Tournament.DrawPractice(v.now().Entrant, venue, seeds+rand.Uint64N(seeds))
	if !canPlay(e) {
		v.busy("")
		return
	}
	v.busy("Waiting for other teams' practice to end…")
	h.working.Go(func() {
		if h.pitches.Acquire(h.ctx, 1) != nil {
			return
		}
		defer h.pitches.Release(1)
		err := h.Tournament.Practise(h.ctx, e, func(done, total int) { v.busy(fmt.Sprintf("Playing practice match %d of %d…", done+1, total)) })
		if err = errors.Join(err, v.refresh(h.Tournament)); err != nil && h.ctx.Err() == nil {
			slog.Error("a practice failed", "team", v.team.ID, "error", err)
		}
		v.change(func(s *state) { s.Busy, s.Failed = "", err != nil })
	})
}

// canPlay reports whether a practice would be more than forfeits.
func canPlay(e *tournament.Edition) bool {
	return slices.ContainsFunc(e.Matches(), func(m *tournament.Match) bool {
		side := m.SideOf(e.Only)
		return m.Teams[side].Faults[side] == ""
	})
}

// forTeams keeps the teacher from a page that acts for a team.
func forTeams(serve action) action {
	return func(w http.ResponseWriter, r *http.Request, v *visitor) error {
		if v.team == nil {
			return refuse(http.StatusForbidden, "Only a team can do that. Open its link to act for it.")
		}
		return serve(w, r, v)
	}
}
