package actor

import (
	"bytes"
	"fmt"
	"strings"
	"sync"
	"unicode"
)

const (
	maxLine = 1000     // bytes of one line that an actor prints, or of an error
	maxLog  = 64 << 10 // of all that it prints in a trial
)

// Tidy makes an actor's text one bounded line that is safe to show.
func Tidy(text string) string {
	if len(text) > maxLine {
		text = text[:maxLine] + "…"
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, strings.ToValidUTF8(text, ""))
}

func boundLog(log func(string)) func(string) {
	var mu sync.Mutex
	left := maxLog
	return func(line string) {
		mu.Lock()
		defer mu.Unlock()
		if left <= 0 {
			return
		}
		line = Tidy(line)
		log(line)
		if left -= len(line) + 1; left <= 0 {
			log(fmt.Sprintf("(it has printed %d KiB, and no more is shown in this game)", maxLog>>10))
		}
	}
}

// A lineWriter logs a program's standard error, and keeps the last line.
type lineWriter struct {
	log        func(string)
	line, last []byte
}

func (w *lineWriter) Write(p []byte) (int, error) {
	for piece := range bytes.Lines(p) {
		text := bytes.TrimRight(piece, "\r\n")
		w.line = append(w.line, text[:min(len(text), maxLine+1-len(w.line))]...)
		if piece[len(piece)-1] == '\n' {
			w.flush()
		}
	}
	return len(p), nil
}

func (w *lineWriter) flush() {
	if len(bytes.TrimSpace(w.line)) > 0 {
		w.log(string(w.line))
		w.last = append(w.last[:0], w.line...)
	}
	w.line = w.line[:0]
}
