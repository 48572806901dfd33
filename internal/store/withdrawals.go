package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path"
	"slices"
	"time"

	"github.com/drillhall/drillhall/internal/annex"
	"github.com/drillhall/drillhall/internal/desk"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

// WithdrawalsDir holds a receipt for each withdrawal. A receipt is written first
// and is the order: [Open] carries out any that the database does not show as
// done, whether a crash cut it short or a restored backup undid it.
const WithdrawalsDir = "withdrawals"

// A trace is all that the folder has of one person.
type trace struct {
	*ledger.Participant
	study    int64
	name     string      // of the study
	entries  []*numbered // their own, and the advice in their attempts
	attempts []*ledger.Attempt
}

type numbered struct {
	id int64
	ledger.Entry
}

// trace returns nil if there is no such person.
func (s *Store) trace(ctx context.Context, pseudonym string) (*trace, error) {
	t := &trace{Participant: &ledger.Participant{}}
	var id int64
	_, _ = fmt.Sscanf(pseudonym, "P%d", &id) // or else nobody is found
	err := s.db.QueryRowContext(ctx, `
		SELECT p.id, p.token, p.method, p.enrolled_at, s.id, s.name FROM participants p JOIN studies s ON s.id = p.study
		WHERE p.id = $1`, id).Scan(&t.ID, &t.Token, &t.Method, asTime{&t.Enrolled}, &t.study, &t.name)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	t.entries, err = queryAll(ctx, s.db, func(e *numbered) []any { return []any{&e.id, &e.Team, asJSON{&e.Fact}} },
		`SELECT id, coalesce(team, 0), fact FROM journal WHERE participant = $1 OR participant IS NULL AND team IN (SELECT team FROM journal WHERE participant = $1) ORDER BY id`, t.ID)
	if err != nil {
		return nil, err
	}
	all, err := attempts(ctx, s.db, `entrant = $1 OR team IN (SELECT team FROM journal WHERE participant = $1)`, t.ID)
	t.attempts = slices.DeleteFunc(all, func(a *ledger.Attempt) bool { return t.seat(a) < 0 })
	t.entries = slices.DeleteFunc(t.entries, func(e *numbered) bool {
		return e.Advised != nil && !slices.ContainsFunc(t.attempts, func(a *ledger.Attempt) bool { return a.ID == e.Advised.Attempt })
	})
	return t, err
}

func (t *trace) seat(a *ledger.Attempt) int {
	return slices.IndexFunc(a.Plan.Cast, func(s recording.Seat) bool { return s.Participant == t.ID.String() })
}

func (t *trace) partners(a *ledger.Attempt) (names []string) {
	for _, seat := range a.Plan.Cast {
		if seat.Participant != "" && seat.Participant != t.ID.String() {
			names = append(names, seat.Participant)
		}
	}
	return names
}

func (t *trace) withdrew(policies ...ledger.Erasure) bool {
	return slices.ContainsFunc(t.entries, func(e *numbered) bool { return e.Intervened != nil && slices.Contains(policies, e.Intervened.Policy) })
}

// erasable returns the attempts that a policy takes them out of.
func (t *trace) erasable(policy ledger.Erasure) []*ledger.Attempt {
	if policy == ledger.Erase {
		return t.attempts
	}
	return nil
}

// scrub takes from a fact what a policy destroys. It counts the typed texts that
// went, and reports whether the rest may stay.
func scrub(f *ledger.Fact, policy ledger.Erasure) (texts int, keep bool) {
	blank := func(text *string) {
		if *text != "" {
			*text, texts = "", texts+1
		}
	}
	switch {
	case f.Answered != nil:
		for i := range f.Answered.Items {
			blank(&f.Answered.Items[i].Text)
		}
	case f.Intervened != nil:
		blank(&f.Intervened.Note)
	case f.Advised != nil && f.Advised.Typed: // by them, or perhaps about them
		blank(&f.Advised.Text)
	case f.Advised != nil && policy == ledger.Erase: // which describes their play
		f.Advised.Text, f.Advised.Evidence = "", ""
	case f.Assigned != nil && policy == ledger.Erase:
		f.Assigned.Baseline = nil
	}
	// What is left of someone who is erased accounts for their place, their consent and their pay.
	return texts, policy == ledger.Unlink || f.Answered == nil && f.Checked == nil && f.Booked == nil && f.Released == nil && f.Came == nil && f.Waited == nil
}

