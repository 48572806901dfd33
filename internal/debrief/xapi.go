package debrief

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/mail"
	"net/url"
	"slices"
	"time"

	"github.com/google/uuid"
)

// The vocabulary is ADL's.
const (
	verbs         = "http://adlnet.gov/expapi/verbs/"
	activityTypes = "http://adlnet.gov/expapi/activities/"
)

type object = map[string]any

// Statements returns those of xAPI 1.0.3 for each person who was a trainee: one for each
// task that has a verdict, and one for the whole. home is the server's address, ending in a
// slash, and scenario names what was played.
//
// A statement's ID follows from the rest of it, so a store that is sent one twice keeps it once.
func (d *Debrief) Statements(home, scenario string) []map[string]any {
	activity := func(id, kind, name string) object {
		return object{"objectType": "Activity", "id": id, "definition": object{"type": activityTypes + kind, "name": object{"und": name}}}
	}
	wholeID := home + "xapi/scenarios/" + url.PathEscape(scenario)
	whole := activity(wholeID, "simulation", d.Title)
	var team []object
	for _, a := range slices.DeleteFunc(slices.Clone(d.Cast), func(a Actor) bool { return !a.trained() }) {
		team = append(team, d.agent(home, a))
	}

	all := []object{}
	for _, actor := range team {
		add := func(verb string, what, result, related object) {
			context := object{"registration": uuid.NewSHA1(uuid.NameSpaceURL, []byte(home+d.run())), "platform": "drillhall"}
			if related != nil {
				context["contextActivities"] = related
			}
			if len(team) > 1 {
				context["team"] = object{"objectType": "Group", "member": team}
			}
			s := object{"actor": actor, "verb": object{"id": verbs + verb, "display": object{"en": verb}}, "object": what, "result": result, "context": context}
			if !d.Began.IsZero() {
				s["timestamp"] = cmp.Or(d.Ended, d.Began.Add(d.Length.Duration())).UTC().Format("2006-01-02T15:04:05.000Z")
			}
			text, _ := json.Marshal(s) // text and finite numbers
			s["id"], all = uuid.NewSHA1(uuid.NameSpaceURL, text), append(all, s)
		}
		for _, s := range d.Sections {
			stage := activity(wholeID+"/stages/"+s.ID, "module", s.Label)
			for _, t := range s.Tasks {
				verb, earned := "failed", 0
				if t.Unjudged {
					continue
				} else if t.Earned {
					verb, earned = "passed", t.Marks
				}
				add(verb, activity(wholeID+"/tasks/"+t.ID, "objective", t.Text), object{"success": t.Earned, "score": score(earned, t.Marks)},
					object{"parent": []object{stage}, "grouping": []object{whole}})
			}
		}
		verb, result := "completed", object{"completion": d.Complete, "duration": fmt.Sprintf("PT%.2fS", float64(d.Length.Duration())/float64(time.Second))}
		if !d.Complete {
			verb = "attempted"
		}
		if d.Possible > 0 {
			result["score"] = score(d.Earned, d.Possible)
		}
		add(verb, whole, result, nil)
	}
	return all
}

// run names it, the same before and after it is carried on.
func (d *Debrief) run() string { return cmp.Or(d.First, d.ID) }

// agent goes by an email address, if that is what staff gave as the name.
func (d *Debrief) agent(home string, a Actor) object {
	if address, err := mail.ParseAddress(a.Name); err == nil {
		agent := object{"objectType": "Agent", "mbox": "mailto:" + address.Address}
		if address.Name != "" {
			agent["name"] = address.Name
		}
		return agent
	} else if a.Name == "" {
		return object{"objectType": "Agent", "name": a.Label, "account": object{"homePage": home, "name": d.run() + "/" + a.Role}}
	}
	return object{"objectType": "Agent", "name": a.Name, "account": object{"homePage": home, "name": a.Name}}
}

func score(earned, possible int) object {
	return object{"raw": earned, "min": 0, "max": possible, "scaled": float64(earned) / float64(possible)}
}
