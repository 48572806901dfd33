package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/drillhall/drillhall/internal/study"
)

// Each template is checked as it is written, and then piloted with short games
// and with every repeat cut to one.
func TestTemplates(t *testing.T) {
	for _, template := range study.Templates() {
		t.Run(template.Name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			run := func(args ...string) string {
				t.Helper()
				cmd := exec.CommandContext(t.Context(), "drillhall", args...)
				cmd.Dir = dir
				out, err := cmd.CombinedOutput()
				if err != nil {
					t.Fatalf("%v: %v\n%s", args, err, out)
				}
				return string(out)
			}
			run("study", "new", "mine", "--template", template.Name)
			run("study", "check", "mine.yaml")
			plan := run("study", "plan", "mine.yaml")
			for _, part := range []string{"Intake", "follow-up", "ArrowLeft", "tapper.tap"} {
				if template.Name != "starter" && template.Name != "scenario" && !strings.HasPrefix(template.Name, "driving-") && !strings.Contains(plan, part) {
					t.Errorf("the plan has no %s:\n%s", part, plan)
				}
			}

			path := filepath.Join(dir, "mine.yaml")
			text, err := os.ReadFile(path)
			must(t, err)
			for pattern, short := range map[string]string{`duration: \dm`: "duration: 1s", `duration: 30m`: "duration: 5s", `repeat: \d+`: "repeat: 1", ` 11: `: " 2: "} {
				text = regexp.MustCompile(pattern).ReplaceAll(text, []byte(short))
			}
			must(t, os.WriteFile(path, text, 0o600))
			// A bot that the schedule or the quiz turned away would add a line.
			out := run("pilot", "mine.yaml", "--data", "data", "--teams", "1")
			if counts := regexp.MustCompile(`^\d.* completed (\d+) of (\d+) trials.\nTo see their curves`).FindStringSubmatch(out); counts == nil || counts[1] != counts[2] {
				t.Errorf("the pilot said: %s", out)
			}
		})
	}
}
