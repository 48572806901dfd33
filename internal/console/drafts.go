package console

import (
	"path"
	"strings"

	"github.com/drillhall/drillhall/internal/blame"
	"github.com/drillhall/drillhall/internal/desk"
	"github.com/drillhall/drillhall/internal/draft"
	"github.com/drillhall/drillhall/internal/route"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/wire"
)

func (c *Console) newDraft(r call, n desk.NewDraft) (any, error) {
	var from *study.Study
	name := strings.TrimSpace(n.Name)
	if d, err := c.Hub.Desk(name, r.by); err == nil {
		if n.Template != "" {
			return nil, wire.Errorf(wire.CodeTaken, "There is already a study named %q. Choose another name, or amend it from its own page.", name)
		}
		_, from = d.Latest()
	}
	return c.shelf.Create(name, n.Template, from)
}

func listTemplates(call) (any, error) {
	var all []desk.Template
	for _, t := range study.Templates() {
		all = append(all, desk.Template(t))
	}
	return all, nil
}

// readFile never lets a browser show the file, which could be a page with a script.
func readFile(shelf *draft.Shelf, name string, r call) (any, error) {
	content, err := shelf.Read(name, r.PathValue("path"))
	return route.File{Name: path.Base(r.PathValue("path")), Type: "application/octet-stream", Content: content}, err
}

func (c *Console) checkDraft(r call) (any, error) {
	plan, mistakes, err := c.shelf.Load(r.PathValue("draft"), c.Games)
	verdict := desk.Verdict{Mistakes: append([]blame.Mistake{}, mistakes...)}
	if plan == nil {
		return verdict, err
	}
	var text strings.Builder
	err = plan.WritePlan(&text)
	verdict.Study, verdict.Hash, verdict.Plan = plan.Name, plan.Hash, text.String()
	if d, missing := c.Hub.Desk(plan.Name, r.by); missing == nil {
		verdict.Amends = true
		if obstacle := d.Obstacle(plan); obstacle != nil {
			verdict.Obstacle = obstacle.Error()
		}
	}
	return verdict, err
}

func (c *Console) releaseDraft(r call, release desk.Release) (any, error) {
	plan, _, err := c.shelf.Load(r.PathValue("draft"), c.Games)
	switch {
	case err != nil:
		return nil, err
	case plan == nil || plan.Hash != release.Hash:
		return nil, route.Invalidf("The draft has changed since it was checked. Check it again.")
	}
	if _, missing := c.Hub.Desk(plan.Name, r.by); missing == nil && strings.TrimSpace(release.Reason) == "" {
		return nil, route.Invalidf("An amendment needs a reason.")
	}
	if err := c.Hub.Open(r.Context(), plan, r.by.Name, release.Reason); err != nil {
		return nil, err
	}
	return nothing, c.shelf.Remove(r.PathValue("draft"))
}
