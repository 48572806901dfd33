package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/actor"
	"github.com/drillhall/drillhall/internal/hub"
	"github.com/drillhall/drillhall/internal/study"
)

type studyCmd struct {
	New   studyNewCmd   `cmd:"" help:"Start NAME.yaml from a template." example:"study new dyads --template aim-dyad"`
	Check studyCheckCmd `cmd:"" help:"Report every mistake in a study file." example:"study check dyads.yaml"`
	Plan  studyPlanCmd  `cmd:"" help:"Print who plays what." example:"study plan dyads.yaml"`
	Text  studyTextCmd  `cmd:"" help:"Print every phrase that participants can be shown, to reword or translate." example:"study text dyads.yaml"`
}

// A studyFile is the path of one. Its .yaml can be left off, as it is for "study new".
type studyFile string

func (f studyFile) load(games game.Catalog) (*study.Study, error) {
	path := string(f)
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist) && filepath.Ext(path) == "":
		path += ".yaml"
	case err == nil && info.IsDir():
		return nil, fmt.Errorf("%s is a folder. For a study, name its .yaml file. For a scenario, run \"drillhall serve\", and upload the folder under Scenarios on the staff page", path)
	}
	return study.LoadFile(path, games)
}

type studyNewCmd struct {
	Name     string `arg:"" help:"The study's name."`
	Template string `predictor:"template" help:"The protocol to start from, of those above." placeholder:"T"`
}

func (*studyNewCmd) Help() string {
	return "The first is the default. The others for Space Fortress have a baseline and tests of retention and transfer.\n" + study.DescribeTemplates()
}

func (c *studyNewCmd) Run() error {
	stem := strings.TrimSuffix(c.Name, ".yaml")
	text, err := study.Start(filepath.Base(stem), c.Template)
	if err != nil {
		return err
	}
	path := stem + ".yaml"
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s already exists; choose another name", path)
	} else if err != nil {
		return err
	}
	_, err = f.Write(text)
	if err := errors.Join(err, f.Close()); err != nil {
		return err
	}
	fmt.Println(path)
	fmt.Fprintf(os.Stderr, "Edit it, then run: drillhall study check %s\n", path)
	return nil
}

type studyCheckCmd struct {
	File studyFile `arg:"" help:"The study file."`
}

func (c *studyCheckCmd) Run(games game.Catalog) error {
	plan, err := c.File.load(games)
	if err != nil {
		return err
	}
	teams, people := 0, 0
	for _, condition := range plan.Conditions {
		teams, people = teams+condition.Teams, people+condition.Places()
	}
	fmt.Printf("%s: no mistakes; %s, %s, %s\n", c.File,
		count(len(plan.Conditions), "condition"), count(teams, "team"), count(people, "participant"))
	for _, warning := range plan.Warnings {
		fmt.Fprintln(os.Stderr, warning)
	}
	for _, name := range plan.Outsiders() {
		if actor.IsProgram(name) {
			fmt.Fprintf(os.Stderr, "It needs the agent %s. %s\n", name, hub.HowToBind(name))
		}
	}
	if n := plan.Untranslated(); n > 0 {
		fmt.Fprintf(os.Stderr, "The language is %s, with %s still in English. To list them, run: drillhall study text %s\n",
			plan.Text.Language, count(n, "phrase"), c.File)
	}
	fmt.Fprintf(os.Stderr, "To see who plays what, run: drillhall study plan %s\nTo rehearse it with bots, run: drillhall pilot %[1]s --teams 2\n", c.File)
	return nil
}

type studyPlanCmd struct {
	File studyFile `arg:"" help:"The study file."`
}

func (c *studyPlanCmd) Run(games game.Catalog) error {
	plan, err := c.File.load(games)
	if err != nil {
		return err
	}
	return plan.WritePlan(os.Stdout)
}

type studyTextCmd struct {
	File studyFile `arg:"" help:"The study file."`
}

func (c *studyTextCmd) Run(games game.Catalog) error {
	plan, err := c.File.load(games)
	if err != nil {
		return err
	}
	return plan.WriteText(os.Stdout)
}
