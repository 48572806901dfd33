package cli

import (
	"context"
	"fmt"

	"github.com/drillhall/drillhall/internal/dispatch"
)

type directorCmd struct {
	NATS string `name:"nats" required:"" help:"The bus, as \"drillhall credentials director\" prints it, or any NATS server." env:"DRILLHALL_NATS" placeholder:"URL"`
}

func (c *directorCmd) Run(ctx context.Context) error {
	bus, err := dispatch.Dial(c.NATS)
	if err != nil {
		return err
	}
	defer bus.Close()
	if err := bus.ServeDirector(); err != nil {
		return err
	}
	fmt.Println("Directing every simulation on the bus. Stopping and starting again loses nothing.")
	<-ctx.Done()
	return nil
}
