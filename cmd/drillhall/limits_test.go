//go:build linux && !race

package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/xuri/excelize/v2"
)

// The kernel ends a command that passes these. Neither depends on how busy the machine is.
const (
	capKiB     = 768 << 10
	capSeconds = 10
)

func capped(t *testing.T, dir, command string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), "sh", "-c", fmt.Sprintf("ulimit -d %d && ulimit -t %d && exec drillhall %s", capKiB, capSeconds, command))
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOMAXPROCS=2") // each thread has memory of its own
	return cmd
}

// An input makes a file. Most are large, so none is made before its turn.
type input func(t *testing.T, f *os.File)

type inputs map[string]input

// A strain is a command, and files that are at a limit of docs/limits.md or far past it.
type strain struct {
	name, command string
	files         inputs
	refusal       string // which names the limit; or "" if the command must succeed
}

func TestLimits(t *testing.T) {
	for kind, strains := range map[string][]strain{
		"study": studyStrains(), "scenario": scenarioStrains(), "table": tableStrains(),
		"ctf": ctfStrains(), "agent": agentStrains(), "recording": recordingStrains(),
	} {
		for _, s := range strains {
			t.Run(kind+"/"+s.name, s.run)
		}
	}
}

func (s strain) run(t *testing.T) {
	dir := t.TempDir()
	for name, fill := range s.files {
		must(t, os.MkdirAll(filepath.Join(dir, filepath.Dir(name)), 0o700))
		f, err := os.Create(filepath.Join(dir, name))
		must(t, err)
		fill(t, f)
		must(t, f.Close())
	}
	cmd := capped(t, dir, s.command)
	out, err := cmd.CombinedOutput()
	t.Logf("%v of processor time", cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime())
	if s.refusal == "" && err != nil || s.refusal != "" && (cmd.ProcessState.ExitCode() != 1 || !bytes.Contains(out, []byte(s.refusal))) {
		t.Errorf("%v, want the refusal %q\n%.500s", cmd.ProcessState, s.refusal, out)
	}
}

// written makes a file of some parts. A number repeats the part after it, in
// which # then stands for a count from 1.
func written(parts ...any) input {
	return func(t *testing.T, f *os.File) { spell(t, f, parts) }
}

func spell(t *testing.T, to io.Writer, parts []any) {
	var b bytes.Buffer
	times := 1
	for _, part := range parts {
		piece, ok := part.(string)
		switch {
		case !ok:
			times = part.(int)
			continue
		case times > 1 && strings.Contains(piece, "#"):
			for i := range times {
				b.WriteString(strings.ReplaceAll(piece, "#", fmt.Sprint(i+1)))
			}
		default:
			b.WriteString(strings.Repeat(piece, times))
		}
		times = 1
	}
	_, err := b.WriteTo(to)
	must(t, err)
}

// hollow is a file of zeros that takes no room on the disk.
func hollow(size int64) input {
	return func(t *testing.T, f *os.File) { must(t, f.Truncate(size)) }
}

var huge = hollow(8 << 30)

// squeezed is [written] as a frame of zstd, which comes so many times.
func squeezed(frames int, parts ...any) input {
	return func(t *testing.T, f *os.File) {
		var plain bytes.Buffer
		spell(t, &plain, parts)
		_, err := f.Write(bytes.Repeat(zstd.EncodeTo(nil, plain.Bytes()), frames))
		must(t, err)
	}
}

// zipped holds one file, of more spaces than a table or a team can have.
func zipped(name string) input {
	return func(t *testing.T, f *os.File) {
		archive := zip.NewWriter(f)
		w, err := archive.Create(name)
		must(t, err)
		spell(t, w, []any{65 << 20, " "})
		must(t, archive.Close())
	}
}

// echoes is a small workbook whose cells all share one long text.
func echoes(t *testing.T, f *os.File) {
	book, long := excelize.NewFile(), strings.Repeat("a", 32_000)
	for column := range 2200 {
		cell, err := excelize.CoordinatesToCellName(column+1, 1)
		must(t, err)
		must(t, book.SetCellStr("Sheet1", cell, long))
	}
	must(t, book.Write(f))
}

