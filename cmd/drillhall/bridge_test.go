package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// announce starts a command, and returns the last word of the first line that it prints to standard error.
func announce(t *testing.T, args ...string) (word string, wait func() error) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "drillhall", args...)
	stderr, err := cmd.StderrPipe()
	must(t, err)
	must(t, cmd.Start())
	line, err := bufio.NewReader(stderr).ReadString('\n')
	must(t, err)
	return strings.TrimSpace(line[strings.LastIndex(line, " "):]), cmd.Wait
}

func TestAViewerWatchesALiveMatchOverTCP(t *testing.T) {
	t.Parallel()
	link, played := announce(t, "run", "ctf", "--set", "duration=1s", "--watch")
	address, bridged := announce(t, "bridge", link, "--protocol", "text", "--listen", "127.0.0.1:0")
	conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", address)
	must(t, err)
	defer conn.Close()
	_, err = io.WriteString(conn, "READY\n")
	must(t, err)
	heard, err := io.ReadAll(conn)
	must(t, err)
	lines := strings.Split(strings.TrimSpace(string(heard)), "\n")
	first, last := lines[3], lines[len(lines)-2]
	if lines[2] != "MAP NAME: outpost " || !strings.HasPrefix(last, "AGL 20 allied.1 1 100 100 100 0 (") || first == last ||
		!strings.HasSuffix(string(heard), "Winner Team: AXIS!\n") {
		t.Errorf("it heard:\n%s\n…\n%s", strings.Join(lines[:4], "\n"), strings.Join(lines[len(lines)-2:], "\n"))
	}
	must(t, played())
	must(t, bridged())
}

func TestTheBridgeSaysWhatItCannotShow(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "a.jsonl.zst")
	run(t, "run", "fortress", "--set", "duration=1s", "--record", file)
	refused(t, "only ctf, and that is a game of fortress", "bridge", file)
	refused(t, "has the form http://HOST/watch/SECRET", "bridge", "http://127.0.0.1/play/abc")
	refused(t, "from 0.01 to 100", "bridge", file, "--speed", "0")
}

// PYGOMAS names the pygomas program, if it is not on the PATH. It is used only as its users would.
func TestPyGOMASOwnViewers(t *testing.T) {
	program := os.Getenv("PYGOMAS")
	if program == "" {
		if program, _ = exec.LookPath("pygomas"); program == "" {
			t.Skip("pyGOMAS is not installed; docs/viewer.md says how to run this test")
		}
	}
	dir := t.TempDir()
	file, maps, log := filepath.Join(dir, "a.jsonl.zst"), filepath.Join(dir, "maps"), filepath.Join(dir, "dump.log")
	run(t, "run", "ctf", "--set", "map=yard", "--agent", "axis=stock", "--record", file)
	for _, args := range [][]string{{"dump", "--log", log}, {"render", "--maps", maps}} {
		address, bridged := announce(t, "bridge", file, "--speed", "50", "--maps", maps, "--listen", "127.0.0.1:0")
		host, port, _ := net.SplitHostPort(address)
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		viewer := exec.CommandContext(ctx, program, append(args, "--ip", host, "--port", port)...)
		viewer.Dir, viewer.Env = dir, append(os.Environ(), "SDL_VIDEODRIVER=dummy", "SDL_AUDIODRIVER=dummy")
		if out, err := viewer.CombinedOutput(); err != nil || bytes.Contains(out, []byte("Traceback")) {
			t.Fatalf("pygomas %s: %v\n%s", args[0], err, out)
		}
		must(t, bridged())
	}

	// The dump has each message as pyGOMAS understood it.
	text, err := os.ReadFile(log)
	must(t, err)
	messages := strings.Split(strings.TrimSuffix(strings.TrimSpace(string(text)), "SEP"), "SEP")
	var last struct {
		Body map[string][]map[string]any `json:"502"`
	}
	must(t, json.Unmarshal([]byte(messages[len(messages)-1]), &last))
	carriers := 0
	for _, troop := range last.Body["1001"] {
		if troop["1011"] == true && troop["1005"] == 100.0 {
			carriers++
		}
	}
	if !strings.Contains(messages[0], `"yard"`) || len(messages) < 10 || len(last.Body["1001"]) != 20 || carriers != 1 {
		t.Errorf("its %d messages run from %s to %s", len(messages), messages[0], messages[len(messages)-1])
	}
}
