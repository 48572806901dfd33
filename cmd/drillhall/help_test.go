package main

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestEveryCommandHasAnExampleWithItsOwnFlags(t *testing.T) {
	t.Parallel()
	commands := regexp.MustCompile(`(?m)^  ([a-z]+(?: [a-z]+)?)  `).FindAllStringSubmatch(run(t, "--help"), -1)
	if len(commands) < 30 {
		t.Fatalf("the help lists only %q", commands)
	}
	for _, command := range commands {
		help := run(t, append(strings.Fields(command[1]), "--help")...)
		examples := regexp.MustCompile(`(?m)^ +drillhall (`+command[1]+`\b.*)$`).FindAllStringSubmatch(help, -1)
		if examples == nil {
			t.Errorf("%s has no example", command[1])
		}
		for _, example := range examples {
			run(t, append(strings.Fields(example[1]), "--help")...) // which still refuses an unknown flag or a stray word
		}
	}
	refused(t, `See "drillhall study check --help"`, "study", "check", "--teams", "2", "--help")
}

func TestTheVersionNamesFormatsAndRules(t *testing.T) {
	t.Parallel()
	want := regexp.MustCompile(`^drillhall \S*, built by go\S+ for \w+/\w+\nFormats: data folder [1-9]\d*, recording 1, protocol 1\nRules: fortress \d+, ctf`)
	if got := run(t, "--version"); !want.MatchString(got) {
		t.Errorf("it printed %s", got)
	}
}

func TestCompletion(t *testing.T) {
	t.Parallel()
	for typed, want := range map[string]string{
		"re":                          "replay restore results",
		"scenario ":                   "check generate new",
		"run f":                       "fortress",
		"run fortress --preset you":   "youturn",
		"serve --nats-":               "--nats-cert --nats-key --nats-listen",
		"export --format p":           "parquet",
		"study new x --template part": "part-task",
	} {
		cmd := exec.CommandContext(t.Context(), "drillhall")
		cmd.Env = append(os.Environ(), "COMP_LINE=drillhall "+typed)
		out, err := cmd.Output()
		if got := strings.Join(slices.Sorted(strings.FieldsSeq(string(out))), " "); err != nil || got != want {
			t.Errorf("%q is completed by %q (%v), want %q", typed, got, err, want)
		}
	}
	for _, shell := range []string{"bash", "zsh", "fish"} {
		if code := run(t, "completion", shell, "--code"); !strings.Contains(code, "complete ") {
			t.Errorf("for %s it printed %s", shell, code)
		}
	}
}
