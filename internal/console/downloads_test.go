package console_test

import (
	"archive/zip"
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
	"github.com/drillhall/drillhall/internal/download"
	"github.com/drillhall/drillhall/internal/testlab"
	"github.com/drillhall/drillhall/wire"
)

// made asks for a download, and waits for it to end.
func made(l *testlab.Lab, wish download.Wish) *download.Download {
	for l.Staff("POST /studies/walks/download", wish, ok, ""); ; time.Sleep(5 * time.Millisecond) {
		if d := decode[download.Offer](l, l.Staff("GET /studies/walks/download", nil, ok, "")).Latest; d.Bytes > 0 || d.Problem != "" {
			return d
		}
	}
}

// verified fetches an archive, and returns its files and the verdicts on its recordings.
func verified(t *testing.T, l *testlab.Lab, d *download.Download) (fs.FS, []audit.Verdict) {
	t.Helper()
	body, path := l.Staff("GET /studies/walks/download/"+d.ID, nil, ok, ""), filepath.Join(t.TempDir(), "a.zip")
	l.Check(os.WriteFile(path, []byte(body), 0o600))
	report, err := audit.Check(t.Context(), []string{path}, testlab.Games, func(int, int) {})
	l.Check(err)
	var verdicts []audit.Verdict
	for _, f := range slices.Concat(report.Recordings, report.Files) {
		if f.Verdict == audit.Failed {
			t.Errorf("%s: %s", f.Path, f.Detail)
		}
		verdicts = append(verdicts, f.Verdict)
	}
	files, err := zip.NewReader(strings.NewReader(body), int64(len(body)))
	l.Check(err)
	return files, verdicts[:len(report.Recordings)]
}

func TestAWithdrawalReachesDownloadsBookmarksAndBranches(t *testing.T) {
	l, her, _ := couple(t)
	const joint, partners = "T0001-s01-t01-g1-a1", "T0001-s01-t02-g1-a1"
	l.Staff("PUT /studies/walks/recordings/"+joint+"/bookmarks/3", `{"note": "her-own-mistake"}`, ok, "")
	l.Staff("PUT /studies/walks/recordings/"+partners+"/bookmarks/3", `{"note": "partners-feat"}`, ok, "")
	branch := filepath.Join(l.Dir, "recordings", "walks", joint+".branch-1.jsonl.zst")
	l.Check(os.Link(strings.Replace(branch, ".branch-1", "", 1), branch))

	before := made(l, download.Wish{Kind: "archive", Tables: "usual"})
	if files, verdicts := verified(t, l, before); len(verdicts) != 4 || holders(l, files, "mistake") != nil || holders(l, files, "her-own-id") != nil {
		t.Errorf("the archive has %d recordings, or a bookmark, or her ID", len(verdicts))
	}
	saved := filepath.Join(t.TempDir(), "backup.zip")
	_, err := backup.Write(t.Context(), l.Store, saved, func(int, int) {})
	l.Check(err)

	withdraw(l, "unlink")
	checkGone(t, l, her, 5)
	l.Staff("GET /studies/walks/download/"+before.ID, nil, http.StatusGone, "Make another")
	withdraw(l, "erase")
	checkGone(t, l, her, 1)
	l.Staff("GET /studies/walks/recordings/"+joint, nil, bad, "have been erased")
	if _, verdicts := verified(t, l, made(l, download.Wish{Kind: "archive", Tables: "summary"})); !slices.Equal(verdicts, []audit.Verdict{audit.Unchecked, audit.Unchecked, audit.Verified}) {
		t.Errorf("the partner's trials have the verdicts %v", verdicts)
	}

	l.Stop()
	_, _, err = backup.Restore(t.Context(), saved, l.Dir, true)
	l.Check(err)
	l.Restart()
	checkGone(t, l, her, 1)
	l.Staff("GET /studies/walks/recordings/"+partners+"/annex", nil, ok, "partners-feat")
}

func TestAnArchiveLeavesOutThoseWhoDidNotAgree(t *testing.T) {
	l := testlab.Start(t, `consent: {version: "1", text: Agree?, options: {share: Publish?}}`)
	var people []*testlab.Visitor
	for _, ticked := range [][]string{{"share"}, nil} {
		v := l.Join("secret-pair")
		l.Check(v.Handle(wire.ToLobby{Decision: &wire.Decision{Version: "1", Agree: true, Options: ticked}}))
		people = append(people, v)
	}
	l.Play(1, people...)
	l.Play(2, people[0])
	l.Play(2, people[1])
	l.Check(l.Open(t.Context(), testlab.Load(t, testlab.Study+`consent: {version: "1", text: Agree?, options: {share: Publish?}} # mended`), "owner", "a slip"))

	d := made(l, download.Wish{Kind: "archive", Tables: "ticks", Agreed: []string{"share"}})
	expect(t, d.LeftOut, "1 of the 2 people in walks, who did not agree to share, and the 2 attempts that they were in")
	files, verdicts := verified(t, l, d)
	if len(verdicts) != 1 || holders(l, files, "P0002") != nil || holders(l, files, "P0001") == nil {
		t.Errorf("it has %d recordings, and P0002 is in %v", len(verdicts), holders(l, files, "P0002"))
	}
	expect(t, holders(l, files, "# mended"), "materials/walks/version-2/s.yaml")

	if d := made(l, download.Wish{Kind: "archive", Tables: "usual", Agreed: []string{"shar"}}); !strings.Contains(d.Problem, `did you mean "share"`) {
		t.Errorf("a misspelt option gives %+v", d)
	}
	l.Staff("POST /studies/walks/download", download.Wish{Kind: "spss", Tables: "usual"}, bad, "parquet")
}

func TestADownloadGivesWayToTrialsOnAFullDisk(t *testing.T) {
	l, _, _ := couple(t)
	l.MinFree = 1 << 60
	l.Restart()
	if d := made(l, download.Wish{Kind: "csv", Tables: "ticks"}); !strings.Contains(d.Problem, "nearly full") {
		t.Errorf("got %+v", d)
	}
	if left, _ := os.ReadDir(filepath.Join(l.Dir, "downloads")); len(left) > 0 {
		t.Errorf("it left %v", left)
	}
}
