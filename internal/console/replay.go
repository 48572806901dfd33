package console

import (
	"github.com/drillhall/drillhall/internal/desk"
	"github.com/drillhall/drillhall/internal/hub"
	"github.com/drillhall/drillhall/internal/replay"
)

// replayEndpoints are not for the blinded, since a recording says who was an agent.
func (c *Console) replayEndpoints() (all []endpoint) {
	for _, r := range c.theatre.Routes() {
		all = append(all, endpoint{r.Method + " /studies/{study}" + r.Path, desk.SeeConditions, c.at(func(d hub.Desk, call call) (any, error) {
			return r.Serve(replay.Call{Request: call.Request, Shelf: d.Shelf(), By: call.by.Name})
		})})
	}
	return all
}
