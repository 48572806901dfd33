package bridge

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/games/ctf"
	"github.com/drillhall/drillhall/internal/client"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

func wrongGame(name string) error {
	return fmt.Errorf("these viewers can show only %s, and that is a game of %s", ctf.Game().Name, name)
}

// Live follows a match as a spectator.
func Live(link client.Link) Source {
	type frame struct{ View json.RawMessage }
	type message struct {
		Welcome *struct {
			Game  string
			Scene json.RawMessage
			Frame *frame
		}
		Frame *frame
		End   *wire.End
		Error *wire.Error
	}
	return func(ctx context.Context, begin func(*ctf.Scene) error, show func(*ctf.View)) error {
		conn, err := client.Watch[message](ctx, link)
		if err != nil {
			return fmt.Errorf("cannot watch the match: %w", err)
		}
		defer conn.Leave()
		for m := range conn.Messages() {
			if w := m.Welcome; w != nil {
				var scene ctf.Scene
				if w.Game != ctf.Game().Name {
					return wrongGame(w.Game)
				} else if err := json.Unmarshal(w.Scene, &scene); err != nil {
					return err
				} else if err := begin(&scene); err != nil {
					return err
				}
				m.Frame = w.Frame
			}
			switch {
			case m.Frame != nil:
				var view ctf.View
				if err := json.Unmarshal(m.Frame.View, &view); err != nil {
					return err
				}
				show(&view)
			case m.End != nil:
				return nil
			case m.Error != nil:
				return m.Error
			}
		}
		if ctx.Err() != nil {
			return nil
		}
		return errors.New("the connection to the match was lost")
	}
}

// Recorded plays a recording's states, at some multiple of their speed.
func Recorded(r *recording.Reader, games game.Catalog, speed float64) (Source, error) {
	setup, err := games.Approximate(r.Header.Config)
	if err != nil {
		return nil, err
	} else if r.Header.Game != ctf.Game().Name {
		return nil, wrongGame(r.Header.Game)
	}
	var everyone game.Role
	for _, c := range setup.Spec.Controls {
		everyone.Controls = append(everyone.Controls, c.Name)
	}
	return func(ctx context.Context, begin func(*ctf.Scene) error, show func(*ctf.View)) error {
		if err := begin(new(setup.Spec.Scene.(ctf.Scene))); err != nil {
			return err
		}
		const warmUp = time.Second // for the viewer to load the map
		for start := time.Now().Add(warmUp); r.Next(); {
			state, err := setup.Rules.Restore(r.Tick().State)
			if err != nil {
				return fmt.Errorf("tick %d cannot be shown: %w", r.Tick().Tick, err)
			}
			show(state.View(everyone).(*ctf.View))
			select {
			case <-time.After(time.Until(start.Add((r.Tick().Time / game.Millis(speed)).Duration()))):
			case <-ctx.Done():
				return nil
			}
		}
		return r.Err()
	}, nil
}
