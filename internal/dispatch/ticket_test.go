package dispatch

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestTicketsAreSignedAndShortLived(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		key, want := Key("right"), Ticket{Attempt: "a", Seat: 1}
		text, err := key.Sign(want)
		if err != nil {
			t.Fatal(err)
		}
		time.Sleep(ticketLife - time.Second)
		if got, err := key.Check(text); err != nil || got != want {
			t.Errorf("ticket = %+v, %v", got, err)
		}
		if _, err := Key("wrong").Check(text); err == nil {
			t.Error("another key accepted it")
		}
		time.Sleep(time.Second)
		if _, err := key.Check(text); err == nil {
			t.Error("it did not expire")
		}
	})
}
