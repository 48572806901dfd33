package voice

import (
	"math"
	"slices"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/wire"
)

// A voice is at its loudest within this share of its earshot.
const closeBy = 0.2

// channels returns those that a person may speak on.
func channels(v game.Voice) []string {
	if v.Oversees {
		return []string{wire.ToAll, wire.ToOne}
	}
	return append([]string{}, v.Channels...)
}

// reach is the rule of who hears whom, and how. The speaker is on a channel of their own, or on none.
func reach(voices []game.Voice, from, to int, channel string, addressee int) (_ wire.Heard, ok bool) {
	speaker, listener, h := &voices[from], &voices[to], wire.Heard{From: from, Channel: channel, Gain: 1}
	switch {
	case from == to || channel == "":
		return h, false
	case speaker.Oversees:
		return h, channel == wire.ToAll || addressee == to
	case listener.Oversees:
		return h, true
	case !slices.Contains(listener.Channels, channel):
		return h, false
	case channel != game.Near:
		return h, true
	case speaker.Place == nil || listener.Place == nil:
		return h, false
	}
	dx, dz := speaker.Place.X-listener.Place.X, speaker.Place.Z-listener.Place.Z
	far := math.Hypot(dx, dz) / speaker.Place.Earshot
	if !(far <= 1) { // which an earshot of zero is not
		return h, false
	}
	// Sound falls off in inverse proportion, and a last stretch brings it to nothing.
	// Rounding keeps the mix still while people barely move.
	h.Gain = math.Round(100*closeBy/max(far, closeBy)*min((1-far)/closeBy, 1)) / 100
	if far > 0 {
		h.Bearing = math.Round(math.Remainder(math.Atan2(dz, dx)*180/math.Pi-listener.Place.Heading, 360))
	}
	return h, true
}

// acquainted reports whether two people could ever hear each other.
func acquainted(voices []game.Voice, a, b int) bool {
	return voices[a].Oversees || voices[b].Oversees ||
		slices.ContainsFunc(voices[a].Channels, func(c string) bool { return slices.Contains(voices[b].Channels, c) })
}
