package worker

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// A slowDisk takes a second over each write, and fails at one that has a cross in it.
type slowDisk struct{ text strings.Builder }

var errFull = errors.New("the disk is full")

func (d *slowDisk) Write(p []byte) (int, error) {
	if time.Sleep(time.Second); strings.Contains(string(p), "x") {
		return 0, errFull
	}
	return d.text.Write(p)
}

func (*slowDisk) Close() error { return nil }

func TestASlowDiskHoldsUpNoWriteUntilTheLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		disk, began := new(slowDisk), time.Now()
		w, want := &writeBehind{to: disk}, ""
		for _, text := range []string{"a", "b", "c", strings.Repeat("d", maxBehind), "e"} {
			_, err := io.WriteString(w, text)
			if waited := time.Since(began) > 0; err != nil || waited != (text == "e") {
				t.Errorf("writing %.1s took %v: %v", text, time.Since(began), err)
			}
			want += text
			synctest.Wait()
		}
		if err := w.Close(); err != nil || disk.text.String() != want {
			t.Errorf("it wrote %d bytes of %d: %v", disk.text.Len(), len(want), err)
		}
	})
}

func TestNothingIsWrittenAfterAFailure(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		disk := new(slowDisk)
		w := &writeBehind{to: disk}
		var err error
		for _, text := range []string{"a", "x", "b", "c", "d"} {
			_, err = io.WriteString(w, text)
			time.Sleep(700 * time.Millisecond)
		}
		if closing := w.Close(); !errors.Is(err, errFull) || !errors.Is(closing, errFull) || disk.text.String() != "a" {
			t.Errorf("it wrote %q, and said %v and then %v", disk.text.String(), err, closing)
		}
	})
}
