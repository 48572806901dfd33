package backup

import (
	"archive/zip"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/drillhall/drillhall/internal/store"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestARestoreWritesNothingOutsideItsFolder(t *testing.T) {
	sound := soundBackup(t)

	// Each name leads, if it is followed, to somewhere under top.
	top := t.TempDir()
	for _, name := range []string{"../stray", "../../stray", "drafts/../../stray", `..\stray`, filepath.ToSlash(filepath.Join(top, "stray"))} {
		dir := filepath.Join(top, "lab", "data")
		// It may be refused, or have the file put inside.
		if _, _, err := Restore(t.Context(), withFile(t, sound, &zip.FileHeader{Name: name}), dir, false); err != nil && !strings.Contains(err.Error(), "stray") {
			t.Fatal(err)
		}
		must(t, os.RemoveAll(dir))
		must(t, fs.WalkDir(os.DirFS(top), ".", func(found string, _ fs.DirEntry, err error) error {
			if strings.Contains(found, "stray") {
				t.Fatalf("an entry named %s was written to %s", name, found)
			}
			return err
		}))
	}
}

func TestABackupThatCannotFitIsRefusedUnread(t *testing.T) {
	vast := withFile(t, soundBackup(t), &zip.FileHeader{Name: "vast", UncompressedSize64: 1 << 60})
	if _, _, err := Restore(t.Context(), vast, t.TempDir(), false); !errors.Is(err, errNoRoom) {
		t.Error(err)
	}
}

func TestADatabaseCannotNameAFileOutsideItsFolder(t *testing.T) {
	dir := t.TempDir()
	st, err := store.Open(t.Context(), dir)
	must(t, err)
	defer st.Close()
	if got, want := st.Path("recordings/../../../secret"), filepath.Join(dir, "secret"); got != want {
		t.Errorf("the path is %s, want %s", got, want)
	}
}

func soundBackup(t *testing.T) string {
	live, err := store.Open(t.Context(), t.TempDir())
	must(t, err)
	defer live.Close()
	sound := filepath.Join(t.TempDir(), "sound.zip")
	_, err = Write(t.Context(), live, sound, func(int, int) {})
	must(t, err)
	return sound
}

// withFile returns a copy of an archive that has one more file, with nothing in it.
func withFile(t *testing.T, archive string, file *zip.FileHeader) string {
	from, err := zip.OpenReader(archive)
	must(t, err)
	defer from.Close()
	to, err := os.Create(filepath.Join(t.TempDir(), "altered.zip"))
	must(t, err)
	defer to.Close()
	w := zip.NewWriter(to)
	must(t, w.AddFS(from))
	_, err = w.CreateRaw(file)
	must(t, err)
	must(t, w.Close())
	return to.Name()
}
