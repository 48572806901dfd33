// Bench runs drillhall and Colyseus under the same loads, in turn, and prints the
// median of each figure as a Markdown table. From the top of the repository:
//
//	go run ./bench
//
// It builds drillhall and installs Colyseus itself, and needs Node.js.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"time"

	"github.com/alecthomas/kong"
	"github.com/drillhall/drillhall/internal/bench"
)

type flags struct {
	Rooms   []int  `help:"The loads to try (default: ${default}). A server that fails one is spared any greater." default:"20,100,200,250,300,350,400,500"`
	Seconds int    `help:"How long to measure each for (default: ${default})." default:"15"`
	Runs    int    `help:"How many runs to take the median of (default: ${default})." default:"3"`
	Out     string `help:"Also save every run's figures in this JSON file." placeholder:"FILE"`
}

const colyseusDir = "bench/colyseus"

type rival struct {
	Name string
	Runs map[int][]*bench.Result // by load

	server func() bench.Server
	held   int
	failed bool
}

func main() {
	log.SetFlags(0)
	var f flags
	kong.Parse(&f)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := f.compare(ctx)
	if stop(); err != nil {
		log.Fatal(err)
	}
}

func (f *flags) compare(ctx context.Context) error {
	dir, err := os.MkdirTemp("", "bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	program := filepath.Join(dir, "drillhall")
	for _, command := range [][]string{
		{"go", "build", "-o", program, "./cmd/drillhall"},
		{"npm", "--prefix", colyseusDir, "ci", "--no-audit", "--no-fund"},
	} {
		if out, err := exec.CommandContext(ctx, command[0], command[1:]...).CombinedOutput(); err != nil {
			return fmt.Errorf("%s, which must be run from the top of the repository: %w\n%s", command, err, out)
		}
	}

	frameBytes := 0 // of drillhall's latest run, which is the first
	rivals := []*rival{
		{Name: "drillhall", Runs: map[int][]*bench.Result{}, server: func() bench.Server { return &bench.Drillhall{Program: program} }},
		{Name: "Colyseus", Runs: map[int][]*bench.Result{}, server: func() bench.Server { return &colyseus{dir: colyseusDir, frameBytes: frameBytes} }},
	}
	fmt.Println("| Server | Trials | Late: median, p99 (ms) | In band: server, players | Drift (ms) | Input to frame: median, p99 (ms) | Frame (bytes) | CPU | Memory (MB) | Held |")
	fmt.Println("|---|---|---|---|---|---|---|---|---|---|")
	for _, rooms := range slices.Sorted(slices.Values(f.Rooms)) {
		left := slices.DeleteFunc(slices.Clone(rivals), func(r *rival) bool { return r.failed })
		for run := range f.Runs {
			for _, r := range left {
				log.Printf("%s with %d trials, run %d of %d", r.Name, rooms, run+1, f.Runs)
				result, err := bench.Run(ctx, r.server(), bench.Options{Rooms: rooms, Length: time.Duration(f.Seconds) * time.Second})
				switch {
				case ctx.Err() != nil:
					return ctx.Err()
				case err != nil && r.held == 0:
					return err
				case err != nil: // it counts as a run that did not hold
					log.Print(err)
					continue
				case r == rivals[0]:
					frameBytes = result.FrameBytes
				}
				r.Runs[rooms] = append(r.Runs[rooms], result)
			}
		}
		for _, r := range left {
			r.judge(rooms, f.Runs)
		}
	}
	fmt.Println()
	for _, r := range rivals {
		fmt.Printf("%s held %d trials%s.\n", r.Name, r.held, map[bool]string{false: ", the most that was tried"}[r.failed])
	}
	if f.Out == "" {
		return nil
	}
	text, err := json.MarshalIndent(rivals, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(f.Out, text, 0o666)
}

// judge prints a row. A load is held if it was in most of the runs.
func (r *rival) judge(rooms, tried int) {
	runs, held := r.Runs[rooms], 0
	for _, run := range runs {
		if run.Held() {
			held++
		}
	}
	if r.failed = 2*held <= tried; !r.failed {
		r.held = rooms
	}
	if runs == nil {
		fmt.Printf("| %s | %d | | | | | | | | no run ended |\n", r.Name, rooms)
		return
	}
	var columns [10][]float64
	for _, run := range runs {
		for i, figure := range [len(columns)]float64{
			run.LateP50, run.LateP99, 100 * run.InBand, 100 * run.ClientInBand, run.Drift, run.InputP50, run.InputP99, float64(run.FrameBytes), run.CPU, run.MemoryMB,
		} {
			columns[i] = append(columns[i], figure)
		}
	}
	cells := []any{r.Name, rooms}
	for _, column := range columns {
		slices.Sort(column)
		cells = append(cells, column[len(column)/2])
	}
	fmt.Printf("| %s | %d | %.2f, %.1f | %.1f%%, %.1f%% | %.1f | %.0f, %.0f | %.0f | %.0f%% | %.0f | %d of %d |\n", append(cells, held, tried)...)
}
