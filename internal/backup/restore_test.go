package backup

import (
	"archive/zip"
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
	live, err := store.Open(t.Context(), t.TempDir())
	must(t, err)
	defer live.Close()
	sound := filepath.Join(t.TempDir(), "sound.zip")
	_, err = Write(t.Context(), live, sound, func(int, int) {})
	must(t, err)

	// Each name leads, if it is followed, to somewhere under top.
	top := t.TempDir()
	for _, name := range []string{"../stray", "../../stray", "drafts/../../stray", `..\stray`, filepath.ToSlash(filepath.Join(top, "stray"))} {
		dir := filepath.Join(top, "lab", "data")
		// It may be refused, or have the file put inside.
		if _, _, err := Restore(t.Context(), withFile(t, sound, name), dir, false); err != nil && !strings.Contains(err.Error(), "stray") {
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

// withFile returns a copy of an archive that has one more file.
func withFile(t *testing.T, archive, name string) string {
	from, err := zip.OpenReader(archive)
	must(t, err)
	defer from.Close()
	to, err := os.Create(filepath.Join(t.TempDir(), "altered.zip"))
	must(t, err)
	defer to.Close()
	w := zip.NewWriter(to)
	must(t, w.AddFS(from))
	_, err = w.Create(name)
	must(t, err)
	must(t, w.Close())
	return to.Name()
}
