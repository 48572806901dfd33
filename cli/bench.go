package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"text/tabwriter"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/bench"
	"github.com/drillhall/drillhall/internal/stdout"
)

type benchCmd struct {
	Rooms benchRoomsCmd `cmd:"" help:"Start a server, play many two-person trials at it over WebSocket, and report how steadily it ticks." example:"bench rooms --rooms 200 --seconds 30"`
	Voice benchVoiceCmd `cmd:"" help:"Start a server, have everyone in one exercise talk at once, and report what that costs." example:"bench voice --people 8"`
}

type benchRoomsCmd struct {
	Rooms   int           `help:"How many trials to run at once (default: ${default})." default:"20" placeholder:"N"`
	Seconds int           `help:"How long to measure for, once all have begun (default: ${default})." default:"15" placeholder:"S"`
	Settle  time.Duration `help:"Wait this long after the players have left, and read the server's memory again." placeholder:"TIME"`
	Under   string        `help:"Record on this folder's disk (default: the temporary folder's). Nothing is left there." type:"existingdir" placeholder:"DIR"`
	Metrics string        `help:"Have the server serve its metrics and profiles on this address." placeholder:"ADDR"`
	Pool    string        `help:"Run the trials on a separate worker, which players reach by relay or direct, and report the hub's processor and memory." enum:",relay,direct" default:"" placeholder:"HOW"`
	JSON    bool          `help:"Print the figures as JSON."`
}

func (c *benchRoomsCmd) Run(ctx context.Context, games game.Catalog) error {
	if c.Rooms < 1 || c.Rooms > 5000 || c.Seconds < 1 || c.Seconds > 6*3600 {
		return errors.New("--rooms is from 1 to 5000, and --seconds from 1 to 21600")
	} else if _, err := games.Find(bench.Game); err != nil {
		return fmt.Errorf("this program cannot be measured, since %w", err)
	}
	program, err := os.Executable()
	if err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "Starting %s, to measure for %s.\n", count(c.Rooms, "trial"), count(c.Seconds, "second"))
	server := &bench.Drillhall{Program: program, Under: c.Under, Pool: c.Pool, Flags: []string{"--metrics=" + c.Metrics}}
	r, err := bench.Run(ctx, server, bench.Options{Rooms: c.Rooms, Length: time.Duration(c.Seconds) * time.Second, Settle: c.Settle})
	switch {
	case ctx.Err() != nil:
		return errors.New("stopped before the end")
	case err != nil:
		return err
	case c.JSON:
		return stdout.JSON(r)
	}
	w := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "Lateness of %d ticks:\t%.2f ms at the median, %.2f at the 99th percentile, %.1f at worst\n", r.Ticks, r.LateP50, r.LateP99, r.LateMax)
	fmt.Fprintf(w, "Intervals within 1 ms:\t%.1f%% at the server, %.1f%% at the players\n", 100*r.InBand, 100*r.ClientInBand)
	fmt.Fprintf(w, "Drift:\t%.2f ms at most\n", r.Drift)
	fmt.Fprintf(w, "From input to frame:\t%.1f ms at the median, %.1f at the 99th percentile\n", r.InputP50, r.InputP99)
	fmt.Fprintf(w, "Lost:\t%s, %s\n", count(r.Dropped, "frame"), count(r.Broken, "trial"))
	fmt.Fprintf(w, "Processor:\t%.0f%% of a core, and the players took another %.0f%%\n", r.CPU, r.DriverCPU)
	if fmt.Fprintf(w, "Memory:\t%.0f MB, from %.0f when idle", r.MemoryMB, r.IdleMB); c.Settle > 0 {
		fmt.Fprintf(w, ", and %.0f afterwards", r.SettledMB)
	}
	fmt.Fprintln(w)
	return w.Flush()
}
