package console_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/drillhall/drillhall/internal/audit"
	"github.com/drillhall/drillhall/internal/backup"
	"github.com/drillhall/drillhall/internal/desk"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/testlab"
	"github.com/drillhall/drillhall/wire"
	"github.com/klauspost/compress/zstd"
)

// holders names the files whose bytes hold some text, recordings being unpacked.
func holders(l *testlab.Lab, files fs.FS, text string) (names []string) {
	l.Check(fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(files, name)
		if err == nil && strings.HasSuffix(name, ".zst") {
			content, err = zstd.DecodeTo(nil, content)
		}
		if bytes.Contains(content, []byte(text)) {
			names = append(names, strings.TrimSuffix(name, "-wal"))
		}
		return err
	}))
	return slices.Compact(names)
}

func exported(l *testlab.Lab) fs.FS {
	body := l.Staff("GET /studies/walks/export/all.zip", nil, ok, "")
	archive, err := zip.NewReader(strings.NewReader(body), int64(len(body)))
	l.Check(err)
	return archive
}

func TestIdentifiersStayOutOfTheData(t *testing.T) {
	l := testlab.Start(t, "enrolment: {by: [recruiter, password]}", "pay: {codes: {withdrew: planted-code}}")
	l.Staff("POST /studies/walks/roster", "id,team,condition\nplanted-roster,planted-team,secret-bot\n", ok, "")
	a := l.Return(l.Apply(`{"id": "planted-id"}`, ok, "").Token)
	l.Play(1, a, l.Return(l.Apply(`{"name": "planted-name", "password": "planted-password"}`, ok, "").Token))
	l.Check(a.Handle(wire.ToLobby{Leave: &struct{}{}}))

	if export := exported(l); holders(l, export, "P0003") == nil || holders(l, export, "planted") != nil || holders(l, export, a.Token) != nil {
		t.Errorf("the export has identifiers in %v", holders(l, export, "planted"))
	}
	for _, planted := range []string{"id", "name", "roster"} {
		expect(t, holders(l, os.DirFS(l.Dir), "planted-"+planted), "identities.db")
	}
	expect(t, slices.Concat(holders(l, os.DirFS(l.Dir), "planted-team"), holders(l, os.DirFS(l.Dir), "planted-password")))
}

// couple has two people answer and play, jointly and alone. The first will withdraw.
func couple(t *testing.T) (l *testlab.Lab, her, partner *testlab.Visitor) {
	l = testlab.Start(t, "enrolment: {by: recruiter}", "intake: [{ask: about}]",
		"questionnaires: {about: {questions: {job: {ask: Job?, text: short}, hand: {ask: Hand?, choice: [left, right]}}}}")
	exported(l) // before she came
	l.Sleep(time.Minute)
	her, partner = l.Join("secret-pair", "her-own-id"), l.Join("secret-pair", "partners-id")
	for i, v := range []*testlab.Visitor{her, partner} { // in this order, which decides their places
		job := []string{"her-own-words", "partners-words"}[i]
		l.Check(v.Handle(wire.ToLobby{Answers: &wire.Answers{Step: 1, To: map[string]wire.Answer{"job": {Text: job}, "hand": {Chosen: []int{1}}}}}))
	}
	joint := l.Play(2, her, partner)
	l.Play(3, her)
	l.Play(3, partner)
	order(l, desk.Order{Action: ledger.Message, Participant: "P0001", Note: "her-own-message"})
	order(l, desk.Order{Action: ledger.Redo, Participant: "P0001", Attempt: joint.Spec.Attempt, Note: "her-own-migraine"})
	l.Play(2, her, partner)
	exported(l)
	return l, her, partner
}

func withdraw(l *testlab.Lab, query string) desk.Withdrawal {
	return decode[desk.Withdrawal](l, l.Staff("POST /studies/walks/people/P0001/withdrawal?policy="+query, nil, ok, ""))
}

// checkGone makes sure that no byte of who she is, or of what she typed, is left.
func checkGone(t *testing.T, l *testlab.Lab, her *testlab.Visitor, recordings int) {
	t.Helper()
	expect(t, slices.Concat(holders(l, os.DirFS(l.Dir), "her-own"), holders(l, os.DirFS(l.Dir), her.Token)))
	for _, route := range []string{"", "/walks/interventions", "/walks/people.csv", "/walks/people/P0001"} {
		if answer := l.Staff("GET /studies"+route, nil, ok, ""); strings.Contains(answer, "her-own") {
			t.Errorf("%s gives %s", route, answer)
		}
	}
	if _, err := l.Visit(her.Token); err == nil || holders(l, exported(l), "partners-words") == nil {
		t.Errorf("her link gives %v, or her partner's words have gone", err)
	}
	report, err := audit.Check(t.Context(), []string{l.Dir}, testlab.Games, func(int, int) {})
	if err != nil || len(report.Recordings) != recordings || slices.ContainsFunc(report.Recordings, func(f audit.Finding) bool { return f.Verdict != audit.Verified }) {
		t.Errorf("verifying gives %+v: %v", report, err)
	}
}

