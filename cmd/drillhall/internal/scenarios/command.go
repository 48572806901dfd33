package scenarios

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/drillhall/drillhall/cli"
	"github.com/drillhall/drillhall/examples"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/games/scenario"
	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/cue"
	"github.com/drillhall/drillhall/internal/director"
	"github.com/drillhall/drillhall/internal/disk"
	"github.com/drillhall/drillhall/internal/stdout"
)

// Command returns the command "scenario".
func Command() cli.Command {
	return cli.Command{Name: "scenario", Help: "Start, check and generate scenarios.", Flags: &struct {
		New      newCmd      `cmd:"" help:"Copy a built-in scenario into a new folder, to edit." example:"scenario new crash --from accident"`
		Check    checkCmd    `cmd:"" help:"Report every mistake in a scenario, and have agents play it through." example:"scenario check crash"`
		Generate generateCmd `cmd:"" help:"Make sequences of events from a scenario's knowledge base." example:"scenario generate accident --count 3 --difficulty 2"`
	}{}}
}

type newCmd struct {
	Dir  string `arg:"" help:"The folder to make."`
	From string `help:"The built-in scenario to copy (default: the first)." placeholder:"NAME"`
}

func (c *newCmd) Run() error {
	from, err := choice.Find(scenario.BuiltIn(), func(s string) string { return s }, cmp.Or(c.From, scenario.BuiltIn()[0]), "there is no built-in scenario")
	if err != nil {
		return err
	} else if _, err := os.Stat(c.Dir); err == nil {
		return fmt.Errorf("%s exists already; choose another name", c.Dir)
	}
	files, err := fs.Sub(examples.Scenarios, from)
	if err == nil {
		err = os.CopyFS(c.Dir, files)
	}
	if err == nil {
		fmt.Printf("Edit %s, and then run: drillhall scenario check %s\n", filepath.Join(c.Dir, scenario.MainFile), c.Dir)
	}
	return err
}

type checkCmd struct {
	File string `arg:"" help:"A scenario.yaml, its folder, or a built-in scenario's name."`
	JSON bool   `help:"Print the summary as JSON."`
}

func (c *checkCmd) Run(ctx context.Context) error {
	s, err := check(ctx, disk.FS{}, c.File)
	if err != nil {
		return err
	}
	for _, warning := range s.Warnings {
		fmt.Fprintln(os.Stderr, warning)
	}
	if c.JSON {
		return stdout.JSON(s)
	}
	fmt.Printf("%s has no mistakes.\n%s\n", s.Title, strings.Join(s.sentences(), "\n"))
	fmt.Fprintln(os.Stderr, "To lead an exercise in it, run drillhall serve and open the staff link. Upload a folder of your own under Scenarios.")
	return nil
}

type generateCmd struct {
	File       string        `arg:"" help:"A scenario.yaml, its folder, or a built-in scenario's name."`
	Count      int           `default:"1" help:"How many to make (default: ${default})." placeholder:"N"`
	Seed       uint64        `default:"1" help:"Equal seeds give equal scenarios (default: ${default})." placeholder:"N"`
	Layout     string        `help:"The layout that they must fit (default: any)." placeholder:"NAME"`
	Length     time.Duration `help:"The time that their events fill (default: 10m, or less if there are few)." placeholder:"TIME"`
	Difficulty int           `help:"Their events' mean difficulty, from 1 to 5 (default: any)." placeholder:"N"`
	Objective  []string      `help:"Something that each must train." placeholder:"NAME"`
	Without    []string      `help:"An event to rule out as implausible." placeholder:"EVENT" sep:"none"`
	Quiet      bool          `help:"Count what was rejected, without giving each reason."`
	JSON       bool          `help:"Print them as a JSON list."`
}

func (c *generateCmd) Run() error {
	_, a, err := load(disk.FS{}, c.File, nil)
	if err != nil {
		return err
	}
	aim := cue.Aim{Length: c.Length.Seconds(), Difficulty: c.Difficulty, Objectives: c.Objective, Without: c.Without}
	batch, err := director.Generate(a, director.Wish{Aim: aim, Count: c.Count, Seed: c.Seed, Layout: c.Layout})

	var reasons strings.Builder
	for i := 0; i < len(batch.Rejected) && !c.Quiet; i++ {
		r := batch.Rejected[i]
		fmt.Fprintf(&reasons, "Rejected for %s: %q: %s\n", strings.TrimSuffix(r.Stage+", in "+r.Layout, ", in "), r.What, r.Reason)
	}
	fmt.Fprintf(os.Stderr, "%sMade: %d. Rejected: %d.\n", &reasons, len(batch.Scenarios), len(batch.Rejected))
	if err != nil {
		return err
	} else if c.JSON {
		return stdout.JSON(batch.Scenarios)
	}
	for i, s := range batch.Scenarios {
		fmt.Printf("\n%d. In %s, for %s, at difficulty %.1f. It trains: %s.\n", i+1, s.Layout, cue.Clock(game.Millis(1000*s.Length)), s.Difficulty, strings.Join(s.Objectives, ", "))
		for _, e := range s.Events {
			fmt.Printf("%7s  %s\n", cue.Clock(game.Millis(1000*e.At)), strings.TrimSuffix(e.Title+", since "+e.Because, ", since "))
		}
		fmt.Printf("   --set layout=%s --set plan=%q\n", s.Layout, s.Plan)
	}
	return nil
}
