package ctf

import (
	"fmt"
	"strings"

	"github.com/drillhall/drillhall/game"
)

// A measure is a score that each side has, under a name that begins with the side's.
type measure struct {
	name, doc string
	of        func(*SideStatistics) int
}

var measures = func() []measure {
	all := []measure{
		{"alive", "troops that are not out", func(s *SideStatistics) int { return s.Alive }},
		{"flag_taken", "times that it picked up or returned the flag", func(s *SideStatistics) int { return s.FlagTaken }},
		{"flag_lost", "times that it lost the flag", func(s *SideStatistics) int { return s.FlagLost }},
		{"shots", "rounds fired", func(s *SideStatistics) int { return s.Shots }},
		{"enemy_hits", "rounds that hit an enemy", func(s *SideStatistics) int { return s.EnemyHits }},
		{"team_hits", "rounds that hit a teammate", func(s *SideStatistics) int { return s.TeamHits }},
	}
	for _, kind := range []string{Medic, Ammo} {
		all = append(all,
			measure{kind + "_packs", kind + " packs made", func(s *SideStatistics) int { return s.packs(kind).Delivered }},
			measure{kind + "_packs_used", kind + " packs that it made and took", func(s *SideStatistics) int { return s.packs(kind).TeamTaken }},
			measure{kind + "_packs_lost", kind + " packs that it made and the enemy took", func(s *SideStatistics) int { return s.packs(kind).EnemyTaken }})
	}
	return all
}()

var sideTitles = [2]string{"Allied", "Axis"}

func scores() []game.Score {
	all := []game.Score{
		{Name: game.Total, Label: "Result for the Allies", Doc: "1 if the Allies have won, -1 if Axis has, and otherwise 0"},
		{Name: "allied_won", Label: "Allies won", Doc: "1 if the flag was brought to the Allied base, otherwise 0"},
		{Name: "axis_won", Label: "Axis won", Doc: "1 if time ran out or the Allies were wiped out, otherwise 0"},
	}
	for i, side := range sides {
		for _, m := range measures {
			label := sideTitles[i] + " " + strings.ReplaceAll(m.name, "_", " ")
			all = append(all, game.Score{Name: side + "_" + m.name, Label: label, Doc: fmt.Sprintf("%s: %s", sideTitles[i], m.doc), Measure: true})
		}
	}
	return all
}

func (s *state) Scores() game.Scores {
	all, statistics := game.Scores{}, s.statistics()
	for i, side := range []*SideStatistics{&statistics.Allied, &statistics.Axis} {
		all[sides[i]+"_won"] = 0
		for _, m := range measures {
			all[sides[i]+"_"+m.name] = float64(m.of(side))
		}
	}
	if s.Winner != "" {
		all[s.Winner+"_won"] = 1
	}
	all[game.Total] = all["allied_won"] - all["axis_won"]
	return all
}
