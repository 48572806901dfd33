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
	New   studyNewCmd   `cmd:"" help:"Start NAME.yaml from a template."`
	Check studyCheckCmd `cmd:"" help:"Report every mistake in a study file."`
	Plan  studyPlanCmd  `cmd:"" help:"Print who plays what."`
	Text  studyTextCmd  `cmd:"" help:"Print every phrase that participants can be shown, to reword or translate."`
}

type studyNewCmd struct {
	Name     string `arg:"" help:"The study's name."`
	Template string `help:"The protocol to start from, of those above." placeholder:"T"`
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
	File string `arg:"" help:"The study file."`
}

func (c *studyCheckCmd) Run(games game.Catalog) error {
	plan, err := study.LoadFile(c.File, games)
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
	return nil
}

type studyPlanCmd struct {
	File string `arg:"" help:"The study file."`
}

func (c *studyPlanCmd) Run(games game.Catalog) error {
	plan, err := study.LoadFile(c.File, games)
	if err != nil {
		return err
	}
	return plan.WritePlan(os.Stdout)
}

type studyTextCmd struct {
	File string `arg:"" help:"The study file."`
}

func (c *studyTextCmd) Run(games game.Catalog) error {
	plan, err := study.LoadFile(c.File, games)
	if err != nil {
		return err
	}
	return plan.WriteText(os.Stdout)
}
