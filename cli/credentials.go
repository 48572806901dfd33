package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/drillhall/drillhall/internal/site"
	"github.com/drillhall/drillhall/internal/store"
)

type credentialsCmd struct {
	For   string `arg:"" enum:"worker,director,simulation" help:"Who is to connect: worker, director or simulation."`
	Name  string `arg:"" optional:"" help:"The simulation's name, to whose subjects it is confined."`
	Data  string `help:"The data folder (default: ${default})." default:"${data}" placeholder:"DIR"`
	Renew bool   `help:"Void all the credentials that were given out before, from the server's next start."`
}

func (c *credentialsCmd) Run(ctx context.Context) (err error) {
	party := dispatch.Party(c.For)
	if c.For == "simulation" {
		party, err = dispatch.Simulation(c.Name)
	} else if c.Name != "" {
		err = errors.New("only a simulation's credentials have a name")
	}
	if err != nil {
		return err
	}
	st, err := store.OpenExisting(ctx, c.Data)
	if err != nil {
		return err
	}
	defer st.Close()
	address, err := site.Credentials(ctx, st, party, c.Renew)
	if err != nil {
		return err
	}
	if fmt.Println(address); c.Renew {
		fmt.Fprintln(os.Stderr, "Restart the server. Until then, only the earlier credentials work.")
	}
	return nil
}
