package hub

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/drillhall/drillhall/internal/actor"
	"github.com/drillhall/drillhall/internal/desk"
	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/remote"
	"github.com/drillhall/drillhall/internal/route"
	"github.com/drillhall/drillhall/internal/study"
)

// Remotes returns the place where remote agents wait for seats.
func (h *Hub) Remotes() *remote.Lobby { return h.remotes }

// Outsiders names the agents that studies which are not closed need from outside.
func (h *Hub) Outsiders() (names []string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, s := range h.studies {
		if s.Standing() != desk.Closed {
			names = append(names, s.plan.Outsiders()...)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// CheckBound refuses a study that names a program for which there is no command.
func (h *Hub) CheckBound(plan *study.Study) error {
	for _, name := range h.absent(plan) {
		if actor.IsProgram(name) {
			return route.Invalidf("The study %q needs the agent %s. %s", plan.Name, name, HowToBind(name))
		}
	}
	return nil
}

// HowToBind says how a program gets its command.
func HowToBind(name string) string {
	return fmt.Sprintf(`Only the machine's owner can say what that runs, by starting drillhall with --agent "%s=exec:COMMAND".`, strings.TrimPrefix(name, actor.Program))
}

// absent names a study's agents that cannot play now.
func (h *Hub) absent(plan *study.Study) []string {
	return slices.DeleteFunc(plan.Outsiders(), func(name string) bool {
		return slices.Contains(h.config.Programs, name) || h.remotes.Connected(name) ||
			slices.ContainsFunc(h.pool.Workers(), func(w dispatch.Worker) bool { return !w.Silent && slices.Contains(w.Abilities, name) })
	})
}

// mindAgents is called when a remote one has come or gone.
func (h *Hub) mindAgents() {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.closed {
		return
	}
	for _, s := range h.studies {
		s.mindAgents()
	}
}

func (s *openStudy) mindAgents() { s.log(s.notify(s.SetAbsent(s.hub.absent(s.plan)))) }

// agentAlerts name no agent to one who is blinded, since it may tell a condition.
func (d Desk) agentAlerts(recent []*ledger.Attempt) (alerts []string) {
	s, h := d.s, d.s.hub
	for _, name := range h.absent(s.plan) {
		const waiting = "Those who need it are paused until it is, and lose no time."
		switch {
		case s.Standing() == desk.Closed:
		case !d.viewer.May(desk.Manage):
			alerts = append(alerts, "An agent that the study needs is not running. "+waiting+" Tell whoever manages the study.")
		case actor.IsRemote(name):
			alerts = append(alerts, fmt.Sprintf("The agent %s is not connected. %s Its address is this server's, ending in /%s#%s", name, waiting, remote.Path, h.remotes.Token(name)))
		default:
			alerts = append(alerts, fmt.Sprintf("The agent %s is not bound to a command. %s %s", name, waiting, HowToBind(name)))
		}
	}
	var dropped, faulty bool
	for _, a := range recent {
		if s.Now().Sub(a.Ended) >= time.Hour {
			continue
		}
		for _, c := range a.Result.Agents {
			const tolerable = 20 // one tick in so many
			if c.Error != "" {
				dropped = true
			} else if c.Refused > 0 || c.Missed*tolerable > a.Result.Ticks {
				faulty = true
			}
		}
	}
	if dropped {
		alerts = append(alerts, "An agent was dropped from a trial in the last hour. That attempt does not count, and the trial is played again.")
	}
	if faulty {
		alerts = append(alerts, "In the last hour, an agent has missed over 5% of a trial's ticks or had messages refused. The trial's recording has the counts.")
	}
	return slices.Compact(alerts)
}