// PreviewWithdrawal says what a policy would destroy of someone who is in the folder.
func (s *Store) PreviewWithdrawal(ctx context.Context, id ledger.ParticipantID, policy ledger.Erasure) (*desk.Withdrawal, error) {
	t, err := s.trace(ctx, id.String())
	if err != nil {
		return nil, err
	}
	w := &desk.Withdrawal{
		Study: t.name, Participant: id.String(), Enrolled: t.Enrolled, Policy: policy,
		Identity: t.Method != wire.ByLink && !t.withdrew(ledger.Unlink, ledger.Erase), Partners: []string{}, Copies: []ledger.Copy{},
	}
	for _, e := range t.entries {
		texts, keep := scrub(&e.Fact, policy)
		w.Texts += texts
		if !keep && e.Answered != nil {
			w.Answers++
		}
	}
	for _, a := range t.attempts {
		if _, err := os.Stat(s.Path(annex.Talk(RecordingPath(t.name, a.ID)))); err == nil {
			w.Talk++
		}
	}
	for _, a := range t.erasable(policy) {
		w.Trials++
		if a.Recording != "" {
			w.Recordings, w.Partners = w.Recordings+1, append(w.Partners, t.partners(a)...)
		}
	}
	slices.Sort(w.Partners)
	w.Partners = slices.Compact(w.Partners)

	copies, err := s.Copies(ctx, t.study)
	for _, c := range copies {
		if !c.At.Before(t.Enrolled) {
			w.Copies = append(w.Copies, *c)
		}
	}
	return w, err
}

// Withdraw files a receipt and carries it out. It returns the entry that it has
// added to the journal, and the token that now stands in for their link. The
// caller then calls [Store.EmptyLogs].
func (s *Store) Withdraw(ctx context.Context, w *desk.Withdrawal) (_ *ledger.Entry, token string, err error) {
	// After a restore a pseudonym can be given out again, so it is not enough of a name.
	name := fmt.Sprintf("%s-%s-%d.json", w.Participant, w.Policy, w.At.Unix())
	if err := WriteJSON(s.Path(path.Join(WithdrawalsDir, name)), w); err != nil {
		return nil, "", err
	}
	return s.enforce(ctx, w)
}

// EmptyLogs clears the old pages that a database keeps. A reader can be in the
// way, so it tries for up to a minute, never making a writer wait.
func (s *Store) EmptyLogs(ctx context.Context) {
	for _, db := range []database{s.db, s.identities} {
		err := db.emptyLog(ctx)
		for tries := 0; err != nil && tries < 120; tries++ {
			time.Sleep(500 * time.Millisecond)
			err = db.emptyLog(ctx)
		}
		if err != nil {
			slog.Warn("withdrawn data stay in the database's log for now", "error", err)
		}
	}
}

// Withdrawals reads every receipt, oldest first.
func (s *Store) Withdrawals() ([]*desk.Withdrawal, error) {
	names, err := fs.Glob(os.DirFS(s.dir), WithdrawalsDir+"/*.json")
	all := []*desk.Withdrawal{}
	for _, name := range names {
		w := &desk.Withdrawal{}
		text, err := os.ReadFile(s.Path(name))
		if err == nil {
			err = json.Unmarshal(text, w)
		}
		if err == nil && (w.At.IsZero() || w.Policy != ledger.Unlink && w.Policy != ledger.Erase) {
			err = errors.New("it lacks a time or a policy")
		}
		if err != nil {
			return nil, fmt.Errorf("%s is not a receipt for a withdrawal (%w); mend it, or move it away", s.Path(name), err)
		}
		all = append(all, w)
	}
	slices.SortStableFunc(all, func(a, b *desk.Withdrawal) int { return a.At.Compare(b.At) })
	return all, err
}

func (s *Store) enforceWithdrawals(ctx context.Context) error {
	all, err := s.Withdrawals()
	for _, w := range all {
		if entry, _, err := s.enforce(ctx, w); err != nil {
			return fmt.Errorf("withdrawing %s: %w", w.Participant, err)
		} else if entry != nil {
			s.EmptyLogs(ctx)
		}
	}
	return err
}

