package ctf

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/drillhall/drillhall/game"
)

// Statistics sum up a match as the originals do.
type Statistics struct {
	Winner   string         `json:"winner"` // "" until it is over
	Duration game.Millis    `json:"duration_ms"`
	Allied   SideStatistics `json:"allied"`
	Axis     SideStatistics `json:"axis"`

	minutes bool // the duration is written as JGOMAS does
}

// SideStatistics are those of one side. A ratio with nothing to divide by is 0.
type SideStatistics struct {
	Alive  int     `json:"alive"`
	Health float64 `json:"average_health"` // of the living
	tally
	Shots int `json:"shots"`

	// For packs, Efficiency is 1 - not taken / delivered, and AntiEfficiency is enemy
	// taken / delivered. For the army they are 1 - enemies alive / shots, and own
	// alive / team hits.
	Efficiency     Ratios `json:"efficiency"`
	AntiEfficiency Ratios `json:"anti_efficiency"`
}

// A tally is what is counted for a side during play.
type tally struct {
	// The Allies take the flag by picking it up, and lose it when its carrier falls.
	// Axis loses it at each picking up, and takes it by returning it.
	FlagTaken int `json:"flag_taken"`
	FlagLost  int `json:"flag_lost"`

	EnemyHits  int `json:"enemy_hits"`
	TeamHits   int `json:"team_hits"`
	FailedHits int `json:"failed_hits"`

	MedicPacks PackCounts `json:"medic_packs"`
	AmmoPacks  PackCounts `json:"ammo_packs"`
}

// PackCounts say what became of the packs that a side made. Those that still lie
// on the floor are only Delivered.
type PackCounts struct {
	Delivered  int `json:"delivered"`
	TeamTaken  int `json:"team_taken"`
	EnemyTaken int `json:"enemy_taken"`
	NotTaken   int `json:"not_taken"` // they expired
}

// Ratios judge each part of a side.
type Ratios struct {
	Medic    float64 `json:"medic"`
	FieldOps float64 `json:"field_ops"`
	Army     float64 `json:"army"`
}

func (t *tally) packs(kind string) *PackCounts {
	if kind == Medic {
		return &t.MedicPacks
	}
	return &t.AmmoPacks
}

func ratio(n, of int) float64 {
	if of == 0 {
		return 0
	}
	return float64(n) / float64(of)
}

func (s *state) statistics() *Statistics {
	var alive, health [2]int
	for i := range s.Troops {
		if t := &s.Troops[i]; t.alive() {
			alive[t.side], health[t.side] = alive[t.side]+1, health[t.side]+t.Health
		}
	}
	side := func(i int, t tally) SideStatistics {
		medic, ammo, shots := t.MedicPacks, t.AmmoPacks, t.EnemyHits+t.TeamHits+t.FailedHits
		return SideStatistics{
			Alive: alive[i], Health: ratio(health[i], alive[i]), tally: t, Shots: shots,
			Efficiency:     Ratios{ratio(medic.Delivered-medic.NotTaken, medic.Delivered), ratio(ammo.Delivered-ammo.NotTaken, ammo.Delivered), ratio(shots-alive[1-i], shots)},
			AntiEfficiency: Ratios{ratio(medic.EnemyTaken, medic.Delivered), ratio(ammo.EnemyTaken, ammo.Delivered), ratio(alive[i], t.TeamHits)},
		}
	}
	return &Statistics{s.Winner, game.ToMillis(s.time(s.Tick)), side(0, s.Allied), side(1, s.Axis), s.r.minutes}
}

// Statistics implements [game.Statistician].
func (s *state) Statistics() fmt.Stringer { return s.statistics() }

// String returns the originals' file, with their spelling.
func (s *Statistics) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "Winner Team: %s\n", map[string]string{Allied: "ALLIED", Axis: "AXIS!", "": "NONE"}[s.Winner])
	if d := s.Duration.Duration(); s.minutes {
		fmt.Fprintf(&b, "Duration: [%dm:%ds]\n", d/time.Minute, d/time.Second%60)
	} else {
		fmt.Fprintf(&b, "Duration: [%d:%02d:%02d.%06d]\n", d/time.Hour, d/time.Minute%60, d/time.Second%60, d.Microseconds()%1e6)
	}
	s.Allied.write(&b, "ALLIED")
	b.WriteByte('\n')
	s.Axis.write(&b, "AXIS")
	b.WriteByte('\n')
	return b.String()
}

func (s *SideStatistics) write(b *strings.Builder, side string) {
	group := func(name, labels string, values ...any) {
		fmt.Fprintf(b, "\t-%s:\n", name)
		for i, label := range strings.Split(labels, ",") {
			text := fmt.Sprint(values[i])
			if x, ok := values[i].(float64); ok {
				if text = strconv.FormatFloat(x, 'f', -1, 64); !strings.Contains(text, ".") {
					text += ".0"
				}
			}
			fmt.Fprintf(b, "\t\t* %-13s\t%s\n", label+":", text)
		}
	}
	packs := func(name string, p PackCounts) {
		group(name, "Delivered,Team Taken,Enemy Taken,Not Taken", p.Delivered, p.TeamTaken, p.EnemyTaken, p.NotTaken)
	}
	ratios := func(name string, r Ratios) { group(name, "Medic,FieldOps,Army", r.Medic, r.FieldOps, r.Army) }
	fmt.Fprintf(b, "Statistics for %s TEAM\n", side)
	group("GENERAL", "Alive,Avrg. Health", s.Alive, s.Health)
	group("OBJECTIVE", "Times Taken,Times Lost", s.FlagTaken, s.FlagLost)
	group("SHOTS", "EnemyHit,TeamHit,FailedHit,TOTAL", s.EnemyHits, s.TeamHits, s.FailedHits, s.Shots)
	packs("MEDIC PACKS", s.MedicPacks)
	packs("AMMO PACKS", s.AmmoPacks)
	ratios("EFICIENCY", s.Efficiency)
	ratios("ANTI-EFICIENCY", s.AntiEfficiency)
}