func TestUnlinkingKeepsThePlay(t *testing.T) {
	l, her, _ := couple(t)
	preview := withdraw(l, "unlink&preview")
	if !preview.Identity || preview.Texts != 3 || preview.Recordings != 0 || len(preview.Copies) != 1 || holders(l, os.DirFS(l.Dir), "her-own") == nil {
		t.Errorf("the preview is %+v", preview)
	}
	withdraw(l, "unlink")
	checkGone(t, l, her, 4)
	expect(t, slices.Sorted(slices.Values(table(l, "answers", "participant", "answer_text"))), "P0001", "P0001 left", "P0002 left", "P0002 partners-words")
	expect(t, table(l, "participants", "status", "withdrawal", "trials_completed"), "finished unlink 2", "finished 2")
	l.Staff("POST /studies/walks/people/P0001/withdrawal?policy=unlink", nil, bad, "already")
	l.Staff("POST /studies/walks/people/P0002/withdrawal?policy=delete", nil, bad, "unlink or erase")
}

func TestErasingOutlastsARestore(t *testing.T) {
	l, her, partner := couple(t)
	archive := filepath.Join(t.TempDir(), "before.zip")
	_, err := backup.Write(t.Context(), l.Store, archive, func(int, int) {})
	l.Check(err)
	receipt := l.Staff("POST /studies/walks/people/P0001/withdrawal?policy=erase", nil, ok, `"answers":1,"trials":3,"recordings":3,"partners":["P0002"]`)
	check := func() {
		t.Helper()
		checkGone(t, l, her, 1)
		expect(t, table(l, "trials", "participant", "trial", "status", "erased"), "P0002 1 superseded 1", "P0002 1 completed 1", "P0002 2 completed 0")
		expect(t, slices.Compact(table(l, "answers", "participant")), "P0002")
		l.Staff("GET /studies?brief", nil, ok, `"completed":2`)
		l.Staff("GET /studies/walks/withdrawals", nil, ok, `"policy":"erase"`)
		if history := l.Return(partner.Token).Await(wire.PhaseFinished).History; len(history) != 2 {
			t.Errorf("the partner's history is %+v", history)
		}
	}
	check()

	if _, _, err := backup.Restore(t.Context(), archive, l.Dir, true); err == nil || !strings.Contains(err.Error(), "another drillhall is using") {
		t.Errorf("restoring under a server gave %v", err)
	}
	l.Stop()
	_, _, err = backup.Restore(t.Context(), archive, l.Dir, true)
	l.Check(err)
	l.Restart()
	check()
	l.Staff("POST /studies/walks/people/P0002/withdrawal?policy=erase", nil, ok, "")
	if copies, _ := l.Store.Copies(t.Context(), 0); !slices.ContainsFunc(copies, func(c *ledger.Copy) bool { return strings.HasPrefix(c.What, "the folder data.before-") }) {
		t.Error("the folder that was set aside is not among the copies")
	}
	if l.Restart(); table(l, "trials", "trial") != nil || slices.ContainsFunc(l.Records().Attempts, func(a *ledger.Attempt) bool { return a.Result.Scores != nil }) {
		t.Error("scores outlasted everyone who made them")
	}
	l.Staff("GET /studies?brief", nil, ok, `"enrolled":2,"places":2`)

	// If the folder is lost, the receipt that was saved does the same.
	l.Stop()
	l.Check(os.RemoveAll(l.Dir))
	_, _, err = backup.Restore(t.Context(), archive, l.Dir, false)
	l.Check(err)
	l.Check(os.MkdirAll(filepath.Join(l.Dir, "withdrawals"), 0o700))
	l.Check(os.WriteFile(filepath.Join(l.Dir, "withdrawals", "saved.json"), []byte(receipt), 0o600))
	l.Restart()
	check()
}

func TestWithdrawingInTheMiddle(t *testing.T) {
	l := testlab.Start(t)
	her, partner := l.Join("secret-pair"), l.Join("secret-pair")
	her.Commit(1)
	partner.Commit(1)
	l.Staff("POST /studies/walks/people/P0001/withdrawal?policy=erase", nil, http.StatusBadRequest, "is playing")
	l.Report(<-l.Jobs, "cancelled", 0)
	withdraw(l, "erase")
	if m := <-her.Messages(); m.Error.Code != wire.CodeDenied || partner.Await(wire.PhaseFinished).Exit.Ending != wire.Stranded {
		t.Errorf("she is told %+v", m)
	}
	l.Restart()
	expect(t, table(l, "participants", "status", "withdrawal"), "withdrew erase", "stranded")
}
