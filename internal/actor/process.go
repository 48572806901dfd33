package actor

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"time"

	"github.com/drillhall/drillhall/wire"
	"github.com/mattn/go-shellwords"
)

// maxMessage is as on the trial socket.
const maxMessage = 16 << 10

// Command returns a source that starts a command for each seat, and speaks to it
// in JSON Lines. It splits the command as a shell would, but runs none. Any further
// arguments are passed as they are.
func Command(command string, args ...string) (Source, error) {
	parser := shellwords.NewParser()
	words, err := parser.Parse(command)
	switch {
	case err != nil:
		return Source{}, fmt.Errorf("cannot split the command %q into words; close its quotes, and put any brackets inside them", command)
	case parser.Position >= 0:
		return Source{}, fmt.Errorf("the command %q needs a shell; write exec:sh -c '…'", command)
	case len(words) == 0:
		return Source{}, errors.New(`exec: needs a command, such as "exec:python3 bot.py"`)
	}
	if _, err := exec.LookPath(words[0]); err != nil {
		return Source{}, fmt.Errorf("cannot run %q: %w", words[0], errors.Unwrap(err))
	}
	return Source{Unbounded, func(s *Seat) Actor {
		return &talker{seat: s, line: &process{words: slices.Concat(words, args), stderr: lineWriter{log: s.Log}}}
	}}, nil
}

type process struct {
	words  []string
	stdin  io.WriteCloser
	stdout *os.File
	lines  *bufio.Scanner

	// These can be read once exited is closed.
	exited chan struct{}
	state  *os.ProcessState
	stderr lineWriter
}

func (p *process) open(ctx context.Context) (err error) {
	cmd := exec.CommandContext(ctx, p.words[0], p.words[1:]...)
	cmd.Stderr, cmd.WaitDelay = &p.stderr, 200*time.Millisecond // for which its own children may hold the pipe
	isolate(cmd)

	// The usual pipe would be closed when the process exits, with its last answer unread.
	var theirs *os.File
	if p.stdout, theirs, err = os.Pipe(); err != nil {
		return err
	}
	defer theirs.Close()
	cmd.Stdout = theirs
	if p.stdin, err = cmd.StdinPipe(); err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return errors.Join(fmt.Errorf("it could not be started: %w", err), p.stdout.Close())
	}
	p.exited, p.lines = make(chan struct{}), bufio.NewScanner(p.stdout)
	p.lines.Buffer(nil, maxMessage)
	context.AfterFunc(ctx, func() { _ = p.stdout.Close() }) // which ends any read
	go func() {
		defer close(p.exited)
		_ = cmd.Wait() // its state says more
		killAll(cmd)
		p.state = cmd.ProcessState
		p.stderr.flush()
	}()
	return nil
}

func (p *process) send(_ context.Context, m wire.FromTrial) { _ = json.NewEncoder(p.stdin).Encode(m) }

func (p *process) receive(ctx context.Context) (wire.ToTrial, error) {
	if p.lines.Scan() {
		text := p.lines.Bytes()
		if !bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
			return wire.ToTrial{}, wire.Errorf(wire.CodeBadMessage, "%.60q is not a message; print anything else to standard error", text)
		}
		return wire.Decode[wire.ToTrial](text)
	}
	if errors.Is(p.lines.Err(), bufio.ErrTooLong) {
		return wire.ToTrial{}, fmt.Errorf("it wrote a line of more than %d KiB", maxMessage>>10)
	}
	select {
	case <-p.exited:
		last := ""
		if len(p.stderr.last) > 0 {
			last = fmt.Sprintf(", after printing: %s", p.stderr.last)
		}
		return wire.ToTrial{}, fmt.Errorf("it ended with %v%s", p.state, last)
	case <-ctx.Done():
	case <-time.After(time.Second):
	}
	return wire.ToTrial{}, cmp.Or(context.Cause(ctx), errors.New("it closed its standard output"))
}

func (p *process) close(ctx context.Context, last wire.FromTrial) {
	if p.exited == nil {
		return
	}
	p.send(ctx, last)
	_ = p.stdin.Close() // it may have gone
	<-p.exited          // at the latest, when ctx ends
}

func (*process) silence() string {
	return `a program must write {"done": {"tick": N}} and flush its output after the welcome and each frame`
}
