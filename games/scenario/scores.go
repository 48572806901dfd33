package scenario

import "github.com/drillhall/drillhall/game"

// The scores that every scenario has. Each stage has one too.
const (
	automaticScore  = "automatic"
	possibleScore   = "possible"
	timeScore       = "time"
	undirectedScore = "undirected"
	faultsScore     = "faults"
	stagePrefix     = "stage_"
)

func (r *rules) declareScores() []game.Score {
	scores := []game.Score{{Name: game.Total, Label: "Marks", Doc: "marks earned"}}
	for _, stage := range r.stages {
		scores = append(scores, game.Score{Name: stagePrefix + stage.ID, Label: stage.Label, Doc: "marks earned in the stage " + stage.Label})
	}
	return append(scores,
		game.Score{Name: possibleScore, Label: "Out of", Doc: "the checklist's marks, with those that only a trainer can give", Measure: true},
		game.Score{Name: automaticScore, Label: "Scored automatically", Doc: "marks that the director gave", Measure: true, Hidden: true},
		game.Score{Name: timeScore, Label: "Time", Unit: "s", Doc: "how long the exercise took", Measure: true},
		game.Score{Name: faultsScore, Label: "Faults in the logic", Doc: "errors in scripts and rules, each of which is an event noted", Measure: true, Hidden: true},
		game.Score{Name: undirectedScore, Label: "Ended without a director", Doc: "1 if the director was away at the end, so that marks may be missing", Measure: true, Hidden: true},
	)
}

func (s *state) Scores() game.Scores {
	scores := game.Scores{game.Total: 0, automaticScore: 0, possibleScore: 0, undirectedScore: 0, faultsScore: float64(s.Faults), timeScore: float64(s.now() / 1000)}
	for _, stage := range s.stages {
		earned := 0.0
		for _, t := range stage.Tasks {
			mark, worth := s.Marks[t.ID], float64(t.Marks)
			scores[possibleScore] += worth
			if mark.Earned {
				earned += worth
			}
			if mark.Earned && !mark.Hand {
				scores[automaticScore] += worth
			}
		}
		scores[stagePrefix+stage.ID] = earned
		scores[game.Total] += earned
	}
	if s.Undirected {
		scores[undirectedScore] = 1
	}
	return scores
}