// enforce returns no entry if there was nothing to do. The entry is stored last
// of all, so that it shows the rest to be done.
func (s *Store) enforce(ctx context.Context, w *desk.Withdrawal) (_ *ledger.Entry, token string, err error) {
	t, err := s.trace(ctx, w.Participant)
	if err != nil || t == nil || !t.Enrolled.Equal(w.Enrolled) || t.withdrew(w.Policy, ledger.Erase) {
		return nil, "", err
	}
	if _, err := s.identities.ExecContext(ctx, `DELETE FROM identities WHERE token = $1`, t.Token); err != nil {
		return nil, "", err
	}
	if err := s.removeFiles(t, w.Policy); err != nil {
		return nil, "", err
	}
	remaining := map[string]bool{} // partners who have not been erased
	for _, a := range t.erasable(w.Policy) {
		for _, name := range t.partners(a) {
			if _, known := remaining[name]; !known {
				partner, err := s.trace(ctx, name)
				if err != nil {
					return nil, "", err
				}
				remaining[name] = !partner.withdrew(ledger.Erase)
			}
		}
	}

	entry := &ledger.Entry{At: w.At, Participant: t.ID, Fact: ledger.Fact{Intervened: &ledger.Intervention{Action: ledger.Withdraw, By: w.By, Policy: w.Policy}}}
	token = rand.Text()
	err = transact(ctx, s.db, nil, func(tx *sql.Tx) error {
		run := batch{ctx: ctx, tx: tx}
		run.exec(`UPDATE participants SET token = $2, baseline = CASE WHEN $3 = 1 THEN NULL ELSE baseline END WHERE id = $1`, t.ID, token, w.Policy == ledger.Erase)
		for _, e := range t.entries {
			if _, keep := scrub(&e.Fact, w.Policy); keep {
				run.exec(`UPDATE journal SET fact = $2 WHERE id = $1`, e.id, asJSON{&e.Fact})
			} else {
				run.exec(`DELETE FROM journal WHERE id = $1`, e.id)
			}
			if e.Advised == nil {
				entry.Team = e.Team
			}
		}
		for _, a := range t.erasable(w.Policy) {
			t.erase(&run, a, w.At, slices.ContainsFunc(t.partners(a), func(name string) bool { return remaining[name] }))
		}
		if run.err != nil {
			return run.err
		}
		return addEntry(ctx, tx, t.study, entry)
	})
	if err != nil {
		return nil, "", err
	}
	return entry, token, nil
}

// removeFiles deletes what was typed or said in and about someone's attempts, since anyone may
// have named them there, and under [ledger.Erase] the recordings with their branches.
func (s *Store) removeFiles(t *trace, policy ledger.Erasure) error {
	annexes, err := s.Annexes(t.name)
	for _, a := range t.attempts {
		for _, name := range append(annexes[a.ID], RecordingPath(t.name, a.ID)) {
			if policy == ledger.Erase || annex.HasWords(name) {
				if failure := os.Remove(s.Path(name)); !errors.Is(failure, fs.ErrNotExist) {
					err = errors.Join(err, failure)
				}
			}
		}
	}
	return err
}

// erase keeps an attempt's results only for the sake of a partner in it. That it
// took place is always kept, since a team's quota and deadlines rest on it.
func (t *trace) erase(run *batch, a *ledger.Attempt, at time.Time, partnered bool) {
	if a.Result.Status == ledger.Running { // when the backup was made
		a.Result, a.Ended = recording.Result{Status: recording.Interrupted, Reason: "the server stopped during play"}, at
	}
	delete(a.Result.Players, a.Plan.Cast[t.seat(a)].Player)
	if !partnered {
		a.Result, a.Plan.Adapted, a.Plan.Emphasis = recording.Result{Status: a.Result.Status}, nil, ""
	}
	run.exec(`UPDATE attempts SET status = $2, result = $3, plan = $4, ended_at = $5, recording = '', erased = 1 WHERE id = $1`,
		a.ID, a.Result.Status, asJSON{&a.Result}, asJSON{&a.Plan}, asTime{&a.Ended})
}