// laughs is YAML that has a million million values once its aliases are written out.
func laughs() string {
	text := bytes.NewBufferString("a0: &a0 ha\n")
	for i := range 12 {
		fmt.Fprintf(text, "a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), 10))
	}
	return text.String()
}

// yamlStrains are those that every YAML file must bear.
func yamlStrains(command, file, size string, beside inputs) (strains []strain) {
	for _, tt := range []struct {
		name    string
		input   input
		refusal string
	}{
		{"huge", huge, size},
		{"brackets", written("a: ", 20_000, "[", 20_000, "]"), "nested up to 32 deep"},
		{"aliases", written(laughs()), "aliases can add up to 1024 KiB"},
		{"one line", written("a: [", 40_000, "1,", "]"), "up to 50000 keys, values and punctuation marks"},
	} {
		files := inputs{file: tt.input}
		maps.Copy(files, beside)
		strains = append(strains, strain{file + " " + tt.name, command, files, tt.refusal})
	}
	return strains
}

func studyStrains() []strain {
	const check = "study check study.yaml"
	plan := func(steps, sessions int, more ...any) inputs {
		return inputs{"study.yaml": written(append([]any{fmt.Sprintf(`format: 1
name: limits
seed: 1
trials: {try: {game: fortress}}
sessions: {day: {seats: [a], steps: [{practice: try, cast: {pilot: a, manager: a}, repeat: %d}]}}
conditions: {alone: {teams: 10000, players: {p: human}, sessions: [{session: day, seats: {a: p}, repeat: %d}]}}
`, steps, sessions)}, more...)...)}
	}
	page := func(markdown input) inputs {
		files := plan(1, 1, "instructions: {page: {file: page.md}}\n")
		files["page.md"] = markdown
		return files
	}
	return append(yamlStrains(check, "study.yaml", "up to 256 KiB", nil),
		strain{"dashes", check, inputs{"study.yaml": written(20_000, "- ", "a")}, "nested up to 32 deep"},
		strain{"wide", check, inputs{"study.yaml": written(10_000, "k#: 1\n")}, "up to 1000 entries"},
		strain{"tabs", check, inputs{"study.yaml": written("a: b", 200_000, "\t", "c")}, "up to 1000 tabs"},
		strain{"longest", check, plan(100, 100, "#", 255<<10, "a"), ""},
		strain{"a step too many", check, plan(73, 137), "up to 10000 steps"},
		strain{"repeats of repeats", check, plan(10_000, 10_000), "up to 10000 steps"},
		strain{"huge page", check, page(huge), "32 KiB"},
		strain{"deepest page", check, page(written(8000, "> ", "a")), ""},
		strain{"page of empty cells", check, page(written(3000, "|a", "\n", 3000, "|-", "\n", 5000, "b\n")), "50000 table cells"},
	)
}

func scenarioStrains() []strain {
	const (
		check = "scenario check ."
		head  = "title: Limits\nduration: 10s\nknowledge: rules.yaml\nroles: {officer: {kind: trainee, label: Officer}}\n" +
			"layouts:\n  yard:\n    size: [200, 200]\n    starts: {officer: {at: [1, 1]}}\n"
		row = "    - {model: barrel, at: [10, #], repeat: 200, step: [0.9, 0]}\n"
	)
	scenery := func(rows int) inputs {
		return inputs{"scenario.yaml": written(head, "    scenery:\n", rows, row), "rules.yaml": written("facts: {n: 0}")}
	}
	knowing := func(parts ...any) inputs {
		return inputs{"scenario.yaml": written(head), "rules.yaml": written(parts...)}
	}
	return append(append(yamlStrains(check, "scenario.yaml", "512 KiB", nil),
		yamlStrains(check, "rules.yaml", "512 KiB", inputs{"scenario.yaml": written(head)})...),
		strain{"most scenery", check, scenery(25), ""},
		strain{"too much scenery", check, scenery(190), "up to 5000 pieces of scenery"},
		strain{"most rules", check, knowing("facts: {n: 0}\nrules:\n", 1000, "  r#: {if: now() > #, then: facts.n += 1}\n"), ""},
		strain{"rules that multiply", check, inputs{
			"scenario.yaml": written(head, "    objects:\n", 100, "      o#: {model: barrel, at: [#, 9], tags: full}\n"),
			"rules.yaml":    written("rules:\n  r: {if: examined(a), then: pass, for: {a: full", 9, ", b#: full", "}}"),
		}, "up to 100 ways"},
		strain{"deep condition", check, knowing("rules:\n  r: {then: pass, if: '", 60_000, "(", "1", 60_000, ")", "'}"), "nest"},
	)
}

func tableStrains() []strain {
	const (
		dmr  = "analyze dmr --json log.csv"
		xlsx = "analyze dmr log.xlsx"
		play = "run fortress --set duration=1s --inputs keys.csv"
	)
	log := func(parts ...any) inputs { return inputs{"log.csv": written(parts...)} }
	return []strain{
		{"huge", dmr, inputs{"log.csv": huge}, "up to 64 MiB"},
		{"largest", dmr, log("run,steering,note\n1,20\n", 64, "2,20,"+strings.Repeat("a", 1<<20-10)+"\n"), ""},
		{"endless header", dmr, log(8<<20, ","), "log.csv:1: a row can be up to 1 MiB"},
		{"endless row", dmr, log("run,steering\n", 8<<20, ","), "log.csv:2: a row can be up to 1 MiB"},
		{"row of many lines", dmr, log("run,steering\n", 8<<20, "\"\n\","), "log.csv:2: a row can be up to 1 MiB"},
		{"widest", dmr, log("run,steering", 4998, ",c#", "\n1,20\n2,20\n"), ""},
		{"too wide", dmr, log("run,steering", 100_000, ",c#", "\n", 100_000, "1,20\n"), "up to 5000 columns"},
		{"workbook that unpacks hugely", xlsx, inputs{"log.xlsx": zipped("xl/sharedStrings.xml")}, "up to 64 MiB"},
		{"workbook that repeats itself", xlsx, inputs{"log.xlsx": echoes}, "up to 64 MiB"},
		{"too many inputs", play, inputs{"keys.csv": written("tick,ship.turn,ship.thrust,missile.fire,mine.identify,bonus.points\n", 101_000, "#0,1,1,1,1,1\n#1,0,0,0,0,0\n")}, "up to 1000000 times"},
	}
}

func ctfStrains() []strain {
	const (
		check  = "map check --json field.txt"
		play   = "run ctf --set duration=1s --agent idle --set troops=game.json"
		header = "pGomas_OBJECTIVE: 1 1\npGomas_SPAWN_ALLIED: 0 0 256 256\npGomas_SPAWN_AXIS: 0 0 256 256\npGomas_COST_MAP: %d %[1]d cost.txt\n"
	)
	field := func(side int, cost input) inputs {
		return inputs{"field.txt": written(fmt.Sprintf(header, side)), "cost.txt": cost}
	}
	troops := func(parts ...any) inputs { return inputs{"game.json": written(parts...)} }
	side := `[{"rank": "BDISoldier", "amount": 250}]`
	return []strain{
		{"huge header", check, inputs{"field.txt": huge}, "256 KiB"},
		{"huge cost file", check, field(256, huge), "256 KiB"},
		{"largest map", check, field(256, written(256, strings.Repeat(" ", 256)+"\n")), ""},
		{"too wide a map", check, field(60_000, written()), "from 1 to 256 cells"},
		{"huge game file", play, inputs{"game.json": huge}, "1024 KiB"},
		{"deep game file", play, troops(`{"allied": `, 500_000, "["), "max depth"},
		{"most troops", play, troops(`{"allied": `, side, `, "axis": `, side, "}", 1<<20-200, " "), ""},
		{"too many troops", play, troops(`{"allied": [`, 20_000, `{"rank": "BDIMedic", "amount": 250},`, "{}]}"), "up to 250 troops"},
		{"team that unpacks hugely", "tournament teams --check", inputs{"teams/owls.zip": zipped("a.asl"), "teams/hares.asl": written("a.")}, "larger than 256 KiB"},
	}
}

func agentStrains() []strain {
	const play = "run ctf --set map=yard --set duration=1s --set allied.count=1 --set axis.count=1 --agent allied="
	asl := func(parts ...any) inputs { return inputs{"a.asl": written(parts...)} }
	star := func(parts ...any) inputs { return inputs{"a.star": written(parts...)} }
	return []strain{
		{"huge AgentSpeak", play + "a.asl", inputs{"a.asl": huge}, "256 KiB"},
		{"deep AgentSpeak", play + "a.asl", asl("a(", 100_000, "[", 100_000, "]", ")."), "more than 100 deep"},
		{"endless sum in AgentSpeak", play + "a.asl", asl("!g. +!g <- X = ", 120_000, "1+", "1."), ""},
		{"AgentSpeak that doubles", play + "a.asl", asl("!g. +!g <- -+a(", 45, "(1<0<", "1", 45, "<1)", ")."), "cannot have another in its middle"},
		{"longest AgentSpeak", play + "a.asl", asl(9000, "+!g(#) <- .print(hello).\n"), ""},
		{"long Starlark", play + "a.star", star(200<<10, "\n"), "up to 128 KiB"},
		{"deep Starlark", play + "a.star", star("x = ", 60_000, "[", 60_000, "]"), "nest"},
		{"greedy Starlark", play + "a.star", star("def act(frame, memory): return [0] * 1000000000\n"), "1000000 steps"},
		{"endless sum in Starlark", play + "a.star", star("def act(frame, memory):\n  x = ", 60_000, "1+", "1\n"), ""},
		{"longest Starlark", play + "a.star", star("def act(frame, memory):\n", 8500, "  x = # + 1\n"), ""},
	}
}

func recordingStrains() []strain {
	const (
		verify = "verify r.jsonl.zst"
		header = `{"header": {"format": 1, "game": "fortress", "preset": "classic", "version": 1`
	)
	file := func(frames int, parts ...any) inputs { return inputs{"r.jsonl.zst": squeezed(frames, parts...)} }
	return []strain{
		{"endless line", verify, file(8000, 1<<20, " "), "a line can be up to 32 MiB"},
		{"deep header", verify, file(1, header, `, "files": `, 1<<20, "[", "\n"), "line 1 is not a header"},
		{"countless seats", verify, file(1, header, `, "cast": [`, 1_000_000, "{},", "{}]}}\n"), "up to 100000 each"},
	}
}
