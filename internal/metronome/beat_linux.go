package metronome

import (
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// after is how long each beat follows its millisecond, so that a timer set for then is surely due.
const after = 10 * time.Microsecond

func beat(epoch time.Time) (stop func(), _ error) {
	fd, err := unix.TimerfdCreate(unix.CLOCK_MONOTONIC, unix.TFD_NONBLOCK|unix.TFD_CLOEXEC)
	if err != nil {
		return nil, err
	}
	file := os.NewFile(uintptr(fd), "metronome") // which the runtime now polls
	stop = func() { _ = file.Close() }           // it holds no data

	var now unix.Timespec
	since := time.Since(epoch)
	if err = unix.ClockGettime(unix.CLOCK_MONOTONIC, &now); err == nil {
		first := now.Nano() + int64(time.Millisecond-since%time.Millisecond+after)
		err = unix.TimerfdSettime(fd, unix.TFD_TIMER_ABSTIME, &unix.ItimerSpec{
			Value: unix.NsecToTimespec(first), Interval: unix.NsecToTimespec(int64(time.Millisecond)),
		}, nil)
	}
	if err != nil {
		stop()
		return nil, err
	}
	go func() {
		// The kernel sets the timer again only when it has been read.
		var count [8]byte
		for {
			if _, err := file.Read(count[:]); err != nil {
				return
			}
		}
	}()
	return stop, nil
}
